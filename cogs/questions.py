"""`/event sign-up`: its questions, its role, and approving those who sign up."""

import discord
from discord import Interaction, app_commands

from bot import permissions
from bot.interactions.inputs import STALE, one_chosen, start_afresh, submitted_boxes
from bot.interactions.options import Event, about
from bot.interactions.routing import Cog, answered, on_component
from bot.rendering.screen import Reply, Screen
from bot.screens import questions as screens
from engine.errors import Refusal
from engine.messages import Text
from engine.questions import SignUpQuestion
from league.actions.base import Outdated
from league.actions.events import questions
from league.actions.players import approvals
from league.service import Request
from league.views.staff import applicants
from league.views.staff import questions as views


def _read(boxes: dict[str, str], key: int) -> SignUpQuestion:
    kind = next((each for each in screens.KINDS if each == boxes.get("kind")), None)
    seen_by = next((each for each in screens.AUDIENCES if each == boxes.get("seen_by")), None)
    if kind is None or seen_by is None:
        raise Refusal(STALE)
    return SignUpQuestion(key, boxes.get("label", ""), kind, boxes.get("required") == "yes", seen_by)


class Questions(Cog):
    joins = "event"

    @app_commands.command(name="sign-up", description="Ask questions at sign-up, or require a role")
    @app_commands.describe(role="The role that it takes to join. @everyone for none")
    @answered(button="sign-up:{}")
    async def sign_up(
        self, interaction: Interaction, role: discord.Role | None = None, event: Event | None = None
    ) -> Reply:
        request = await about(interaction, event)
        if role is None:
            return await self.set_up(request)
        return await self._after(
            request, await questions.require_role(request, permissions.role_or_none(role))
        )

    @on_component("sign-up")
    async def set_up(self, event: Request) -> Screen:
        return screens.set_up(await event.read(views.of))

    async def _after(self, event: Request, text: Text) -> Screen:
        return (await self.set_up(event)).below(text)

    @on_component("question-form", asks=True)
    async def form(self, interaction: Interaction, event: Request, key: int = -1) -> Reply:
        if key < 0:
            start_afresh(interaction)
        return screens.form(*await event.read(views.to_edit, one_chosen(interaction) if key < 0 else key))

    @on_component("set-question", again="question-form:{}:{}", back="sign-up:{}")
    async def submit(self, interaction: Interaction, event: Request, key: int) -> Reply:
        question = _read(submitted_boxes(interaction), key)
        return await self._after(event, await (questions.change if key else questions.add)(event, question))

    @on_component("applicants")
    async def review(self, interaction: Interaction, event: Request, entrant: int = -1) -> Screen:
        return await event.show(
            screens.applicants, applicants.of, one_chosen(interaction) if entrant < 0 else entrant
        )

    @on_component("approve")
    async def approve(self, interaction: Interaction, event: Request, entrant: int, yes: int) -> Reply:
        text = await (approvals.approve if yes else approvals.turn_down)(event, entrant)
        return (await self.review(interaction, event, 0)).below(text)

    @on_component("approve-all")
    async def approve_all(self, interaction: Interaction, event: Request, shown: str) -> Reply:
        try:
            return await approvals.approve_all(event, shown)
        except Outdated as change:
            return (await self.review(interaction, event, 0)).below(change.message)
