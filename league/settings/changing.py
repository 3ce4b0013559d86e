"""Changing an event's settings, from what an organiser has typed."""

import re
from collections.abc import Container, Iterable, Mapping
from typing import Any, Literal, get_args, get_origin

from pydantic import ValidationError
from pydantic.fields import FieldInfo

from engine import languages
from engine.errors import Refusal
from engine.languages import Language
from engine.limits import MAX_AT_A_MATCH
from engine.messages import Text, as_typed, joined, listed, say, sentences
from engine.plan import Plan
from engine.registry import FORMATS
from engine.settings import by_field
from engine.settings.menu import GROUPS
from engine.teams.size import TeamSize
from engine.text import clean, folded
from league.settings.common import EventSettings
from league.settings.loading import (
    EXCEPTIONS,
    PER_STAGE,
    STAGE_NAMES,
    WITHOUT_ROUNDS,
    has_rounds,
    load,
)

MOST_SHOWN = 200
_NONE = say("none, no value")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,\s]\d{3})+")
_SHAPING = frozenset({"cap", "cut", "cut_format", "groups", "advance"})


_ELSEWHERE = {
    "first_date": "/round postpone",
    "staff_role": "/event staff",
    "channel": "/event channel",
    "judge_role": "/event staff",
    "required_role": "/event sign-up",
    "questions": "/event sign-up",
}


def changed(
    format_name: str, stored: Mapping[str, Any], changes: Mapping[str, Any], stage: int = 0
) -> dict[str, Any]:
    """The settings to store after some changes, to every stage or to one. Raises `Refusal`, naming the fault.

    Defaults are stored too, so that a new release never changes the rules of a running event.
    """
    typed = _read(format_name, changes)
    try:
        own = EXCEPTIONS.validate_python(stored.get("stages", {}))
        exceptions = {str(n): {k: v for k, v in own[n].items() if stage or k not in typed} for n in own}
        if stage:
            _check_stage(format_name, stored, typed, stage)
            exceptions[str(stage)], typed = exceptions.get(str(stage), {}) | typed, {}
        # A number that staff gives is no longer chosen from the field.
        unchosen = {chooser: () for name, chooser in by_field.CHOOSERS.items() if name in typed}
        values = _checked(format_name, {**stored, **unchosen, **typed})
        if suited := _suited_to_boards(format_name, stored, values, typed):
            values = _checked(format_name, values | suited)
        differing = {n: _differing(format_name, values, each) for n, each in sorted(exceptions.items())}
        _check_steps(format_name, values)
    except ValidationError as error:
        raise _unusable(error) from None
    if values["cap"] and reshapes(typed):
        load(format_name, values)[1].check_field(values["cap"])
    return values | ({"stages": {n: d for n, d in differing.items() if d}} if any(differing.values()) else {})


def _suited_to_boards(
    format_name: str, stored: Mapping[str, Any], values: Mapping[str, Any], typed: Container[str]
) -> dict[str, Any]:
    """When boards are switched on or off, the settings that are at their defaults take the other defaults."""
    if bool(values.get("boards")) == bool(stored.get("boards")):
        return {}
    model = FORMATS[format_name].settings
    plain, special = model().model_dump(mode="json"), model.with_boards
    was, due = (plain, special) if values["boards"] else (special, plain)
    untouched = all(name not in typed and values[name] == was[name] for name in special)
    return {name: due[name] for name in special} if untouched else {}


def reshapes(names: Iterable[str]) -> bool:
    """Whether these settings bear on how many players the plan takes."""
    return not _SHAPING.isdisjoint(names)


def _check_stage(format_name: str, stored: Mapping[str, Any], names: Iterable[str], stage: int) -> None:
    plan = load(format_name, stored)[1]
    if len(plan.stages) < max(stage, 2):
        raise Refusal("This event has no other stage, so leave stage out.")
    if shared := [name for name in names if name not in PER_STAGE]:
        known = (name for name in PER_STAGE if name in fields_of(format_name))
        raise Refusal(
            "A stage cannot have its own {name}, so leave stage out. It can have its own {known}.",
            name=shared[0],
            known=listed(known, "or"),
        )


