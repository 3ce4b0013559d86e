"""Check-in, before the event or before each round."""

from datetime import datetime, timedelta

from league.director import field as membership
from league.scope import Scope
from storage import entrants
from storage.entrants import ENTRANTS
from storage.events import StageRow


def is_pending(scope: Scope, stage: StageRow | None) -> bool:
    """Whether the next round needs a check-in that has not opened."""
    event, setting = scope.event, scope.settings.check_in
    if event.checking_in or setting == "off":
        return False
    if stage is None:
        return True
    return setting == "round" and stage.number == 1 and not stage.finished and event.round < stage.rounds


def opens_at(scope: Scope) -> datetime | None:
    window = timedelta(minutes=scope.settings.check_in_minutes)
    return scope.event.next_at and scope.event.next_at - window


async def begin(scope: Scope) -> None:
    event, window = scope.event, timedelta(minutes=scope.settings.check_in_minutes)
    # Opened late, as after downtime, it still leaves time to answer.
    if event.next_at and event.next_at < scope.now + window / 2:
        event.next_at = scope.now + window
    event.checking_in, event.forced = True, ""
    rows = [row for row in await entrants.of_event(scope.tx, event.id) if row.signed_up]
    stage, after = membership.check_in_subject(scope)
    for row in rows:
        # A name without an account cannot press a button, and staff answers for it.
        row.checked_in = row.user_id is None
    await ENTRANTS.save(scope.tx, *rows)
    asked = (row.id for row in rows if not row.checked_in and (stage, after + 1) not in row.away)
    scope.post("check-in", stage, part=after, mentions=asked)
    early = " before it ends" if event.next_at else ""
    scope.log(f"Check-in opened. Use /round next again to draw{early}.")


async def cancel(scope: Scope) -> None:
    if scope.event.checking_in:
        scope.event.checking_in = False
        await scope.outdate("check-in", *membership.check_in_subject(scope))


async def recall(scope: Scope, present: set[int]) -> None:
    """For a round that is to be drawn again: those who were there then, whatever a later check-in says."""
    if scope.event.checking_in:
        await cancel(scope)
        rows = await entrants.of_event(scope.tx, scope.event.id)
        for row in rows:
            row.checked_in = row.checked_in or row.id in present
        await ENTRANTS.save(scope.tx, *rows)


async def leave_out_absentees(scope: Scope) -> None:
    """Before the first stage: who did not check in makes room for those waiting who did."""
    if scope.settings.check_in != "event" or not scope.event.checking_in:
        return
    rows = await entrants.of_event(scope.tx, scope.event.id)
    absent = [r for r in rows if r.signed_up and not r.checked_in and (1, 1) not in r.away]
    if not absent or sum(r.signed_up for r in rows) - len(absent) < scope.format.fewest:
        return
    for row in absent:
        row.status = "left"
    await ENTRANTS.save(scope.tx, *absent)
    await membership.fill_places(scope)
    text = "You did not check in, so the event starts without you."
    scope.post("notice", text=text, mentions=(row.id for row in absent))


async def too_few(scope: Scope) -> int | None:
    """How many checked in for the event, if that is too few to start it."""
    if scope.settings.check_in != "event" or not scope.event.checking_in:
        return None
    rows = await entrants.marked(scope.tx, scope.event.id)
    here = sum(row.checked_in and row.signed_up for row in rows)
    return here if here < scope.format.fewest else None
