"""One match, and which match a player means."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from datetime import datetime
from typing import NamedTuple

from engine.errors import Refusal
from engine.formats.base import AnyFormat, players
from engine.limits import MOST_OPTIONS
from engine.messages import Text, listed, say, sentences, when, who
from engine.model import Choice, Kind, Match, Report, Result
from engine.points import Points
from engine.scoring.base import Form
from league.access import membership
from league.access.judges import is_judge, require_impartial, require_judge
from league.director.matches.deadlines import can_arrange
from league.director.teams.boards import parted_by
from league.director.timetable import deadline_of
from league.rooms.voice import room_of
from league.scope import Scope, rules_for
from league.views import answers, event, lookup, situation
from league.views.answers import Answer
from league.views.event import EventView
from league.wording import called, no_longer_playing, outcome
from storage import boards, entrants, events, judging, matches
from storage.entrants import EntrantRow
from storage.match_rows import MatchRow


def _if_wrong(scope: Scope) -> Text:
    if scope.is_staff:
        return say("If that is wrong, correct it with /result set.")
    return say("If that is wrong, ask staff to use /result set.")


@dataclass(frozen=True)
class MatchView:
    match: Match
    event_id: int
    id: int
    round: int
    number: int
    kind: Kind
    state: str
    seats: tuple[int, ...]
    result: Result | None
    reports: tuple[Report, ...]
    disputed_by: int | None
    version: int
    confirm_at: datetime | None
    deadline: datetime | None
    proposed_by: int | None
    offers: tuple[datetime, ...]
    agreed_at: datetime | None
    timer_at: datetime | None
    here: tuple[int, ...]
    show_up_at: datetime | None
    extended: bool
    gone: tuple[int, ...]
    label: Text
    board: int
    teams: tuple[int, ...]
    so_far: tuple[Points, ...]
    name: Text
    """What it goes by, such as Round 2 or Final."""
    name_within: Text
    """The same, inside a sentence."""
    choice: Choice | None
    place: Text
    """Such as Table 3, where a match is known by that and not by its players."""
    line_up: Text
    form: Form
    fielded: tuple[tuple[int, ...], ...]
    """Without boards: each team, followed by those who play for it."""
    boards: tuple["MatchView", ...] = ()
    parted_by: Text = ""

    @property
    def awaited(self) -> list[int]:
        """Who has yet to say that they are here."""
        runs = self.show_up_at and self.state == "open"
        return [seat for seat in self.seats if seat not in self.here] if runs else []


@dataclass(frozen=True)
class OwnMatch:
    """A match as one of its players sees it."""

    event: EventView
    match: MatchView
    me: int
    role: Text
    thread_id: int | None
    deadline: datetime | None
    can_arrange: bool
    absence: Text
    """What follows from a player having gone, if one has."""
    overdue: bool
    left_to_others: Text = ""
    """Why they cannot report it themselves, if they cannot."""
    line_ups: tuple[Text, ...] = ()
    """Of teams without boards, theirs first."""
    answers: Mapping[int, list[Answer]] = field(default_factory=dict)
    """The others' that are theirs to see."""
    called: bool = False
    judge_id: int | None = None
    """Whether a judge has been called, and who has taken the call."""
    room_id: int | None = None


class Some(NamedTuple):
    first: list[MatchView]
    total: int


_DERIVED = ("name", "name_within", "choice", "place", "line_up", "form", "fielded", "boards", "parted_by")
_STORED = [each.name for each in fields(MatchView) if each.name not in _DERIVED]


def of(rules: AnyFormat, row: MatchRow) -> MatchView:
    match = row.match
    line_up = rules.line_up(match)
    if row.choosing:
        line_up = say("{players}: the seats are being chosen", players=players(row.seats))
    stored = {name: getattr(row, name) for name in _STORED}
    return MatchView(
        **stored,
        name=called(rules, row),
        name_within=called(rules, row, first=False),
        choice=rules.choice(match),
        place=rules.place(row.number),
        line_up=line_up,
        form=rules.scoring.form(match),
        fielded=row.line_up or (),
    )


async def some_of(scope: Scope, rows: list[MatchRow]) -> Some:
    return Some([of(await scope.rules_of(match), match) for match in rows[:MOST_OPTIONS]], len(rows))


