"""What judges read: the calls, and each player's record."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from engine.errors import Refusal
from engine.questions import SignUpQuestion
from league.access.judges import require_impartial, require_judge
from league.rooms.voice import room_of
from league.scope import Scope
from league.views import answers, event, lookup
from league.views import matches as match_views
from league.views.answers import OfPlayer
from league.views.event import EventView
from league.views.matches import MatchView, Some
from storage import entrants, judging, matches, teams
from storage.entrants import EntrantRow
from storage.judging import CallRow, SanctionRow

Sanction = SanctionRow
Level = Literal["caution", "warning"]


class AtTheDesk(NamedTuple):
    """For `/me`."""

    has_questions: bool
    missing: list[SignUpQuestion]
    sanctions: list[SanctionRow]
    unseated: bool


@dataclass(frozen=True)
class Call:
    id: int
    match: MatchView
    by: int
    at: datetime
    judge_id: int | None


@dataclass(frozen=True)
class Claimed:
    event: EventView
    call: Call
    people: list[int]
    sanctions: list[SanctionRow]
    room_id: int | None


@dataclass(frozen=True)
class Desk:
    event: EventView
    calls: list[Call]
    disputed: Some
    unreported: Some
    unseated: list[int]


@dataclass(frozen=True)
class Record:
    player: OfPlayer
    disqualified: bool
    sanctions: list[SanctionRow]


async def unseated(scope: Scope) -> list[int]:
    """Where there are judges to ask: who has come since the draw of a round that is being played."""
    if not (scope.settings.judge_calls and scope.stage.can_be_missed and scope.event.status == "live"):
        return []
    return await judging.unseated(scope.tx, scope.event.id)


async def own(scope: Scope, person: EntrantRow) -> AtTheDesk:
    in_it = scope.event.status == "live" and (person.signed_up or person.status == "pending")
    return AtTheDesk(
        bool(scope.event.questions),
        await answers.missing(scope, person) if in_it else [],
        await judging.sanctions_of(scope.tx, [person.id, person.team_id or 0]),
        (person.team_id or person.id) in await unseated(scope),
    )


async def shown(scope: Scope, row: CallRow) -> Call:
    match = await scope.match(row.match_id)
    return Call(row.id, match_views.of(await scope.rules_of(match), match), row.by_id, row.at, row.judge_id)


async def calls(scope: Scope) -> list[Call]:
    """The oldest first."""
    return [await shown(scope, row) for row in await judging.calls(scope.tx, scope.event.id)]


async def open_call(scope: Scope, call_id: int) -> CallRow:
    """For a judge who has no part in its match."""
    require_judge(scope)
    if (row := await judging.call(scope.tx, scope.event.id, call_id)) is None:
        raise Refusal("That call is closed. /event panel lists the open ones.")
    match = await scope.match(row.match_id)
    await require_impartial(scope, (*match.seats, *match.teams))
    return row


async def own_call(scope: Scope) -> int:
    """The latest that the user has taken, or 0."""
    rows = await judging.calls(scope.tx, scope.event.id)
    return max((row.id for row in rows if row.judge_id == scope.user_id), default=0)


async def _with_teams(scope: Scope, ids: tuple[int, ...]) -> list[int]:
    """With the members of those that are teams, and the teams of those that are members."""
    rows = await entrants.among(scope.tx, scope.event.id, ids)
    members = (row.id for roster in (await teams.rosters(scope.tx, ids)).values() for row in roster)
    return list(dict.fromkeys((*ids, *members, *(row.team_id for row in rows if row.team_id))))


async def claimed(scope: Scope, call_id: int) -> Claimed:
    call = await shown(scope, await open_call(scope, call_id))
    people = await _with_teams(scope, call.match.seats)
    room = await room_of(scope, await scope.match(call.match.id))
    return Claimed(event.of(scope), call, people, await judging.sanctions_of(scope.tx, people), room)


async def at_match(scope: Scope, match: MatchView) -> list[SanctionRow]:
    require_judge(scope)
    return await judging.sanctions_of(scope.tx, await _with_teams(scope, match.seats))


async def desk(scope: Scope) -> Desk:
    require_judge(scope)
    still_open = scope.played(await matches.in_state(scope.tx, scope.event.id, "open"))
    return Desk(
        event.of(scope),
        await calls(scope),
        await match_views.some_of(scope, await matches.disputed(scope.tx, scope.event.id)),
        await match_views.some_of(scope, [match for match in still_open if not match.reports]),
        await unseated(scope),
    )


async def player(scope: Scope, which: str | int) -> EntrantRow:
    require_judge(scope)
    return await (lookup.player(scope, which) if isinstance(which, str) else answers.person(scope, which))


async def record(scope: Scope, which: str | int) -> Record:
    row = await player(scope, which)
    await require_impartial(scope, [row.id])
    sanctions = await judging.sanctions_of(scope.tx, await _with_teams(scope, (row.id,)))
    return Record(await answers.of_player(scope, row.id), row.status == "disqualified", sanctions)


async def to_warn(scope: Scope, entrant_id: int) -> tuple[EventView, int]:
    row = await player(scope, entrant_id)
    await require_impartial(scope, [row.id])
    return event.of(scope), row.id


async def runs_it(scope: Scope) -> bool:
    """Whether the reader is staff, and not just a judge."""
    require_judge(scope)
    return scope.is_staff
