"""One process becomes two, each with its own shard and its part of the database."""

import asyncio
import copy
from collections.abc import Awaitable, Iterable
from contextlib import AsyncExitStack
from dataclasses import replace
from pathlib import Path

from storage.file.parts import path_for
from storage.file.shards import Shards
from stress.play import DAY, Event, in_days
from stress.process.options import Kills
from stress.standin import wire
from stress.standin.rest import SEND, Fault
from stress.standin.wire import Server
from stress.trial import Findings, Trial, expect

_PARTS = "0/2", "1/2"
_CROWD = 30
"""Servers whose rounds open together, which is more than a second's requests for each process."""
_GLOBAL_LIMIT = 50


class _Process(Trial):
    """One of the two. It answers for every channel but those of the other's servers."""

    def __init__(self, whole: Trial, shards: str) -> None:
        folder = whole.bot.folder / shards.replace("/", "-of-")
        folder.mkdir()
        findings = Findings(whole.figures, whole.kills)
        super().__init__(whole.discord, folder, whole.dice.getrandbits(32), findings, shards)
        self.shards = Shards.read(shards)
        path_for(whole.bot.database, self.shards).rename(self.bot.database)
        # What users were told before the split is owed by whichever process has their server.
        own = {row["id"] for row in whole.rows("SELECT * FROM events") if self.shards.holds(row["guild_id"])}
        matches = {row["id"] for row in whole.rows("SELECT * FROM matches") if row["event_id"] in own}
        groups = {row["id"] for row in whole.rows("SELECT * FROM groups") if row["event_id"] in own}
        told = copy.deepcopy(whole.ledger)
        self.ledger = replace(
            told,
            entries={entry for entry in told.entries if entry[0] in own},
            reports={key: places for key, places in told.reports.items() if key[0] in matches},
            results={match: places for match, places in told.results.items() if match in matches},
            untouched=told.untouched & own,
            draws={key: draw for key, draw in told.draws.items() if key[0] in groups},
        )

    def _check(self, path: Path, *, settled: bool, when: str = "") -> None:
        discord, everything = self.discord, self.discord.history
        others = [server for server in discord.servers.values() if not self.shards.holds(server.id)]
        foreign = {channel for server in others for channel in server.channels}
        discord.history = {channel: own for channel, own in everything.items() if channel not in foreign}
        try:
            super()._check(path, settled=settled, when=when)
        finally:
            discord.history = everything


def _add_server(trial: Trial, number: int) -> Server:
    """Odd numbers are on shard 1. Without pictures, whose worker would have to start again after every kill."""
    return trial.discord.add_server((10**11 + number) << 22, None, wire.WITHOUT_PICTURES)


async def _together(work: Iterable[Awaitable[object]]) -> None:
    async def wait(each: Awaitable[object]) -> None:
        await each

    async with asyncio.TaskGroup() as tasks:
        for each in work:
            tasks.create_task(wait(each))


async def _begin(trial: Trial) -> list[Event]:
    """A league on each shard, with results, a report that waits for an answer, and its post not yet sent."""
    servers = [_add_server(trial, number) for number in range(2 + _CROWD)]
    await trial.start()
    first, second = in_days(trial, 2), in_days(trial, 9)
    leagues = [
        await Event.create(trial, server, range(100, 108), rounds=3, first_date=first)
        for server in servers[:2]
    ]
    for server in servers[2:]:
        await Event.create(trial, server, range(100, 104), rounds=1, first_date=second)
    trial.ledger.untouched |= {row["id"] for row in trial.rows("SELECT id FROM events")}
    await leagues[0].next_round()
    for league in leagues:
        await league.set_result(league.matches()[0], [1, 2])
    await trial.settle()
    trial.discord.faults.append(Fault(SEND, 503, times=float("inf")))
    for league in leagues:
        await league.report(league.matches()[0], 0, [2, 1])
    return leagues


async def _split(trial: Trial) -> None:
    """After a kill, so that the latest writes are only in the log."""
    await trial.bot.kill()
    trial.discord.faults.clear()
    before = trial.records().fingerprint()
    trial.bot.launch(arguments=("split", *_PARTS))
    expect(await trial.bot.ended() == 0, f"The split failed: {trial.bot.log}")
    expect(trial.records().fingerprint() == before, "The split changed the original")
    trial.discord.gateway.shards = len(_PARTS)


async def _rush(processes: list[_Process], league: Event) -> None:
    """Every server's round opens at once."""
    trial = processes[0]
    since = len(trial.discord.requests)
    league.reach_next_date()
    await _together(each.settle() for each in processes)
    made, busiest = len(trial.discord.requests) - since, trial.discord.busiest_second(since)
    trial.figures["requests of two processes in their busiest second"] = busiest
    expect(made > 2 * _GLOBAL_LIMIT, f"{made} requests are no rush")
    # The stand-in shares the processor, and so may take two requests in the wrong second.
    expect(busiest <= _GLOBAL_LIMIT + 2, f"The two processes made {busiest} requests in one second")


async def _play_on(processes: list[_Process], leagues: list[Event]) -> None:
    async def strike(process: _Process) -> None:
        for _ in range(6):
            await asyncio.sleep(process.dice.uniform(0.05, 1))
            await process.restart()

    for process in processes:
        process.killing = Kills(chance=0.03)
    for _ in range(2):
        await _together([*map(strike, processes), *(league.play_round() for league in leagues)])
        await _together(each.settle() for each in processes)
        leagues[0].reach_next_date()
        await _together(each.settle() for each in processes)


async def two_processes(trial: Trial) -> None:
    begun = await _begin(trial)
    await _split(trial)
    async with AsyncExitStack() as running:
        processes = [_Process(trial, shards) for shards in _PARTS]
        for process in processes:
            running.push_async_callback(process.bot.kill)
            await process.start()
        leagues = [replace(league, trial=process) for league, process in zip(begun, processes, strict=True)]
        await _together(each.settle() for each in processes)
        for league in leagues:
            await league.answer(league.matches()[0], "confirm")
        await _rush(processes, leagues[0])
        await _play_on(processes, leagues)
        # Long enough for a server that was taken for departed to be erased.
        trial.discord.clock.skip(31 * DAY)
        await _together(each.restart() for each in processes)
        await _together(each.settle() for each in processes)
        for process in processes:
            own = sorted(server for server in trial.discord.servers if process.shards.holds(server))
            events = process.rows("SELECT guild_id, status FROM events ORDER BY guild_id")
            expect(
                [row["guild_id"] for row in events] == own,
                f"Shard {process.shards} has other servers' events",
            )
            expect({row["status"] for row in events} == {"finished"}, "An event did not finish")
            expect(not process.rows("SELECT 1 FROM departures"), "A server was marked as departed")
