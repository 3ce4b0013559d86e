"""Which ratings seed an event: the server's, or those that were typed. One field never has both."""

from collections.abc import Iterable
from dataclasses import replace

from engine.model import Entrant
from league.ratings import figures
from league.ratings.following import list_of
from league.scope import Scope
from storage import entrants
from storage.entrants import ENTRANTS, EntrantRow
from storage.ratings import rating_lists


def would_use_list(scope: Scope, typed: Iterable[int | None]) -> bool:
    """For a field with these typed ratings."""
    choice = scope.settings.seed_by
    return bool(scope.settings.game) and (choice == "server" or (choice == "auto" and not any(typed)))


async def _from_list(scope: Scope, field: tuple[Entrant, ...]) -> dict[int, int] | None:
    """Before the start. None if the typed ratings count."""
    if not (scope.plan.goes_by_rating and would_use_list(scope, (each.rating for each in field))):
        return None
    return await figures.of_field(scope, [each.id for each in field])


async def field(scope: Scope) -> tuple[Entrant, ...]:
    """The active entrants, each with the rating that seeds them."""
    playing = await entrants.field(scope.tx, scope.event.id)
    listed = None if scope.event.stage else await _from_list(scope, playing)
    return playing if listed is None else tuple(replace(each, rating=listed.get(each.id)) for each in playing)


async def awaited(scope: Scope) -> int | None:
    """The list that a start has to wait for, because it is behind."""
    list_id = None if scope.event.stage or not scope.plan.goes_by_rating else await list_of(scope)
    return list_id if list_id and await rating_lists.backlog(scope.tx, list_id) else None


async def fix(scope: Scope) -> None:
    """At the start. The event's own results then move the list, and must not move its seeds."""
    playing = await entrants.field(scope.tx, scope.event.id) if scope.settings.game else ()
    if await _from_list(scope, playing) is not None:
        await _note(scope, await entrants.among(scope.tx, scope.event.id, (each.id for each in playing)))


async def _note(scope: Scope, rows: list[EntrantRow]) -> None:
    listed = await figures.of_field(scope, [row.id for row in rows])
    for row in rows:
        row.listed = listed.get(row.id, 0)
    await ENTRANTS.save(scope.tx, *rows)


async def follow(scope: Scope) -> None:
    """A late entry is seeded on the same scale as the rest, and a start that is undone leaves nobody seeded.

    While nobody in the field has had a rating of either kind, the first that comes decides the scale.
    """
    tx, event = scope.tx, scope.event
    moved = tx.touched("entrants", "status", "rating") if scope.plan.goes_by_rating else set()
    if not (moved if event.stage else tx.touched("events", "stage")) or not await entrants.listed(
        tx, event.id, 1
    ):
        return
    undecided = scope.settings.seed_by == "auto" and not await entrants.any_listed_figure(tx, event.id)
    if not event.stage or (undecided and await entrants.any_rating(tx, event.id)):
        rows = await entrants.listed(tx, event.id)
        for row in rows:
            row.listed = None
        await ENTRANTS.save(tx, *rows)
        return
    rows = await entrants.among(tx, event.id, moved)
    await _note(
        scope, [row for row in rows if row.listed is None and row.status == "active" and row.role != "member"]
    )
