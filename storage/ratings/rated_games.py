"""The facts that ratings go by: the games that were played, and which entrants are one person."""

import json
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from engine.messages import is_deleted
from storage.ratings import rating_lists
from storage.transaction import IN_LIST, Tx, as_list

_COLUMNS = "settled_at, id, event_id, seats, json_extract(result, '$.places'), line_up"
_COUNTS = (
    "result IS NOT NULL AND NOT by_policy"
    " AND NOT EXISTS (SELECT 1 FROM matches AS board WHERE board.parent_id = matches.id)"
)
"""A match on boards counts by its boards."""
_OF_LIST = "event_id IN (SELECT event_id FROM rated_events WHERE list_id = ?)"
_read_places = lru_cache(maxsize=1024)(json.loads)


class Game(NamedTuple):
    """Games sort in the order in which they are replayed."""

    at: int
    match_id: int
    event_id: int
    sides: list[list[int]]
    """The entrants who played: one for each side, or a team's line-up."""
    places: list[int]


def sides_of(
    seats: Iterable[int], places: Iterable[int], line_up: Iterable[Iterable[int]] | None
) -> tuple[list[list[int]], list[int]]:
    """Those who took part, and their places. Nobody, unless two sides did."""
    people = {team: own for team, *own in line_up or ()}
    came = [(people.get(seat, [seat]), place) for seat, place in zip(seats, places, strict=True) if place]
    came = [each for each in came if each[0]]
    return ([side for side, _ in came], [place for _, place in came]) if came[1:] else ([], [])


def _games(rows: list[tuple[Any, ...]]) -> list[Game]:
    found = (
        Game(
            at,
            key,
            event,
            *sides_of(json.loads(seats), _read_places(places), line_up and json.loads(line_up)),
        )
        for at, key, event, seats, places, line_up in rows
    )
    return [game for game in found if game.sides]


async def among(tx: Tx, event_id: int, match_ids: Iterable[int]) -> list[Game]:
    sql = f"SELECT {_COLUMNS} FROM matches WHERE id {IN_LIST} AND +event_id = ? AND {_COUNTS}"
    return _games(await tx.run(sql, as_list(match_ids), event_id))


async def more_than(tx: Tx, list_id: int, since: int, most: int) -> bool:
    sql = f"SELECT 1 FROM matches INDEXED BY matches_settled WHERE {_OF_LIST} AND settled_at >= ? LIMIT 1 OFFSET ?"
    return bool(await tx.value(sql, list_id, since, most))


async def since(tx: Tx, list_id: int, at: int) -> list[Game]:
    """In order. A game that an event and its import both have counts once."""
    sql = f"SELECT {_COLUMNS} FROM matches INDEXED BY matches_settled WHERE {_OF_LIST} AND settled_at >= ?"
    games = _games(await tx.run(f"{sql} AND {_COUNTS}", list_id, at))
    if copies := await rating_lists.copies(tx, list_id):
        repeated = await _repeated(tx, [game for game in games if game.event_id in copies], copies)
        games = [game for game in games if game.match_id not in repeated]
    return sorted(games)


async def _repeated(tx: Tx, games: list[Game], copies: dict[int, tuple[int, int]]) -> set[int]:
    sql = "SELECT matches.id, key, name FROM matches JOIN groups ON groups.id = group_id"
    rows = await tx.run(f"{sql} WHERE matches.id {IN_LIST}", as_list([game.match_id for game in games]))
    called = {match_id: rest for match_id, *rest in rows}
    first: dict[object, int] = {}
    for game in sorted(games, key=lambda game: copies[game.event_id]):
        first.setdefault((copies[game.event_id][0], game.at, *called[game.match_id]), game.event_id)
    return {
        game.match_id
        for game in games
        if first[copies[game.event_id][0], game.at, *called[game.match_id]] != game.event_id
    }


async def persons(tx: Tx, list_id: int, entrant_ids: Iterable[int]) -> dict[int, int]:
    """Who each of these entrants is. One account is one person, and so is one name that has no account."""
    rows = await tx.run(
        "SELECT entrants.id, user_id, same_as, name, lower(name) FROM entrants"
        f" LEFT JOIN members ON entrant_id = entrants.id WHERE entrants.id {IN_LIST}",
        as_list(entrant_ids),
    )
    by_account = await of_accounts(tx, list_id, {user for _, user, *_ in rows if user})
    by_name = await _of_names(tx, list_id, {key for _, user, _, _, key in rows if not user})

    def person(entrant: int, user: int | None, same_as: int | None, name: str, key: str) -> int:
        if user:
            return by_account.get(user, entrant)
        return -(same_as or entrant) if same_as or is_deleted(name) else by_name.get(key, entrant)

    return {row[0]: person(*row) for row in rows}


async def of_accounts(tx: Tx, list_id: int, user_ids: Iterable[int]) -> dict[int, int]:
    # `left_at` is always NULL, but the partial index needs the test.
    sql = "SELECT user_id, min(entrant_id) FROM members INDEXED BY members_by_user CROSS JOIN rated_events"
    sql += f" USING (event_id) WHERE user_id {IN_LIST} AND left_at IS NULL AND +list_id = ? GROUP BY 1"
    return dict(await tx.run(sql, as_list(user_ids), list_id))


async def _of_names(tx: Tx, list_id: int, names: set[str]) -> dict[str, int]:
    sql = (
        "SELECT lower(name), min(entrants.id) FROM entrants INDEXED BY entrants_by_name CROSS JOIN rated_events"
        f" USING (event_id) WHERE name COLLATE NOCASE {IN_LIST} AND +list_id = ? AND role != 'team' AND same_as IS NULL"
        " AND NOT EXISTS (SELECT 1 FROM members WHERE entrant_id = entrants.id) GROUP BY 1"
    )
    return dict(await tx.run(sql, as_list(names), list_id)) if names else {}
