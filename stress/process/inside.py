"""The bot's own process: `roundkeeper run`, with Discord's addresses and the clock replaced from outside."""

import asyncio
import functools
import gc
import importlib
import os
import resource
import sys
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta, tzinfo
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlsplit

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route
from discord.state import ConnectionState

from bot import reach, running
from bot.api import buckets
from bot.scheduler import Scheduler
from cli.main import main as roundkeeper
from league import service
from league.workers.pool import Worker, Workers
from stress.clock import SharedClock
from stress.process import sabotage, stalls
from stress.process.options import Options, require_loopback

QUICK_PULSE = 0.1
_READ_THE_WALL_CLOCK = (
    "bot.scheduler",
    "apscheduler.schedulers.base",
    "apscheduler.triggers.interval",
    "apscheduler.executors.base",
)


def preload() -> None:
    for name in (*_READ_THE_WALL_CLOCK, "cli.hosting", "stress.process.kill_points", "cogs"):
        importlib.import_module(name)
    gc.freeze()


def _replace(owner: object, **attributes: object) -> None:
    for name, value in attributes.items():
        getattr(owner, name)
        setattr(owner, name, value)


def _point_at(url: str) -> None:
    require_loopback(url)
    _replace(Route, BASE=f"{url}/api/v10")
    _replace(DiscordWebSocket, DEFAULT_GATEWAY=yarl.URL(f"{url}/gateway/").with_scheme("ws"))
    _replace(discord.Asset, BASE=f"{url}/cdn")
    _replace(discord.Invite, BASE=f"{url}/invite")
    allowed = urlsplit(url)

    def guard(event: str, arguments: tuple[Any, ...]) -> None:
        """Should a later discord.py have one more address, it is refused before any packet leaves."""
        if event == "socket.getaddrinfo" and arguments[0] != allowed.hostname:
            raise PermissionError(f"{arguments[0]} is not the stand-in")
        if event == "socket.connect" and tuple(arguments[1][:2]) != (allowed.hostname, allowed.port):
            raise PermissionError(f"{arguments[1]} is not the stand-in")

    sys.addaudithook(guard)


def _set_clock(clock: SharedClock) -> None:
    """A machine's clock is wrong for APScheduler too."""

    class AnyDatetime(type):
        def __instancecheck__(cls, instance: object) -> bool:
            return isinstance(instance, datetime)

    class Shifted(datetime, metaclass=AnyDatetime):
        @classmethod
        def now(cls, tz: tzinfo | None = None) -> Any:
            return clock.now().astimezone(tz)

    for name in _READ_THE_WALL_CLOCK:
        _replace(importlib.import_module(name), datetime=Shifted)
    _replace(buckets, monotonic=clock.monotonic)
    _replace(running, run=functools.partial(running.run, clock=clock.now))


def _hurry(clock: SharedClock) -> None:
    async def stay_cold(workers: Workers) -> None:
        pass

    _replace(running, warm=stay_cold, Scheduler=functools.partial(Scheduler, pulse_seconds=QUICK_PULSE))
    hasty = functools.partialmethod(ConnectionState.__init__, guild_ready_timeout=0.05)
    _replace(ConnectionState, __init__=hasty)
    # Skipping time ends the stand-in's windows, and so it has to end the waits for them.
    _replace(buckets, sleep=clock.sleep)
    _replace(discord.http, asyncio=SimpleNamespace(**vars(asyncio) | {"sleep": clock.sleep}))


async def _run_here(worker: Worker, job: Callable[..., object], *arguments: object) -> object:
    return job(*arguments)


async def _both(*work: Awaitable[None]) -> None:
    await asyncio.gather(*work)


def run(options: Options) -> int:
    _point_at(options.url)
    os.chdir(options.folder)
    os.environ.update(DISCORD_TOKEN=options.token, ROUNDKEEPER_DB=str(options.folder / "roundkeeper.db"))
    os.environ.update(
        ROUNDKEEPER_SHARDS=options.shards, ROUNDKEEPER_URL=options.pages, ROUNDKEEPER_LISTEN=options.listen
    )
    _set_clock(clock := SharedClock(options.folder / "clock"))
    if options.quick:
        _hurry(clock)
    if not options.counts_outages:
        _replace(reach, BLIP=timedelta.max)
    if options.all_large:
        _replace(service, LARGE_FIELD=0)
    if options.without_workers:
        _replace(Worker, run=_run_here)
    if patience := options.worker_patience:
        _replace(running, Workers=lambda: Workers(Worker(patience), Worker(patience), Worker(patience)))
    if options.kills:
        from stress.process import kill_points

        kill_points.install(options.kills)
    if options.watch_loop:
        warm = running.warm
        _replace(running, warm=lambda workers: _both(warm(workers), stalls.watch(options.folder / "stalls")))
    sabotage.install(options.sabotage)
    if options.file_size_limit is not None:
        hard = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
        resource.setrlimit(resource.RLIMIT_FSIZE, (options.file_size_limit, hard))
    return roundkeeper(list(options.arguments))


def main() -> None:
    sys.exit(run(Options.model_validate_json(sys.argv[1])))
