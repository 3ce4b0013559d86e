"""The outbox. A post names what it shows, and is rendered from the database when it is sent or edited."""

import secrets
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal

from engine.messages import Text
from storage.match_rows import MatchRow
from storage.rows import Mapper, Stored, seconds
from storage.transaction import IN_LIST, Tx, as_list

PostKind = Literal[
    # The course of the event. A cut tells those who did not get through.
    "card", "check-in", "stage", "round", "cut", "finish",
    # One match. A thread becomes a match's post once it is open.
    "thread", "match", "report", "proposal", "choice", "news", "result", "call",
    # Several matches. A feed has results that came at once, and rated has a ladder's latest with their ratings.
    "reminder", "ruling", "feed", "rated",
    # For some players.
    "notice", "dm", "invitation", "challenge",
    # For staff, to decide. Held is a round that waits for them, and a link is somebody's claim to a name.
    "preview", "draft", "qualifiers", "dead-end", "held", "link", "dispute", "applicants",
    # For staff, to know. An outlook warns of a draw to come, a failure is the bot's, and broken needs Repair.
    "staff", "outlook", "failure", "broken",
    # Any notice, once it is no longer true.
    "lapsed",
]  # fmt: skip

LIVE: tuple[PostKind, ...] = ("report", "proposal", "choice", "news")
"""A match has one of these at most. Each shows where the match stands, and its kind says why it was posted."""

FOR_STAFF: tuple[PostKind, ...] = (
    "staff", "preview", "dead-end", "draft", "qualifiers", "failure", "broken", "held", "outlook", "link", "dispute",
    "applicants",
)  # fmt: skip

PASSING: tuple[PostKind, ...] = (
    "notice", "reminder", "ruling", "check-in", "staff", "failure", "outlook", "cut", "rated",
)  # fmt: skip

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
    """By its kind: the id of a round, match, group, entrant, call, invitation or challenge, or a stage's number."""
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
    """The matches that it has a line for. In its text, if it has one, those are the last lines."""
    passing: bool = False
    """It goes when the next round opens."""
    removed: bool = False
    """Nobody needs it any more, so its message is deleted."""
    pinned: bool = False
    laid_out: bool = False
    """Its message is made of layout components, and has to stay so."""

    def remove(self) -> None:
        self.removed, self.rests_on, self.wanted = True, "", self.wanted + 1


POSTS = Mapper("posts", PostRow)

_OF_MATCH = f"kind IN {(*LIVE, 'match', 'result', 'dispute')} AND NOT removed"
_STANDING = "NOT removed AND problem != 'retired'"


def new_key() -> str:
    return secrets.token_hex(6)


async def get(tx: Tx, post_id: int) -> PostRow | None:
    return await POSTS.first(tx, "WHERE id = ?", post_id)


async def among(tx: Tx, ids: Collection[int]) -> list[PostRow]:
    clause = f"WHERE id {IN_LIST} ORDER BY id"
    return await POSTS.select(tx, clause, as_list(ids)) if ids else []


async def outdate(tx: Tx, event_id: int, kind: PostKind, subject: int | None, part: int | None) -> None:
    await tx.run(
        "UPDATE posts SET wanted = wanted + 1 WHERE event_id = ?1 AND kind = ?2"
        + ("" if subject is None else " AND subject = ?3")
        + " AND (?4 IS NULL OR part = ?4)",
        *(event_id, kind, subject, part),
    )


async def outdate_one(tx: Tx, post_id: int) -> None:
    await tx.run("UPDATE posts SET wanted = wanted + 1 WHERE id = ?", post_id)


async def outdate_rounds(tx: Tx, event_id: int, round_ids: list[int]) -> None:
    await tx.run(
        f"UPDATE posts SET wanted = wanted + 1 WHERE event_id = ? AND kind = 'round' AND subject {IN_LIST}",
        *(event_id, as_list(round_ids)),
    )


async def outdate_match(tx: Tx, match: MatchRow, former_size: int) -> None:
    """A match's own posts, those of its team match, and the part of its round's post that lists it.

    The last part lists all the rest.
    """
    await tx.run(
        "WITH own AS (SELECT id, iif(per_post, per_post, ?6) AS size FROM rounds WHERE group_id = ?3 AND number = ?4),"
        " parts AS (SELECT id, part FROM posts WHERE event_id = ?1 AND kind = 'round'"
        " AND subject = (SELECT id FROM own))"
        " UPDATE posts SET wanted = wanted + 1 WHERE id IN (SELECT id FROM posts WHERE event_id = ?1"
        f" AND {_OF_MATCH} AND subject IN (?2, ?7)"
        " UNION ALL SELECT id FROM parts"
        " WHERE part = min((?5 - 1) / (SELECT size FROM own), (SELECT max(part) FROM parts)))",
        *(match.event_id, match.id, match.group_id, match.round, match.listed_at, former_size),
        match.parent_id,
    )


