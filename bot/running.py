"""The real bot's life, from the database to a clean stop."""

import asyncio
import gc
import logging
import signal
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from datetime import datetime
from pathlib import Path

import aiohttp
import discord

from bot.api import errors, tracing
from bot.api.api_watch import ApiWatch
from bot.api.unreachable import Unreachable
from bot.client import Roundkeeper
from bot.clock import CheckedClock
from bot.environment import REJECTED
from bot.scheduler import Scheduler
from engine.errors import Refusal
from engine.messages import say, sentences
from league import publishing
from league.service import Service
from league.workers.pool import Workers, compile_seating
from pictures.drawing import warm_up
from storage.database import Database, NotSaved
from storage.file import parts
from storage.file.shards import Shards

log = logging.getLogger(__name__)

_PATIENCE_AT_STOP = 5
_AUTHENTICATION_FAILED, _INVALID_SHARD, _SHARDING_REQUIRED = 4004, 4010, 4011
_NOT_CONNECTED = (
    aiohttp.ClientError,
    TimeoutError,
    discord.HTTPException,
    discord.RateLimited,
    discord.GatewayNotFound,
)


class _Redacting(logging.Formatter):
    def __init__(self, secret: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secret = secret

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._secret, "[token]")


def set_up_logging(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    for chatty in ("apscheduler", "discord"):
        logging.getLogger(chatty).setLevel(logging.WARNING)
    # It would warn that voice is not installed.
    logging.getLogger("discord.client").setLevel(logging.ERROR)


async def warm(workers: Workers) -> None:
    """Compile the seating search and load the fonts, so that no round waits for either."""
    try:
        await workers.heavy.run(compile_seating)
        await workers.pictures.run(warm_up)
    except Exception:
        log.exception("Warming up failed; the first seating or picture will be slow")


def keep_collections_short() -> None:
    """A collection stops the loop for as long as it takes to visit every object that is not frozen."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000, 2, 20)


async def _freeze_servers(bot: Roundkeeper) -> None:
    await bot.wait_until_ready()
    gc.freeze()


async def _ask_the_time(bot: Roundkeeper, clock: CheckedClock) -> None:
    wait = 0.1
    while await clock.doubted.wait():
        with suppress(*errors.FAILED_REQUEST):
            await bot.application_info()
        wait = min(2 * wait, 60) if clock.doubted.is_set() else 0.1
        await asyncio.sleep(wait)


def _closed(code: int, shards: Shards | None) -> Refusal | Unreachable:
    """Why Discord has closed the gateway for good. A `Refusal` is what a restart will not mend."""
    if code == _AUTHENTICATION_FAILED:
        return Refusal(REJECTED)
    if code not in (_INVALID_SHARD, _SHARDING_REQUIRED):
        return Unreachable(f"Discord closed the connection (code {code}). Try again.")
    if shards is None:
        return Unreachable(
            f"Discord now wants another number of shards (code {code}). Start again, and the bot asks how many."
        )
    if code == _INVALID_SHARD:
        fault = say(
            "Discord does not accept the shards {shards} (code 4010). "
            "A very large bot needs a multiple of the number that Discord has given it.",
            shards=str(shards),
        )
    else:
        fault = say("The shards {shards} have too many servers each (code 4011).", shards=str(shards))
    if shards.whole:
        return Refusal(sentences(fault, say("Unset ROUNDKEEPER_SHARDS, and Discord chooses the number.")))
    halves = " ".join(map(str, shards.doubled()))
    return Refusal(sentences(fault, say("For more shards, use: roundkeeper split {parts}", parts=halves)))


async def run(
    token: str,
    path: Path,
    shards: Shards | None = None,
    url: str = "",
    pages: Callable[[], AbstractAsyncContextManager[None]] = nullcontext,
    clock: Callable[[], datetime] = discord.utils.utcnow,
) -> None:
    """Serve until SIGTERM or Ctrl-C. Raises `Refusal` for a rejected token or an unusable database.

    `url` is where the web pages are. `pages` serves them, once the database has been upgraded.
    """
    parts.require_match(path, shards)
    keep_collections_short()
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    database, workers, checked = Database(path), Workers(), CheckedClock(clock)
    await database.open()
    try:
        await publishing.set_site(database, url)
        async with pages(), Roundkeeper(Service(database, workers, checked.now, shards=shards)) as bot:
            tracing.watch(bot, checked, api := ApiWatch(bot))
            await _serve(bot, token, stop, checked, api)
    except discord.LoginFailure:
        raise Refusal(REJECTED) from None
    except discord.ConnectionClosed as error:
        raise _closed(error.code, shards) from None
    except NotSaved as error:
        db, why = str(path), str(error)
        raise Refusal("Cannot write to the database {db}: {why}. Is the disk full?", db=db, why=why) from None
    except _NOT_CONNECTED as error:
        raise Unreachable.after(error) from None
    finally:
        workers.stop()
        await database.close()
    log.info("Stopped")


async def _serve(
    bot: Roundkeeper, token: str, stop: asyncio.Event, clock: CheckedClock, api: ApiWatch
) -> None:
    async def connect() -> None:
        await bot.login(token)
        background.append(asyncio.create_task(warm(bot.service.workers)))
        background.append(asyncio.create_task(_ask_the_time(bot, clock)))
        background.append(asyncio.create_task(_freeze_servers(bot)))
        background.append(asyncio.create_task(api.run()))
        await bot.connect()

    scheduler, connection = Scheduler(bot), asyncio.create_task(connect())
    background: list[asyncio.Task[object]] = [asyncio.create_task(stop.wait())]
    scheduler.start()
    try:
        await asyncio.wait([connection, background[0]], return_when=asyncio.FIRST_COMPLETED)
    finally:
        scheduler.stop()
        await bot.wind_down(_PATIENCE_AT_STOP)
        for task in (*background, connection):
            task.cancel()
    with suppress(asyncio.CancelledError):
        await connection
