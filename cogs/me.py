"""Looking up where one stands: my match, the pairings, and why."""

from discord import Interaction, app_commands

from bot.interactions.inputs import one_chosen
from bot.interactions.options import Event, Group, Player, about
from bot.interactions.routing import Cog, answered, on_component
from bot.rendering.screen import Reply
from bot.screens import ladder as ladder_screens
from bot.screens import player as player_screens
from bot.screens import rounds as round_screens
from league.service import Request
from league.views import ladder, prospects, rounds, which_event
from league.views import player as players

_LEAGUE = "Another league, stage or season"


class Me(Cog):
    @app_commands.command(description="Where you stand, and what to do next")
    @answered(button="me:{}:0")
    async def me(self, interaction: Interaction, event: Event | None = None) -> Reply:
        return await self.me_button(await about(interaction, event), 0)

    @on_component("me")
    async def me_button(self, event: Request, page: int) -> Reply:
        return await self._status(await event.read(players.status), page)

    @on_component("need")
    async def need(self, event: Request) -> Reply:
        return await self._status(await event.read(players.status, asked=True), 0)

    async def _status(self, view: players.Status | ladder.Mine, page: int) -> Reply:
        if isinstance(view, ladder.Mine):
            return ladder_screens.mine(view)
        return player_screens.status(view, await prospects.of(self.service.workers, view.position), page)

    @app_commands.command(description="A round's matches and results")
    @app_commands.describe(round="Another round than the current one", league=_LEAGUE)
    @answered()
    async def pairings(
        self,
        interaction: Interaction,
        round: int | None = None,
        league: Group | None = None,
        event: Event | None = None,
    ) -> Reply:
        request = await about(interaction, event)
        if await which_event.is_ladder(request):
            return await request.show(ladder_screens.latest, ladder.latest)
        return await request.show(round_screens.pairings, rounds.pairings, league, round)

    @on_component("pairings")
    async def pairings_page(self, event: Request, group: int, number: int, page: int) -> Reply:
        return await event.show(round_screens.pairings, rounds.pairings, group, number, page)

    @app_commands.command(name="why", description="Why this opponent, side, seat, bye or rank")
    @app_commands.describe(
        round="Another round than the latest", player="Someone other than you", league=_LEAGUE
    )
    @answered(button="why:{}")
    async def ask_why(
        self,
        interaction: Interaction,
        round: int | None = None,
        player: Player | None = None,
        league: Group | None = None,
        event: Event | None = None,
    ) -> Reply:
        return await (await about(interaction, event)).show(
            player_screens.why, players.why, player, round, league
        )

    @on_component("why")
    async def why_button(self, event: Request) -> Reply:
        return await event.show(player_screens.why, players.why)

    @on_component("why-of")
    async def why_of(self, interaction: Interaction, event: Request, entrant: int) -> Reply:
        return await event.show(player_screens.why, players.why_of, entrant, one_chosen(interaction))
