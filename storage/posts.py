"""The outbox. A post names what it shows, and is rendered from the database when it is sent or edited."""

import json
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any, Literal

from engine.messages import Text
from storage.rows import Mapper, Stored
from storage.transaction import Tx

PostKind = Literal[
    "card", "check-in", "stage", "round", "finish", "report", "proposal", "choice", "thread", "match",
    "notice", "reminder", "staff", "preview", "dead-end", "draft", "qualifiers", "failure", "broken", "dm",
    "held", "outlook", "link", "lapsed",
]  # fmt: skip
"""A thread becomes a match's post once it is open."""

Problem = Literal["", "deleted", "faulty", "channel", "permission", "retired"]
"""A post that lacks a permission goes out by itself once that is back. A retired post's message is gone, and
nobody needs it any more."""


@dataclass(kw_only=True)
class PostRow(Stored):
    event_id: int
    guild_id: int
    channel_id: int
    """For a direct message, the user's id."""
    kind: PostKind
    subject: int = 0
    """The id of the round or match, or the number of the stage."""
    part: int = 0
    """Which of a round's messages, or which version of a report."""
    text: Text = ""
    mentions: tuple[int, ...] = ()
    undone: bool = False
    """The staff action that caused it was undone."""
    key: str
    """The nonce. The message carries it too, so that it can be found in the channel's history."""
    wanted: int = 1
    shown: int = 0
    """It has to be sent or edited while this is behind `wanted`."""
    digest: str = ""
    """Of what the message shows, so that an edit which would change nothing is not made."""
    message_id: int | None = None
    tried_at: datetime | None = None
    """Set before the first attempt: from then on Discord may have it."""
    attempts: int = 0
    retry_at: datetime | None = None
    problem: Problem = ""
    """Why it is parked."""
    detail: Text = ""
    rests_on: str = ""
    """The row that a notice speaks of, such as matches:12, until the notice has lapsed."""
    basis: dict[str, Any] = field(default_factory=dict)
    """The values of that row for which it is true."""
    lapses_until: datetime | None = None
    """From then on it tells of the past, and no change makes it untrue."""
    covers: tuple[int, ...] = ()
    """The matches that the last lines of a reminder are about, or the entrants whom it tells that they are out."""
    passing: bool = False
    """It goes when the next round opens."""
    removed: bool = False
    """Nobody needs it any more, so its message is deleted."""
    pinned: bool = False
    laid_out: bool = False
    """Its message is made of layout components, and has to stay so."""


POSTS = Mapper("posts", PostRow)

Work = Literal["send", "edit", "thread"]
Queue = tuple[int, Work]
"""A channel has one for each kind of work, since Discord limits each apart, and edits of old posts severely."""

_PENDING = "shown < wanted AND problem = ''"
_WORK = "iif(message_id IS NOT NULL, 'edit', iif(kind = 'thread', 'thread', 'send'))"
_OF_MATCH = "kind IN ('report', 'proposal', 'choice', 'match')"


def new_key() -> str:
    return secrets.token_hex(6)


async def get(tx: Tx, post_id: int) -> PostRow | None:
    return await POSTS.first(tx, "WHERE id = ?", post_id)


async def outdate(tx: Tx, event_id: int, kind: PostKind, subject: int | None, part: int | None) -> None:
    await tx.run(
        "UPDATE posts SET wanted = wanted + 1 WHERE event_id = ?1 AND kind = ?2"
        + ("" if subject is None else " AND subject = ?3")
        + " AND (?4 IS NULL OR part = ?4)",
        *(event_id, kind, subject, part),
    )


async def outdate_rounds(tx: Tx, event_id: int, round_ids: list[int]) -> None:
    await tx.run(
        "UPDATE posts SET wanted = wanted + 1 WHERE event_id = ? AND kind = 'round'"
        " AND subject IN (SELECT value FROM json_each(?))",
        *(event_id, json.dumps(round_ids)),
    )


async def outdate_match(tx: Tx, event_id: int, match_id: int, group_id: int, number: int, part: int) -> None:
    """A match's own posts, and the part of its round's post that lists it. The last part lists all the rest."""
    await tx.run(
        "WITH parts AS (SELECT id, part FROM posts WHERE event_id = ?1 AND kind = 'round'"
        " AND subject = (SELECT id FROM rounds WHERE group_id = ?3 AND number = ?4))"
        " UPDATE posts SET wanted = wanted + 1 WHERE id IN (SELECT id FROM posts WHERE event_id = ?1"
        f" AND {_OF_MATCH} AND subject = ?2"
        " UNION ALL SELECT id FROM parts WHERE part = min(?5, (SELECT max(part) FROM parts)))",
        *(event_id, match_id, group_id, number, part),
    )


async def outdate_own(tx: Tx, event_id: int, match_ids: Iterable[int]) -> None:
    sql = f"UPDATE posts SET wanted = wanted + 1 WHERE event_id = ? AND {_OF_MATCH}"
    await tx.run(
        f"{sql} AND subject IN (SELECT value FROM json_each(?))", event_id, json.dumps(list(match_ids))
    )


async def outdate_standings(tx: Tx, event_id: int, group_id: int, since: int) -> None:
    """The last part of the post of each of a group's rounds after one."""
    await tx.run(
        "UPDATE posts SET wanted = wanted + 1 WHERE id IN (SELECT id FROM posts AS own WHERE event_id = ?1"
        " AND kind = 'round' AND subject IN (SELECT id FROM rounds WHERE group_id = ?2 AND number > ?3) AND part ="
        " (SELECT max(part) FROM posts WHERE event_id = ?1 AND kind = 'round' AND subject = own.subject))",
        *(event_id, group_id, since),
    )


