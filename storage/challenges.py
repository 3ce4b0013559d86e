"""A ladder's challenges, and its queue."""

from dataclasses import dataclass
from datetime import datetime

from engine.formats.ladder.limits import State
from storage.rows import Mapper, Stored, seconds
from storage.transaction import Tx


@dataclass(kw_only=True)
class ChallengeRow(Stored):
    event_id: int
    by_id: int
    to_id: int | None
    """None for a place in the queue."""
    state: State = "open"
    made_at: datetime
    ends_at: datetime
    """When it lapses, or when it ended."""


CHALLENGES = Mapper("challenges", ChallengeRow)


async def get(tx: Tx, event_id: int, challenge_id: int) -> ChallengeRow | None:
    return await CHALLENGES.first(tx, "WHERE id = ? AND event_id = ?", challenge_id, event_id)


async def still_open(tx: Tx, event_id: int) -> list[ChallengeRow]:
    return await CHALLENGES.select(tx, "WHERE event_id = ? AND state = 'open' ORDER BY id", event_id)


async def of_event(tx: Tx, event_id: int) -> list[ChallengeRow]:
    return await CHALLENGES.select(tx, "WHERE event_id = ? ORDER BY id", event_id)


async def made_by(tx: Tx, entrant_id: int) -> list[ChallengeRow]:
    """The latest first, without places in the queue."""
    return await CHALLENGES.select(tx, "WHERE by_id = ? AND to_id ORDER BY id DESC", entrant_id)


async def open_of(tx: Tx, entrant_id: int) -> list[ChallengeRow]:
    """By them or to them, with their place in the queue."""
    return await CHALLENGES.select(
        tx, "WHERE (by_id = ?1 OR to_id = ?1) AND +state = 'open' ORDER BY id", entrant_id
    )


async def drop_old(tx: Tx, event_id: int, ended_by: datetime) -> None:
    states = "('accepted', 'declined', 'lapsed', 'withdrawn', 'overtaken')"
    await tx.run(
        f"DELETE FROM challenges WHERE event_id = ? AND state IN {states} AND ends_at <= ?",
        event_id,
        seconds(ended_by),
    )
