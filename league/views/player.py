"""One player's own answers: `/me` and `/why`."""

from dataclasses import dataclass
from datetime import datetime

from engine.errors import Refusal
from engine.formats.base import AnyFormat
from engine.limits import MOST_OPTIONS
from engine.messages import Text, joined, say, who
from engine.model import Column, Row, Standings
from engine.points import Points
from league.access import membership
from league.director.timetable import coming_rounds
from league.ratings import telling
from league.scope import Scope
from league.views import (
    absences,
    event,
    judging,
    ladder,
    lookup,
    prospects,
    rounds,
    seeding,
    situation,
    standings,
)
from league.views import matches as match_views
from league.views.event import EventView
from league.views.judging import AtTheDesk
from league.views.matches import MatchView, OwnMatch
from league.views.situation import Situation
from league.wording import is_named
from league.workers.parcel import Parcel
from storage import entrants, events, matches, servers, teams
from storage.entrants import EntrantRow
from storage.events import GroupRow
from storage.match_rows import MatchRow

_STAGES_SHOWN = 10


@dataclass(frozen=True)
class Rank:
    """A player's line in one group's standings."""

    title: Text
    size: int
    columns: tuple[Column, ...]
    row: Row | None
    """None if it is hidden."""
    begun: bool


@dataclass(frozen=True)
class Status:
    event: EventView
    name: Text
    situation: Situation
    current: list[OwnMatch]
    """Those that are under way, the most pressing first."""
    others: list[MatchView]
    earned: dict[int, Points]
    """By match, where the points cannot be read off its result."""
    opens_at: dict[int, datetime | None]
    """By the number of each coming round."""
    ranks: list[Rank]
    """The latest stage first."""
    away: list[int]
    when_away: Text
    """What comes of that."""
    must_check_in: bool
    can_be_away: bool
    started: bool
    dms: bool
    position: Parcel[prospects.Position] | None
    needs_asking: bool
    """The race is so large that what they need is worked out only on request."""
    asking: list[int]
    """Who waits for their answer, as a captain."""
    rating: Text
    desk: AtTheDesk


@dataclass(frozen=True)
class Why:
    event: EventView
    entrant: int
    own: bool
    match: MatchView | None
    reason: Text
    seeding: Text
    standings: Standings | None
    others: list[tuple[Text, MatchView]]
    """Their latest draws, each with the name of its stage."""


def _rank(found: standings.StandingsView, me: int, stage: int) -> Rank | None:
    """A bracket has no table worth a line: their situation says how far they have come."""
    rows, begun = found.table.rows, any(match.result for match in found.group.matches)
    row = next((row for row in rows if row.entrant == me), None)
    if row is None or is_named(found.rules):
        return None
    title = found.title or (say("Before the cut") if found.stage < stage else "")
    return Rank(title, len(rows), found.table.columns, None if found.hidden else row, begun)


def _waits_for(match: MatchRow, me: int) -> bool:
    if match.reports:
        return not match.disputed_by and all(report.by != me for report in match.reports)
    return bool(match.offers) and match.proposed_by != me


def _earned(rules: AnyFormat, own: list[MatchRow], me: int) -> dict[int, Points]:
    scored = (row.match for row in own if row.result and rules.scoring.form(row.match).start)
    return {match.id: rules.points(match)[match.seats.index(me)] for match in scored}


