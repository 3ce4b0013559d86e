"""League dates. They are counted on the event's own wall clock, so 19:00 stays 19:00 all year."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from itertools import count
from zoneinfo import ZoneInfo

from engine.errors import Refusal
from league.time.phrases import WEEKDAYS

LONGEST_GAP = 90
_NAMED = {"daily": 1, "every day": 1, "weekly": 7, "every week": 7, "fortnightly": 14}


@dataclass(frozen=True)
class Rhythm:
    days: int = 0
    weekdays: frozenset[int] = frozenset()

    @classmethod
    @lru_cache(maxsize=64)
    def read(cls, typed: str) -> "Rhythm":
        text = " ".join(typed.lower().split())
        if text in _NAMED:
            return cls(_NAMED[text])
        if found := re.fullmatch(r"(?:every )?(\d{1,4}) ?(day|week)s?", text):
            days = int(found[1]) * (7 if found[2] == "week" else 1)
            if not 1 <= days <= LONGEST_GAP:
                raise Refusal("League dates must be 1 to {most} days apart.", most=LONGEST_GAP)
            return cls(days)
        words = [w.removesuffix("s") for w in re.findall(r"\w+", text) if w not in ("every", "and", "on")]
        weekdays = [i for w in words for i, day in enumerate(WEEKDAYS) if len(w) > 1 and day.startswith(w)]
        if not words or len(weekdays) != len(words):
            raise Refusal("Write the rhythm as weekly, daily, every 3 days, or weekdays such as mon, thu.")
        return cls(weekdays=frozenset(weekdays))

    def __str__(self) -> str:
        if self.weekdays:
            return ", ".join(WEEKDAYS[day][:3] for day in sorted(self.weekdays))
        return {1: "daily", 7: "weekly"}.get(self.days, f"every {self.days} days")

    def falls_on(self, day: date, first: date) -> bool:
        return day.weekday() in self.weekdays if self.weekdays else (day - first).days % self.days == 0


@dataclass(frozen=True)
class Calendar:
    first: datetime
    rhythm: Rhythm
    zone: ZoneInfo
    breaks: tuple[tuple[date, date], ...] = ()

    def in_break(self, moment: datetime) -> bool:
        day = moment.astimezone(self.zone).date()
        return any(start <= day <= end for start, end in self.breaks)

    def after(self, moment: datetime) -> datetime:
        """The next league date."""
        return next(each for each in self._beats(moment) if each > moment and not self.in_break(each))

    def deadline(self, opening: datetime) -> datetime:
        """The end of a round: the next league date that leaves at least half the usual time to play."""
        candidate = self.after(opening)
        before = next(each for each in self._beats(candidate, -1) if each < candidate)
        return candidate if candidate - opening >= (candidate - before) / 2 else self.after(candidate)

    def onwards(self, opening: datetime) -> Iterator[datetime]:
        """This date, and those that follow if every round opens on time."""
        while True:
            yield opening
            opening = self.deadline(opening)

    def _beats(self, start: datetime, step: int = 1) -> Iterator[datetime]:
        first = self.first.astimezone(self.zone)
        for offset in count(0, step):
            day = start.astimezone(self.zone).date() + timedelta(days=offset)
            if self.rhythm.falls_on(day, first.date()):
                yield datetime.combine(day, first.time(), self.zone).astimezone(UTC)
