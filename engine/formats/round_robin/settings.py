"""What an organiser can set in a round robin."""

from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field, field_validator

from engine.errors import Invalid
from engine.formats.elimination.settings import CutSettings
from engine.formats.round_robin.fixtures import SideRule
from engine.limits import MAX_ROUND_ROBIN, MAX_ROUNDS
from engine.scoring.duel import DuelSettings
from engine.settings.base import FIXED, Commas, Label


def _words(value: object) -> object:
    if isinstance(value, str):
        return " ".join(value.lower().replace("-", " ").replace("_", " ").split())
    return value


LeagueTiebreak = Annotated[
    Literal["score made", "score difference", "head to head", "wins", "game points", "team sonneborn berger"],
    BeforeValidator(_words),
]


OF_BOARDS: tuple[LeagueTiebreak, ...] = ("game points", "team sonneborn berger")


class LeagueSettings(DuelSettings):
    with_boards: ClassVar[dict[str, object]] = {"tiebreaks": [*OF_BOARDS, "head to head"]}

    legs: int = Field(
        1, ge=1, le=MAX_ROUNDS, description="How often each pair meets", json_schema_extra=FIXED
    )
    side_rule: Annotated[SideRule, BeforeValidator(_words)] = Field(
        "alternate",
        description="How sides are shared out: alternate, ring or berger",
        json_schema_extra=FIXED,
    )
    sides: Annotated[tuple[Label, ...], Commas] = Field(
        (), description="The names of the two sides, such as Home, Away", json_schema_extra=FIXED
    )
    courts: Annotated[tuple[Label, ...], Commas] = Field(
        (), description="Courts, boards or maps, one for each match of a round", json_schema_extra=FIXED
    )
    tiebreaks: Annotated[tuple[LeagueTiebreak, ...], Commas] = Field(
        ("score made", "score difference", "head to head", "wins"),
        description="In order, from: score made, score difference, head to head, wins",
    )
    void_drops: bool = Field(False, description="Void the results of a drop who played under half")

    @field_validator("sides", "courts", "tiebreaks")
    @classmethod
    def _distinct(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        if not all(names):
            raise Invalid("A name cannot be blank.")
        if len({name.casefold() for name in names}) < len(names):
            raise Invalid("Name each one only once.")
        return names

    @field_validator("sides")
    @classmethod
    def _two_sides(cls, sides: tuple[str, ...]) -> tuple[str, ...]:
        if len(sides) not in (0, 2):
            raise Invalid("Give two names with a comma between them, such as Home, Away.")
        return sides

    @field_validator("courts")
    @classmethod
    def _usable_courts(cls, courts: tuple[str, ...]) -> tuple[str, ...]:
        if len(courts) > MAX_ROUND_ROBIN // 2:
            raise Invalid("A round uses {n} courts at most.", n=MAX_ROUND_ROBIN // 2)
        return courts


class RoundRobinSettings(CutSettings, LeagueSettings):
    pass
