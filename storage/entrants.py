"""Entrants, their accounts, and their placements in groups."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from engine.model import Entrant, Status
from engine.points import Points, exact
from storage import json_rows
from storage.rows import Mapper, Stored
from storage.transaction import IN_LIST, Tx, as_list

Role = Literal["", "team", "member"]
"""A member is a person in an event for teams. They are never drawn or ranked, and may have no team."""


@dataclass(kw_only=True)
class EntrantRow(Stored):
    event_id: int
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
    seed: int | None = None
    replaced_by: int | None = None
    excused: int = 0
    """No-shows up to this match id are forgiven."""
    barred: str = ""
    """A one-way mark of their account, if they deleted their data after staff had removed them."""
    role: Role = ""
    team_id: int | None = None
    captain: bool = False
    position: int = 0
    """In their team's line-up."""
    short: int = 0
    """How many members a team lacks."""
    listed: int | None = None
    """The server's rating by which they were seeded, or 0 if they had none. None where typed ratings count."""
    same_as: int | None = None
    """Shared by the entrants of somebody who has deleted their data, who are still one person to the ratings."""
    paused: bool = False
    """They take no challenges."""
    applicant: bool = False
    """They came while sign-ups needed approval, and have never been let in."""

    @property
    def signed_up(self) -> bool:
        """Playing, or on the waiting list."""
        return self.status in ("active", "waiting")


@dataclass(kw_only=True)
class AccountRow(Stored):
    """An entrant's account. A team has none, nor has somebody who is only a name."""

    event_id: int
    entrant_id: int
    user_id: int


@dataclass(kw_only=True)
class PlacementRow(Stored):
    group_id: int
    entrant_id: int
    adjustment: str = "0"
    penalties: tuple[tuple[str, str], ...] = ()
    """The key of a column, and a fraction."""
    ended_as: Status = "active"
    """Their status when the stage ended."""
    placeless: bool = False
    """They held no place then: a substitute had it, or they came in as one afterwards."""


ENTRANTS = Mapper("entrants", EntrantRow)
ACCOUNTS = Mapper("members", AccountRow)
PLACEMENTS = Mapper("placements", PlacementRow)

_DRAWN = "role != 'member'"
STANDS_IN_NOW = (
    "accepted AND EXISTS (SELECT 1 FROM placements JOIN groups ON groups.id = placements.group_id JOIN matches"
    " ON matches.group_id = groups.id AND matches.round = invitations.round AND number > 0, json_each(seats)"
    " WHERE placements.entrant_id = invitations.team_id AND groups.stage = invitations.stage"
    " AND +state = 'open' AND value = invitations.team_id)"
)
"""Of an invitation: the match that it is for is being played."""
_OF_USER = "JOIN members ON entrant_id = entrants.id AND left_at IS NULL AND user_id = ?"
"""`left_at` is always NULL, but the partial index members_by_user needs the test."""
_RATING = "iif(listed IS NULL, rating, nullif(listed, 0))"
_FOR_ENGINE = (
    f"entrants.id, {_RATING}, lot, status, replaced_by, joined_stage, joined_round, division, excused, seed"
)
_AT_END = f"entrants.id, {_RATING}, lot, ended_as, iif(placeless, coalesce(replaced_by, 0), NULL), 0, 0, NULL, 0, NULL"
"""The substitute is 0 once they no longer stand in for this entrant."""


async def of_event(tx: Tx, event_id: int) -> list[EntrantRow]:
    return await ENTRANTS.select(tx, "WHERE event_id = ? ORDER BY id", event_id)


async def signed_up(tx: Tx, event_id: int) -> list[EntrantRow]:
    """The players or teams that are playing, or on the waiting list."""
    clause = f"WHERE event_id = ? AND status IN ('active', 'waiting') AND {_DRAWN} ORDER BY id"
    return await ENTRANTS.select(tx, clause, event_id)


async def among(tx: Tx, event_id: int, ids: Iterable[int]) -> list[EntrantRow]:
    return await ENTRANTS.select(tx, f"WHERE id {IN_LIST} AND +event_id = ?", as_list(ids), event_id)


async def of_user(tx: Tx, event_id: int, user_id: int) -> EntrantRow | None:
    return await ENTRANTS.first(tx, f"{_OF_USER} AND members.event_id = ?", user_id, event_id)


async def in_server(tx: Tx, guild_id: int, user_id: int) -> list[EntrantRow]:
    """Every entrant of a server that a user plays for."""
    clause = f"{_OF_USER} JOIN events ON events.id = members.event_id WHERE +guild_id = ?"
    return await ENTRANTS.select(tx, clause, user_id, guild_id)


async def events_played_in(tx: Tx, user_id: int) -> set[int]:
    """Those for which a user is signed up."""
    sql = f"SELECT members.event_id FROM entrants {_OF_USER} WHERE status IN ('active', 'waiting')"
    return set(await tx.column(sql, user_id))


