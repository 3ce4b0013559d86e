"""Rounds and a cut that are chosen at the start, from the number of players."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from engine.errors import Invalid
from engine.limits import MAX_FIELD
from engine.messages import Text, listed, say
from engine.settings.base import Commas, Settings

CHOOSERS = {"rounds": "rounds_by_field", "cut": "cut_by_field"}
"""For a setting, the one that can choose it."""

_MOST_STEPS = 20


def _read(steps: tuple[str, ...]) -> dict[int, int]:
    found = [re.fullmatch(r"([0-9]{1,4})\s*:\s*([0-9]{1,4})", step) for step in steps]
    read = {int(each[1]): int(each[2]) for each in found if each and int(each[1]) <= MAX_FIELD}
    if len(read) < len(steps) or len(read) > _MOST_STEPS:
        raise Invalid(
            "Write up to {n} steps, such as 9: 4, 17: 8 for 4 from 9 players and 8 from 17.", n=_MOST_STEPS
        )
    return dict(sorted(read.items()))


Steps = Annotated[
    tuple[str, ...], Commas, AfterValidator(lambda steps: tuple(f"{a}: {b}" for a, b in _read(steps).items()))
]


class ByFieldSettings(Settings):
    rounds_by_field: Steps = Field((), description="Rounds from so many players on, such as 4: 3, 9: 5")
    cut_by_field: Steps = Field((), description="The cut from so many players on, such as 9: 4, 17: 8")


def steps_of(values: Mapping[str, Any], name: str) -> dict[int, int]:
    """From how many players on `rounds` or `cut` has which value. Empty if it is not chosen so."""
    return _read(tuple(values.get(CHOOSERS[name], ())))


def fitted(values: Mapping[str, Any], players: int) -> dict[str, Any]:
    """The stored settings, with what this field chooses. Below the first step that is 0.

    In groups, the rounds go by the size of a group.
    """
    field = {"cut": players, "rounds": -(-players // (values.get("groups") or 1))}
    chosen = {
        name: next((steps[size] for size in reversed(steps) if size <= field[name]), 0)
        for name in CHOOSERS
        if (steps := steps_of(values, name))
    }
    return {**values, **chosen}


def unfitted(values: Mapping[str, Any]) -> dict[str, Any]:
    """For an event that has not begun: what a field has chosen is open again."""
    return {**values, **{name: 0 for name in CHOOSERS if steps_of(values, name)}}


def in_words(values: Mapping[str, Any], name: str) -> Text:
    """Such as "4 with 9 players or more and 8 with 17"."""
    (players, value), *later = steps_of(values, name).items()
    first = say("{value} with {n} players or more", value=value, n=players)
    return listed([first, *(say("{value} with {n}", value=value, n=n) for n, value in later)])
