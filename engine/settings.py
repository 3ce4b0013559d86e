"""The base of every format's settings. One validated model also drives `/event settings`."""

from typing import Annotated, Any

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


Worth = Annotated[Any, BeforeValidator(_points), PlainSerializer(number)]
"""Points as a setting: an `int` or a `Fraction`, typed as 2, 0.5 or ½."""
Label = Annotated[str, Field(max_length=20), AfterValidator(clean)]
Commas = BeforeValidator(_split)
"""Lets a tuple be typed as "a, b, c"."""


class Settings(BaseModel):
    """Every field has a default, and a description of at most 70 characters for the organiser."""

    model_config = ConfigDict(frozen=True, extra="ignore", validate_default=True)


class RoundsSettings(Settings):
    """For a format whose number of rounds does not follow from the players."""

    rounds: int = Field(0, ge=0, le=MAX_ROUNDS, description="How many rounds; 0 lets the format choose")
