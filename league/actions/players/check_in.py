"""Checking in."""

from engine.errors import Refusal
from engine.messages import Text, say, sentences, who
from league.actions.base import action
from league.scope import Scope
from league.views import situation
from storage.entrants import ENTRANTS, EntrantRow


async def mark_present(scope: Scope, row: EntrantRow) -> Text:
    if not scope.event.checking_in:
        stands = (await situation.of(scope, row)).text if row == await scope.me() else ""
        raise Refusal(sentences(say("Check-in is not open."), stands))
    if row.role == "member":
        raise Refusal("{who} has no team to check in.", who=who(row.id))
    if not row.signed_up:
        raise Refusal("{who} is not playing in {event}.", who=who(row.id), event=scope.event.name)
    if row.checked_in:
        raise Refusal("{who} is already checked in.", who=who(row.id))
    row.checked_in = True
    await ENTRANTS.save(scope.tx, row)
    return scope.log(say("{who} checked in.", who=who(row.id)))


@action
async def check_in(scope: Scope) -> Text:
    scope.require_live()
    await mark_present(scope, me := await scope.entrant())
    return say("Your team is checked in.") if me.role else say("You are checked in.")
