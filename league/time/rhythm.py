"""How often league dates come, as it is typed and in words."""

import re
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from engine.errors import Refusal
from engine.messages import Text, listed, plural, say, weekday
from league.time.phrases import WEEKDAYS

_WEEK = 7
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


def in_words(rhythm: Rhythm) -> Text:
    if rhythm.weekdays:
        return say("A round opens every {days}.", days=listed(map(weekday, sorted(rhythm.weekdays))))
    if rhythm.days == 1:
        return say("Rounds are daily: players have a day for each.")
    if rhythm.days == _WEEK:
        return say("Rounds are weekly: players have a week for each.")
    weeks, rest = divmod(rhythm.days, _WEEK)
    if rest:
        return say("A round opens every {n} days.", n=rhythm.days)
    return say("A round opens every {n} weeks.", n=weeks)


def how_often(rhythm: Rhythm) -> Text:
    """To end a sentence."""
    if rhythm.weekdays:
        return say("every {days}", days=listed(map(weekday, sorted(rhythm.weekdays))))
    weeks, rest = divmod(rhythm.days, _WEEK)
    if rest:
        return plural("daily", "every {n} days", rhythm.days)
    return plural("weekly", "every {n} weeks", weeks)
