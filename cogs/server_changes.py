"""Changes in a server that bear on the bot's posts, rooms, roles and data.

A stop does not wait for discord.py's listeners, so each hands its work to the bot.
"""

import discord
from discord.ext import commands

from bot import permissions
from bot.interactions.routing import Cog
from league import housekeeping
from league.outbox import repair


class ServerChanges(Cog):
    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.bot.spawn(self._ready())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.bot.reconciler.server_changed(guild.id)
        self.bot.spawn(housekeeping.note_servers(self.service, [guild.id], complete=False))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.bot.spawn(housekeeping.note_removal(self.service, guild.id))

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self.bot.spawn(self._deleted(channel.guild, channel.id))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        if guild := self.bot.get_guild(thread.guild_id):
            self.bot.spawn(self._deleted(guild, thread.thread_id))

    @commands.Cog.listener()
    async def on_guild_role_delete(self, role: discord.Role) -> None:
        self.bot.spawn(self._deleted(role.guild, role.id))

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.bot.reconciler.server_changed(guild.id)

    @commands.Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions:
            self.bot.reconciler.server_changed(after.guild.id)
        elif before.position != after.position:
            # Each role that the bot makes moves the others.
            self.bot.reconciler.server_changed(after.guild.id, may_mend=False)

    @commands.Cog.listener()
    async def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        if after == after.guild.me and before.roles != after.roles:
            self.bot.reconciler.server_changed(after.guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_create(self, channel: discord.abc.GuildChannel) -> None:
        self.bot.reconciler.server_changed(channel.guild.id, may_mend=False)

    @commands.Cog.listener()
    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        if me := after.guild.me:
            mends = before.permissions_for(me) != after.permissions_for(me)
            self.bot.reconciler.server_changed(after.guild.id, may_mend=mends)

    async def _ready(self) -> None:
        await housekeeping.note_servers(self.service, [guild.id for guild in self.bot.guilds], complete=True)
        self.bot.follow_up()

    async def _deleted(self, guild: discord.Guild, deleted: int) -> None:
        self.bot.reconciler.server_changed(guild.id)
        await repair.report_deletion(self.service, guild.id, deleted, permissions.usable_channels(guild))
        self.bot.follow_up()
