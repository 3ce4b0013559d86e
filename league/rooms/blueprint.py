"""Everything that an event should have in its server, derived from the facts, beside what it has."""

from dataclasses import dataclass
from datetime import UTC, datetime

from engine.languages import Language
from league.rooms import next_date, roles, voice
from league.rooms.wishes import Wish
from league.scope import Scope
from storage import resources, upkeep
from storage.resources import Kind, ResourceRow


@dataclass(frozen=True)
class Blueprint:
    name: str
    live: bool
    rows: list[ResourceRow]
    wishes: list[Wish]
    surplus: list[ResourceRow]
    """A category comes after its rooms."""
    expected: set[Kind]
    """What it will need, even if it needs none yet."""
    changes_at: datetime | None
    """When time alone changes it."""
    version: int
    due_at: int | None
    obstacles: set[str]
    """Those that stood the last time."""
    language: Language


async def of(scope: Scope) -> Blueprint:
    tx, event, on = scope.tx, scope.event, scope.settings
    live = event.status == "live"
    tx.in_bulk()
    rows = await resources.reconciled(tx, event.id)
    asked: dict[Kind, bool] = {
        "room": on.voice_rooms,
        "division": on.division_roles,
        "date": on.scheduled_event,
    }
    expected = {kind for kind, is_on in asked.items() if is_on and live}
    wishes, begun = await roles.wishes(scope, rows), []
    if on.voice_rooms and live:
        wishes += await voice.wishes(scope, rows)
        wishes += [
            Wish(row, category_name(event.name, row.key))
            for row in rows
            if row.kind == "category" and row.state != "lost"
        ]
    if on.scheduled_event and live:
        wishes += await next_date.wishes(scope, rows)
        begun = next_date.under_way(scope, rows)
    kept = {wish.row.id for wish in wishes} | {row.id for row in begun}
    surplus = sorted((row for row in rows if row.id not in kept), key=lambda row: row.kind == "category")
    dates = [row.subject for row in begun] + [wish.subject for wish in wishes if wish.row.kind == "date"]
    changes_at = datetime.fromtimestamp(min(dates), UTC) + next_date.LENGTH if dates else None
    version, due_at = await upkeep.standing(tx, event.id) or (0, None)
    standing = {row.key for row in await upkeep.obstacles(tx, event.id) if row.stands}
    return Blueprint(
        name=event.name,
        live=live,
        rows=rows,
        wishes=wishes,
        surplus=surplus,
        expected=expected,
        changes_at=changes_at,
        version=version,
        due_at=due_at,
        obstacles=standing,
        language=scope.language,
    )


def category_name(event: str, key: str) -> str:
    return event if key == "1" else f"{event} ({key})"
