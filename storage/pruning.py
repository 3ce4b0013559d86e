"""Rows and columns that are no longer of use."""

from datetime import datetime

from storage.posts import PostKind
from storage.rows import seconds
from storage.transaction import Tx

_BATCH = 2_000
_FORGOTTEN: tuple[PostKind, ...] = (
    "report", "proposal", "news", "result", "dispute", "reminder", "ruling", "notice", "lapsed", "thread", "dm",
    "invitation", "challenge", "rated", "call", "applicants",
)  # fmt: skip
"""The row of any other kind of post also says that it need not be posted again."""


async def drop_posts(tx: Tx, after: int, sent_by: datetime) -> int | None:
    """Of the next batch, those that will never be edited: their message is gone, or is a direct one.

    Returns the batch's last id, or None if there was none.
    """
    batch = "SELECT id FROM posts WHERE id > ? ORDER BY id LIMIT ?"
    last: int | None = await tx.value(f"SELECT max(id) FROM ({batch})", after, _BATCH)
    await tx.run_slow(
        f"DELETE FROM posts WHERE id > ? AND id <= ? AND kind IN {_FORGOTTEN} AND coalesce(tried_at, 0) <= ?"
        " AND (problem = 'retired' OR kind = 'dm' AND shown >= wanted)",
        *(after, last, seconds(sent_by)),
    )
    return last


async def ended_with_journals(tx: Tx, quiet_since: datetime) -> list[int]:
    """The events that are over, have something to undo, and have had no entry in their log since."""
    rows = await tx.run_slow(
        "SELECT id FROM events WHERE status != 'live'"
        " AND EXISTS (SELECT 1 FROM audit WHERE event_id = events.id AND changes IS NOT NULL)"
        " AND (SELECT at FROM audit WHERE event_id = events.id ORDER BY id DESC LIMIT 1) <= ?",
        seconds(quiet_since),
    )
    return [row[0] for row in rows]


async def drop_journals(tx: Tx, event_id: int) -> None:
    await tx.run_slow("UPDATE audit SET changes = NULL WHERE event_id = ? AND changes IS NOT NULL", event_id)
