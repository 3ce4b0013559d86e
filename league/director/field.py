"""Entering and leaving an event, whoever asks for it, and all that follows from either."""

from typing import Literal

from engine.errors import Refusal
from engine.limits import MAX_NAME, MAX_RATING
from engine.text import count, who
from league.director import matches as match_rows
from league.scope import Scope
from league.wording import summary
from storage import entrants, matches
from storage.entrants import ENTRANTS, MEMBERS, EntrantRow, MemberRow, Status
from storage.events import GroupRow
from storage.matches import MatchRow


def check_rating(rating: int | None) -> None:
    if rating is not None and not 0 <= rating <= MAX_RATING:
        raise Refusal(f"A rating must be from 0 to {MAX_RATING}.")


def distinct(name: str, taken: set[str], most: int = MAX_NAME) -> str:
    """The name, numbered if it is taken: things are chosen by name. `taken` is in folded case."""
    candidate, copy = name[:most], 1
    while candidate.casefold() in taken:
        copy += 1
        candidate = f"{name[: most - len(str(copy)) - 3]} ({copy})"
    return candidate


async def names_taken(scope: Scope) -> set[str]:
    return {name.casefold() for name in (await entrants.directory(scope.tx, scope.event.id)).values()}


def new_entrant(
    scope: Scope, name: str, user_id: int | None, rating: int | None, taken: set[str]
) -> EntrantRow:
    """A row that is not yet stored, and not yet playing. Its name is added to `taken`."""
    name = distinct(name, taken)
    taken.add(name.casefold())
    check_rating(rating)
    event = scope.event
    return EntrantRow(
        event_id=event.id,
        user_id=user_id,
        name=name,
        rating=rating or None,
        lot=scope.seed("lot", len(taken)),
        status="left",
        joined_stage=event.stage,
        joined_round=event.round,
    )


async def _entry_group(scope: Scope) -> GroupRow | None:
    """The group that takes a late entry; None if no stage is being played. Raises `Refusal`."""
    stage = await scope.stage()
    if stage is None:
        return None
    group_format = scope.format.admit(stage.number)
    return None if stage.finished else [g for g in await scope.groups() if g.format == group_format][-1]


async def enter(scope: Scope, rows: list[EntrantRow], *, past_cap: bool = False) -> None:
    """Make entrants active, or put them on the waiting list. Raises `Refusal` if the format takes nobody."""
    tx, event = scope.tx, scope.event
    playing, queue = await entrants.headcount(tx, event.id), await entrants.waiting(tx, event.id)
    if playing + len(queue) + sum(row.status != "waiting" for row in rows) > scope.format.most:
        raise Refusal(
            f"{event.name} is full: the format {event.format} takes {scope.format.most:,} players at most."
        )
    placeless = []
    for row in rows:
        if row.id and (own := await scope.group_of(row.id)):
            # Forfeits from their time away are no no-shows.
            row.excused = max(await _missed(scope, own.id, row), default=row.excused)
        else:
            placeless.append(row)
    group = await _entry_group(scope) if placeless else None
    for position, row in enumerate(rows, 1):
        row.checked_in = row.checked_in or row.status != "waiting"
        if scope.settings.cap and playing >= scope.settings.cap and not past_cap:
            row.status, row.queued = "waiting", (queue[-1].queued if queue else 0) + position
        else:
            row.status = "active"
            playing += 1
    await ENTRANTS.save(tx, *(row for row in rows if row.id))
    await ENTRANTS.add(tx, *(row for row in rows if not row.id))
    if group:
        admitted = (row for row in placeless if row.status == "active")
        await MEMBERS.add(tx, *(MemberRow(group_id=group.id, entrant_id=row.id) for row in admitted))
    await _outdate_counts(scope)


async def exit_event(scope: Scope, row: EntrantRow, status: Status) -> None:
    """Their results stay. An open match can still be reported, and is forfeited if it is not."""
    was_playing, row.status = row.status == "active", status
    await ENTRANTS.save(scope.tx, row)
    if group := await scope.group_of(row.id):
        await note_disqualification(scope, group, row)
        await mend(scope, group, "leaver" if status == "left" else "drop")
        for match in await matches.of_entrant(scope.tx, group.id, row.id) if was_playing else ():
            if match.state == "open" and not match.reports:
                then = (
                    "Play without them."
                    if len(match.seats) > 2
                    else "Unless you report a result, you win by forfeit."
                )
                others = (seat for seat in match.seats if seat != row.id)
                await scope.post_about(match, "notice", others, f"{who(row.id)} is no longer playing. {then}")
    await fill_places(scope)
    await _outdate_counts(scope)
    scope.stir()


