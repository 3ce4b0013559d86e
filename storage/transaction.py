"""One transaction on one connection, and the journal of what it changed."""

import asyncio
import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import aiosqlite

Values = dict[str, Any]

_MANY_ROWS = 200
"""After this many, other work gets its turn."""

IN_LIST = "IN (SELECT value FROM json_each(?))"
"""Its one parameter comes from `as_list`, so the statement is the same for any number of values."""

RUN = "run"
"""In a change, in place of a table: rows with consecutive ids were added, and `after` describes them all."""


def as_list(values: Iterable[object]) -> str:
    return json.dumps(list(values))


class Change(NamedTuple):
    """One row's stored values. `before` is None for an insert, `after` for a delete."""

    table: str
    id: int
    before: Values | None
    after: Values | None


class OverBudget(Exception):
    """A view needs more rows than the bot's own process has time for."""


class Tx:
    """A trip to the connection's thread costs ten times an indexed statement, so only slow work takes it."""

    def __init__(self, direct: sqlite3.Connection, threaded: aiosqlite.Connection | None = None) -> None:
        """A worker has no thread: nobody else waits for its loop."""
        self._direct, self._threaded = direct, threaded
        self.budget: int | None = None
        """How many more rows may be made into objects. While it is set, every statement takes the thread."""
        self.journal: list[Change] | None = None
        """Set to a list to record changes, so that they can be undone."""
        self.staged = False
        """It builds an import apart from the bot's database, and so sees no other event."""
        self.added: dict[str, set[int]] = defaultdict(set)
        """By table: the rows that are new. Those that an undo brings back are not."""
        self._touched: dict[str, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
        self._writes = Counter[str]()

    def version(self, *tables: str) -> int:
        """While it stays the same, so do these tables, if they are among those that an undo restores."""
        return sum(self._writes[table] for table in tables)

    def touch(self, table: str, columns: Iterable[str], *ids: int) -> None:
        """The column `id` stands for a row that was added or removed."""
        self._writes[table] += 1
        for column in columns:
            self._touched[table][column].update(ids)

    def touched(self, table: str, *columns: str) -> set[int]:
        """The rows in which this transaction has changed one of these columns, or without any, whatever column."""
        if not (own := self._touched.get(table)):
            return set()
        return set().union(*[ids for column, ids in own.items() if column in columns or not columns])

    async def run(self, sql: str, *parameters: object) -> list[tuple[Any, ...]]:
        if self.budget is not None:
            return await self.run_slow(sql, *parameters)
        rows = self._direct.execute(sql, parameters).fetchall()
        if len(rows) > _MANY_ROWS:
            await asyncio.sleep(0)
        return rows

    async def rows(self, sql: str, *parameters: object) -> list[Any]:
        """For rows that become objects. Raises `OverBudget`."""
        if self.budget is None:
            return await self.run(sql, *parameters)
        rows = await self.run_slow(f"SELECT * FROM ({sql}) LIMIT {self.budget + 1}", *parameters)
        self.budget -= len(rows)
        if self.budget < 0:
            raise OverBudget
        return rows

    def in_bulk(self) -> None:
        """Before reading a whole group or field. Raises `OverBudget`."""
        if self.budget is not None:
            raise OverBudget

    async def value(self, sql: str, *parameters: object) -> Any:
        rows = await self.run(sql, *parameters)
        return rows[0][0] if rows else None

    async def column(self, sql: str, *parameters: object) -> list[Any]:
        return [row[0] for row in await self.run(sql, *parameters)]

    async def run_slow(self, sql: str, *parameters: object) -> list[Any]:
        if self._threaded is None:
            return self._direct.execute(sql, parameters).fetchall()
        return list(await self._threaded.execute_fetchall(sql, parameters))

    async def attach(self, name: str, image: bytes) -> None:
        """A database in memory. It lasts as long as the connection, so this is for a worker."""
        await self.run(f"ATTACH ':memory:' AS {name}")
        self._direct.deserialize(image, name=name)

    async def run_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        for start in range(0, len(rows), _MANY_ROWS):
            if start:
                await asyncio.sleep(0)
            self._direct.executemany(sql, rows[start : start + _MANY_ROWS])
