"""Running one check: its time limit, and Discord's answer as a finding."""

import asyncio
from collections.abc import Awaitable, Callable

import discord

from bot.api import errors
from bot.api.unreachable import Unreachable
from bot.checkup.findings import Finding, Show, Verdict

PATIENCE = 30.0
"""Seconds for a step. discord.py alone retries an error of Discord's for 25."""
_REMEDIES = {
    errors.UPLOADS_LIMITED: (
        "Discord has limited uploads in this server. Posts go without pictures until it lifts that."
    ),
    errors.TOO_MANY_PINS: "The channel has no room for another pin. Unpin something.",
    errors.TOO_MANY_THREADS: "The server has too many open threads. Close some.",
    errors.TOO_MANY_COMMANDS_TODAY: "Too many commands were created today. Try again tomorrow.",
}


class Unmet(Exception):
    """Discord accepted the request, and the outcome is not what it should be. The text says how."""


def answer_in(error: discord.HTTPException) -> str:
    return f"Discord answered “{' '.join(error.text.split())[:200]}” ({error.code or error.status})."


def unreachable(error: Exception) -> Unreachable:
    if isinstance(error, discord.DiscordServerError):
        return Unreachable(f"Discord is failing (status {error.status}). Try again later.")
    return Unreachable.after(error)


async def step(
    show: Show, name: str, work: Callable[[], Awaitable[str]], remedy: str, failure: Verdict = "FAIL"
) -> bool:
    """Whether it worked. `work` says what it did. Raises `Unreachable`: an outage is not the host's to mend."""
    try:
        async with asyncio.timeout(PATIENCE):
            show(Finding("ok", f"{name}: {await work()}"))
            return True
    except Unmet as unmet:
        show(Finding(failure, f"{name}: {unmet} {remedy}"))
    except errors.OUTAGE as error:
        # A running bot may have used up the limit on threads for minutes.
        if failure == "FAIL" or not isinstance(error, TimeoutError | discord.RateLimited):
            raise unreachable(error) from None
        show(Finding(failure, f"{name}: Discord made the bot wait too long. Try again in five minutes."))
    except discord.HTTPException as error:
        failure = "note" if error.code == errors.UPLOADS_LIMITED else failure
        show(Finding(failure, f"{name}: {answer_in(error)} {_REMEDIES.get(error.code, remedy)}"))
    return False
