"""Servers that have removed the bot, and the erasing of their data."""

from collections.abc import Collection
from datetime import timedelta

from league.service import Service
from storage import servers

KEPT_AFTER_REMOVAL = timedelta(days=30)


async def note_servers(service: Service, present: Collection[int], *, complete: bool) -> None:
    """With `complete`, every other server with data has removed the bot.

    A server in an outage counts as present. The database has none of another process's: see `storage.parts`.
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
