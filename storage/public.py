"""What the web pages ask: which event has an address, and whether it has changed."""

from typing import NamedTuple

from storage.match_rows import MATCHES, MatchRow
from storage.transaction import Tx, as_list

_OUTDATE = "UPDATE events SET revision = random() WHERE address IS NOT NULL"
_LINED_UP = "line_up IS NOT NULL AND result IS NOT NULL"
"""Until it has a result, only a match's own players are told its line-ups."""


class Published(NamedTuple):
    guild_id: int
    event_id: int
    revision: int
    """New with each change that a page could show. A count would repeat itself after a restore."""


async def schema(tx: Tx) -> int:
    return int(await tx.value("PRAGMA user_version"))


async def at(tx: Tx, address: str) -> Published | None:
    """Not once the bot has been removed from the server, where nobody could make the event private again."""
    rows = await tx.run(
        "SELECT guild_id, id, revision FROM events WHERE address = ?"
        " AND NOT EXISTS (SELECT 1 FROM departures WHERE departures.guild_id = events.guild_id)",
        address,
    )
    return Published(*rows[0]) if rows else None


async def event_ids(tx: Tx) -> list[int]:
    return await tx.column("SELECT id FROM events WHERE address IS NOT NULL")


async def outdate(tx: Tx, event_id: int) -> None:
    await tx.run(f"{_OUTDATE} AND id = ?", event_id)


async def outdate_rated(tx: Tx, list_id: int) -> None:
    """Every event that feeds this list of ratings."""
    await tx.run(f"{_OUTDATE} AND id IN (SELECT event_id FROM rated_events WHERE list_id = ?)", list_id)


async def took_part(tx: Tx, event_id: int, group_ids: list[int], *, by_games: bool) -> set[int]:
    """Who has had a place in these groups, or `by_games` a match; and who has played for a team."""
    own = "event_id = ?1 AND state != 'draft'"
    found = await tx.column(
        "SELECT entrant_id FROM placements WHERE NOT ?3 AND group_id IN (SELECT value FROM json_each(?2))"
        f" UNION SELECT value FROM matches, json_each(seats) WHERE {own} AND (board OR ?3)"
        f" UNION SELECT atom FROM matches, json_tree(line_up) WHERE {own} AND {_LINED_UP} AND atom",
        *(event_id, as_list(group_ids), by_games),
    )
    return set(found)


async def played_by(tx: Tx, event_id: int, person_id: int) -> list[MatchRow]:
    """The matches without boards in which a member played for their team."""
    among = "EXISTS (SELECT 1 FROM json_tree(line_up) WHERE atom = ?)"
    return await MATCHES.select(
        tx, f"WHERE event_id = ? AND {_LINED_UP} AND {among} ORDER BY id", event_id, person_id
    )
