"""Days and times as people type them. There is no clock here: the caller says what `now` is."""

import re
from calendar import monthrange
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from typing import TypeVar
from zoneinfo import ZoneInfo

from engine import messages
from engine.errors import Refusal
from engine.languages import ENGLISH, Language, known, spoken
from engine.messages import Text, listed, say, sentences
from engine.text import clean
from league.time.phrases import TypedTime, read_phrase
from league.time.vocabulary import in_english

T = TypeVar("T")

MAX_YEARS = 5
EXAMPLE = say("Write it like “fri 19:00”, “tomorrow 7pm”, “8 jan 19:30” or “in 2 hours”.")

_LONGEST = 80
_SO_MANY_HOURS = re.compile(r"(\d|1[0-2]|24) hours")
"""By itself, “2 horas” is as likely to lack its “en” as to mean two o'clock."""
_DOTTED = re.compile(r"(0?[1-9]|[12]\d|3[01])\.(0[1-9]|1[0-2])")
"""Such as 16.01, which is a date on the Continent. In English, 19.05 and 19.10 are times."""
_JUST_PASSED = 60
_HORIZON = timedelta(days=MAX_YEARS * 365 + 2)
_TOO_FAR = say("That is more than {n} years ahead. Check the year.", n=MAX_YEARS)


def read_times(
    typed: str,
    zone: ZoneInfo,
    now: datetime,
    until: datetime | None = None,
    default: time | None = None,
    *,
    language: Language = ENGLISH,
) -> list[datetime]:
    """Every moment after `now` and up to `until` that the words can mean, in UTC and in order.

    Without `until`, a weekday or a date with no year means its next occurrence; a bare time always does.
    `default` is the time of a bare date. Raises `Refusal`, saying why, if no reading fits.
    `language` is the event's.
    """
    now = now.astimezone(UTC)
    if dotted := _DOTTED.fullmatch(typed.strip()):
        if int(dotted[1]) > 23:
            typed = f"{dotted[0]}."
        elif int(dotted[2]) % 5 or not language == spoken() == ENGLISH:
            advice = say(
                "Write {date} for the day, or {time} for the time.",
                date=f"{dotted[0]}.",
                time=dotted[0].replace(".", ":"),
            )
            raise Refusal(sentences(say("“{typed}” could be a day or a time.", typed=dotted[0]), advice))
    phrases = read_phrases(typed, now, now.astimezone(zone).date(), language)
    return sorted(_of_any(phrases, lambda phrase: _times(phrase, typed, zone, now, until, default)))


def read_phrases(typed: str, now: datetime, today: date, of_event: Language) -> list[TypedTime]:
    """What it means in English, in the reader's language and in the event's; or else in any other.

    So "Do" is Thursday among Germans, and is asked about only where it may be the Spanish Sunday too.
    Raises `Refusal` with an example.
    """
    text, likely = clean(typed[:_LONGEST]), dict.fromkeys((spoken(), of_event, ENGLISH))

    def read_in(languages: Iterable[Language]) -> list[TypedTime]:
        found = []
        for language in languages:
            ways = [text] if language == ENGLISH else list(in_english(text, language, today))
            if any(map(_SO_MANY_HOURS.fullmatch, ways)):
                continue
            for phrase in filter(None, (read_phrase(each, now) for each in ways)):
                found.append(phrase if language == spoken() == ENGLISH else _day_first(phrase))
        return list(dict.fromkeys(found))

    if len(typed.strip()) <= _LONGEST and (found := read_in(likely) or read_in(known().values())):
        return found
    raise Refusal(sentences(say("Cannot read “{typed}” as a day or a time.", typed=text), EXAMPLE))


def _day_first(phrase: TypedTime) -> TypedTime:
    """Only in English is 01/02 a question."""
    return (
        replace(phrase, dates=phrase.dates[:1]) if phrase.dates[1:] and phrase.dates[0][1] <= 12 else phrase
    )


def _of_any(phrases: list[TypedTime], meanings: Callable[[TypedTime], list[T]]) -> set[T]:
    """If none of them fits, the first says why."""
    found, refusals = set[T](), []
    for phrase in phrases:
        try:
            found.update(meanings(phrase))
        except Refusal as refusal:
            refusals.append(refusal)
    if not found:
        raise refusals[0]
    return found


def _times(
    phrase: TypedTime, typed: str, zone: ZoneInfo, now: datetime, until: datetime | None, default: time | None
) -> list[datetime]:
    if phrase.moment:
        return _fitting([phrase.moment], zone, now, until)
    if phrase.clocks:
        clocks = phrase.clocks
    elif default is not None:
        clocks = (timedelta(hours=default.hour, minutes=default.minute),)
    else:
        raise Refusal("Add a time of day, such as “{typed} 19:00”.", typed=clean(typed))
    local = ZoneInfo("UTC") if phrase.in_utc else zone
    today = now.astimezone(local).date()
    moments: list[datetime] = []
    skipped: list[datetime] = []
    for days in _days(phrase, today):
        for clock in clocks:
            for day in days:
                wall = datetime.combine(day, time(), local) + clock
                readings = _moments(wall)
                moments += readings
                if (readings[-1] if readings else wall) <= now:
                    continue
                if not readings:
                    skipped.append(wall)
                if until is None or not phrase.dated or wall > until:
                    break
    skipped = [wall for wall in skipped if until is None or wall <= until]
    if skipped and not any(now < moment <= (until or moment) for moment in moments):
        at, on = f"{skipped[0]:%H:%M}", _day_name(skipped[0])
        fault = say("There is no {at} on {day} in {tz}: the clocks go forward.", at=at, day=on, tz=zone.key)
        raise Refusal(sentences(fault, say("Choose a time an hour later.")))
    return _fitting(moments, zone, now, until)


