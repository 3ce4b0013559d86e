"""The way in for somebody who has nothing but an event's address. It needs no bot, and never writes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime
from pathlib import Path

from league.access.actors import Public
from league.scope import Scope
from league.views.public.visit import Memory, Visit
from storage import events, public
from storage.database import worker_transaction
from storage.file.migrate import require_current, scripts

_SCHEMA = len(scripts())
_REMEMBERED = 4
_memories: dict[str, tuple[object, Memory]] = {}


class NotFound(Exception):
    """No public event has the address, or it has no such page."""


async def revision_at(database: Path, address: str) -> int:
    """It is another whenever a page could have changed. Raises `NotFound`, or `Refusal` for an unusable database."""
    with worker_transaction(database, writes=False) as tx:
        if await public.schema(tx) != _SCHEMA:
            require_current(database)
        found = await public.at(tx, address)
    if found is None:
        raise NotFound
    return found.revision


def _memory(address: str, *state: object) -> Memory:
    """Only that of an event's present state is kept: a large one's takes hundreds of megabytes."""
    known, memory = _memories.pop(address, (None, {}))
    _memories[address] = state, (memory := memory if known == state else {})
    if len(_memories) > _REMEMBERED:
        del _memories[next(iter(_memories))]
    return memory


@asynccontextmanager
async def visiting(database: Path, address: str, now: datetime) -> AsyncIterator[Visit]:
    """Raises `NotFound`."""
    with worker_transaction(database, writes=False) as tx:
        found = await public.at(tx, address)
        row = found and await events.get(tx, found.guild_id, found.event_id)
        if not (found and row):
            raise NotFound
        # Time alone can change a little, such as who is listed on a ladder.
        memory = _memory(address, database, found, now.replace(second=0, microsecond=0))
        yield await Visit.of(Scope(tx, row, Public(found.guild_id), now), memory)
