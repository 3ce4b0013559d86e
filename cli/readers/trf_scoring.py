"""What the results of a TRF are worth: as it states, or as its points column shows."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from engine.errors import Refusal
from engine.messages import Text, say
from engine.points import Points, read_points
from league.files.reading.rows import at_line

Scoring = tuple[Points, Points, Points]
"""Points for a win, a draw and a loss."""

Prices = dict[str, tuple[int, Points]]
"""For each mark that the file prices: the line, and the points."""

_CHESS: Scoring = (1, Fraction(1, 2), 0)
_USUAL: tuple[Scoring, ...] = (_CHESS, (3, 1, 0), (2, 1, 0), (3, 2, 1))
# The codes of records 162 and XXS, as our marks. A game's code may begin with its colour.
_CODES = {side + code: mark for side in ("", "W", "B") for code, mark in zip("WDL", "1=0", strict=True)}
_CODES |= {"P": "U", "PAB": "U", "FPB": "F", "HPB": "H", "FW": "+", "FL": "-", "A": "Z", "Z": "Z", "ZPB": "Z"}
# bbpPairings has a record for each.
_RECORDS = {f"BB{code}": mark for code, mark in zip("WDLZFU", "1=0Z-U", strict=True)}
PRICE_RECORDS = ("162", "XXS", *_RECORDS)


class Total(NamedTuple):
    line: int
    start: int
    points: Points | None
    sure: Counter[str]
    maybe: Counter[str]
    """The points column may or may not count open games, and byes that are booked for later rounds."""


def read_prices(prices: Prices, line: int, code: str, value: str) -> None:
    named = re.findall(r"\b([A-Z]{1,3})[= ]*([^\sA-Z=]+)", value.upper())
    stated = (
        [(_RECORDS[code], value)] if code in _RECORDS else [(_CODES[n], x) for n, x in named if n in _CODES]
    )
    for mark, amount in stated:
        if not -100 <= (points := read_points(amount)) <= 100:
            raise Refusal("a result cannot be worth {typed} points; the limit is 100.", typed=amount)
        if (other := prices.setdefault(mark, (line, points))[1]) != points:
            raise Refusal("the result {mark} is given both {a} and {b}.", mark=mark, a=other, b=points)


def scoring_of(prices: Prices, totals: Sequence[Total], notes: list[Text]) -> tuple[Scoring, Points]:
    """With the points for the bye. Raises `Refusal` if no scoring that Roundkeeper has gives the totals."""
    stated = {mark: points for mark, (_, points) in prices.items()}
    own = (stated.get("1", 1), stated.get("=", _CHESS[1]), stated.get("0", 0))
    scorings = [own] if stated else _USUAL
    # Unless it is stated, the bye is a win, or else a draw, or else nothing.
    options = [(each, stated.get("U", (*each[:2], 0)[rank])) for rank in range(3) for each in scorings]
    faults = {option: list(_miscounts(totals, _worth(*option))) for option in dict.fromkeys(options)}
    scoring, bye = best = min(faults, key=lambda option: len(faults[option]))
    used, worth = {mark for total in totals for mark in (*total.sure, *total.maybe)}, _worth(*best)
    for mark, (line, points) in prices.items():
        if mark in used and points != (n := worth[mark]):
            fault = say(
                "the result {x} is given {a}, but Roundkeeper can only score it as {n}.",
                x=mark,
                a=points,
                n=n,
            )
            raise Refusal(at_line(line, fault))
    if faults[best]:
        raise Refusal(faults[best][0])
    if bye != scoring[0] and any("F" in total.sure for total in totals):
        raise Refusal(
            "Roundkeeper cannot score a full-point bye (F) beside a bye (U) that is worth {n}.", n=bye
        )
    if bye != scoring[0] and "U" not in stated:
        notes.append(say("By the points column, the bye is worth {n}.", n=bye))
    return best


def _worth(scoring: Scoring, bye: Points) -> dict[str, Points]:
    win, draw, loss = scoring
    return dict.fromkeys("1+F", win) | dict.fromkeys("=H?", draw) | {"0": loss, "-": 0, "Z": 0, "U": bye}


def _miscounts(totals: Sequence[Total], worth: dict[str, Points]) -> Iterator[Text]:
    for line, start, points, *counts in totals:
        sure, maybe = (sum(worth[mark] * n for mark, n in each.items()) for each in counts)
        if points is not None and not min(0, maybe) <= points - sure <= max(0, maybe):
            yield say(
                "Line {line}: player {who} has {given} in the points column, but the results add up to {sum}.",
                line=line,
                who=start,
                given=points,
                sum=sure,
            )
