"""The rounds that a player can give notice for."""

from engine.errors import Refusal
from engine.messages import say, sentences
from league.access import membership
from league.director.timetable import Coming, coming_rounds
from league.scope import Scope
from league.views import situation
from storage.entrants import EntrantRow

OF_A_MEMBER = say("A substitute or a stand-in takes your place then, if your team has one.")


async def open_to(scope: Scope, me: EntrantRow) -> list[Coming]:
    """Raises `Refusal` if they are out."""
    scope.require_live()
    if not scope.has_rounds:
        raise Refusal("A ladder has no rounds to miss. To be left in peace, press No challenges in /me.")
    if not (stands := await situation.of(scope, me)).goes_on:
        raise Refusal(sentences(say("You have no round to miss."), stands.text))
    return await coming_rounds(scope)


async def absentee(scope: Scope, team_id: int) -> EntrantRow:
    """The user, or a whole team that they run."""
    if team_id:
        return await membership.to_run(scope, team_id)
    return await scope.person() or await scope.entrant()


async def of(scope: Scope, team_id: int = 0) -> dict[Coming, bool]:
    """Each coming round, on the event's own clock, and whether the reader, or that team, will miss it."""
    me = await absentee(scope, team_id)
    if not (coming := await open_to(scope, me)):
        raise Refusal("There is no round left to miss in this stage.")
    local = (Coming(c.stage, c.number, c.opens_at and c.opens_at.astimezone(scope.zone)) for c in coming)
    return {each: (each.stage, each.number) in me.away for each in local}
