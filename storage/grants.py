"""Whom the bot has given one of its roles. Without a privileged intent, Discord does not list a role's members."""

from collections.abc import Iterable

from storage.transaction import Tx


async def of_role(tx: Tx, resource_id: int) -> dict[int, bool]:
    """For each user, whether it is sure. It is not while a request to give or take the role is unanswered."""
    rows = await tx.run("SELECT user_id, sure FROM grants WHERE resource_id = ?", resource_id)
    return {user: bool(sure) for user, sure in rows}


async def note(tx: Tx, resource_id: int, users: Iterable[int], *, sure: bool) -> None:
    rows = [(resource_id, user, sure) for user in users]
    await tx.run_many("INSERT OR REPLACE INTO grants VALUES (?, ?, ?)", rows)


async def remove(tx: Tx, resource_id: int, users: Iterable[int]) -> None:
    rows = [(resource_id, user) for user in users]
    await tx.run_many("DELETE FROM grants WHERE resource_id = ? AND user_id = ?", rows)


async def remove_all(tx: Tx, resource_id: int) -> None:
    await tx.run_slow("DELETE FROM grants WHERE resource_id = ?", resource_id)


async def any_of_user(tx: Tx, event_id: int, user_id: int) -> bool:
    sql = "SELECT 1 FROM resources CROSS JOIN grants ON resource_id = id WHERE event_id = ? AND user_id = ?"
    return bool(await tx.value(sql, event_id, user_id))


async def strangers(tx: Tx, event_id: int, resource_id: int) -> set[int]:
    """Those with this role whose account the event no longer holds."""
    rows = await tx.run_slow(
        "SELECT user_id FROM grants WHERE resource_id = ? EXCEPT SELECT user_id FROM members WHERE event_id = ?",
        *(resource_id, event_id),
    )
    return {row[0] for row in rows}
