"""A group as the search sees it: a whole-number total for each player, and the matches that can add to it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.model import Group, Match
from engine.prospects.endings import Endings

Future = tuple[int, ...]
"""For each open game, the endings that are still being considered."""


class Game(NamedTuple):
    match: Match | None
    """None stands for the player's next match, if it has yet to be drawn."""
    seats: Mapping[int, int]
    """By entrant, for those for whom it counts."""
    endings: Endings


class Split(NamedTuple):
    game: int
    parts: list[int]

    def of(self, future: Future) -> list[Future]:
        return [(*future[: self.game], part, *future[self.game + 1 :]) for part in self.parts]


class Race:
    def __init__(
        self,
        group: Group,
        totals: Mapping[int, int],
        games: Sequence[Game],
        undrawn: Mapping[int, tuple[int, int]],
        unit: int = 1,
    ) -> None:
        self.group = group
        self.totals = totals
        self.games = games
        self.undrawn = undrawn
        """The least and the most that each player can gain in rounds that have yet to be drawn."""
        self.unit = unit
        """So much of a total makes a point."""
        self.open: Future = tuple(game.endings.every for game in games)
        self.seats: dict[int, list[tuple[int, int, Endings]]] = {entrant: [] for entrant in totals}
        """For each player: the index of each of their games, their seat in it, and its endings."""
        for index, game in enumerate(games):
            for entrant, seat in game.seats.items():
                self.seats[entrant].append((index, seat, game.endings))

    def span(self, entrant: int, future: Future) -> tuple[int, int]:
        """The least and the most that they have after the open games."""
        low = high = self.totals[entrant]
        for index, seat, endings in self.seats[entrant]:
            least, most = endings.span(seat, future[index])
            low += least
            high += most
        return low, high

    def split(self, entrants: Iterable[int], future: Future) -> Split | None:
        """The first game that can still end in ways that differ for one of these players."""
        for entrant in entrants:
            for index, seat, endings in self.seats[entrant]:
                if len(parts := endings.split(seat, future[index])) > 1:
                    return Split(index, parts)
        return None

    def played_out(self, future: Future) -> Group:
        """The group after one of these futures."""
        results = {
            id(game.match): game.endings.among(mask)[0].result
            for game, mask in zip(self.games, future, strict=True)
        }
        matches = (m._replace(result=results[id(m)]) if id(m) in results else m for m in self.group.matches)
        return replace(self.group, matches=tuple(matches))


def open_matches(group: Group) -> list[Match]:
    return [match for match in group.matches if match.kind == "game" and match.result is None]
