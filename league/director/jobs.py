"""Work for the worker process. A job holds all its inputs, so two equal jobs have the same outcome."""

from dataclasses import dataclass
from typing import Any

from engine.errors import Refusal
from engine.formats.base import Format
from engine.model import Call, Draw, Entrant, Group, Layout, Stage
from league import settings as event_settings

_LIGHT_FIELD = 40


def is_heavy(rules: Format[Any], group: Group) -> bool:
    return rules.at_tables or len(group.entrants) > _LIGHT_FIELD


@dataclass(frozen=True)
class LayoutJob:
    format: str
    settings: dict[str, Any]
    previous: Stage | None
    entrants: tuple[Entrant, ...]
    seed: int

    @property
    def heavy(self) -> bool:
        return len(self.entrants) > 25 * _LIGHT_FIELD

    def lay_out(self) -> Layout | Refusal:
        common, rules = event_settings.load(self.format, self.settings)
        try:
            if self.previous is None:
                return rules.start(self.entrants, common.rounds or None, self.seed)
            return rules.follow(self.previous, self.entrants, common.rounds or None, self.seed)
        except Refusal as refusal:
            return refusal


@dataclass(frozen=True)
class DrawJob:
    format: str
    settings: dict[str, Any]
    round: int
    drawn: tuple[tuple[int, Group, Call], ...]
    """The id of each group to draw, with what the engine needs."""
    fixed: tuple[int, ...]
    """Groups that have their fixtures, and only need opening."""

    @property
    def heavy(self) -> bool:
        _, rules = event_settings.load(self.format, self.settings)
        return any(is_heavy(rules, group) for _, group, _ in self.drawn)

    def draw(self) -> list[Draw | Refusal]:
        _, rules = event_settings.load(self.format, self.settings)
        draws: list[Draw | Refusal] = []
        for _, group, call in self.drawn:
            try:
                draws.append(rules.rules(group.format).draw(group, call))
            except Refusal as refusal:
                draws.append(refusal)
        return draws
