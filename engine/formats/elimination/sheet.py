"""The empty sheet of a bracket: its matches, and where the players of each come from."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from engine.diagrams import Side
from engine.formats.elimination.losers_routes import masks
from engine.messages import Text, say

GRAND_FINAL, RESET = say("Grand final"), say("Grand final reset")
LOSERS_FINAL = say("Losers' final")


@dataclass(frozen=True, slots=True)
class WinnerOf:
    key: str


@dataclass(frozen=True, slots=True)
class LoserOf:
    key: str


Source = int | WinnerOf | LoserOf | None
"""Where a seat's player comes from: a seed, counted from 1, or another match. None is nobody."""


class Box(NamedTuple):
    """One match on the sheet. It comes after those that feed it."""

    key: str
    """The round and the position in it, such as 2.1. The winners' side comes first. Matches store it."""
    round: int
    side: Side
    label: Text
    sources: tuple[Source, Source]


class Routes:
    """Where the winner and the loser of each box go."""

    def __init__(self, boxes: Sequence[Box]) -> None:
        self.boxes = boxes
        self._position = {box.key: n for n, box in enumerate(boxes)}
        self._next: dict[int, list[int]] = defaultdict(list)
        for n, box in enumerate(boxes):
            for source in box.sources:
                if isinstance(source, WinnerOf | LoserOf):
                    self._next[self._position[source.key]].append(n)

    def onward_from(self, keys: Iterable[str]) -> list[Box]:
        """Those of these that are on the sheet, and every box that their players can reach, in order."""
        reached, front = set[int](), {self._position[key] for key in keys if key in self._position}
        while front:
            reached |= front
            front = {later for n in front for later in self._next[n]} - reached
        return [self.boxes[n] for n in sorted(reached)]


def depth(players: int) -> int:
    """How many rounds a knockout of this many takes."""
    return max(1, (players - 1).bit_length())


def seed_order(rounds: int) -> list[int]:
    """The seeds from the top of the sheet down, so that 1 and 2 can meet in the final alone."""
    order = [1]
    for _ in range(rounds):
        order = [seed for better in order for seed in (better, 2 * len(order) + 1 - better)]
    return order


def round_heading(matches: int) -> Text:
    named = {1: say("Final"), 2: say("Semi-finals"), 4: say("Quarter-finals"), 8: say("Last 16")}
    return named.get(matches, say("Last {n}", n=2 * matches))


def _label(matches: int, n: int) -> Text:
    if matches == 8:
        # Most languages have a word for this round.
        return say("Last 16, match {n}", n=n)
    if matches > 4:
        return say("Last {players}, match {n}", players=2 * matches, n=n)
    return {1: say("Final"), 2: say("Semi-final {n}", n=n), 4: say("Quarter-final {n}", n=n)}[matches]


def _winners_label(matches: int, n: int) -> Text:
    if matches > 4:
        return say("Winners' last {players}, match {n}", players=2 * matches, n=n)
    if matches == 4:
        return say("Winners' quarter-final {n}", n=n)
    return say("Winners' semi-final {n}", n=n) if matches == 2 else say("Winners' final")


def _losers_label(left: int, n: int) -> Text:
    """`left` is how many players a full sheet still has, on both sides."""
    if left > 6:
        return say("Losers' top {players}, match {n}", players=left, n=n)
    return {3: LOSERS_FINAL, 4: say("Losers' semi-final"), 6: say("Losers' quarter-final {n}", n=n)}[left]


def _pairs(line: list[Source]) -> list[tuple[Source, Source]]:
    return list(zip(line[::2], line[1::2], strict=True))


@lru_cache(maxsize=32)
def single_sheet(players: int) -> tuple[Box, ...]:
    line: list[Source] = [seed if seed <= players else None for seed in seed_order(depth(players))]
    boxes: list[Box] = []
    for number in range(1, depth(players) + 1):
        pairs = _pairs(line)
        own = [
            Box(f"{number}.{n}", number, "winners", _label(len(pairs), n), pair)
            for n, pair in enumerate(pairs, 1)
        ]
        boxes += own
        line = [WinnerOf(box.key) for box in own]
    return tuple(boxes)


def third_place_box(players: int) -> Box:
    last = depth(players)
    beaten = LoserOf(f"{last - 1}.1"), LoserOf(f"{last - 1}.2")
    return Box(f"{last}.2", last, "winners", say("Third place"), beaten)


@lru_cache(maxsize=32)
def double_sheet(players: int) -> tuple[Box, ...]:
    """It ends with the grand final. Each match is in the round after the latest that feeds it."""
    last = depth(players)
    winners: list[list[Box]] = [[] for _ in range(last)]
    for box in single_sheet(players):
        own = winners[box.round - 1]
        own.append(box._replace(label=_winners_label(2 ** (last - box.round), len(own) + 1)))
    drops: list[list[Source]] = [
        [LoserOf(own[slot ^ mask].key) for slot in range(len(own))]
        for own, mask in zip(winners, masks(last), strict=True)
    ]
    boxes, survivors, left = [box for own in winners for box in own], drops[0], 2**last
    for number in range(2, 2 * last):
        pairs = list(zip(drops[number // 2], survivors, strict=True)) if number % 2 else _pairs(survivors)
        above = len(winners[number - 1]) if number <= last else 0
        own = [
            Box(f"{number}.{above + n}", number, "losers", _losers_label(left, n), pair)
            for n, pair in enumerate(pairs, 1)
        ]
        boxes += own
        survivors, left = [WinnerOf(box.key) for box in own], left - len(own)
    champions = WinnerOf(winners[-1][0].key), survivors[0]
    final = Box(f"{2 * last}.1", 2 * last, "final", GRAND_FINAL, champions)
    return (*sorted(boxes, key=lambda box: box.round), final)


def reset_box(final: Box, *, needed: bool) -> Box:
    """The winners' champion keeps the first seat."""
    sources: tuple[Source, Source] = (LoserOf(final.key), WinnerOf(final.key)) if needed else (None, None)
    return Box(f"{final.round + 1}.1", final.round + 1, "final", RESET, sources)


def without_byes(sheet: Iterable[Box]) -> tuple[Box, ...]:
    """The matches that have two players. Whoever has a bye comes straight from where they were before it."""
    onward: dict[Source, Source] = {}
    games = []
    for box in sheet:
        first, second = (onward.get(source, source) for source in box.sources)
        if first is None or second is None:
            onward |= {WinnerOf(box.key): first or second, LoserOf(box.key): None}
        else:
            games.append(box._replace(sources=(first, second)))
    return tuple(games)


@lru_cache(maxsize=32)
def double_games(players: int) -> tuple[Box, ...]:
    return without_byes(double_sheet(players))
