"""`python -m stress [--seed N] [NAME ...]`: run the scenarios, print the figures, and exit 1 on any breach.

With `--kills N`, play seasons on one seed after another until the bot has survived that many SIGKILLs.
"""

import asyncio
import shutil
import sys
import tempfile
import time
import traceback
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path

import click

from league.workers.pool import compile_seating
from stress.scenarios import (
    brackets,
    crashes,
    discord_errors,
    host,
    intruders,
    judges,
    large,
    outages,
    races,
    rate_limits,
    ratings,
    rooms,
    sabotaged,
    shards,
    upgrades,
)
from stress.trial import Breach, Findings, Trial, trial_in
from stress.writers import writers_never_killed

FEWEST_KILLS = 200
_SECONDS = 570
_AT_ONCE, _SEASONS_AT_ONCE = 4, 5

SCENARIOS: dict[str, Callable[[Trial], Awaitable[None]]] = {
    each.__name__: each
    for each in (
        crashes.every_command,
        crashes.every_point_of_a_season,
        intruders.try_everything,
        judges.try_the_desk,
        rooms.rooms_and_roles,
        rooms.lost_answers_about_rooms,
        crashes.random_points,
        crashes.mishaps,
        brackets.match_by_match,
        upgrades.from_schema_1,
        host.failing_worker,
        host.hung_pictures,
        host.stop_under_load,
        host.full_disk,
        host.wrong_clock,
        host.new_address,
        discord_errors.errors,
        discord_errors.outage,
        discord_errors.long_outage,
        rate_limits.rate_limit,
        discord_errors.dropped_gateway,
        discord_errors.lost_replies,
        rate_limits.global_refusal,
        rate_limits.threads,
        rate_limits.busy_channels,
        rate_limits.long_queue,
        rate_limits.leavers,
        shards.two_processes,
        outages.over_a_deadline,
        outages.downtime,
        outages.health,
        outages.failing_api,
        large.in_workers,
        ratings.long_replay,
        races.reports_at_once,
        races.changes_during_a_draw,
        races.staff_and_scheduler,
        races.second_bot,
    )
} | {f"broken_{case.replace(' ', '_')}": partial(sabotaged.caught, sabotage=case) for case in sabotaged.CASES}
_BY_NAME = SCENARIOS | {crashes.season_by_chance.__name__: crashes.season_by_chance}
"""A season of the long run can be played again by its seed."""
_ALONE = {rate_limits.rate_limit.__name__, shards.two_processes.__name__}
"""These count the requests that arrive in a second.

The stand-ins share one event loop, so another scenario's check would hold requests up and let them in as a bunch.
"""


def _explain(error: BaseException) -> str:
    if isinstance(error, BaseExceptionGroup):
        return _explain(error.exceptions[0])
    if isinstance(error, TimeoutError):
        return f"Out of time. {error}"
    return str(error) if isinstance(error, Breach) else "".join(traceback.format_exception(error))


async def _try(name: str, seed: int, findings: Findings, deadline: float) -> list[str]:
    """Returns its breach, if it has one."""
    folder, began = Path(tempfile.mkdtemp(prefix=f"stress-{name}-")), time.monotonic()
    breaches = []
    try:
        async with trial_in(folder, seed, findings) as trial, asyncio.timeout_at(deadline):
            await _BY_NAME[name](trial)
    except Exception as error:
        breaches.append(f"{name}, seed {seed}: {_explain(error)}\n  Its database and logs are in {folder}")
        click.echo(breaches[0], err=True)
    else:
        shutil.rmtree(folder)
    click.echo(f"{'BREACH' if breaches else 'held':7}{name}, {time.monotonic() - began:.0f} s")
    return breaches


async def _run(names: tuple[str, ...], seed: int, findings: Findings) -> list[str]:
    deadline, lanes = asyncio.get_running_loop().time() + _SECONDS, asyncio.Semaphore(_AT_ONCE)

    async def run(name: str) -> list[str]:
        async with lanes:
            return await _try(name, seed, findings, deadline)

    found = [await run(name) for name in names if name in _ALONE]
    found += await asyncio.gather(*(run(name) for name in names if name not in _ALONE))
    return [breach for breaches in found for breach in breaches]


async def _long_run(kills: int, first_seed: int, findings: Findings) -> list[str]:
    """It ends at the first breach. Seasons that have begun are played out."""
    seeds, breaches = count(first_seed), list[str]()

    async def lane() -> None:
        while findings.kills.total() < kills and not breaches:
            deadline = asyncio.get_running_loop().time() + _SECONDS
            breaches.extend(await _try(crashes.season_by_chance.__name__, next(seeds), findings, deadline))
            findings.figures["seasons, each on its own seed"] += 1
            click.echo(f"{findings.kills.total():,} of {kills:,} kills")

    await asyncio.gather(*(lane() for _ in range(_SEASONS_AT_ONCE)))
    return breaches


def _gaps(findings: Findings) -> Iterator[str]:
    if findings.kills.total() - findings.kills["from outside"] < FEWEST_KILLS:
        yield f"There were fewer than {FEWEST_KILLS} placed kills"
    if missed := writers_never_killed(findings.kills):
        yield f"No kill landed in {', '.join(sorted(missed))}. Have a scenario reach that write"


@click.command()
@click.option("--seed", default=1, help="For the results, and for the kills that are left to chance.")
@click.option("--kills", type=click.IntRange(1), help="Repeat season_by_chance until this many SIGKILLs.")
@click.argument("names", nargs=-1, type=click.Choice(list(_BY_NAME)), metavar="[NAME]...")
def main(seed: int, kills: int | None, names: tuple[str, ...]) -> None:
    """Try to break the real bot, against a stand-in for Discord. By default every scenario runs."""
    if kills and names:
        raise click.UsageError("Give either --kills or the names of scenarios.")
    if not kills:
        # On a new checkout this takes longer than a user in a scenario waits. The bots find it cached.
        compile_seating()
    findings, began = Findings(), time.monotonic()
    breaches = asyncio.run(
        _long_run(kills, seed, findings) if kills else _run(names or tuple(SCENARIOS), seed, findings)
    )
    for gap in () if names or kills else _gaps(findings):
        breaches.append(gap)
        click.echo(f"BREACH {gap}", err=True)
    placed = findings.kills.keys() - {"from outside"}
    figures = {
        "SIGKILLs": findings.kills.total(),
        "of which placed at a write or a send": sum(findings.kills[point] for point in placed),
        "different points in writes": sum("/" not in point for point in placed),
        "different points around sends": sum("/" in point for point in placed),
        **findings.figures,
        "breaches": len(breaches),
        "seconds": round(time.monotonic() - began),
    }
    click.echo(f"\n| Seed {seed} | |\n|---|---|")
    for name, figure in figures.items():
        click.echo(f"| {name[0].upper()}{name[1:]} | {figure:,} |")
    sys.exit(bool(breaches))


if __name__ == "__main__":
    main()
