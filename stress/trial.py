"""One scenario's Discord, bot and ledger. Whenever the bot is killed, it is checked and started again."""

import asyncio
import copy
import os
import re
import shutil
import signal
import sqlite3
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any

from bot.api.buckets import LONGEST_WAIT
from stress import checker
from stress.process.launcher import Bot, until
from stress.process.options import AT_BEGIN, LAST_WORDS, Kills
from stress.records import Records, Row, query
from stress.standin.rest import Answer, Discord, Unanswered

_PATIENCE = 60
_UNFINISHED = """
    SELECT 'post ' || id AS work FROM posts WHERE shown < wanted AND problem = ''
    UNION ALL SELECT 'event ' || id FROM events WHERE (wake_at <= ?1
        OR id IN (SELECT event_id FROM matches WHERE due_at <= ?1))
        AND guild_id NOT IN (SELECT guild_id FROM departures)
"""


class Breach(Exception):
    """The bot broke its promise. That ends the scenario."""


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise Breach(otherwise)


@dataclass
class Findings:
    figures: Counter[str] = field(default_factory=Counter)
    kills: Counter[str] = field(default_factory=Counter)
    """By kill point."""


class Trial:
    def __init__(
        self, discord: Discord, folder: Path, seed: int, findings: Findings, shards: str = ""
    ) -> None:
        self.discord = discord
        self.bot = Bot(discord, folder, quick=True, shards=shards)
        self.dice = Random(seed)
        self.ledger = checker.Ledger()
        self.figures, self.kills = findings.figures, findings.kills
        self.options: dict[str, Any] = {}
        """Fields of `Options` for every start."""
        self.killing: Kills | None = None
        """For the next start. A point is spared once it has killed."""
        self.tolerated = ""
        """A regular expression for tracebacks that the scenario provokes."""
        self.judge_remains: Callable[[Path, str], None] | None = None
        """Given the database after a kill, and the point. It replaces the checker, which knows one schema."""
        self._revival = asyncio.Lock()

    def rows(self, sql: str, *parameters: object) -> list[Row]:
        return query(self.bot.database, sql, *parameters)

    def row(self, table: str, row_id: int) -> Row:
        return self.rows(f"SELECT * FROM {table} WHERE id = ?", row_id)[0]

    def change(self, sql: str, *parameters: object) -> None:
        """For a state that would take too long to bring about. The bot must not be running."""
        assert not self.bot.alive
        with closing(sqlite3.connect(self.bot.database, isolation_level=None)) as connection:
            connection.execute(sql, parameters)

    def repeat_post(self, post_id: int, times: int) -> None:
        """Queue copies of a post."""
        fresh = {
            "id": "NULL",
            "key": "hex(randomblob(6))",
            "shown": "0",
            "message_id": "NULL",
            "tried_at": "NULL",
        }
        columns = ", ".join(fresh.get(name, name) for name in self.row("posts", post_id))
        self.change(
            "WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < ?)"
            f" INSERT INTO posts SELECT {columns} FROM posts, copies WHERE id = ?",
            *(times, post_id),
        )

    async def is_healthy(self) -> bool:
        """Whether it touches the file that a host's health check reads."""
        file = Path(f"{self.bot.database}.alive")
        file.unlink(missing_ok=True)
        with suppress(TimeoutError):
            await until(file.exists, "it is touched", 3)
        return file.exists()

    def records(self) -> Records:
        return Records(self.bot.database)

    async def start(self) -> None:
        while True:
            kills = self.killing and self.killing.model_copy(update={"seed": self.dice.getrandbits(32)})
            await self.bot.start(kills=kills, **self.options)
            if self.bot.alive:
                return
            self._examine_death()

    async def restart(self) -> None:
        """With a SIGKILL from outside, wherever the bot happens to be."""
        await self.bot.kill()
        await self._revive()

    async def stop_and_start(self) -> int | None:
        """With SIGTERM. Returns the exit status."""
        async with self._revival:
            status = await self.bot.stop()
            self._check(self.bot.database, settled=False)
            await self.start()
        return status

    async def _revive(self) -> None:
        async with self._revival:
            if not self.bot.alive:
                self._examine_death()
                await self.start()

    def _examine_death(self) -> None:
        log = self.bot.log
        expect(self.bot.status == -signal.SIGKILL, f"The bot ended by itself, with status {self.bot.status}")
        point = found[1] if (found := re.search(f"{LAST_WORDS}(.*)", log)) else "from outside"
        self.kills[point] += 1
        if self.killing:
            self.killing.spared |= {point}
        with TemporaryDirectory(dir=self.bot.folder) as folder:
            for file in self.bot.folder.glob("roundkeeper.db*"):
                shutil.copy(file, folder)
            remains = Path(folder) / "roundkeeper.db"
            if self.judge_remains:
                self.judge_remains(remains, point)
            else:
                self._check(remains, settled=False, when=f"After a kill at “{point}”: ")
            if began := re.search(rf"{AT_BEGIN}(\w+)", log):
                whole = Records(remains).fingerprint() == began[1]
                expect(whole, f"A kill at “{point}” left part of a transaction behind")

    def _check(self, path: Path, *, settled: bool, when: str = "") -> None:
        self.figures["checks of the database and the channels"] += 1
        found = list(checker.check(path, self.discord.history, self.ledger, settled=settled))
        expect(not found, when + "; ".join(found[:5]))
        log = self.bot.log
        expect(self.discord.token not in log and "interaction-secret" not in log, "The log holds a token")
        for entry in re.split(r"\n(?=\d{4}-\d\d-\d\d )", log):
            provoked = self.tolerated and re.search(self.tolerated, entry)
            expect("Traceback" not in entry or provoked, f"An unexpected error was logged: {entry}")

    @asynccontextmanager
    async def frozen_workers(self) -> AsyncIterator[list[int]]:
        workers = self.bot.workers()
        expect(workers, "The bot has no worker to hold up")
        for pid in workers:
            os.kill(pid, signal.SIGSTOP)
        try:
            yield workers
        finally:
            for pid in set(workers) & set(self.bot.workers()):
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGCONT)

    async def ask(self, send: Callable[[], Awaitable[Answer]]) -> Answer:
        """As a user would: again and again, until the bot lives to answer."""
        while True:
            await self.until(lambda: self.discord.gateway.has(self.bot.shards), "the bot is connected")
            life = self.bot.pid
            try:
                answer = await send()
            except Unanswered as silence:
                with suppress(TimeoutError):
                    await self.bot.ended(1)
                expect(not self.bot.alive or life != self.bot.pid, f"{silence} was never answered")
            else:
                self.figures["interactions answered"] += 1
                return answer

    async def until(self, condition: Callable[[], object], what: str, patience: float = _PATIENCE) -> None:
        life, deadline = 0, 0.0
        while True:
            await self._revive()
            if condition():
                return
            if life != self.bot.pid:
                life, deadline = self.bot.pid, monotonic() + patience
            expect(monotonic() < deadline, f"Waited {patience:g} s in vain until {what}")
            await asyncio.sleep(0.03)

    async def settle(self) -> None:
        """Wait until nothing is due or undelivered, and check everything. Waits for a retry or a limit are skipped."""

        def quiet() -> bool:
            if retry := self.rows("SELECT min(retry_at) AS at FROM posts WHERE problem = ''")[0]["at"]:
                self.discord.clock.skip(retry - self.discord.clock.time())
            if unfinished := self.rows(_UNFINISHED, self.discord.clock.time()):
                self.discord.clock.skip(self.discord.limits.next_opening(LONGEST_WAIT))
            return not unfinished

        await self.until(quiet, "all posts are out and no event is due")
        self._check(self.bot.database, settled=True)

    async def save(self) -> Callable[[], Awaitable[None]]:
        """Returns the way back to this moment, for the database and for Discord."""
        await self.settle()
        await self.bot.kill()
        # Posts that were never sent would be pruned after each start, and that would look like a command's work.
        unsent = "UPDATE posts SET tried_at = ? WHERE problem = 'retired' AND tried_at IS NULL"
        self.change(unsent, int(self.discord.clock.time()))
        files = {file: file.read_bytes() for file in self.bot.folder.glob("roundkeeper.db*")}
        saved = copy.deepcopy((self.discord.history, self.ledger))
        await self.start()

        async def restore() -> None:
            await self.bot.kill()
            self._examine_death()
            # A request of the killed process may still be on its way in.
            await asyncio.sleep(0.02)
            for file in self.bot.folder.glob("roundkeeper.db-*"):
                file.unlink()
            for file, content in files.items():
                file.write_bytes(content)
            self.discord.history, self.ledger = copy.deepcopy(saved)
            await self.start()

        return restore


@asynccontextmanager
async def trial_in(folder: Path, seed: int, findings: Findings) -> AsyncIterator[Trial]:
    async with Discord() as discord:
        # The worst case: a post is safe from repetition only if the bot finds it in the channel's history.
        discord.nonce_seconds = 0
        trial = Trial(discord, folder, seed, findings)
        try:
            yield trial
        finally:
            await trial.bot.kill()
