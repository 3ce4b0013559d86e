"""The database file, read with plain SQL and none of the product's code."""

import hashlib
import json
import sqlite3
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from typing import Any

Row = dict[str, Any]

_JSON = ("seats", "teams", "result", "reports", "mentions", "breaks")


def query(path: Path, sql: str, *parameters: object) -> list[Row]:
    with closing(_open(path)) as connection:
        return _rows(connection, sql, parameters)


def _open(path: Path) -> sqlite3.Connection:
    # Read-only, so that recovering the log and checkpointing it are left to the bot.
    return sqlite3.Connection(f"{path.as_uri()}?mode=ro", uri=True, isolation_level=None)


def _rows(connection: sqlite3.Connection, sql: str, parameters: tuple[object, ...] = ()) -> list[Row]:
    cursor = connection.execute(sql, parameters)
    names = [column[0] for column in cursor.description]
    return [
        {n: json.loads(v) if n in _JSON and v else v for n, v in zip(names, row, strict=True)}
        for row in cursor
    ]


class Records:
    """Every row of every table, at one moment."""

    def __init__(self, path: Path) -> None:
        self.tables: dict[str, list[Row]] = defaultdict(list)
        with closing(_open(path)) as connection:
            connection.execute("BEGIN")
            for table in _rows(connection, "SELECT name FROM sqlite_master WHERE type = 'table'"):
                self.tables[table["name"]] = _rows(connection, f"SELECT * FROM {table['name']}")
        # It changes by itself, every half minute.
        self.tables["facts"] = [row for row in self["facts"] if row["name"] != "heartbeat"]

    def __getitem__(self, table: str) -> list[Row]:
        return self.tables.get(table, [])

    def by_id(self, table: str) -> dict[int, Row]:
        return {row["id"]: row for row in self[table]}

    def fingerprint(self) -> str:
        return hashlib.sha256(repr(sorted(self.tables.items())).encode()).hexdigest()

    def beyond(self, other: "Records") -> list[Row]:
        return [row for name, rows in self.tables.items() for row in rows if row not in other[name]]

    def of_server(self, server_id: int) -> list[Row]:
        owners = {"guild_id": {server_id}}
        for table, column in (("events", "event_id"), ("groups", "group_id")):
            owners[column] = {row["id"] for row in self[table] if _owned(row, owners)}
        return [row for rows in self.tables.values() for row in rows if _owned(row, owners)]


def _owned(row: Row, owners: dict[str, set[int]]) -> bool:
    return any(row.get(column) in ids for column, ids in owners.items())
