"""What a player needs. The search runs in a worker, and outside any transaction."""

import logging
from typing import NamedTuple

from engine.messages import Text, say
from engine.model import Group
from engine.plan import Plan
from engine.prospects import telling
from league.scope import Scope
from league.views.standings import StandingsView
from league.workers import WorkerFailed, Workers

log = logging.getLogger(__name__)

_MOST_WAITING = 16
"""Whoever would have to wait behind more gets the rest of /me at once."""
_NOT_NOW = say("I cannot work that out just now. Try /me again in a moment.")


class Position(NamedTuple):
    plan: Plan
    stage: int
    groups: list[Group]
    entrant: int


async def position(scope: Scope, own: StandingsView, entrant: int) -> Position | None:
    """None unless there may be something to tell. `own` are the standings of their latest group."""
    if not scope.settings.prospects or own.finished or own.hidden or own.stage != scope.event.stage:
        return None
    if not telling.is_near_end(scope.plan, own.stage, [own.group], entrant):
        return None
    groups = [own.group]
    if division := own.group.division:
        groups = await scope.load([row for row in await scope.groups() if row.division == division])
    return Position(scope.plan, own.stage, groups, entrant)


async def of(workers: Workers, asked: Position | None) -> tuple[Text, ...]:
    if asked is None:
        return ()
    if workers.prospects.jobs > _MOST_WAITING:
        return (_NOT_NOW,)
    try:
        return await workers.prospects.run(telling.tell, *asked)
    except WorkerFailed:
        log.exception("What entrant %d needs could not be worked out", asked.entrant)
        return (_NOT_NOW,)
