"""The log of an event. A staff action's row holds its changes, for as long as it can be undone."""

import json
from dataclasses import dataclass
from datetime import datetime

from engine.messages import Text
from storage.rows import Mapper, Stored
from storage.transaction import Change, Tx


@dataclass(kw_only=True)
class AuditRow(Stored):
    event_id: int
    at: datetime
    user_id: int | None
    """None for the scheduler."""
    text: Text
    changes: str | None = None
    """Held while the action can be undone."""
    schema: int = 2
    """The one whose tables and columns the changes name."""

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
