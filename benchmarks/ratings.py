"""Ratings with 100,000 results in one game: `python -m benchmarks.ratings`.

The use cases run on a real database file with their workers, and without Discord.
"""

import asyncio
import json
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.measuring import percentile, wall_seconds
from benchmarks.population import FIRST_USER, Host, mark_delivered
from bot.screens import ratings as screens
from engine.ratings import Skill, rate
from engine.scoring.base import Places
from league.access.actors import Member
from league.actions.events import creating
from league.actions.events.imports import import_roster
from league.actions.ladder import challenges
from league.actions.matches import results
from league.files.roster.reader import Listed, Roster
from league.ratings.catching_up import catch_up
from league.service import Request
from league.views.ratings import pages
from league.workers.pool import Workers
from tests.support.database import sql

RESULTS, PEOPLE, TRIES = 100_000, 2_000, 100
SHAPES = {"one ladder": (1, PEOPLE), "500 events of 40": (500, 40)}
MOST = {"a new result": 0.020, "/ratings": 0.050, "a correction of the oldest": 10}
"""Seconds. The first two hold for the 95th percentile."""
STAFF = Member(1, 1, "Staff", 10, manages_server=True)
_PLAYED = """
INSERT INTO matches (event_id, group_id, round, number, key, kind, seats, label, choosing, state, result, reports,
    version, extended, reminded, reasons, settled_at)
VALUES (?1, ?1, 1, ?2, '1.' || ?2, 'game', ?3, '"Match"', 0, 'done', '{"places":[1,2],"scores":[]}', '[]', 0, 0, '[]',
    '[]', ?4)
"""


async def _fill(host: Host, how_many: int, size: int) -> None:
    """Ladders of one game, all but the last of them finished. Their results are written straight in."""
    dice, path = Random(1), host.service.database.path
    start = int(host.now.timestamp()) - 300 * RESULTS
    for n in range(how_many):
        event = await creating.create(
            host.service, STAFF, creating.NewEvent(f"Ladder {n}", "ladder", None, {"game": "Go"})
        )
        people = range(size) if n == how_many - 1 else dice.sample(range(PEOPLE), size)
        listed = tuple(Listed(f"Player {each}", None, FIRST_USER + each) for each in people)
        await import_roster(Request(host.service, STAFF, event), Roster(listed, ()))
        with closing(sqlite3.connect(path)) as connection, connection:
            ids = [
                row[0] for row in connection.execute("SELECT id FROM entrants WHERE event_id = ?", (event,))
            ]
            each = RESULTS // how_many
            played = (
                (event, k + 1, json.dumps(dice.sample(ids, 2)), start + 300 * (n * each + k))
                for k in range(each)
            )
            connection.executemany(_PLAYED, played)
            connection.execute(
                "UPDATE events SET status = 'finished' WHERE id = ? AND id < ?", (event, how_many)
            )
    sql(path, "INSERT INTO rating_backlog (list_id, since) VALUES (1, 0)")
    mark_delivered(path)
    await catch_up(host.service, 1)


async def _new_result(host: Host, event: int, first: int, second: int) -> float:
    """The whole confirmation: its transaction, the rating, the words of the reply, and the sync to disk."""
    host.now += timedelta(days=1)
    one, other = (Request(host.service, Member(1, FIRST_USER + each), event) for each in (first, second))
    await challenges.challenge(one, "", f"<@{FIRST_USER + second}>")
    await challenges.challenge(other, "", f"<@{FIRST_USER + first}>")
    ((match, seats, _),) = await host.open_matches(1, event)
    await results.report(one, match, Places(dict(zip(seats, (1, 2), strict=True))))
    return await wall_seconds(partial(results.confirm, other, match, 1))


async def _list(host: Host, user: int) -> None:
    screens.listed(await pages.listed(host.service, Member(1, FIRST_USER + user), None))


async def _correct_the_oldest(host: Host) -> None:
    async with host.service.database.read() as tx:
        seats = json.loads(await tx.value("SELECT seats FROM matches WHERE id = 1"))
    await results.set_result(
        Request(host.service, STAFF, 1), 1, Places(dict(zip(seats, (2, 1), strict=True)))
    )
    await catch_up(host.service, 1)


async def measure(path: Path, how_many: int, size: int) -> dict[str, list[float]]:
    workers, dice = Workers(), Random(2)
    try:
        async with Host(path, workers, datetime(2026, 6, 1, tzinfo=UTC)) as host:
            await _fill(host, how_many, size)
            reader = Member(1, FIRST_USER)
            await _new_result(host, how_many, 0, 1)
            await pages.page_of(host.service, reader, None, 0)
            workers.ratings.stop()
            return {
                "a new result": [
                    await _new_result(host, how_many, *dice.sample(range(size), 2)) for _ in range(TRIES)
                ],
                "/ratings": [
                    await wall_seconds(partial(_list, host, dice.randrange(PEOPLE))) for _ in range(TRIES)
                ],
                "a player's page": [
                    await wall_seconds(partial(pages.page_of, host.service, reader, None, f"Player {n}"))
                    for n in range(20, 40)
                ],
                "a correction of the oldest": [await wall_seconds(partial(_correct_the_oldest, host))],
            }
    finally:
        workers.stop()


def _openskill_alone() -> float:
    skills, dice, start = dict[int, Skill](), Random(1), perf_counter()
    for _ in range(RESULTS):
        skills |= rate(skills, [[each] for each in dice.sample(range(PEOPLE), 2)], [1, 2])
    return perf_counter() - start


def main() -> int:
    print(f"openskill alone rates {RESULTS:,} duels in {_openskill_alone():.1f} s.")
    missed = []
    for name, shape in SHAPES.items():
        with TemporaryDirectory() as folder:
            found = asyncio.run(measure(Path(folder) / "ratings.db", *shape))
        for what, times in found.items():
            high = percentile(times, 95)
            print(
                f"{name}, {what}: median {median(times) * 1000:,.1f} ms, 95th percentile {high * 1000:,.1f} ms"
            )
            if what in MOST and high >= MOST[what]:
                missed.append(f"{name}, {what}")
    print(f"The targets are 20 ms, 50 ms and 10 s: {f'MISSED by {missed}' if missed else 'met'}.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
