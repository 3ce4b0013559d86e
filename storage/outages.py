"""What the bot knows of the times when it could not be reached, and the events that they bear on."""

import json
from datetime import UTC, datetime
from typing import NamedTuple

from storage import servers
from storage.rows import seconds
from storage.transaction import Tx

HEARTBEAT = "heartbeat"


class Heartbeat(NamedTuple):
    at: datetime
    """The bot was running then."""
    away: dict[int, datetime]
    """The servers that have not been given their time back, and since when each could not reach it."""


async def last_heartbeat(tx: Tx) -> Heartbeat | None:
    if (stored := await servers.fact(tx, HEARTBEAT)) is None:
        return None
    at, away = json.loads(stored)
    return Heartbeat(
        datetime.fromtimestamp(at, UTC), {guild: datetime.fromtimestamp(since, UTC) for guild, since in away}
    )


async def set_heartbeat(tx: Tx, beat: Heartbeat) -> None:
    away = [(guild_id, seconds(since)) for guild_id, since in beat.away.items()]
    await servers.set_fact(tx, HEARTBEAT, json.dumps([seconds(beat.at), away]))


async def servers_at_play(tx: Tx) -> list[int]:
    """Those with a live event."""
    return await tx.column("SELECT DISTINCT guild_id FROM events WHERE status = 'live'")


async def events_due_between(tx: Tx, guild_id: int, first: datetime, last: datetime) -> list[int]:
    """A server's live events that have a date, a deadline or the end of a wait for an answer in that time."""
    # It reads every fixture of a large event.
    rows = await tx.run_slow(
        "SELECT id FROM events WHERE guild_id = ?1 AND status = 'live' AND (next_at BETWEEN ?2 AND ?3 OR EXISTS"
        " (SELECT 1 FROM matches WHERE event_id = events.id AND state IN ('open', 'fixture')"
        " AND (confirm_at BETWEEN ?2 AND ?3 OR deadline BETWEEN ?2 AND ?3 OR late_at BETWEEN ?2 AND ?3"
        " OR show_up_at BETWEEN ?2 AND ?3)))",
        *(guild_id, seconds(first), seconds(last)),
    )
    return [row[0] for row in rows]
