"""The base of every format's settings. One validated model also drives `/event settings`."""

import re
from fractions import Fraction
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer

from engine.errors import Invalid, Refusal
from engine.limits import MAX_ROUNDS
from engine.points import Points, exact, read_points
from engine.text import clean, number

FIXED: dict[str, Any] = {"fixed": True}
"""As `json_schema_extra`: the setting cannot change while a stage is being played."""


def _points(value: object) -> Points:
    try:
        points = read_points(str(value)) if isinstance(value, str | float) else value
    except Refusal as refusal:
        raise Invalid(refusal.message) from None
    if not isinstance(points, Points) or not -100 <= points <= 100:
        raise Invalid("It must be a number from -100 to 100.")
    return exact(points)


def _split(value: object) -> object:
    return [part.strip() for part in value.split(",") if part.strip()] if isinstance(value, str) else value


def read_floor(value: object) -> Fraction:
    typed = str(value).replace("⅓", "1/3").replace(",", ".").replace(" ", "") or "0"
    found = re.fullmatch(r"([0-9]{1,2}/[1-9][0-9]{0,4}|[0-9]{0,2}\.?[0-9]{1,4})(%?)", typed)
    floor = Fraction(found[1]) / (100 if found[2] else 1) if found else 1
    if not isinstance(floor, Fraction) or floor > Fraction(1, 2) or floor.denominator > 10_000:
        raise Invalid("A floor must be from 0 to 0.5, written like 0.33, 33% or 1/3.")
    return floor


def _floor_in_words(floor: Fraction) -> str:
    return str(floor) if (floor * 10_000).denominator > 1 else f"{float(floor):g}"


Worth = Annotated[Any, BeforeValidator(_points), PlainSerializer(number)]
"""Points as a setting: an `int` or a `Fraction`, typed as 2, 0.5 or ½."""
Floor = Annotated[Any, BeforeValidator(read_floor), PlainSerializer(_floor_in_words)]
"""The least that a win rate counts as: a `Fraction`, typed as 0.33, 33% or 1/3."""
Label = Annotated[str, Field(max_length=20), AfterValidator(clean)]
Commas = BeforeValidator(_split)
"""Lets a tuple be typed as "a, b, c"."""


class Settings(BaseModel):
    """Every field has a default, and a description of at most 70 characters for the organiser."""

    model_config = ConfigDict(frozen=True, extra="ignore", validate_default=True)
    with_boards: ClassVar[dict[str, object]] = {}
    """The defaults that differ where teams meet on boards, as they are stored."""


class RoundsSettings(Settings):
    """For a format whose number of rounds does not follow from the players."""

    rounds: int = Field(0, ge=0, le=MAX_ROUNDS, description="How many rounds; 0 lets the format choose")
