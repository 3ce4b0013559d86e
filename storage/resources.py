"""What the bot keeps in a server besides posts."""

from dataclasses import dataclass
from typing import Literal

from storage.rows import Mapper, Stored
from storage.transaction import Tx


@dataclass(kw_only=True)
class ResourceRow(Stored):
    event_id: int
    kind: Literal["thread"]
    subject: int
    """The id of the match."""
    wanted: bool = True
    discord_id: int


RESOURCES = Mapper("resources", ResourceRow)


async def thread_of(tx: Tx, event_id: int, match_id: int) -> ResourceRow | None:
    clause = "WHERE event_id = ? AND kind = 'thread' AND subject = ? AND wanted ORDER BY id DESC"
    return await RESOURCES.first(tx, clause, event_id, match_id)


async def known_as(tx: Tx, event_id: int, discord_id: int) -> ResourceRow | None:
    return await RESOURCES.first(tx, "WHERE event_id = ? AND discord_id = ?", event_id, discord_id)
