"""A new event is built in a database of its own and then moved in, so that other writes wait only for the move."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from storage.transaction import Tx


class Reservation(NamedTuple):
    schema: str
    last_ids: dict[str, int]
    """For each table. The ids after these are set aside."""


async def reserve(tx: Tx, ids: int, **fewer: int) -> Reservation:
    """Set aside so many ids in every table that is not named. Ids are also within JSON, so rows have to keep them."""
    parts = await tx.run(
        "SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL AND name NOT LIKE 'sqlite%'"
    )
    used = dict(await tx.run("SELECT name, seq FROM sqlite_sequence"))
    last_ids = {name: used.get(name, 0) for name, sql in parts if "AUTOINCREMENT" in sql}
    await tx.run("DELETE FROM sqlite_sequence")
    await tx.run_many(
        "INSERT INTO sqlite_sequence VALUES (?, ?)",
        [(name, n + fewer.get(name, ids)) for name, n in last_ids.items()],
    )
    return Reservation(";".join(sql for _, sql in parts), last_ids)


class Staging:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.tx = Tx(connection)
        self.tx.staged = True
        self._connection = connection

    def image(self) -> bytes:
        self._connection.commit()
        return self._connection.serialize()


@contextmanager
def staging(reserved: Reservation) -> Iterator[Staging]:
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(f"PRAGMA foreign_keys = ON; {reserved.schema}")
        connection.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", reserved.last_ids.items())
        yield Staging(connection)


async def move_in(tx: Tx, image: bytes) -> None:
    await tx.attach("staged", image)
    await tx.run("PRAGMA defer_foreign_keys = ON")
    tables = "SELECT name, sql FROM staged.sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    # Parents first: an insert into one looks for its children, for as long as any child lacks its parent.
    for table, sql in sorted(await tx.run(tables), key=lambda each: each[1].count("REFERENCES")):
        names = [row[1] for row in await tx.run(f"PRAGMA staged.table_info({table})")]
        # Nothing refers to an id that is not AUTOINCREMENT, and none was set aside.
        columns = ", ".join(name for name in names if name != "id" or "AUTOINCREMENT" in sql)
        await tx.run(f"INSERT INTO main.{table} ({columns}) SELECT {columns} FROM staged.{table}")
