"""The draws that are coming, across all servers."""

from datetime import UTC, datetime

from storage.rows import seconds
from storage.transaction import Tx


async def due_by(tx: Tx, moment: datetime) -> list[tuple[int, int, datetime]]:
    """The server, id and date of each live event whose next round opens by then, the earliest first."""
    sql = "SELECT guild_id, id, next_at FROM events WHERE next_at <= ? AND +status = 'live' ORDER BY next_at"
    rows = await tx.run(sql, seconds(moment))
    return [(guild_id, event_id, datetime.fromtimestamp(at, UTC)) for guild_id, event_id, at in rows]
