"""Exact numbers for points and scores."""

import re
from fractions import Fraction

from engine.errors import Refusal
from engine.limits import MAX_SCORE

Points = int | Fraction

_NUMBER = re.compile(r"([+-]?)(?:(\d{1,9})?\s*(½|(?<!\d)1/2)|(\d{0,9}[.,]\d{1,2}|\d{1,9}))")


def exact(value: Points) -> Points:
    """Whole numbers as `int`, which adds and compares many times faster than `Fraction`."""
    return value.numerator if value.denominator == 1 else value


def read_points(typed: str) -> Points:
    """Read 3, -1, 1.5, 1,5, 1½ or 1 1/2. Raises `Refusal` for anything else."""
    found = _NUMBER.fullmatch(typed.strip().replace("−", "-"))
    if not found:
        raise Refusal("“{typed}” is not a number. Write it like 3, 0 or 1.5.", typed=typed.strip()[:20])
    sign, whole, half, decimal = found.groups()
    value = int(whole or 0) + Fraction(1, 2) if half else Fraction(decimal.replace(",", "."))
    if value > MAX_SCORE:
        raise Refusal("{typed} is too large: the limit is {most:,}.", typed=typed.strip(), most=MAX_SCORE)
    return exact(-value if sign == "-" else value)
