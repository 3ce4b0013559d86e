"""The protocol that every format implements. The rest of the program knows formats only through it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal, TypeVar

from engine.errors import Refusal, TooFew
from engine.limits import MAX_FIELD
from engine.model import (
    Call,
    Choice,
    Draw,
    Entrant,
    Form,
    Group,
    GroupPlan,
    Layout,
    Match,
    Pairing,
    Result,
    Stage,
    Standings,
    Tie,
)
from engine.points import Points
from engine.settings import Settings
from engine.text import who

S = TypeVar("S", bound=Settings, covariant=True)

Unreported = Literal["forfeit", "draw", "hold"]


class Format(ABC, Generic[S]):
    """The rules of an event. Methods that take a group or a match are called on `rules(group.format)`."""

    name: ClassVar[str]
    title: ClassVar[str]
    settings_model: ClassVar[type[Settings]]
    fewest: ClassVar[int] = 2
    most: ClassVar[int] = MAX_FIELD
    takes_rounds: ClassVar[bool] = True
    """False if the number of rounds follows from the field."""
    has_fixtures: ClassVar[bool] = False
    """Its groups know every match from the start, and are never drawn."""
    has_divisions: ClassVar[bool] = False
    at_tables: ClassVar[bool] = False
    """Matches have more than two seats."""
    has_prey: ClassVar[bool] = False
    """Each seat preys on the next."""

    def __init__(self, settings: S) -> None:
        self._settings = settings

    @property
    def settings(self) -> S:
        return self._settings

    # The event and its stages

    def rules(self, group_format: str) -> "Format[Any]":
        """The format that plays one of this event's groups."""
        return self

    @abstractmethod
    def rounds_for(self, players: int, asked: int | None) -> int:
        """How many rounds the first stage has. `asked` is the organiser's number, if any."""

    def warning(self, players: int, asked: int | None) -> str:
        """What the organiser should know about this many rounds for this field."""
        return ""

    def start(self, entrants: Sequence[Entrant], asked: int | None, seed: int) -> Layout:
        """Lay out the first stage for the active entrants. Raises `TooFew`."""
        self.need(len(entrants))
        plan = GroupPlan(self.name, tuple(entrant.id for entrant in entrants))
        return Layout(self.rounds_for(len(entrants), asked), (plan,))

    def rest_after(self, stage: int) -> int | None:
        """How many league dates pass before the next stage starts, or None if this stage is the last."""
        return None

    @property
    def sequel(self) -> str:
        """What follows the first stage, for the sign-up card."""
        return ""

    def follow(self, stage: Stage, entrants: Sequence[Entrant], asked: int | None, seed: int) -> Layout:
        """Lay out the stage after `stage` for the event's active entrants. Raises `TooFew`."""
        raise Refusal(f"A {self.title} has one stage.")

    def admit(self, stage: int) -> str:
        """The format of the group that takes a late entry, in or after this stage. Raises `Refusal`."""
        return self.name

    def tables(self, stage: Stage) -> tuple[Standings, ...]:
        """Each group's standings, with whatever depends on the other groups, such as promotion places."""
        return tuple(self.rules(group.format).standings(group) for group in stage.groups)

    def need(self, players: int) -> None:
        if players < self.fewest:
            raise TooFew(f"It takes at least {self.fewest} players, and there are {players}.")

    # One group

    def draw(self, group: Group, call: Call) -> Draw:
        """Draw a round. It runs in the worker. Raises `TooFew` or `DeadEnd`."""
        raise Refusal(f"A {self.title} is not drawn round by round.")

    def check(self, group: Group, pairings: Sequence[Pairing]) -> list[str]:
        """Every rule that a draw for the group's next round breaks, be it made by hand."""
        seated = Counter(seat for pairing in pairings for seat in pairing.seats)
        return [f"{who(entrant)} is seated twice." for entrant, times in seated.items() if times > 1]

    @abstractmethod
    def standings(self, group: Group) -> Standings:
        """Rank everybody in the group. The disqualified come last."""

    def mend(self, group: Group) -> list[Match]:
        """Matches that must be seated anew after a correction or a drop.

        Raises `Refusal` if a match that already has a result would have to change.
        """
        return []

    def bracket(self, group: Group) -> tuple[tuple[Tie, ...], ...]:
        """The rounds of a knockout, those to come too."""
        return ()

    def trf(self, group: Group, names: Mapping[int, str], title: str) -> str:
        """The group as a FIDE tournament report file, if the format has one."""
        return ""

    # One match

    @property
    def sides(self) -> tuple[str, ...]:
        """The names of the two seats, if they differ."""
        return ()

    @abstractmethod
    def result_form(self, match: Match) -> Form: ...

    @abstractmethod
    def score(self, match: Match, values: Sequence[Points | None], override: bool = False) -> Result:
        """Turn a filled form into a result, or raise a `Refusal` that names what is impossible.

        There is one value for each seat: a place if the form asks for the winner or for places, else a
        score. None did not play. With `override`, staff accepts a result that the game cannot produce.
        """

    @abstractmethod
    def points(self, match: Match) -> tuple[Points, ...]:
        """What each seat earned from a bye, an absence or a game with a result."""

    def unreported(self, match: Match, policy: Unreported) -> Result | None:
        """The result of a match that nobody reported in time, or None to wait for staff."""
        if policy == "hold":
            return None
        return Result((0 if policy == "forfeit" else 1,) * len(match.seats))

    def choice(self, match: Match) -> Choice | None:
        """The seat that has to be chosen before this match can be played."""
        return None

    def choose(self, match: Match, option: int, seed: int) -> Match:
        """The match after `choice` was answered. Raises `Refusal`."""
        raise Refusal("There is no seat to choose in this match.")


def present(group: Group, call: Call) -> list[Entrant]:
    """Those to be paired."""
    return [e for e in group.entrants if e.active and e.id not in call.away and e.id not in call.absent]


def left_out(group: Group, call: Call) -> list[Pairing]:
    """A seat for each active entrant who misses the round."""
    notice, silence = "You said that you would be away.", "You did not check in."
    return [
        Pairing((e.id,), "absent", (notice if e.id in call.away else silence,))
        for e in group.entrants
        if e.active and (e.id in call.away or e.id in call.absent)
    ]


def seeded(entrants: Sequence[Entrant]) -> list[Entrant]:
    """Best first: by rating, then the unrated; the lot parts equals, never the sign-up."""
    return sorted(entrants, key=lambda e: (e.rating is None, -(e.rating or 0), e.lot, e.id))
