"""The whole service under load, in wall time. `python -m benchmarks.service 250` runs one number of servers.

The bot runs as its own process against the stand-in for Discord. Reports, the idle tick and the Conference
call the use cases directly, since HTTP on the same cores would be all that they measured.
"""

import asyncio
import sqlite3
import statistics
import sys
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import population
from benchmarks.measuring import (
    Figure,
    Figures,
    heading,
    megabytes,
    milliseconds,
    percentile,
    row,
    wall_seconds,
)
from benchmarks.population import EVENTS_PER_SERVER, FIRST_USER, STAFF, Host, channel_of, server_of
from engine.scoring.base import Places
from league.access.actors import Member
from league.actions.matches import results
from league.director.tick import tick
from league.service import Request
from league.workers.pool import Workers, collect_less_often
from stress.process.launcher import Bot, until
from stress.standin import wire
from stress.standin.rest import SEND, Discord
from stress.standin.wire import Server
from tests.support.database import sql

RATE_LIMIT = 50


def bare_commits_a_second(folder: Path) -> float:
    with closing(sqlite3.connect(folder / "bare.db", isolation_level=None)) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (x)")
        began = time.perf_counter()
        for value in range(2000):
            connection.execute("INSERT INTO t VALUES (?)", (value,))
        return 2000 / (time.perf_counter() - began)


async def reports(host: Host, leagues: int, folder: Path) -> Figures:
    events = range(leagues - 199, leagues + 1)
    waiting = [
        (event, *match) for event in events for match in await host.open_matches(server_of(event), event)
    ]
    total = len(waiting)

    async def reporter() -> None:
        while waiting:
            event, match, seats, actors = waiting.pop()
            places = Places(dict(zip(seats, (1, 2), strict=True)))
            await results.report(Request(host.service, actors[0], event), match, places)

    bare = bare_commits_a_second(folder)
    rate = total / await wall_seconds(lambda: asyncio.gather(*(reporter() for _ in range(20))))
    figure = Figure(
        f"{rate:,.0f} (bare: {bare:,.0f})", "500, or a quarter of bare", rate >= min(500, bare / 4)
    )
    return {"Durable reports a second, 20 at a time": figure}


async def conference(folder: Path, workers: Workers, now: datetime) -> Figures:
    async with Host(folder / "conference.db", workers, now) as host:
        await host.create(Member(1, STAFF, "Staff", 1, manages_server=True), "conference", 10_000)
        host.now += timedelta(hours=3) - population.WEEK
        first, second = await wall_seconds(host.pass_week), await wall_seconds(host.pass_week)
    ((opened,),) = sql(folder / "conference.db", "SELECT count(*) FROM rounds WHERE number = 2")
    return {
        "A Conference of 10,000: laid out, stored and round 1 opened": Figure(f"{first:.2f} s", "", True),
        "The same: a round closed and the next opened": Figure(
            f"{second:.2f} s", "under 2 s", second < 2 and opened > 1000
        ),
    }


async def look_ups(discord: Discord, server: Server, bot: Bot, event: int) -> Figures:
    """Before every other look-up a result changes, so that the standings have to be worked out again."""
    figures = {}
    flip = (
        "UPDATE matches SET result = json_set(result, '$.places', json_array("
        "json_extract(result, '$.places[1]'), json_extract(result, '$.places[0]')))"
        " WHERE event_id = ? AND round = 6 AND number = ?"
    )
    for offset, command in enumerate(("standings", "me"), 1):
        times: dict[str, list[float]] = {"after a new result": [], "again": []}
        for player in range(0, 480, 12):
            sql(bot.database, flip, event, player + offset)
            for taken in times.values():
                answer = await discord.command(server.user(FIRST_USER + player), command)
                assert f"Player {player}" in answer.text and answer.answered_in, answer.text
                taken.append(answer.answered_in)
                await asyncio.sleep(0.25)
        for case, taken in times.items():
            figures[f"`/{command}` among 1,000 players, {case}"] = milliseconds(statistics.median(taken), 50)
    return figures


async def during_a_draw(discord: Discord, servers: list[Server], bot: Bot, event: int) -> Figures:
    draw = asyncio.create_task(discord.command(servers[-1].user(STAFF, manager=True), "round next"))
    asked = []
    while not draw.done() or len(asked) < 100:
        user = servers[len(asked) % (len(servers) - 1)].user(FIRST_USER + len(asked) % 20)
        asked.append(asyncio.create_task(discord.command(user, "me")))
        await asyncio.sleep(0.02)
    times = [(await each).acknowledged_in or 99 for each in asked]
    assert sql(bot.database, "SELECT round FROM groups WHERE event_id = ?", event) == [(7,)], (
        await draw
    ).text
    return {
        "Acknowledging 50 commands a second during a draw of 1,000, p99": milliseconds(
            percentile(times, 99), 50
        )
    }


