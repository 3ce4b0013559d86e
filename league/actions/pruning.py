"""An hourly chore that keeps the database from growing for ever."""

from datetime import timedelta

from league.service import Service
from storage import pruning

KEPT = timedelta(days=30)


async def prune(service: Service) -> None:
    """In small transactions, so that no user's waits for it."""
    before = service.now() - KEPT
    async with service.database.read() as tx:
        ended, last = await pruning.ended_with_journals(tx, before), await pruning.last_post(tx)
    for event_id in ended:
        async with service.background, service.database.write() as tx:
            await pruning.drop_journals(tx, event_id)
    for first in range(0, last + 1, pruning.BATCH):
        async with service.background, service.database.write() as tx:
            await pruning.drop_posts(tx, first, before)
