"""A group's matches as one line for each player, which pairing, tie-breaks and TRF all read."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import NamedTuple, TypeVar

from engine.formats.base import seeded
from engine.formats.swiss.settings import USUAL_FLOOR, SwissSettings
from engine.model import Entrant, Group
from engine.points import Points, exact
from engine.scoring.best_of import duel
from engine.scoring.duel import DuelSettings
from engine.settings.base import Worth

T = TypeVar("T")

# The marks are TRF's: 1 = 0 played, + - forfeit, U the bye, H a half-point bye, Z absent, ? no result yet.
MET = "1=0?"
"""The marks of a meeting. A forfeit is none."""
_GAME_MARKS: dict[tuple[int, ...], tuple[str, str]] = {
    (1, 2): ("1", "0"),
    (2, 1): ("0", "1"),
    (1, 1): ("=", "="),
    (2, 2): ("0", "0"),
    (1, 0): ("+", "-"),
    (0, 1): ("-", "+"),
    (0, 0): ("-", "-"),
    (): ("?", "?"),
}
_LONE_MARKS = {"bye": "U", "half-bye": "H", "absent": "Z"}


class ReportedSettings(SwissSettings):
    """With what another program's tournament report can state, and an event here cannot."""

    bye_points: Worth
    round_robin: bool


class Line(NamedTuple):
    """One player's rounds. The three sequences run in step."""

    entrant: Entrant
    marks: str
    opponents: list[int]
    """Indexes of other lines; -1 for none."""
    seats: str
    """W or B, also in a forfeit; x without an opponent."""
    requested: int
    """The half-point byes that the player asked for, as opposed to those of a late entry."""


@dataclass(frozen=True, slots=True, eq=False)
class Player:
    """All that pairing needs to know."""

    id: int
    rating: int | None = None
    score: Points = 0
    colours: str = ""
    """W or B for each round played, x for any other."""
    met: Counter[int] = field(default_factory=Counter)
    byes: int = 0
    unplayed_points: bool = False
    """Has had a forfeit win or a half-point bye."""
    unfinished: int = 0
    """Games without a result, which the score counts as draws."""


