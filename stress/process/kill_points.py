"""Places at which the bot's process sends itself SIGKILL.

They are not listed anywhere: each is named as it is passed, from the SQL or the route and from the code
that is running. So a new kind of write or send is a kill point from the day it is written.
"""

import asyncio
import inspect
import os
import re
import signal
import sqlite3
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from random import Random
from types import FrameType
from typing import Any
from unittest.mock import patch

from discord.http import HTTPClient, Route
from discord.webhook.async_ import AsyncWebhookAdapter

from storage.database import Database
from storage.transaction import Tx
from stress.process.options import AT_BEGIN, LAST_WORDS, Kills
from stress.records import Records

_WRITE = re.compile(r"\b(INSERT(?: OR \w+)? INTO|UPDATE(?! SET)|DELETE FROM) (\w+)", re.IGNORECASE)
_ON_BEHALF = (("league.service", "change"), ("league.workers.transactions", "write"))
_LONGEST_LOAN = 0.008
"""Seconds that a worker's small transaction takes."""


def _bare(sql: str) -> str:
    return re.sub(r"'[^']*'|--.*|;", "", sql)


def _cause() -> str:
    """The use case that is running, and the kind of post or resource that it is about."""
    frame: FrameType | None = sys._getframe(1)
    name = kind = ""
    while frame:
        module, function = frame.f_globals["__name__"], frame.f_code.co_name
        if (module, function) == ("league.actions.base", "act"):
            action = frame.f_locals["act"]
            module, function = action.__module__, action.__name__
        if module.startswith(("league.", "bot.")) and (module, function) not in _ON_BEHALF:
            # A generator is a context manager around the transaction, and not the use case.
            if not name and not frame.f_code.co_flags & inspect.CO_ASYNC_GENERATOR:
                name = f"{module.rpartition('.')[2]}.{function}"
            kind = kind or getattr(frame.f_locals.get("post"), "kind", "")
            if module == "bot.rooms.one_pass" and (row := frame.f_locals.get("row")):
                kind = kind or f"{row.kind} {row.state}{', set up' * bool(row.digest)} in {function}"
        frame = frame.f_back
    return f"{name} {kind}".strip()


def install(kills: Kills) -> None:
    dice, dying, cause = Random(kills.seed), threading.Lock(), "start"
    at_begin = ""

    def reach(point: str, *, uncommitted: bool = False) -> None:
        if point not in kills.spared and re.search(kills.only, point) and dice.random() < kills.chance:
            with dying:
                os.write(2, f"\n{LAST_WORDS}{point}\n{AT_BEGIN}{at_begin * uncommitted}\n".encode())
                os.kill(os.getpid(), signal.SIGKILL)

    class Watched(sqlite3.Connection):
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options)
            self._wrote = self._copied = False
            self.set_trace_callback(self._before)

        def _before(self, sql: str) -> None:
            if sql.startswith("VACUUM INTO"):
                self._copied = True
                reach("backup: before VACUUM INTO")
            elif found := _WRITE.search(_bare(sql)):
                self._wrote = True
                reach(f"{cause}: before {' '.join(found.groups())}", uncommitted=True)

        def close(self) -> None:
            super().close()
            if self._copied:
                reach("backup: after VACUUM INTO")

        def executescript(self, script: str, /) -> sqlite3.Cursor:
            """A migration. Its statements are numbered, since many of them begin alike."""
            name, numbers = f"migration {self.execute('PRAGMA user_version').fetchone()[0] + 1}", count(1)
            self.set_trace_callback(
                lambda sql: reach(f"{name}: before {next(numbers)}, {' '.join(_bare(sql).split()[:3])}")
            )
            try:
                cursor = super().executescript(script)
            finally:
                self.set_trace_callback(self._before)
            reach(f"{name}: after COMMIT")
            return cursor

        def rollback(self) -> None:
            self._wrote = False
            super().rollback()

        def commit(self) -> None:
            wrote, self._wrote = self._wrote, False
            if wrote:
                reach(f"{cause}: before COMMIT", uncommitted=True)
            super().commit()
            if wrote:
                reach(f"{cause}: after COMMIT")

    connect, write, lend = sqlite3.connect, Database.write, Database.lend

    @asynccontextmanager
    async def named_write(database: Database) -> AsyncIterator[Tx]:
        nonlocal cause, at_begin
        own = _cause()
        async with write(database) as tx:
            cause, at_begin = own, Records(database.path).fingerprint()
            yield tx

    @asynccontextmanager
    async def watched_loan(database: Database) -> AsyncIterator[None]:
        own = _cause()
        async with lend(database):
            reach(f"{own}: before a worker's transaction")
            delay = dice.uniform(0, _LONGEST_LOAN)
            during = asyncio.get_running_loop().call_later(
                delay, reach, f"{own}: during a worker's transaction"
            )
            try:
                yield
            finally:
                during.cancel()
            reach(f"{own}: after a worker's transaction")

    def on_both_sides(request: Any) -> Any:
        async def send(client: object, route: Route, *arguments: Any, **options: Any) -> Any:
            own = _cause()
            reach(f"{own}: before {route.method} {route.path}")
            answer = await request(client, route, *arguments, **options)
            reach(f"{own}: after {route.method} {route.path}")
            return answer

        return send

    patch.object(sqlite3, "connect", lambda *given, **more: connect(*given, **more, factory=Watched)).start()
    patch.object(Database, "write", named_write).start()
    patch.object(Database, "lend", watched_loan).start()
    for sender in (HTTPClient, AsyncWebhookAdapter):
        patch.object(sender, "request", on_both_sides(sender.request)).start()
