"""The log of an event. A staff action's row holds its changes, for as long as it can be undone."""

import json
from dataclasses import dataclass
from datetime import datetime

from engine.messages import Text
from storage.journal import without_identity
from storage.rows import Mapper, Stored
from storage.transaction import Change, Tx

JOURNALS, JOURNAL_BYTES = 200, 20 * 2**20
"""For each event."""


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


async def recent_staff(tx: Tx, event_id: int, most: int) -> list[int]:
    """The users who have last acted as staff."""
    sql = "SELECT user_id FROM audit WHERE event_id = ? AND changes IS NOT NULL AND user_id GROUP BY 1"
    return await tx.column(f"{sql} ORDER BY max(id) DESC LIMIT ?", event_id, most)


async def length(tx: Tx, event_id: int) -> int:
    return int(await tx.value("SELECT count(*) FROM audit WHERE event_id = ?", event_id))


async def last_undoable(tx: Tx, event_id: int) -> AuditRow | None:
    return await AUDIT.first(tx, "WHERE event_id = ? AND changes IS NOT NULL ORDER BY id DESC", event_id)


async def drop_old_journals(tx: Tx, event_id: int) -> None:
    """The latest is kept whatever its size."""
    sql = "SELECT id, length(CAST(changes AS BLOB)) FROM audit WHERE event_id = ? AND changes IS NOT NULL"
    room = JOURNAL_BYTES
    for later, (audit_id, size) in enumerate(await tx.run(f"{sql} ORDER BY id DESC", event_id)):
        if later >= JOURNALS or ((room := room - size) < 0 and later):
            await tx.run("UPDATE audit SET changes = NULL WHERE id = ?", audit_id)


async def mentions_user(tx: Tx, event_id: int, user_id: int) -> bool:
    return bool(await tx.value("SELECT 1 FROM audit WHERE event_id = ? AND user_id = ?", event_id, user_id))


async def forget_user(tx: Tx, event_id: int, user_id: int, entrant_id: int | None, name: str) -> bool:
    """Stored changes can hold their account and name. Staff can still undo them without. Returns whether any did."""
    await tx.run("UPDATE audit SET user_id = 0 WHERE event_id = ? AND user_id = ?", event_id, user_id)
    about_entrants = """instr(changes, '["entrants"') OR instr(changes, '"entrant_id"')"""
    clause = f"WHERE event_id = ? AND (instr(changes, ?) OR ? AND ({about_entrants}))"
    rows = await AUDIT.select(tx, clause, event_id, str(user_id), entrant_id is not None)
    accounts = (c.before or c.after or {} for row in rows for c in row.journal if c.table == "members")
    own = {each["entrant_id"] for each in accounts if each.get("user_id") == user_id} | {entrant_id or 0}
    for row in rows:
        # Schema 1 kept the account in the entrant's own row.
        row.changes = (
            json.dumps(without_identity(row.journal, user_id, own, name)) if row.schema > 1 else None
        )
    await AUDIT.save(tx, *rows)
    return own != {entrant_id or 0}