async def note_disqualification(scope: Scope, group: GroupRow, row: EntrantRow) -> None:
    """A stage that has ended keeps who was in it, but until the next one begins a disqualification reaches it."""
    stage, member = await scope.stage(), await entrants.member(scope.tx, group.id, row.id)
    if stage and stage.finished and member and "disqualified" in (row.status, member.ended_as):
        member.ended_as = row.status
        await MEMBERS.save(scope.tx, member)


async def fill_places(scope: Scope, *, checked_in_only: bool = False) -> None:
    """Move the waiting list up, while there is room and the format takes late entries."""
    queue = await entrants.waiting(scope.tx, scope.event.id)
    queue = [row for row in queue if row.checked_in or not checked_in_only]
    if queue and scope.settings.cap:
        queue = queue[: max(0, scope.settings.cap - await entrants.headcount(scope.tx, scope.event.id))]
    if not queue:
        return
    try:
        await _entry_group(scope)
    except Refusal:
        return
    await enter(scope, queue, past_cap=True)
    scope.post(
        "notice", text="A place came free: you are off the waiting list.", mentions=(r.id for r in queue)
    )


async def mend(scope: Scope, group: GroupRow, cause: Literal["correction", "drop", "leaver"]) -> None:
    """Seat anew what depends on a corrected result or a missing player. Raises `Refusal` if it is too late.

    A match that has been reported has been played, and keeps its players. Nor does anyone lose a game that
    is under way because someone else walks out of it.
    """
    for mended in scope.rules(group).mend((await scope.load([group]))[0]):
        match = await scope.match(mended.id)
        if match.reports and cause == "correction":
            raise Refusal(
                f"{match.label} depends on this and has been reported, so this can no longer change."
            )
        if match.reports or (cause == "leaver" and not match.choosing):
            continue
        match_rows.reseat(match, mended.seats)
        match.kind, match.choosing, match.result = mended.kind, mended.choosing, None
        match.state = "open" if match.kind == "game" else "done"
        match.reasons = ("You were seated here after a correction or a drop.",) * len(match.seats)
        await match_rows.save(scope, match)
        await ask_for_seat(scope, group, match)
        await scope.post_about(
            match, "notice", match.seats, f"Round {match.round} has changed: {summary(match.match)}."
        )


async def ask_for_seat(scope: Scope, group: GroupRow, match: MatchRow) -> None:
    if match.choosing and (choice := scope.rules(group).choice(match.match)):
        await scope.post_about(match, "choice", [choice.entrant])


async def _missed(scope: Scope, group_id: int, row: EntrantRow) -> list[int]:
    """The matches, not yet excused, in which they left someone waiting."""
    return [
        match.id
        for match in await matches.of_entrant(scope.tx, group_id, row.id)
        if match.id > row.excused
        and match.result
        and any(match.result.places)
        and not match.result.places[match.seats.index(row.id)]
    ]


async def drop_no_shows(scope: Scope, seats: list[int], group_id: int) -> None:
    """Drop those among `seats` who have now left an opponent waiting too often."""
    limit = scope.settings.no_show_limit
    for row in await entrants.among(scope.tx, scope.event.id, seats) if limit and seats else ():
        missed = await _missed(scope, group_id, row)
        if row.status == "active" and len(missed) >= limit:
            await exit_event(scope, row, "left")
            text = f"{who(row.id)} is out after {count(len(missed), 'no-show')}."
            scope.log(text)
            scope.post("notice", text=f"{text} Use /join to come back.", mentions=[row.id])


async def _outdate_counts(scope: Scope) -> None:
    await scope.outdate("card")
    if scope.event.checking_in:
        await scope.outdate("check-in", *check_in_subject(scope))


def check_in_subject(scope: Scope) -> tuple[int, int]:
    """The stage and round after which the current check-in is held."""
    return max(scope.event.stage, 1), scope.event.round
