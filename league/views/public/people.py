"""Who is in an event."""

from typing import NamedTuple

from engine.model import Status
from engine.text import folded
from league.scope import Scope
from storage import entrants, public


class Person(NamedTuple):
    """A player, a team, or a member of one."""

    id: int
    name: str
    status: Status
    is_team: bool
    is_member: bool
    team: int | None
    captain: bool
    position: int


async def listed(scope: Scope, group_ids: tuple[int, ...]) -> dict[int, Person]:
    """By name. Nobody who waits for a place, a team or approval, or who went before these groups began."""
    rows = await entrants.of_event(scope.tx, scope.event.id)
    took_part = await public.took_part(
        scope.tx, scope.event.id, list(group_ids), by_games=not scope.has_rounds
    )
    sides = {
        row.id for row in rows if row.id in took_part or (row.status == "active" and row.role != "member")
    }
    shown = (row for row in rows if row.id in sides or (row.team_id in sides and row.status == "active"))
    return {
        row.id: Person(
            row.id,
            row.name,
            "left" if row.status in ("waiting", "pending") else row.status,
            row.role == "team",
            row.role == "member",
            row.team_id if row.team_id in sides else None,
            row.captain,
            row.position,
        )
        for row in sorted(shown, key=lambda row: folded(row.name))
    }
