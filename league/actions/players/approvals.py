"""Staff's word on a sign-up."""

from engine.errors import Refusal
from engine.messages import Text, plural, say, sentences, who
from league.actions.base import CHANGED, Outdated, staff_action
from league.director.entries import approvals
from league.outbox.claims import while_same
from league.scope import Scope
from league.views.staff import applicants as views
from storage import applicants, entrants
from storage.entrants import ENTRANTS, EntrantRow


async def _pending(scope: Scope, entrant_id: int) -> EntrantRow:
    scope.require_live()
    for row in await entrants.among(scope.tx, scope.event.id, [entrant_id]):
        if row.status == "pending":
            return row
    raise Refusal("That sign-up has been answered or taken back.")


async def let_one_in(scope: Scope, entrant_id: int, *, past_cap: bool = False) -> Text:
    (row,) = await approvals.let_in(scope, [entrant_id], past_cap=past_cap)
    text = scope.log(say("Staff approved the sign-up of {who}.", who=who(row.id)))
    return sentences(text, say("They are on the waiting list.") if row.status == "waiting" else "")


@staff_action
async def approve(scope: Scope, entrant_id: int) -> Text:
    return await let_one_in(scope, (await _pending(scope, entrant_id)).id)


@staff_action
async def approve_all(scope: Scope, shown: str) -> Text:
    scope.require_live()
    waiting = await applicants.pending(scope.tx, scope.event.id)
    if not waiting or views.mark_of(waiting) != shown:
        raise Outdated(CHANGED)
    queued = sum(row.status == "waiting" for row in await approvals.let_in(scope, waiting))
    text = scope.log(plural("Staff approved {n} sign-up.", "Staff approved {n} sign-ups.", len(waiting)))
    rest = plural("{n} of them goes to the waiting list.", "{n} of them go to the waiting list.", queued)
    return sentences(text, rest if queued else "")


@staff_action
async def turn_down(scope: Scope, entrant_id: int) -> Text:
    row = await _pending(scope, entrant_id)
    row.status = "dropped"
    await ENTRANTS.save(scope.tx, row)
    text = scope.log(say("Staff has not approved the sign-up of {who}.", who=who(row.id)))
    scope.post("notice", text, [row.id], claim=while_same(ENTRANTS, row, "status"))
    return sentences(text, say("They cannot sign up again, but /player restore lets them in."))
