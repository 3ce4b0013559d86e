"""Finding rounds and matches."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache
from typing import Literal

from pydantic import TypeAdapter

from engine.model import Kind, Match, Result
from storage import json_rows
from storage.match_rows import MATCHES, ROUNDS, MatchRow, RoundRow
from storage.rows import seconds
from storage.transaction import IN_LIST, Tx, as_list

_WANTED = "IN (SELECT value FROM json_each(?2))"
SEATED = (
    f"id IN (SELECT id FROM matches WHERE json_extract(seats, '$[0]') {_WANTED}"
    f" UNION ALL SELECT id FROM matches WHERE json_extract(seats, '$[1]') {_WANTED}"
    " UNION ALL SELECT id FROM matches INDEXED BY matches_at_tables WHERE event_id = ?1"
    f" AND json_array_length(seats) > 2 AND EXISTS (SELECT 1 FROM json_each(seats) WHERE value {_WANTED}))"
)
"""Of the event that is the first parameter, the matches of the entrants that the second lists."""
_MOST_FOUND, _FEW_ENTRANTS = 200, 50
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


async def among(tx: Tx, event_id: int, ids: Iterable[int]) -> list[MatchRow]:
    clause = f"WHERE id {IN_LIST} AND +event_id = ? ORDER BY id"
    return await MATCHES.select(tx, clause, as_list(ids), event_id)


async def of_round(tx: Tx, group_id: int, number: int, first: int = 1, most: int = -1) -> list[MatchRow]:
    clause = "WHERE group_id = ? AND round = ? AND number >= ? ORDER BY number LIMIT ?"
    return await MATCHES.select(tx, clause, group_id, number, first, most)


async def short_of_time(
    tx: Tx, row: RoundRow, first: int, most: int, opened_by: datetime, due_by: datetime
) -> list[MatchRow]:
    """Of some matches of a round, the unreported ones that opened before one moment and end before another."""
    clause = (
        "WHERE group_id = ? AND round = ? AND number BETWEEN ? AND ? AND +state = 'open' AND reports = '[]'"
    )
    bounds = (row.group_id, row.number, first, first + most - 1, seconds(opened_by), seconds(due_by))
    return await MATCHES.select(tx, f"{clause} AND opened_at < ? AND deadline < ?", *bounds)


async def of_rounds(tx: Tx, group_ids: list[int], number: int) -> list[MatchRow]:
    clause = f"WHERE group_id {IN_LIST} AND round = ? AND number > 0"
    return await MATCHES.select(tx, f"{clause} ORDER BY group_id, number", as_list(group_ids), number)


async def last_round(tx: Tx, group_id: int) -> int:
    """The latest that has a match."""
    return int(await tx.value("SELECT coalesce(max(round), 0) FROM matches WHERE group_id = ?", group_id))


async def last_number(tx: Tx, group_id: int, number: int) -> int:
    """Of the matches of a round; 0 if it has none."""
    sql = "SELECT coalesce(max(number), 0) FROM matches WHERE group_id = ? AND round = ? AND number > 0"
    return int(await tx.value(sql, group_id, number))


async def of_group(tx: Tx, group_id: int) -> list[MatchRow]:
    return await MATCHES.select(tx, "WHERE group_id = ? AND NOT board ORDER BY round, number", group_id)


async def of_entrant(tx: Tx, group_id: int, entrant_id: int) -> list[MatchRow]:
    """Their published matches in a group."""
    event_id = await tx.value("SELECT event_id FROM groups WHERE id = ?", group_id)
    clause = f"WHERE {SEATED} AND +group_id = ?3 AND state != 'draft' AND NOT board ORDER BY round, number"
    return await MATCHES.select(tx, clause, event_id, as_list([entrant_id]), group_id)


async def any_seated(tx: Tx, event_id: int, entrant_ids: list[int], group_id: int = 0) -> bool:
    """In any match or draft of that group, or of any."""
    sql = f"SELECT 1 FROM matches WHERE {SEATED} AND ?3 IN (0, +group_id) LIMIT 1"
    return bool(await tx.value(sql, event_id, as_list(entrant_ids), group_id))


async def by_round(tx: Tx, runs: Iterable[range], apart_from: Iterable[int]) -> Counter[int]:
    """How many matches with these ids each round has."""
    sql = f"SELECT round, count(*) FROM matches WHERE id >= ? AND id < ? AND id NOT {IN_LIST}"
    found, others = Counter[int](), as_list(apart_from)
    for ids in runs:
        found.update(dict(await tx.run(f"{sql} GROUP BY 1", ids.start, ids.stop, others)))
    return found


async def count(tx: Tx, event_id: int) -> int:
    return int(await tx.value("SELECT count(*) FROM matches WHERE event_id = ?", event_id))


async def in_state(tx: Tx, event_id: int, state: Literal["draft", "fixture", "open"]) -> list[MatchRow]:
    return await MATCHES.select(tx, "WHERE event_id = ? AND state = ? ORDER BY id", event_id, state)


async def short_of_a_player(tx: Tx, event_id: int) -> list[MatchRow]:
    """The open matches from which somebody has gone, or had when their players were last told."""
    out = "IN (SELECT id FROM entrants WHERE event_id = ?1 AND status != 'active')"
    gone = f"gone != '[]' OR deadline OR EXISTS (SELECT 1 FROM json_each(seats) WHERE value {out})"
    return await MATCHES.select(
        tx, f"WHERE event_id = ?1 AND state = 'open' AND ({gone}) ORDER BY id", event_id
    )


async def busy_rounds(tx: Tx, event_id: int, group_id: int) -> set[int]:
    """Those that have an open match."""
    sql = "SELECT DISTINCT round FROM matches WHERE event_id = ? AND state = 'open' AND +group_id = ?"
    return set(await tx.column(sql, event_id, group_id))


async def choosing(tx: Tx, event_id: int, group_id: int) -> list[MatchRow]:
    """The open matches in which a seat is still to be chosen."""
    clause = "WHERE event_id = ? AND state = 'open' AND +group_id = ? AND choosing ORDER BY id"
    return await MATCHES.select(tx, clause, event_id, group_id)


async def showing_up(tx: Tx, event_id: int, ids: Iterable[int] | None = None) -> list[MatchRow]:
    """Those of these, or of all, that wait for a player to say that they are here."""
    clause = "WHERE event_id = ? AND state = 'open' AND show_up_at"
    if ids is None:
        return await MATCHES.select(tx, clause, event_id)
    return await MATCHES.select(tx, f"{clause} AND id {_WANTED}", event_id, as_list(ids))


async def disputed(tx: Tx, event_id: int) -> list[MatchRow]:
    clause = "WHERE event_id = ? AND +state IN ('open', 'fixture') AND disputed_by IS NOT NULL ORDER BY id"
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


async def any_awaited(tx: Tx, event_id: int, *, set_aside_too: bool) -> bool:
    """Whether an open match or board has a report, or two players who are still there to make one."""
    return bool(
        await tx.value(
            "SELECT 1 FROM matches WHERE event_id = ? AND state = 'open' AND (? OR NOT set_aside)"
            " AND NOT EXISTS (SELECT 1 FROM matches AS own WHERE own.parent_id = matches.id)"
            " AND (reports != '[]' OR NOT (board AND gone != '[]')"
            " AND 1 < (SELECT count(*) FROM json_each(seats) JOIN entrants ON entrants.id = value"
            " WHERE status = 'active')) LIMIT 1",
            *(event_id, set_aside_too),
        )
    )


async def carried_groups(tx: Tx, event_id: int) -> set[int]:
    """The groups in which every match that is open has been set aside."""
    sql = (
        "SELECT group_id FROM matches WHERE event_id = ? AND state = 'open' GROUP BY 1 HAVING min(set_aside)"
    )
    return set(await tx.column(sql, event_id))


async def unplayed_of(tx: Tx, event_id: int, entrant_ids: Iterable[int]) -> list[MatchRow]:
    """These entrants' published games that have no result, or only a walkover."""
    clause = f"WHERE {SEATED} AND kind = 'game' AND (+state IN ('open', 'fixture') OR walkover) ORDER BY id"
    return await MATCHES.select(tx, clause, event_id, as_list(entrant_ids))


