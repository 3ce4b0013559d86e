"""What has been proven of a player's prospects, apart from its wording."""

from typing import Literal, NamedTuple

from engine.model import Match
from engine.points import Points


class Goal(NamedTuple):
    kind: Literal["cut", "final", "first", "promotion", "safety"]
    size: int = 0
    """Of the cut."""


class Own(NamedTuple):
    """The player's own result. A win or a loss may be by forfeit, unless it is called played."""

    kind: Literal[
        "any", "win", "played win", "draw", "loss", "played loss", "game win", "vp or more", "vp or less"
    ]
    vp: Points = 0


ANY = Own("any")


class Condition(NamedTuple):
    """A rival's result. A forfeit of theirs is a loss."""

    entrant: int
    match: Match
    kind: Literal["no win", "loss", "no game win"]


class Claim(NamedTuple):
    """Given this result and all these conditions, the goal is secured, or else out of reach."""

    goal: Goal
    secured: bool
    own: Own = ANY
    conditions: tuple[Condition, ...] = ()


class Prospects(NamedTuple):
    claims: tuple[Claim, ...] = ()
    match: Match | None = None
    """The one in which the player's own result is meant. None is their next, which has yet to be drawn."""
    exact: bool = False
    """Every outcome was accounted for, so what is not claimed without conditions does not hold."""
