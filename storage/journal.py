"""Reversing a staff action from the changes that were stored with it."""

import json
import sqlite3
from collections.abc import Iterator

from storage.transaction import RUN, Change, Tx, Values

_BOOKKEEPING = frozenset(
    {
        "wake_at",
        "wait",
        "hitch",
        "timer_at",
        "late_at",
        "here",
        "show_up_at",
        "due_at",
        "reminded",
        "version",
        "gone",
        "away",
        "conceded",
        "so_far",
        "line_up",
    }
)
"""Columns that move by themselves, and so are no sign that an action's target has changed."""
_PERSONAL = ("answers", "sanctions")
_PROGRESS_IN_1 = frozenset({"stage", "round", "paused", "finished", "rematches", "closed_at"})
_GONE_FROM_1 = frozenset({"held", "timer_at", "thread_id", "user_id"})


class ChangedSince(Exception):
    """A row is no longer as the action left it."""


class Untranslatable(Exception):
    """The action moved rounds on or back, in columns that schema 2 does not have."""


def from_schema_1(journal: list[Change]) -> Iterator[Change]:
    for table, row_id, before, after in journal:
        if table != "posts" and _PROGRESS_IN_1 & {*(before or ()), *(after or ())}:
            raise Untranslatable
        # The migration gave each account the id of its entrant.
        if table == "entrants" and before and after and "user_id" in after:
            if before["user_id"]:
                raise Untranslatable
            yield Change("members", row_id, None, {"user_id": after["user_id"]})
        before, after = (each and _renamed(each) for each in (before, after))
        if before and after and "reasons" in before:
            del after["reasons"]
            before["reasons"] = json.dumps([{"literal": each} for each in json.loads(before["reasons"])])
        if before and before.get("result", "") is None:
            before["settled_at"] = None
        yield Change("placements" if table == "members" else table, row_id, before, after)


def _renamed(values: Values) -> Values:
    return {"request" if name == "forced" else name: values[name] for name in values.keys() - _GONE_FROM_1}


async def reverse(tx: Tx, journal: list[Change]) -> None:
    """Put every row back as it was. Raises `ChangedSince`; the caller must then roll back."""
    try:
        for table, row_id, before, after in reversed(journal):
            # What was posted cannot be unposted; it is corrected instead.
            if table == "posts":
                continue
            if table == RUN and after:
                await _remove_run(tx, after["table"], range(row_id, after["end"]), after["alike"])
                continue
            if after is not None:
                watched = {column: value for column, value in after.items() if column not in _BOOKKEEPING}
                if not await holds(tx, table, row_id, watched):
                    raise ChangedSince
            tx.touch(table, before if before and after else ["id"], row_id)
            if before is None:
                await tx.run(f"DELETE FROM {table} WHERE id = ?", row_id)
            elif after is None:
                marks = ", ".join("?" * len(before))
                await tx.run(f"INSERT INTO {table} ({', '.join(before)}) VALUES ({marks})", *before.values())
            elif restored := {column: value for column, value in before.items() if column != "version"}:
                assignments = ", ".join(f"{column} = ?" for column in restored)
                await tx.run(f"UPDATE {table} SET {assignments} WHERE id = ?", *restored.values(), row_id)
    except sqlite3.IntegrityError as error:
        raise ChangedSince from error


def runs(journal: list[Change], table: str) -> list[range]:
    """The ids that were added to a table by `Mapper.add_alike`."""
    found = ((change.id, change.after) for change in journal if change.table == RUN)
    return [range(first, run["end"]) for first, run in found if run and run["table"] == table]


async def _remove_run(tx: Tx, table: str, ids: range, alike: Values) -> None:
    watched = {column: value for column, value in alike.items() if column not in _BOOKKEEPING}
    same = "".join(f" AND +{column} IS ?" for column in watched)
    await tx.run(
        f"DELETE FROM {table} WHERE id >= ? AND id < ?{same}", ids.start, ids.stop, *watched.values()
    )
    if await tx.value("SELECT changes()") != len(ids):
        raise ChangedSince
    tx.touch(table, ["id"], *ids)


async def holds(tx: Tx, table: str, row_id: int, values: Values) -> bool:
    """Whether the row is there, and has these values."""
    same = "".join(f" AND {column} IS ?" for column in values)
    return bool(await tx.value(f"SELECT 1 FROM {table} WHERE id = ?{same}", row_id, *values.values()))


def without_identity(journal: list[Change], user_id: int, entrants: set[int], name: str) -> list[Change]:
    """The changes as if these entrants had had this name, no account and no rating all along, and had left."""
    blank = {"name": name, "rating": None, "away": "[]", "team_id": None, "captain": 0}

    def blanked(values: Values) -> Values:
        left = {"status": "left"} if values.get("status") in ("active", "waiting", "pending") else {}
        unlisted = {"listed": 0} if values.get("listed") else {}
        return {column: blank.get(column, value) for column, value in values.items()} | left | unlisted

    return [
        Change(table, row_id, before and blanked(before), after and blanked(after))
        if table == "entrants" and row_id in entrants
        else Change(table, row_id, before, after)
        for table, row_id, before, after in journal
        if table != "members" or (before or after or {}).get("user_id") != user_id
        if table not in _PERSONAL or (before or after or {}).get("entrant_id") not in entrants
    ]