async def any_in(tx: Tx, event_id: int) -> bool:
    return bool(await tx.value("SELECT 1 FROM entrants WHERE event_id = ? LIMIT 1", event_id))


async def listed(tx: Tx, event_id: int, most: int = -1) -> list[EntrantRow]:
    """Those who were seeded by the server's ratings."""
    return await ENTRANTS.select(tx, "WHERE event_id = ? AND listed IS NOT NULL LIMIT ?", event_id, most)


async def any_listed_figure(tx: Tx, event_id: int) -> bool:
    return bool(await tx.value("SELECT 1 FROM entrants WHERE event_id = ? AND listed LIMIT 1", event_id))


async def any_rating(tx: Tx, event_id: int) -> int | None:
    """One that was typed for a player or a team that is playing."""
    sql = f"SELECT rating FROM entrants WHERE event_id = ? AND rating AND status = 'active' AND {_DRAWN} LIMIT 1"
    rating: int | None = await tx.value(sql, event_id)
    return rating


async def accounts_among(tx: Tx, member_ids: Iterable[int]) -> list[int]:
    """The entrants of those of these accounts that are still there."""
    return await tx.column(f"SELECT entrant_id FROM members WHERE id {IN_LIST}", as_list(member_ids))


async def marked(tx: Tx, event_id: int, mark: str) -> list[EntrantRow]:
    return await ENTRANTS.select(tx, "WHERE event_id = ? AND barred = ?", event_id, mark)


async def without_account(tx: Tx, event_id: int) -> dict[int, str]:
    sql = "SELECT id, name FROM entrants WHERE event_id = ? AND barred = '' AND role != 'team' AND NOT EXISTS"
    return dict(await tx.run(f"{sql} (SELECT 1 FROM members WHERE entrant_id = entrants.id)", event_id))


async def waiting(tx: Tx, event_id: int) -> list[EntrantRow]:
    return await ENTRANTS.select(
        tx, "WHERE event_id = ? AND status = 'waiting' ORDER BY queued, id", event_id
    )


async def to_be_moved(tx: Tx, event_id: int) -> list[EntrantRow]:
    return await ENTRANTS.select(tx, "WHERE event_id = ? AND division IS NOT NULL", event_id)


async def absences(tx: Tx, event_id: int) -> defaultdict[tuple[int, int], set[int]]:
    """Who will miss each stage's each round."""
    found = defaultdict(set)
    for row in await ENTRANTS.select(tx, "WHERE event_id = ? AND away != '[]'", event_id):
        for missed in row.away:
            found[missed].add(row.id)
    return found


async def present(tx: Tx, event_id: int) -> set[int]:
    """Those who are playing and have checked in."""
    found = await tx.column(
        f"SELECT id FROM entrants WHERE event_id = ? AND checked_in AND status = 'active' AND {_DRAWN}",
        event_id,
    )
    return set(found)


async def headcount(tx: Tx, event_id: int, status: Status = "active") -> int:
    return int(
        await tx.value(
            f"SELECT count(*) FROM entrants WHERE event_id = ? AND status = ? AND {_DRAWN}", event_id, status
        )
    )


async def inactive(tx: Tx, event_id: int) -> set[int]:
    """With those who sit at an open board for a team that has gone."""
    rows = await tx.run("SELECT id, role FROM entrants WHERE event_id = ? AND status != 'active'", event_id)
    if teams := [entrant for entrant, role in rows if role == "team"]:
        rows += await tx.run(
            "SELECT json_extract(seats, '$[' || team.key || ']') FROM matches, json_each(teams) AS team"
            f" WHERE event_id = ? AND state = 'open' AND team.value {IN_LIST}",
            *(event_id, as_list(teams)),
        )
    return {row[0] for row in rows}


async def directory(tx: Tx, event_id: int) -> dict[int, str]:
    """Every entrant's name."""
    return dict(await tx.run("SELECT id, name FROM entrants WHERE event_id = ? ORDER BY id", event_id))


async def members(tx: Tx, entrant_id: int) -> list[AccountRow]:
    return await ACCOUNTS.select(tx, "WHERE entrant_id = ? ORDER BY id", entrant_id)


async def accounts(tx: Tx, event_id: int) -> dict[int, int]:
    """The entrant of each Discord user."""
    sql = "SELECT user_id, entrant_id FROM members WHERE event_id = ? ORDER BY id"
    return dict(await tx.run(sql, event_id))


async def playing_users(tx: Tx, event_id: int) -> list[tuple[int, str]]:
    """The Discord users who are playing, and their entrants' names."""
    sql = "SELECT user_id, entrants.name FROM members JOIN entrants ON entrants.id = entrant_id"
    return await tx.run(f"{sql} WHERE members.event_id = ? AND status = 'active'", event_id)