async def outdate_own(tx: Tx, event_id: int, match_ids: Iterable[int]) -> None:
    """The posts about these matches, and those of the feed that list one."""
    sql, ids = "UPDATE posts SET wanted = wanted + 1 WHERE event_id = ?", as_list(match_ids)
    await tx.run(f"{sql} AND {_OF_MATCH} AND subject {IN_LIST}", event_id, ids)
    await tx.run(
        f"{sql} AND kind = 'feed' AND EXISTS (SELECT 1 FROM json_each(covers) WHERE value {IN_LIST})",
        *(event_id, ids),
    )


async def outdate_unsettled(tx: Tx, event_id: int) -> None:
    """The posts about matches that are still to be played."""
    await tx.run(
        f"UPDATE posts SET wanted = wanted + 1 WHERE event_id = ? AND {_OF_MATCH}"
        " AND (SELECT state FROM matches WHERE id = subject) IN ('open', 'fixture')",
        event_id,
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
    clause = f"INDEXED BY posts_resting WHERE rests_on != '' AND rests_on {IN_LIST}"
    return await POSTS.select(tx, clause, as_list(rows))


async def of_matches(tx: Tx, event_id: int, match_ids: Iterable[int] | None) -> list[PostRow]:
    """The live posts, result lines and calls to staff of these matches, or of all, the oldest first."""
    clause = f"WHERE event_id = ? AND kind IN {(*LIVE, 'result', 'dispute')} AND {_STANDING}"
    if match_ids is None:
        return await POSTS.select(tx, f"{clause} ORDER BY id", event_id)
    among = f"AND subject {IN_LIST} ORDER BY id"
    return await POSTS.select(
        tx, f"INDEXED BY posts_by_subject {clause} {among}", event_id, as_list(match_ids)
    )


async def bulletins(tx: Tx, event_id: int) -> list[PostRow]:
    """The posts that have a line for each of several matches, the oldest first."""
    clause = f"INDEXED BY posts_passing WHERE event_id = ? AND passing AND {_STANDING}"
    clause += " AND kind IN ('reminder', 'ruling') AND covers != '[]' ORDER BY id"
    return await POSTS.select(tx, clause, event_id)


async def passing(tx: Tx, event_id: int, kind: PostKind) -> list[PostRow]:
    clause = (
        "INDEXED BY posts_passing WHERE event_id = ? AND passing AND NOT removed AND kind = ? ORDER BY id"
    )
    return await POSTS.select(tx, clause, event_id, kind)


async def sweep(tx: Tx, event_id: int, sent_by: datetime, rulings_by: datetime) -> None:
    """Remove the passing posts that have been up since then. A reminder goes with its matches instead."""
    await tx.run(
        "UPDATE posts INDEXED BY posts_passing SET removed = 1, wanted = wanted + 1, rests_on = '' WHERE event_id = ?"
        " AND passing AND NOT removed AND tried_at <= iif(kind = 'ruling', ?, ?)"
        " AND NOT (kind = 'reminder' AND covers != '[]')",
        *(event_id, seconds(rulings_by), seconds(sent_by)),
    )


async def sweep_ladder(tx: Tx, event_id: int, sent_by: datetime, now: datetime) -> datetime | None:
    """Remove the players' passing posts that have been up since then. Returns when the oldest of the rest went up."""
    own = f"event_id = ?1 AND passing AND NOT removed AND kind NOT IN {(*FOR_STAFF, 'reminder')}"
    await tx.run(
        "UPDATE posts INDEXED BY posts_passing SET removed = 1, wanted = wanted + 1, rests_on = ''"
        f" WHERE {own} AND tried_at <= ?2",
        *(event_id, seconds(sent_by)),
    )
    sql = f"SELECT min(coalesce(tried_at, ?2)) FROM posts INDEXED BY posts_passing WHERE {own}"
    oldest = await tx.value(sql, event_id, seconds(now))
    return datetime.fromtimestamp(oldest, UTC) if oldest else None


async def remove_passing(tx: Tx, event_id: int, kind: PostKind) -> None:
    sql = "UPDATE posts INDEXED BY posts_passing SET removed = 1, wanted = wanted + 1, rests_on = ''"
    await tx.run(f"{sql} WHERE event_id = ? AND passing AND NOT removed AND kind = ?", event_id, kind)


async def is_repeated(tx: Tx, post: PostRow) -> bool:
    """Whether a later one of its kind is about the same."""
    same = (
        "event_id = ? AND kind = ? AND subject = ? AND part = ? AND channel_id = ? AND id > ? AND NOT undone"
    )
    about = post.event_id, post.kind, post.subject, post.part, post.channel_id, post.id
    return bool(await tx.value(f"SELECT 1 FROM posts WHERE {same}", *about))


async def channels_with(tx: Tx, event_id: int, kind: PostKind, subject: int) -> set[int]:
    """Those that have this post, or are going to."""
    sql = f"SELECT channel_id FROM posts WHERE event_id = ? AND kind = ? AND subject = ? AND NOT undone AND {_STANDING}"
    return set(await tx.column(sql, event_id, kind, subject))


async def unseen(tx: Tx, event_id: int) -> list[tuple[int, int, int, int]]:
    """The group, round, part and games per post of each post of an open round that has never reached Discord."""
    return await tx.run(
        "SELECT group_id, number, part, per_post FROM posts AS own INDEXED BY posts_unseen"
        " JOIN rounds ON rounds.id = subject"
        " WHERE own.event_id = ?1 AND kind = 'round' AND shown = 0 AND state = 'open' AND NOT EXISTS (SELECT 1 FROM"
        " posts WHERE event_id = ?1 AND kind = 'round' AND subject = own.subject AND part = own.part AND shown)",
        event_id,
    )


async def last_part(tx: Tx, event_id: int, round_id: int) -> int:
    sql = "SELECT max(part) FROM posts WHERE event_id = ? AND kind = 'round' AND subject = ?"
    return int(await tx.value(sql, event_id, round_id) or 0)


async def undelivered(tx: Tx, event_id: int) -> list[PostRow]:
    clause = "WHERE event_id = ? AND kind != 'dm' AND NOT removed AND problem != 'retired'"
    return await POSTS.select(tx, f"{clause} AND (problem != '' OR attempts > 0) ORDER BY id", event_id)


async def of_kind(tx: Tx, event_id: int, kind: PostKind) -> list[PostRow]:
    return await POSTS.select(tx, "WHERE event_id = ? AND kind = ? ORDER BY id", event_id, kind)


async def standing(tx: Tx, event_id: int, kind: PostKind) -> list[PostRow]:
    return await POSTS.select(
        tx, f"WHERE event_id = ? AND kind = ? AND {_STANDING} ORDER BY id", event_id, kind
    )


async def drop_direct_messages(tx: Tx, event_id: int, user_id: int) -> None:
    await tx.run("DELETE FROM posts WHERE event_id = ? AND kind = 'dm' AND channel_id = ?", event_id, user_id)


async def outdate_naming(tx: Tx, event_id: int, entrant_id: int) -> None:
    """Every post that may show an entrant's name."""
    await tx.run(
        "UPDATE posts SET wanted = wanted + 1 WHERE event_id = ?1 AND kind != 'dm' AND"
        # One that is on its way out has been worded already, and a thread has its title even without a post.
        " (message_id IS NOT NULL OR tried_at IS NOT NULL OR kind = 'match') AND"
        " (kind IN ('card', 'finish', 'feed', 'invitation', 'rated', 'call', 'applicants')"
        " OR instr(text, '⟦' || ?2 || '⟧')"
        """ OR instr(text, '{"entrant":' || ?2 || '}')"""
        " OR EXISTS (SELECT 1 FROM json_each(mentions) WHERE value = ?2)"
        " OR kind = 'round' AND subject IN (SELECT rounds.id FROM rounds JOIN placements USING (group_id)"
        " WHERE entrant_id = ?2) OR kind = 'round' AND (SELECT role FROM entrants WHERE id = ?2) = 'member'"
        f" OR {_OF_MATCH} AND EXISTS (SELECT 1 FROM matches, json_each(seats)"
        " WHERE (matches.id = subject OR parent_id = subject) AND value = ?2))",
        *(event_id, entrant_id),
    )


async def latest_round(tx: Tx, event_id: int) -> int:
    return int(
        await tx.value("SELECT max(id) FROM posts WHERE event_id = ? AND kind = 'round'", event_id) or 0
    )


async def exists(
    tx: Tx, event_id: int, kind: PostKind, subject: int, part: int, *, still: bool = False
) -> bool:
    """Whether it has been posted, or with `still`, is up even now."""
    sql = "SELECT 1 FROM posts WHERE event_id = ? AND kind = ? AND subject = ? AND part = ? AND NOT undone"
    return bool(await tx.value(f"{sql} AND NOT (removed AND ?)", event_id, kind, subject, part, still))
