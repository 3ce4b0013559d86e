"""Calling a judge, taking the call, and cautions and warnings."""

from engine.errors import Refusal
from engine.formats.base import players
from engine.limits import MAX_REASON
from engine.messages import Text, is_deleted, say, sentences, user, when, who
from engine.text import clean
from league.access.judges import require_impartial
from league.actions.base import action, judge_action
from league.scope import Scope
from league.views import judging as views
from league.views import matches as match_views
from storage import entrants, judging, matches
from storage.judging import CALLS, SANCTIONS, CallRow, Level, SanctionRow
from storage.match_rows import MatchRow


async def _own_match(scope: Scope, match_id: int) -> tuple[MatchRow, int]:
    """The user's open match, or their board in it, and their seat. Any member of a team can call."""
    me = await scope.entrant()
    own = await match_views.own_boards(scope) if scope.stage.format.boards else []
    own = own + await matches.unplayed_of(scope.tx, scope.event.id, [me.id])
    for match in own:
        if match.state == "open" and match_id in (0, match.id, match.parent_id):
            return match, await match_views.seat_in(scope, match, me)
    if match_id:
        raise Refusal("That is no open match of yours. For anything else, ask staff.")
    raise Refusal("You have no open match to call a judge to. For anything else, ask staff.")


@action
async def call(scope: Scope, match_id: int) -> Text:
    """0 is whichever match they have."""
    scope.require_live()
    if not scope.settings.judge_calls:
        raise Refusal("{event} takes no calls for a judge. Ask staff.", event=scope.event.name)
    match, me = await _own_match(scope, match_id)
    if known := await judging.call_at(scope.tx, match.id):
        if known.judge_id:
            raise Refusal("{judge} has taken the call to your match.", judge=user(known.judge_id))
        raise Refusal(
            "{who} called a judge {when}. The call is open.", who=who(known.by_id), when=when(known.at, "R")
        )
    await CALLS.add(scope.tx, CallRow(event_id=scope.event.id, match_id=match.id, by_id=me, at=scope.now))
    scope.log(say("{who} called a judge to {players}.", who=who(me), players=players(match.seats)))
    return say("A judge is called. The post in the channel says who takes the call.")


@action
async def take_call(scope: Scope, call_id: int, *, take_over: bool) -> int | None:
    """Returns the other judge who has it, if it stays theirs."""
    row = await views.open_call(scope, call_id)
    if row.judge_id not in (None, scope.user_id) and not take_over:
        return row.judge_id
    if row.judge_id != scope.user_id:
        row.judge_id = scope.user_id
        await CALLS.save(scope.tx, row)
        scope.log(say("A judge took the call of {who}.", who=who(row.by_id)))
    return None


@action
async def close(scope: Scope, call_id: int) -> Text:
    await CALLS.remove(scope.tx, row := await views.open_call(scope, call_id))
    return scope.log(say("The call of {who} is closed.", who=who(row.by_id)))


@judge_action
async def warn(scope: Scope, which: str | int, level: Level, typed: str) -> tuple[Text, int]:
    """With the player's id. The reason is in their record alone, so that it goes if they delete their data."""
    scope.require_live()
    row, reason = await views.player(scope, which), clean(typed)
    await require_impartial(scope, [row.id])
    if is_deleted(row.name):
        raise Refusal("They have deleted their data, so nothing is recorded of them.")
    if not 1 <= len(reason) <= MAX_REASON:
        raise Refusal("Give a reason of up to {n} characters, for them and the next judge.", n=MAX_REASON)
    sanction = SanctionRow(
        event_id=scope.event.id, entrant_id=row.id, level=level, reason=reason, at=scope.now
    )
    await SANCTIONS.add(scope.tx, sanction)
    text = say("A judge gave {who} a warning.", who=who(row.id))
    text = say("A judge gave {who} a caution.", who=who(row.id)) if level == "caution" else text
    if (await entrants.identities(scope.tx, scope.event.guild_id, [row.id]))[row.id][1]:
        group = await scope.group_of(row.team_id or row.id)
        place = scope.channel_for(group) if group else 0
        scope.post("notice", sentences(text, say("The reason is in /me.")), [row.id], to=place)
    return scope.log(text), row.id


@judge_action
async def take_back(scope: Scope, entrant_id: int, sanction_id: int) -> Text:
    """It goes from their record. The points of a penalty stay as they are."""
    await require_impartial(scope, [entrant_id])
    for row in await judging.sanctions_of(scope.tx, [(await views.player(scope, entrant_id)).id]):
        if row.id == sanction_id:
            await SANCTIONS.remove(scope.tx, row)
            text = scope.log(say("A judge took an entry off the record of {who}.", who=who(entrant_id)))
            points = say("To give the points back, use /player adjust.")
            return sentences(text, points if row.level == "penalty" else "")
    raise Refusal("That is no longer on their record.")
