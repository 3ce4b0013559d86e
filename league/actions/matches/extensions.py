"""More time for one match: to its deadline, on its round timer, or to show up."""

from datetime import datetime, timedelta
from typing import Literal

from engine.errors import Refusal
from engine.formats.base import players
from engine.messages import Text, say, sentences, when
from league.access.judges import require_impartial
from league.actions.base import judge_action
from league.actions.events.dates import typed_time
from league.director import pacing
from league.director.matches import match_state, show_up
from league.director.rounds import opening
from league.outbox.claims import while_same
from league.scope import Scope
from league.views import lookup
from league.wording import the_match
from storage.match_rows import MATCHES, MatchRow

Clock = Literal["deadline", "timer_at", "show_up_at"]


@judge_action
async def extend(scope: Scope, which: str | int, until: str | None, minutes: int = 0) -> Text:
    scope.require_live()
    if bool(until) == bool(minutes):
        raise Refusal("Give either until, such as sun 19:00, or the minutes to add.")
    match = await scope.match(
        which if isinstance(which, int) else await lookup.match(scope, which, rather_open=True)
    )
    await require_impartial(scope, (*match.seats, *match.teams))
    if scope.has_boards(match) and not scope.has_deadlines:
        raise Refusal(
            "Each board has its own time. Choose the board, by the name of somebody who plays on it."
        )
    clock = await _clock(scope, match) if match.state == "open" else None
    if clock is None:
        raise Refusal(
            "Only an open match with a deadline or a timer can be extended. For a closed one, use /result set."
        )
    had: datetime | None = getattr(match, clock)
    moment = (
        typed_time(scope, until) if until else max(had or scope.now, scope.now) + timedelta(minutes=minutes)
    )
    if had and moment <= had:
        raise Refusal("That match already has until {when}. Give a later time.", when=when(had))
    if clock == "show_up_at":
        return await _more_to_show_up(scope, match, moment)
    if clock == "timer_at":
        opening.set_timer(scope, match, moment)
        return await _tell(scope, match, moment, clock)
    match.deadline, match.extended = moment, True
    match_state.remind_again(match, "unreported")
    text = await _tell(scope, match, moment, clock)
    scope.stir()
    holds = scope.has_rounds and pacing.is_drawn(scope, await scope.group(match.group_id))
    return sentences(text, say("The next draw needs its result, and will wait for it.") if holds else "")


async def _clock(scope: Scope, match: MatchRow) -> Clock | None:
    """The one that gets more time, if it has any."""
    if match.deadline:
        return "deadline"
    if match.show_up_at:
        return "show_up_at"
    if not scope.dated and scope.settings.round_minutes:
        return "timer_at"
    return "show_up_at" if await show_up.can_run_again(scope, match) else None


async def _more_to_show_up(scope: Scope, match: MatchRow, moment: datetime) -> Text:
    """Any timer moves by as much, so that they lose no time to play."""
    if match.timer_at and match.show_up_at:
        opening.set_timer(scope, match, match.timer_at + (moment - match.show_up_at))
    match.show_up_at = moment
    text = say("{who} now has until {when} to show up.", who=players(match.seats), when=when(moment))
    return await _tell(scope, match, moment, "show_up_at", text)


async def _tell(scope: Scope, match: MatchRow, moment: datetime, clock: Clock, text: Text = "") -> Text:
    await match_state.save(scope, match)
    text = scope.log(
        text or say("{who} now has until {when}.", who=the_match(match.seats, first=True), when=when(moment))
    )
    await scope.post_about(
        match, "news", match.seats, text, while_same(MATCHES, match, "seats", clock, until=moment)
    )
    return text
