"""A rhythm in words."""

from engine.messages import Text, listed, plural, say, weekday
from league.time.calendar import Rhythm

_WEEK = 7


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
