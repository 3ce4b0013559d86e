"""What happens around each of the bot's requests to Discord."""

import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp

from bot.client import Roundkeeper
from bot.delivery.rate_limit import RateLimit
from bot.scheduler import CheckedClock


def watch(bot: Roundkeeper, clock: CheckedClock) -> None:
    """Pace every request, discord.py's own retries too, and take the time from every answer."""
    pace, trace = RateLimit(bot.service.shards.share if bot.service.shards else 1), aiohttp.TraceConfig()

    async def before(_: object, request: SimpleNamespace, sent: aiohttp.TraceRequestStartParams) -> None:
        # Answers to interactions go without the bot's token, and do not count towards its limit.
        if "Authorization" in sent.headers:
            await pace.wait()
        clock.now()
        request.began = time.monotonic()

    async def after(_: object, request: SimpleNamespace, ended: aiohttp.TraceRequestEndParams) -> None:
        with suppress(ValueError, TypeError):
            clock.hear(parsedate_to_datetime(ended.response.headers.get("Date", "")), request.began)

    trace.on_request_start.append(before)
    trace.on_request_end.append(after)
    bot.http.http_trace = trace
