"""What the web pages ask: which event has an address, and whether it has changed."""

from typing import NamedTuple

from storage.transaction import Tx

_OUTDATE = "UPDATE events SET revision = revision + 1 WHERE address IS NOT NULL"


class Published(NamedTuple):
    guild_id: int
    event_id: int
    revision: int
    """It rises with each change that a page could show."""


async def at(tx: Tx, address: str) -> Published | None:
    """Not once the bot has been removed from the server, where nobody could make the event private again."""
    rows = await tx.run(
        "SELECT guild_id, id, revision FROM events WHERE address = ?"
        " AND NOT EXISTS (SELECT 1 FROM departures WHERE departures.guild_id = events.guild_id)",
        address,
    )
    return Published(*rows[0]) if rows else None


async def event_ids(tx: Tx) -> list[int]:
    return [row[0] for row in await tx.run("SELECT id FROM events WHERE address IS NOT NULL")]


async def outdate(tx: Tx, event_id: int) -> None:
    await tx.run(f"{_OUTDATE} AND id = ?", event_id)


async def outdate_rated(tx: Tx, list_id: int) -> None:
    """Every event that feeds this list of ratings."""
    await tx.run(f"{_OUTDATE} AND id IN (SELECT event_id FROM rated_events WHERE list_id = ?)", list_id)


async def took_part(tx: Tx, event_id: int) -> set[int]:
    """The entrants who have had a place in a group, or a seat at a board."""
    rows = await tx.run(
        "SELECT entrant_id FROM groups JOIN placements ON group_id = groups.id WHERE event_id = ?1 UNION"
        " SELECT value FROM matches, json_each(seats) WHERE event_id = ?1 AND board AND state != 'draft'",
        event_id,
    )
    return {row[0] for row in rows}
