"""A day and a time in another language, put word by word into the English that `phrases` reads."""

import logging
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache
from itertools import islice, product

from pydantic import TypeAdapter

from engine import catalogues
from engine.languages import Language
from engine.text import unaccented
from league.time.phrases import MONTHS, WEEKDAYS

log = logging.getLogger(__name__)

_MOST_READINGS = 16
_WEEKDAY = "|".join(day[:3] for day in WEEKDAYS)
_MONTH = "|".join(month[:3] for month in MONTHS)
_TIDYING = (
    (r"(\d) h\b", r"\1h"),
    (r"(\dh) :(\d\d)", r"\1\2"),
    (r"(\d) :(\d\d)", r"\1:\2"),
    (rf"(\dh) (\d\d)(?= |$)(?! (?:of )?(?:{_MONTH})\b)", r"\1\2"),
    (r"(\dh\d\d) min\b", r"\1"),
    (r"(?<![\d.])(\d\d?)\.(\d\d)h", r"\1:\2h"),
    (rf"\b({_WEEKDAY}) next\b", r"next \1"),
    (r"\b12h noon\b", "noon"),
)
"""Such as 19 Uhr 30, 7 y media, 19.30 Uhr and vendredi prochain."""


def _plain(text: str) -> str:
    text = unaccented(re.sub("[ºª°]", "", text)).replace("’", "'")
    text = re.sub(r"(?<=[a-z])-(?=[a-z])", " ", text)
    return re.sub(r"(?<![a-z])([ap])\. ?m\b\.?", r"\1m", text)


def _own_words(language: Language) -> dict[str, list[str]]:
    file = catalogues.folder_of(language.code) / "times.toml"
    try:
        return TypeAdapter(dict[str, list[str]]).validate_python(tomllib.loads(file.read_text("utf-8-sig")))
    except (OSError, ValueError) as error:
        log.warning("%s cannot be read, so its words are not understood: %s", file, error)
        return {}


@cache
def _vocabulary(language: Language) -> tuple[re.Pattern[str], dict[str, list[str]]]:
    """What finds its words, the longest first, and all that each can mean."""
    typed: dict[str, list[str]] = defaultdict(list)
    for names, own, first in ((WEEKDAYS, language.locale.days, 0), (MONTHS, language.locale.months, 1)):
        for context, width in product(("format", "stand-alone"), ("wide", "abbreviated", "short")):
            for index, word in own[context].get(width, {}).items():
                typed[names[index - first][:3]].append(word)
    for meaning, words in _own_words(language).items():
        typed[meaning] += words
    meanings: dict[str, list[str]] = defaultdict(list)
    for meaning, word in (
        (meaning, _plain(w).rstrip(".")) for meaning, words in typed.items() for w in words
    ):
        if meaning not in meanings[word]:
            meanings[word].append(meaning)
    meanings = {word: [word] for word in ("am", "pm", "utc")} | meanings
    either = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True)))
    # The h of 19h30 is left where it is.
    return re.compile(rf"(?<![a-z])(?!(?<=\d)h\d)({either})(?![a-z])\.?"), meanings


def in_english(typed: str, language: Language, today: date) -> Iterator[str]:
    """Each way to read it: in Spanish, mar is Tuesday and March. None, if a word is not of that language."""
    finder, meanings = _vocabulary(language)
    pieces = finder.split(_plain(typed))
    if re.search(r"[^\W\d]", re.sub(r"\dh\d", "", " ".join(pieces[::2]))):
        return
    options = (meanings[piece] if n % 2 else [piece] for n, piece in enumerate(pieces))
    for words in islice(product(*options), _MOST_READINGS):
        text = " ".join(" ".join(words).replace(",", " ").split())
        for pattern, tidy in _TIDYING:
            text = re.sub(pattern, tidy, text)
        # The am of "7 am" is no German preposition.
        if not text.endswith((" at", " the", " of")):
            yield _with_month(text, today)


def _with_month(text: str, today: date) -> str:
    """In "viernes 8 a las 19:00" the 8 is the next such day."""
    found = re.search(rf"\b(?:{_WEEKDAY})(?: the)* (\d\d?)\.?(?= at \d| \d\d?[h:])", text)
    ahead = (today + timedelta(days) for days in range(62))
    if found and (day := next((each for each in ahead if each.day == int(found[1])), None)):
        return f"{text[: found.start(1)]}{day}{text[found.end() :]}"
    return text
