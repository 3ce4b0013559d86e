"""Servers in which Discord has refused a file."""

from datetime import datetime, timedelta

import discord

from bot.api import errors

_TRIED_AGAIN_AFTER = timedelta(hours=1)


def is_refusal(error: discord.HTTPException) -> bool:
    return error.code == errors.UPLOADS_LIMITED


class Uploads:
    """For a while no picture is drawn for such a server, and none is sent only to be refused."""

    def __init__(self) -> None:
        self._refused_at: dict[int, datetime] = {}

    def note_refusal(self, guild_id: int, now: datetime) -> None:
        self._refused_at[guild_id] = now

    def work_in(self, guild_id: int, now: datetime) -> bool:
        at = self._refused_at.get(guild_id)
        return at is None or abs(now - at) >= _TRIED_AGAIN_AFTER
