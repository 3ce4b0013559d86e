"""Each person's skill after each game, as the last replay left it."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from engine.ratings import Skill
from storage import public
from storage.transaction import IN_LIST, Tx, as_list

END_OF_TIME = 2**62
LATEST_FIRST = "ORDER BY at DESC, match_id DESC"


class Step(NamedTuple):
    match_id: int
    list_id: int
    person: int
    at: int
    event_id: int
    entrant_id: int
    side: int
    place: int
    outcome: Literal["W", "D", "L"]
    """First alone, first with others, or behind somebody."""
    mean: float
    deviation: float
    figure: int
    change: int


async def of_matches(tx: Tx, list_id: int, event_id: int, match_ids: Iterable[int]) -> list[Step]:
    sql = f"SELECT * FROM rating_steps WHERE match_id {IN_LIST} AND +list_id = ? AND event_id = ?"
    rows = await tx.run(f"{sql} ORDER BY match_id, place, side", as_list(match_ids), list_id, event_id)
    return list(map(Step._make, rows))


async def skills(
    tx: Tx, list_id: int, persons: Iterable[int], before: int = END_OF_TIME, apart_from: Sequence[int] = ()
) -> dict[int, Skill]:
    """Of those who had played before that second, in other matches than these."""
    latest = (
        "SELECT match_id FROM rating_steps WHERE list_id = ?1 AND person = wanted.value AND at < ?2"
        f" AND match_id NOT IN (SELECT value FROM json_each(?3)) {LATEST_FIRST} LIMIT 1"
    )
    rows = await tx.run(
        "SELECT person, mean, deviation FROM json_each(?4) AS wanted CROSS JOIN rating_steps"
        f" ON match_id = ({latest}) AND list_id = ?1 AND person = wanted.value",
        *(list_id, before, as_list(apart_from), as_list(persons)),
    )
    return {person: Skill(mean, deviation) for person, mean, deviation in rows}


async def more_than(tx: Tx, list_id: int, since: int, most: int) -> bool:
    sql = "SELECT 1 FROM rating_steps WHERE list_id = ? AND at >= ? LIMIT 1 OFFSET ?"
    return bool(await tx.value(sql, list_id, since, most))


async def replace(tx: Tx, list_id: int, since: int, steps: Sequence[Step]) -> None:
    """These take the place of all from that second on."""
    later = "FROM rating_steps INDEXED BY rating_steps_in_order WHERE list_id = ? AND at >= ?"
    former = set(await tx.column(f"SELECT DISTINCT person {later}", list_id, since))
    await tx.run(f"DELETE {later}", list_id, since)
    await tx.run_many(f"INSERT INTO rating_steps VALUES ({', '.join('?' * len(Step._fields))})", steps)
    moved = as_list(former.union(step.person for step in steps))
    await tx.run(f"DELETE FROM ratings WHERE list_id = ? AND person {IN_LIST}", list_id, moved)
    latest = f"SELECT figure FROM rating_steps WHERE list_id = ?1 AND person = value {LATEST_FIRST} LIMIT 1"
    await tx.run(
        f"INSERT INTO ratings SELECT ?1, value, ({latest}) AS figure FROM json_each(?2) WHERE figure",
        *(list_id, moved),
    )
    await public.outdate_rated(tx, list_id)


async def unlist(tx: Tx, guild_id: int, entrant_ids: Iterable[int]) -> None:
    """Take whoever these entrants are off the server's lists, ahead of the replay that would."""
    own = "list_id IN (SELECT id FROM rating_lists WHERE guild_id = ?)"
    await tx.run(f"DELETE FROM ratings WHERE {own} AND person {IN_LIST}", guild_id, as_list(entrant_ids))
