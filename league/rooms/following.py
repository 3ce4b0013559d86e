"""Before each commit: make the reconciler due, if the change can bear on rooms, roles or the date."""

from league.scope import Scope
from storage import upkeep

_BEARING = {
    "events": (
        "id", "settings", "name", "status", "stage", "next_at", "wait",
        "channel_id", "staff_role_id", "judge_role_id",
    ),
    "groups": ("id", "round", "phase"),
    "entrants": ("id", "status", "team_id"),
    "members": (),
    "placements": (),
    "invitations": (),
}  # fmt: skip
"""No columns means any."""
_OF_MATCHES = ("id", "state", "seats", "result", "number", "group_id", "disputed_by")


async def follow(scope: Scope) -> None:
    tx, event, on = scope.tx, scope.event, scope.settings
    if on.voice_rooms or on.player_role or on.division_roles or on.champion_role or on.scheduled_event:
        moved = any(tx.touched(table, *columns) for table, columns in _BEARING.items())
        # A stand-in has the roles for as long as their match is open.
        if not moved and (on.voice_rooms or on.champion_role or on.teams):
            moved = bool(tx.touched("matches", *_OF_MATCHES))
    else:
        # The last of them may just have been switched off.
        moved = event.id in tx.touched("events", "settings") and bool(await upkeep.standing(tx, event.id))
    if moved:
        await upkeep.outdate(tx, event.id)
