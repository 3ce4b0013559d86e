"""The database file: one writing connection behind a lock, and a few that only read."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import NamedTuple

import aiosqlite

from engine.errors import Refusal
from storage.file.disk import connect, locked
from storage.file.migrate import migrate
from storage.transaction import Tx

_READERS = 4
_FOR_WRITING = (
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",
    "journal_size_limit = 33554432",
)
"""With `secure_delete`, deleted names do not linger in free pages. The log shrinks after a large write."""
_FOR_READING = ("query_only = ON",)
_FOR_A_VISIT = "cache_size = -65536", "mmap_size = 268435456"
"""Its cache starts empty, and its transaction can be large."""


class NotSaved(Exception):
    """The database could not be written, as when the disk is full. The transaction was rolled back."""


class Link(NamedTuple):
    """One SQLite connection, as the event loop uses it and as its own thread does. Never both at once."""

    direct: sqlite3.Connection
    threaded: aiosqlite.Connection


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.failing = False
        """A write has failed, and nothing has been saved since."""
        self._resources = AsyncExitStack()
        self._write_lock = asyncio.Lock()
        self._readers: asyncio.LifoQueue[Link] = asyncio.LifoQueue()
        self._opened = 0

    async def open(self) -> None:
        """Claim and migrate the file. Raises `Refusal` if another bot has it, or it cannot be used."""
        try:
            self._resources.enter_context(locked(self.path))
            migrate(self.path)
            self._writer = await self._connect(*_FOR_WRITING)
            for _ in range(_READERS):
                self._readers.put_nowait(await self._connect(*_FOR_READING))
            self._opened = _READERS
        except BaseException as error:
            await self._resources.aclose()
            if isinstance(error, sqlite3.Error | OSError):
                raise Refusal("Cannot use the database {db}: {e}.", db=str(self.path), e=str(error)) from None
            raise

    async def close(self) -> None:
        async with self._write_lock:
            # Closing a connection on its thread while the loop uses it would crash the process.
            links = [await self._readers.get() for _ in range(self._opened)]
            await self._resources.aclose()
            for link in links:
                self._readers.put_nowait(link)

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Tx]:
        """All of it is on the disk when the block ends, or none of it. Never call Discord inside."""
        async with self._write_lock:
            changes = self._writer.direct.total_changes
            try:
                async with _writing(self._writer) as tx:
                    yield tx
            except sqlite3.OperationalError as error:
                self.failing = True
                raise NotSaved(str(error)) from error
            self.failing &= self._writer.direct.total_changes == changes

    @asynccontextmanager
    async def lend(self) -> AsyncIterator[None]:
        """Keep this process from writing while a worker does."""
        async with self._write_lock:
            try:
                yield
            except NotSaved:
                self.failing = True
                raise

    async def empty_log(self) -> bool:
        """The write-ahead log keeps old copies of pages. It cannot be emptied while a reader is using it."""
        async with self._write_lock:
            self._writer.direct.execute("PRAGMA busy_timeout = 50")
            try:
                ((busy, _, _),) = await self._writer.threaded.execute_fetchall(
                    "PRAGMA wal_checkpoint(TRUNCATE)"
                )
            except sqlite3.OperationalError as error:
                raise NotSaved(str(error)) from error
            finally:
                self._writer.direct.execute("PRAGMA busy_timeout = 5000")
        return not busy

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Tx]:
        """One consistent view. Do not nest: there are only a few readers."""
        link = await self._readers.get()
        try:
            link.direct.execute("BEGIN")
            yield Tx(*link)
        finally:
            # Returned first, or a failed rollback would leave `close` waiting for it for ever.
            self._readers.put_nowait(link)
            link.direct.rollback()

    async def _connect(self, *pragmas: str) -> Link:
        direct = sqlite3.connect(
            self.path, isolation_level=None, check_same_thread=False, cached_statements=512
        )
        threaded = await self._resources.enter_async_context(aiosqlite.Connection(lambda: direct, 64))
        for pragma in pragmas:
            direct.execute(f"PRAGMA {pragma}")
        return Link(direct, threaded)


@contextmanager
def worker_transaction(path: Path, *, writes: bool) -> Iterator[Tx]:
    """One transaction of another process than the bot's. To write, it has to have been lent the database."""
    try:
        with connect(path, read_only=not writes) as connection:
            for pragma in (*(_FOR_WRITING if writes else _FOR_READING), *_FOR_A_VISIT):
                connection.execute(f"PRAGMA {pragma}")
            connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            yield Tx(connection)
            connection.commit()
    except sqlite3.OperationalError as error:
        if writes:
            raise NotSaved(str(error)) from error
        raise


@asynccontextmanager
async def _writing(link: Link) -> AsyncIterator[Tx]:
    """Taking the file's lock and syncing to disk can both wait, so they are left to the thread."""
    try:
        # Inside the try: a task cancelled here has still queued its BEGIN on the connection's thread.
        await link.threaded.execute_fetchall("BEGIN IMMEDIATE")
        yield Tx(*link)
        await link.threaded.commit()
    except BaseException:
        await asyncio.shield(link.threaded.rollback())
        raise
