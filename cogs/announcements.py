"""Changes in a server that bear on the bot's posts and data."""

import discord
from discord.ext import commands

from bot import permissions
from bot.answering import Cog
from league.actions import departures
from league.outbox import repair


class Announcements(Cog):
    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await departures.note_servers(self.service, [guild.id for guild in self.bot.guilds], complete=True)
        self.bot.follow_up()

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await departures.note_servers(self.service, [guild.id], complete=False)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await departures.note_removal(self.service, guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._deleted(channel.guild, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        if guild := self.bot.get_guild(thread.guild_id):
            await self._deleted(guild, thread.thread_id)

    @commands.Cog.listener()
    async def on_guild_role_delete(self, role: discord.Role) -> None:
        await self._deleted(role.guild, role.id)

    async def _deleted(self, guild: discord.Guild, deleted: int) -> None:
        await repair.report_deletion(self.service, guild.id, deleted, permissions.usable_channels(guild))
        self.bot.follow_up()
