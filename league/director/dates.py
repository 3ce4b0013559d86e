"""Moving the next date, and giving time to a round that was posted late."""

from datetime import datetime, timedelta

from engine.messages import say, when
from league.director.align import align
from league.director.matches import match_state
from league.director.rounds import check_in
from league.outbox.post_sizes import post_size
from league.scope import Scope
from storage import matches

_SHOWN_IN_TIME = timedelta(hours=1)
_SAME_SITTING = timedelta(hours=12)
"""After a delay up to this, those who have checked in need not do so again."""


async def set_date(scope: Scope, moment: datetime | None, *, resume: bool = False) -> None:
    """Set the date of the next round, and with it the deadline of the open one."""
    event, progress = scope.event, await scope.progress()
    event.next_at, event.request, event.wait = moment, "", "" if resume else event.wait
    if moment is None or moment - scope.now > _SAME_SITTING:
        await check_in.cancel(scope)
    current = [
        m
        for m in await matches.in_state(scope.tx, event.id, "open")
        if scope.has_rounds and (m.round == progress.round or not m.deadline)
    ]
    for match in current:
        if scope.dated and moment and not (match.extended and match.deadline and match.deadline > moment):
            match.deadline, match.extended = moment, False
            match_state.remind_again(match, "unreported")
        elif not scope.dated:
            match.deadline = None
    await match_state.save(scope, *current, posted=False)
    scope.stir()


async def extend_late_post(scope: Scope, round_id: int, part: int) -> None:
    """The matches on a post that has reached Discord late get as long as those of a round that opens late."""
    row = await matches.round_by_id(scope.tx, scope.event.id, round_id)
    if row is None or row.state != "open" or not scope.dated or scope.event.status != "live":
        return
    deadline, size = scope.fair_deadline, post_size(scope, row)
    late = await matches.short_of_time(
        scope.tx, row, part * size + 1, size, scope.now - _SHOWN_IN_TIME, deadline
    )
    if not late:
        return
    for match in late:
        match.deadline, match.extended = deadline, True
        match_state.remind_again(match, "unreported")
    await match_state.save(scope, *late)
    scope.log(say("Round {n} was posted late, so it has until {when}.", n=row.number, when=when(deadline)))
    if len(await scope.groups()) == 1 and row.number == (await scope.progress()).round:
        await set_date(scope, deadline)
    await align(scope)
