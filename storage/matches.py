"""Rounds and their matches."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Literal

from pydantic import TypeAdapter

from engine.messages import Text
from engine.model import Kind, Match, Pairing, Report, Result
from storage import bulk
from storage.rows import Mapper, Stored, seconds
from storage.transaction import Tx


@dataclass(kw_only=True)
class RoundRow(Stored):
    event_id: int
    group_id: int
    number: int
    state: Literal["draft", "open", "closed"] = "draft"
    seed: int
    report: Iterable[Text] = ()
    memo: str = ""
    closed_at: datetime | None = None


@dataclass(kw_only=True)
class MatchRow(Stored):
    event_id: int
    group_id: int
    round: int
    number: int
    kind: Kind
    seats: tuple[int, ...]
    key: str
    label: Text = ""
    choosing: int = 0
    state: Literal["draft", "fixture", "open", "done"]
    """A fixture's round has not opened yet. A match is done once it has a result, or if it needs none."""
    result: Result | None = None
    reports: tuple[Report, ...] = ()
    """Each player's latest report. They stay when the match is settled."""
    disputed_by: int | None = None
    version: int = 0
    """Rises with each report, so that nobody confirms one that they have not seen."""
    confirm_at: datetime | None = None
    opened_at: datetime | None = None
    deadline: datetime | None = None
    extended: bool = False
    proposed_by: int | None = None
    proposed_at: datetime | None = None
    agreed_at: datetime | None = None
    timer_at: datetime | None = None
    settled_at: datetime | None = None
    """When it first had a result."""
    reminded: tuple[str, ...] = ()
    due_at: datetime | None = None
    """When the scheduler next has to look at it."""
    reasons: Iterable[Text] = ()

    @property
    def match(self) -> Match:
        return Match(
            self.round,
            self.seats,
            self.kind,
            self.result,
            self.key,
            self.id,
            self.choosing,
            bool(self.reports),
        )

    @property
    def pairing(self) -> Pairing:
        return Pairing(self.seats, self.kind, (), self.label, self.choosing, self.key)


ROUNDS = Mapper("rounds", RoundRow)
MATCHES = Mapper("matches", MatchRow)

# The text search only narrows the rows quickly; the exact test follows it.
_SEATED = "instr(seats, ?2) AND EXISTS (SELECT 1 FROM json_each(seats) WHERE value = ?2)"
_read_seats = TypeAdapter(tuple[int, ...]).validator.validate_json
_read_result = lru_cache(maxsize=4096)(TypeAdapter(Result).validator.validate_json)


async def round_by_id(tx: Tx, event_id: int, round_id: int) -> RoundRow | None:
    return await ROUNDS.first(tx, "WHERE id = ? AND event_id = ?", round_id, event_id)


async def round_of(tx: Tx, group_id: int, number: int) -> RoundRow | None:
    return await ROUNDS.first(tx, "WHERE group_id = ? AND number = ?", group_id, number)


async def rounds_of(tx: Tx, group_id: int) -> list[RoundRow]:
    return await ROUNDS.select(tx, "WHERE group_id = ? ORDER BY number", group_id)


async def rounds_in(tx: Tx, event_id: int, state: Literal["draft", "open"]) -> list[RoundRow]:
    return await ROUNDS.select(tx, "WHERE event_id = ? AND state = ? ORDER BY id", event_id, state)


async def get(tx: Tx, event_id: int, match_id: int) -> MatchRow | None:
    return await MATCHES.first(tx, "WHERE id = ? AND event_id = ?", match_id, event_id)


async def among(tx: Tx, event_id: int, ids: list[int]) -> list[MatchRow]:
    clause = "WHERE id IN (SELECT value FROM json_each(?)) AND +event_id = ? ORDER BY id"
    return await MATCHES.select(tx, clause, json.dumps(ids), event_id)


async def of_round(tx: Tx, group_id: int, number: int, first: int = 1, most: int = -1) -> list[MatchRow]:
    clause = "WHERE group_id = ? AND round = ? AND number >= ? ORDER BY number LIMIT ?"
    return await MATCHES.select(tx, clause, group_id, number, first, most)


async def of_rounds(tx: Tx, group_ids: list[int], number: int) -> list[MatchRow]:
    clause = "WHERE group_id IN (SELECT value FROM json_each(?)) AND round = ? ORDER BY group_id, number"
    return await MATCHES.select(tx, clause, json.dumps(group_ids), number)


