"""What is read of a rating list. Every query takes the events that the reader may see, and tells of no other."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from storage.ratings.rating_steps import LATEST_FIRST, Step
from storage.transaction import Tx, as_list

_SEEN = "+event_id IN (SELECT value FROM json_each(?3))"
_OWN = f"FROM rating_steps INDEXED BY rating_steps_by_person WHERE list_id = ?1 AND person = ?2 AND {_SEEN}"
_RECORD = "sum(outcome = 'W'), sum(outcome = 'D'), sum(outcome = 'L')"


class RatedEvent(NamedTuple):
    id: int
    list_id: int
    title: str
    """The list's, as this event spells it."""
    own_list: bool
    name: str
    status: str
    staff_role_id: int | None
    judge_role_id: int | None
    channel_id: int
    parent_id: int | None
    private_thread: bool
    channels: list[tuple[int, int]]


class Appearance(NamedTuple):
    event_id: int
    entrant_id: int
    last_at: int
    wins: int
    draws: int
    losses: int


async def events_of(tx: Tx, guild_id: int) -> list[RatedEvent]:
    """The live ones first, then the newest."""
    sql = (
        "SELECT events.id, list_id, title, game GLOB '⟦*', name, status, staff_role_id, judge_role_id,"
        " channel_id, parent_id, private_thread, channels"
        " FROM rating_lists JOIN rated_events ON list_id = rating_lists.id CROSS JOIN events ON events.id = event_id"
        " WHERE rating_lists.guild_id = ? ORDER BY status != 'live', events.id DESC"
    )
    return [RatedEvent._make((*row, json.loads(channels))) for *row, channels in await tx.run(sql, guild_id)]


async def ranking(tx: Tx, list_id: int, seen: Iterable[int] | None) -> list[tuple[int, int]]:
    """Each person and their figure, the best first. None stands for all events."""
    played = f"EXISTS (SELECT 1 FROM rating_steps WHERE list_id = ?1 AND person = ratings.person AND {_SEEN})"
    sql = f"SELECT person, figure FROM ratings WHERE list_id = ?1 AND person > 0 AND (?2 OR {played})"
    return await tx.run_slow(
        f"{sql} ORDER BY figure DESC, person", list_id, seen is None, as_list(seen or ())
    )


async def known_as(
    tx: Tx, list_id: int, persons: Iterable[int], seen: Iterable[int]
) -> dict[int, tuple[int, str]]:
    """The entrant as whom each last played, and its name."""
    latest = f"SELECT entrant_id {_OWN.replace('?2', 'wanted.value')} {LATEST_FIRST} LIMIT 1"
    sql = "SELECT wanted.value, entrants.id, name FROM json_each(?2) AS wanted"
    sql += f" CROSS JOIN entrants ON entrants.id = ({latest})"
    rows = await tx.run_slow(sql, list_id, as_list(persons), as_list(seen))
    return {person: (entrant, name) for person, entrant, name in rows}


async def games(tx: Tx, list_id: int, persons: Iterable[int], seen: Iterable[int]) -> dict[int, int]:
    own = _OWN.replace("= ?2", "IN (SELECT value FROM json_each(?2))")
    wanted = as_list(persons), as_list(seen)
    return dict(await tx.run_slow(f"SELECT person, count(*) {own} GROUP BY 1", list_id, *wanted))


async def history(tx: Tx, list_id: int, person: int, seen: Iterable[int]) -> list[tuple[int, int]]:
    """The time of each game, and the figure after it."""
    return await tx.run_slow(
        f"SELECT at, figure {_OWN} ORDER BY at, match_id", list_id, person, as_list(seen)
    )


async def appearances(tx: Tx, list_id: int, person: int, seen: Iterable[int]) -> list[Appearance]:
    """The latest first."""
    sql = f"SELECT event_id, max(entrant_id), max(at), {_RECORD} {_OWN} GROUP BY 1 ORDER BY 3 DESC, 1 DESC"
    return list(map(Appearance._make, await tx.run_slow(sql, list_id, person, as_list(seen))))


async def head_to_head(tx: Tx, list_id: int, person: int, other: int, seen: Iterable[int]) -> tuple[int, ...]:
    """How often the first came before the other, level with them, and behind, when they were not in one team."""
    (row,) = await tx.run_slow(
        "SELECT total(own.place < theirs.place), total(own.place = theirs.place), total(own.place > theirs.place)"
        f" FROM (SELECT match_id, side, place {_OWN}) AS own CROSS JOIN rating_steps AS theirs"
        " ON theirs.match_id = own.match_id AND list_id = ?1 AND person = ?4 AND theirs.side != own.side",
        *(list_id, person, as_list(seen), other),
    )
    return tuple(map(int, row))


async def latest_in(tx: Tx, list_id: int, person: int, event_id: int) -> Step | None:
    rows = await tx.run(f"SELECT * {_OWN} {LATEST_FIRST} LIMIT 1", list_id, person, as_list([event_id]))
    return Step(*rows[0]) if rows else None


async def is_of(tx: Tx, entrant_id: int, seen: Iterable[int]) -> bool:
    return await tx.value("SELECT event_id FROM entrants WHERE id = ?", entrant_id) in seen
