"""`/event` and `/undo`."""

from typing import Literal

import discord
from discord import Interaction, app_commands

from bot import permissions
from bot.answering import Cog, actor_of, answered, on_action
from bot.client import Roundkeeper
from bot.options import WHICH_EVENT, Event, Rhythm, Setting, Value, Zone, target, viewing
from bot.screen import Button, Reply, Screen, action
from bot.screens import events as event_screens
from bot.screens import rounds as round_screens
from bot.screens import staff
from engine.errors import Refusal
from engine.registry import FORMATS
from league.actions import events, rounds, undo
from league.actions.events import NewEvent
from league.actions.rounds import NeedsConfirmation
from league.outbox import delivery as outbox
from league.views import lookup as finding

_FORMATS = [app_commands.Choice(name=kind.title, value=name) for name, kind in FORMATS.items()]


def _staff_role(role: discord.Role) -> int:
    if role.is_default():
        raise Refusal("That would make everybody staff. Choose another role.")
    return role.id


class Organiser(Cog):
    event = app_commands.Group(name="event", description="Staff: create and run events")

    @event.command(description="Create an event in this channel")
    @app_commands.choices(format=_FORMATS)
    @app_commands.describe(
        name="What the event is called",
        format="How it is played",
        first_date="When round 1 opens, such as fri 19:00. Leave it out for an evening that you start yourself",
        time_zone="The zone of the dates, such as Paris",
        rhythm="How often a round opens; weekly by default",
        rounds="How many rounds; by default the format chooses",
        pace="What opens a round: its date, the last result, or staff",
        score="The name of the score to keep, such as Goals",
        unreported="What an unreported match becomes at the deadline",
        league_size="Conference: players in each league",
        table_size="Pods: players at each table",
        cut="Swiss or round robin: how many go on to a knockout",
        cap="Most players, with a waiting list",
        check_in="Check in before the event, or before each round",
        staff_role="A role that may run it, beside Manage Server",
        like="Copy the settings of an earlier event",
    )
    @answered()
    async def create(
        self,
        interaction: Interaction,
        name: str,
        format: str,
        first_date: str | None = None,
        time_zone: Zone | None = None,
        rhythm: Rhythm | None = None,
        rounds: app_commands.Range[int, 1] | None = None,
        pace: Literal["dates", "results", "staff"] | None = None,
        score: str | None = None,
        unreported: Literal["forfeit", "draw", "hold"] | None = None,
        league_size: int | None = None,
        table_size: int | None = None,
        cut: int | None = None,
        cap: int | None = None,
        check_in: Literal["off", "event", "round"] | None = None,
        staff_role: discord.Role | None = None,
        like: Event | None = None,
    ) -> Reply:
        actor = actor_of(interaction)
        permissions.require(interaction.channel, interaction.app_permissions)
        # Every other option is the setting of the same name.
        settings = {
            key: value
            for key, value in interaction.namespace
            if key not in ("name", "format", "first_date", "staff_role", "like")
        }
        model = await finding.event(self.service, actor, like) if like else None
        new = NewEvent(
            name, format, first_date, settings, _staff_role(staff_role) if staff_role else None, model
        )
        async with viewing(interaction, await events.create(self.service, actor, new)) as scope:
            return await event_screens.created(scope)

    async def _panel(self, interaction: Interaction, event: str | int | None) -> Reply:
        async with viewing(interaction, event, staff=True) as scope:
            row, guild = scope.event, interaction.guild
            places = {row.channel_id, *dict(row.channels).values()}
            return await staff.panel(
                scope,
                role_missing=bool(row.staff_role_id and guild and not guild.get_role(row.staff_role_id)),
                channels_missing=not places <= set(permissions.usable_channels(guild)),
            )

    @event.command(description="What needs your attention, with the buttons to act on it")
    @app_commands.describe(event=WHICH_EVENT)
    @answered(button="panel:{}")
    async def panel(self, interaction: Interaction, event: Event | None = None) -> Reply:
        async with viewing(interaction, event, staff=True) as scope:
            event_id = scope.event.id
        await self.bot.roll_call.of_event(scope.event.guild_id, event_id)
        return await self._panel(interaction, event_id)

    @on_action("panel")
    async def panel_button(self, interaction: Interaction, event: int) -> Reply:
        return await self._panel(interaction, event)

    @on_action("repair")
    async def repair(self, interaction: Interaction, event: int) -> Reply:
        async with viewing(interaction, event, staff=True) as scope:
            role_exists = bool(
                interaction.guild and interaction.guild.get_role(scope.event.staff_role_id or 0)
            )
        permissions.require(interaction.channel, interaction.app_permissions)
        usable = set(permissions.usable_channels(interaction.guild))
        return await outbox.repair(*await target(interaction, event), usable, role_exists)

    @event.command(description="See the settings, or change one")
    @app_commands.describe(setting="The setting to change", value="Its new value", event=WHICH_EVENT)
    @answered()
    async def settings(
        self,
        interaction: Interaction,
        setting: Setting | None = None,
        value: Value | None = None,
        event: Event | None = None,
    ) -> Reply:
        if setting and value:
            return await events.change_setting(*await target(interaction, event), setting, value)
        async with viewing(interaction, event, staff=True) as scope:
            if setting or value:
                raise Refusal("To change a setting, give both the setting and its value.")
            return staff.all_settings(scope)

    @on_action("settings")
    async def settings_page(self, interaction: Interaction, event: int, page: int) -> Reply:
        async with viewing(interaction, event, staff=True) as scope:
            return staff.all_settings(scope, page)

    @event.command(name="staff", description="Name the role that may run the event")
    @app_commands.describe(role="The staff role", event=WHICH_EVENT)
    @answered()
    async def set_staff(
        self, interaction: Interaction, role: discord.Role, event: Event | None = None
    ) -> Reply:
        return await events.set_staff_role(*await target(interaction, event), _staff_role(role))

    @event.command(description="Post the event, or one division, in another channel")
    @app_commands.describe(
        channel="Where to post", division="Conference: 1 is the top division", event=WHICH_EVENT
    )
    @answered()
    async def channel(
        self,
        interaction: Interaction,
        channel: discord.TextChannel,
        division: app_commands.Range[int, 1, 100] | None = None,
        event: Event | None = None,
    ) -> Reply:
        async with viewing(interaction, event, staff=True):
            permissions.require(channel, channel.permissions_for(channel.guild.me))
        return await events.set_channel(*await target(interaction, event), channel.id, division)

    async def _layout(self, interaction: Interaction, event: str | int | None, page: int) -> Reply:
        planned = await rounds.preview_layout(*await target(interaction, event))
        async with viewing(interaction, event) as scope:
            return round_screens.layout(scope, planned, page)

    @event.command(description="Preview the leagues of the next season, or the next stage")
    @app_commands.describe(event=WHICH_EVENT)
    @answered()
    async def layout(self, interaction: Interaction, event: Event | None = None) -> Reply:
        return await self._layout(interaction, event, 0)

    @on_action("layout")
    async def layout_page(self, interaction: Interaction, event: int, page: int) -> Reply:
        return await self._layout(interaction, event, page)

    @event.command(description="Everything that has happened in the event, the latest first")
    @app_commands.describe(event=WHICH_EVENT)
    @answered()
    async def log(self, interaction: Interaction, event: Event | None = None) -> Reply:
        async with viewing(interaction, event, staff=True) as scope:
            return await staff.log(scope)

    @on_action("log")
    async def log_page(self, interaction: Interaction, event: int, page: int) -> Reply:
        async with viewing(interaction, event, staff=True) as scope:
            return await staff.log(scope, page)

    async def _end(
        self, interaction: Interaction, event: str | None, status: Literal["finished", "cancelled"]
    ) -> Reply:
        service, actor, event_id = await target(interaction, event)
        try:
            return await events.end(service, actor, event_id, status)
        except NeedsConfirmation as question:
            return staff.sure(question, "Yes, end it", "end", event_id, int(status == "finished"))

    @event.command(description="End the event now, with the standings as they are")
    @app_commands.describe(event=WHICH_EVENT)
    @answered()
    async def finish(self, interaction: Interaction, event: Event | None = None) -> Reply:
        return await self._end(interaction, event, "finished")

    @event.command(description="End the event without a winner")
    @app_commands.describe(event=WHICH_EVENT)
    @answered()
    async def cancel(self, interaction: Interaction, event: Event | None = None) -> Reply:
        return await self._end(interaction, event, "cancelled")

    @on_action("end")
    async def end_button(self, interaction: Interaction, event: int, finished: int, sure: str) -> Reply:
        return await events.end(
            *await target(interaction, event), "finished" if finished else "cancelled", sure
        )

    async def _offer_undo(self, interaction: Interaction, event: str | int | None) -> Reply:
        service, actor, event_id = await target(interaction, event)
        preview = await undo.preview(service, actor, event_id)
        buttons = [Button("Undo it", action("undo-it", event_id, preview.audit_id), "danger"), staff.KEEP]
        return Screen(preview.lines, buttons=buttons)

    @app_commands.command(
        name="undo", description="Staff: take back the last staff action, after seeing what will change"
    )
    @app_commands.describe(event=WHICH_EVENT)
    @answered(button="undo:{}")
    async def undo_command(self, interaction: Interaction, event: Event | None = None) -> Reply:
        return await self._offer_undo(interaction, event)

    @on_action("undo")
    async def undo_button(self, interaction: Interaction, event: int) -> Reply:
        return await self._offer_undo(interaction, event)

    @on_action("undo-it")
    async def undo_it(self, interaction: Interaction, event: int, entry: int) -> Reply:
        return await undo.undo(*await target(interaction, event), entry)


async def setup(bot: Roundkeeper) -> None:
    await bot.add_cog(Organiser(bot))