async def status(scope: Scope, *, asked: bool = False) -> Status | ladder.Mine:
    """`asked` for what they need."""
    if not scope.has_rounds:
        return await ladder.mine(scope)
    tx, me, progress = scope.tx, await scope.entrant(), await scope.progress()
    path, stands = await events.groups_of(tx, me.id), await situation.of(scope, me)
    places = [await standings.of_group(scope, group) for group in reversed(path[-_STAGES_SHOWN:])]
    played = next((each for each in places[:2] if any(me.id in m.seats for m in each.group.matches)), None)
    ids = [match.id for match in played.group.matches if me.id in match.seats] if played else []
    own = sorted(await matches.among(tx, scope.event.id, ids), key=lambda match: match.round)
    now = [m for m in own if not m.result and (m.state == "open" or m.reports or m.offers or m.agreed_at)]
    now.sort(key=lambda match: (not _waits_for(match, me.id), match.state != "open", -match.round))
    now = now[:3] or [
        m for m in own if played and played.stage == progress.stage and m.round == progress.round
    ]
    person = await scope.person() or me
    if scope.stage.format.boards:
        now[:0] = [board for board in await match_views.own_boards(scope) if not board.result]
    coming = await coming_rounds(scope, max(len(own), 1))
    away = [(stage, n) for stage, n in person.away if (stage, n) > (progress.stage, progress.round)]
    here = path[-1] if path and away and path[-1].stage == away[0][0] else None
    race = await prospects.race(scope, places[0], me) if places and stands.goes_on else []
    large = bool(race) and prospects.is_large(places[0], race)
    leads = me.role == "team" and await membership.leads(scope, me.id)
    requests = await teams.invitations_of(tx, me.id) if leads else []
    return Status(
        event=event.of(scope),
        name=joined(", ", *dict.fromkeys((person.name, me.name))),
        situation=stands,
        current=[
            await match_views.seen_by(scope, match, await match_views.seat_in(scope, match, me))
            for match in now
        ],
        others=[match_views.of(played.rules, match) for match in own if played and match not in now],
        earned=_earned(played.rules, own, me.id) if played else {},
        opens_at={each.number: each.opens_at for each in coming},
        ranks=list(filter(None, (_rank(found, me.id, progress.stage) for found in places))),
        away=[number for _, number in away] if stands.goes_on else [],
        when_away=absences.OF_A_MEMBER
        if person.role
        else (scope.rules(here) if here else scope.plan.stage(away[0][0] if away else 0).format).absence,
        must_check_in=scope.event.checking_in and not me.checked_in and me.signed_up and me.role != "member",
        can_be_away=stands.goes_on and bool(coming),
        started=bool(progress.stage),
        dms=(await servers.preference(tx, scope.event.guild_id, scope.user_id or 0)).dms,
        position=await prospects.position(scope, places[0], me, race)
        if race and (asked or not large)
        else None,
        needs_asking=large,
        asking=[each.person_id for each in requests if each.kind == "asked"],
        rating=await telling.own_rating(scope, person.id),
        desk=await judging.own(scope, person),
    )


async def why(
    scope: Scope, player: str | None = None, number: int | None = None, league: str | None = None
) -> Why:
    entrant = await lookup.player(scope, player) if player else await scope.entrant()
    entrant = await teams.played_for_by(scope.tx, entrant) or entrant
    path = await events.groups_of(scope.tx, entrant.id)
    if not path:
        raise Refusal("Nothing has been drawn for {who} yet.", who=who(entrant.id))
    if number:
        scope.require_rounds()
    if league and (named := await lookup.group(scope, league)):
        path = [group for group in path if group.stage == named.stage]
    for group in reversed(path[-2:]):
        wanted = number
        if number:
            group, wanted = await rounds.numbered_round(scope, path, number)
        own = await matches.of_entrant(scope.tx, group.id, entrant.id)
        if asked := [m for m in own if (m.round == wanted if wanted else m.state != "fixture")]:
            return await _explained(scope, entrant, group, asked[-1])
    if number:
        raise Refusal("{who} has no match in round {n}.", who=who(entrant.id), n=number)
    if not path:
        raise Refusal("{who} did not play in that stage.", who=who(entrant.id))
    return await _explained(scope, entrant, path[-1], None)


async def why_of(scope: Scope, entrant_id: int, match_id: int) -> Why:
    match = await scope.match(match_id)
    if entrant_id not in match.seats:
        raise Refusal("The players of that match have changed. Use /why again.")
    (entrant,) = await entrants.among(scope.tx, scope.event.id, [entrant_id])
    return await _explained(scope, entrant, await scope.group(match.group_id), match)


async def _own_side(scope: Scope, match: MatchRow) -> Text:
    board, person = await membership.own_board(scope, match), await scope.person()
    if not (board and person and (sides := (await scope.rules_of(match)).sides)):
        return ""
    return say(
        "That is for the odd boards. On board {n}, {who} is {side}.",
        n=board.board,
        who=who(person.id),
        side=sides[board.seats.index(person.id)],
    )


async def _explained(scope: Scope, entrant: EntrantRow, group: GroupRow, asked: MatchRow | None) -> Why:
    reason = dict(zip(asked.seats, asked.reasons, strict=False)).get(entrant.id, "") if asked else ""
    found, others = await standings.of_group(scope, group), []
    shown = (not found.hidden or scope.is_staff) and not (scope.has_rounds and is_named(found.rules))
    for each in reversed((await events.groups_of(scope.tx, entrant.id))[-_STAGES_SHOWN:]):
        stage = (await scope.progress(each.stage)).name
        own = reversed(await matches.of_entrant(scope.tx, each.id, entrant.id))
        others += [
            (stage, match_views.of(scope.rules(each), m)) for m in own if m.state != "fixture" and m != asked
        ]
    return Why(
        event=event.of(scope),
        entrant=entrant.id,
        own=not entrant.role and await scope.me() == entrant,
        match=match_views.of(found.rules, asked) if asked else None,
        reason=joined("\n", reason, await _own_side(scope, asked))
        if found.rules.boards and asked
        else reason,
        seeding=await seeding.in_words(scope, group.stage, entrant),
        standings=found.table if shown else None,
        others=others[:MOST_OPTIONS],
    )
