"""Saying that one is here for a match."""

from engine.errors import Refusal
from engine.messages import Text, say, sentences, when, who
from league.actions.base import action
from league.director.matches import match_state
from league.scope import Scope
from league.views import situation
from league.views.matches import own_boards
from league.wording import called
from storage import matches


@action
async def here(scope: Scope) -> Text:
    """For whichever match they have now, so that any such button is right."""
    scope.require_live()
    me = await scope.entrant()
    group = await scope.group_of(me.id)
    own = await matches.of_entrant(scope.tx, group.id, me.id) if group and me.status == "active" else []
    if scope.stage.format.boards:
        own, me = await own_boards(scope), await scope.person() or me
    match = next((each for each in reversed(own) if each.state == "open"), None)
    if match is None:
        raise Refusal(
            sentences(say("You have no match to be here for."), (await situation.of(scope, me)).text)
        )
    name = called(scope.stage.format, match, first=False)
    if not match.show_up_at:
        raise Refusal(
            sentences(
                say("There is no need to press that for {match}.", match=name),
                (await situation.of(scope, me)).text,
            )
        )
    if me.id not in match.here:
        match.here += (me.id,)
        scope.log(say("{who} is here for {match}.", who=who(me.id), match=name))
    other, until = next(seat for seat in match.seats if seat != me.id), match.show_up_at
    if other in match.here:
        match.show_up_at = None
    await match_state.save(scope, match)
    if other in match.here:
        return say("You and {who} are both here. Play, and then report.", who=who(other))
    return say(
        "You are here. Unless {who} is too by {when}, you win by forfeit.",
        who=who(other),
        when=when(until, "t"),
    )
