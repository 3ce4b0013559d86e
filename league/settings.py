"""An event's settings: those that every format has, and its format's own."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, get_args, get_origin

from pydantic import Field, ValidationError, field_validator

from engine.errors import Refusal
from engine.limits import MAX_ENTRANTS
from engine.messages import Message, Text, render, say, sentences
from engine.plan import Plan
from engine.registry import FORMATS
from engine.scoring.base import Unreported
from engine.setting_groups import GROUPS
from engine.settings import FIXED, Settings
from engine.text import clean
from league.time.calendar import Rhythm
from league.time.reading import find_zone

_WEEK = 7 * 24 * 60


class EventSettings(Settings):
    pace: Literal["dates", "results", "staff"] = Field(
        "dates", description="What opens a round: its date, the last result, or /round next"
    )
    rhythm: str = Field("weekly", description="weekly, daily, every 3 days, or weekdays such as mon, thu")
    time_zone: str = Field("UTC", description="The zone in which league dates keep their time of day")
    unreported: Unreported = Field("forfeit", description="What an unreported match becomes at the deadline")
    confirm_minutes: int = Field(
        24 * 60, ge=1, le=_WEEK, description="How long until silence confirms a report"
    )
    review_minutes: int = Field(
        3, ge=0, le=_WEEK, description="The wait after the last result, at pace results"
    )
    round_minutes: int = Field(0, ge=0, le=24 * 60, description="A round timer, for evenings; 0 for none")
    cap: int = Field(0, ge=0, le=MAX_ENTRANTS, description="Most players, with a waiting list; 0 for no cap")
    check_in: Literal["off", "event", "round"] = Field(
        "off", description="Check in before the event, or before each round"
    )
    check_in_minutes: int = Field(60, ge=1, le=_WEEK, description="How long check-in is open")
    drafts: bool = Field(False, description="Staff sees each draw, and publishes it")
    threads: bool = Field(False, description="A private thread for each match")
    reminders: bool = Field(True, description="Remind players who have something to do")
    # Events from before version 0.4 do not store this, and have it on. `NEW` switches it off for the rest.
    results_feed: bool = Field(True, description="Keep a line in the channel for each result")
    prospects: bool = Field(True, description="Whether /me tells a player what they need, near the end")
    no_show_limit: int = Field(3, ge=0, le=20, description="No-shows that drop a player; 0 for never")

    @field_validator("rhythm")
    @classmethod
    def _rhythm(cls, typed: str) -> str:
        return str(Rhythm.read(typed))

    @field_validator("time_zone")
    @classmethod
    def _zone(cls, typed: str) -> str:
        return find_zone(typed).key


NEW = {"results_feed": False}
"""Defaults that only a new event gets."""

EVENING = {"confirm_minutes": 10, "check_in_minutes": 10}
"""Defaults for an event that does not go by dates."""


@dataclass(frozen=True)
class Setting:
    name: str
    description: Text
    value: str
    choices: tuple[str, ...]
    fixed: bool


def load(format_name: str, stored: Mapping[str, Any]) -> tuple[EventSettings, Plan]:
    return _load(format_name, json.dumps(stored))


@lru_cache(maxsize=512)
def _load(format_name: str, stored: str) -> tuple[EventSettings, Plan]:
    values, kind = json.loads(stored), FORMATS[format_name]
    return EventSettings.model_validate(values), kind.plan(kind.settings.model_validate(values))


_ELSEWHERE = {"first_date": "/round postpone", "staff_role": "/event staff", "channel": "/event channel"}


def changed(format_name: str, stored: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """The settings to store after some changes. Raises `Refusal`, naming the setting at fault.

    Defaults are stored too, so that a new release never changes the rules of a running event.
    """
    kind = FORMATS[format_name]
    fields = EventSettings.model_fields | kind.settings.model_fields
    values = dict(stored)
    for name, value in changes.items():
        if name == "rounds" and name not in fields:
            raise Refusal("In this format the number of rounds follows from the players. Leave rounds out.")
        if name in _ELSEWHERE:
            raise Refusal("That is no setting. Change it with {command}.", command=_ELSEWHERE[name])
        if name not in fields:
            raise Refusal(
                "The format {format} has no setting “{name}”. See /event settings.",
                format=format_name,
                name=clean(name)[:40],
            )
        emptied = isinstance(value, str) and value.strip().lower() == "none"
        if get_origin(fields[name].annotation) is Literal and isinstance(value, str):
            values[name] = value.strip().lower()
        elif emptied:
            values[name] = 0 if fields[name].annotation is int else ""
        else:
            values[name] = value
    try:
        common, own = EventSettings.model_validate(values), kind.settings.model_validate(values)
    except ValidationError as error:
        raise _unusable(error) from None
    plan = kind.plan(own)
    if common.check_in == "round" and not plan.stages[0].can_be_missed:
        raise Refusal("This format cannot leave anyone out of one round. Use check_in: event.")
    if 0 < common.cap < plan.fewest:
        raise Refusal("The cap must be at least {n}, or 0 for none.", n=plan.fewest)
    return common.model_dump(mode="json") | own.model_dump(mode="json")


def name_of(typed: str) -> str:
    """A setting's name or its label in the menus, however it was spaced or capitalised."""
    labels = {_plain(render(label)): name for group in GROUPS for name, label in group.labels.items()}
    return labels.get(_plain(typed), _plain(typed))


def _plain(typed: str) -> str:
    return clean(typed).lower().replace(" ", "_").replace("-", "_")


_EXPECTED = {"int_parsing": say("It must be a whole number."), "bool_parsing": say("It must be yes or no.")}


def _unusable(error: ValidationError) -> Refusal:
    fault = error.errors()[0]
    cause = fault.get("ctx", {}).get("error")
    # pydantic words its own checks, in English.
    reason = (
        cause.message
        if isinstance(cause, Refusal)
        else _EXPECTED.get(fault["type"], f"{clean(fault['msg'])[:200].replace('Input should', 'It must')}.")
    )
    if fault["loc"]:
        return Refusal(sentences(say("That value for {name} does not work.", name=fault["loc"][0]), reason))
    return Refusal(sentences(say("That setting does not work."), reason))


def summary(format_name: str, stored: Mapping[str, Any]) -> list[Text]:
    """How the event is played and won."""
    kind = FORMATS[format_name]
    own = kind.settings.model_validate(stored)
    return [line for line in kind.summary(own, kind.plan(own)) if line]


def described(format_name: str, stored: Mapping[str, Any]) -> list[Setting]:
    kind = FORMATS[format_name]
    values = changed(format_name, stored, {})
    return [
        Setting(
            name,
            Message(field.description or ""),
            _shown(values[name]),
            _choices(field.annotation),
            field.json_schema_extra == FIXED,
        )
        for name, field in (EventSettings.model_fields | kind.settings.model_fields).items()
    ]


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = ", ".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value)
    return text or "none"


def _choices(annotation: Any) -> tuple[str, ...]:
    if annotation is bool:
        return ("yes", "no")
    return tuple(map(str, get_args(annotation))) if get_origin(annotation) is Literal else ()
