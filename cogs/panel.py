"""`/event panel`, `/event staff` and `/event channel`: what needs staff, and where the event posts."""

import discord
from discord import Interaction, app_commands

from bot import permissions
from bot.interactions.inputs import actor_of
from bot.interactions.options import Event, about
from bot.interactions.routing import Cog, answered, on_component
from bot.rendering.screen import Reply
from bot.screens import judging as judge_screens
from bot.screens import staff as screens
from engine.messages import say, sentences
from league.actions.events import channels_and_roles
from league.outbox import repair
from league.service import Request
from league.views import judging
from league.views.event import for_staff
from league.views.staff import panel

Place = discord.TextChannel | discord.Thread
_UNHEARD = say(
    "I cannot mention that role, so calls notify staff instead. Its settings can allow anyone to mention it."
)


def _require(place: Place) -> None:
    permissions.require(place, place.permissions_for(place.guild.me))


async def _server(interaction: Interaction, used: set[int]) -> tuple[set[int], set[int]]:
    """Its roles, and the channels that the bot can post in, with those of the event's threads that it can."""
    guild = interaction.guild
    usable = {*permissions.usable_channels(guild), *await permissions.usable_threads(guild, used)}
    return {role.id for role in guild.roles} if guild else set(), usable


class Panel(Cog):
    joins = "event"

    @app_commands.command(description="What needs your attention, with the buttons to act on it")
    @answered(button="panel:{}")
    async def panel(self, interaction: Interaction, event: Event | None = None) -> Reply:
        if await (request := await about(interaction, event)).read(judging.runs_it):
            await self.bot.roll_call.begin(request)
        return await self.panel_button(interaction, request)

    @on_component("panel")
    async def panel_button(self, interaction: Interaction, event: Request) -> Reply:
        if not await event.read(judging.runs_it):
            return judge_screens.desk(await event.read(judging.desk))
        view = await event.read(panel.panel)
        return screens.panel(view, *await _server(interaction, view.channels))

    @on_component("repair")
    async def repair(self, interaction: Interaction, event: Request) -> Reply:
        view = await event.read(panel.panel)
        permissions.require(interaction.channel, interaction.app_permissions)
        return await repair.repair(event, actor_of(interaction), *await _server(interaction, view.channels))

    @app_commands.command(
        name="staff", description="Name the roles that run and judge the event, or staff's channel"
    )
    @app_commands.describe(
        role="The staff role",
        channel="Where notices for staff go",
        judges="A role that settles, extends and penalises, and changes no settings. @everyone for none",
    )
    @answered()
    async def set_staff(
        self,
        interaction: Interaction,
        role: discord.Role | None = None,
        channel: Place | None = None,
        judges: discord.Role | None = None,
        event: Event | None = None,
    ) -> Reply:
        await (request := await about(interaction, event)).read(for_staff)
        if channel:
            _require(channel)
        role_id = permissions.staff_role(role) if role else None
        judge_role = permissions.role_or_none(judges) if judges else None
        text = await channels_and_roles.set_staff(
            request, role_id, channel.id if channel else None, judge_role
        )
        return sentences(text, _UNHEARD if judges and judge_role and not judges.mentionable else "")

    @app_commands.command(description="Post the event, or one division, in another channel")
    @app_commands.describe(channel="Where to post", division="Conference: 1 is the top division")
    @answered()
    async def channel(
        self,
        interaction: Interaction,
        channel: Place,
        division: app_commands.Range[int, 1, 100] | None = None,
        event: Event | None = None,
    ) -> Reply:
        await (request := await about(interaction, event)).read(for_staff)
        _require(channel)
        parent = channel.parent_id if isinstance(channel, discord.Thread) else None
        private = isinstance(channel, discord.Thread) and channel.is_private()
        return await channels_and_roles.set_channel(
            request, channel.id, parent, division, private_thread=private
        )