def read_day(typed: str, zone: ZoneInfo, now: datetime, *, language: Language = ENGLISH) -> date:
    """Today or a later day. Raises `Refusal` if the words can mean two."""
    today = now.astimezone(zone).date()
    typed = f"{dotted[0]}." if (dotted := _DOTTED.fullmatch(typed.strip())) else typed
    phrases = read_phrases(typed, now.astimezone(UTC), today, language)
    days = sorted(_of_any(phrases, lambda phrase: _next_days(phrase, zone, today)))
    if len(days) > 1:
        either = listed(map(_day_name, days), "or")
        raise Refusal("That could be {days}. Write it like {date}.", days=either, date=str(days[0]))
    return days[0]


def _next_days(phrase: TypedTime, zone: ZoneInfo, today: date) -> list[date]:
    if phrase.moment:
        series = [[phrase.moment.astimezone(zone).date()]]
    elif phrase.dated:
        series = _days(phrase, today)
    else:
        raise Refusal("Name a day, such as “friday”, “8 jan” or “2027-01-08”.")
    days = sorted({min(ahead) for each in series if (ahead := [day for day in each if day >= today])})
    if not days:
        latest = _day_name(max(map(max, series)))
        raise Refusal("{day} is in the past. Choose today or a later day.", day=latest)
    if days[0] > today + _HORIZON:
        raise Refusal(_TOO_FAR)
    return days


def _days(phrase: TypedTime, today: date) -> list[list[date]]:
    """For each way to read the phrase, the days on which it falls, in order."""
    if phrase.dates:
        return _dated_days(phrase, today)
    if phrase.days_ahead is not None:
        return _on_weekday([[today + timedelta(phrase.days_ahead)]], phrase.weekday)
    if phrase.weekday is None:
        # From yesterday, whose "midnight" or repeated hour may still be to come.
        return [[today + timedelta(ahead) for ahead in (-1, 0, 1)]]
    first = today + timedelta((phrase.weekday - today.weekday()) % 7)
    if phrase.which == "this":
        return [[first]]
    if phrase.which == "next":
        # Early in a week, some mean its own Friday by "next Friday", and some the one after.
        sooner = [[first]] if first > today else []
        later = [[first + timedelta(7)]] if phrase.weekday >= today.weekday() else []
        return sooner + later
    return [[first + timedelta(ahead) for ahead in range(0, _HORIZON.days, 7)]]


def _dated_days(phrase: TypedTime, today: date) -> list[list[date]]:
    series, passed = [], []
    for year, month, day in phrase.dates:
        # Eight years always hold a 29 February.
        years = range(today.year, today.year + 9) if year is None else [year]
        days = [date(y, month, day) for y in years if 0 < month <= 12 and 0 < day <= monthrange(y, month)[1]]
        if year is None and phrase.weekday is not None:
            # A wrong weekday is a slip, not a way to name a year far ahead.
            days = [each for each in days if each >= today][:1]
        if year is None and (month, day) == (today.month, today.day):
            # Likewise an hour of today that is over.
            days = days[:1]
        if days and year is None and _has_just_passed(today, month, day):
            passed.append(min(each for each in days if each >= today))
        elif days:
            series.append(days)
    if passed and not series:
        raise Refusal(
            "That day has just passed. Choose a later one, or if you mean {day}, write it like {date}.",
            day=_day_name(passed[0]),
            date=str(passed[0]),
        )
    if not series:
        raise Refusal(sentences(say("There is no such date."), EXAMPLE))
    return _on_weekday(series, phrase.weekday)


def _has_just_passed(today: date, month: int, day: int) -> bool:
    """Such a date without its year is more likely a slip than a day nearly a year ahead."""
    recent = (today - timedelta(ago) for ago in range(1, _JUST_PASSED + 1))
    return any((each.month, each.day) == (month, day) for each in recent)


def _on_weekday(series: list[list[date]], weekday: int | None) -> list[list[date]]:
    agreeing = [days for days in series if weekday in (None, days[0].weekday())]
    if weekday is not None and not agreeing:
        day, named = _day_name(series[0][0]), messages.weekday(weekday)
        raise Refusal("{day} is not a {weekday}. Check the day and the date.", day=day, weekday=named)
    return agreeing


def _moments(wall: datetime) -> list[datetime]:
    """None in the hour that spring skips, and two in the hour that autumn repeats."""
    both = {wall.replace(fold=fold).astimezone(UTC) for fold in (0, 1)}
    return sorted(moment for moment in both if moment.astimezone(wall.tzinfo).time() == wall.time())


def _fitting(
    moments: list[datetime], zone: ZoneInfo, now: datetime, until: datetime | None
) -> list[datetime]:
    ahead = sorted({moment for moment in moments if moment > now})
    if not ahead:
        passed = _moment_name(max(moments), zone) if moments else say("That time")
        raise Refusal("{time} is in the past. Choose a later time.", time=passed)
    if ahead[0] > now + _HORIZON:
        raise Refusal(_TOO_FAR)
    if until is not None and ahead[0] > until:
        late, end = _moment_name(ahead[0], zone), _moment_name(until, zone)
        fault = say("{time} is past the deadline, {end} ({zone}).", time=late, end=end, zone=zone.key)
        raise Refusal(sentences(fault, say("Choose an earlier time.")))
    return [moment for moment in ahead if moment <= now + _HORIZON and moment <= (until or moment)]


def _day_name(day: date) -> Text:
    return messages.day(date(day.year, day.month, day.day), "whole day")


def _moment_name(moment: datetime, zone: ZoneInfo) -> Text:
    local = moment.astimezone(zone)
    return say("{day} at {time}", day=_day_name(local), time=f"{local:%H:%M}")
