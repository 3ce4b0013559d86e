"""What an organiser can set for pods, and what their two scorings share."""

from abc import abstractmethod
from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from engine.errors import Invalid, Refusal
from engine.limits import MAX_SCORE
from engine.messages import Text, listed
from engine.model import Match, Result
from engine.points import Points, read_points
from engine.scoring.base import Scoring
from engine.settings.base import FIXED, Commas, Floor, Label, RoundsSettings, Worth
from engine.settings.by_field import ByFieldSettings
from engine.text import folded

SMALLEST_POD, LARGEST_POD = 3, 8
CUTS = (4, 10, 13, 16)
CUT_TABLE = 4
"""The seats of a table in the cut."""
BYE = Result((1,))

_MOST_START = MAX_SCORE // LARGEST_POD
"""So that one player can hold a whole table's score."""


class PodSettings(RoundsSettings, ByFieldSettings):
    table_size: int = Field(
        4, ge=SMALLEST_POD, le=LARGEST_POD, description="Players at a full table", json_schema_extra=FIXED
    )
    place_points: Annotated[tuple[Worth, ...], Commas] = Field(
        (), description="Points by place, such as 5, 3, 1; none gives one per player beaten"
    )
    wins_break_ties: bool = Field(True, description="Whether outright wins part players level on points")
    pair_by: Literal["variety", "points"] = Field(
        "variety", description="variety mixes everybody; points seats those on similar points together"
    )
    cut: int = Field(0, description="How many go on to a final table: 4, 10, 13 or 16; 0 for no cut")
    draw_points: Worth | None = Field(
        None, description="Points each for a shared first place; none shares the places' points"
    )
    win_rate_breaks_ties: bool = Field(
        False, description="Whether the opponents' win rate parts players level on points"
    )
    percentage_floor: Floor = Field(Fraction(1, 5), description="The least that a win rate counts as")
    start_score: int = Field(
        0,
        ge=0,
        le=_MOST_START,
        description="Each player's score at the start of a game; 0 reports places instead",
        json_schema_extra=FIXED,
    )
    target_score: int = Field(
        0, ge=0, le=_MOST_START, description="The score that is worth 0 points; 0 is the starting score"
    )
    uma: Annotated[tuple[Worth, ...], Commas] = Field(
        (), description="Points added to a score by place, such as 30, 10, -10, -30"
    )
    seat_names: Annotated[tuple[Label, ...], Commas] = Field(
        (), description="What the seats are called, such as East, South, West, North"
    )
    exact_tables: bool = Field(False, description="Whether every table is full, and the rest sit out in turn")

    @field_validator("place_points")
    @classmethod
    def _falling(cls, points: tuple[Points, ...]) -> tuple[Points, ...]:
        if len(points) > LARGEST_POD or list(points) != sorted(points, reverse=True):
            raise Invalid("It takes up to {n} numbers, the highest first, such as 5, 3, 1.", n=LARGEST_POD)
        return points

    @field_validator("uma")
    @classmethod
    def _uma_falling(cls, uma: tuple[Points, ...]) -> tuple[Points, ...]:
        if len(uma) > LARGEST_POD or list(uma) != sorted(uma, reverse=True):
            raise Invalid("It takes a number for each place, the highest first, such as 30, 10, -10, -30.")
        return uma

    @field_validator("cut")
    @classmethod
    def _fills_a_final(cls, cut: int) -> int:
        if cut and cut not in CUTS:
            raise Invalid(
                "Only a cut of {cuts} leads to one final through tables of {n}; 0 means no cut.",
                cuts=listed(CUTS, "or"),
                n=CUT_TABLE,
            )
        return cut

    @field_validator("draw_points", mode="before")
    @classmethod
    def _may_be_empty(cls, typed: object) -> object:
        return None if isinstance(typed, str) and not typed.strip() else typed

    @field_validator("start_score", "target_score", mode="before")
    @classmethod
    def _may_be_grouped(cls, typed: object) -> object:
        try:
            score = read_points(typed) if isinstance(typed, str) else typed
        except Refusal as refusal:
            raise Invalid(refusal.message) from None
        if isinstance(score, Fraction):
            raise Invalid("It must be a whole number.")
        return score

    @field_validator("seat_names")
    @classmethod
    def _each_its_own(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        if len(names) > LARGEST_POD or len({folded(name) for name in names if name}) < len(names):
            raise Invalid(
                "It takes up to {n} different names, such as East, South, West, North.", n=LARGEST_POD
            )
        return names

    @model_validator(mode="after")
    def _can_work(self) -> Self:
        size = self.table_size
        if self.cut and (size < CUT_TABLE or (self.exact_tables and size != CUT_TABLE)):
            raise Invalid(
                "A cut is played at tables of {n}, and a table here has {size}. "
                "Change table_size, or do without a cut.",
                n=CUT_TABLE,
                size=size,
            )
        if 0 < len(self.seat_names) < size:
            raise Invalid(
                "A table has {size} seats, and seat_names names {n}. Name them all, or set it to none.",
                size=size,
                n=len(self.seat_names),
            )
        if self.start_score:
            self._check_scores()
        elif self.draw_points is not None and self.draw_points > (win := (*self.place_points, size - 1)[0]):
            raise Invalid(
                "A draw would be worth {draw}, and a win only {win}. Lower draw_points, or raise place_points.",
                draw=self.draw_points,
                win=win,
            )
        return self

    def _check_scores(self) -> None:
        if 0 < self.target_score < self.start_score:
            raise Invalid(
                "The target of {target:,} is below the start of {start:,}, so the winner would pay the oka. "
                "Raise target_score, or set it to 0.",
                target=self.target_score,
                start=self.start_score,
            )
        if 0 < len(self.uma) < self.table_size:
            raise Invalid(
                "A table has {size} places, and uma is for {n}. Give a number for each.",
                size=self.table_size,
                n=len(self.uma),
            )


class PodScoring(Scoring[PodSettings]):
    @abstractmethod
    def earned(self, result: Result) -> tuple[Points, ...]:
        """Each seat's points."""

    @abstractmethod
    def success(self, result: Result) -> tuple[Points, ...]:
        """How much of a win each seat had, from 0 to 1."""

    @property
    @abstractmethod
    def rule(self) -> Text:
        """How points are earned."""

    @property
    @abstractmethod
    def win_rate_rule(self) -> Text: ...

    def points(self, match: Match) -> tuple[Points, ...]:
        if match.result:
            return self.earned(match.result)
        return self.earned(BYE) if match.kind == "bye" else (0,) * len(match.seats)
