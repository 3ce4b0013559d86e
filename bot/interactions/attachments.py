"""Files that were sent with a command, or in a form."""

from typing import Any

import discord

from engine.errors import Refusal
from engine.limits import MAX_LONG_ANSWER
from league.files.reading.decoding import decode

_MOST_BYTES = 8 * MAX_LONG_ANSWER
"""Room for any encoding, and for spaces that are not kept."""


async def download(interaction: discord.Interaction, url: str) -> bytes:
    """Raises `Refusal`."""
    try:
        return await interaction.client.http.get_from_cdn(url)
    except discord.HTTPException:
        raise Refusal("Discord did not hand me that file. Send it again.") from None


async def text_of(interaction: discord.Interaction, attachment_id: str) -> str:
    """Raises `Refusal`."""
    data: Any = interaction.data
    file = data["resolved"]["attachments"][attachment_id]
    if file["size"] > _MOST_BYTES:
        raise Refusal("That file is too large: an answer has {n:,} characters at most.", n=MAX_LONG_ANSWER)
    text = decode(await download(interaction, file["url"]))
    if not text.strip():
        raise Refusal("That file is empty.")
    return text
