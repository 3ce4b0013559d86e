"""Backing up, checking and restoring the database."""

import sqlite3
from datetime import datetime, timedelta
from pathlib import Path

from engine.errors import Refusal
from engine.messages import say
from storage.file import parts
from storage.file.disk import backup_folder, connect, copy, explained, hand_back, locked, sync_folder
from storage.file.migrate import version_of
from storage.file.shards import Shards

KEPT_DAYS = 7


def check(path: Path) -> int:
    """The schema number of a sound Roundkeeper database. Raises `Refusal` for anything else."""
    if not path.is_file():
        raise Refusal("There is no database at {path}.", path=str(path))
    with explained(say("Cannot read {path}", path=str(path))), connect(path) as connection:
        return require_sound(connection, path)


def require_sound(connection: sqlite3.Connection, path: Path) -> int:
    """`check`, for a database that is open."""
    version = version_of(connection, path)
    if not version:
        raise Refusal("{path} is empty.", path=str(path))
    verdict = connection.execute("PRAGMA integrity_check(1)").fetchone()[0]
    if verdict != "ok" or connection.execute("PRAGMA foreign_key_check").fetchone():
        raise Refusal("{db} is damaged. Restore a backup with: roundkeeper restore FILE", db=str(path))
    return version


def back_up(path: Path, target: Path) -> None:
    if not path.is_file():
        raise Refusal("There is no database at {path}. Set ROUNDKEEPER_DB to where it is.", path=str(path))
    if target.exists():
        raise Refusal("{path} exists already. Choose another name.", path=str(target))
    parts.require_unsplit(path)
    with explained(say("Cannot back up to {path}", path=str(target))):
        copy(path, target)


def back_up_daily(path: Path, now: datetime) -> None:
    """Make today's backup unless it is there, and keep only the latest few."""
    with explained(say("Cannot make the daily backup")):
        folder = backup_folder(path)
        target = folder / f"{path.stem}-daily-{now:%Y-%m-%d}.db"
        if target.exists():
            return
        copy(path, target)
        # After a clock error, names from the future must not push out real backups.
        horizon = f"{path.stem}-daily-{now + timedelta(days=1):%Y-%m-%d}.db"
        dailies = sorted(file for file in folder.glob(f"{path.stem}-daily-*.db") if file.name <= horizon)
        for old in dailies[:-KEPT_DAYS]:
            old.unlink()


def restore(source: Path, path: Path, now: datetime, shards: Shards | None = None) -> Path | None:
    """Put a backup in the database's place. Returns where the replaced database was kept."""
    if source.resolve() == path.resolve():
        raise Refusal("{path} is the database itself. Name a backup to restore.", path=str(source))
    check(source)
    parts.require_same(source, path, shards)
    with explained(say("Cannot restore to {path}", path=str(path))), locked(path):
        incoming = path.with_name(f"{path.name}.restoring")
        copy(source, incoming)
        kept = _set_aside(path, now)
        incoming.replace(path)
        sync_folder(path.parent)
        hand_back(path)
        return kept


def _set_aside(path: Path, now: datetime) -> Path | None:
    """Moved and not copied, so that a damaged database is kept too, with its write-ahead log."""
    suffixes = [suffix for suffix in ("", "-wal", "-shm") if Path(f"{path}{suffix}").exists()]
    if not suffixes:
        return None
    while (kept := backup_folder(path) / f"{path.stem}-replaced-{now:%Y-%m-%d-%H%M%S}.db").exists():
        now += timedelta(seconds=1)
    for suffix in suffixes:
        Path(f"{path}{suffix}").rename(f"{kept}{suffix}")
    # Or after a power cut, the old log could lie beside the restored database.
    sync_folder(kept.parent)
    sync_folder(path.parent)
    return kept
