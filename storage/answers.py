"""Answers to an event's questions."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.questions import Audience
from storage.rows import Mapper, Stored
from storage.transaction import IN_LIST, Tx, as_list

_LATEST = 100


@dataclass(kw_only=True)
class AnswerRow(Stored):
    """It is replaced and never changed, so that an undo journal always says whose it is."""

    event_id: int
    entrant_id: int
    question: int
    seen_by: Audience
    """As they were told when they gave it. No later change to the question shows it to more."""
    text: str


ANSWERS = Mapper("answers", AnswerRow)


async def of_event(tx: Tx, event_id: int) -> list[AnswerRow]:
    return await ANSWERS.select(tx, "WHERE event_id = ? ORDER BY id", event_id)


async def of_entrants(tx: Tx, ids: Iterable[int]) -> list[AnswerRow]:
    clause = f"WHERE entrant_id {IN_LIST} ORDER BY id"
    return await ANSWERS.select(tx, clause, as_list(ids))


async def latest_of(tx: Tx, entrant_ids: Iterable[int]) -> list[AnswerRow]:
    """The newest first."""
    clause = f"WHERE entrant_id {IN_LIST} ORDER BY id DESC LIMIT ?"
    return await ANSWERS.select(tx, clause, as_list(entrant_ids), _LATEST)


async def answered_by(tx: Tx, event_id: int, question: int) -> set[int]:
    sql = "SELECT entrant_id FROM answers WHERE event_id = ? AND question = ?"
    return set(await tx.column(sql, event_id, question))


async def highest_key(tx: Tx, event_id: int) -> int:
    """Answers outlast their question, so that an undo can bring it back."""
    return int(await tx.value("SELECT max(question) FROM answers WHERE event_id = ?", event_id) or 0)


async def people(tx: Tx, event_id: int) -> list[int]:
    """Those who are signed up, and are no team."""
    sql = "SELECT id FROM entrants WHERE event_id = ? AND status IN ('active', 'waiting') AND role != 'team'"
    return await tx.column(f"{sql} ORDER BY id", event_id)


async def givers(tx: Tx, event_id: int, question: int, text: str) -> set[int]:
    sql = "SELECT entrant_id FROM answers WHERE event_id = ? AND question = ? AND text = ?"
    return set(await tx.column(sql, event_id, question, text))
