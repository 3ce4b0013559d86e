"""Who may enter a room, as Discord's overwrites, and whether a role is fit to be handed out."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

import discord

from league.rooms.wishes import Wish

ROLE: Literal[0] = 0
MEMBER: Literal[1] = 1
_ENTER = discord.Permissions(view_channel=True, connect=True, speak=True).value
_SHUT = discord.Permissions(view_channel=True, connect=True).value
_POWERS = discord.Permissions(
    manage_channels=True,
    manage_roles=True,
    manage_webhooks=True,
    manage_messages=True,
    manage_threads=True,
    manage_events=True,
    pin_messages=True,
    mention_everyone=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
).value
"""What a channel must not allow a role that anybody gets by joining. Seeing it and talking in it are harmless."""


class Overwrite(NamedTuple):
    type: Literal[0, 1]
    allow: int
    deny: int


Overwrites = dict[int, Overwrite]
_HIDDEN = Overwrite(ROLE, 0, _SHUT)


def read(listed: Iterable[Mapping[str, Any]]) -> Overwrites:
    return {
        int(each["id"]): Overwrite(each["type"], int(each["allow"]), int(each["deny"])) for each in listed
    }


def written(overwrites: Overwrites) -> list[dict[str, Any]]:
    return [
        {"id": str(target), "type": each.type, "allow": str(each.allow), "deny": str(each.deny)}
        for target, each in overwrites.items()
    ]


def at_first(guild: discord.Guild, wish: Wish) -> Overwrites:
    return changed(guild, wish, {guild.id: _HIDDEN})


def changed(guild: discord.Guild, wish: Wish, present: Overwrites) -> Overwrites:
    """The members are the bot's to say. What staff has set for a role, or for @everyone, stays."""
    staffs = {
        target: each
        for target, each in present.items()
        if each.type == ROLE and (target == guild.id or each != Overwrite(ROLE, _ENTER, 0))
    }
    roles = {role: Overwrite(ROLE, _ENTER, 0) for role in wish.roles if guild.get_role(role)}
    # Discord lets nobody manage a voice channel that they cannot connect to.
    members = dict.fromkeys((guild.me.id, *wish.users), Overwrite(MEMBER, _ENTER, 0))
    return roles | members | staffs


def are_the_bots(overwrites: Overwrites) -> bool:
    """Others may hold permissions that the bot lacks, and then it may not send them back."""
    return all(each == _HIDDEN or (each.allow, each.deny) == (_ENTER, 0) for each in overwrites.values())


def has_permissions(role: discord.Role) -> bool:
    # It is asked before each member, and `overwrites_for` would build a set of flags for each of 500 channels.
    return bool(role.permissions.value) or any(
        each.id == role.id and each.allow & _POWERS
        for channel in role.guild.channels
        for each in channel._overwrites
    )
