"""Sign-ups that need staff's approval."""

from collections.abc import Iterable

from storage.entrants import ENTRANTS, EntrantRow
from storage.transaction import IN_LIST, Tx, as_list


async def pending(tx: Tx, event_id: int) -> list[int]:
    """In the order in which they asked."""
    sql = "SELECT id FROM entrants WHERE event_id = ? AND status = 'pending' ORDER BY queued, id"
    return await tx.column(sql, event_id)


async def last_in_line(tx: Tx, event_id: int) -> int:
    return int(await tx.value("SELECT max(queued) FROM entrants WHERE event_id = ?", event_id) or 0)


async def let_in_among(tx: Tx, ids: Iterable[int]) -> list[EntrantRow]:
    """Those who are still marked as applicants, though they are in."""
    clause = f"WHERE id {IN_LIST} AND applicant AND status IN ('active', 'waiting')"
    return await ENTRANTS.select(tx, clause, as_list(ids))
