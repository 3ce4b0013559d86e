"""Who plays for a team in one round."""

from collections.abc import Collection, Sequence
from typing import NamedTuple


class StandIn(NamedTuple):
    person: int
    regular: int | None
    """None fills a place that the team has nobody for."""


class Squad(NamedTuple):
    """All who could play for a team in a round."""

    roster: Sequence[int]
    """In the order of the line-up."""
    stand_ins: Sequence[StandIn] = ()
    away: Collection[int] = ()
    taken: Collection[int] = ()
    """Who has played for another team in it."""

    @property
    def in_order(self) -> list[int]:
        """A stand-in has the regular's place."""
        swaps = {each.regular: each.person for each in self.stand_ins if each.regular in self.roster}
        extra = [each.person for each in self.stand_ins if each.person not in swaps.values()]
        moved_up = set(swaps.values()) - swaps.keys()
        people = [swaps.get(each, each) for each in self.roster if each not in moved_up]
        return [each for each in dict.fromkeys((*people, *extra)) if each not in self.taken]

    def line_up(self, places: int) -> list[int]:
        """The others move up for one who is away, as long as the team has somebody for the last place."""
        people = self.in_order
        for absentee in [each for each in people if each in self.away]:
            if len(people) > places:
                people.remove(absentee)
        return people[:places]

    def reseat(self, seated: Sequence[int], fixed: Collection[int]) -> list[int]:
        """The boards of a match that is under way. Nobody moves to another, and those at `fixed` stay as they are.

        Whoever has gone keeps their board until somebody can take it, since they may have played.
        """
        people, boards = self.in_order, list(seated)
        bench = [each for each in people if each not in seated and each not in self.away]
        named = {each.regular: each.person for each in self.stand_ins}
        vacant = [at for at, each in enumerate(seated) if at not in fixed and each not in people]
        # A stand-in goes to the board that they were named for, before any other is filled.
        for at in sorted(vacant, key=lambda at: named.get(seated[at]) not in bench):
            if bench:
                boards[at] = named[seated[at]] if named.get(seated[at]) in bench else bench[0]
                bench.remove(boards[at])
        return boards


def teams_at(sides: Sequence[int], board: int, boards: int) -> tuple[int, ...]:
    """In the order of that board's seats. The first side has the first seat on the odd ones, but not in a play-off."""
    return tuple(sides if board % 2 and board <= boards else reversed(sides))