async def rush_hour(discord: Discord, bot: Bot, due: int) -> Figures:
    for channel, message in sql(
        bot.database, "SELECT channel_id, id FROM posts WHERE event_id <= ? AND kind != 'report'", due
    ):
        discord.history[channel][message] = wire.message(message, channel, {})
    began, first_request = time.perf_counter(), len(discord.requests)
    moment = int(discord.clock.time())
    # A round waits for a report's time to answer, so that is brought forward with the date.
    answerable = "event_id <= ?2 AND confirm_at IS NOT NULL"
    sql(bot.database, f"UPDATE matches SET confirm_at = ?1, due_at = ?1 WHERE {answerable}", moment, due)
    sql(bot.database, "UPDATE events SET next_at = ?1, wake_at = ?1 WHERE id <= ?2", moment, due)
    drawn = posted = 0.0
    while not (drawn and posted) and time.perf_counter() - began < 120:
        await asyncio.sleep(0.25)
        ((opened,),) = sql(
            bot.database, "SELECT count(*) FROM groups WHERE event_id <= ? AND round = 12", due
        )
        sent = sum(each.route == SEND and each.status == 200 for each in discord.requests[first_request:])
        drawn = drawn or (opened == due) * (time.perf_counter() - began)
        posted = posted or (sent >= due) * (time.perf_counter() - began)
    await until(
        lambda: not sql(bot.database, "SELECT 1 FROM posts WHERE shown < wanted AND problem = '' LIMIT 1"),
        "all was sent",
        240,
    )
    refused, floor = sum(each.status == 429 for each in discord.requests[first_request:]), due / RATE_LIMIT
    return {
        f"{due:,} leagues of 20 due at once: all drawn": Figure(
            f"{drawn:.1f} s", "within 30 s", 0 < drawn < 30
        ),
        "The same: all posted, at 50 requests a second": Figure(
            f"{posted:.1f} s, with {refused} refusals", f"near {floor:.0f} s", 0 < posted < 1.5 * floor
        ),
    }


async def long_run(discord: Discord, servers: list[Server], bot: Bot) -> Figures:
    samples = []
    for batch in range(6):
        for step in range(100):
            users = (
                servers[(batch * 2000 + step * 20 + n) % (len(servers) - 1)].user(FIRST_USER + n)
                for n in range(20)
            )
            await asyncio.gather(
                *(discord.command(user, ("me", "pairings", "report", "why")[step % 4]) for user in users)
            )
        samples.append(megabytes(bot.pid, "VmRSS"))
    shown = f"{max(samples):.0f} MB; {samples[-1] - samples[1]:+.1f} over the last 8,000 commands"
    return {
        "Memory of the bot after all this": Figure(
            shown, "under 200 MB, and flat", max(samples) < 200 and samples[-1] - samples[1] < 5
        )
    }


async def measure(size: int, folder: Path) -> Figures:
    path, leagues, now, workers = (
        folder / "roundkeeper.db",
        size * EVENTS_PER_SERVER,
        datetime.now(UTC),
        Workers(),
    )
    try:
        await population.populate(path, workers, leagues, now)
        ((stored,),) = sql(path, "SELECT count(*) FROM matches WHERE result IS NOT NULL")
        figures = {"Live events; stored results": Figure(f"{leagues:,}; {stored:,}", "", True)}
        await population.add_large_swiss(path, workers, now, leagues + 1)
        async with Host(path, workers, now) as host:
            await tick(host.service)
            idle = statistics.median([await wall_seconds(lambda: tick(host.service)) for _ in range(200)])
            figures |= {"A tick with nothing due, median": milliseconds(idle, 10)} | await reports(
                host, leagues, folder
            )
        figures |= await conference(folder, workers, now)
    finally:
        workers.stop()
    population.mark_delivered(path)
    # Today's backup is taken as made: it is not part of what is measured.
    (folder / "backups").mkdir()
    for day in (now, now + timedelta(days=1)):
        (folder / "backups" / f"roundkeeper-daily-{day:%Y-%m-%d}.db").touch()
    async with Discord(shards=1 + size // 1000) as discord:
        firsts = range(1, leagues + 2, EVENTS_PER_SERVER)
        servers = [
            discord.add_server(server_of(n), [channel_of(n + k) for k in range(EVENTS_PER_SERVER)])
            for n in firsts
        ]
        async with Bot(discord, folder) as bot:
            await asyncio.sleep(15)
            figures |= await look_ups(discord, servers[-1], bot, leagues + 1)
            figures |= await during_a_draw(discord, servers, bot, leagues + 1)
            figures |= await rush_hour(discord, bot, 1000)
            return figures | await long_run(discord, servers, bot)


def main() -> int:
    collect_less_often()
    sizes, columns = [int(each) for each in sys.argv[1:]] or [2500, 250], []
    for size in sizes:
        print(f"Measuring with {size:,} servers…", file=sys.stderr)
        with TemporaryDirectory() as folder:
            columns.append(asyncio.run(measure(size, Path(folder))))
    heading("Measure", *(f"{size:,} servers" for size in sizes), "Target")
    for name, figure in columns[0].items():
        cells = (each[name].shown + ("" if each[name].met else " (missed)") for each in columns)
        row(name, *cells, figure.target)
    return int(not all(figure.met for each in columns for figure in each.values()))


if __name__ == "__main__":
    sys.exit(main())
