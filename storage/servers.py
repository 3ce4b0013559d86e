"""What belongs to a server or to the whole bot, and to no one event."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from storage.rows import Mapper, Stored, seconds
from storage.transaction import IN_LIST, Tx, as_list


@dataclass(kw_only=True)
class PreferenceRow(Stored):
    guild_id: int
    user_id: int
    time_zone: str = ""
    dms: bool = False


PREFERENCES = Mapper("preferences", PreferenceRow)


async def preference(tx: Tx, guild_id: int, user_id: int) -> PreferenceRow:
    """The stored row, or a new one with id 0."""
    found = await PREFERENCES.first(tx, "WHERE guild_id = ? AND user_id = ?", guild_id, user_id)
    return found or PreferenceRow(guild_id=guild_id, user_id=user_id)


async def wanting_dms(tx: Tx, guild_id: int) -> set[int]:
    return set(await tx.column("SELECT user_id FROM preferences WHERE guild_id = ? AND dms", guild_id))


async def note_departure(tx: Tx, guild_id: int, now: datetime) -> None:
    await tx.run("INSERT OR IGNORE INTO departures VALUES (?, ?)", guild_id, seconds(now))


async def note_presence(tx: Tx, guild_ids: Iterable[int]) -> None:
    sql = f"DELETE FROM departures WHERE guild_id {IN_LIST}"
    await tx.run(sql, as_list(guild_ids))


async def known(tx: Tx) -> set[int]:
    return set(await tx.column("SELECT guild_id FROM events UNION SELECT guild_id FROM preferences"))


async def left_before(tx: Tx, moment: datetime) -> list[int]:
    return await tx.column("SELECT guild_id FROM departures WHERE left_at <= ?", seconds(moment))


async def erase(tx: Tx, guild_id: int) -> None:
    for table in ("events", "rating_lists", "preferences", "departures"):
        await tx.run_slow(f"DELETE FROM {table} WHERE guild_id = ?", guild_id)


async def fact(tx: Tx, name: str) -> str | None:
    value: str | None = await tx.value("SELECT value FROM facts WHERE name = ?", name)
    return value


async def set_fact(tx: Tx, name: str, value: str) -> None:
    await tx.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)
