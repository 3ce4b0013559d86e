"""Carrying on after an undo has put its rows back."""

from collections.abc import Container
from datetime import datetime

from engine.model import Progress
from league.director import pacing
from league.director.align import align
from league.director.ladder import rules
from league.director.matches import match_state, show_up
from league.director.rounds import opening
from league.scope import Scope
from storage import matches
from storage.events import EventRow


async def after_undo(scope: Scope, was: EventRow, reached: Progress, *, reopened: bool) -> None:
    """Undoing must not set off what was just taken back, nor close a round on a date that has passed meanwhile."""
    event = scope.event
    for group_id, number in await matches.without_round(scope.tx, event.id):
        await opening.restore_round(scope, await scope.group(group_id), number)
    moved = ((await scope.progress()).mark, event.status) != (reached.mark, was.status)
    overdue = event.next_at is not None and event.next_at <= scope.now
    # A bracket whose matches open one by one simply waits for the result that was taken back.
    awaited = pacing.opens_at_once(scope) and await matches.any_open(scope.tx, event.id)
    awaited |= bool(event.stage) and not scope.has_rounds
    if (moved and not scope.dated and not awaited) or (
        overdue and (moved or reopened or event.next_at != was.next_at)
    ):
        event.wait = "undone"
    await show_up.give_time_again(scope)
    if not scope.has_rounds:
        await _give_time_again(scope)
    if scope.dated and event.next_at and not overdue:
        await _bring_up_to_date(scope, event.next_at)
    if scope.dated and await _has_lost_its_time(scope):
        event.wait = "undone"
    await align(scope)


async def _give_time_again(scope: Scope) -> None:
    """To a ladder's matches that are open again after their deadline."""
    for match in await matches.among(scope.tx, scope.event.id, list(scope.tx.touched("matches"))):
        if match.state == "open" and match.deadline and match.deadline <= scope.now:
            match.deadline = rules.ladder_deadline(scope)
            await match_state.save(scope, match)


async def _has_lost_its_time(scope: Scope) -> bool:
    """Whether an unreported match is back at a deadline that has passed, as when its extension is undone."""
    rows = await matches.among(scope.tx, scope.event.id, list(scope.tx.touched("matches", "extended")))
    return any(m.state == "open" and not m.reports and m.deadline and m.deadline <= scope.now for m in rows)


async def _bring_up_to_date(scope: Scope, date: datetime) -> None:
    """A match that is open again, or no longer extended, has missed any move of its round's date."""
    number, changed = (await scope.progress()).round, scope.tx.touched("matches", "state", "deadline")
    behind = [
        m
        for m in await matches.among(scope.tx, scope.event.id, list(changed))
        if m.state == "open" and m.round == number and not m.extended and m.deadline and m.deadline < date
    ]
    for match in behind:
        match.deadline = date
    await match_state.save(scope, *behind)


async def forgive(scope: Scope, back: set[int], went_at: datetime, restored: Container[int]) -> None:
    """Their going has been undone, so it costs them no match. What an earlier going cost them stands."""
    for match in await matches.unplayed_of(scope.tx, scope.event.id, back):
        if match.settled_at > went_at if match.settled_at else match.id not in restored:
            match.conceded = tuple(seat for seat in match.conceded if seat not in back)
            await match_state.save(scope, match, posted=False)