async def in_full(scope: Scope, rows: list[MatchRow]) -> list[MatchView]:
    """Matches of one group, each with its boards."""
    if not rows:
        return []
    group = await scope.group(rows[0].group_id)
    rules, rounds = scope.rules(group), (await events.stage(scope.tx, group.event_id, group.stage)).rounds
    own = await boards.of_matches(scope.tx, (row.id for row in rows)) if rules.boards else {}
    views = [of(rules_for(rules, row, rounds), row) for row in rows]
    return [
        replace(
            view,
            boards=tuple(of(rules_for(rules, each, rounds), each) for each in own[view.id]),
            parted_by=parted_by(rules, view.seats, view.result, own[view.id]),
        )
        if view.id in own
        else view
        for view in views
    ]


async def seen_by(scope: Scope, row: MatchRow, me: int) -> OwnMatch:
    rules = await scope.rules_of(row)
    team = await scope.me() if scope.settings.teams and not rules.boards and not row.board else None
    role = "" if row.choosing or row.kind != "game" else rules.role(row.match, row.seats.index(me))
    deadline, absence = await deadline_of(scope, row), _absence(scope, row, me)
    call = await judging.call_at(scope.tx, row.id) if scope.settings.judge_calls else None
    return OwnMatch(
        event=event.of(scope),
        match=(await in_full(scope, [row]))[0] if rules.boards else of(rules, row),
        me=me,
        role=role,
        thread_id=await scope.thread_of(row),
        deadline=deadline,
        can_arrange=can_arrange(row) and me not in row.gone,
        absence=absence,
        overdue=scope.has_deadlines and deadline is not None and deadline <= scope.now,
        left_to_others=await membership.why_not_speak(scope, row, team) if team and not row.result else "",
        line_ups=await _line_ups(scope, row, me),
        answers=await answers.at_match(scope, row),
        called=call is not None,
        judge_id=call.judge_id if call else None,
        room_id=await room_of(scope, row),
    )


async def _line_ups(scope: Scope, row: MatchRow, me: int) -> tuple[Text, ...]:
    lines = []
    for team, *people in sorted(row.line_up or (), key=lambda side: side[0] != me):
        rows = await entrants.among(scope.tx, row.event_id, people)
        away = {each.id for each in rows if (scope.event.stage, row.round) in each.away}
        names = listed(say("{who} (away)", who=who(each)) if each in away else who(each) for each in people)
        other = say("For {team}: {who}.", team=who(team), who=names)
        lines += [say("Your line-up: {who}.", who=names) if team == me else other] if people else []
    return tuple(lines)


def _absence(scope: Scope, row: MatchRow, me: int) -> Text:
    others = [seat for seat in row.gone if seat != me]
    stays = [seat for seat in row.seats if seat not in row.gone]
    stays = stays if len(stays) < 2 else [seat for seat in stays if seat not in row.conceded]
    forfeit = say("If nobody reports a result, {who} wins by forfeit.", who=who(stays[0])) if stays else ""
    if stays and not row.gone and not scope.has_deadlines:
        forfeit = say("If staff closes the round without a result, {who} wins by forfeit.", who=who(stays[0]))
    gone = no_longer_playing(others) if others else ""
    return sentences(gone, forfeit if len(stays) == 1 else "")


async def own_match(scope: Scope, match_id: int) -> tuple[MatchRow, int]:
    """A match that the user plays in and that has no result, and their entrant id."""
    scope.require_live()
    match = await scope.match(match_id)
    match, me = (
        await membership.as_played_by_user(scope, match)
        if scope.settings.teams
        else (match, await scope.me())
    )
    if me is None or me.id not in match.seats or match.kind != "game":
        raise Refusal("That is not your match. Use /me to see yours.")
    if match.result:
        row = await matches.round_of(scope.tx, match.group_id, match.round)
        said = outcome(match.seats, match.result)
        state = say("This is settled: {said}.", said=said)
        if row and row.closed_at:
            name = called(await scope.rules_of(match), match)
            state = say("{match} closed {when}: {said}.", match=name, when=when(row.closed_at), said=said)
        raise Refusal(sentences(state, _if_wrong(scope)))
    if me.status == "disqualified":
        raise Refusal("You were disqualified, so staff settles this match.")
    return match, me.id


