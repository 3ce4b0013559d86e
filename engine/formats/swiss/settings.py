"""What an organiser can set in a Swiss."""

import re
from fractions import Fraction
from typing import Annotated, ClassVar, Literal, get_args

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator

from engine.errors import Invalid
from engine.formats.elimination.settings import CutSettings
from engine.limits import MAX_RATING, MAX_ROUNDS
from engine.messages import listed
from engine.settings.base import FIXED, Commas, Floor, Label, RoundsSettings, Worth
from engine.settings.by_field import ByFieldSettings

System = Literal["uschess", "sliding", "distance", "fide"]
SwissTiebreak = Literal[
    "modified-median",
    "solkoff",
    "cumulative",
    "opposition-cumulative",
    "buchholz",
    "buchholz-cut1",
    "sonneborn-berger",
    "direct-encounter",
    "wins",
    "match-win",
    "game-win",
    "opponents-game-win",
    "game-points",
    "team-sonneborn-berger",
]

SYSTEMS: tuple[System, ...] = get_args(System)
TIEBREAKS: tuple[SwissTiebreak, ...] = get_args(SwissTiebreak)
US_CHESS: tuple[SwissTiebreak, ...] = ("modified-median", "solkoff", "cumulative", "opposition-cumulative")
FIDE: tuple[SwissTiebreak, ...] = (
    "buchholz-cut1",
    "buchholz",
    "sonneborn-berger",
    "direct-encounter",
    "wins",
)
CARD_GAMES: tuple[SwissTiebreak, ...] = ("match-win", "cumulative")
OF_GAMES: tuple[SwissTiebreak, ...] = ("game-win", "opponents-game-win")
BY_GAMES: tuple[SwissTiebreak, ...] = ("match-win", *OF_GAMES)
OF_BOARDS: tuple[SwissTiebreak, ...] = ("game-points", "team-sonneborn-berger")
BY_SCORES: tuple[SwissTiebreak, ...] = (*OF_GAMES, *OF_BOARDS)
"""They need more of a match than who won it."""
USUAL_FLOOR = Fraction(33, 100)


def _no_limit(value: object) -> object:
    unlimited = isinstance(value, str) and value.strip().lower() in ("", "none", "any", "no limit")
    return None if unlimited else value


Limit = Annotated[Annotated[int, Field(ge=0, le=MAX_RATING)] | None, BeforeValidator(_no_limit)]
"""Rating points; None is no limit."""


def read_tiebreaks(typed: str, *, on_boards: bool = False) -> tuple[SwissTiebreak, ...]:
    """Read a comma list, however its words are joined or capitalised. Raises `Invalid`."""
    known = {name.replace("-", ""): name for name in TIEBREAKS}
    chosen: list[SwissTiebreak] = []
    for word in filter(None, map(str.strip, typed.split(","))):
        if (name := known.get(re.sub(r"[\W_]", "", word.lower()))) is None:
            offered = (*OF_BOARDS, *FIDE) if on_boards else [n for n in TIEBREAKS if n not in OF_BOARDS]
            raise Invalid("“{x}” is not a tie-break; choose from {all}.", x=word[:30], all=listed(offered))
        if name in chosen:
            raise Invalid("The tie-break {name} is listed twice.", name=name)
        chosen.append(name)
    return tuple(chosen)


class SwissSettings(ByFieldSettings, CutSettings, RoundsSettings):
    with_boards: ClassVar[dict[str, object]] = {"win_points": "2", "draw_points": "1"}

    win_points: Worth = Field(1, description="Points for a win")
    draw_points: Worth = Field(Fraction(1, 2), description="Points for a draw")
    system: System = Field("uschess", description="The pairing system", json_schema_extra=FIXED)
    alternate_limit: Limit = Field(80, description="uschess: largest rating switch to alternate colours")
    equalise_limit: Limit = Field(200, description="uschess: largest rating switch to equalise colours")
    three_running_limit: Limit = Field(
        None, description="uschess: largest switch to avoid a colour three times running"
    )
    sides: Annotated[tuple[Label, ...], Commas] = Field(
        ("White", "Black"),
        description="The names of the two sides; none turns colours off",
        json_schema_extra=FIXED,
    )
    tiebreaks: Annotated[tuple[SwissTiebreak, ...], Commas] = Field(
        (), description="Tie-breaks in order, with commas; none uses the system's own"
    )
    percentage_floor: Floor = Field(USUAL_FLOOR, description="The least that a win percentage counts as")
    half_point_byes: int = Field(
        1, ge=0, le=MAX_ROUNDS, description="How many rounds away a player can have scored as a draw"
    )
    late_entry_byes: int = Field(
        0, ge=0, le=MAX_ROUNDS, description="How many rounds missed before a late entry score as a draw"
    )

    @field_validator("sides")
    @classmethod
    def _two_or_none(cls, sides: tuple[str, ...]) -> tuple[str, ...]:
        if [side.lower() for side in sides] in (["none"], ["off"]):
            return ()
        if sides and (len(sides) != 2 or not all(sides) or sides[0].casefold() == sides[1].casefold()):
            raise Invalid("Give two different names, such as White, Black, or none.")
        return sides

    @field_validator("tiebreaks", mode="before")
    @classmethod
    def _known(cls, value: object, info: ValidationInfo) -> object:
        typed = ",".join(map(str, value)) if isinstance(value, list | tuple) else value
        if not isinstance(typed, str):
            return value
        on_boards = bool(info.data.get("boards"))
        return () if typed.strip().lower() == "none" else read_tiebreaks(typed, on_boards=on_boards)

    @property
    def tiebreak_order(self) -> tuple[SwissTiebreak, ...]:
        if usable := tuple(name for name in self.tiebreaks if self.boards or name not in OF_BOARDS):
            return usable
        if self.boards:
            return (*OF_BOARDS, "direct-encounter")
        if not self.sides:
            return BY_GAMES if self.best_of > 1 else CARD_GAMES
        return FIDE if self.system == "fide" else US_CHESS
