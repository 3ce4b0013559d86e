"""Chores that nobody asks for: erasing the data of servers that have removed the bot, and pruning."""

from collections.abc import Collection
from datetime import timedelta

from league.service import Service
from storage import pruning, servers

KEPT_AFTER_REMOVAL = timedelta(days=30)
KEPT = timedelta(days=30)
"""The records of an ended event's staff actions, and of posts that are gone."""


async def note_servers(service: Service, present: Collection[int], *, complete: bool) -> None:
    """With `complete`, every other server with data has removed the bot.

    A server in an outage counts as present. The database has none of another process's: see `storage.file.parts`.
    """
    async with service.database.write() as tx:
        await servers.note_presence(tx, present)
        for guild_id in await servers.known(tx) - set(present) if complete else ():
            await servers.note_departure(tx, guild_id, service.now())


async def note_removal(service: Service, guild_id: int) -> None:
    async with service.database.write() as tx:
        await servers.note_departure(tx, guild_id, service.now())


async def erase_departed(service: Service) -> None:
    async with service.database.read() as tx:
        expired = await servers.left_before(tx, service.now() - KEPT_AFTER_REMOVAL)
    for guild_id in expired:
        async with service.background, service.database.write() as tx:
            await servers.erase(tx, guild_id)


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
