"""The database as a file: who may use it, and whole copies of it."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from engine.errors import Refusal
from engine.messages import Text


class InUse(Refusal):
    """Another process holds the database."""


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold the database for this process. The system lets go if the process is killed."""
    lock = FileLock(f"{path.resolve()}.lock", thread_local=False)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise InUse("Another Roundkeeper is using {path}. Stop it first.", path=str(path)) from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def explained(failure: Text) -> Iterator[None]:
    """Turn an error of SQLite or of the disk into a `Refusal` that begins with `failure`."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise Refusal("{failure}: {error}.", failure=failure, error=str(error)) from None


def connect(path: Path, *, read_only: bool = False) -> closing[sqlite3.Connection]:
    """Open a database that exists, without ever creating one."""
    address = f"{path.resolve().as_uri()}?mode={'ro' if read_only else 'rw'}"
    return closing(sqlite3.connect(address, uri=True, isolation_level=None))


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
        sync_folder(target.parent)
    finally:
        partial.unlink(missing_ok=True)


def sync_folder(folder: Path) -> None:
    """Until this is done, a power cut can take back a file's new name."""
    # Windows cannot open a folder, and some network file systems cannot sync one.
    with suppress(PermissionError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        except OSError as error:
            if error.errno not in (errno.EINVAL, errno.ENOTSUP):
                raise
        finally:
            os.close(handle)


def backup_folder(path: Path) -> Path:
    folder = path.with_name("backups")
    if not folder.is_dir():
        folder.mkdir(exist_ok=True)
        sync_folder(folder.parent)
    return folder


def hand_back(path: Path) -> None:
    """Give the database's files to the owner of its folder: a service could not write to what root left there."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        owner = path.parent.stat()
        for file in (path, Path(f"{path.resolve()}.lock"), path.with_name("backups")):
            if file.exists() and owner.st_uid:
                os.chown(file, owner.st_uid, owner.st_gid, follow_symlinks=False)
