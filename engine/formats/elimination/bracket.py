"""Who belongs in each match of a bracket, worked out from the seeds and the results."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from engine.messages import Text, say
from engine.model import Group, Match

OPEN: Literal["open"] = "open"

Seat = int | Literal["open"] | None
"""A player; `OPEN` while an earlier match is undecided; None if nobody is coming."""


@dataclass(frozen=True, slots=True)
class WinnerOf:
    key: str


@dataclass(frozen=True, slots=True)
class LoserOf:
    key: str


Source = int | WinnerOf | LoserOf | None
"""Where a seat's player comes from."""


def depth(players: int) -> int:
    """How many rounds a knockout of this many takes."""
    return max(1, (players - 1).bit_length())


def seed_order(rounds: int) -> list[int]:
    """The seeds from the top of the sheet down, so that 1 and 2 can meet in the final alone."""
    order = [1]
    for _ in range(rounds):
        order = [seed for better in order for seed in (better, 2 * len(order) + 1 - better)]
    return order


def round_heading(slots: int) -> Text:
    named = {1: say("Final"), 2: say("Semi-finals"), 4: say("Quarter-finals")}
    return named.get(slots, say("Last {n}", n=2 * slots))


def _label(slots: int, n: int) -> Text:
    if slots > 4:
        return say("Last {players}, match {n}", players=2 * slots, n=n)
    return {1: say("Final"), 2: say("Semi-final {n}", n=n), 4: say("Quarter-final {n}", n=n)}[slots]


@dataclass(frozen=True, slots=True)
class Slot:
    key: str
    """The round and the position from the top of the sheet, such as 2.1. Matches store it."""
    round: int
    label: Text
    sources: tuple[Source, Source]
    seats: tuple[Seat, Seat]
    match: Match | None
    """As stored, once it is drawn."""
    winner: Seat
    loser: Seat

    @property
    def ready(self) -> bool:
        return OPEN not in self.seats and bool(self.players)

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.seats if isinstance(seat, int))


class Bracket:
    """Every player here is the present holder of a line: a substitute stands for the one they replaced."""

    def __init__(self, group: Group, third_place: bool) -> None:
        self.holder = group.holders
        lines = list(dict.fromkeys(self.holder.values()))
        self.seed = {player: seed for seed, player in enumerate(lines, 1)}
        self._stored = {match.key: match for match in group.matches}
        self._slots: dict[str, Slot] = {}

        last = depth(len(lines))
        sheet: list[Source] = [lines[seed - 1] if seed <= len(lines) else None for seed in seed_order(last)]
        self.rounds: list[list[Slot]] = []
        for number in range(1, last + 1):
            pairs = list(zip(sheet[::2], sheet[1::2], strict=True))
            self.rounds.append(
                [self._add(number, n, _label(len(pairs), n), pair) for n, pair in enumerate(pairs, 1)]
            )
            sheet = [WinnerOf(slot.key) for slot in self.rounds[-1]]
        # The setting can neither take back a match for third place, nor add one once the final is played.
        final = self.rounds[-1][0].match
        third_place = f"{last}.2" in self._stored or (third_place and not (final and final.result))
        self.third_place = None
        if third_place and len(lines) > 3:
            a, b = self.rounds[-2]
            self.third_place = self._add(last, 2, say("Third place"), (LoserOf(a.key), LoserOf(b.key)))
            self.rounds[-1].append(self.third_place)

    def __iter__(self) -> Iterator[Slot]:
        return iter(self._slots.values())

    def feeding(self, slot: Slot) -> list[Slot]:
        """For each seat, the slot that fills it. The first round has none."""
        return [self._slots[source.key] for source in slot.sources if isinstance(source, WinnerOf | LoserOf)]

    def _add(self, number: int, position: int, label: Text, sources: tuple[Source, Source]) -> Slot:
        key, seats = f"{number}.{position}", (self._seat(sources[0]), self._seat(sources[1]))
        match = self._stored.get(key)
        self._slots[key] = Slot(key, number, label, sources, seats, match, *self._outcome(seats, match))
        return self._slots[key]

    def _seat(self, source: Source) -> Seat:
        if isinstance(source, WinnerOf):
            return self._slots[source.key].winner
        return self._slots[source.key].loser if isinstance(source, LoserOf) else source

    def _outcome(self, seats: tuple[Seat, Seat], match: Match | None) -> tuple[Seat, Seat]:
        if None in seats:
            return seats[1] if seats[0] is None else seats[0], None
        if match is None or match.result is None or {self.holder.get(s) for s in match.seats} != set(seats):
            return OPEN, OPEN
        first, second = (self.holder[seat] for seat in match.seats)
        if not any(match.result.places):
            return None, None
        return (first, second) if match.result.places[0] == 1 else (second, first)
