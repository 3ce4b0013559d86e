"""`/team`: a team's roster, its invitations, and what its captain does."""

from functools import partial

import discord
from discord import Interaction, app_commands

from bot.interactions.inputs import actor_of, one_chosen, submitted_boxes
from bot.interactions.options import Event, Player, Team, about, account_of
from bot.interactions.routing import Cog, answered, on_component
from bot.interactions.unsaved import Unsaved
from bot.rendering.screen import Reply, Screen
from bot.screens import teams as screens
from bot.screens.pieces import confirmation
from engine.errors import Refusal
from engine.messages import Text, say
from league.actions.base import NeedsConfirmation, Outdated
from league.actions.players import signup
from league.actions.teams import captains, joining, placing, stand_ins
from league.service import Request
from league.views import teams as views


async def with_team(event: Request, text: Text, team: int = 0) -> Screen:
    """What was done, above the team as it now is."""
    screen = await event.show(screens.team, views.mine_or_all, team)
    return screen.below(text)


class Teams(Cog):
    @app_commands.command(
        name="team", description="Your team and what you can do with it, in an event for teams"
    )
    @app_commands.describe(
        team="Another team than yours",
        invite="Captain: a member to invite",
        stand_in="Captain: a member to ask to play one round",
        instead_of="Whose place the stand-in takes",
        round="The stand-in's round, if it is not the next",
    )
    @answered(button="team:{}:0")
    async def show_team(
        self,
        interaction: Interaction,
        team: Team | None = None,
        invite: discord.Member | None = None,
        stand_in: discord.Member | None = None,
        instead_of: Player | None = None,
        round: int | None = None,
        event: Event | None = None,
    ) -> Reply:
        request = await about(interaction, event)
        team_id = await request.read(views.id_of, team) if team else 0
        if (invite and stand_in) or (not stand_in and (instead_of or round is not None)):
            raise Refusal("Give either invite, or stand_in with its instead_of and round.")
        if invite:
            return await joining.invite(request, team_id, account_of(invite), invite.display_name)
        if stand_in:
            return await stand_ins.nominate(
                request, team_id, account_of(stand_in), stand_in.display_name, instead_of, round
            )
        return await request.show(screens.team, views.mine_or_all, team_id)

    @on_component("team")
    async def team_button(self, interaction: Interaction, event: Request, team: int = -1) -> Reply:
        return await event.show(
            screens.team, views.mine_or_all, one_chosen(interaction) if team < 0 else team
        )

    @on_component("teams")
    async def all_teams(self, event: Request, page: int) -> Reply:
        return await event.show(partial(screens.every, page=page), views.every)

    @on_component("found-form", asks=True)
    async def found_form(self, event: Request) -> Reply:
        await event.read(views.may_found)
        return screens.found_form(event.event_id)

    @on_component("found", again="found-form:{}")
    async def found(self, interaction: Interaction, event: Request) -> Reply:
        name = submitted_boxes(interaction).get("name", "")
        try:
            text = await signup.join(event, actor_of(interaction).name, None, name, founding=True)
        except signup.Namesake as question:
            return Unsaved(self.bot, interaction, event.event_id).ask_about(question, None, name)
        return await with_team(event, text)

    @on_component("ask")
    async def ask(self, interaction: Interaction, event: Request, team: int) -> Reply:
        name = await event.read(views.name_of, team)
        try:
            return await signup.join(event, actor_of(interaction).name, None, name)
        except signup.Namesake as question:
            return Unsaved(self.bot, interaction, event.event_id).ask_about(question, None, name)

    @on_component("invitations")
    async def invitation(self, interaction: Interaction, event: Request, which: int = 0) -> Reply:
        return screens.invitation(
            event.event_id, await event.read(views.invitation, which or one_chosen(interaction))
        )

    @on_component("invitation")
    async def answer(self, event: Request, invitation: int, yes: int) -> Reply:
        return await joining.answer(event, invitation, yes=bool(yes))

    @on_component("team-name-form", asks=True)
    async def name_form(self, event: Request, team: int) -> Reply:
        return screens.name_form(await event.read(views.to_run, team))

    @on_component("team-name", again="team-name-form:{}:{}")
    async def rename(self, interaction: Interaction, event: Request, team: int) -> Reply:
        return await with_team(
            event, await captains.rename(event, team, submitted_boxes(interaction).get("name", "")), team
        )

    @on_component("line-up-form", asks=True)
    async def line_up_form(self, event: Request, team: int) -> Reply:
        return screens.line_up_form(await event.read(views.to_run, team))

    @on_component("line-up", again="line-up-form:{}:{}")
    async def line_up(self, interaction: Interaction, event: Request, team: int) -> Reply:
        text = await captains.set_line_up(event, team, submitted_boxes(interaction).get("line-up", ""))
        return await with_team(event, text, team)

    @on_component("captain")
    async def choose_captain(self, event: Request, team: int) -> Reply:
        ask = say("Who is to be the captain? They take over at once.")
        return screens.choose_member(
            await event.read(views.to_run, team), "new-captain", ask, captain_too=False
        )

    @on_component("new-captain")
    async def hand_over(self, interaction: Interaction, event: Request, team: int) -> Reply:
        return await with_team(event, await captains.hand_over(event, team, one_chosen(interaction)), team)

    @on_component("remove-member")
    async def choose_to_remove(self, event: Request, team: int) -> Reply:
        ask = say("Who is to be removed? What they have played stays, and they are told.")
        return screens.choose_member(
            await event.read(views.to_run, team), "remove-them", ask, captain_too=True
        )

    @on_component("remove-them")
    async def remove(self, interaction: Interaction, event: Request, team: int) -> Reply:
        return await with_team(event, await captains.remove(event, team, one_chosen(interaction)), team)

    @on_component("withdraw-team")
    async def withdraw(self, event: Request, team: int, asked: int = 0) -> Reply:
        try:
            return await captains.withdraw(event, team, sure=bool(asked))
        except NeedsConfirmation as question:
            return confirmation(
                question.message, say("Yes, withdraw"), "withdraw-team", event.event_id, team, 1
            )

    @on_component("form-teams")
    async def preview(self, event: Request, page: int) -> Screen:
        return await event.show(partial(screens.forming, page=page), views.forming)

    @on_component("form-them")
    async def form_teams(self, event: Request, shown: str) -> Reply:
        try:
            return await placing.form_teams(event, shown)
        except Outdated as change:
            return (await self.preview(event, 0)).after(change.message)
