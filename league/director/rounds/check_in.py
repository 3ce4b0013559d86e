"""Check-in, before the event or before each round."""

from datetime import datetime, timedelta

from engine.messages import listed, say, who
from engine.model import Progress
from league.scope import About, Scope
from storage import entrants
from storage.entrants import ENTRANTS, EntrantRow


def each_round(scope: Scope) -> bool:
    return scope.settings.check_in == "round" and scope.stage.can_be_missed


def is_pending(scope: Scope, progress: Progress) -> bool:
    """Whether the next round needs a check-in that has not opened."""
    if scope.event.checking_in or scope.settings.check_in == "off":
        return False
    return not progress.stage or (each_round(scope) and progress.running and not progress.in_last_round)


def opens_at(scope: Scope) -> datetime | None:
    window = timedelta(minutes=scope.settings.check_in_minutes)
    return scope.event.next_at and scope.event.next_at - window


async def subject(scope: Scope) -> About:
    """The stage and round after which the current check-in is held."""
    return max(scope.event.stage, 1), (await scope.progress()).round


async def outdate(scope: Scope) -> None:
    if scope.event.checking_in:
        await scope.outdate("check-in", *await subject(scope))


async def begin(scope: Scope) -> None:
    event, window = scope.event, timedelta(minutes=scope.settings.check_in_minutes)
    # Opened late, as after downtime, it still leaves time to answer.
    if event.next_at and event.next_at < scope.now + window / 2:
        event.next_at = scope.now + window
    event.checking_in, event.request = True, ""
    (stage, after), rows = await subject(scope), await entrants.signed_up(scope.tx, event.id)
    known = await entrants.identities(scope.tx, event.guild_id, (row.id for row in rows))
    for row in rows:
        # A name without an account cannot press a button, and staff answers for it.
        row.checked_in = not known[row.id][1]
    await ENTRANTS.save(scope.tx, *rows)
    asked = (row.id for row in rows if not row.checked_in and (stage, after + 1) not in row.away)
    scope.post("check-in", "", asked, about=(stage, after))
    early = say("Check-in opened. Use /round next again to draw before it ends.")
    scope.log(early if event.next_at else say("Check-in opened. Use /round next again to draw."))


async def cancel(scope: Scope) -> None:
    await outdate(scope)
    scope.event.checking_in = False


async def recall(scope: Scope, present: set[int]) -> None:
    """For a round that is to be drawn again: those who were there then, whatever a later check-in says."""
    if scope.event.checking_in:
        await cancel(scope)
        rows = await entrants.among(scope.tx, scope.event.id, present)
        for row in rows:
            row.checked_in = True
        await ENTRANTS.save(scope.tx, *rows)


async def absentees(scope: Scope) -> list[EntrantRow]:
    """Those whom the start would take out of the event, for not having checked in."""
    if scope.settings.check_in != "event" or not scope.event.checking_in or scope.event.stage:
        return []
    rows = await entrants.signed_up(scope.tx, scope.event.id)
    return [row for row in rows if not row.checked_in and (1, 1) not in row.away]


async def leave_out_absentees(scope: Scope) -> int | None:
    """Before the first stage. If too few have checked in to start it, nobody is left out, and this is how many."""
    if scope.settings.check_in != "event" or not scope.event.checking_in:
        return None
    here = sum(row.checked_in for row in await entrants.signed_up(scope.tx, scope.event.id))
    if here < scope.plan.fewest:
        return here
    if absent := await absentees(scope):
        for row in absent:
            row.status = "left"
        await ENTRANTS.save(scope.tx, *absent)
        scope.log(say("Out, for not checking in: {who}.", who=listed(who(row.id) for row in absent)))
        text = say("You did not check in, so the event starts without you.")
        scope.post("notice", text, (row.id for row in absent))
    return None
