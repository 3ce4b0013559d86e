"""`/challenge`, the queue, and a ladder's seasons."""

from functools import partial

from discord import Interaction, app_commands

from bot.interactions.inputs import actor_of, one_chosen, submitted_boxes
from bot.interactions.options import Event, Opponent, about
from bot.interactions.routing import Cog, answered, on_component
from bot.rendering.screen import Reply, Screen
from bot.screens import ladder as screens
from bot.screens.pieces import confirmation
from engine.messages import Text, say
from league.actions.base import NeedsConfirmation
from league.actions.ladder import challenges, seasons
from league.service import Request
from league.views import ladder
from league.views.event import for_staff


async def _with_status(event: Request, text: Text) -> Screen:
    """What was done, above what they can do next."""
    return (await event.show(screens.mine, ladder.mine)).below(text)


async def end_season(event: Request, seen: str = "") -> Reply:
    try:
        return await seasons.end_now(event, seen or None)
    except NeedsConfirmation as question:
        return confirmation(
            question.message, say("End the season"), "end-season", event.event_id, question.sure
        )


class Ladder(Cog):
    @app_commands.command(description="Challenge somebody on a ladder")
    @app_commands.describe(player="Whom to play. Leave it out to choose among those near your rating")
    @answered(button="opponents:{}")
    async def challenge(
        self, interaction: Interaction, player: Opponent | None = None, event: Event | None = None
    ) -> Reply:
        request = await about(interaction, event)
        if player is None:
            return await self.opponents(request)
        return await challenges.challenge(request, actor_of(interaction).name, player)

    @on_component("opponents")
    async def opponents(self, event: Request) -> Reply:
        return await event.show(screens.opponents, ladder.opponents)

    @on_component("challenge")
    async def challenge_chosen(self, interaction: Interaction, event: Request) -> Reply:
        return await challenges.challenge(event, actor_of(interaction).name, one_chosen(interaction))

    @on_component("answer")
    async def answer(self, event: Request, challenge: int, yes: int) -> Reply:
        return await _with_status(event, await challenges.answer(event, challenge, yes=bool(yes)))

    @on_component("find")
    async def find_game(self, interaction: Interaction, event: Request) -> Reply:
        return await _with_status(event, await challenges.find_game(event, actor_of(interaction).name))

    @on_component("stop-looking")
    async def stop_looking(self, event: Request) -> Reply:
        return await _with_status(event, await challenges.stop_looking(event))

    @on_component("pause")
    async def pause(self, event: Request, paused: int) -> Reply:
        return await _with_status(event, await challenges.pause(event, paused=bool(paused)))

    @on_component("latest")
    async def latest(self, event: Request, page: int) -> Reply:
        return await event.show(partial(screens.latest, page=page), ladder.latest)

    @on_component("season-form", asks=True)
    async def season_form(self, event: Request) -> Reply:
        return screens.season_form(await event.read(for_staff))

    @on_component("season-end", again="season-form:{}")
    async def season_end(self, interaction: Interaction, event: Request) -> Reply:
        return await seasons.end_on(event, submitted_boxes(interaction).get("end", ""))

    @on_component("end-season")
    async def end_season(self, event: Request, seen: str = "") -> Reply:
        return await end_season(event, seen)
