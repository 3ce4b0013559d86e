"""The reconciler's writes. Whatever it asks of Discord is recorded first, and none of it is in an undo's journal."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import NamedTuple

from engine.messages import Text
from league.actions import privacy
from league.outbox.claims import TIMELESS, while_same
from league.service import Request, Service
from storage import grants, upkeep
from storage.resources import RESOURCES, ROLES, ResourceRow
from storage.transaction import Tx
from storage.upkeep import OBSTACLES, ObstacleRow


class Obstacle(NamedTuple):
    notice: Text
    recurs: bool = False


async def keep(service: Service, row: ResourceRow) -> None:
    async with service.background, service.database.write() as tx:
        await (RESOURCES.save if row.id else RESOURCES.add)(tx, row)
        if row.state == "lost":
            await _forget_holders(tx, row)


async def drop(service: Service, row: ResourceRow) -> None:
    async with service.background, service.database.write() as tx:
        await _forget_holders(tx, row)
        await RESOURCES.remove(tx, row)


async def _forget_holders(tx: Tx, row: ResourceRow) -> None:
    if row.kind in ROLES:
        if await grants.strangers(tx, row.event_id, row.id):
            await privacy.note_traces(tx)
        await grants.remove_all(tx, row.id)


async def doubt_holders(service: Service, row: ResourceRow, users: Collection[int]) -> None:
    """Before they are given the role, or it is taken from them."""
    async with service.background, service.database.write() as tx:
        await grants.note(tx, row.id, users, sure=False)


async def note_holders(
    service: Service, row: ResourceRow, given: Collection[int], taken: Collection[int]
) -> None:
    async with service.background, service.database.write() as tx:
        if taken and not (await grants.strangers(tx, row.event_id, row.id)).isdisjoint(taken):
            await privacy.note_traces(tx)
        await grants.note(tx, row.id, given, sure=True)
        await grants.remove(tx, row.id, taken)


async def end_pass(
    request: Request, version: int | None, until: datetime | None, obstacles: Mapping[str, Obstacle]
) -> None:
    """Staff is told of each new obstacle. Unless it recurs, the notice goes with it.

    Without a `version` more passes follow, so the event stays due, and no obstacle counts as gone.
    """
    async with request.service.background, request.write() as scope:
        tx, event_id = scope.tx, scope.event.id
        if version is not None:
            await upkeep.put_off(tx, event_id, version, until)
        known = {row.key: row for row in await upkeep.obstacles(tx, event_id)}
        for row in known.values():
            row.stands = row.key in obstacles or (row.stands and version is None)
            await (OBSTACLES.save if row.stands or row.recurs else OBSTACLES.remove)(tx, row)
        for key, obstacle in obstacles.items():
            if key not in known:
                await OBSTACLES.add(
                    tx, new := ObstacleRow(event_id=event_id, key=key, recurs=obstacle.recurs)
                )
                claim = TIMELESS if obstacle.recurs else while_same(OBSTACLES, new, "stands")
                scope.post("staff", obstacle.notice, claim=claim, lasting=True)
