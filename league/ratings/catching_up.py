"""A long replay. A worker reads and rates while the bot goes on, and holds the database only to store the steps."""

import asyncio
from datetime import datetime
from pathlib import Path

from league.ratings import replay
from league.ratings.replay import Replayed
from league.service import Service
from league.workers import transactions
from league.workers.parcel import Parcel
from storage.database import worker_transaction
from storage.ratings import rating_lists
from storage.transaction import Tx

_Done = tuple[Replayed, int] | None
"""With the id of the last entry of the backlog that it takes in."""


async def catch_up(service: Service, list_id: int) -> None:
    """Returns once the list has no backlog."""
    async with service.lane("ratings", list_id):
        while True:
            async with service.database.read() as tx:
                if not await rating_lists.backlog(tx, list_id):
                    return
            done = Parcel.deferred(_work_out, service.database.path, list_id)
            await transactions.write(service.database, service.workers.ratings, service.now, _store, done)


def _work_out(path: Path, list_id: int) -> _Done:
    async def run() -> _Done:
        with worker_transaction(path, writes=False) as tx:
            backlog = await rating_lists.backlog(tx, list_id)
            return backlog and (await replay.work_out(tx, list_id, backlog.since), backlog.last_id)

    return asyncio.run(run())


async def _store(tx: Tx, now: datetime, done: Parcel[_Done]) -> None:
    """What has changed meanwhile is replayed too, if that is short."""
    if done.value is None:
        return
    replayed, last_id = done.value
    await replay.store(tx, replayed)
    await rating_lists.caught_up(tx, replayed.list_id, last_id)
    if rest := await rating_lists.backlog(tx, replayed.list_id):
        await rating_lists.caught_up(tx, replayed.list_id, rest.last_id)
        await replay.bring_up_to_date(tx, replayed.list_id, rest.since)
