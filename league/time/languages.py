"""In which languages a typed day and time is read."""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import date, datetime

from engine.errors import Refusal
from engine.languages import ENGLISH, Language, known, spoken
from engine.messages import say, sentences
from engine.text import clean
from league.time.phrases import TypedTime, read_phrase
from league.time.vocabulary import in_english

EXAMPLE = say("Write it like “fri 19:00”, “tomorrow 7pm”, “8 jan 19:30” or “in 2 hours”.")

_LONGEST = 80
_SO_MANY_HOURS = re.compile(r"(\d|1[0-2]|24) hours")
"""By itself, “2 horas” is as likely to lack its “en” as to mean two o'clock."""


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
