"""Runs `roundkeeper run` as a process of its own, against the stand-in and nothing else.

    async with Bot(discord, folder) as bot:    # returns once the gateway is connected
        ...                                    # bot.pid, bot.log, bot.database
        discord.clock.skip(7 * 86400)
        assert await bot.stop() == 0           # SIGTERM; or bot.kill(). Then bot.start() again

The database is `folder / "roundkeeper.db"`, and may be filled beforehand. discord.py counts itself ready,
and the scheduler starts its work, two seconds after the last server has arrived.

By default the process is a fresh interpreter with the product's own timings, as a benchmark needs. A `quick`
one is forked with its imports done, pulses ten times a second, is ready at once and warms up no worker.
Linux only.
"""

import asyncio
import os
import resource
import signal
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from storage.file.shards import Shards
from stress.process import forking
from stress.process.options import Options, require_loopback
from stress.standin.rest import Discord


async def until(condition: Callable[[], object], what: str, patience: float = 30) -> None:
    """Raises `TimeoutError`."""
    deadline = time.monotonic() + patience
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {patience:g} s in vain until {what}")
        await asyncio.sleep(0.02)


class Bot:
    def __init__(self, discord: Discord, folder: Path, *, quick: bool = False, shards: str = "") -> None:
        self.shards = Shards.read(shards).ids if shards else range(discord.gateway.shards)
        self._setting = shards
        self.folder = folder.resolve()
        self.database = self.folder / "roundkeeper.db"
        self.pid = 0
        self.status: int | None = None
        """How the latest process ended."""
        self._discord = discord
        self._quick = quick
        self._connected = False

    async def __aenter__(self) -> Self:
        await self.start()
        if not self.alive:
            raise RuntimeError(f"The bot ended with status {self.status}:\n{self.log}")
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.kill()

    @property
    def alive(self) -> bool:
        return bool(self.pid) and self.status is None

    @property
    def log(self) -> str:
        """All that the latest process has printed."""
        return self._log.read_text(errors="replace")

    def launch(self, **changes: Any) -> None:
        """`changes` are fields of `Options`. Raises `ValueError` for an address that is not loopback."""
        assert not self.alive
        discord = self._discord
        require_loopback(discord.url)
        require_loopback(discord.gateway.url)
        discord.clock.share(self.folder / "clock")
        handle, name = tempfile.mkstemp(".log", f"{time.time():.3f}-", self.folder)
        os.close(handle)
        self._log = Path(name)
        usual = {"folder": self.folder, "log": self._log, "token": discord.token, "quick": self._quick}
        self.pid = forking.start(Options(url=discord.url, shards=self._setting, **usual | changes))
        self.status, self._connected, self._all_large = None, False, changes.get("all_large")
        self._ended = asyncio.create_task(self._watch())

    async def start(self, **changes: Any) -> None:
        """Launch, and wait until the bot is connected or has ended."""
        self.launch(**changes)
        self._connected = True
        await until(
            lambda: self._discord.gateway.has(self.shards) or not self.alive, "the bot connected", 120
        )

    async def _watch(self) -> None:
        while (status := forking.status(self.pid)) is None:
            await asyncio.sleep(0.03)
        # A worker that is writing outlives the bot by a moment.
        while self._all_large and self.workers():
            await asyncio.sleep(0.01)
        self.status = status
        if self._connected:
            self._discord.bot_died(self.shards)

    async def ended(self, patience: float = 30) -> int | None:
        await asyncio.wait_for(asyncio.shield(self._ended), patience)
        return self.status

    async def stop(self, number: int = signal.SIGTERM) -> int | None:
        if self.alive:
            os.kill(self.pid, number)
            await self.ended()
        return self.status

    async def kill(self) -> None:
        await self.stop(signal.SIGKILL)

    def limit_files(self, size: int | None) -> None:
        """A full disk, for this process alone: it cannot write past this size in any file."""
        hard = resource.prlimit(self.pid, resource.RLIMIT_FSIZE)[1]
        resource.prlimit(self.pid, resource.RLIMIT_FSIZE, (hard if size is None else size, hard))

    def workers(self) -> list[int]:
        """The ids of this bot's worker processes."""
        found = []
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                state, _, leader = (process / "stat").read_text().rpartition(")")[2].split()[:3]
                ours = int(leader) == self.pid and state != "Z"
                if ours and b"spawn_main" in (process / "cmdline").read_bytes():
                    found.append(int(process.name))
        return found
