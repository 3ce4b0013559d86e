"""A rhythm as a sentence."""

from engine.messages import Text, listed, say
from league.time.calendar import Rhythm

_DAYS = (
    say("Monday"),
    say("Tuesday"),
    say("Wednesday"),
    say("Thursday"),
    say("Friday"),
    say("Saturday"),
    say("Sunday"),
)


def in_words(rhythm: Rhythm) -> Text:
    if rhythm.weekdays:
        return say("A round opens every {days}.", days=listed(_DAYS[day] for day in sorted(rhythm.weekdays)))
    if rhythm.days == 1:
        return say("Rounds are daily: players have a day for each.")
    if rhythm.days == len(_DAYS):
        return say("Rounds are weekly: players have a week for each.")
    weeks, rest = divmod(rhythm.days, len(_DAYS))
    if rest:
        return say("A round opens every {n} days.", n=rhythm.days)
    return say("A round opens every {n} weeks.", n=weeks)