async def resting_on(tx: Tx, rows: Iterable[str]) -> list[PostRow]:
    clause = "INDEXED BY posts_resting WHERE rests_on != '' AND rests_on IN (SELECT value FROM json_each(?))"
    return await POSTS.select(tx, clause, json.dumps(list(rows)))


async def unseen(tx: Tx, event_id: int) -> set[tuple[int, int, int]]:
    """The group, round and part of each post of an open round that has never reached Discord."""
    rows = await tx.run(
        "SELECT group_id, number, part FROM posts AS own INDEXED BY posts_unseen JOIN rounds ON rounds.id = subject"
        " WHERE own.event_id = ?1 AND kind = 'round' AND shown = 0 AND state = 'open' AND NOT EXISTS (SELECT 1 FROM"
        " posts WHERE event_id = ?1 AND kind = 'round' AND subject = own.subject AND part = own.part AND shown)",
        event_id,
    )
    return set(rows)


async def denied_channels(tx: Tx) -> list[tuple[int, int]]:
    """The server and channel wherever posts wait for a permission."""
    return await tx.run("SELECT DISTINCT guild_id, channel_id FROM posts WHERE problem = 'permission'")


async def denied_in(tx: Tx, channel_id: int) -> list[PostRow]:
    return await POSTS.select(tx, "WHERE problem = 'permission' AND channel_id = ?", channel_id)


async def last_part(tx: Tx, event_id: int, round_id: int) -> int:
    sql = "SELECT max(part) FROM posts WHERE event_id = ? AND kind = 'round' AND subject = ?"
    return int(await tx.value(sql, event_id, round_id) or 0)


def is_due(retry_at: datetime | None, now: datetime) -> bool:
    """No wait is as long as an hour, so a retry that far ahead means that the clock was set back."""
    return retry_at is None or not now < retry_at < now + timedelta(hours=1)


async def queues_waiting(tx: Tx, now: datetime) -> list[Queue]:
    """Queues with something pending and no retry to wait for, the longest waiting first."""
    rows = await tx.run(
        f"SELECT channel_id, {_WORK}, max(retry_at) FROM posts INDEXED BY posts_pending WHERE {_PENDING}"
        " GROUP BY 1, 2 ORDER BY min(id)"
    )
    return [(place, work) for place, work, at in rows if is_due(at and datetime.fromtimestamp(at, UTC), now)]


async def next_in(tx: Tx, queue: Queue) -> PostRow | None:
    clause = f"INDEXED BY posts_pending WHERE channel_id = ? AND {_PENDING} AND {_WORK} = ?"
    return await POSTS.first(tx, f"{clause} ORDER BY retry_at IS NULL, id", *queue)


async def pending_in(tx: Tx, event_id: int, channel_id: int) -> list[PostRow]:
    return await POSTS.select(
        tx, f"WHERE event_id = ? AND channel_id = ? AND {_PENDING}", event_id, channel_id
    )


async def undelivered(tx: Tx, event_id: int) -> list[PostRow]:
    clause = (
        "WHERE event_id = ? AND kind != 'dm' AND problem != 'retired' AND (problem != '' OR attempts > 0)"
    )
    return await POSTS.select(tx, f"{clause} ORDER BY id", event_id)


async def of_kind(tx: Tx, event_id: int, kind: PostKind) -> list[PostRow]:
    return await POSTS.select(tx, "WHERE event_id = ? AND kind = ? ORDER BY id", event_id, kind)


async def drop_direct_messages(tx: Tx, event_id: int, user_id: int) -> None:
    await tx.run("DELETE FROM posts WHERE event_id = ? AND kind = 'dm' AND channel_id = ?", event_id, user_id)


async def outdate_naming(tx: Tx, event_id: int, entrant_id: int) -> None:
    """Every post that may show an entrant's name."""
    await tx.run(
        "UPDATE posts SET wanted = wanted + 1 WHERE event_id = ?1 AND message_id IS NOT NULL AND kind != 'dm' AND"
        " (kind IN ('card', 'finish') OR instr(text, '⟦' || ?2 || '⟧')"
        """ OR instr(text, '{"entrant":' || ?2 || '}')"""
        " OR EXISTS (SELECT 1 FROM json_each(mentions) WHERE value = ?2)"
        " OR kind = 'round' AND subject IN (SELECT rounds.id FROM rounds JOIN placements USING (group_id)"
        f" WHERE entrant_id = ?2) OR {_OF_MATCH} AND EXISTS"
        " (SELECT 1 FROM matches, json_each(seats) WHERE matches.id = subject AND value = ?2))",
        *(event_id, entrant_id),
    )


async def latest_round(tx: Tx, event_id: int) -> int:
    return int(
        await tx.value("SELECT max(id) FROM posts WHERE event_id = ? AND kind = 'round'", event_id) or 0
    )


async def exists(tx: Tx, event_id: int, kind: PostKind, subject: int, part: int) -> bool:
    sql = "SELECT 1 FROM posts WHERE event_id = ? AND kind = ? AND subject = ? AND part = ? AND NOT undone"
    return bool(await tx.value(sql, event_id, kind, subject, part))
