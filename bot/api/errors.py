"""The ways in which a request to Discord fails, and Discord's codes for them."""

import aiohttp
import discord

from storage.database import NotSaved

UNKNOWN_MESSAGE = 10008
TOO_MANY_PINS = 30003
TOO_MANY_COMMANDS_TODAY = 30034
DMS_TOO_FAST = 40003
THREAD_ARCHIVED = 50083
TOO_MANY_THREADS = 160006
UPLOADS_LIMITED = 400001

OUTAGE = (aiohttp.ClientError, OSError, discord.DiscordServerError, discord.RateLimited)
"""Discord has said neither yes nor no."""
FAILED_REQUEST = (*OUTAGE, discord.HTTPException)
TROUBLE = (*FAILED_REQUEST, NotSaved)
"""With Discord or the disk, and so no fault of the bot's."""


def is_temporary(error: discord.HTTPException) -> bool:
    """The same request may work later."""
    return error.status in (401, 429) or error.status >= 500
