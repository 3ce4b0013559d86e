"""Teams, their rosters, and the invitations between them and people."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from storage.entrants import ENTRANTS, STANDS_IN_NOW, EntrantRow, Role
from storage.rows import Mapper, Stored
from storage.transaction import IN_LIST, Tx, as_list


@dataclass(kw_only=True)
class InvitationRow(Stored):
    """It goes once it is answered, except that of a stand-in who has accepted."""

    event_id: int
    team_id: int
    person_id: int
    kind: Literal["asked", "invited", "stand-in"]
    """The person has asked, and the captain answers; or the other way round."""
    regular_id: int | None = None
    stage: int = 0
    round: int = 0
    accepted: bool = False


INVITATIONS = Mapper("invitations", InvitationRow)


async def with_role(tx: Tx, event_id: int, role: Role) -> list[EntrantRow]:
    return await ENTRANTS.select(tx, "WHERE event_id = ? AND role = ? ORDER BY id", event_id, role)


async def count(tx: Tx, event_id: int, role: Role) -> int:
    return int(
        await tx.value("SELECT count(*) FROM entrants WHERE event_id = ? AND role = ?", event_id, role)
    )


async def rosters(tx: Tx, team_ids: Iterable[int]) -> defaultdict[int, list[EntrantRow]]:
    """Each in the order of its line-up."""
    found = defaultdict(list)
    for row in await ENTRANTS.select(tx, f"WHERE team_id {IN_LIST} ORDER BY position, id", as_list(team_ids)):
        found[row.team_id or 0].append(row)
    return found


async def roster(tx: Tx, team_id: int) -> list[EntrantRow]:
    return (await rosters(tx, [team_id]))[team_id]


async def sizes(tx: Tx, event_id: int) -> dict[int, int]:
    """Of every team that has a member."""
    sql = "SELECT team_id, count(*) FROM entrants WHERE event_id = ? AND team_id GROUP BY 1"
    return dict(await tx.run(sql, event_id))


async def without_team(tx: Tx, event_id: int) -> list[EntrantRow]:
    clause = "WHERE event_id = ? AND role = 'member' AND status = 'active' AND +team_id IS NULL ORDER BY id"
    return await ENTRANTS.select(tx, clause, event_id)


async def incomplete(tx: Tx, event_id: int) -> list[EntrantRow]:
    clause = "WHERE event_id = ? AND short AND status IN ('active', 'forming') ORDER BY id"
    return await ENTRANTS.select(tx, clause, event_id)


async def placed(tx: Tx, event_id: int) -> set[int]:
    """Those that have been in a group."""
    sql = "SELECT entrant_id FROM groups JOIN placements ON group_id = groups.id WHERE event_id = ?"
    return set(await tx.column(sql, event_id))


async def played_for_by(tx: Tx, person: EntrantRow) -> EntrantRow | None:
    """Their team, or the one for which they are standing in."""
    standing_in = f"(SELECT team_id FROM invitations WHERE person_id = ? AND {STANDS_IN_NOW} ORDER BY id)"
    return await ENTRANTS.first(tx, f"WHERE id = coalesce(?, {standing_in})", person.team_id, person.id)


async def invitation(tx: Tx, event_id: int, invitation_id: int) -> InvitationRow | None:
    return await INVITATIONS.first(tx, "WHERE id = ? AND event_id = ?", invitation_id, event_id)


async def invitations(tx: Tx, event_id: int) -> list[InvitationRow]:
    return await INVITATIONS.select(tx, "WHERE event_id = ? ORDER BY id", event_id)


async def invitations_of(tx: Tx, entrant_id: int) -> list[InvitationRow]:
    """Of a team or of a person."""
    return await INVITATIONS.select(tx, "WHERE team_id = ?1 OR person_id = ?1 ORDER BY id", entrant_id)


async def stand_ins(tx: Tx, event_id: int, stage: int, number: int) -> defaultdict[int, list[InvitationRow]]:
    """Those who have accepted for one round, by team."""
    clause = "WHERE event_id = ? AND accepted AND stage = ? AND round = ? ORDER BY id"
    found = defaultdict(list)
    for row in await INVITATIONS.select(tx, clause, event_id, stage, number):
        found[row.team_id].append(row)
    return found


async def leader(tx: Tx, team_id: int) -> EntrantRow | None:
    """Its captain or, while they have no account, the first in its line-up who has."""
    linked = "EXISTS (SELECT 1 FROM members WHERE entrant_id = entrants.id)"
    return await ENTRANTS.first(tx, f"WHERE team_id = ? AND {linked} ORDER BY NOT captain, position", team_id)


async def to_tell(tx: Tx, team_id: int) -> list[int]:
    """Who hears what is meant for its captain."""
    return [found.id] if (found := await leader(tx, team_id)) else []
