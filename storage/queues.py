"""The posts that wait to go out, as the sender takes them."""

from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple

from storage.posts import POSTS, PostRow
from storage.transaction import Tx

Work = Literal["send", "edit", "thread"]
Queue = tuple[int, Work]
"""A channel has one for each kind of work, since Discord limits each apart, and edits of old posts severely."""

_PENDING = "shown < wanted AND problem = ''"
_WORK = "iif(message_id IS NOT NULL, 'edit', iif(kind = 'thread', 'thread', 'send'))"


def is_due(retry_at: datetime | None, now: datetime) -> bool:
    """No wait is as long as an hour, so a retry that far ahead means that the clock was set back."""
    return retry_at is None or not now < retry_at < now + timedelta(hours=1)


class Backlog(NamedTuple):
    due: dict[Queue, int]
    """The queues with no retry to wait for, the longest waiting first, and the server of each."""
    posts: int
    """In all queues."""


async def backlog(tx: Tx, now: datetime) -> Backlog:
    rows = await tx.run(
        f"SELECT channel_id, {_WORK}, min(guild_id), max(retry_at), count(*) FROM posts INDEXED BY posts_pending"
        f" WHERE {_PENDING} GROUP BY 1, 2 ORDER BY min(id)"
    )
    due = {
        (place, work): guild_id
        for place, work, guild_id, at, _ in rows
        if is_due(at and datetime.fromtimestamp(at, UTC), now)
    }
    return Backlog(due, sum(row[-1] for row in rows))


async def next_in(tx: Tx, queue: Queue, after: int = 0) -> PostRow | None:
    """One that is to be tried again, or else the first beyond the id `after`, or else the first of all."""
    clause = f"INDEXED BY posts_pending WHERE channel_id = ? AND {_PENDING} AND {_WORK} = ?"
    first = f"SELECT id FROM posts {clause} ORDER BY retry_at IS NULL, id <= ?, id LIMIT 1"
    return await POSTS.first(tx, f"WHERE id = ({first})", *queue, after)


async def pending_in(tx: Tx, event_id: int, channel_id: int) -> list[PostRow]:
    return await POSTS.select(
        tx, f"WHERE event_id = ? AND channel_id = ? AND {_PENDING}", event_id, channel_id
    )


async def denied_channels(tx: Tx) -> list[tuple[int, int]]:
    """The server and channel wherever posts wait for a permission."""
    return await tx.run("SELECT DISTINCT guild_id, channel_id FROM posts WHERE problem = 'permission'")


async def denied_in(tx: Tx, channel_id: int) -> list[PostRow]:
    return await POSTS.select(tx, "WHERE problem = 'permission' AND channel_id = ?", channel_id)
