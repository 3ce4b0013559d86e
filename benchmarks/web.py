"""A crowd watches a bracket that is being played, in wall time. `python -m benchmarks.web 2000` sets its size.

The bot runs as its own process and serves the pages, as `roundkeeper run` does. The viewers are another process,
and each behaves as the page's script does, on a connection of its own.
"""

import asyncio
import json
import multiprocessing
import re
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import aiohttp

from benchmarks.measuring import Figure, Figures, heading, milliseconds, percentile, row
from benchmarks.population import FIRST_USER, STAFF, Host, channel_of, server_of
from league.access.actors import Member
from league.actions import rounds
from league.service import Request
from league.workers.pool import Workers, collect_less_often
from stress.play import picks
from stress.process.launcher import Bot
from stress.standin.rest import Discord
from stress.standin.wire import Server
from tests.support.database import sql

PLAYERS, SECONDS, POLL, COMMANDS = 256, 60, 2, 10
"""The last is how many a second players send, beside one result."""


class Look(NamedTuple):
    at: float
    took: float
    status: int
    decided: int
    """Matches that the page shows as over, where that was counted."""


async def _watch(address: str, first: float, counts: bool) -> list[Look]:
    """A request is timed from when it was due, so a server that stalls cannot thin out its own load."""
    looks, known = [], {}
    async with aiohttp.ClientSession(auto_decompress=counts) as session:
        for n in range(SECONDS // POLL + 2):
            await asyncio.sleep((due := first + n * POLL) - time.time())
            async with session.get(address, headers=known) as answer:
                page = await answer.read()
            known = {"If-None-Match": answer.headers.get("ETag", "")}
            looks.append(
                Look(time.time(), time.time() - due, answer.status, page.count(b"tie done") * counts)
            )
    return looks


def crowd(address: str, viewers: int, start: float) -> list[list[Look]]:
    """They arrive within two seconds. Every 50th reads the page."""

    async def watch() -> list[list[Look]]:
        return await asyncio.gather(
            *(_watch(address, start + POLL * n / viewers, n % 50 == 0) for n in range(viewers))
        )

    collect_less_often()
    return asyncio.run(watch())


async def play(discord: Discord, server: Server, bot: Bot) -> tuple[list[float], list[float]]:
    """Returns how long each acknowledgement took, and when each result was entered."""
    staff, asked, entered = server.user(STAFF, manager=True), [], []
    rows = sql(bot.database, "SELECT id, seats FROM matches WHERE state = 'open'")
    for second, (match, seats) in enumerate(rows[:SECONDS]):
        entered.append(time.time())
        result = picks({"seats": json.loads(seats)}, [1, 2])
        asked.append(asyncio.create_task(discord.press(staff, f"rk:set:1:{match}:{result}")))
        for n in range(COMMANDS):
            await asyncio.sleep(1 / COMMANDS)
            user = server.user(FIRST_USER + (second * COMMANDS + n) % PLAYERS)
            asked.append(asyncio.create_task(discord.command(user, "me")))
    times = [(await each).acknowledged_in or 99 for each in asked]
    assert sql(bot.database, "SELECT count(*) FROM matches WHERE result IS NOT NULL") == [(SECONDS,)]
    return times, entered


def _delays(viewers: list[list[Look]], entered: list[float]) -> list[float]:
    return [
        next((look.at for look in looks if look.decided >= n), float("inf")) - at
        for looks in viewers[::50]
        for n, at in enumerate(entered, 1)
    ]


async def _prepare(path: Path) -> None:
    workers, staff = Workers(), Member(server_of(1), STAFF, "Staff", channel_of(1), manages_server=True)
    try:
        async with Host(path, workers, datetime.now(UTC)) as host:
            await host.create(staff, "double-elimination", PLAYERS, pace="results", public=True)
            await rounds.next_round(Request(host.service, staff, 1))
    finally:
        workers.stop()


async def measure(viewers: int, folder: Path) -> Figures:
    await _prepare(folder / "roundkeeper.db")
    async with Discord() as discord:
        server, bot = discord.add_server(server_of(1), [channel_of(1)]), Bot(discord, folder)
        await bot.start(pages="https://events.example.org", listen="0")
        try:
            await asyncio.sleep(20)
            ((address,),), (local,) = (
                sql(bot.database, "SELECT address FROM events"),
                re.findall(r"pages at (\S+)", bot.log),
            )
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                watching = pool.submit(
                    crowd, f"{local}/e/{address}/bracket", viewers, (start := time.time() + 5)
                )
                await asyncio.sleep(start - time.time())
                acknowledged, entered = await play(discord, server, bot)
                seen = await asyncio.wrap_future(watching)
        finally:
            await bot.kill()
    looks = [look for each in seen for look in each]
    times, failed = [look.took for look in looks], sum(look.status not in (200, 304) for look in looks)
    whole, late = sum(look.status == 200 for look in looks), max(_delays(seen, entered))
    return {
        "Requests; of them, whole pages; errors": Figure(
            f"{len(looks):,}; {whole:,}; {failed}", "no error", not failed
        ),
        "A page, median": Figure(f"{percentile(times, 50) * 1000:.1f} ms", "", True),
        "A page, p99": milliseconds(percentile(times, 99), 100),
        "A page, the slowest": Figure(f"{max(times) * 1000:.0f} ms", "", True),
        "The bot's acknowledgements, p99": milliseconds(percentile(acknowledged, 99), 50),
        "The same, the slowest": Figure(f"{max(acknowledged) * 1000:.0f} ms", "", True),
        "From a result to a viewer's page, the slowest": Figure(f"{late:.1f} s", "under 5 s", late < 5),
    }


def main() -> int:
    collect_less_often()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    viewers = int(sys.argv[1]) if sys.argv[1:] else 1000
    with TemporaryDirectory() as folder:
        figures = asyncio.run(measure(viewers, Path(folder)))
    heading("Measure", f"{viewers:,} viewers", "Target")
    for name, figure in figures.items():
        row(name, figure.shown + ("" if figure.met else " (missed)"), figure.target)
    return int(not all(figure.met for figure in figures.values()))


if __name__ == "__main__":
    sys.exit(main())
