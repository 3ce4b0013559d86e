"""Channels, roles and scheduled events: how Discord lists, makes, changes and deletes each."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractAsyncContextManager, suppress
from datetime import UTC, datetime
from typing import Any, ClassVar, TypeVar

import discord
from discord.http import HTTPClient

from bot import permissions
from bot.api.single_try import single_try
from bot.rendering.markup import plain
from bot.rooms import access
from engine.messages import Text, say
from league.rooms.next_date import LENGTH
from league.rooms.wishes import Wish
from storage.resources import ROLES, Kind, ResourceRow

T = TypeVar("T")
Json = dict[str, Any]
Turn = Callable[[], AbstractAsyncContextManager[None]]

_LONGEST_NAME = 88
"""With the mark, Discord's 100."""
_EXTERNAL, _FOR_THE_SERVER = 3, 2


def name_of(wish: Wish) -> str:
    return plain(wish.name, {}, _LONGEST_NAME)


class ResourceApi(ABC):
    """It lives for one pass, and asks for Discord's list at most once."""

    kinds: ClassVar[tuple[Kind, ...]]
    called: ClassVar[Text]
    needs: ClassVar[Mapping[str, Text]]
    full: ClassVar[Text]
    full_code: ClassVar[int]
    unknown_code: ClassVar[int]
    """Discord's errors for one too many, and for one that is not there."""

    def __init__(self, http: HTTPClient, guild: discord.Guild, turn: Turn) -> None:
        self._http, self._guild, self._turn = http, guild, turn
        self._listed: dict[int, Json] | None = None

    @property
    def lacking(self) -> list[Text]:
        have = self._guild.me.guild_permissions
        return [label for name, label in self.needs.items() if not getattr(have, name)]

    async def _ask(self, request: Callable[..., Awaitable[T]], *arguments: Any, **options: Any) -> T:
        async with self._turn():
            return await request(*arguments, **options)

    async def listing(self) -> dict[int, Json]:
        if self._listed is None:
            self._listed = {int(each["id"]): each for each in await self._list()}
        return self._listed

    async def find(self, row: ResourceRow) -> int | None:
        """Nobody knew the mark before Discord showed it, so a copy is always younger than the bot's own."""
        return min(
            (key for key, each in (await self.listing()).items() if row.mark in each["name"]), default=None
        )

    async def create(self, wish: Wish, parent: int | None) -> int:
        with single_try():
            made = await self._create(wish, f"{name_of(wish)} · {wish.row.mark}", parent)
        if self._listed is not None:
            self._listed[int(made["id"])] = made
        return int(made["id"])

    async def delete(self, discord_id: int) -> None:
        with suppress(discord.NotFound):
            await self._delete(discord_id)
        if self._listed is not None:
            self._listed.pop(discord_id, None)

    @abstractmethod
    async def is_full(self) -> bool: ...

    @abstractmethod
    async def is_gone(self, discord_id: int) -> bool: ...

    @abstractmethod
    async def set_up(self, wish: Wish, discord_id: int) -> None: ...

    @abstractmethod
    async def _list(self) -> list[Any]: ...

    @abstractmethod
    async def _create(self, wish: Wish, name: str, parent: int | None) -> Any: ...

    @abstractmethod
    async def _delete(self, discord_id: int) -> None: ...


class Channels(ResourceApi):
    kinds = ("room", "category")
    called = say("voice rooms")
    needs = permissions.FOR_ROOMS
    full = say("I could not make a voice room: the server was at or near Discord's limit of 500 channels.")
    full_code, unknown_code = 30013, 10003
    _MOST, IN_A_CATEGORY = 490, 50
    """Ten channels are left for the server's own use."""

    async def is_full(self) -> bool:
        return len(await self.listing()) >= self._MOST

    async def is_gone(self, discord_id: int) -> bool:
        # The cache can lag behind a creation.
        return not self._guild.get_channel(discord_id) and discord_id not in await self.listing()

    async def inside(self, category: int | None) -> set[int]:
        listed = (await self.listing()).items()
        return {key for key, each in listed if each.get("parent_id") == str(category)}

    async def set_up(self, wish: Wish, discord_id: int) -> None:
        if (channel := (await self.listing()).get(discord_id)) is None:
            channel = dict(await self._ask(self._http.get_channel, discord_id))
        changes: Json = {}
        # Discord allows two new names in ten minutes, so a room only ever loses its mark.
        if wish.row.kind == "category" and channel["name"] != name_of(wish):
            changes["name"] = name_of(wish)
        elif wish.row.mark in channel["name"]:
            made_as, _, rest = channel["name"].partition(f" · {wish.row.mark}")
            changes["name"] = name_of(wish) if rest or wish.row.mark in made_as else made_as
        present = access.read(channel.get("permission_overwrites", ()))
        wanted = access.changed(self._guild, wish, present) if wish.row.kind == "room" else present
        if wanted != present and access.are_the_bots(wanted):
            changes["permission_overwrites"] = access.written(wanted)
        else:
            await self._change_singly(discord_id, present, wanted)
        try:
            await self._edit(discord_id, changes)
        except discord.RateLimited:
            if wish.row.kind != "room" or not changes.pop("name", None):
                raise
            # Its players do not wait for that. The mark goes with the next change.
            await self._edit(discord_id, changes)

    async def _edit(self, channel: int, changes: Json) -> None:
        if changes:
            await self._ask(self._http.edit_channel, channel, **changes)

    async def _change_singly(
        self, channel: int, present: access.Overwrites, wanted: access.Overwrites
    ) -> None:
        for target in sorted(key for key in present | wanted if present.get(key) != wanted.get(key)):
            try:
                if new := wanted.get(target):
                    bits = str(new.allow), str(new.deny)
                    await self._ask(self._http.edit_channel_permissions, channel, target, *bits, new.type)
                else:
                    await self._ask(self._http.delete_channel_permissions, channel, target)
            except discord.NotFound as error:
                # Otherwise it is somebody who has left the server.
                if error.code == self.unknown_code:
                    raise

    async def _list(self) -> list[Any]:
        return await self._ask(self._http.get_all_guild_channels, self._guild.id)

    async def _create(self, wish: Wish, name: str, parent: int | None) -> Any:
        kind = discord.ChannelType.voice if wish.row.kind == "room" else discord.ChannelType.category
        overwrites = access.written(access.at_first(self._guild, wish))
        return await self._ask(
            self._http.create_channel,
            *(self._guild.id, kind.value),
            name=name,
            parent_id=parent,
            permission_overwrites=overwrites,
        )

    async def _delete(self, discord_id: int) -> None:
        await self._ask(self._http.delete_channel, discord_id)