def _differing(format_name: str, values: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    there = _checked(format_name, values | {name: own[name] for name in own if name in PER_STAGE})
    return {name: value for name, value in there.items() if value != values[name]}


def _check_steps(format_name: str, values: dict[str, Any]) -> None:
    for players in sorted({size for name in by_field.CHOOSERS for size in by_field.steps_of(values, name)}):
        try:
            cut = _checked(format_name, by_field.fitted(values, players))["cut"]
        except ValidationError as error:
            step = say("The step for {n} players does not work.", n=players)
            raise Refusal(sentences(step, _why_not(error))) from None
        if cut > players and players in by_field.steps_of(values, "cut"):
            raise Refusal("{cut} cannot go on from a field of {n}. Change cut_by_field.", cut=cut, n=players)


def fields_of(format_name: str) -> dict[str, FieldInfo]:
    return EventSettings.model_fields | FORMATS[format_name].settings.model_fields


def _read(format_name: str, changes: Mapping[str, Any]) -> dict[str, Any]:
    fields, values = fields_of(format_name), dict[str, Any]()
    for name, value in changes.items():
        if name == "rounds" and not has_rounds(format_name):
            raise Refusal("A ladder has no rounds. Leave rounds out.")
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
        emptied = isinstance(value, str) and folded(value.strip()) in _words_in(_NONE)
        if name == "language":
            values[name] = language_named(str(value)).code
        elif get_origin(fields[name].annotation) is Literal and isinstance(value, str):
            options = {_plain(option): option for option in get_args(fields[name].annotation)}
            values[name] = options.get(_plain(value), value.strip().lower())
        elif emptied:
            values[name] = 0 if fields[name].annotation is int else ""
        elif fields[name].annotation is int and _THOUSANDS.fullmatch(str(value).strip()):
            values[name] = re.sub(r"\D", "", value)
        else:
            values[name] = value
    return values


def _words_in(listing: Text) -> set[str]:
    return {folded(word) for each in as_typed(listing) for word in each.split(", ")}


def language_named(typed: str) -> Language:
    if found := languages.named(clean(typed)):
        return found
    known = (joined("", code, " (", each.name, ")") for code, each in languages.known().items())
    raise Refusal(
        "I do not speak “{typed}”. Choose {known}.", typed=clean(typed)[:40], known=listed(known, "or")
    )


def _checked(format_name: str, values: Mapping[str, Any]) -> dict[str, Any]:
    kind = FORMATS[format_name]
    common, own = EventSettings.model_validate(values), kind.settings.model_validate(values)
    common = common if has_rounds(format_name) else common.model_copy(update=WITHOUT_ROUNDS)
    plan = kind.plan(own)
    if common.check_in == "round" and not plan.stages[0].can_be_missed:
        raise Refusal("This format cannot leave anyone out of one round. Use check_in: event.")
    if 0 < common.cap < plan.fewest:
        raise Refusal("The cap must be at least {n}, or 0 for none.", n=plan.fewest)
    if 0 < common.max_rating < common.min_rating:
        raise Refusal("That leaves min_rating above max_rating, so nobody could join.")
    _check_teams(common.teams, plan)
    return common.model_dump(mode="json") | own.model_dump(mode="json")


def _check_teams(size: TeamSize | None, plan: Plan) -> None:
    boards, seats = plan.stages[0].format.boards, max(stage.format.seats for stage in plan.stages)
    if boards and not size:
        raise Refusal(
            "Boards are for teams, so boards needs team_size. Set that first, and take it off last."
        )
    if size and boards > size.most:
        raise Refusal(
            "A team of {size} cannot fill {n} boards. Raise team_size, or lower boards.",
            size=size.most,
            n=boards,
        )
    if size and size.most * seats > MAX_AT_A_MATCH:
        raise Refusal(
            "With {n} at a table, team_size can be {most} at most.", n=seats, most=MAX_AT_A_MATCH // seats
        )


def stage_named(typed: str) -> int:
    """By its number, or by what it is. Raises `Refusal`."""
    words = set(re.findall(r"[^\W_]+", folded(typed).partition(":")[0]))
    for number, names in enumerate(STAGE_NAMES, 1):
        if words & _words_in(names):
            return number
    raise Refusal(
        "There is no such stage. Write 1 for the rounds or the groups, or 2 for the cut or the playoffs."
    )


def name_of(typed: str) -> str:
    """A setting's name or its label in the menus, however it was spaced or capitalised."""
    labels = {name: label for group in GROUPS for name, label in group.labels.items()}
    if (text := _plain(typed)) in labels:
        return text
    return next((name for name, label in labels.items() if text in map(_plain, as_typed(label))), text)


def _plain(typed: str) -> str:
    return clean(typed).lower().replace(" ", "_").replace("-", "_")


def _why_not(error: ValidationError) -> Text:
    fault = error.errors()[0]
    limits = fault.get("ctx", {})
    if isinstance(cause := limits.get("error"), Refusal):
        return cause.message
    match fault["type"]:
        case "int_parsing" | "int_type" | "int_from_float" | "int_parsing_size":
            return say("It must be a whole number.")
        case "bool_parsing" | "bool_type":
            return say("It must be yes or no.")
        case "string_too_long":
            return say("It takes {n:,} characters at most.", n=limits["max_length"])
        case "too_long":
            return say("It takes {n} items at most.", n=limits["max_length"])
        case "greater_than_equal":
            return say("It must be greater than or equal to {n}.", n=limits["ge"])
        case "less_than_equal":
            return say("It must be less than or equal to {n}.", n=limits["le"])
        case "literal_error":
            choices = re.split(", | or ", limits["expected"])
            return say("It must be {choices}.", choices=listed(choices, "or"))
    return say("It is not the kind of value that this setting takes.")


def _unusable(error: ValidationError) -> Refusal:
    fault, reason = error.errors()[0], _why_not(error)
    if fault["loc"]:
        return Refusal(sentences(say("That value for {name} does not work.", name=fault["loc"][0]), reason))
    return Refusal(sentences(say("That setting does not work."), reason))
