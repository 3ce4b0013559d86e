"""A ladder's matches, which go by when they were played, and not by a round."""

from collections.abc import Iterable
from datetime import UTC, datetime

from storage.match_rows import MATCHES, MatchRow
from storage.matches import SEATED
from storage.rows import seconds
from storage.transaction import IN_LIST, Tx, as_list

_FIRST, _SECOND = "json_extract(seats, '$[0]')", "json_extract(seats, '$[1]')"
_PLAYED = "json_extract(result, '$.places[0]') AND json_extract(result, '$.places[1]') AND NOT by_policy AND NOT board"
_BUSY = "SELECT value FROM matches, json_each(seats) WHERE event_id = ?1 AND state = 'open' AND NOT board"
_AMONG = "IN (SELECT value FROM json_each(?1))"


async def last_key(tx: Tx, event_id: int) -> int:
    """The highest number that a match has had in any season."""
    latest = "SELECT key FROM matches WHERE group_id = groups.id AND round = 1 ORDER BY number DESC LIMIT 1"
    sql = f"SELECT max(CAST(substr(({latest}), 3) AS INTEGER)) FROM groups WHERE event_id = ?"
    return int(await tx.value(sql, event_id) or 0)


async def numbered(tx: Tx, event_id: int, number: int) -> list[MatchRow]:
    """The match that is called so, and its boards."""
    clause = "WHERE event_id = ?1 AND (key = ?2 OR key GLOB ?2 || '/*') ORDER BY board"
    return await MATCHES.select(tx, clause, event_id, f"1.{number}")


async def busy(tx: Tx, event_id: int) -> list[int]:
    """The seats of every open match."""
    return await tx.column(_BUSY, event_id)


async def unplaced(tx: Tx, event_id: int, group_id: int) -> list[int]:
    """Those who are playing, or still have a match, and are not in this season."""
    playing = "SELECT id FROM entrants WHERE event_id = ?1 AND status = 'active' AND role != 'member'"
    sql = f"{_BUSY} UNION {playing} EXCEPT SELECT entrant_id FROM placements WHERE group_id = ?2"
    return await tx.column(sql, event_id, group_id)


async def open_of(tx: Tx, event_id: int, entrant_id: int) -> MatchRow | None:
    clause = (
        f"INDEXED BY matches_by_state WHERE event_id = ? AND state = 'open' AND ? IN ({_FIRST}, {_SECOND})"
    )
    return await MATCHES.first(tx, f"{clause} AND NOT board", event_id, entrant_id)


async def latest_of(tx: Tx, event_id: int, entrant_id: int, most: int) -> list[MatchRow]:
    """Of those that have a result."""
    clause = f"WHERE {SEATED} AND result IS NOT NULL AND NOT board ORDER BY id DESC LIMIT ?3"
    return await MATCHES.select(tx, clause, event_id, as_list([entrant_id]), most)


async def latest(tx: Tx, event_id: int, most: int) -> list[MatchRow]:
    clause = "WHERE event_id = ? AND settled_at IS NOT NULL AND NOT board ORDER BY settled_at DESC, id DESC LIMIT ?"
    return await MATCHES.select(tx, clause, event_id, most)


async def between(
    tx: Tx, entrant_ids: Iterable[int], since: datetime
) -> dict[frozenset[int], list[datetime]]:
    """When each two of these have played each other."""
    sql = f"SELECT {_FIRST}, {_SECOND}, settled_at FROM matches INDEXED BY matches_by_first WHERE {_FIRST} {_AMONG}"
    sql += f" AND settled_at > ?2 AND {_SECOND} {_AMONG} AND {_PLAYED}"
    found: dict[frozenset[int], list[datetime]] = {}
    for *pair, at in await tx.run(sql, as_list(entrant_ids), seconds(since)):
        found.setdefault(frozenset(pair), []).append(datetime.fromtimestamp(at, UTC))
    return found


async def last_played(tx: Tx, event_id: int, group_id: int, since: datetime) -> dict[int, int]:
    """The latest match of everybody who has played in that season since then."""
    sql = "SELECT value, max(matches.id) FROM matches INDEXED BY matches_settled, json_each(seats)"
    sql += f" WHERE event_id = ? AND settled_at > ? AND +group_id = ? AND {_PLAYED} GROUP BY 1"
    return dict(await tx.run(sql, event_id, seconds(since), group_id))


async def first_settled_after(tx: Tx, event_id: int, moment: datetime) -> datetime | None:
    sql = "SELECT min(settled_at) FROM matches WHERE event_id = ? AND settled_at > ?"
    at = await tx.value(sql, event_id, seconds(moment))
    return datetime.fromtimestamp(at, UTC) if at else None


async def of_later_seasons(tx: Tx, event_id: int, group_id: int, settled_at: datetime) -> list[int]:
    sql = "SELECT id FROM matches WHERE event_id = ? AND settled_at = ? AND +group_id > ?"
    return await tx.column(sql, event_id, seconds(settled_at), group_id)


async def any_besides(tx: Tx, group_ids: Iterable[int], known: Iterable[int]) -> bool:
    """Whether these seasons have other matches than those."""
    sql = f"SELECT 1 FROM matches WHERE group_id {IN_LIST} AND id NOT {IN_LIST} LIMIT 1"
    return bool(await tx.value(sql, as_list(group_ids), as_list(known)))
