"""An hourly chore that keeps the database from growing for ever."""

from datetime import timedelta

from league.service import Service
from storage import pruning

KEPT = timedelta(days=30)


async def prune(service: Service) -> None:
    """In small transactions, so that no user's waits for it."""
    before = service.now() - KEPT
    async with service.database.read() as tx:
        ended = await pruning.ended_with_journals(tx, before)
    for event_id in ended:
        async with service.background, service.database.write() as tx:
            await pruning.drop_journals(tx, event_id)
    last: int | None = 0
    while last is not None:
        async with service.background, service.database.write() as tx:
            last = await pruning.drop_posts(tx, last, before)
