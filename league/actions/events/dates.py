"""Changes to the calendar. Later dates follow, and players are told."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from engine.errors import Refusal
from engine.languages import Language
from engine.limits import MAX_ROUNDS
from engine.messages import Text, day, listed, say, sentences, when
from league.actions.base import staff_action
from league.director import dates
from league.director.timetable import coming_rounds
from league.outbox.claims import while_same
from league.round_names import in_cut, round_called
from league.scope import Scope
from league.time.reading import read_day, read_times
from league.views.dates import holidays
from storage import entrants
from storage.events import EVENTS

EVENING = time(19)
LONGEST_HOLIDAY = timedelta(days=366)
MOST_HOLIDAYS = 50


def one_time(
    typed: str, zone: ZoneInfo, now: datetime, language: Language, default: time = EVENING
) -> datetime:
    found = read_times(typed, zone, now, default=default, language=language)
    if len(found) > 1:
        times, example = listed(map(when, found[:4]), "or"), f"{found[-1].astimezone(zone):%Y-%m-%d %H:%M}"
        raise Refusal("That could be {times}. Write it like {example}.", times=times, example=example)
    return found[0]


def typed_time(scope: Scope, typed: str) -> datetime:
    usual = scope.event.first_at.astimezone(scope.zone).time() if scope.event.first_at else EVENING
    return one_time(typed, scope.zone, scope.now, scope.language, usual)


async def _tell_players(scope: Scope, *parts: Text, columns: tuple[str, ...] = ()) -> Text:
    event, told = scope.event, (each.id for each in await entrants.field(scope.tx, scope.event.id))
    claim = while_same(EVENTS, event, "next_at", "status", *columns, until=event.next_at)
    scope.post("notice", sentences(*parts), told, claim=claim)
    return scope.log(sentences(*parts))


async def _next_date(scope: Scope) -> Text:
    """Nothing while the event is paused, or held past its date."""
    if scope.event.wait or scope.event.next_at is None or scope.event.next_at <= scope.now:
        return ""
    progress, moment = await scope.progress(), when(scope.event.next_at)
    if not progress.running or not progress.round:
        return say("Round 1 opens {when}.", when=moment)
    name = await round_called(scope, progress.round)
    if progress.in_last_round:
        return say("{round} closes {when}.", round=name, when=moment)
    following = await in_cut(scope, say("round {n}", n=progress.round + 1), progress.round + 1)
    return say("{round} closes, and {next} opens {when}.", round=name, next=following, when=moment)


@staff_action
async def postpone(scope: Scope, to: str | None) -> Text:
    scope.require_live()
    event = scope.event
    if not scope.dated and not event.next_at and (await scope.progress()).round:
        raise Refusal(
            "This event's rounds have no dates. It goes on when results are in, or with /round next."
        )
    if to:
        moment = event.first_at = typed_time(scope, to)
        if scope.dated and scope.calendar.in_break(moment):
            raise Refusal(
                "{when} is in a holiday. Choose another day, or remove the holiday in /event panel.",
                when=when(moment),
            )
    elif event.next_at and scope.dated:
        moment = scope.calendar.after(max(event.next_at, scope.now))
    else:
        raise Refusal("Say when, with the option to.")
    await dates.set_date(scope, moment, resume=True)
    ends = (await scope.progress()).in_last_round and not scope.plan.after(event.stage)
    later = (
        say("The date after that is {when}.", when=when(scope.calendar.deadline(moment)))
        if scope.dated and not ends
        else ""
    )
    return await _tell_players(scope, say("The date has moved."), await _next_date(scope), later)


@staff_action
async def add_holiday(scope: Scope, first_day: str, last_day: str) -> Text:
    scope.require_live()
    scope.require_rounds()
    event = scope.event
    if not scope.dated:
        raise Refusal("This event does not go by league dates, so it has none to skip.")
    if event.next_at is None:
        raise Refusal("This event has no date yet. Give it one with /round postpone, or open round 1 first.")
    first, last = (
        read_day(each, scope.zone, scope.now, language=scope.language) for each in (first_day, last_day)
    )
    a, b = day(first), day(last)
    if not timedelta(0) <= last - first <= LONGEST_HOLIDAY:
        raise Refusal(
            "A holiday from {a} to {b} does not work: it must run forwards, for a year at most.", a=a, b=b
        )
    if (first, last) in event.breaks:
        raise Refusal("There is a holiday from {a} to {b} already.", a=a, b=b)
    if len(holidays(scope)) >= MOST_HOLIDAYS:
        raise Refusal("An event can have {n} holidays at most.", n=MOST_HOLIDAYS)
    usual = await coming_rounds(scope, MAX_ROUNDS)
    event.breaks = (*holidays(scope), (first, last))
    if scope.calendar.in_break(due := max(event.next_at, scope.now)):
        await dates.set_date(scope, scope.calendar.after(due))
    coming, effect = zip(usual, await coming_rounds(scope, MAX_ROUNDS), strict=True), await _next_date(scope)
    if effect and (moved := next((now for was, now in coming if now != was), None)) and moved.opens_at:
        name = (
            await round_called(scope, moved.number)
            if moved.stage == event.stage
            else say("Round {n}", n=moved.number)
        )
        effect = say(
            "{round} now opens {when}, and later dates follow.", round=name, when=when(moved.opens_at)
        )
    return await _tell_players(
        scope, say("No round opens or closes from {a} to {b}.", a=a, b=b), effect, columns=("breaks",)
    )


@staff_action
async def remove_holiday(scope: Scope, first: date, last: date) -> Text:
    """The next date has been announced, so it stays."""
    scope.require_live()
    if (first, last) not in holidays(scope):
        raise Refusal("That holiday is over, or has been removed already.")
    scope.event.breaks = tuple(each for each in holidays(scope) if each != (first, last))
    scope.stir()
    text = say("The holiday from {a} to {b} is called off.", a=day(first), b=day(last))
    return await _tell_players(scope, text, await _next_date(scope), columns=("breaks",))
