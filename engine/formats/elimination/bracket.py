"""Who belongs in each match of a knockout, worked out from the seeds and the results.

A stored match is tied to its slot by its label, which is unique in its round and outlives any correction.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from engine.model import Group, Match

THIRD_PLACE = "Third place"
OPEN: Literal["open"] = "open"

Seat = int | Literal["open"] | None
"""A player; `OPEN` while an earlier match is undecided; None if nobody is coming."""


def depth(players: int) -> int:
    """How many rounds a knockout of this many takes."""
    return max(1, (players - 1).bit_length())


def seed_order(rounds: int) -> list[int]:
    """The seeds from the top of the sheet down, so that 1 and 2 can meet in the final alone."""
    order = [1]
    for _ in range(rounds):
        order = [seed for better in order for seed in (better, 2 * len(order) + 1 - better)]
    return order


def slot_label(slots: int, index: int) -> str:
    if slots == 1:
        return "Final"
    name = {2: "Semi-final", 4: "Quarter-final"}.get(slots, f"Last {2 * slots}, match")
    return f"{name} {index + 1}"


@dataclass(frozen=True, slots=True)
class Slot:
    round: int
    label: str
    seats: tuple[Seat, Seat]
    match: Match | None
    """As stored, once the round is drawn."""
    winner: Seat
    loser: Seat
    sources: tuple["Slot", ...]
    """For each seat, the slot that fills it. The first round has none."""

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.seats if isinstance(seat, int))


class Bracket:
    """Every player here is the present holder of a line: a substitute stands for the one they replaced."""

    def __init__(self, group: Group, third_place: bool) -> None:
        self.holder: dict[int, int] = {}
        for e in reversed(group.entrants):
            self.holder[e.id] = e.id if e.replaced_by is None else self.holder[e.replaced_by]
        substitutes = {e.replaced_by for e in group.entrants}
        lines = [self.holder[e.id] for e in group.entrants if e.id not in substitutes]
        self.seed = {player: seed for seed, player in enumerate(lines, 1)}
        self._stored = {(match.round, match.label): match for match in group.matches}

        last = depth(len(lines))
        sheet = [lines[seed - 1] if seed <= len(lines) else None for seed in seed_order(last)]
        self.rounds = [[self._opening(sheet, index) for index in range(len(sheet) // 2)]]
        for number in range(2, last + 1):
            pairs = list(zip(self.rounds[-1][::2], self.rounds[-1][1::2], strict=True))
            self.rounds.append(
                [
                    self._slot(number, slot_label(len(pairs), index), (a.winner, b.winner), (a, b))
                    for index, (a, b) in enumerate(pairs)
                ]
            )
        # A last round that is already drawn overrules the setting.
        if self.rounds[-1][0].match is not None:
            third_place = (last, THIRD_PLACE) in self._stored
        if third_place and len(lines) > 3:
            a, b = self.rounds[-2]
            self.rounds[-1].append(self._slot(last, THIRD_PLACE, (a.loser, b.loser), (a, b)))

    def __iter__(self) -> Iterator[Slot]:
        return (slot for slots in self.rounds for slot in slots)

    def _opening(self, sheet: list[int | None], index: int) -> Slot:
        label = slot_label(len(sheet) // 2, index)
        seats = sheet[2 * index : 2 * index + 2]
        # Staff may have changed the first round by hand, and then that is the draw.
        if match := self._stored.get((1, label)):
            seats = [*(self.holder[seat] for seat in match.seats), None]
        return self._slot(1, label, (seats[0], seats[1]), ())

    def _slot(self, number: int, label: str, seats: tuple[Seat, Seat], sources: tuple[Slot, ...]) -> Slot:
        match = self._stored.get((number, label))
        return Slot(number, label, seats, match, *self._outcome(seats, match), sources)

    def _outcome(self, seats: tuple[Seat, Seat], match: Match | None) -> tuple[Seat, Seat]:
        if None in seats:
            return seats[1] if seats[0] is None else seats[0], None
        if match is None or match.result is None or {self.holder[s] for s in match.seats} != set(seats):
            return OPEN, OPEN
        first, second = (self.holder[seat] for seat in match.seats)
        if not any(match.result.places):
            return None, None
        return (first, second) if match.result.places[0] == 1 else (second, first)
