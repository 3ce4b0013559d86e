"""Points by finishing place, at a table of any size."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Annotated

from pydantic import Field, field_validator

from engine.errors import Invalid, Refusal
from engine.formats.tables.seating.rotas import LARGEST_POD, SMALLEST_POD
from engine.messages import say, who
from engine.model import Match, Result
from engine.points import Points, exact
from engine.scoring.base import Entry, Form, Places, Scoring, Winner
from engine.settings import FIXED, Commas, RoundsSettings, Worth


class PodSettings(RoundsSettings):
    table_size: int = Field(
        4, ge=SMALLEST_POD, le=LARGEST_POD, description="Players at a full table", json_schema_extra=FIXED
    )
    place_points: Annotated[tuple[Worth, ...], Commas] = Field(
        (), description="Points by place, such as 5, 3, 1; none gives one per player beaten"
    )
    wins_break_ties: bool = Field(True, description="Whether outright wins part players level on points")

    @field_validator("place_points")
    @classmethod
    def _falling(cls, points: tuple[Points, ...]) -> tuple[Points, ...]:
        if len(points) > LARGEST_POD or list(points) != sorted(points, reverse=True):
            raise Invalid("It takes up to {n} numbers, the highest first, such as 5, 3, 1.", n=LARGEST_POD)
        return points


def places_by(keys: Sequence[Points | None]) -> tuple[int, ...]:
    """Places with the lowest key first. Equal keys tie and use up the places after them; None has 0."""
    return tuple(
        0 if key is None else 1 + sum(other is not None and other < key for other in keys) for key in keys
    )


@lru_cache(maxsize=4096)
def shares(places: tuple[int, ...], awards: tuple[Points, ...]) -> tuple[Points, ...]:
    """Each seat's award by place. Those who tie share the mean of the places they take up.

    A no-show never has more than the last place.
    """
    return tuple(
        exact(Fraction(sum(awards[place - 1 : place - 1 + places.count(place)]), places.count(place)))
        if place
        else min((0, *awards))
        for place in places
    )


class ByPlace(Scoring[PodSettings]):
    def form(self, match: Match) -> Form:
        awards = (*self.settings.place_points, *(0,) * len(match.seats))[: len(match.seats)]
        # Where all but the winner earn the same, their order is not worth asking for.
        enough = bool(self.settings.place_points) and len(set(awards[1:])) == 1
        return Form("winner" if enough and len(match.seats) > 2 else "places", say("Place"))

    def result(self, match: Match, entry: Entry, override: bool = False) -> Result:
        values = entry.read(match, Places)
        if isinstance(entry, Winner) and self.form(match).ask != "winner":
            raise Refusal("Every place counts now, so nothing was saved. Report again.")
        given = {seat: place for seat, place in zip(match.seats, values, strict=True) if place is not None}
        for player, place in given.items():
            if place.denominator != 1 or not 1 <= place <= len(values):
                raise Refusal(
                    "{player} cannot have place {place}: places are whole numbers from 1 to {n}. Please report again.",
                    player=who(player),
                    place=place,
                    n=len(values),
                )
        if given and 1 not in given.values():
            raise Refusal("Nobody has place 1. Give it to the winner, or to all who share the win.")
        return Result(places_by(values))

    def earned(self, places: tuple[int, ...]) -> tuple[Points, ...]:
        players = len(places) - places.count(0)
        # Somebody who waited alone had no game through no fault of theirs, as with a bye.
        size = self.settings.table_size if players == 1 else players
        return shares(places, self.settings.place_points or tuple(reversed(range(size))))

    def points(self, match: Match) -> tuple[Points, ...]:
        if match.result:
            return self.earned(match.result.places)
        return self.earned((1,)) if match.kind == "bye" else (0,) * len(match.seats)
