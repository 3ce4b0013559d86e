"""The three colour policies. They are all that differs between `uschess`, `sliding` and `distance`."""

from abc import ABC, abstractmethod
from math import inf
from typing import Literal

from engine.formats.swiss.colours import OTHER, Due, Stake, due
from engine.formats.swiss.settings import SwissSettings
from engine.formats.swiss.wallchart import Player

USUAL_LIMIT = 80
"""A transposition up to this size beats any interchange."""

Ground = Literal["off", "toss", "due", "value", "imbalance", "history", "rank"]
"""What settled the colours of a board."""


class Policy(ABC):
    in_ranks = False
    """Switches are measured in ranks, not in rating points."""
    rematch_limit: float = inf
    """How far the switch that avoids a rematch may go beyond the smallest one, for better colours."""

    def due(self, player: Player) -> Due:
        return due(player.colours)

    def strength(self, wish: Due) -> tuple[int, ...]:
        """Of two players due the same colour, the stronger gets it."""
        return wish.claim

    @abstractmethod
    def limit(self, denied: Due) -> float:
        """The largest switch allowed to save a player from the wrong colour."""

    @abstractmethod
    def harm(self, denied: Due, place: int) -> tuple[int, int, int]:
        """The cost of a wrong colour, weightiest part first. `place` counts the weaker claims around."""

    def allocate(self, higher: Player, lower: Player, toss: str) -> tuple[str, Ground]:
        """The higher ranked player's colour. It is `toss` if neither is due one."""
        first, second = self.due(higher), self.due(lower)
        if first.colour != second.colour:
            return first.colour or OTHER[second.colour], "due"
        if not first.colour:
            return toss, "toss"
        colour = first.colour if self.strength(first) >= self.strength(second) else OTHER[first.colour]
        return colour, self._ground(first, second)

    def _ground(self, first: Due, second: Due) -> Ground:
        if first.imbalance != second.imbalance:
            return "imbalance"
        return "rank" if first.claim == second.claim else "history"


class USChess(Policy):
    def __init__(self, alternate: int | None, equalise: int | None, three_running: int | None) -> None:
        limits: dict[Stake, int | None] = {
            "alternate": alternate,
            "equalise": equalise,
            "three running": three_running,
        }
        self._limits = {stake: inf if limit is None else limit for stake, limit in limits.items()}
        self.rematch_limit = self._limits["alternate"]

    def limit(self, denied: Due) -> float:
        return self._limits[denied.stake]

    def harm(self, denied: Due, place: int) -> tuple[int, int, int]:
        return (denied.stake == "three running", denied.stake == "equalise", denied.stake == "alternate")


class Sliding(Policy):
    rematch_limit = USUAL_LIMIT

    def strength(self, wish: Due) -> tuple[int, ...]:
        return (wish.value, *wish.claim)

    def limit(self, denied: Due) -> float:
        return denied.value

    def harm(self, denied: Due, place: int) -> tuple[int, int, int]:
        return (0, 0, denied.value)

    def _ground(self, first: Due, second: Due) -> Ground:
        return "value" if first.value != second.value else super()._ground(first, second)


class Distance(Policy):
    in_ranks = True

    def limit(self, denied: Due) -> float:
        return inf

    def harm(self, denied: Due, place: int) -> tuple[int, int, int]:
        return (0, 1, place)


class Colourless(Distance):
    """For games without sides: nobody is due anything, so only a rematch causes a switch."""

    def due(self, player: Player) -> Due:
        return due("")

    def allocate(self, higher: Player, lower: Player, toss: str) -> tuple[str, Ground]:
        return "W", "off"


def policy_for(settings: SwissSettings) -> Policy:
    """For `fide` this is the stand-in where FIDE's rules allow no pairing: it too has no rating limits."""
    if not settings.sides:
        return Colourless()
    if settings.system == "uschess":
        return USChess(settings.alternate_limit, settings.equalise_limit, settings.three_running_limit)
    return Sliding() if settings.system == "sliding" else Distance()
