"""Entering and leaving an event, whoever asks for it, and all that follows from either."""

from collections.abc import Collection

from engine.errors import Refusal
from engine.limits import MAX_ENTRANTS, MAX_NAME, MAX_RATING
from engine.messages import say
from engine.model import Status
from engine.text import folded
from league.director.matches import absences
from league.scope import Scope
from storage import entrants, matches, teams
from storage.entrants import ACCOUNTS, ENTRANTS, PLACEMENTS, AccountRow, EntrantRow, PlacementRow, Role
from storage.events import GroupRow


def check_rating(rating: int | None) -> None:
    if rating is not None and not 0 <= rating <= MAX_RATING:
        raise Refusal("A rating must be from 0 to {n}.", n=MAX_RATING)


def distinct(name: str, taken: set[str], most: int = MAX_NAME) -> str:
    """The name, numbered if it is taken: things are chosen by name. `taken` is folded."""
    candidate, copy = name[:most], 1
    while folded(candidate) in taken:
        copy += 1
        candidate = f"{name[: most - len(str(copy)) - 3]} ({copy})"
    return candidate


async def names_taken(scope: Scope) -> set[str]:
    return {folded(name) for name in (await entrants.directory(scope.tx, scope.event.id)).values()}


async def namesake(scope: Scope, name: str) -> int | None:
    """The entrant of this name who has no account."""
    names = await entrants.without_account(scope.tx, scope.event.id)
    return next((entrant for entrant, other in names.items() if folded(other) == folded(name)), None)


async def add_entrants(
    scope: Scope, *people: tuple[str, int | None, int | None], team: bool = False
) -> list[EntrantRow]:
    """Store each name with its account and rating, not yet playing."""
    taken, progress, rows = await names_taken(scope), await scope.progress(), []
    role: Role = "team" if team else "member" if scope.settings.teams else ""
    if role and await teams.count(scope.tx, scope.event.id, role) + len(people) > MAX_ENTRANTS:
        raise Refusal(
            "{event} is full: it takes {n:,} people and as many teams.",
            event=scope.event.name,
            n=MAX_ENTRANTS,
        )
    for name, _, rating in people:
        check_rating(rating)
        taken.add(folded(name := distinct(name, taken)))
        row = EntrantRow(
            event_id=scope.event.id, name=name, rating=rating or None, lot=scope.seed("lot", len(taken))
        )
        row.status, row.joined_stage, row.joined_round = "left", progress.stage, progress.round
        row.role, row.applicant = role, scope.settings.approval and not team
        rows.append(row)
    await ENTRANTS.add(scope.tx, *rows)
    await link(scope, *((row.id, person[1]) for row, person in zip(rows, people, strict=True)))
    return rows


async def link(scope: Scope, *accounts: tuple[int, int | None]) -> None:
    """Give each entrant that Discord user as their account."""
    rows = (
        AccountRow(event_id=scope.event.id, entrant_id=entrant, user_id=user)
        for entrant, user in accounts
        if user
    )
    await ACCOUNTS.add(scope.tx, *rows)


async def _entry_group(scope: Scope) -> GroupRow | None:
    """The group that takes a late entry; None if no stage is being played. Raises `Refusal`."""
    if not scope.event.stage:
        return None
    group_format = scope.stage.admit()
    group = [each for each in await scope.groups() if each.format == group_format][-1]
    return None if group.phase == "finished" else group


def has_open_places(scope: Scope, group: GroupRow) -> bool:
    """Whether the group has room for one more, and not just fixed places."""
    try:
        return scope.stage.admit() == group.format
    except Refusal:
        return False


async def enter(scope: Scope, rows: list[EntrantRow], *, past_cap: bool = False) -> None:
    """Make entrants active, or put them on the waiting list. Raises `Refusal` if the format takes nobody."""
    tx, event = scope.tx, scope.event
    playing, queue = await entrants.headcount(tx, event.id), await entrants.waiting(tx, event.id)
    if playing + len(queue) + sum(row.status != "waiting" for row in rows) > scope.plan.most:
        raise Refusal(
            "{event} is full: its format takes {n:,} players at most.", event=event.name, n=scope.plan.most
        )
    placeless = []
    for row in rows:
        own = await absences.last_ranking(scope, row.id) if event.stage else None
        if own and (own.stage == event.stage or await _ended_in(scope, own, row, by_staff=past_cap)):
            # Forfeits from their time away are no no-shows.
            settled = (m.id for m in await matches.of_entrant(tx, own.id, row.id) if m.result)
            row.excused = max(settled, default=row.excused)
        elif not await scope.group_of(row.id):
            placeless.append(row)
    group = await _entry_group(scope) if placeless else None
    for position, row in enumerate(rows, 1):
        row.checked_in = row.checked_in or row.status != "waiting"
        if scope.settings.cap and playing >= scope.settings.cap and not past_cap:
            row.status, row.queued = "waiting", (queue[-1].queued if queue else 0) + position
        else:
            row.status = "active"
            playing += 1
    await ENTRANTS.save(tx, *rows)
    if group:
        admitted = (row for row in placeless if row.status == "active")
        await PLACEMENTS.add(tx, *(PlacementRow(group_id=group.id, entrant_id=row.id) for row in admitted))


async def _ended_in(scope: Scope, group: GroupRow, row: EntrantRow, *, by_staff: bool) -> bool:
    """Whether they count as having played to the end of the stage before the cut. Staff can make it so."""
    placed = await entrants.placement(scope.tx, group.id, row.id)
    assert placed is not None
    if by_staff and placed.ended_as != "replaced":
        placed.ended_as = "active"
        await PLACEMENTS.save(scope.tx, placed)
    return placed.ended_as == "active"


async def exit_event(scope: Scope, row: EntrantRow, status: Status) -> None:
    """Their results stay. An open match can still be reported, and is forfeited if it is not."""
    row.status = status
    await ENTRANTS.save(scope.tx, row)
    await fill_places(scope)
    scope.stir()


async def fill_places(scope: Scope, *, checked_in_only: bool = False) -> None:
    """Move the waiting list up, while there is room and late entries are taken."""
    queue = await entrants.waiting(scope.tx, scope.event.id)
    queue = [row for row in queue if row.checked_in or not checked_in_only]
    if queue and scope.settings.cap:
        queue = queue[: max(0, scope.settings.cap - await entrants.headcount(scope.tx, scope.event.id))]
    if not queue or await scope.entries_closed():
        return
    try:
        await _entry_group(scope)
    except Refusal:
        return
    await enter(scope, queue, past_cap=True)
    scope.post("notice", say("A place came free: you are off the waiting list."), (row.id for row in queue))


async def place_latecomers(scope: Scope, laid_out: Collection[int]) -> None:
    """Whoever joined while the stage was being laid out enters it as a late entry."""
    late = [each.id for each in await entrants.field(scope.tx, scope.event.id) if each.id not in laid_out]
    if late and (group := await _entry_group(scope)):
        await PLACEMENTS.add(scope.tx, *(PlacementRow(group_id=group.id, entrant_id=each) for each in late))
