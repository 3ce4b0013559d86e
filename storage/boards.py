"""Who plays for a team: the boards of its matches, or their line-ups."""

import json
from collections import defaultdict
from collections.abc import Iterable

from storage.match_rows import MATCHES, MatchRow
from storage.matches import SEATED
from storage.transaction import IN_LIST, Tx, as_list


async def of_matches(tx: Tx, ids: Iterable[int]) -> defaultdict[int, list[MatchRow]]:
    """Each match's boards, in order. The match itself may have been removed."""
    found = defaultdict(list)
    for row in await MATCHES.select(tx, f"WHERE parent_id {IN_LIST} ORDER BY board", as_list(ids)):
        found[row.parent_id or 0].append(row)
    return found


async def of_match(tx: Tx, match_id: int) -> list[MatchRow]:
    return (await of_matches(tx, [match_id]))[match_id]


async def parents(tx: Tx, event_id: int, ids: Iterable[int]) -> list[MatchRow]:
    """These matches, with its team match in place of each board."""
    wanted = f"SELECT coalesce(parent_id, id) FROM matches WHERE id {IN_LIST}"
    return await MATCHES.select(
        tx, f"WHERE id IN ({wanted}) AND +event_id = ? ORDER BY id", as_list(ids), event_id
    )


async def open_team_matches(tx: Tx, event_id: int) -> list[int]:
    sql = "SELECT id FROM matches WHERE event_id = ? AND state = 'open' AND NOT board"
    return await tx.column(sql, event_id)


async def of_person(tx: Tx, event_id: int, person_id: int) -> list[MatchRow]:
    return await MATCHES.select(tx, f"WHERE {SEATED} AND board ORDER BY id", event_id, as_list([person_id]))


async def of_group(tx: Tx, group_id: int, board: int) -> list[MatchRow]:
    """The games on one board that have a result."""
    return await MATCHES.select(
        tx, "WHERE group_id = ? AND board = ? AND result IS NOT NULL", group_id, board
    )


async def fielded(tx: Tx, event_id: int, stage: int, number: int) -> dict[int, int]:
    """The team of everybody who has a board in a round, or is in the line-up of a match that has been played."""
    rows = await tx.run(
        "SELECT seats, teams, line_up FROM groups JOIN matches ON group_id = groups.id AND matches.round = ?"
        " WHERE groups.event_id = ? AND stage = ? AND (board OR line_up IS NOT NULL"
        " AND (reports != '[]' OR result IS NOT NULL AND NOT walkover))",
        *(number, event_id, stage),
    )
    found: dict[int, int] = {}
    for seats, teams, line_up in rows:
        found |= zip(json.loads(seats), json.loads(teams), strict=False)
        found |= {person: team for team, *people in json.loads(line_up or "[]") for person in people}
    return found


async def is_named(tx: Tx, event_id: int, person_id: int) -> bool:
    """Whether they are in the line-up of a match that has been played."""
    sql = "SELECT 1 FROM matches, json_tree(line_up) WHERE event_id = ? AND (reports != '[]' OR result IS NOT NULL)"
    return bool(await tx.value(f"{sql} AND atom = ? LIMIT 1", event_id, person_id))