async def walkovers_in(tx: Tx, round_ids: Iterable[int]) -> list[MatchRow]:
    """Those of the rounds that are open."""
    clause = (
        "WHERE (group_id, round) IN (SELECT group_id, number FROM rounds WHERE +state = 'open'"
        f" AND id {IN_LIST}) AND walkover ORDER BY id"
    )
    return await MATCHES.select(tx, clause, as_list(round_ids))


async def timed(tx: Tx, event_id: int) -> list[MatchRow]:
    """The matches with a time proposed or agreed, or a report that waits for an answer."""
    clause = (
        "WHERE event_id = ? AND state IN ('open', 'fixture') AND coalesce(agreed_at, proposed_at, confirm_at)"
    )
    return await MATCHES.select(tx, clause, event_id)


async def awaiting_answer(tx: Tx, event_id: int, ids: Iterable[int] | None) -> list[MatchRow]:
    """Those of these, or of all, that have a report, a proposal or a seat to choose, and no result."""
    clause = "+state IN ('open', 'fixture') AND (reports != '[]' OR proposed_at OR choosing)"
    if ids is None:
        return await MATCHES.select(tx, f"WHERE event_id = ? AND {clause}", event_id)
    among = f"WHERE id {IN_LIST} AND +event_id = ?"
    return await MATCHES.select(tx, f"{among} AND {clause}", as_list(ids), event_id)


