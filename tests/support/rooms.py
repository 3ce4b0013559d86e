"""A server's voice rooms, roles and scheduled events, read from the simulated Discord and not from the bot."""

import re
from datetime import datetime

import discord
from simcord.backend import serializers
from simcord.enums import ChannelType

from bot.permissions import WITH_ROOMS
from league.access.actors import System
from league.rooms.voice import room_of
from league.service import Request

EVERYTHING = dict.fromkeys(
    ("voice_rooms", "player_role", "division_roles", "champion_role", "scheduled_event"), "yes"
)
_OWN_ROUTES = re.compile(
    r"/guilds/\d+/(channels|roles|scheduled-events|members/\d+/roles)|/channels/\d+($|/perm)"
)


class Server:
    def __init__(self, club):
        self.club, self.backend = club, club.env.backend
        self.guild = self.backend.get_guild(club.guild.id)
        self._roles_before = set(self.guild.roles)

    async def allow(self, **changes):
        """What the link for rooms and roles asks for."""
        permissions = discord.Permissions(WITH_ROOMS.value)
        permissions.update(**changes)
        await self.club.simulation.allow(permissions)
        await self.club.simulation.pulse()

    def channels(self, kind=ChannelType.VOICE):
        return [each for each in map(self.backend.channels.get, self.guild.channel_ids) if each.type == kind]

    def categories(self):
        return self.channels(ChannelType.CATEGORY)

    def room(self, name):
        (found,) = (each for each in self.channels() if each.name == name)
        return found

    def rooms(self):
        """For each, the members who can see it, connect and speak."""
        found = {each.name: self._let_into(each) for each in self.channels()}
        assert len(found) == len(self.channels())
        return found

    def busy_rooms(self):
        return {name: people for name, people in self.rooms().items() if people}

    def _people(self):
        others = set(self.guild.members) - {self.backend.bot_user.id, self.guild.owner_id}
        return {self.backend.get_user(each).name: self.guild.members[each] for each in others}

    def _let_into(self, channel):
        wanted = discord.Permissions(view_channel=True, connect=True, speak=True)
        return {
            name
            for name, member in self._people().items()
            if discord.Permissions(
                self.backend.compute_permissions(self.guild.id, member.user_id, channel.id)
            )
            >= wanted
        }

    def role(self, name):
        (found,) = (each for each in self.guild.roles.values() if each.name == name)
        return found

    def roles(self):
        """For each that is new since the test began, its members."""
        new = [role for role in self.guild.roles.values() if role.id not in self._roles_before]
        found = {
            role.name: {name for name, member in self._people().items() if role.id in member.role_ids}
            for role in new
        }
        assert len(found) == len(new)
        return found

    def dates(self):
        return [
            (each.name, datetime.fromisoformat(each.scheduled_start_time))
            for each in self.guild.scheduled_events.values()
        ]

    def is_bare(self):
        return not (self.channels() or self.categories() or self.roles() or self.dates())

    def requests(self):
        """Those about any of this."""
        return [
            (each.method, each.path) for each in self.backend.http_requests if _OWN_ROUTES.match(each.path)
        ]

    async def change_role(self, name, **changes):
        role = self.role(name)
        vars(role).update(changes)
        self.backend.emit(
            "GUILD_ROLE_UPDATE", {"guild_id": str(self.guild.id), "role": serializers.role_payload(role)}
        )
        await self.settle()

    async def settle(self):
        await self.club.env.settle()
        await self.club.simulation.pulse()

    async def shown_for(self, match):
        """The name of the room that the bot would show for a match."""
        request = Request(self.club.simulation.service, System(self.guild.id), match.event_id)
        room = await request.read(room_of, match)
        return room and self.backend.channels[room].name

    async def open_matches(self):
        return [match for match in await self.club.every_match(0) if match.state == "open"]
