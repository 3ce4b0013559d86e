"""A whole transaction in a worker, on its own connection: one for a large event would stall the bot."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Generator
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

from engine.errors import Refusal
from league.workers.parcel import Parcel
from league.workers.pool import Worker, WorkerFailed
from storage import servers
from storage.database import Database, worker_transaction
from storage.transaction import Tx

T = TypeVar("T")
Work = Callable[..., Awaitable[T]]
"""Takes the transaction, the time, and its own arguments. It, they and its answer have to pickle."""

_RECEIPT = "last write of a worker"
"""It tells whether a worker that died had committed."""


async def read(database: Database, worker: Worker, now: datetime, work: Work[T], *arguments: object) -> T:
    return await worker.run(_transact, database.path, False, now, work, arguments)


async def write(
    database: Database,
    worker: Worker | None,
    clock: Callable[[], datetime],
    work: Work[T],
    *arguments: object,
) -> T:
    """Other writes wait only for the transaction: parcels are opened before it, and the answer is packed after.

    Without a worker it is done here.
    """
    if worker is None:
        async with database.write() as tx:
            return await work(tx, clock(), *arguments)
    receipt, committed = secrets.token_hex(8), False
    async with worker.in_steps(_write_in_steps, database.path, receipt, work, arguments) as step:
        try:
            async with database.lend():
                try:
                    await step(clock())
                finally:
                    async with database.read() as tx:
                        committed = await servers.fact(tx, _RECEIPT) == receipt
            answer: T = await step(None)
        except WorkerFailed as failure:
            if committed:
                raise Refusal("That was saved, but my answer was lost. Check /me or /event log.") from failure
            raise
    return answer


def _write_in_steps(
    path: Path, receipt: str, work: Work[T], arguments: tuple[object, ...]
) -> Generator[None, Any, T]:
    async def signed(tx: Tx, now: datetime) -> T:
        await servers.set_fact(tx, _RECEIPT, receipt)
        return await work(tx, now, *arguments)

    # Opening a parcel can be slow, so it is done before the write lock is lent. The parcel keeps its value.
    for each in arguments:
        if isinstance(each, Parcel):
            _ = each.value
    answer = _transact(path, True, (yield), signed, ())
    yield
    return answer


def _transact(path: Path, writes: bool, now: datetime, work: Work[T], arguments: tuple[object, ...]) -> T:
    async def run() -> T:
        with worker_transaction(path, writes=writes) as tx:
            return await work(tx, now, *arguments)

    return asyncio.run(run())