class Roles(ResourceApi):
    kinds = ROLES
    called = say("roles")
    needs = permissions.FOR_ROLES
    full = say("I could not make a role: the server was at Discord's limit of 250 roles.")
    full_code, unknown_code = 30005, 10011

    async def is_full(self) -> bool:
        return len(self._guild.roles) >= 250

    async def is_gone(self, discord_id: int) -> bool:
        return not self._guild.get_role(discord_id) and discord_id not in await self.listing()

    async def set_up(self, wish: Wish, discord_id: int) -> None:
        await self._ask(self._http.edit_role, self._guild.id, discord_id, name=name_of(wish))

    async def give(self, role_id: int, user_id: int) -> bool:
        """False if the role is unfit by the time that the request's turn has come."""
        async with self._turn():
            if (role := self._guild.get_role(role_id)) is None or access.has_permissions(role):
                return False
            # Somebody who has left the server is not asked for again.
            with suppress(discord.NotFound):
                await self._http.add_role(self._guild.id, user_id, role_id)
        return True

    async def take(self, role_id: int, user_id: int) -> None:
        with suppress(discord.NotFound):
            await self._ask(self._http.remove_role, self._guild.id, user_id, role_id)

    async def _list(self) -> list[Any]:
        return await self._ask(self._http.get_roles, self._guild.id)

    async def _create(self, wish: Wish, name: str, parent: int | None) -> Any:
        # Left out, the permissions would be those of @everyone.
        return await self._ask(self._http.create_role, self._guild.id, name=name, permissions="0")

    async def _delete(self, discord_id: int) -> None:
        await self._ask(self._http.delete_role, self._guild.id, discord_id)


class Dates(ResourceApi):
    kinds = ("date",)
    called = say("scheduled event")
    needs = permissions.FOR_DATES
    full = say("I could not show the next date: the server was at Discord's limit of 100 scheduled events.")
    full_code, unknown_code = 30038, 10070

    async def is_full(self) -> bool:
        return len(await self.listing()) >= 100

    async def is_gone(self, discord_id: int) -> bool:
        """With its one intent the bot does not hear of that. The next change finds it out."""
        return False

    async def find(self, row: ResourceRow) -> int | None:
        found = await super().find(row)
        return (
            found
            if found and (await self.listing())[found].get("creator_id") == str(self._guild.me.id)
            else None
        )

    async def set_up(self, wish: Wish, discord_id: int) -> None:
        fields = self._fields(wish, name_of(wish))
        await self._ask(self._http.edit_scheduled_event, self._guild.id, discord_id, **fields)

    def _fields(self, wish: Wish, name: str) -> Json:
        start = datetime.fromtimestamp(wish.subject, UTC)
        return {
            "name": name,
            "scheduled_start_time": start.isoformat(),
            "scheduled_end_time": (start + LENGTH).isoformat(),
            "entity_metadata": {
                "location": f"https://discord.com/channels/{self._guild.id}/{wish.channel_id}"
            },
        }

    async def _list(self) -> list[Any]:
        return list(await self._ask(self._http.get_scheduled_events, self._guild.id, False))

    async def _create(self, wish: Wish, name: str, parent: int | None) -> Any:
        fields = self._fields(wish, name) | {"entity_type": _EXTERNAL, "privacy_level": _FOR_THE_SERVER}
        return await self._ask(self._http.create_guild_scheduled_event, self._guild.id, **fields)

    async def _delete(self, discord_id: int) -> None:
        await self._ask(self._http.delete_scheduled_event, self._guild.id, discord_id)
