"""One transaction on one connection, and the journal of what it changed."""

import asyncio
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import aiosqlite

Values = dict[str, Any]

_MANY_ROWS = 200
"""After this many, other work gets its turn."""


class Change(NamedTuple):
    """One row's stored values. `before` is None for an insert, `after` for a delete."""

    table: str
    id: int
    before: Values | None
    after: Values | None


class Link(NamedTuple):
    """One SQLite connection, as its own thread uses it and as the event loop does. Never both at once."""

    threaded: aiosqlite.Connection
    direct: sqlite3.Connection


class Tx:
    """A trip to the connection's thread costs ten times an indexed statement, so only slow work takes it."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self.journal: list[Change] | None = None
        """Set to a list to record changes, so that they can be undone."""
        self._touched: dict[str, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))

    def touch(self, table: str, columns: Iterable[str], *ids: int) -> None:
        """The column `id` stands for a row that was added or removed."""
        for column in columns:
            self._touched[table][column].update(ids)

    def touched(self, table: str, *columns: str) -> set[int]:
        """The rows in which this transaction has changed one of these columns, or without any, whatever column."""
        if not (own := self._touched.get(table)):
            return set()
        return set().union(*[ids for column, ids in own.items() if column in columns or not columns])

    async def run(self, sql: str, *parameters: object) -> list[tuple[Any, ...]]:
        rows = self._link.direct.execute(sql, parameters).fetchall()
        if len(rows) > _MANY_ROWS:
            await asyncio.sleep(0)
        return rows

    async def value(self, sql: str, *parameters: object) -> Any:
        rows = await self.run(sql, *parameters)
        return rows[0][0] if rows else None

    async def run_slow(self, sql: str, *parameters: object) -> None:
        await self._link.threaded.execute_fetchall(sql, parameters)

    async def run_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        for start in range(0, len(rows), _MANY_ROWS):
            if start:
                await asyncio.sleep(0)
            self._link.direct.executemany(sql, rows[start : start + _MANY_ROWS])
