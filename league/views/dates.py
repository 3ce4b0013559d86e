"""When rounds open and close."""

from dataclasses import dataclass
from datetime import date, datetime
from itertools import islice

from engine.errors import Refusal
from engine.limits import MAX_ROUNDS
from league.director import opening
from league.scope import Scope
from storage import entrants
from storage.matches import MatchRow


@dataclass(frozen=True)
class Coming:
    """A round that has not opened."""

    stage: int
    number: int
    opens_at: datetime | None


@dataclass(frozen=True)
class Schedule:
    coming: list[Coming]
    pace: str
    """The setting, or "matches" where they open one by one."""
    rhythm: str
    started: bool
    goes_on: bool
    """More dates may follow those that are listed."""
    ends_at: datetime | None
    seasons: bool
    holidays: list[tuple[date, date]]


def holidays(scope: Scope) -> list[tuple[date, date]]:
    """The first and last day of each that is not over."""
    today = scope.now.astimezone(scope.zone).date()
    return sorted(each for each in scope.event.breaks if each[1] >= today)


async def coming_rounds(scope: Scope, most: int = 25) -> list[Coming]:
    event, progress = scope.event, await scope.progress()
    if event.status != "live":
        return []
    number, first, last = progress.stage, progress.round + 1, progress.rounds
    if not progress.running:
        playing = max(await entrants.headcount(scope.tx, event.id), scope.plan.fewest)
        number, first, last = number + 1, 1, min(scope.plan.stage(number + 1).rounds_for(playing), MAX_ROUNDS)
    numbers = range(first, last + 1)[:most]
    dates: list[datetime | None] = [event.next_at]
    if scope.dated and event.next_at:
        dates = list(islice(scope.calendar.onwards(event.next_at), len(numbers)))
    return [Coming(number, n, dates[i] if i < len(dates) else None) for i, n in enumerate(numbers)]


async def schedule(scope: Scope, most: int) -> Schedule:
    settings, coming, started = scope.settings, await coming_rounds(scope, most + 1), bool(scope.event.stage)
    goes_on = len(coming) > most or not (started or scope.stage.can_be_missed)
    last = coming[-1].opens_at if coming else None
    ends_at = scope.calendar.deadline(last) if last else scope.event.next_at
    pace = "matches" if opening.opens_at_once(scope) else settings.pace
    return Schedule(
        coming[:most], pace, settings.rhythm, started, goes_on, ends_at, scope.plan.seasons, holidays(scope)
    )


async def deadline_of(scope: Scope, match: MatchRow) -> datetime | None:
    """Also for a fixture whose round has not opened."""
    if match.state != "fixture" or match.extended or not scope.dated:
        return match.deadline
    opens = {each.number: each.opens_at for each in await coming_rounds(scope, match.round)}.get(match.round)
    return opens and scope.calendar.deadline(opens)


async def absences(scope: Scope) -> dict[Coming, bool]:
    """Each coming round, on the event's own clock, and whether the reader will miss it."""
    me, coming = await scope.entrant(), await coming_rounds(scope)
    if not coming:
        raise Refusal("There is no round left to miss.")
    local = (Coming(c.stage, c.number, c.opens_at and c.opens_at.astimezone(scope.zone)) for c in coming)
    return {each: (each.stage, each.number) in me.away for each in local}
