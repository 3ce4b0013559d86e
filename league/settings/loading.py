"""Stored settings, as an event's own settings and its plan."""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, Literal

from pydantic import TypeAdapter

from engine.messages import say
from engine.plan import Plan
from engine.registry import FORMATS
from league.settings.common import EventSettings

DEFAULTS = {"results_feed": False}
"""Defaults that only a new event gets."""

EVENING_DEFAULTS = {"confirm_minutes": 10, "check_in_minutes": 10}
"""Defaults for an event that does not go by dates."""

LADDER_DEFAULTS = {"confirm_minutes": 120}
"""A report holds up the next match of both players, and one of them may not be at hand."""

WITHOUT_ROUNDS = {
    "pace": "results",
    "check_in": "off",
    "drafts": False,
    "round_minutes": 0,
    "show_up_minutes": 0,
}
"""What these are on a ladder, whatever was asked for."""


PER_STAGE = ("best_of", "score", "max_score", "forfeit_score", "round_minutes", "show_up_minutes")
"""The settings of which a stage can have its own. Those are stored under `stages`, by its number."""

EXCEPTIONS = TypeAdapter(dict[Literal["1", "2"], dict[str, Any]])
STAGE_NAMES = (
    say("1, first, rounds, group, groups, swiss, main"),
    say("2, second, cut, top, playoff, playoffs, bracket, knockout"),
)


def in_stage(stored: Mapping[str, Any], number: int) -> dict[str, Any]:
    return {**stored, **stored.get("stages", {}).get(str(number), {})}


def has_rounds(format_name: str) -> bool:
    return load(format_name, {})[1].stage(1).format.has_rounds


def load(format_name: str, stored: Mapping[str, Any]) -> tuple[tuple[EventSettings, ...], Plan]:
    """The common settings for each stage of the plan, and the plan."""
    return _load(format_name, json.dumps(stored))


@lru_cache(maxsize=512)
def _load(format_name: str, stored: str) -> tuple[tuple[EventSettings, ...], Plan]:
    values, kind = json.loads(stored), FORMATS[format_name]
    plan = kind.plan(kind.settings.model_validate(values))
    if "stages" not in values:
        return (EventSettings.model_validate(values),) * len(plan.stages), plan
    own = [in_stage(values, number) for number in range(1, len(plan.stages) + 1)]
    stages = (kind.plan(kind.settings.model_validate(each)).stages[at] for at, each in enumerate(own))
    return tuple(map(EventSettings.model_validate, own)), replace(plan, stages=tuple(stages))
