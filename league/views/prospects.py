"""What a player needs. The search runs in a worker, and outside any transaction."""

import logging
from dataclasses import replace
from typing import NamedTuple

from engine.messages import Text, say
from engine.model import Group
from engine.plan import Plan
from engine.prospects import telling
from league.director.matches import absences
from league.scope import Scope
from league.views.standings import StandingsView
from league.workers.parcel import Parcel
from league.workers.pool import WorkerFailed, Workers
from storage.entrants import EntrantRow
from storage.events import GroupRow

log = logging.getLogger(__name__)

MOST_UNASKED = 200
"""Players in the race. With more, the search would slow every /me, so it waits for a tap."""
_MOST_WAITING = 16
"""Whoever would have to wait behind more gets the rest of /me at once."""
_NOT_NOW = say("I cannot work that out just now. Try /me again in a moment.")


class Position(NamedTuple):
    plan: Plan
    stage: int
    groups: list[Group]
    entrant: int


async def race(scope: Scope, own: StandingsView, me: EntrantRow) -> list[GroupRow]:
    """The groups that bear on it, if there may be something to tell. `own` are the standings of their latest."""
    if not scope.settings.prospects or own.finished or own.hidden or own.stage != scope.event.stage:
        return []
    if not telling.is_near_end(scope.plan, own.stage, [own.group], me.id):
        return []
    # Of a round for which they will not be drawn, there is no result to speak of.
    if own.rules.is_drawn and any(each > (own.stage, own.group.round) for each in me.away):
        return []
    return [row for row in await scope.groups() if row.division == own.group.division]


def is_large(own: StandingsView, rows: list[GroupRow]) -> bool:
    return len(own.group.entrants) * len(rows) > MOST_UNASKED


async def position(
    scope: Scope, own: StandingsView, me: EntrantRow, rows: list[GroupRow]
) -> Parcel[Position]:
    groups = await scope.load(rows) if rows[1:] else [own.group]
    unsure = {match.id for row in rows for match in await absences.revocable(scope, row)}
    return Parcel.of(Position(scope.plan, own.stage, [_reopened(group, unsure) for group in groups], me.id))


def _reopened(group: Group, ids: set[int]) -> Group:
    return (
        replace(group, matches=tuple(m._replace(result=None) if m.id in ids else m for m in group.matches))
        if ids
        else group
    )


def _tell(asked: Parcel[Position]) -> tuple[Text, ...]:
    return telling.tell(*asked.value)


async def of(workers: Workers, asked: Parcel[Position] | None) -> tuple[Text, ...]:
    if asked is None:
        return ()
    if workers.prospects.jobs > _MOST_WAITING:
        return (_NOT_NOW,)
    try:
        return await workers.prospects.run(_tell, asked)
    except WorkerFailed:
        log.exception("What a player needs could not be worked out")
        return (_NOT_NOW,)
