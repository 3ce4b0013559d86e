"""The database as a file: who may use it, and whole copies of it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from engine.errors import Refusal


@contextmanager
def claim(path: Path) -> Iterator[None]:
    """Hold the database for this process. The system lets go if the process is killed."""
    lock = FileLock(f"{path.resolve()}.lock", thread_local=False)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise Refusal("Another Roundkeeper is using {path}. Stop it first.", path=str(path)) from None
    try:
        yield
    finally:
        lock.release()


def connect(path: Path) -> closing[sqlite3.Connection]:
    """Open a database that exists, without ever creating one."""
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, isolation_level=None))


def copy(source: Path, target: Path) -> None:
    """Copy a database, also while it is in use. The target appears whole or not at all."""
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    try:
        with connect(source) as connection:
            connection.execute("VACUUM INTO ?", (str(partial),))
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def backup_folder(path: Path) -> Path:
    folder = path.with_name("backups")
    folder.mkdir(exist_ok=True)
    return folder


def hand_back(path: Path) -> None:
    """Give the database's files to the owner of its folder: a service could not write to what root left there."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        owner = path.parent.stat()
        for file in (path, Path(f"{path.resolve()}.lock"), path.with_name("backups")):
            if file.exists() and owner.st_uid:
                os.chown(file, owner.st_uid, owner.st_gid, follow_symlinks=False)
