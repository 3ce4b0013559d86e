"""The bot as its own process, with a small event on another server whose players report ten times a second."""

import asyncio
import json
import re
import sys
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

from stress.process import stalls
from stress.process.launcher import Bot
from stress.standin import wire
from stress.standin.rest import Answer, Discord
from stress.standin.wire import Server, User
from tests.support.database import sql

MOST_STALL = 0.1
FIRST_ACCOUNT = 100_000_000_000_000_000
"""Long enough for a roster to take it as a Discord id."""


@dataclass
class Step:
    answered_in: float
    stall: float
    others_waited: float


@dataclass
class Run:
    discord: Discord
    bot: Bot
    server: Server
    other: Server
    fresh: Server
    """It has no event yet."""
    steps: dict[str, Step] = field(default_factory=dict)
    figures: dict[str, str] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    waits: list[float] = field(default_factory=list)
    pause: asyncio.Lock = field(default_factory=asyncio.Lock)
    """While it is held, the small event's players do not report."""

    @property
    def staff(self) -> User:
        return self.server.user(10, manager=True)

    @property
    def longest_stall(self) -> float:
        return max(stalls.noted(self.bot.folder / "stalls"), default=0)

    async def step(self, name: str, asked: Awaitable[Answer], words: str) -> Answer:
        stalled, waited = len(stalls.noted(self.bot.folder / "stalls")), len(self.waits)
        answer = await asked
        assert re.search(words, answer.text or json.dumps(answer.body)), f"{name}: {answer.text}"
        await asyncio.sleep(0.5)
        stall = max(stalls.noted(self.bot.folder / "stalls")[stalled:], default=0)
        self.steps[name] = step = Step(answer.answered_in or 0, stall, max(self.waits[waited:], default=0))
        shown = f"{step.answered_in:.2f} s; stall {stall * 1000:.0f} ms; others {step.others_waited:.2f} s"
        print(f"  {name}: {shown}", file=sys.stderr)
        return answer

    async def order(self, command: str, words: str, **options: wire.Option) -> Answer:
        return await self.step(f"/{command}", self.discord.command(self.staff, command, **options), words)

    async def confirm(self, name: str, question: Answer, words: str, user: User | None = None) -> Answer:
        return await self.step(name, self.discord.press(user or self.staff, question.custom_ids[0]), words)

    def open_match(self, event: int) -> tuple[int, list[int], User]:
        query = "SELECT id, seats FROM matches WHERE event_id = ? AND state = 'open' LIMIT 1"
        ((match, seats),) = sql(self.bot.database, query, event)
        seats = json.loads(seats)
        ((user,),) = sql(self.bot.database, "SELECT user_id FROM members WHERE entrant_id = ?", seats[0])
        return match, seats, (self.other if event == 1 else self.server).user(user)


async def _keep_reporting(run: Run) -> None:
    """Event 1, whose players change their minds for ever. They take turns, to stay under the limit for one user."""
    rows = sql(
        run.bot.database,
        "SELECT matches.id, seats, user_id FROM matches JOIN members ON entrant_id = json_extract(seats, '$[0]')"
        " WHERE matches.event_id = 1",
    )
    while True:
        for places in ((1, 2), (2, 1)):
            for match, seats, user in rows:
                picks = ",".join(f"{s}={p}" for s, p in zip(json.loads(seats), places, strict=True))
                async with run.pause:
                    answer = await run.discord.press(run.other.user(user), f"rk:result:1:{match}:{picks}")
                assert "eport" in answer.text, answer.text
                run.waits.append(answer.answered_in or 0)
                await asyncio.sleep(0.1)


async def enrol(run: Run, server: Server, kind: str, players: int, **options: wire.Option) -> Answer:
    """Returns the preview of the roster."""
    staff = server.user(10, manager=True)
    await run.discord.command(staff, "event create", name=kind, format=kind, pace="staff", **options)
    roster = "".join(f"Player {n},{1000 + n * 7 % 1500},<@{FIRST_ACCOUNT + n}>\n" for n in range(players))
    preview = await run.discord.upload(staff, "roster.csv", f"name,rating,discord id\n{roster}".encode())
    assert preview.custom_ids, preview.text
    return preview


@asynccontextmanager
async def beside_a_small_event(folder: Path) -> AsyncIterator[Run]:
    async with Discord() as discord:
        other, server, fresh = (discord.add_server() for _ in range(3))
        discord.patience, bot = 900, Bot(discord, folder)
        run, staff = Run(discord, bot, server, other, fresh), other.user(10, manager=True)
        try:
            await bot.start(watch_loop=True)
            await discord.press(staff, (await enrol(run, other, "feeder", 20)).custom_ids[0])
            await discord.command(staff, "round next")
            await asyncio.sleep(10)
            async with asyncio.TaskGroup() as tasks:
                reports = tasks.create_task(_keep_reporting(run))
                yield run
                reports.cancel()
        finally:
            await bot.kill()
    assert "Traceback" not in bot.log, bot.log
