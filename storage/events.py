"""Events, their stages, and the groups of a stage."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any, Literal

from engine.messages import Text
from engine.model import Progress
from engine.questions import SignUpQuestion
from storage.rows import Mapper, Stored, seconds
from storage.transaction import IN_LIST, Tx, as_list

Phase = Literal["ready", "playing", "void", "finished"]
"""No round of the group is open; one is; its latest has to be drawn again; its stage is over."""

Wait = Literal["", "results", "next", "draft", "voided", "dead-end", "date"]
"""What a group waits for: results that are overdue; `/round next` at pace staff; staff's word on a draft, on
a voided round, or on a round that takes a rematch; the next date, having missed a round of the other groups."""


@dataclass(kw_only=True)
class EventRow(Stored):
    guild_id: int
    channel_id: int
    parent_id: int | None = None
    """The channel or forum above, if it lives in a thread."""
    private_thread: bool = False
    staff_channel_id: int | None = None
    name: str
    format: str
    settings: dict[str, Any]
    seed: int
    organiser_id: int | None
    staff_role_id: int | None = None
    judge_role_id: int | None = None
    required_role_id: int | None = None
    questions: tuple[SignUpQuestion, ...] = ()
    address: str | None = None
    """The secret part of the link to its pages, while it is public."""
    status: Literal["live", "finished", "cancelled"] = "live"
    first_at: datetime | None = None
    """The league date from which the rhythm counts."""
    breaks: tuple[tuple[date, date], ...] = ()
    channels: tuple[tuple[int, int], ...] = ()
    """Divisions that post in a channel of their own."""
    stage: int = 0
    next_at: datetime | None = None
    """The date that its groups share: the open round closes, and the next one opens."""
    request: Literal["", "open", "draft"] = ""
    """Staff asked for the next round, or a draft of it, without waiting for its date."""
    wait: Literal["", "undone", "no-draw"] = ""
    """Why nothing opens in any group until staff says so."""
    hitch: Text = ""
    """Why the last attempt to open a round failed."""
    checking_in: bool = False
    wake_at: datetime | None = None


@dataclass(kw_only=True)
class StageRow(Stored):
    event_id: int
    number: int
    name: Text
    rounds: int
    qualifiers: tuple[int, ...] | None = None
    """Whom the stage before last sent on, which tells a change there from staff's own change of seeds."""


@dataclass(kw_only=True)
class GroupRow(Stored):
    event_id: int
    stage: int
    name: Text
    format: str
    division: int = 0
    up: int = 0
    down: int = 0
    round: int = 0
    phase: Phase = "ready"
    wait: Wait = ""
    rematches: bool = False
    by_layout: bool = True

    @property
    def opened(self) -> int:
        """No round after this one is published."""
        return self.round - (self.phase == "void")

    @property
    def stopped(self) -> bool:
        """It is not drawn until staff says so."""
        return self.wait in ("voided", "dead-end")


EVENTS = Mapper("events", EventRow)
STAGES = Mapper("stages", StageRow)
GROUPS = Mapper("groups", GroupRow)


async def get(tx: Tx, guild_id: int, event_id: int) -> EventRow | None:
    return await EVENTS.first(tx, "WHERE id = ? AND guild_id = ?", event_id, guild_id)


async def of_server(tx: Tx, guild_id: int, most: int = -1) -> list[EventRow]:
    """Live events first, then the newest."""
    return await EVENTS.select(
        tx, "WHERE guild_id = ? ORDER BY status != 'live', id DESC LIMIT ?", guild_id, most
    )


async def directory(tx: Tx, guild_id: int) -> list[tuple[int, str, str]]:
    """The id, name and status of every event: the live ones first, then the newest."""
    sql = "SELECT id, name, status FROM events WHERE guild_id = ? ORDER BY status != 'live', id DESC"
    return await tx.run(sql, guild_id)


async def due(tx: Tx, now: datetime) -> list[tuple[int, int]]:
    """The server and id of each event that the scheduler has to look at."""
    return await tx.run(
        "SELECT guild_id, id FROM events WHERE id IN (SELECT id FROM events WHERE wake_at <= ?1"
        " UNION SELECT event_id FROM matches INDEXED BY matches_due WHERE due_at <= ?1)"
        " AND guild_id NOT IN (SELECT guild_id FROM departures)",
        seconds(now),
    )


async def is_large(tx: Tx, event_id: int, entrants: int, matches: int) -> bool:
    """Whether it has more of either than this."""
    beyond = "(SELECT 1 FROM {} WHERE event_id = ?1 LIMIT 1 OFFSET ?{})"
    sql = f"SELECT coalesce({beyond.format('entrants', 2)}, {beyond.format('matches', 3)})"
    return bool(await tx.value(sql, event_id, entrants, matches))


async def stages(tx: Tx, event_id: int) -> list[StageRow]:
    return await STAGES.select(tx, "WHERE event_id = ? ORDER BY number", event_id)


async def stage(tx: Tx, event_id: int, number: int) -> StageRow:
    (row,) = await STAGES.select(tx, "WHERE event_id = ? AND number = ?", event_id, number)
    return row


async def progress(tx: Tx, event_id: int, number: int) -> Progress:
    """With stage 0 if there is no such stage."""
    sql = "SELECT max(round), max(phase != 'finished'), max(phase = 'void') FROM groups"
    ((reached, running, voided),) = await tx.run(f"{sql} WHERE event_id = ? AND stage = ?", event_id, number)
    if reached is None:
        return Progress()
    row = await stage(tx, event_id, number)
    return Progress(number, row.name, row.rounds, reached, bool(running), bool(voided))


async def groups(tx: Tx, event_id: int, stage: int) -> list[GroupRow]:
    return await GROUPS.select(tx, "WHERE event_id = ? AND stage = ? ORDER BY id", event_id, stage)


async def group(tx: Tx, event_id: int, group_id: int) -> GroupRow | None:
    return await GROUPS.first(tx, "WHERE id = ? AND event_id = ?", group_id, event_id)


async def groups_of(tx: Tx, entrant_id: int) -> list[GroupRow]:
    """An entrant's group in each stage, the earliest first."""
    return await GROUPS.select(
        tx, "JOIN placements ON group_id = groups.id WHERE entrant_id = ? ORDER BY stage", entrant_id
    )


async def groups_ranking(
    tx: Tx, event_id: int, placements: Iterable[int], entrants: Iterable[int]
) -> list[int]:
    """The groups that have these placements, and those under way that have these entrants."""
    sql = "SELECT group_id FROM placements CROSS JOIN groups ON groups.id = group_id WHERE event_id = ? AND"
    return await tx.column(
        f"{sql} placements.id {IN_LIST} UNION {sql} entrant_id {IN_LIST} AND phase != 'finished'",
        *(event_id, as_list(placements), event_id, as_list(entrants)),
    )


async def opening_by(tx: Tx, moment: datetime) -> list[tuple[int, int, datetime]]:
    """The server, id and date of each live event whose next round opens by then, the earliest first."""
    sql = "SELECT guild_id, id, next_at FROM events WHERE next_at <= ? AND +status = 'live' ORDER BY next_at"
    rows = await tx.run(sql, seconds(moment))
    return [(guild_id, event_id, datetime.fromtimestamp(at, UTC)) for guild_id, event_id, at in rows]
