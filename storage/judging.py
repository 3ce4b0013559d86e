"""Calls for a judge, and the record of what judges have given."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from storage.rows import Mapper, Stored
from storage.transaction import IN_LIST, Tx, as_list

Level = Literal["caution", "warning", "penalty"]


@dataclass(kw_only=True)
class CallRow(Stored):
    """It is there for as long as the call is open."""

    event_id: int
    match_id: int
    by_id: int
    at: datetime
    judge_id: int | None = None
    """The Discord user who has claimed it."""


@dataclass(kw_only=True)
class SanctionRow(Stored):
    event_id: int
    entrant_id: int
    level: Level
    reason: str
    at: datetime


CALLS = Mapper("calls", CallRow)
SANCTIONS = Mapper("sanctions", SanctionRow)


async def calls(tx: Tx, event_id: int) -> list[CallRow]:
    return await CALLS.select(tx, "WHERE event_id = ? ORDER BY id", event_id)


async def call(tx: Tx, event_id: int, call_id: int) -> CallRow | None:
    return await CALLS.first(tx, "WHERE id = ? AND event_id = ?", call_id, event_id)


async def call_at(tx: Tx, match_id: int) -> CallRow | None:
    return await CALLS.first(tx, "WHERE match_id = ?", match_id)


async def sanctions(tx: Tx, event_id: int) -> list[SanctionRow]:
    return await SANCTIONS.select(tx, "WHERE event_id = ? ORDER BY id", event_id)


async def sanctions_of(tx: Tx, entrant_ids: Iterable[int]) -> list[SanctionRow]:
    clause = f"WHERE entrant_id {IN_LIST} ORDER BY id"
    return await SANCTIONS.select(tx, clause, as_list(entrant_ids))


async def unseated(tx: Tx, event_id: int) -> list[int]:
    """Who is playing, and is not in their group's latest round, while a match of that is open."""
    latest = "FROM matches WHERE group_id = groups.id AND matches.round = groups.round"
    found = []
    sql = (
        f"SELECT id, round FROM groups WHERE event_id = ? AND phase = 'playing' AND EXISTS (SELECT 1 {latest}"
    )
    for group_id, number in await tx.run(f"{sql} AND +state = 'open')", event_id):
        found += await tx.run(
            "SELECT entrant_id FROM placements JOIN entrants ON entrants.id = entrant_id WHERE group_id = ?1"
            " AND status = 'active' AND entrant_id NOT IN"
            " (SELECT value FROM matches, json_each(seats) WHERE group_id = ?1 AND round = ?2)",
            *(group_id, number),
        )
    return [row[0] for row in found]
