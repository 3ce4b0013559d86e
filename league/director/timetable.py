"""When the rounds to come will open and close, if each is on time."""

from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from engine.limits import MAX_ROUNDS
from engine.model import Progress
from league.director.pacing import eliminates
from league.scope import Scope
from storage import entrants
from storage.match_rows import MatchRow


@dataclass(frozen=True)
class Coming:
    """A round that has not opened."""

    stage: int
    number: int
    opens_at: datetime | None


async def coming_rounds(scope: Scope, most: int = 25) -> list[Coming]:
    event, progress = scope.event, await scope.progress()
    if event.status != "live" or not scope.has_rounds:
        return []
    number, first, last = progress.stage, progress.round + 1, progress.rounds
    if not progress.running:
        playing = max(await entrants.headcount(scope.tx, event.id), scope.plan.fewest)
        _, plan = await scope.as_fitted()
        number, first, last = number + 1, 1, min(plan.stage(number + 1).rounds_for(playing), MAX_ROUNDS)
    numbers = range(first, last + 1)[:most]
    dates: list[datetime | None] = [event.next_at]
    if scope.dated and event.next_at:
        dates = list(islice(scope.calendar.onwards(event.next_at), len(numbers)))
    return [Coming(number, n, dates[i] if i < len(dates) else None) for i, n in enumerate(numbers)]


async def deadline_of(scope: Scope, match: MatchRow) -> datetime | None:
    """Also for a fixture whose round has not opened."""
    if match.state != "fixture" or match.extended or not scope.dated:
        return match.deadline
    opens = {each.number: each.opens_at for each in await coming_rounds(scope, match.round)}.get(match.round)
    return opens and scope.calendar.deadline(opens)


def last_overdue(scope: Scope, progress: Progress) -> int:
    """The latest round that the stage has gone past. Where matches open one by one, none counts as that."""
    return 0 if eliminates(scope) else progress.round - 1
