"""What the bot needs from a server."""

from collections.abc import Iterable
from contextlib import suppress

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
INVITED = discord.Permissions(**dict.fromkeys(NEEDED, True), pin_messages=True, send_messages_in_threads=True)
FOR_THREADS = discord.Permissions(create_private_threads=True, send_messages_in_threads=True)
FOR_ROLES = {"manage_roles": say("Manage Roles")}
FOR_ROOMS = {
    "manage_channels": say("Manage Channels"),
    **FOR_ROLES,
    # A bot can allow or deny in a channel only what it has itself.
    "view_channel": say("View Channels"),
    "connect": say("Connect"),
    "speak": say("Speak"),
}
FOR_DATES = {"create_events": say("Create Events")}
WITH_ROOMS = INVITED | FOR_THREADS | discord.Permissions(**dict.fromkeys(FOR_ROOMS | FOR_DATES, True))
"""Opening a link replaces the bot's permissions, so this one has those for threads too."""


def invite_link(application_id: int, *, threads: bool = False, rooms: bool = False) -> str:
    permissions = WITH_ROOMS if rooms else INVITED | FOR_THREADS if threads else INVITED
    return discord.utils.oauth_url(
        application_id, permissions=permissions, scopes=("bot", "applications.commands")
    )


def lacking(have: discord.Permissions, *, pictures: bool = True, thread: bool = False) -> Text:
    """The missing permissions by name, or nothing."""
    needed = NEEDED | ({"send_messages": say("Send Messages in Threads")} if thread else {})
    return listed(
        label
        for name, label in needed.items()
        if not getattr(have, name) and (pictures or name != "attach_files")
    )


def in_channel(guild: discord.Guild | None, channel_id: int) -> discord.Permissions | None:
    """None if the channel is not in the cache."""
    place = guild.get_channel_or_thread(channel_id) if guild else None
    return _own(place) if guild and place and guild.me else None


def _own(place: discord.abc.GuildChannel | discord.Thread) -> discord.Permissions:
    if isinstance(place, discord.Thread):
        return _in_thread(
            place.parent.permissions_for(place.guild.me) if place.parent else discord.Permissions()
        )
    return place.permissions_for(place.guild.me)


def _in_thread(have: discord.Permissions) -> discord.Permissions:
    """There, one permission stands in for another."""
    have = discord.Permissions(have.value)
    have.send_messages = have.send_messages_in_threads
    return have


def usable_channels(guild: discord.Guild | None) -> list[int]:
    """Where the bot can post: the server's system channel first."""
    if guild is None or guild.me is None:
        return []
    ordered = sorted(guild.text_channels, key=lambda each: each != guild.system_channel)
    return [each.id for each in ordered if not lacking(each.permissions_for(guild.me), pictures=False)]


async def usable_threads(guild: discord.Guild | None, ids: Iterable[int]) -> list[int]:
    """Those of these that are threads in which the bot can post. One that is archived has to be asked for."""
    found = []
    for each in ids:
        with suppress(discord.NotFound, discord.Forbidden):
            place = guild and (guild.get_channel_or_thread(each) or await guild.fetch_channel(each))
            if isinstance(place, discord.Thread) and not (
                place.locked or lacking(_own(place), pictures=False)
            ):
                found.append(each)
    return found


def staff_role(role: discord.Role) -> int:
    if role.is_default():
        raise Refusal("That would make everybody staff. Choose another role.")
    return role.id


def role_or_none(role: discord.Role) -> int:
    """Choosing @everyone takes a role off."""
    return 0 if role.is_default() else role.id


def require(place: object, have: discord.Permissions) -> None:
    """Raises `Refusal` unless an event can live in this channel."""
    if not isinstance(place, discord.TextChannel | discord.Thread):
        raise Refusal("An event lives in a text channel, a thread or a forum post. Try again in one.")
    thread = isinstance(place, discord.Thread)
    if isinstance(place, discord.Thread) and place.locked:
        raise Refusal("{channel} is locked. Unlock it, then try again.", channel=channel(place.id))
    if missing := lacking(_in_thread(have) if thread else have, thread=thread):
        raise Refusal(
            "I need {what} in {channel}. Allow that in its settings, then try again.",
            what=missing,
            channel=channel(place.parent_id if isinstance(place, discord.Thread) else place.id),
        )
