"""When the reconciler has to look at an event, and what stands in its way. Other events have no row here."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from storage.rows import Mapper, Stored, seconds
from storage.transaction import IN_LIST, Tx, as_list


@dataclass(kw_only=True)
class ObstacleRow(Stored):
    """Staff has been told of it."""

    event_id: int
    key: str
    stands: bool = True
    recurs: bool
    """It can come and go by itself, so its row outlasts it, and staff is not told again."""


OBSTACLES = Mapper("obstacles", ObstacleRow)


async def obstacles(tx: Tx, event_id: int) -> list[ObstacleRow]:
    return await OBSTACLES.select(tx, "WHERE event_id = ?", event_id)


async def outdate(tx: Tx, event_id: int) -> None:
    await tx.run(
        "INSERT INTO upkeep VALUES (?, 1, 0) ON CONFLICT DO UPDATE SET version = version + 1, due_at = 0",
        event_id,
    )


async def standing(tx: Tx, event_id: int) -> tuple[int, int | None] | None:
    """Its version, which rises with each change of the facts, and the second at which it is due."""
    rows = await tx.run("SELECT version, due_at FROM upkeep WHERE event_id = ?", event_id)
    return (rows[0][0], rows[0][1]) if rows else None


async def put_off(tx: Tx, event_id: int, version: int, until: datetime | None) -> None:
    """Unless the facts have changed since that version."""
    sql = "UPDATE upkeep SET due_at = ? WHERE event_id = ? AND version = ?"
    await tx.run(sql, until and seconds(until), event_id, version)


async def due(tx: Tx, now: datetime) -> list[tuple[int, int]]:
    """The server and id of each."""
    return await tx.run(
        "SELECT guild_id, id FROM upkeep INDEXED BY upkeep_due CROSS JOIN events ON id = event_id WHERE due_at <= ?",
        seconds(now),
    )


async def in_servers(tx: Tx, guild_ids: Iterable[int]) -> list[tuple[int, int]]:
    """Likewise, for the events to which a change in their server can matter."""
    return await tx.run_slow(
        "SELECT guild_id, id FROM events CROSS JOIN upkeep ON event_id = id"
        f" WHERE guild_id {IN_LIST} AND (status = 'live' OR due_at IS NOT NULL"
        " OR EXISTS (SELECT 1 FROM obstacles WHERE obstacles.event_id = events.id AND stands))",
        as_list(guild_ids),
    )
