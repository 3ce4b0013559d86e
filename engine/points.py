"""Exact numbers for points and scores."""

import re
from collections.abc import Iterable
from fractions import Fraction
from math import lcm

from engine.errors import Refusal
from engine.languages import spoken
from engine.limits import MAX_SCORE
from engine.messages import Text, say, sentences

Points = int | Fraction

_NUMBER = re.compile(r"([+-]?)(?:(\d{1,9})?\s*(½|(?<!\d)1/2)|(\d{0,9}[.,]\d{1,2}|\d{1,9}))")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,'’\s])\d{3}(?:\1\d{3})?")
_WITH_DOTS = re.compile(r"[+-]?[1-9]\d{0,2}(\.\d{3}){1,2}")
_DOTTED = re.compile(r"[+-]?[1-9]\d{0,2}\.\d00")


def exact(value: Points) -> Points:
    """Whole numbers as `int`, which adds and compares many times faster than `Fraction`."""
    return value.numerator if value.denominator == 1 else value


class Scale:
    """Turns points into whole numbers and back, because adding and sorting fractions is slow."""

    def __init__(self, awards: Iterable[Points], ties: int = 1) -> None:
        """An award may be shared by up to `ties` players."""
        self._unit = lcm(*(award.denominator for award in awards)) * lcm(*range(1, ties + 1))
        self._points: dict[int, Points] = {}

    def whole(self, points: Points) -> int:
        return points.numerator * self._unit // points.denominator

    def points(self, whole: int) -> Points:
        if whole not in self._points:
            self._points[whole] = exact(Fraction(whole, self._unit))
        return self._points[whole]


def read_points(typed: str, advice: Text = "") -> Points:
    """Read 3, -1, 1.5, 1,5, 1½, 1 1/2, 45,000 or 45 000, and in German 45.000. Raises `Refusal` for anything else."""
    plain = typed.strip().replace("−", "-")
    if grouped := _GROUPED.fullmatch(plain):
        plain = plain.replace(grouped[1], "")
    if _WITH_DOTS.fullmatch(plain) and spoken().grouped(1000) == "1.000":
        plain = plain.replace(".", "")
    if _DOTTED.fullmatch(plain):
        raise Refusal(
            "“{typed}” could mean two things. Write {large} or {small}.",
            typed=plain,
            large=plain.replace(".", ""),
            small=plain.rstrip("0").rstrip("."),
        )
    found = _NUMBER.fullmatch(plain)
    if not found:
        fault = say("“{typed}” is not a number.", typed=typed.strip()[:20])
        raise Refusal(sentences(fault, advice or say("Write it like 3, 0 or 1.5.")))
    sign, whole, half, decimal = found.groups()
    value = int(whole or 0) + Fraction(1, 2) if half else Fraction(decimal.replace(",", "."))
    if value > MAX_SCORE:
        raise Refusal("{typed} is too large: the limit is {most:,}.", typed=typed.strip(), most=MAX_SCORE)
    return exact(-value if sign == "-" else value)
