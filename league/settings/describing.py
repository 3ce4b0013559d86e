"""Settings as they are shown, with their choices."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, get_args, get_origin

from engine import languages, summaries
from engine.messages import Message, Text, joined, plural, say, sentences
from engine.registry import FORMATS
from engine.settings.base import FIXED
from engine.teams.size import TeamSize
from league.settings.changing import MOST_SHOWN, changed, fields_of
from league.settings.loading import in_stage, load


@dataclass(frozen=True)
class Setting:
    name: str
    description: Text
    value: str
    choices: tuple[str, ...]
    fixed: bool
    exceptions: tuple[tuple[int, str], ...] = ()
    """The stages that have a value of their own."""

    @property
    def is_long(self) -> bool:
        """It can take more than a line."""
        return self.name in ("description", "rules_link")

    @property
    def stated(self) -> Text:
        own = (say("in stage {n}: {value}", n=n, value=value) for n, value in self.exceptions)
        return joined("; ", self.value[:MOST_SHOWN], *own)


def summary(format_name: str, stored: Mapping[str, Any]) -> list[Text]:
    """How the event is played and won."""
    kind, plan = FORMATS[format_name], load(format_name, stored)[1]
    own = kind.settings.model_validate(in_stage(stored, 1))
    minutes = 0 if stored["pace"] == "dates" else in_stage(stored, 1).get("round_minutes", 0)
    timer = plural("A round lasts {n} minute.", "A round lasts {n} minutes.", minutes) if minutes else ""
    lengths = sentences(summaries.match_lengths(own, plan), timer)
    size = TeamSize.read(stored.get("team_size", ""))
    teams = sentences(size.in_words, summaries.on_boards(plan)) if size else ""
    return [line for line in (teams, *kind.summary(own, plan), lengths) if line]


def described(format_name: str, stored: Mapping[str, Any]) -> list[Setting]:
    values = changed(format_name, stored, {})
    return [
        Setting(
            name,
            Message(field.description or ""),
            _shown(values[name]),
            tuple(languages.known()) if name == "language" else _choices(field.annotation),
            field.json_schema_extra == FIXED,
            tuple((int(n), _shown(own[name])) for n, own in values.get("stages", {}).items() if name in own),
        )
        for name, field in fields_of(format_name).items()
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
