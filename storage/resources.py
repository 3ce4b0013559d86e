"""What the bot keeps in a server besides posts."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from storage.rows import Mapper, Stored
from storage.transaction import Tx

Kind = Literal["thread", "category", "room", "players", "division", "champion", "date"]
"""A thread belongs to the outbox, and the rest to the reconciler. Three are roles, and a date is a scheduled event."""

ROLES: tuple[Kind, ...] = ("players", "division", "champion")
State = Literal["asked", "made", "leaving", "lost"]
"""Discord may have made it; it has; the bot may have deleted it; somebody else has."""


@dataclass(kw_only=True)
class ResourceRow(Stored):
    event_id: int
    kind: Kind
    key: str = ""
    """Which of its kind it is: the name of a room or a division, or the number of a category."""
    subject: int = 0
    """The id of the match that it is for, or was for last. A date has its time, in seconds."""
    wanted: bool = True
    """A thread is not, once its match has other players."""
    discord_id: int | None = None
    state: State = "made"
    mark: str = ""
    """Random. It is in the name that Discord is first given, so that it can be found if the answer is lost."""
    tried_at: datetime | None = None
    digest: str = ""
    """Of how it is set up in Discord. Empty while that is in doubt."""


RESOURCES = Mapper("resources", ResourceRow)


async def thread_of(tx: Tx, event_id: int, match_id: int) -> ResourceRow | None:
    clause = "WHERE event_id = ? AND kind = 'thread' AND subject = ? AND wanted ORDER BY id DESC"
    return await RESOURCES.first(tx, clause, event_id, match_id)


async def thread_with_id(tx: Tx, event_id: int, discord_id: int) -> ResourceRow | None:
    """A thread."""
    clause = "WHERE event_id = ? AND kind = 'thread' AND discord_id = ?"
    return await RESOURCES.first(tx, clause, event_id, discord_id)


async def room_of(tx: Tx, event_id: int, match_id: int) -> ResourceRow | None:
    """Once it has been set up for that match."""
    clause = "WHERE event_id = ? AND kind = 'room' AND subject = ? AND state = 'made' AND digest != ''"
    return await RESOURCES.first(tx, clause, event_id, match_id)


async def reconciled(tx: Tx, event_id: int) -> list[ResourceRow]:
    return await RESOURCES.select(tx, "WHERE event_id = ? AND kind != 'thread' ORDER BY id", event_id)


async def is_handed_out(tx: Tx, guild_id: int, role_id: int) -> bool:
    """Whether it is one of the bot's roles."""
    sql = "SELECT 1 FROM events CROSS JOIN resources ON event_id = events.id WHERE guild_id = ?"
    return bool(await tx.value(f"{sql} AND kind IN {ROLES} AND discord_id = ?", guild_id, role_id))