async def earliest_among(tx: Tx, event_id: int, ids: Iterable[int]) -> list[tuple[int, int]]:
    """For each group that has one of these matches, the earliest round that does."""
    sql = f"SELECT group_id, min(round) FROM matches WHERE id {IN_LIST} AND +event_id = ?"
    return await tx.run(f"{sql} GROUP BY 1", as_list(ids), event_id)


async def due(tx: Tx, event_id: int, now: datetime) -> list[MatchRow]:
    clause = "WHERE event_id = ? AND state IN ('open', 'fixture') AND due_at <= ? ORDER BY id"
    return await MATCHES.select(tx, clause, event_id, seconds(now))


async def search(
    tx: Tx, event_id: int, entrant_ids: list[int] | None, round_number: int | None
) -> list[MatchRow]:
    """Games for staff to choose from: disputes, open matches, then the latest."""
    if entrant_ids is not None and len(entrant_ids) <= _FEW_ENTRANTS:
        chosen = f"NOT INDEXED WHERE {SEATED}"
    else:
        seated = f"(?2 IS NULL OR EXISTS (SELECT 1 FROM json_each(seats) WHERE value {_WANTED}))"
        in_round = "id IN (SELECT matches.id FROM groups JOIN matches ON group_id = groups.id"
        in_round += " WHERE groups.event_id = ?1 AND matches.round = ?3)"
        chosen = f"WHERE {'event_id = ?1' if round_number is None else in_round} AND {seated}"
    found: list[MatchRow] = []
    # Apart, so that each can stop when it has enough.
    for rest in (
        "+state = 'open' AND disputed_by IS NOT NULL ORDER BY id",
        "state = 'open' AND disputed_by IS NULL ORDER BY id",
        "state = 'done' ORDER BY id DESC",
        "+state = 'fixture' AND disputed_by IS NOT NULL ORDER BY id",
        "state = 'fixture' AND disputed_by IS NULL ORDER BY id",
    ):
        found += await MATCHES.select(
            tx,
            f"{chosen} AND kind = 'game' AND (?3 IS NULL OR round = ?3) AND {rest} LIMIT ?4",
            *(event_id, None if entrant_ids is None else as_list(entrant_ids), round_number),
            _MOST_FOUND - len(found),
        )
    return found


async def in_groups(tx: Tx, group_ids: list[int]) -> dict[int, list[Match]]:
    """Published matches, as the engine sees them."""
    rounds = await tx.run(
        "SELECT group_id, group_concat(json_array(number, round, seats, kind, result, key, id, choosing,"
        f" reports != '[]' OR so_far != '[]')) FROM matches WHERE group_id {IN_LIST}"
        " AND state != 'draft' AND number > 0 GROUP BY group_id, round ORDER BY group_id, round",
        as_list(group_ids),
    )
    found: dict[int, list[Match]] = {group_id: [] for group_id in group_ids}
    for group_id, text in rounds:
        found[group_id] += _read_matches(text)
    return found


@json_rows.reader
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