async def identities(tx: Tx, guild_id: int, ids: Iterable[int]) -> dict[int, tuple[str, list[int]]]:
    """The name and the Discord users of entrants in this server. A team's are those of its members."""
    rows = await tx.run(
        "SELECT entrants.id, entrants.name, user_id, role FROM entrants"
        " CROSS JOIN events ON events.id = entrants.event_id"
        f" LEFT JOIN members ON entrant_id = entrants.id WHERE entrants.id {IN_LIST} AND guild_id = ?",
        as_list(ids),
        guild_id,
    )
    found: dict[int, tuple[str, list[int]]] = {}
    for entrant, name, user, _ in rows:
        found.setdefault(entrant, (name, []))[1].extend([user] if user else [])
    if teams := [entrant for entrant, *_, role in rows if role == "team"]:
        for team, user in await _users_in(tx, teams):
            found[team][1].append(user)
    return found


async def _users_in(tx: Tx, teams: list[int]) -> list[tuple[int, int]]:
    """During their match, a stand-in is there in place of the regular."""
    return await tx.run(
        f"WITH now AS (SELECT team_id, person_id, regular_id FROM invitations WHERE team_id {IN_LIST}"
        f" AND {STANDS_IN_NOW}),"
        f" people AS (SELECT team_id, id FROM entrants WHERE team_id {IN_LIST}"
        " AND id NOT IN (SELECT regular_id FROM now WHERE regular_id) UNION SELECT team_id, person_id FROM now)"
        " SELECT team_id, user_id FROM people CROSS JOIN members ON entrant_id = people.id",
        as_list(teams),
        as_list(teams),
    )


async def placement(tx: Tx, group_id: int, entrant_id: int) -> PlacementRow | None:
    return await PLACEMENTS.first(tx, "WHERE group_id = ? AND entrant_id = ?", group_id, entrant_id)


async def placements(tx: Tx, group_id: int) -> list[PlacementRow]:
    return await PLACEMENTS.select(tx, "WHERE group_id = ? ORDER BY id", group_id)


async def playing_in(tx: Tx, group_id: int) -> list[int]:
    sql = "SELECT entrant_id FROM placements JOIN entrants ON entrants.id = entrant_id"
    return await tx.column(f"{sql} WHERE group_id = ? AND status = 'active'", group_id)


async def field(tx: Tx, event_id: int) -> tuple[Entrant, ...]:
    """The event's active entrants, as the engine sees them."""
    tx.in_bulk()
    sql = f"SELECT {_FOR_ENGINE}, '0', '[]' FROM entrants WHERE event_id = ? AND status = 'active'"
    return tuple(_for_engine(*row) for row in await tx.run(f"{sql} AND {_DRAWN} ORDER BY id", event_id))


async def note_ending(tx: Tx, event_id: int, stage: int) -> None:
    """Keep the status in which each entrant ends a stage."""
    clause = "JOIN groups ON groups.id = group_id WHERE event_id = ? AND stage = ?"
    clause += f" AND (placeless OR entrant_id {IN_LIST})"
    out = {row.id: row for row in await among(tx, event_id, await inactive(tx, event_id))}
    rows = await PLACEMENTS.select(tx, clause, event_id, stage, as_list(out))
    for row in rows:
        gone = out.get(row.entrant_id)
        row.ended_as, row.placeless = (gone.status, bool(gone.replaced_by)) if gone else ("active", False)
    await PLACEMENTS.save(tx, *rows)


async def forget_ending(tx: Tx, group_ids: list[int]) -> None:
    rows = await PLACEMENTS.select(tx, f"WHERE group_id {IN_LIST}", as_list(group_ids))
    for row in rows:
        row.ended_as, row.placeless = "active", False
    await PLACEMENTS.save(tx, *rows)


async def in_groups(tx: Tx, group_ids: list[int], *, at_end: bool) -> dict[int, tuple[Entrant, ...]]:
    tx.in_bulk()
    columns = _AT_END if at_end else _FOR_ENGINE
    rows = await tx.run(
        f"SELECT group_id, group_concat(json_array(placements.id, {columns}, adjustment, penalties))"
        f" FROM placements JOIN entrants ON entrants.id = entrant_id WHERE group_id {IN_LIST} GROUP BY group_id",
        as_list(group_ids),
    )
    return dict.fromkeys(group_ids, ()) | {group_id: _read_entrants(text) for group_id, text in rows}


def _for_engine(
    entrant_id: int,
    rating: int | None,
    lot: int,
    status: Status,
    replaced_by: int | None,
    stage: int,
    round_number: int,
    division: int | None,
    excused: int,
    seed: int | None,
    adjustment: str,
    penalties: str,
) -> Entrant:
    points: Points = 0 if adjustment == "0" else exact(Fraction(adjustment))
    active, disqualified, joined = status == "active", status == "disqualified", (stage, round_number)
    left, replaced = status == "left", status == "replaced" or replaced_by is not None
    return Entrant(
        entrant_id,
        rating,
        lot,
        active,
        disqualified,
        points,
        replaced_by,
        joined,
        division,
        left,
        replaced,
        excused,
        seed,
        () if penalties == "[]" else tuple((key, exact(Fraction(n))) for key, n in json.loads(penalties)),
    )


_read_entrants = json_rows.reader(_for_engine)
