"""Changes to the calendar. Later dates follow, and players are told."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from engine.errors import Refusal
from engine.limits import MAX_ROUNDS
from engine.text import listed
from league.actions import signup
from league.director import check_in
from league.director import field as membership
from league.director import matches as match_rows
from league.scope import Actor, Scope
from league.service import Service
from league.time.reading import read_day, read_times
from league.views import lookup as finding
from league.wording import players, when
from storage import entrants, matches

EVENING = time(19)
LONGEST_BREAK = timedelta(days=366)
MOST_BREAKS = 50
_SAME_SITTING = timedelta(hours=12)
"""After a delay up to this, those who have checked in need not do so again."""


def one_time(typed: str, zone: ZoneInfo, now: datetime, default: time = EVENING) -> datetime:
    found = read_times(typed, zone, now, default=default)
    if len(found) > 1:
        example = f"{found[-1].astimezone(zone):%Y-%m-%d %H:%M}"
        raise Refusal(f"That could be {listed(map(when, found[:4]), 'or')}. Write it like {example}.")
    return found[0]


def _typed_time(scope: Scope, typed: str) -> datetime:
    usual = scope.event.first_at.astimezone(scope.zone).time() if scope.event.first_at else EVENING
    return one_time(typed, scope.zone, scope.now, usual)


async def move_next_date(scope: Scope, moment: datetime | None) -> None:
    """Set the date of the next round, and with it the deadline of the open one."""
    event = scope.event
    event.next_at, event.forced = moment, ""
    if moment is None or moment - scope.now > _SAME_SITTING:
        await check_in.cancel(scope)
    await scope.outdate("check-in", *membership.check_in_subject(scope))
    await scope.outdate("finish", event.stage)
    current = [m for m in await matches.in_state(scope.tx, event.id, "open") if m.round == event.round]
    for match in current:
        if scope.dated and moment and not (match.extended and match.deadline and match.deadline > moment):
            match.deadline, match.extended = moment, False
            match_rows.remind_again(match, "unreported")
        elif not scope.dated:
            match.deadline = None
    await match_rows.save(scope, *current, posted=False)
    await scope.outdate_current()
    scope.stir()


async def _tell_players(scope: Scope, text: str) -> str:
    scope.log(text)
    scope.post(
        "notice", text=text, mentions=(each.id for each in await entrants.field(scope.tx, scope.event.id))
    )
    return text


async def _next_date(scope: Scope) -> str:
    event, stage = scope.event, await scope.stage()
    assert event.next_at is not None
    if stage is None or stage.finished or not event.round:
        return f"Round 1 opens {when(event.next_at)}."
    following = f", and round {event.round + 1} opens" if event.round < stage.rounds else ""
    return f"Round {event.round} closes{following} {when(event.next_at)}."


async def postpone(service: Service, actor: Actor, event_id: int, to: str | None) -> str:
    async with service.write(actor, event_id, staff=True) as scope:
        scope.require_live()
        event = scope.event
        if not scope.dated and event.round and not event.next_at:
            raise Refusal(
                "This event's rounds have no dates. It goes on when results are in, or with /round next."
            )
        if to:
            moment = _typed_time(scope, to)
        elif event.next_at and scope.dated:
            moment = scope.calendar.after(max(event.next_at, scope.now))
        else:
            raise Refusal("Say when, with the option to.")
        event.paused = False
        if to:
            event.first_at = moment
        await move_next_date(scope, moment)
        later = f" The date after that is {when(scope.calendar.deadline(moment))}." if scope.dated else ""
        return await _tell_players(scope, f"The date has moved. {await _next_date(scope)}{later}")


async def add_break(service: Service, actor: Actor, event_id: int, first_day: str, last_day: str) -> str:
    async with service.write(actor, event_id, staff=True) as scope:
        scope.require_live()
        event = scope.event
        if not scope.dated or event.next_at is None:
            raise Refusal("This event does not go by league dates, so it has none to skip.")
        first = read_day(first_day, scope.zone, scope.now)
        last = read_day(last_day, scope.zone, scope.now)
        if not timedelta(0) <= last - first <= LONGEST_BREAK:
            raise Refusal(
                f"A holiday from {first} to {last} does not work: it must run forwards, for a year at most."
            )
        if len(event.breaks) >= MOST_BREAKS:
            raise Refusal(f"An event can have {MOST_BREAKS} holidays at most.")
        usual = await signup.coming_rounds(scope, MAX_ROUNDS)
        today = scope.now.astimezone(scope.zone).date()
        event.breaks = (*(each for each in event.breaks if each[1] >= today), (first, last))
        if scope.calendar.in_break(event.next_at):
            await move_next_date(scope, scope.calendar.after(event.next_at))
        await scope.outdate("card")
        span = f"{first.day} {first:%B} to {last.day} {last:%B %Y}"
        coming = zip(usual, await signup.coming_rounds(scope, MAX_ROUNDS), strict=True)
        effect = await _next_date(scope)
        if (moved := next((now for was, now in coming if now != was), None)) and moved.opens_at:
            effect = f"Round {moved.number} now opens {when(moved.opens_at)}, and later dates follow."
        return await _tell_players(scope, f"No round opens or closes from {span}. {effect}")


async def extend(service: Service, actor: Actor, event_id: int, typed_match: str, until: str) -> str:
    async with service.write(actor, event_id, staff=True) as scope:
        scope.require_live()
        match, moment = await scope.match(await finding.match(scope, typed_match)), _typed_time(scope, until)
        if match.state != "open" or match.deadline is None:
            raise Refusal(
                "Only an open match with a deadline can be extended. For a closed one, use /result set."
            )
        if moment <= match.deadline:
            raise Refusal(f"That match already has until {when(match.deadline)}. Give a later time.")
        match.deadline, match.extended = moment, True
        match_rows.remind_again(match, "unreported")
        await match_rows.save(scope, match)
        text = f"{players(match.seats)} now has until {when(moment)}."
        scope.log(text)
        await scope.post_about(match, "notice", match.seats, text)
        if scope.rules(await scope.group(match.group_id)).has_fixtures:
            return text
        return f"{text} The next draw needs its result, and will wait for it."
