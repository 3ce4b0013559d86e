"""The languages, and which of them is being spoken. Each is a folder in `locales`, named as Babel names it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import date, datetime
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import Literal

from babel import Locale, dates, lists, numbers

from engine import catalogues
from engine.catalogues import Catalogue
from engine.text import number, unaccented

DateStyle = Literal["day", "short day", "whole day", "short date"]

_ENGLISH_DATES = {
    "day": "d MMMM y",
    "short day": "EEE dd MMM",
    "whole day": "EEEE d MMMM y",
    "short date": "EEE d MMM y",
}


@dataclass(frozen=True)
class Language:
    code: str
    """As the setting has it, such as pt-BR."""

    @cached_property
    def locale(self) -> Locale:
        return Locale.parse("en-GB" if self == ENGLISH else self.code, sep="-")

    @property
    def words(self) -> Catalogue:
        return catalogues.load(self.code)

    @property
    def name(self) -> str:
        """In itself."""
        return str(Locale(self.locale.language).get_display_name())

    def __reduce__(self) -> tuple[object, ...]:
        return language, (self.code,)

    def counted(self, one: str, many: str, n: int | Fraction) -> str:
        """gettext counts in whole numbers, so a fraction goes by one that takes the same form."""
        if isinstance(n, Fraction):
            form = self.locale.plural_form(float(n))
            n = next((each for each in (2, 5, 1) if self.locale.plural_form(each) == form), 2)
            return self.words.counted(one, many, n, exactly=False)
        return self.words.counted(one, many, n, exactly=True)

    def number(self, value: int | Fraction | float) -> str:
        return self.decimal(number(value))

    def decimal(self, written: str) -> str:
        return written.replace(".", numbers.get_decimal_symbol(self.locale)) if "." in written else written

    def grouped(self, value: int) -> str:
        return str(value) if abs(value) < 1000 else numbers.format_decimal(value, locale=self.locale)

    def listed(self, items: Sequence[str], last: str) -> str:
        return lists.format_list(items, "or" if last == "or" else "standard", self.locale)

    def date(self, day: date, style: DateStyle) -> str:
        if self == ENGLISH:
            return dates.format_date(day, _ENGLISH_DATES[style], "en")
        if style in ("day", "whole day"):
            return dates.format_date(day, "long" if style == "day" else "full", self.locale)
        skeleton = "MMMEd" if style == "short day" else "yMMMEd"
        return dates.format_skeleton(skeleton, datetime.combine(day, datetime.min.time()), locale=self.locale)

    def weekday(self, index: int) -> str:
        return str(self.locale.days["format"]["wide"][index])


ENGLISH = Language("en")
_spoken: ContextVar[Language] = ContextVar("language", default=ENGLISH)


@cache
def known() -> dict[str, Language]:
    return {"en": ENGLISH} | {code: Language(code) for code in catalogues.codes()}


@lru_cache(maxsize=64)
def closest(tag: str) -> Language | None:
    """For a locale as Discord or a browser names it: es-419 is Spanish."""
    own = {code.lower(): each for code, each in known().items()}
    tag = tag.lower().replace("_", "-")
    alike = (each for code, each in own.items() if code.partition("-")[0] == tag.partition("-")[0])
    return own.get(tag) or next(alike, None)


def language(code: str) -> Language:
    """An event can come from a host that has a language which this one lacks."""
    return known().get(code, ENGLISH)


def named(typed: str) -> Language | None:
    """By its code, or by its name in any of them."""
    text = unaccented(typed.strip())
    for each in known().values():
        names = (other.locale.languages[each.locale.language] for other in known().values())
        if text in map(unaccented, (*names, str(each.locale.get_display_name()))):
            return each
    return closest(text) if re.fullmatch(r"[a-z]{2,3}([-_]\w{2,3})?", text) else None


def spoken() -> Language:
    """English, unless a reply, a post or a page is being made. Tasks and workers' jobs inherit it."""
    return _spoken.get()


def speak(chosen: Language) -> None:
    """Until the task or the `speaking` around this ends."""
    _spoken.set(chosen)


@contextmanager
def speaking(chosen: Language) -> Iterator[None]:
    token = _spoken.set(chosen)
    try:
        yield
    finally:
        _spoken.reset(token)
