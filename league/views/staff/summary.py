"""An event that has not begun, in brief: what opens when, how often, and how it is won."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from engine.messages import Text, say, sentences
from engine.registry import FORMATS
from engine.settings.effects import remark
from league import ready_made
from league.director import pacing
from league.scope import Scope
from league.settings import describing
from league.settings.common import EventSettings
from league.time.rhythm import in_words
from league.views.event import EventView, for_staff, introduction
from league.views.staff.settings import situation
from storage import events

_DATES_SHOWN = 3
_USUAL_FIELD = 8


@dataclass(frozen=True)
class Summary:
    event: EventView
    format: Text
    settings: EventSettings
    rhythm: Text
    opens: list[datetime]
    """When the first few rounds do, as far as that is known."""
    last_round: tuple[int, datetime] | None
    """The first stage's, with its deadline, where that does not turn on how many play."""
    match_by_match: bool
    drafts: bool
    rest: int
    """League dates left free before the second stage."""
    match_time: Text
    unreported: Text
    play: list[Text]
    asks: Text
    """What it takes to join."""
    lacks_judges: bool
    remarks: list[Text]
    """On what was chosen, and will not have the effect that one would expect."""


async def _model(scope: Scope, like: int | str | None) -> tuple[str, str] | None:
    """Its name and its format."""
    if isinstance(like, str):
        return like, ready_made.catalogue()[like].format
    row = await events.get(scope.tx, scope.event.guild_id, like) if like else None
    return (row.name, row.format) if row else None


async def of(scope: Scope, chosen: Collection[str] = (), like: int | str | None = None) -> Summary:
    """`chosen` names the settings that the organiser gave, and `like` the event that the others come from."""
    whole, event, stage, now = await for_staff(scope), scope.event, scope.stage, situation(scope)
    opens = [event.next_at] if event.next_at and (scope.has_rounds or not event.stage) else []
    last_round = None
    if scope.dated and event.next_at:
        rounds = scope.fixed_rounds or min(stage.rounds_for(_USUAL_FIELD), 2)
        *opens, deadline = islice(scope.calendar.onwards(event.next_at), rounds + 1)
        last_round = (rounds, deadline) if scope.fixed_rounds else None
    remarks = [remark(name, now) for name in chosen]
    if (cap := scope.settings.cap) >= scope.plan.fewest and (warning := stage.warning(cap)):
        remarks.append(sentences(say("The cap is {n} players.", n=cap), warning))
    if event.first_at and not now.timed_start:
        remarks.append(say("Staff opens each round, so the first date has no effect."))
    if (model := await _model(scope, like)) and model[1] != event.format:
        remarks.append(
            say(
                "{model} has another format, so its points, rounds, best_of and check-in were not copied.",
                model=model[0],
            )
        )
    following = scope.plan.after(1)
    return Summary(
        event=whole,
        format=FORMATS[event.format].title,
        settings=scope.settings,
        rhythm=in_words(scope.calendar.rhythm),
        opens=opens[:_DATES_SHOWN],
        last_round=last_round,
        match_by_match=pacing.opens_at_once(scope),
        drafts=scope.settings.drafts and stage.format.is_drawn,
        rest=following.rest if following else 0,
        match_time=stage.format.time_to_play,
        unreported=stage.format.policy(scope.settings.unreported),
        play=describing.summary(event.format, event.settings),
        asks=(await introduction(scope)).terms,
        lacks_judges=scope.settings.judge_calls and not event.judge_role_id,
        remarks=[each for each in remarks if each],
    )
