"""Who is asking, and what they chose or typed."""

from collections.abc import Iterator
from typing import Any

import discord

from bot.client import Roundkeeper
from bot.interactions.locales import of_reader, of_server
from engine.errors import Refusal
from engine.languages import speak
from engine.messages import say
from league.access.actors import Member
from league.service import Request
from league.views.which_event import language_of

STALE = say("That button no longer works. Use /help to see what you can do.")
_LARGEST_ID = 2**63


def actor_of(interaction: discord.Interaction) -> Member:
    if interaction.guild_id is None or not isinstance(member := interaction.user, discord.Member):
        raise Refusal("I only work inside a server. Try again in your event's channel.")
    place, here = interaction.channel, interaction.channel_id or 0
    parent = place.parent_id if isinstance(place, discord.Thread) else None

    def sees(channel_id: int) -> bool:
        # A deleted channel hides nothing, and its event must stay within reach.
        channel = None if channel_id in (here, parent) else member.guild.get_channel_or_thread(channel_id)
        if isinstance(channel, discord.Thread):
            # Without the members intent, being in a private thread shows only when one writes from it.
            return not channel.is_private() and sees(channel.parent_id)
        return channel is None or channel.permissions_for(member).view_channel

    return Member(
        interaction.guild_id,
        member.id,
        member.display_name,
        here,
        interaction.permissions.manage_guild or interaction.permissions.administrator,
        frozenset(role.id for role in member.roles),
        sees,
        parent,
        isinstance(place, discord.Thread) and place.is_private(),
    )


async def request_for(interaction: discord.Interaction, event_id: int) -> Request:
    """The reply is then worded for that event, and in its language if the reader's own is none of ours."""
    assert isinstance(interaction.client, Roundkeeper)
    interaction.extras["event"] = event_id
    service, actor = interaction.client.service, actor_of(interaction)
    if not of_reader(interaction):
        speak(await language_of(service, actor.guild_id, event_id) or of_server(interaction))
    return Request(service, actor, event_id)


def submitted_boxes(interaction: discord.Interaction) -> dict[str, str]:
    """The boxes of a submitted form, by id."""

    def boxes(node: Any) -> Iterator[tuple[str, str]]:
        if "value" in node:
            yield node["custom_id"], node["value"] or ""
        elif "values" in node:
            yield node["custom_id"], next(iter(node["values"]), "")
        for child in node.get("components") or filter(None, [node.get("component")]):
            yield from boxes(child)

    return dict(boxes(interaction.data))


def start_afresh(interaction: discord.Interaction) -> None:
    """Have the next form open as it is given, and not with what was last refused."""
    assert isinstance(interaction.client, Roundkeeper)
    interaction.client.refused_forms.forget(interaction.user.id)


def chosen(interaction: discord.Interaction) -> list[int]:
    """The values picked in a menu."""
    data: Any = interaction.data
    return [integer(value) for value in data.get("values", ())]


def word_chosen(interaction: discord.Interaction) -> str:
    """The value picked in a menu whose values are not numbers."""
    return next(iter(submitted_boxes(interaction).values()), "")


def one_chosen(interaction: discord.Interaction) -> int:
    if len(picked := chosen(interaction)) != 1:
        raise Refusal(STALE)
    return picked[0]


def integer(text: str) -> int:
    digits = text.removeprefix("-")
    if not (digits.isascii() and digits.isdecimal() and len(digits) < 20 and int(digits) < _LARGEST_ID):
        raise Refusal(STALE)
    return int(text)