async def own(scope: Scope, match_id: int) -> OwnMatch:
    return await seen_by(scope, *await own_match(scope, match_id))


async def settable(scope: Scope, match_id: int) -> MatchRow:
    require_judge(scope)
    match = await scope.match(match_id)
    await require_impartial(scope, (*match.seats, *match.teams))
    if match.kind != "game":
        raise Refusal("A bye has no result to set. Use /player adjust to change someone's points.")
    return match


async def is_for_staff(scope: Scope, match_id: int) -> bool:
    """Whether the reader is staff or a judge, and not one of its players."""
    me, match = await scope.me(), await matches.get(scope.tx, scope.event.id, match_id)
    return is_judge(scope) and match is not None and not (me and me.id in match.seats)


async def to_settle(scope: Scope, which: int | str) -> MatchView:
    row = await settable(scope, which if isinstance(which, int) else await lookup.match(scope, which))
    return (await in_full(scope, [row]))[0]


async def with_names(scope: Scope, match_id: int) -> tuple[MatchView, dict[int, str]]:
    row = await scope.match(match_id)
    names = {each.id: each.name for each in await entrants.among(scope.tx, scope.event.id, row.seats)}
    return of(await scope.rules_of(row), row), names


async def own_boards(scope: Scope) -> list[MatchRow]:
    """The user's in the present stage, for whichever team."""
    person, groups = await scope.person(), {group.id for group in await scope.groups()}
    rows = await boards.of_person(scope.tx, scope.event.id, person.id) if person else []
    return [board for board in rows if board.group_id in groups]


async def seat_in(scope: Scope, match: MatchRow, me: EntrantRow) -> int:
    """On a board it is the user's own, and not their team's."""
    return (await scope.person() or me).id if match.board else me.id


async def _unsettled(scope: Scope, me: EntrantRow) -> list[MatchRow]:
    """The user's matches that have no result: those that are open, then fixtures to come."""
    group = await scope.group_of(me.id)
    games = (
        [m for m in await matches.of_entrant(scope.tx, group.id, me.id) if m.kind == "game"] if group else []
    )
    if scope.stage.format.boards:
        games = await own_boards(scope)
    if waiting := [match for match in games if not match.result]:
        return waiting
    said: Text = ""
    if games and (last := games[-1]).result:
        name, result = called(scope.stage.format, last), outcome(last.seats, last.result)
        said = sentences(say("{match}: {said}.", match=name, said=result), _if_wrong(scope))
    raise Refusal(sentences(say("You have no match to report."), (await situation.of(scope, me)).text, said))


async def to_report(scope: Scope, number: int | None, posted: int) -> list[OwnMatch]:
    """The match that a player means: of the round asked for or posted, or else the open one. Several if unclear."""
    me = await scope.entrant()
    group = await scope.group_of(me.id)
    if not scope.has_rounds:
        number, posted = None, 0
    if posted:
        row = await matches.round_by_id(scope.tx, scope.event.id, posted)
        if row is None:
            raise Refusal("That round no longer exists. Use /me to see your current match.")
        if row.state == "closed":
            group = await scope.group(row.group_id)
        number = row.number
    if number is None:
        scope.require_live()
        waiting = await _unsettled(scope, me)
        waiting = [match for match in waiting if match.state == "open"] or waiting
        if len(waiting) == 1:
            return [await own(scope, waiting[0].id)]
        return [await seen_by(scope, match, await seat_in(scope, match, me)) for match in waiting]
    played = await matches.of_entrant(scope.tx, group.id, me.id) if group else []
    for match in played or (await own_boards(scope) if scope.stage.format.boards else []):
        if match.round == number and match.kind == "game":
            return [await own(scope, match.id)]
    missing = (
        say("You have no match in that round.")
        if posted
        else say("You have no match in round {n}.", n=number)
    )
    raise Refusal(sentences(missing, (await situation.of(scope, me)).text))


async def appointments(scope: Scope) -> tuple[list[OwnMatch], dict[int, str], datetime]:
    scope.require_live()
    me = await scope.entrant()
    waiting = [await seen_by(scope, m, await seat_in(scope, m, me)) for m in await _unsettled(scope, me)]
    return waiting, await entrants.directory(scope.tx, scope.event.id), scope.now
