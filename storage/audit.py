"""The audit log, and the reversal of a staff action from the changes stored with it."""

import json
import sqlite3
from dataclasses import dataclass
from datetime import datetime

from storage.rows import Mapper, Stored
from storage.transaction import Change, Tx, Values

_BOOKKEEPING = frozenset({"wake_at", "held", "timer_at", "due_at", "reminded", "thread_id", "version"})
"""Columns that move by themselves, and so are no sign that an action's target has changed."""


class ChangedSince(Exception):
    """A row is no longer as the action left it."""


@dataclass(kw_only=True)
class AuditRow(Stored):
    event_id: int
    at: datetime
    user_id: int | None
    """None for the scheduler."""
    text: str
    changes: str | None = None
    """Held while the action can be undone."""

    @property
    def journal(self) -> list[Change]:
        return [Change(*change) for change in json.loads(self.changes or "[]")]

    def record(self, journal: list[Change]) -> None:
        self.changes = json.dumps([*self.journal, *journal])


AUDIT = Mapper("audit", AuditRow)


async def get(tx: Tx, event_id: int, audit_id: int) -> AuditRow | None:
    return await AUDIT.first(tx, "WHERE id = ? AND event_id = ?", audit_id, event_id)


async def latest(tx: Tx, event_id: int, skip: int, most: int) -> list[AuditRow]:
    return await AUDIT.select(
        tx, "WHERE event_id = ? ORDER BY id DESC LIMIT ? OFFSET ?", event_id, most, skip
    )


async def length(tx: Tx, event_id: int) -> int:
    return int(await tx.value("SELECT count(*) FROM audit WHERE event_id = ?", event_id))


async def last_undoable(tx: Tx, event_id: int) -> AuditRow | None:
    return await AUDIT.first(tx, "WHERE event_id = ? AND changes IS NOT NULL ORDER BY id DESC", event_id)


async def mentions_user(tx: Tx, event_id: int, user_id: int) -> bool:
    return bool(await tx.value("SELECT 1 FROM audit WHERE event_id = ? AND user_id = ?", event_id, user_id))


async def forget_user(tx: Tx, event_id: int, user_id: int) -> None:
    """Stored changes can hold a name, so they go too."""
    await tx.run(
        "UPDATE audit SET changes = NULL, user_id = iif(user_id = ?2, 0, user_id)"
        " WHERE event_id = ?1 AND (changes IS NOT NULL OR user_id = ?2)",
        *(event_id, user_id),
    )


async def reverse(tx: Tx, journal: list[Change]) -> None:
    """Put every row back as it was. Raises `ChangedSince`; the caller must then roll back."""
    try:
        for table, row_id, before, after in reversed(journal):
            # What was posted cannot be unposted; it is corrected instead.
            if table == "posts":
                continue
            if after is not None:
                await _expect(tx, table, row_id, after)
            if before is None:
                await tx.run(f"DELETE FROM {table} WHERE id = ?", row_id)
            elif after is None:
                marks = ", ".join("?" * len(before))
                await tx.run(f"INSERT INTO {table} ({', '.join(before)}) VALUES ({marks})", *before.values())
            elif restored := {column: value for column, value in before.items() if column != "version"}:
                assignments = ", ".join(f"{column} = ?" for column in restored)
                await tx.run(f"UPDATE {table} SET {assignments} WHERE id = ?", *restored.values(), row_id)
    except sqlite3.IntegrityError as error:
        raise ChangedSince from error


async def _expect(tx: Tx, table: str, row_id: int, values: Values) -> None:
    watched = {column: value for column, value in values.items() if column not in _BOOKKEEPING}
    same = "".join(f" AND {column} IS ?" for column in watched)
    if not await tx.value(f"SELECT 1 FROM {table} WHERE id = ?{same}", row_id, *watched.values()):
        raise ChangedSince
