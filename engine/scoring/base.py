"""What every scoring does: it asks for a result, judges what was entered, and says what that is worth."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from engine.errors import Refusal
from engine.messages import Text
from engine.model import Match, Result
from engine.points import Points
from engine.settings.base import Settings

S = TypeVar("S", bound=Settings, covariant=True)

Unreported = Literal["forfeit", "draw", "hold"]


@dataclass(frozen=True, slots=True)
class Form:
    """What to ask for a result."""

    ask: Literal["winner", "scores", "places", "games"]
    label: Text = ""
    """The name of the number that is asked for."""
    draws: bool = True
    blank_is_zero: bool = False
    """For a game in which most players score nothing."""
    start: int = 0
    """What each player starts with, in a game that only moves it between them."""
    picks: tuple[tuple[int, int, int], ...] = ()
    """The usual scores of a best-of: each seat's games, and the drawn ones."""
    length: Text = ""
    """Such as Best of 3."""
    boards: int = 0
    """With these, nothing is asked: each has its own form."""


@dataclass(frozen=True)
class Entry:
    """What somebody entered for a match. It says who and what its numbers are, so an old one is never misread."""

    values: Mapping[int, Points | None]
    """By entrant. None did not play."""

    def read(self, match: Match, kind: type["Entry"]) -> list[Points | None]:
        """The values in seat order. Raises `Refusal` if they are for other players, or of another kind."""
        if set(self.values) != set(match.seats):
            raise Refusal("The players of this match have changed. Open the form again.")
        if not isinstance(self, kind):
            raise Refusal("The way to report has changed since, so nothing was saved. Open the form again.")
        return [self.values[seat] for seat in match.seats]


class Places(Entry):
    """1 is first."""


class Winner(Places):
    """At a table: 1 won, and the others share second place."""


class Scores(Entry):
    """More is better."""


@dataclass(frozen=True)
class Games(Entry):
    """Those that each has won."""

    drawn: Points = 0


class Scoring(ABC, Generic[S]):
    def __init__(self, settings: S) -> None:
        self.settings = settings

    @abstractmethod
    def form(self, match: Match) -> Form: ...

    @abstractmethod
    def result(self, match: Match, entry: Entry, override: bool = False) -> Result:
        """Raises a `Refusal` that names what is impossible. With `override`, staff accepts it all the same."""

    @abstractmethod
    def points(self, match: Match) -> tuple[Points, ...]:
        """What each seat earned from a bye, an absence or a game with a result."""

    def scores(self, match: Match) -> tuple[Points, ...]:
        """What each seat counts as having made, if anything."""
        return match.result.scores if match.result else ()

    def unreported(self, match: Match, policy: Unreported) -> Result | None:
        """The result of a match that nobody reported in time, or None to wait for staff."""
        if policy == "hold":
            return None
        return Result((0 if policy == "forfeit" else 1,) * len(match.seats))
