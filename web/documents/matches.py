"""Matches, and a round of them."""

from datetime import datetime

from engine.formats.base import AnyFormat
from engine.messages import Text, say, stock
from engine.model import Result
from league.views.matches import MatchView
from league.views.public.outline import PublicGroup
from league.views.public.visit import Visit
from league.views.public.visitors import NotFound
from league.views.rounds import RoundView
from web.documents.page import ROWS, Data, Page, gone_of, part_of, player_of


def outcome_of(result: Result | None, seat: int) -> str | None:
    """None without a result, and at a table where places or scores say more."""
    if result is None:
        return None
    if not (place := result.places[seat]):
        return "absent"
    if not result.played:
        return "walkover"
    came = sorted(filter(None, result.places))
    if len(result.places) > 2 and (result.scores or came[-1] > 2 or came[1] < came[-1]):
        return None
    return "draw" if came[-1] == 1 else "win" if place == 1 else "loss"


def _state(visit: Visit, match: MatchView) -> str:
    """What was reported is not shown: it may not stand."""
    if match.state == "done":
        return "done"
    if not visit.event.live:
        return "unplayed"
    if match.match.choosing:
        return "choosing"
    return "disputed" if match.disputed_by else "reported" if match.reports else match.state


def _seat(visit: Visit, rules: AnyFormat, match: MatchView, seat: int) -> Data:
    entrant, result = match.seats[seat], match.result
    named = match.kind == "game" and not match.match.choosing and (match.board or not rules.boards)
    scores = result.scores if result else match.so_far
    played = result and result.played
    fielded = next((people for team, *people in match.fielded if team == entrant and played), [])
    return {
        # A team that has nobody for a board has the seat itself.
        "player": None if entrant in match.teams else player_of(visit, entrant),
        "team": player_of(visit, match.teams[seat]) if match.board else None,
        "gone": None if match.state == "done" else gone_of(visit, entrant),
        "line_up": [player_of(visit, each) for each in fielded],
        "seat": stock(str(rules.seat_name(seat, len(match.seats)))) if named else "",
        "place": result.places[seat] if result else None,
        "outcome": outcome_of(result, seat),
        "score": scores[seat] if scores else None,
    }


def _label(rules: AnyFormat, match: MatchView) -> Text:
    if match.board:
        return say("Play-off") if match.board > rules.boards else say("Board {n}", n=match.board)
    return match.label or (match.place if match.kind == "game" else "")


def _ahead(visit: Visit, moment: datetime | None) -> datetime | None:
    """A deadline that has passed with the match still open is no longer one."""
    return moment if moment and moment > visit.now else None


def _opens_at(visit: Visit, group: PublicGroup, number: int) -> datetime | None:
    return visit.schedule.openings.get((group.row.stage, number))


def match_of(visit: Visit, group: PublicGroup, match: MatchView) -> Data:
    rules, state = group.rules, _state(visit, match)
    return {
        "round": match.round,
        "number": match.board or match.number,
        "label": _label(rules, match),
        "kind": match.kind,
        "state": state,
        "agreed_at": match.agreed_at if state in ("open", "fixture") else None,
        "opens_at": _opens_at(visit, group, match.round) if state == "fixture" else None,
        "deadline": _ahead(visit, match.deadline) if state == "open" else None,
        "time_called_at": match.timer_at if state == "open" else None,
        "length": match.form.length if match.kind == "game" else "",
        "score_name": match.form.label,
        "ring": rules.ring and match.kind == "game" and not match.match.choosing,
        "seats": [_seat(visit, rules, match, seat) for seat in range(len(match.seats))],
        "drawn_games": match.result.drawn if match.result else 0,
        "boards": [match_of(visit, group, board) for board in match.boards],
        "note": match.parted_by,
    }


def round_of(visit: Visit, group: PublicGroup, view: RoundView) -> Data:
    return {
        "number": view.number,
        "name": name_of_round(visit, group, view.number),
        "opens_at": _opens_at(visit, group, view.number),
        "deadline": _ahead(visit, view.deadline),
        "time_called_at": view.timer_at,
        "matches": [match_of(visit, group, match) for match in view.matches],
    }


def name_of_round(visit: Visit, group: PublicGroup, number: int) -> Text:
    return group.rules.round_name(number, visit.stage_of(group).rounds) or say("Round {n}", n=number)


async def one_round(visit: Visit, group: PublicGroup, page: int, number: int) -> Page:
    if number > max(await visit.last_round(group), not visit.event.has_rounds):
        raise NotFound
    count = await visit.size_of_round(group, number)
    part = part_of(count, page, ROWS // (group.rules.boards + 1))
    if visit.event.has_rounds:
        data = round_of(visit, group, await visit.round(group, number, part.rows.start + 1, part.size))
    else:
        first, last = max(count - part.rows.stop, 0), count - part.rows.start
        data = round_of(visit, group, await visit.round(group, number, first + 1, last - first))
        data["matches"].reverse()
    return Page("round", data["name"], {"round": data}, group, part)