async def of_group(tx: Tx, group_id: int) -> list[MatchRow]:
    return await MATCHES.select(tx, "WHERE group_id = ? ORDER BY round, number", group_id)


async def of_entrant(tx: Tx, group_id: int, entrant_id: int) -> list[MatchRow]:
    """Their published matches in a group."""
    clause = f"WHERE group_id = ?1 AND state != 'draft' AND {_SEATED} ORDER BY round"
    return await MATCHES.select(tx, clause, group_id, entrant_id)


async def is_seated(tx: Tx, event_id: int, entrant_id: int) -> bool:
    return bool(
        await tx.value(f"SELECT 1 FROM matches WHERE event_id = ?1 AND {_SEATED}", event_id, entrant_id)
    )


async def in_state(tx: Tx, event_id: int, state: Literal["draft", "fixture", "open"]) -> list[MatchRow]:
    return await MATCHES.select(tx, "WHERE event_id = ? AND state = ? ORDER BY id", event_id, state)


async def disputed(tx: Tx, event_id: int) -> list[MatchRow]:
    clause = "WHERE event_id = ? AND state IN ('open', 'fixture') AND disputed_by IS NOT NULL ORDER BY id"
    return await MATCHES.select(tx, clause, event_id)


async def without_round(tx: Tx, event_id: int) -> list[tuple[int, int]]:
    """The group and number of each round that has been played in, and is not stored."""
    return await tx.run(
        "SELECT DISTINCT group_id, round FROM matches WHERE event_id = ? AND opened_at IS NOT NULL AND NOT EXISTS"
        " (SELECT 1 FROM rounds WHERE rounds.group_id = matches.group_id AND rounds.number = round) ORDER BY round",
        event_id,
    )


async def any_open(tx: Tx, event_id: int) -> bool:
    return bool(
        await tx.value("SELECT 1 FROM matches WHERE event_id = ? AND state = 'open' LIMIT 1", event_id)
    )


async def any_awaited(tx: Tx, event_id: int) -> bool:
    """Whether an open match has a report, or two players who are still there to make one."""
    return bool(
        await tx.value(
            "SELECT 1 FROM matches WHERE event_id = ? AND state = 'open' AND (reports != '[]' OR 1 < (SELECT"
            " count(*) FROM json_each(seats) JOIN entrants ON entrants.id = value WHERE status = 'active'))"
            " LIMIT 1",
            event_id,
        )
    )


async def due(tx: Tx, event_id: int, now: datetime) -> list[MatchRow]:
    clause = "WHERE event_id = ? AND state IN ('open', 'fixture') AND due_at <= ? ORDER BY id"
    return await MATCHES.select(tx, clause, event_id, seconds(now))


async def search(
    tx: Tx, event_id: int, entrant_ids: list[int] | None, round_number: int | None
) -> list[MatchRow]:
    """Games for staff to choose from: disputes, open matches, then the latest."""
    return await MATCHES.select(
        tx,
        "WHERE event_id = ?1 AND kind = 'game' AND state != 'draft' AND (?3 IS NULL OR round = ?3) AND (?2 IS NULL"
        " OR EXISTS (SELECT 1 FROM json_each(seats) WHERE value IN (SELECT value FROM json_each(?2))))"
        " ORDER BY state = 'fixture', state = 'done', disputed_by IS NULL OR state = 'done',"
        " CASE state WHEN 'done' THEN -id ELSE id END LIMIT 200",
        event_id,
        None if entrant_ids is None else json.dumps(entrant_ids),
        round_number,
    )


async def in_groups(tx: Tx, group_ids: list[int]) -> dict[int, list[Match]]:
    """Published matches, as the engine sees them."""
    rounds = await tx.run(
        "SELECT group_id, group_concat(json_array(number, round, seats, kind, result, key, id, choosing,"
        " reports != '[]')) FROM matches WHERE group_id IN (SELECT value FROM json_each(?)) AND state != 'draft'"
        " GROUP BY group_id, round ORDER BY group_id, round",
        json.dumps(group_ids),
    )
    found: dict[int, list[Match]] = {group_id: [] for group_id in group_ids}
    for group_id, text in rounds:
        found[group_id] += _read_matches(text)
    return found


@bulk.reader
def _read_matches(
    number: int,
    seats: str,
    kind: Kind,
    result: str | None,
    key: str,
    row_id: int,
    choosing: int,
    reported: int,
) -> Match:
    outcome = _read_result(result) if result else None
    return Match(number, _read_seats(seats), kind, outcome, key, row_id, choosing, reported > 0)
