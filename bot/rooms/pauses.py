"""What Discord has refused for one event, so that it is not asked again at every change of the facts."""

from datetime import datetime, timedelta
from typing import NamedTuple

from bot.rooms.obstacles import Found
from storage.resources import Kind, ResourceRow

AFTER_REFUSAL = timedelta(hours=1)
_MOST_REFUSALS = 3
"""Of one kind. Then the rest of it waits too: many refusals get an address banned."""


class Pause(NamedTuple):
    until: datetime
    obstacle: Found
    """Empty for a rate limit."""


class Pauses:
    def __init__(self) -> None:
        self._all: dict[tuple[Kind, int | None], Pause] = {}
        """By Discord's id, which is None for making one."""

    def __bool__(self) -> bool:
        return bool(self._all)

    def add(self, row: ResourceRow, pause: Pause) -> None:
        self._all[row.kind, row.discord_id] = pause

    def holding(self, row: ResourceRow) -> Pause | None:
        alike = [pause for (kind, _), pause in self._all.items() if kind == row.kind]
        if len(alike) >= _MOST_REFUSALS:
            return min(alike, key=lambda each: each.until)
        return self._all.get((row.kind, row.discord_id))

    def expire(self, now: datetime) -> None:
        self._all = {key: pause for key, pause in self._all.items() if pause.until > now}

    def forget_refusals(self) -> None:
        """Something has changed in the server."""
        self._all = {key: pause for key, pause in self._all.items() if not pause.obstacle}
