"""What the bot needs from a server."""

import discord

from engine.errors import Refusal
from engine.messages import Text, channel, listed, say

NEEDED = {
    "view_channel": say("View Channel"),
    "send_messages": say("Send Messages"),
    "embed_links": say("Embed Links"),
    "attach_files": say("Attach Files"),
    "read_message_history": say("Read Message History"),
}
INVITED = discord.Permissions(**dict.fromkeys(NEEDED, True))
FOR_THREADS = discord.Permissions(create_private_threads=True, send_messages_in_threads=True)


def invite_link(application_id: int, *, threads: bool = False) -> str:
    permissions = INVITED | FOR_THREADS if threads else INVITED
    return discord.utils.oauth_url(
        application_id, permissions=permissions, scopes=("bot", "applications.commands")
    )


def lacking(have: discord.Permissions, *, pictures: bool = True) -> Text:
    """The missing permissions by name, or nothing."""
    return listed(
        label
        for name, label in NEEDED.items()
        if not getattr(have, name) and (pictures or name != "attach_files")
    )


def in_channel(guild: discord.Guild | None, channel_id: int) -> discord.Permissions | None:
    """None if the channel is not in the cache."""
    place = guild.get_channel(channel_id) if guild else None
    return place.permissions_for(guild.me) if guild and place and guild.me else None


def usable_channels(guild: discord.Guild | None) -> list[int]:
    """Where the bot can post: the server's system channel first."""
    if guild is None or guild.me is None:
        return []
    ordered = sorted(guild.text_channels, key=lambda each: each != guild.system_channel)
    return [each.id for each in ordered if not lacking(each.permissions_for(guild.me), pictures=False)]


def require(place: object, have: discord.Permissions) -> None:
    """Raises `Refusal` unless an event can live in this channel."""
    if not isinstance(place, discord.TextChannel):
        raise Refusal("An event lives in an ordinary text channel. Try again in one.")
    if missing := lacking(have):
        raise Refusal(
            "I need {what} in {channel}. Allow that in its settings, then try again.",
            what=missing,
            channel=channel(place.id),
        )
