"""Entrants, and their membership of groups."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from engine.model import Entrant
from engine.points import Points, exact
from storage import bulk
from storage.rows import Mapper, Stored
from storage.transaction import Tx

Status = Literal["active", "waiting", "left", "dropped", "disqualified", "replaced"]
"""Who left may join again; the dropped and the disqualified need staff."""


@dataclass(kw_only=True)
class EntrantRow(Stored):
    event_id: int
    user_id: int | None
    name: str
    rating: int | None = None
    lot: int
    status: Status = "active"
    joined_stage: int = 0
    joined_round: int = 0
    queued: int = 0
    """Orders the waiting list."""
    checked_in: bool = False
    away: tuple[tuple[int, int], ...] = ()
    """The stage and number of each round that they will miss."""
    division: int | None = None
    replaced_by: int | None = None
    excused: int = 0
    """No-shows up to this match id are forgiven."""

    @property
    def signed_up(self) -> bool:
        """Playing, or on the waiting list."""
        return self.status in ("active", "waiting")


@dataclass(kw_only=True)
class MemberRow(Stored):
    group_id: int
    entrant_id: int
    adjustment: str = "0"
    ended_as: Status = "active"
    """Their status when the stage ended."""


ENTRANTS = Mapper("entrants", EntrantRow)
MEMBERS = Mapper("members", MemberRow)

_IN = "IN (SELECT value FROM json_each(?))"
_FOR_ENGINE = "entrants.id, rating, lot, status, replaced_by, joined_stage, joined_round, division"
_AT_END = "entrants.id, rating, lot, ended_as, iif(ended_as = 'active', NULL, replaced_by), 0, 0, NULL"


async def of_event(tx: Tx, event_id: int) -> list[EntrantRow]:
    return await ENTRANTS.select(tx, "WHERE event_id = ? ORDER BY id", event_id)


async def among(tx: Tx, event_id: int, ids: Iterable[int]) -> list[EntrantRow]:
    return await ENTRANTS.select(tx, f"WHERE id {_IN} AND +event_id = ?", json.dumps(list(ids)), event_id)


async def of_user(tx: Tx, event_id: int, user_id: int) -> EntrantRow | None:
    return await ENTRANTS.first(tx, "WHERE event_id = ? AND user_id = ?", event_id, user_id)


async def in_server(tx: Tx, guild_id: int, user_id: int) -> list[EntrantRow]:
    """Every entry that a user has in a server."""
    clause = "JOIN events ON events.id = event_id WHERE user_id = ? AND guild_id = ?"
    return await ENTRANTS.select(tx, clause, user_id, guild_id)


async def waiting(tx: Tx, event_id: int) -> list[EntrantRow]:
    return await ENTRANTS.select(
        tx, "WHERE event_id = ? AND status = 'waiting' ORDER BY queued, id", event_id
    )


async def marked(tx: Tx, event_id: int) -> list[EntrantRow]:
    """Those who have checked in, will be away, or are to be moved."""
    clause = "WHERE event_id = ? AND (checked_in OR away != '[]' OR division IS NOT NULL)"
    return await ENTRANTS.select(tx, clause, event_id)


async def headcount(tx: Tx, event_id: int, status: Status = "active") -> int:
    return int(
        await tx.value("SELECT count(*) FROM entrants WHERE event_id = ? AND status = ?", event_id, status)
    )


async def inactive(tx: Tx, event_id: int) -> set[int]:
    rows = await tx.run("SELECT id FROM entrants WHERE event_id = ? AND status != 'active'", event_id)
    return {row[0] for row in rows}


async def directory(tx: Tx, event_id: int) -> dict[int, str]:
    """Every entrant's name."""
    return dict(await tx.run("SELECT id, name FROM entrants WHERE event_id = ? ORDER BY id", event_id))


async def accounts(tx: Tx, event_id: int) -> list[tuple[int, str]]:
    """The Discord users who are playing, and their names."""
    sql = (
        "SELECT user_id, name FROM entrants WHERE event_id = ? AND status = 'active' AND user_id IS NOT NULL"
    )
    return await tx.run(sql, event_id)


async def identities(tx: Tx, guild_id: int, ids: Iterable[int]) -> dict[int, tuple[str, int | None]]:
    """The name and user of entrants in this server."""
    rows = await tx.run(
        "SELECT entrants.id, entrants.name, user_id FROM entrants CROSS JOIN events ON events.id = event_id"
        f" WHERE entrants.id {_IN} AND guild_id = ?",
        json.dumps(list(ids)),
        guild_id,
    )
    return {entrant: (name, user) for entrant, name, user in rows}


async def member(tx: Tx, group_id: int, entrant_id: int) -> MemberRow | None:
    return await MEMBERS.first(tx, "WHERE group_id = ? AND entrant_id = ?", group_id, entrant_id)


async def members(tx: Tx, group_id: int) -> list[MemberRow]:
    return await MEMBERS.select(tx, "WHERE group_id = ? ORDER BY id", group_id)


async def field(tx: Tx, event_id: int) -> tuple[Entrant, ...]:
    """The event's active entrants, as the engine sees them."""
    sql = f"SELECT {_FOR_ENGINE}, '0' FROM entrants WHERE event_id = ? AND status = 'active' ORDER BY id"
    return tuple(_for_engine(*row) for row in await tx.run(sql, event_id))


async def inactive_members(tx: Tx, event_id: int, stage: int) -> list[MemberRow]:
    return await MEMBERS.select(
        tx,
        "JOIN entrants ON entrants.id = entrant_id JOIN groups ON groups.id = group_id"
        " WHERE entrants.event_id = ? AND stage = ? AND status != 'active'",
        *(event_id, stage),
    )


async def in_groups(tx: Tx, group_ids: list[int], *, at_end: bool) -> dict[int, tuple[Entrant, ...]]:
    columns = _AT_END if at_end else _FOR_ENGINE
    rows = await tx.run(
        f"SELECT group_id, group_concat(json_array(members.id, {columns}, adjustment))"
        f" FROM members JOIN entrants ON entrants.id = entrant_id WHERE group_id {_IN} GROUP BY group_id",
        json.dumps(group_ids),
    )
    return dict.fromkeys(group_ids, ()) | {group_id: _read_members(text) for group_id, text in rows}


def _for_engine(
    entrant_id: int,
    rating: int | None,
    lot: int,
    status: Status,
    replaced_by: int | None,
    stage: int,
    round_number: int,
    division: int | None,
    adjustment: str,
) -> Entrant:
    points: Points = 0 if adjustment == "0" else exact(Fraction(adjustment))
    active, disqualified = status == "active", status == "disqualified"
    return Entrant(
        entrant_id, rating, lot, active, disqualified, points, replaced_by, (stage, round_number), division
    )


_read_members = bulk.reader(_for_engine)
