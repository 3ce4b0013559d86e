"""What an organiser can set in a bracket, and in a stage that leads to one."""

from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from engine.errors import Invalid
from engine.limits import MAX_BEST_OF, MAX_FIELD, MAX_GROUPS
from engine.scoring.boards import LevelMatch
from engine.scoring.duel import DuelSettings
from engine.settings.base import FIXED

USUAL_ADVANCE = 2
FEWEST_FOR_DOUBLE = 3


class BracketSettings(DuelSettings):
    final_best_of: int = Field(
        0, ge=0, le=MAX_BEST_OF, description="The most games in the final; 0 is as best_of"
    )
    level_match: LevelMatch = Field("board count", description="What parts teams that are level in a bracket")


class KnockoutSettings(BracketSettings):
    third_place: bool = Field(False, description="Whether the beaten semi-finalists play for third place")


class DoubleSettings(BracketSettings):
    final_reset: bool = Field(True, description="Replay the grand final if the losers' champion wins it")


class CutSettings(KnockoutSettings, DoubleSettings):
    cut: int = Field(0, ge=0, le=MAX_FIELD, description="How many go on to a bracket; 0 for no cut")
    cut_format: Literal["knockout", "double-elimination"] = Field(
        "knockout", description="The bracket that follows the cut or the groups"
    )
    groups: int = Field(
        0,
        ge=0,
        le=MAX_GROUPS,
        description="Groups before the playoffs; 0 for one field",
        json_schema_extra=FIXED,
    )
    advance: int = Field(
        0, ge=0, le=MAX_FIELD // 2, description="How many go on from each group; 0 goes by cut, or else is 2"
    )

    @field_validator("cut")
    @classmethod
    def _not_one(cls, cut: int) -> int:
        if cut == 1:
            raise Invalid("A cut takes at least 2 players; 0 means no cut.")
        return cut

    @property
    def grouped(self) -> bool:
        return self.groups > 1

    @property
    def from_each(self) -> int:
        """How many of a group are sure to go on."""
        return self.advance or self.cut // self.groups or USUAL_ADVANCE

    @property
    def places(self) -> int:
        """In the bracket; 0 if there is none."""
        return self.cut or (self.groups * self.from_each if self.grouped else 0)

    @model_validator(mode="after")
    def _can_work(self) -> Self:
        if self.grouped:
            self._check_groups()
        if self.cut_format != "knockout" and 0 < self.places < FEWEST_FOR_DOUBLE:
            raise Invalid(
                "Double elimination takes at least {n} players, and only {places} would go on.",
                n=FEWEST_FOR_DOUBLE,
                places=self.places,
            )
        return self

    def _check_groups(self) -> None:
        sure = self.groups * (self.advance or 1)
        if self.places > MAX_FIELD:
            raise Invalid("That sends {n:,} on, and a bracket takes {most:,}.", n=self.places, most=MAX_FIELD)
        if self.places < sure:
            raise Invalid(
                "{groups} groups send on at least {n} players, and the cut takes {cut}. Raise cut, or set it to 0.",
                groups=self.groups,
                n=sure,
                cut=self.cut,
            )
        if self.advance and self.places > sure + self.groups:
            raise Invalid(
                "With advance at {each}, {groups} groups fill a cut of {n} at most, and it is {cut}. "
                "Lower cut, or set it to 0.",
                each=self.advance,
                groups=self.groups,
                n=sure + self.groups,
                cut=self.cut,
            )
