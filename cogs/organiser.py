"""`/event` and `/undo`."""

from dataclasses import replace
from functools import partial
from typing import Literal

import discord
from discord import Interaction, app_commands

from bot import permissions
from bot.interactions.inputs import actor_of
from bot.interactions.options import Event, Game, Language, Like, Rhythm, Zone, about
from bot.interactions.replying import acknowledge
from bot.interactions.routing import Cog, answered, on_component
from bot.rendering.screen import Reply, Screen
from bot.screens import events as event_screens
from bot.screens import rounds as round_screens
from bot.screens import staff as screens
from bot.screens.pieces import confirmation
from cogs import creation
from engine.messages import say
from engine.registry import FORMATS
from league.actions import undo
from league.actions.base import NeedsConfirmation, Outdated
from league.actions.events import configuring, ending
from league.actions.events.creating import NewEvent
from league.service import Request
from league.views import event as event_views
from league.views import which_event
from league.views.staff import panel, previews

_FORMATS = [app_commands.Choice(name=str(kind.title), value=name) for name, kind in FORMATS.items()]


class Organiser(Cog):
    event = app_commands.Group(name="event", description="Staff: create and run events")

    @event.command(description="Create an event in this channel")
    @app_commands.choices(format=_FORMATS)
    @app_commands.describe(
        name="What the event is called",
        format="How it is played. Leave it out, and a short form guides you",
        first_date="When round 1 opens, such as fri 19:00. Leave it out for an evening that you start yourself",
        time_zone="The zone of the dates, such as Paris",
        rhythm="How often a round opens; weekly by default",
        rounds="How many rounds; by default the format chooses",
        pace="What opens a round: its date, the last result, or staff",
        score="The name of the score to keep, such as Goals",
        unreported="What an unreported match becomes at the deadline",
        league_size="Conference: players in each league",
        table_size="Pods: players at each table",
        cut="Swiss, round robin or pods: how many go on after the rounds",
        team_size="For teams: how many members, such as 5, or 5-7 with substitutes",
        boards="For teams: how many games between members make a match",
        game="Events with the same game feed one list of ratings, such as Chess",
        groups="Swiss or round robin: so many groups, whose best go on to playoffs",
        best_of="How many games a match of two has, such as 3",
        seasons="Conference: how many seasons; by default it goes on without end",
        cap="Most players, with a waiting list",
        check_in="Check in before the event, or before each round",
        staff_role="A role that may run it, beside Manage Server",
        like="A ready-made event, such as magic, or an earlier one of yours to copy",
        language="The language of its posts; by default the server's",
    )
    @answered(asks=True)
    async def create(
        self,
        interaction: Interaction,
        name: str,
        format: str | None = None,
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
        like: Like | None = None,
        team_size: str | None = None,
        boards: int | None = None,
        game: Game | None = None,
        language: Language | None = None,
        groups: int | None = None,
        best_of: int | None = None,
        seasons: int | None = None,
    ) -> Reply:
        # Every other option is the setting of the same name.
        settings = {
            key: value
            for key, value in interaction.namespace
            if key not in ("name", "format", "first_date", "staff_role", "like")
        }
        role = permissions.staff_role(staff_role) if staff_role else None
        new = NewEvent(name, format, first_date, settings, role)
        if not format and not like:
            return await creation.form_for(interaction, new)
        await acknowledge(interaction)
        model = await which_event.model(self.service, actor_of(interaction), like) if like else None
        return await creation.create(interaction, replace(new, like=model))

    @event.command(description="Preview the seeding, the groups, the next stage or the next season")
    @answered()
    async def layout(self, interaction: Interaction, event: Event | None = None) -> Reply:
        return await self.layout_page(await about(interaction, event), 0)

    @on_component("layout")
    async def layout_page(self, event: Request, page: int) -> Reply:
        return await previews.next_layout(event, partial(round_screens.layout, page=page))

    @event.command(description="Everything that has happened in the event, the latest first")
    @answered()
    async def log(self, interaction: Interaction, event: Event | None = None) -> Reply:
        return await self.log_page(await about(interaction, event), 0)

    @on_component("log")
    async def log_page(self, event: Request, page: int) -> Reply:
        return screens.log(await event.read(panel.log, page))

    @event.command(description="The link to the event's web page. Anybody can ask for it")
    @answered()
    async def link(self, interaction: Interaction, event: Event | None = None) -> Reply:
        return event_screens.link(await (await about(interaction, event)).read(event_views.link))

    @on_component("publish-page")
    async def publish_page(self, event: Request) -> Reply:
        said = await configuring.change_setting(event, "public", "yes")
        view = await event.read(event_views.link)
        return event_screens.link(view).after(said) if view.page else said

    async def _end(self, event: Request, finished: int, sure: str | None = None) -> Reply:
        try:
            return await ending.end(event, "finished" if finished else "cancelled", sure)
        except NeedsConfirmation as question:
            return confirmation(
                question.message, say("Yes, end it"), "end", event.event_id, finished, question.sure
            )

    @event.command(description="End the event now, with the standings as they are")
    @answered()
    async def finish(self, interaction: Interaction, event: Event | None = None) -> Reply:
        return await self._end(await about(interaction, event), 1)

    @event.command(description="End the event without a winner")
    @answered()
    async def cancel(self, interaction: Interaction, event: Event | None = None) -> Reply:
        return await self._end(await about(interaction, event), 0)

    @on_component("end")
    async def end_button(self, event: Request, finished: int, sure: str = "") -> Reply:
        return await self._end(event, finished, sure or None)

    @app_commands.command(
        name="undo", description="Staff: take back the last staff action, after seeing what will change"
    )
    @answered(button="undo:{}")
    async def undo_command(self, interaction: Interaction, event: Event | None = None) -> Reply:
        return await self.undo_button(await about(interaction, event))

    @on_component("undo")
    async def undo_button(self, event: Request) -> Screen:
        preview = await undo.preview(event)
        return confirmation(
            preview.lines, say("Undo it"), "undo-it", event.event_id, preview.audit_id, preview.mark
        )

    @on_component("undo-it")
    async def undo_it(self, event: Request, entry: int, shown: str = "") -> Reply:
        try:
            return await undo.undo(event, entry, shown)
        except Outdated as change:
            return (await self.undo_button(event)).after(change.message)
