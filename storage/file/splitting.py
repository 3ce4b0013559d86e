"""Dividing a database by shard. What belongs to a server is read from the schema, so new tables need no code."""

import shutil
import sqlite3
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from engine.errors import Refusal
from engine.messages import say
from storage.file import backups, parts
from storage.file.disk import InUse, connect, copy, explained, hand_back, locked, sync_folder
from storage.file.shards import Shards

GLOBAL = {"facts"}
"""Tables of the whole bot, which every part gets in full. So does `sqlite_sequence`: no id is ever given again."""


class Part(NamedTuple):
    shards: Shards
    path: Path
    servers: int
    events: int


def split(path: Path, wanted: Sequence[Shards]) -> list[Part]:
    """Write all the parts beside the database, or none. Raises `Refusal`."""
    if not path.is_file():
        raise Refusal("There is no database at {path}. Set ROUNDKEEPER_DB to where it is.", path=str(path))
    with explained(say("Cannot split {path}", path=str(path))), ExitStack() as held:
        try:
            held.enter_context(locked(path))
        except InUse:
            raise Refusal(
                "The bot is running on {path}, and the parts would lack whatever it stores next. "
                "Stop it, split, and start the parts in its place.",
                path=str(path),
            ) from None
        # Read-only, or closing it would move the log of a killed bot into the file.
        original = held.enter_context(connect(path, read_only=True))
        backups.require_sound(original, path)
        _require_cover(parts.held_by(original), wanted)
        for shards in wanted:
            _require_free(parts.path_for(path, shards))
        parts.require_unsplit(path, parts.held_by(original))
        workshop = path.with_name(f"{path.name}.splitting")
        shutil.rmtree(workshop, ignore_errors=True)
        workshop.mkdir(mode=0o700)
        held.callback(shutil.rmtree, workshop, ignore_errors=True)
        made = _make(original, path, wanted, workshop)
        _publish(made, path, workshop)
        return made


def conditions(connection: sqlite3.Connection) -> dict[str, str]:
    """For each table that is divided, parents first, the SQL that is true of the rows which a part keeps.

    Raises `Refusal` for a table that is neither global nor tied to a server.
    """
    names = connection.execute(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
    )
    waiting = {name for (name,) in names} - GLOBAL
    found: dict[str, str] = {}
    while ready := {table: sql for table in sorted(waiting) if (sql := _condition(connection, table, found))}:
        found |= ready
        waiting -= ready.keys()
    if waiting:
        raise Refusal(
            "I cannot tell which server the rows of {tables} belong to, so nothing was split.",
            tables=", ".join(sorted(waiting)),
        )
    return found


def _condition(connection: sqlite3.Connection, table: str, divided: dict[str, str]) -> str:
    always = 'SELECT name FROM pragma_table_info(?) WHERE "notnull" OR pk'
    required = {name for (name,) in connection.execute(always, (table,))}
    if "guild_id" in required:
        return "holds(guild_id)"
    keys = 'SELECT "table", "from", "to" FROM pragma_foreign_key_list(?) GROUP BY id HAVING count(*) = 1'
    for parent, column, key in connection.execute(keys, (table,)).fetchall():
        if parent in divided and column in required:
            primary = "SELECT name FROM pragma_table_info(?) WHERE pk"
            key = key or connection.execute(primary, (parent,)).fetchone()[0]
            return f'"{column}" IN (SELECT "{key}" FROM "{parent}")'
    return ""


def _require_cover(held: Shards, wanted: Sequence[Shards]) -> None:
    count, named = wanted[0].count, sorted(shard for each in wanted for shard in each.ids)
    alike = all(each.count == count for each in wanted) and count % held.count == 0
    if len(wanted) < 2 or not alike or named != held.among(count):
        raise Refusal(
            "Name two or more parts, with the same number after the slash, that share {held} between them "
            "and hold no shard twice. For example: roundkeeper split {example}",
            held=say("all the shards") if held.whole else say("the servers of {shards}", shards=str(held)),
            example=" ".join(map(str, held.doubled())),
        )


def _require_free(target: Path) -> None:
    # SQLite would apply a log that an earlier database of that name has left.
    for file in (target, Path(f"{target}-wal"), Path(f"{target}-journal")):
        if file.exists() or file.is_symlink():
            raise Refusal("{path} exists already, so nothing was split. Move it away first.", path=str(file))


def _make(original: sqlite3.Connection, path: Path, wanted: Sequence[Shards], workshop: Path) -> list[Part]:
    kept, made, scratch = conditions(original), [], workshop / "scratch"
    rows: Counter[str] = Counter()
    for shards in wanted:
        original.execute("VACUUM INTO ?", (str(scratch),))
        with connect(scratch) as connection:
            _reduce(connection, shards, kept)
            backups.require_sound(connection, scratch)
            counted = _count(connection, kept)
            known = (
                "SELECT count(*) FROM (SELECT guild_id FROM events UNION SELECT guild_id FROM preferences)"
            )
            (servers,) = connection.execute(known).fetchone()
        target = parts.path_for(path, shards)
        # A fresh copy has no free pages, in which the deleted rows would linger.
        copy(scratch, workshop / target.name)
        scratch.unlink()
        rows += counted
        made.append(Part(shards, target, servers, counted["events"]))
    if rows != _count(original, kept):
        raise Refusal(
            "Some rows of {path} would be in no part, so nothing was split. Check it with: roundkeeper doctor",
            path=str(path),
        )
    return made


def _reduce(connection: sqlite3.Connection, shards: Shards, kept: dict[str, str]) -> None:
    connection.create_function("holds", 1, shards.holds, deterministic=True)
    for pragma in ("journal_mode", "synchronous", "foreign_keys"):
        connection.execute(f"PRAGMA {pragma} = OFF")
    for table, condition in kept.items():
        connection.execute(f'DELETE FROM "{table}" WHERE NOT {condition}')
    parts.mark(connection, shards)


def _count(connection: sqlite3.Connection, tables: dict[str, str]) -> Counter[str]:
    return Counter(
        {name: connection.execute(f'SELECT count(*) FROM "{name}"').fetchone()[0] for name in tables}
    )


def _publish(made: Sequence[Part], path: Path, workshop: Path) -> None:
    with ExitStack() as undo:
        for part in made:
            _require_free(part.path)
            shutil.copymode(path, workshop / part.path.name)
            (workshop / part.path.name).rename(part.path)
            undo.callback(part.path.unlink)
            hand_back(part.path)
        sync_folder(path.parent)
        undo.pop_all()
