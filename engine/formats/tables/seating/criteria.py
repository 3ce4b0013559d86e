"""The nine VEKN seating criteria, the three of pods, and the tally of a seating that they are read from."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import pstdev

from engine.formats.tables.seating.rotas import Round

# Indices into a tuple of nine figures; a criterion's number is one more.
SAME_PREY, ALWAYS_MEET, VPS, MEETINGS, FIFTH_SEAT, SAME_POSITION, SAME_SEAT, TRANSFERS, SAME_KIND = range(9)
DEVIATIONS = (VPS, TRANSFERS)
TOLERANCE = 1e-9
"""Deviations that are closer than this are equal."""

PREY, PREDATOR, GRAND_PREY, GRAND_PREDATOR, ACROSS = range(5)
FIFTH = 4
"""Seats count from 0."""

Figures = tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Rules:
    """Stored digests are made of its `repr`, so it and its fields keep their names."""

    size: int
    """The largest table."""
    order: tuple[int, ...]
    """The criteria that count, the weightiest first."""

    @property
    def preying(self) -> bool:
        return SAME_PREY in self.order

    @property
    def shown(self) -> tuple[int, ...]:
        """VTES criteria keep their official numbers in either order."""
        return tuple(range(9)) if self.preying else self.order

    def rank(self, figures: Sequence[float]) -> Figures:
        """A key by which the better seating sorts first."""
        return tuple(round(figures[criterion], 9) for criterion in self.order)

    def repeat_costs(self, criterion: int, rounds: int) -> list[int]:
        """What something adds to a criterion by happening 0, 1, 2, … times.

        Past three rounds, a plain count would reward seating the same people together again and again.
        """
        plain = rounds <= 3 and (self.preying or criterion != MEETINGS)
        return [int(times > 1) if plain else times * (times - 1) // 2 for times in range(rounds + 2)]


ORDERS = {"vekn": Rules(5, (0, 1, 2, 3, 4, 5, 6, 7, 8)), "variety": Rules(5, (0, 1, 3, 2, 4, 5, 6, 7, 8))}


def pod_rules(size: int) -> Rules:
    """A table offers as many VPs as it has seats, so that criterion also evens out table sizes."""
    return Rules(size, (MEETINGS, VPS, SAME_SEAT))


def transfers(seat: int) -> int:
    return min(seat + 1, 4)


def ring(table: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Each predator with their prey."""
    return zip(table, (*table[1:], table[0]), strict=True)


def position(size: int, seat: int, other: int) -> int:
    """What the player in `other` is to the player in `seat`."""
    ahead = (other - seat) % size
    if ahead == 1:
        return PREY
    if ahead == size - 1:
        return PREDATOR
    if size == 5:
        return GRAND_PREY if ahead == 2 else GRAND_PREDATOR
    return ACROSS


class Tally:
    """Everything that happens in a seating, and how often. A pair has its lower number first."""

    def __init__(self, rounds: Sequence[Round], rules: Rules) -> None:
        self.rules = rules
        self.rounds = len(rounds)
        self.meetings: Counter[tuple[int, int]] = Counter()
        self.positions: Counter[tuple[int, int, int]] = Counter()
        self.preys: Counter[tuple[int, int]] = Counter()
        self.seats: Counter[tuple[int, int]] = Counter()
        self.games: Counter[int] = Counter()
        self.totals: dict[int, Counter[int]] = {VPS: Counter(), TRANSFERS: Counter()}
        self._misses: dict[int, list[tuple[tuple[int, ...], int]]] = {}
        by_size = defaultdict(list)
        for tables in rounds:
            for table in tables:
                by_size[len(table)].append(table)
        for alike in by_size.values():
            self._add(list(zip(*alike, strict=True)))

    def _add(self, columns: Sequence[Sequence[int]]) -> None:
        """Count tables of one size seat by seat, which keeps the long loops inside `Counter`."""
        size = len(columns)
        for seat, column in enumerate(columns):
            for player, times in Counter(column).items():
                self.seats[player, seat] += times
                self.games[player] += times
                self.totals[VPS][player] += times * size
                self.totals[TRANSFERS][player] += times * transfers(seat)
            if self.rules.preying:
                self.preys.update(zip(column, columns[(seat + 1) % size], strict=True))
        for seat, other in combinations(range(size), 2):
            pairs = list(zip(columns[seat], columns[other], strict=True))
            self.meetings.update([(a, b) if a < b else (b, a) for a, b in pairs])
            if self.rules.preying:
                there, back = position(size, seat, other), position(size, other, seat)
                self.positions.update([(a, b, there) if a < b else (b, a, back) for a, b in pairs])

    def misses(self, criterion: int) -> list[tuple[tuple[int, ...], int]]:
        """What is repeated against a criterion that counts repeats, and how many times it happens."""
        if criterion not in self._misses:
            least = max(self.rounds, 2) if criterion == ALWAYS_MEET else 2
            self._misses[criterion] = [miss for miss in self._counts(criterion) if miss[1] >= least]
        return self._misses[criterion]

    def _counts(self, criterion: int) -> Iterable[tuple[tuple[int, ...], int]]:
        if criterion == FIFTH_SEAT:
            return (item for item in self.seats.items() if item[0][1] == FIFTH)
        if criterion == SAME_KIND:
            return self._kinds()
        if criterion in (ALWAYS_MEET, MEETINGS):
            return self.meetings.items()
        if criterion == SAME_POSITION:
            return self.positions.items()
        return (self.preys if criterion == SAME_PREY else self.seats).items()

    def _kinds(self) -> Iterable[tuple[tuple[int, int, bool], int]]:
        for (a, b), times in self.meetings.items():
            if times > 1:
                adjacent = self.positions.get((a, b, PREY), 0) + self.positions.get((a, b, PREDATOR), 0)
                yield (a, b, True), adjacent
                yield (a, b, False), times - adjacent

    def figure(self, criterion: int) -> float:
        if criterion in DEVIATIONS:
            means = [total / self.games[player] for player, total in self.totals[criterion].items()]
            return pstdev(means) if means else 0.0
        if criterion == ALWAYS_MEET:
            return len(self.misses(criterion))
        costs = self.rules.repeat_costs(criterion, self.rounds)
        return sum(costs[times] for _, times in self.misses(criterion))

    def figures(self) -> Figures:
        """All nine; those that the rules do not use are 0."""
        return tuple(self.figure(criterion) if criterion in self.rules.order else 0 for criterion in range(9))

    def inversions(self) -> list[tuple[int, int]]:
        """Pairs in which each preys on the other at some time."""
        return [(a, b) for a, b in self.preys if a < b and (b, a) in self.preys]
