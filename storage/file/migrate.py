"""Numbered SQL migrations. `PRAGMA user_version` holds the number of the last one applied."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from engine.errors import Refusal
from engine.messages import say
from storage.file.disk import backup_folder, connect, copy, explained

APPLICATION_ID = int.from_bytes(b"RNDK")


def require_sqlite() -> None:
    """For RETURNING and DROP COLUMN."""
    if sqlite3.sqlite_version_info < (3, 35):
        raise Refusal(
            "This Python has SQLite {have}, and Roundkeeper needs 3.35 or later. Use a newer Python or system.",
            have=sqlite3.sqlite_version,
        )


def scripts() -> list[str]:
    folder = files("storage") / "migrations"
    names = sorted(file.name for file in folder.iterdir() if file.name.endswith(".sql"))
    return [(folder / name).read_text(encoding="utf-8") for name in names]


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    """Raises `Refusal` for another program's database, or one from a newer release."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    ours = connection.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if not ours and (version or connection.execute("SELECT 1 FROM sqlite_master").fetchone()):
        raise Refusal("{path} is not a Roundkeeper database.", path=str(path))
    if version > len(scripts()):
        raise Refusal(
            "{path} is from a newer Roundkeeper, and was left untouched. Upgrade to use it.", path=str(path)
        )
    return version


def require_current(path: Path) -> None:
    """For a process that only reads. Raises `Refusal`."""
    if not path.is_file():
        raise Refusal(
            "There is no database at {path}. Start the bot once, or set ROUNDKEEPER_DB.", path=str(path)
        )
    with explained(say("Cannot read {path}", path=str(path))), connect(path, read_only=True) as connection:
        if version_of(connection, path) < len(scripts()):
            raise Refusal(
                "{path} is from an earlier release. Start the bot, which upgrades it.", path=str(path)
            )


def migrate(path: Path) -> None:
    require_sqlite()
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        version = version_of(connection, path)
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA secure_delete = ON")
        if not (due := scripts()[version:]):
            return
        if version:
            copy(path, backup_folder(path) / f"{path.stem}-before-schema-{version + 1}.db")
        # All in one transaction, so that the old release can still open what a failed upgrade leaves.
        # `executescript` commits first, so the transaction has to be part of the script.
        connection.executescript(
            f"BEGIN IMMEDIATE; {';'.join(due)}; PRAGMA application_id = {APPLICATION_ID};"
            f"PRAGMA user_version = {version + len(due)}; COMMIT;"
        )
