"""How long a result in a bracket of 1,000 takes to open the next match: `python -m benchmarks.bracket`.

A whole `fighting` event is played through the use cases, in random order, on a real file and with the real workers.
The time is that of the confirmation, from the call until its commit, which holds the next matches and their posts.
"""

import asyncio
import sys
import time
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.population import STAFF, Host, mark_delivered
from engine.limits import MAX_FIELD
from engine.scoring.base import Games
from league import ready_made
from league.access.actors import Member
from league.actions import rounds
from league.actions.matches import results
from league.service import Request
from league.workers.pool import Workers
from tests.support.database import sql

MOST_SECONDS = 0.05
_OPEN = "SELECT id, seats ->> 0, seats ->> 1, version FROM matches WHERE state = 'open'"


async def play(path: Path, workers: Workers, players: int) -> list[float]:
    """The time of each result that opened a match."""
    dice, times = Random(1), []
    async with Host(path, workers, datetime.now(UTC)) as host:
        staff, ready = Member(1, STAFF, "Staff", 1, manages_server=True), ready_made.catalogue()["fighting"]
        event = await host.create(staff, ready.format, players, **ready.settings | {"final_best_of": 0})
        await rounds.next_round(Request(host.service, staff, event))
        users = dict(sql(path, "SELECT entrant_id, user_id FROM members"))
        while waiting := sql(path, _OPEN):
            match, *seats, version = dice.choice(waiting)
            winner, loser = (Request(host.service, Member(1, users[seat], "", 1), event) for seat in seats)
            await results.report(winner, match, Games(dict(zip(seats, dice.sample([2, 1], 2), strict=True))))
            mark_delivered(path)
            began = time.perf_counter()
            await results.confirm(loser, match, version + 1)
            took = time.perf_counter() - began
            if len(sql(path, _OPEN)) >= len(waiting):
                times.append(took)
    return times


def main() -> int:
    players, workers = int(sys.argv[1]) if sys.argv[1:] else MAX_FIELD, Workers()
    try:
        with TemporaryDirectory() as folder:
            times = asyncio.run(play(Path(folder) / "bracket.db", workers, players))
    finally:
        workers.stop()
    p99 = quantiles(times, n=100)[-1]
    print(f"{players:,} players: {len(times):,} results opened a match.")
    print(
        f"Median {median(times) * 1000:.0f} ms, p99 {p99 * 1000:.0f} ms, longest {max(times) * 1000:.0f} ms."
    )
    print(f"The target for p99 is {MOST_SECONDS * 1000:.0f} ms: {'met' if p99 < MOST_SECONDS else 'MISSED'}.")
    return p99 >= MOST_SECONDS


if __name__ == "__main__":
    sys.exit(main())
