"""Calls for a judge, and the cautions and warnings that judges give."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from storage.rows import Mapper, Stored
from storage.transaction import Tx

Level = Literal["caution", "warning"]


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
    clause = "WHERE entrant_id IN (SELECT value FROM json_each(?)) ORDER BY id"
    return await SANCTIONS.select(tx, clause, json.dumps(list(entrant_ids)))
