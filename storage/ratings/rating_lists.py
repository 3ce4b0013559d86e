"""A server's rating lists, the events that feed each, and what waits to be replayed."""

from typing import NamedTuple

from storage.transaction import Tx


class Backlog(NamedTuple):
    since: int
    last_id: int


async def fed_by(tx: Tx, event_id: int) -> int | None:
    list_id: int | None = await tx.value("SELECT list_id FROM rated_events WHERE event_id = ?", event_id)
    return list_id


async def join(tx: Tx, guild_id: int, event_id: int, game: str, title: str, *, has_board: bool) -> int:
    await tx.run("INSERT OR IGNORE INTO rating_lists (guild_id, game) VALUES (?, ?)", guild_id, game)
    list_id: int = await tx.value(
        "SELECT id FROM rating_lists WHERE guild_id = ? AND game = ?", guild_id, game
    )
    await tx.run(
        "INSERT OR REPLACE INTO rated_events VALUES (?, ?, ?, ?)", event_id, list_id, title, has_board
    )
    return list_id


async def leave(tx: Tx, event_id: int) -> None:
    await tx.run("DELETE FROM rated_events WHERE event_id = ?", event_id)


async def drop_if_unused(tx: Tx, list_id: int) -> None:
    unused = "NOT EXISTS (SELECT 1 FROM rated_events WHERE list_id = ?1)"
    await tx.run(f"DELETE FROM rating_lists WHERE id = ?1 AND {unused}", list_id)


async def copies(tx: Tx, list_id: int) -> dict[int, tuple[int, int]]:
    """The events that share their seed with another, as an import does with its original.

    Each comes with the seed, and with its turn: one that is cancelled goes last, and otherwise the oldest first.
    """
    own = "FROM rated_events JOIN events ON id = event_id WHERE list_id = ?1"
    rows = await tx.run(
        f"SELECT id, seed {own} AND seed IN (SELECT seed {own} GROUP BY 1 HAVING count(*) > 1)"
        " ORDER BY status = 'cancelled', id",
        list_id,
    )
    return {event_id: (seed, turn) for turn, (event_id, seed) in enumerate(rows)}


async def outdate_boards(tx: Tx, list_id: int, since: int) -> None:
    """The posts that show the list's figures as they were at that second or later."""
    sql = "UPDATE posts {} SET wanted = wanted + 1 WHERE event_id IN"
    sql += " (SELECT event_id FROM rated_events WHERE list_id = ?1 AND has_board) AND"
    ended = (
        "SELECT stage FROM groups JOIN rounds ON group_id = groups.id WHERE groups.event_id = posts.event_id"
    )
    await tx.run(
        f"{sql.format('')} kind IN ('card', 'finish') AND (kind = 'card' OR subject IN ({ended} AND closed_at >= ?2))",
        *(list_id, since),
    )
    await tx.run(
        f"{sql.format('INDEXED BY posts_passing')} passing AND NOT removed AND kind = 'rated'", list_id
    )


async def fall_behind(tx: Tx, list_id: int, since: int) -> None:
    await tx.run("INSERT INTO rating_backlog (list_id, since) VALUES (?, ?)", list_id, since)


async def backlog(tx: Tx, list_id: int) -> Backlog | None:
    (row,) = await tx.run("SELECT min(since), max(id) FROM rating_backlog WHERE list_id = ?", list_id)
    return Backlog(*row) if row[1] else None


async def caught_up(tx: Tx, list_id: int, last_id: int) -> None:
    await tx.run("DELETE FROM rating_backlog WHERE list_id = ? AND id <= ?", list_id, last_id)


async def behind(tx: Tx) -> list[tuple[int, int]]:
    """The server and id of each list that has a backlog."""
    return await tx.run(
        "SELECT guild_id, id FROM rating_lists WHERE id IN (SELECT list_id FROM rating_backlog)"
    )
