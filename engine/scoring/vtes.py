"""One game of VTES: its settings, its result, and the tournament points that follow."""

from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field, field_validator

from engine.errors import Invalid
from engine.messages import say
from engine.model import Match, Result
from engine.points import Points
from engine.scoring.base import Entry, Form, Scores, Scoring, Unreported
from engine.scoring.places import places_by, shares
from engine.scoring.vtes_outcomes import check_outcome, check_range
from engine.settings.base import Commas, RoundsSettings, Worth

FULL_TABLE = 5
HALF = Fraction(1, 2)
# Which of the five awards a table of each size gives out: the middle one goes first.
_AWARDS = ((), (0,), (0, 4), (0, 2, 4), (0, 1, 3, 4), (0, 1, 2, 3, 4))


class VtesSettings(RoundsSettings):
    order: Literal["vekn", "variety"] = Field(
        "vekn", description="vekn evens out VPs first; variety avoids repeat meetings first"
    )
    hide_standings: bool = Field(False, description="Whether only staff sees the standings before the final")
    final: bool = Field(True, description="Whether the top five play a final")
    withdrawals: bool = Field(True, description="Whether a player can withdraw from a game for ½ VP")
    tiebreaks: Annotated[tuple[Literal["gw", "vp", "tp"], ...], Commas] = Field(
        ("gw", "vp", "tp"), description="What ranks players, in order, from gw, vp and tp"
    )
    game_win_vp: Worth = Field(2, description="The fewest VPs that earn a game win")
    table_points: Annotated[tuple[Worth, ...], Commas] = Field(
        (60, 48, 36, 24, 12), description="TP for places 1 to 5; a table of four skips the third"
    )

    @field_validator("tiebreaks", mode="before")
    @classmethod
    def _any_case(cls, typed: object) -> object:
        return typed.lower() if isinstance(typed, str) else typed

    @field_validator("tiebreaks")
    @classmethod
    def _each_once(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        if not names or len(set(names)) < len(names):
            raise Invalid("Name at least one of gw, vp and tp, and each only once.")
        return names

    @field_validator("table_points")
    @classmethod
    def _five_falling(cls, points: tuple[Points, ...]) -> tuple[Points, ...]:
        if len(points) != FULL_TABLE or list(points) != sorted(points, reverse=True):
            raise Invalid("It takes five numbers, the highest first, such as 60, 48, 36, 24, 12.")
        return points


def victory_points(result: Result) -> tuple[Points, ...]:
    """A result without scores is a time-out with nobody ousted."""
    return result.scores or tuple(HALF if place else 0 for place in result.places)


class VtesGame(Scoring[VtesSettings]):
    def form(self, match: Match) -> Form:
        return Form("scores", say("VP"), blank_is_zero=True)

    def result(self, match: Match, entry: Entry, override: bool = False) -> Result:
        values = entry.read(match, Scores)
        played = {seat: vp for seat, vp in zip(match.seats, values, strict=True) if vp is not None}
        if not played:
            return Result((0,) * len(values))
        check_range(list(played), list(played.values()), FULL_TABLE)
        if not override:
            check_outcome(list(played), list(played.values()), self.settings.withdrawals)
        places = places_by([None if vp is None else -vp for vp in values])
        return Result(places, tuple(vp or 0 for vp in values))

    def unreported(self, match: Match, policy: Unreported) -> Result | None:
        result = super().unreported(match, policy)
        return Result(result.places, victory_points(result)) if result and result.played else result

    def tournament_points(self, places: tuple[int, ...]) -> tuple[Points, ...]:
        awards = _AWARDS[len(places) - places.count(0)]
        return shares(places, tuple(self.settings.table_points[award] for award in awards))

    def points(self, match: Match) -> tuple[Points, ...]:
        return self.tournament_points(match.result.places) if match.result else (0,) * len(match.seats)
