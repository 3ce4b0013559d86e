"""Who is playing, and where, by their accounts. A large event has thousands, so these make no objects of rows."""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from storage.entrants import STANDS_IN_NOW
from storage.transaction import IN_LIST, Tx, as_list


class Table(NamedTuple):
    """An open match. A team match stands for its boards."""

    id: int
    group_id: int
    round: int
    number: int
    labelled: bool
    seats: list[int]


async def tables(tx: Tx, event_id: int) -> list[Table]:
    rows = await tx.run(
        "SELECT id, group_id, round, number, label != '\"\"', seats FROM matches"
        " WHERE event_id = ? AND state = 'open' AND kind = 'game' AND NOT board ORDER BY id",
        event_id,
    )
    return [Table._make((*row[:-1], json.loads(row[-1]))) for row in rows]


async def accounts(tx: Tx, event_id: int, *, playing: bool = True) -> defaultdict[int, set[int]]:
    """The users behind each player or team that is playing, or else behind each at all."""
    rows = await tx.run(
        "SELECT side.id, user_id FROM members CROSS JOIN entrants AS person ON person.id = entrant_id"
        " CROSS JOIN entrants AS side ON side.id = coalesce(person.team_id, person.id)"
        " WHERE members.event_id = ? AND side.role != 'member'"
        " AND (NOT ? OR side.status = 'active' AND person.status = 'active')",
        *(event_id, playing),
    )
    found = defaultdict(set)
    for side, user in rows:
        found[side].add(user)
    return found


async def stand_ins(tx: Tx, event_id: int) -> defaultdict[int, list[tuple[int, int]]]:
    """For each team, the round and the user of those who stand in for it in an open match."""
    rows = await tx.run(
        "SELECT invitations.team_id, invitations.round, user_id FROM invitations"
        " CROSS JOIN members ON members.entrant_id = person_id"
        f" WHERE invitations.event_id = ? AND {STANDS_IN_NOW}",
        event_id,
    )
    found = defaultdict(list)
    for team, number, user in rows:
        found[team].append((number, user))
    return found


async def divisions(tx: Tx, event_id: int, stage: int) -> dict[int, int]:
    """Of each entrant who has one."""
    sql = "SELECT entrant_id, division FROM groups CROSS JOIN placements ON group_id = groups.id"
    return dict(await tx.run(f"{sql} WHERE event_id = ? AND stage = ? AND division", event_id, stage))


async def before_stage(tx: Tx, match_ids: Iterable[int], stage: int) -> set[int]:
    found = await tx.column(
        "SELECT matches.id FROM matches CROSS JOIN groups ON groups.id = group_id"
        f" WHERE matches.id {IN_LIST} AND stage < ?",
        *(as_list(match_ids), stage),
    )
    return set(found)
