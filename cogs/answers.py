"""Answering an event's questions, and reading the answers."""

from discord import Interaction

from bot.interactions.inputs import actor_of, one_chosen
from bot.interactions.routing import Cog, on_component
from bot.interactions.unsaved import Unsaved
from bot.rendering.screen import Reply, Screen
from bot.screens import answers as screens
from cogs.teams import with_team
from engine.errors import Refusal
from engine.messages import Text
from league.actions.players import answers, signup
from league.actions.players.answers import Typed
from league.service import Request
from league.views import answers as views
from league.views import which_event
from league.views.answers import Form


async def after_joining(event: Request, text: Text) -> Screen:
    if not await which_event.has_teams(event.service, event.actor.guild_id, event.event_id):
        return Screen([text])
    return Screen([text]) if await event.read(views.is_pending) else await with_team(event, text)


class Answers(Cog):
    async def _form(self, interaction: Interaction, event: Request, entrant: int, rating: int) -> Form:
        """Entrant 0 joins by it, unless staff has let them in meanwhile."""
        name = actor_of(interaction).name
        form = (
            None
            if entrant
            else await event.read(signup.form_to_join, name, rating or None, None, another=True)
        )
        return form or await event.read(views.to_change, entrant)

    @on_component("answers-form", asks=True)
    async def form(
        self, interaction: Interaction, event: Request, entrant: int, rating: int, file_for: int = 0
    ) -> Reply:
        view = await self._form(interaction, event, entrant, rating)
        unsaved = Unsaved(self.bot, interaction, event.event_id, view.entrant if view.by_staff else 0)
        unsaved.rating = rating
        return unsaved.form(view, file_for)

    @on_component("set-answers")
    async def submit(
        self, interaction: Interaction, event: Request, entrant: int, rating: int, mark: str
    ) -> Reply:
        other = 0 if await event.read(views.is_own, entrant) else entrant
        unsaved, name = Unsaved(self.bot, interaction, event.event_id, other), actor_of(interaction).name
        try:
            await unsaved.read(interaction)
            given = Typed(unsaved.texts, mark)
            if entrant:
                text = await answers.change(event, entrant, given)
            else:
                text = await signup.join(event, name, rating or None, unsaved.team, another=True, typed=given)
        except Refusal as refusal:
            unsaved.rating = rating
            unsaved.keep()
            try:
                return screens.refused(
                    await self._form(interaction, event, entrant, rating), refusal.message, rating
                )
            except Refusal:
                if other:
                    raise refusal from None
                return screens.handed_back(refusal.message, unsaved.texts)
        self.bot.refused_forms.forget(interaction.user.id)
        view = await event.read(views.of_player, entrant)
        if entrant:
            return screens.of_player(view).below(text)
        return screens.joined_by_form(await after_joining(event, text), view)

    @on_component("answers")
    async def of_player(self, interaction: Interaction, event: Request, entrant: int = -1) -> Screen:
        """0 is the reader."""
        return screens.of_player(
            await event.read(views.of_player, one_chosen(interaction) if entrant < 0 else entrant)
        )

    @on_component("entries")
    async def everybody(self, event: Request, page: int) -> Reply:
        return await event.show(screens.everybody, views.everybody, page)
