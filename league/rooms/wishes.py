"""One thing that should exist in the server, with its record."""

import secrets
from dataclasses import dataclass

from engine.messages import Text, render
from engine.text import digest
from league.scope import Scope
from storage.resources import Kind, ResourceRow


@dataclass(frozen=True)
class Wish:
    row: ResourceRow
    """With id 0 if it has yet to be made."""
    name: Text
    subject: int = 0
    users: tuple[int, ...] = ()
    roles: tuple[int, ...] = ()
    """Who may enter a room."""
    channel_id: int = 0
    """Where a date takes place."""
    give: tuple[int, ...] = ()
    take: tuple[int, ...] = ()
    """The next of those who lack a role, and of those who should no longer have it."""

    @property
    def digest(self) -> str:
        return digest(self.row.mark, render(self.name), self.subject, self.users, self.roles, self.channel_id)


def new_row(event_id: int, kind: Kind, key: str = "") -> ResourceRow:
    return ResourceRow(event_id=event_id, kind=kind, key=key, state="asked", mark=secrets.token_hex(4))


def row_for(scope: Scope, rows: list[ResourceRow], kind: Kind, key: str = "") -> ResourceRow:
    found = next((row for row in rows if (row.kind, row.key) == (kind, key)), None)
    return found or new_row(scope.event.id, kind, key)