class Wallchart:
    """The lines in seeding order. Scores are integers: `unit` of them make a point."""

    def __init__(self, group: Group, worth: DuelSettings, late_entry_byes: int, before: int | None) -> None:
        """Take the rounds before the one given, or else those that have opened."""
        if before is None:
            before = 1 + max([group.round, *{m.round for m in group.matches if m.result is not None}])
        reported = worth if isinstance(worth, ReportedSettings) else None
        self._group, self._settings = group, worth
        self.floor: Fraction = worth.percentage_floor if isinstance(worth, SwissSettings) else USUAL_FLOOR
        self.round_robin = reported is not None and reported.round_robin
        bye = reported.bye_points if reported else worth.bye_worth
        amounts = (worth.win_points, worth.draw_points, worth.loss_points, bye)
        self.unit: int = lcm(*(x.denominator for x in (*amounts, *(e.adjustment for e in group.entrants))))
        self.win, self.draw, self.loss, self.bye = (int(amount * self.unit) for amount in amounts)
        self.worth = dict.fromkeys("1+", self.win) | dict.fromkeys("=H", self.draw) | {"0": self.loss}
        self.worth |= dict.fromkeys("Z?", 0) | {"U": self.bye, "-": int(worth.forfeit_points * self.unit)}
        numbers = sorted({match.round for match in group.matches if match.round < before})
        self.numbers = numbers
        self.rounds = len(numbers)
        self.skipped = before - 1 - self.rounds
        """Round numbers without any match, which count for nothing."""
        self.lines = _lines(group, numbers, late_entry_byes)
        self.scores = self.by_marks(self.score)
        """Without staff's adjustments."""

    def score(self, marks: str) -> int:
        return sum(map(self.worth.__getitem__, marks))

    def by_marks(self, figure: Callable[[str], T]) -> list[T]:
        """A figure for each line, worked out once for all who have the same results."""
        known = {marks: figure(marks) for marks in {line.marks for line in self.lines}}
        return [known[line.marks] for line in self.lines]

    @cached_property
    def games(self) -> list[list[int]]:
        """For each line, the games won, drawn and lost."""
        scoring, rounds = duel(self._settings), set(self.numbers)
        found = {line.entrant.id: [0, 0, 0] for line in self.lines}
        for match in self._group.matches:
            for seat, entrant in enumerate(match.seats if match.round in rounds else ()):
                for outcome, games in enumerate(scoring.games_of(match, seat)):
                    found[entrant][outcome] += games
        return list(found.values())

    @cached_property
    def half_points(self) -> list[list[int]]:
        """For each line and round, twice the game points that a team made."""
        scoring, boards = duel(self._settings), self._settings.boards
        made = {
            (entrant, match.round): int(2 * points)
            for match in self._group.matches
            for entrant, points in zip(match.seats, scoring.scores(match), strict=False)
        }
        # A late entry's half-point bye is no match.
        return [
            [
                boards if mark == "H" else made.get((line.entrant.id, number), 0)
                for number, mark in zip(self.numbers, line.marks, strict=True)
            ]
            for line in self.lines
        ]

    def points(self, units: int) -> Points:
        return exact(Fraction(units, self.unit))

    def adjustment(self, line: Line) -> int:
        return int(line.entrant.adjustment * self.unit)

    def players(self) -> list[Player]:
        ids = [line.entrant.id for line in self.lines]
        return [
            Player(
                line.entrant.id,
                line.entrant.rating,
                self.points(score + self.adjustment(line) + self.draw * line.marks.count("?")),
                "".join(s if mark in MET else "x" for mark, s in zip(line.marks, line.seats, strict=True)),
                Counter(ids[o] for mark, o in zip(line.marks, line.opponents, strict=True) if mark in MET),
                line.marks.count("U"),
                "+" in line.marks or "H" in line.marks,
                line.marks.count("?"),
            )
            for line, score in zip(self.lines, self.scores, strict=True)
        ]

    def first_colour(self) -> str:
        """The toss of round 1, as its games show it; empty if there were none."""
        paired = (line for line in self.lines if line.marks and line.marks[0] not in "HZ")
        for number, line in enumerate(paired):
            if line.seats[0] != "x":
                return "WB"[(line.seats[0] == "B") != number % 2]
        return ""


def _lines(group: Group, numbers: list[int], late_entry_byes: int) -> list[Line]:
    entrants = seeded(group.entrants)
    row = {entrant.id: index for index, entrant in enumerate(entrants)}
    column = {number: index for index, number in enumerate(numbers)}
    marks = [[" "] * len(numbers) for _ in entrants]
    seats = [["x"] * len(numbers) for _ in entrants]
    opponents = [[-1] * len(numbers) for _ in entrants]
    for match in group.matches:
        if (at := column.get(match.round)) is None:
            continue
        if match.kind != "game":
            marks[row[match.seats[0]]][at] = _LONE_MARKS[match.kind]
            continue
        white, black = row[match.seats[0]], row[match.seats[1]]
        marks[white][at], marks[black][at] = _GAME_MARKS[match.result.places if match.result else ()]
        seats[white][at], seats[black][at] = "W", "B"
        opponents[white][at], opponents[black][at] = black, white
    lines = []
    for index, entrant in enumerate(entrants):
        text = "".join(marks[index])
        requested = text.count("H")
        if late_entry_byes and (entrant.active or text.strip()):
            missed = min(late_entry_byes, len(text) - len(text.lstrip()))
            text = "H" * missed + text[missed:]
        text = text.replace(" ", "Z")
        lines.append(Line(entrant, text, opponents[index], "".join(seats[index]), requested))
    return lines
