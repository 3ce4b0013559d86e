"""Joining, leaving, checking in and being away."""

from discord import Interaction, app_commands

from bot.interactions.inputs import actor_of, chosen
from bot.interactions.options import Event, Team, about
from bot.interactions.replying import acknowledge
from bot.interactions.routing import Cog, answered, on_component
from bot.interactions.unsaved import Unsaved
from bot.rendering.screen import Button, Reply, Screen, action
from bot.screens import events as screens
from bot.screens.pieces import confirmation
from cogs.answers import after_joining
from engine.messages import say
from league.actions.base import NeedsConfirmation
from league.actions.players import away, check_in, identities, signup
from league.service import Request
from league.views import absences


class Signup(Cog):
    @app_commands.command(description="Enter an event")
    @app_commands.describe(
        rating="Your rating, if the event seeds by rating",
        team="In an event for teams: one to ask to join, or the name of a new one",
    )
    @answered(asks=True, button="join:{}")
    async def join(
        self,
        interaction: Interaction,
        rating: int | None = None,
        team: Team | None = None,
        event: Event | None = None,
    ) -> Reply:
        return await self._join(interaction, await about(interaction, event), rating, team)

    async def _join(
        self,
        interaction: Interaction,
        event: Request,
        rating: int | None,
        team: str | None = None,
        *,
        another: bool = False,
    ) -> Reply:
        name = actor_of(interaction).name
        unsaved = Unsaved(self.bot, interaction, event.event_id)
        try:
            asked = rating if rating is not None else unsaved.rating or None
            if form := await event.read(signup.form_to_join, name, asked, team, another=another):
                unsaved.team, unsaved.rating = team, asked or 0
                return unsaved.form(form)
            await acknowledge(interaction)
            text = await signup.join(event, name, rating, team, another=another)
        except signup.Namesake as question:
            return unsaved.ask_about(question, rating, team)
        return await after_joining(event, text)

    @on_component("join", asks=True)
    async def join_button(self, interaction: Interaction, event: Request) -> Reply:
        return await self._join(interaction, event, None)

    @on_component("join-too", asks=True)
    async def join_beside_namesake(self, interaction: Interaction, event: Request, rating: int) -> Reply:
        team = Unsaved(self.bot, interaction, event.event_id).team
        return await self._join(interaction, event, rating or None, team, another=True)

    @on_component("is-me")
    async def ask_for_link(self, event: Request, entrant: int) -> Reply:
        return await identities.ask_for_link(event, entrant)

    @app_commands.command(description="Leave an event. Your results stay, and you can come back")
    @answered()
    async def leave(self, interaction: Interaction, event: Event | None = None) -> Reply:
        return await self._leave(await about(interaction, event), asked=None)

    @on_component("leave")
    async def leave_button(self, event: Request, asked: int = 0) -> Reply:
        return await self._leave(event, asked=bool(asked))

    async def _leave(self, event: Request, *, asked: bool | None) -> Reply:
        try:
            text = await signup.leave(event, sure=asked)
        except NeedsConfirmation as question:
            return confirmation(question.message, say("Yes, leave"), "leave", event.event_id, 1)
        if not await event.read(signup.has_match_to_report):
            return text
        return Screen([text], buttons=[Button(say("Report"), action("report", event.event_id), "primary")])

    @on_component("check-in")
    async def check_in(self, event: Request) -> Reply:
        return await check_in.check_in(event)

    @app_commands.command(description="Mark the rounds that you will miss")
    @answered()
    async def away(self, interaction: Interaction, event: Event | None = None) -> Reply:
        return await self.away_form(await about(interaction, event))

    @on_component("away-form")
    async def away_form(self, event: Request, team: int = 0) -> Reply:
        return screens.away(event.event_id, await event.read(absences.of, team), team)

    @on_component("away")
    async def away_menu(
        self, interaction: Interaction, event: Request, stage: int = 0, team: int = 0
    ) -> Reply:
        return await away.set_away(event, chosen(interaction), stage, team)
