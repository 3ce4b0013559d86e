"""The grammar of a typed day and time, in English. Every word must be understood: nothing is guessed or dropped."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_DAYS_AHEAD = {"day after tomorrow": 2, "yesterday": -1, "today": 0, "tonight": 0}
_DAYS_AHEAD |= dict.fromkeys(("tomorrow", "tmrw", "tmr"), 1)
_SECONDS = {"m": 60, "h": 3_600, "d": 86_400, "w": 604_800}
_SPAN = r"(\d{1,9}(?:\.\d+)?|an? |half an? ) ?(minutes?|mins?|m|hours?|hrs?|h|days?|d|weeks?|w)(?![a-z])"
_DAY = r"(\d\d?)(?:st|nd|rd|th|\.)?"
_YEAR = r"(?: ((?:19|2\d)\d\d))?"

Date = tuple[int | None, int, int]
"""The year if it was given, the month and the day."""


def _starts(words: tuple[str, ...]) -> str:
    return "|".join(word[:length] for word in words for length in range(len(word), 2, -1))


@dataclass(frozen=True)
class TypedTime:
    moment: datetime | None = None
    """Set if the words name one instant, and then nothing else is."""
    dates: tuple[Date, ...] = ()
    """Two for 01/02."""
    days_ahead: int | None = None
    weekday: int | None = None
    which: str = ""
    """The "this" or "next" before the weekday."""
    clocks: tuple[timedelta, ...] = ()
    """From the start of the day. Two for a 7 without am or pm."""
    in_utc: bool = False

    @property
    def dated(self) -> bool:
        return bool(self.dates) or self.days_ahead is not None or self.weekday is not None


class _Words:
    """What is left to understand."""

    def __init__(self, text: str) -> None:
        self.text = text

    def take(self, pattern: str) -> re.Match[str] | None:
        found = re.search(rf"(?<!\S)(?:{pattern})(?!\S)", self.text)
        if found:
            self.text = " ".join((self.text[: found.start()] + self.text[found.end() :]).split())
        return found


def read_phrase(words: str, now: datetime) -> TypedTime | None:
    """None if they cannot be read."""
    text = unicodedata.normalize("NFKC", words).lower()
    try:
        if (moment := _instant(text, now)) is None:
            return _phrase(text)
    except (ValueError, OverflowError):
        return None
    # Keeps arithmetic on dates clear of the calendar's ends; what is this far out is refused anyway.
    return TypedTime(min(max(moment, datetime(1900, 1, 1, tzinfo=UTC)), now + timedelta(9_999)))


def _instant(text: str, now: datetime) -> datetime | None:
    if stamp := re.fullmatch(r"<t:(-?\d+)(?::[a-z])?>", text):
        return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=min(int(stamp[1]), 10**11))
    if re.fullmatch(r"\d{4}-\d\d-\d\dt\d\d:\d\d(:[\d.]+)?(z|[+-]\d\d:?\d\d)", text):
        return datetime.fromisoformat(text.upper()).astimezone(UTC)
    text = re.sub(r"(?<=\dh)(\d\d)$", r"\1m", text)
    # "In 3 days" names a day, which takes a time like any other.
    names_a_day = re.fullmatch(r"in (\d+|a) ?[dw][a-z]*", text)
    if re.fullmatch(rf"in (?:{_SPAN}(?: and | |))+", text) and not names_a_day:
        return now + timedelta(seconds=min(_seconds(text[3:]), 10**9))
    return None


def _seconds(spans: str) -> float:
    words = {"a": 1.0, "h": 0.5}
    return sum((words.get(n[0]) or float(n)) * _SECONDS[unit[0]] for n, unit in re.findall(_SPAN, spans))


def _phrase(text: str) -> TypedTime:
    text = re.sub(r"(?<=-\d\d)t(?=\d)|[,@]|(?<=[a-z]{3})\.", " ", text)
    text = re.sub(r"(?<![a-z])([ap])\.m\.?", r"\1m", text)
    words = _Words(" ".join(word for word in text.split() if word not in ("at", "on", "the", "of", "-", "–")))
    in_utc = bool(words.take("utc"))
    span = words.take(r"in (\d+|a) ?(days?|d|weeks?|w)")
    relative = words.take("|".join(_DAYS_AHEAD))
    days_ahead = _DAYS_AHEAD[relative[0]] if relative else None
    weekday = words.take(rf"(?:(this|next) )?({_starts(WEEKDAYS)}|weds)")
    part = words.take("(this |in )?(morning|afternoon|evening|night)")
    half = part[2] if part else "night" if relative and relative[0] == "tonight" else ""
    if part and part[1] == "this " and not relative:
        days_ahead = 0
    clocks = _clocks(words, half)
    dates = _dates(words, dated=bool(weekday or relative or span), timed=bool(clocks))
    clocks = clocks or _bare_clocks(words, half)
    if span:
        days_ahead = min(int(_seconds(span[0][3:])) // _SECONDS["d"], 9_999)
    named = [name[:3] for name in WEEKDAYS].index(weekday[2][:3]) if weekday else None
    which = (weekday[1] or "") if weekday else ""
    phrase = TypedTime(None, dates, days_ahead, named, which, clocks, in_utc)
    at_odds = (dates and days_ahead is not None) or (span and relative) or (part and not clocks)
    if words.text or at_odds or not (phrase.dated or clocks):
        raise ValueError("words are left over, missing or at odds")
    return phrase


def _dates(words: _Words, *, dated: bool, timed: bool) -> tuple[Date, ...]:
    if found := words.take(r"([12]\d{3})[-/.](\d\d?)[-/.](\d\d?)"):
        return ((int(found[1]), int(found[2]), int(found[3])),)
    month = f"({_starts(MONTHS)})"
    if found := words.take(rf"{_DAY}[ -]?{month}{_YEAR}"):
        return ((_year(found[3]), _month(found[2]), int(found[1])),)
    if found := words.take(rf"{month}[ -]?{_DAY}{_YEAR}"):
        return ((_year(found[3]), _month(found[1]), int(found[2])),)
    # With full stops the day comes first everywhere. Without the last one, 19.30 is a time.
    dotted = r"(\d\d?)\.(\d\d?)\.([12]\d{3}|\d\d)?"
    found = words.take(dotted) or words.take(r"(\d\d?)\.(\d)()")
    if not found and (timed or (not dated and " " in words.text)):
        found = words.take(r"(\d\d?)\.(\d\d?)()")
    if found:
        return ((_year(found[3]), int(found[2]), int(found[1])),)
    slashed = words.take(r"(\d\d?)/(\d\d?)(?:/([12]\d{3}|\d\d))?")
    if found := slashed or words.take(r"(\d\d?)-(\d\d?)-([12]\d{3}|\d\d)"):
        year, first, second = _year(found[3]), int(found[1]), int(found[2])
        return ((year, second, first), (year, first, second))
    return ()


def _year(digits: str | None) -> int | None:
    return int(digits) + (2000 if len(digits) == 2 else 0) if digits else None


def _month(word: str) -> int:
    return [name[:3] for name in MONTHS].index(word[:3]) + 1


def _clocks(words: _Words, half: str) -> tuple[timedelta, ...]:
    """A time that cannot be part of a date."""
    if found := words.take("(?:12 )?(noon|midday|midnight)"):
        # Friday's midnight is at its end.
        return (timedelta(hours=24 if found[1] == "midnight" else 12),)
    if found := words.take(r"(\d\d?)(?:[:.]?(\d\d)(?::\d\d)?)? ?([ap])m?"):
        hour, afternoon = int(found[1]), found[3] == "p"
        if hour > 23 or (hour > 12 and not afternoon) or (hour == 0 and afternoon):
            raise ValueError("no such hour")
        return _at([hour % 12 + 12 * afternoon], found[2])
    if found := words.take(r"(\d\d?)(?:h|:(?=\d))(\d\d)?(?::\d\d)?( ?h)?"):
        return _either_half(found[1], found[2], half, sure="h" in found[0])
    return ()


def _bare_clocks(words: _Words, half: str) -> tuple[timedelta, ...]:
    if found := words.take(r"(\d\d?)(?:\.?(\d\d))?(?: o['’]?clock)?"):
        return _either_half(found[1], found[2], half, sure=len(found[0]) == 4 and found[0].isdigit())
    return ()


def _either_half(digits: str, minutes: str | None, half: str, *, sure: bool) -> tuple[timedelta, ...]:
    """7 and 7:30 may be morning or evening. 07:30, 10:30, 7h and 19 are on the 24-hour clock."""
    hour = int(digits)
    if half and 1 <= hour <= 12:
        if half == "night" and (hour == 12 or hour < 5):
            return _at([hour % 12], minutes, days=1)
        return _at([hour % 12 + 12 * (half != "morning")], minutes)
    if sure or digits[0] == "0" or hour > 11 or (len(digits) == 2 and minutes):
        return _at([hour], minutes)
    return _at([hour, hour + 12], minutes)


def _at(hours: list[int], minutes: str | None, days: int = 0) -> tuple[timedelta, ...]:
    minute = int(minutes or 0)
    if minute > 59 or max(hours) * 60 + minute > 24 * 60:
        raise ValueError("no such time")
    return tuple(timedelta(days, hours=hour, minutes=minute) for hour in hours)
