"""Looking things up: my match, the standings, the pairings, and why."""

from discord import Interaction, app_commands

from bot.answering import Cog, answered, on_action
from bot.client import Roundkeeper
from bot.options import WHICH_EVENT, Event, Group, Player, viewing
from bot.screen import Reply, Screen
from bot.screens import matches, rounds, standings
from league.views import lookup as finding
from league.views import why

_LEAGUE = "Another league, stage or season"


class Standings(Cog):
    @app_commands.command(description="Your match, your deadline and your record")
    @app_commands.describe(event=WHICH_EVENT)
    @answered(button="me:{}:0")
    async def me(self, interaction: Interaction, event: Event | None = None) -> Reply:
        async with viewing(interaction, event) as scope:
            return await matches.mine(scope)

    @on_action("me")
    async def me_button(self, interaction: Interaction, event: int, page: int) -> Reply:
        async with viewing(interaction, event) as scope:
            return await matches.mine(scope, page)

    @app_commands.command(name="standings", description="The standings, opened at your place")
    @app_commands.describe(league=_LEAGUE, event=WHICH_EVENT)
    @answered(button=f"standings:{{}}:0:{standings.MY_PAGE}")
    async def show_standings(
        self, interaction: Interaction, league: Group | None = None, event: Event | None = None
    ) -> Reply:
        async with viewing(interaction, event) as scope:
            return await standings.table(scope, await finding.group(scope, league))

    @on_action("standings")
    async def standings_page(self, interaction: Interaction, event: int, group: int, page: int) -> Reply:
        async with viewing(interaction, event) as scope:
            return await standings.table(
                scope, await (scope.group(group) if group else finding.group(scope)), page
            )

    @on_action("crosstable")
    async def crosstable(self, interaction: Interaction, event: int, group: int, page: int) -> Reply:
        async with viewing(interaction, event) as scope:
            return await standings.crosstable(scope, await scope.group(group), page)

    @on_action("bracket")
    async def bracket(self, interaction: Interaction, event: int, group: int, page: int) -> Reply:
        async with viewing(interaction, event) as scope:
            return await standings.bracket(scope, await scope.group(group), page)

    @on_action("leagues")
    async def leagues(self, interaction: Interaction, event: int, group: int) -> Reply:
        async with viewing(interaction, event) as scope:
            return await standings.leagues(scope, await scope.group(group))

    @app_commands.command(description="A round's matches and results")
    @app_commands.describe(round="Another round than the current one", league=_LEAGUE, event=WHICH_EVENT)
    @answered()
    async def pairings(
        self,
        interaction: Interaction,
        round: int | None = None,
        league: Group | None = None,
        event: Event | None = None,
    ) -> Reply:
        async with viewing(interaction, event) as scope:
            return await rounds.pairings(scope, await finding.group(scope, league), round)

    @on_action("pairings")
    async def pairings_page(
        self, interaction: Interaction, event: int, group: int, number: int, page: int
    ) -> Reply:
        async with viewing(interaction, event) as scope:
            return await rounds.pairings(scope, await scope.group(group), number, page)

    async def _why(
        self, interaction: Interaction, event: str | int | None, player: str | None, number: int | None
    ) -> Reply:
        async with viewing(interaction, event) as scope:
            return Screen(await why.explain(scope, player, number), standings.heading(scope, "Why"))

    @app_commands.command(name="why", description="Why this opponent, side, seat, bye or rank")
    @app_commands.describe(
        round="Another round than the latest", player="Someone other than you", event=WHICH_EVENT
    )
    @answered(button="why:{}")
    async def ask_why(
        self,
        interaction: Interaction,
        round: int | None = None,
        player: Player | None = None,
        event: Event | None = None,
    ) -> Reply:
        return await self._why(interaction, event, player, round)

    @on_action("why")
    async def why_button(self, interaction: Interaction, event: int) -> Reply:
        return await self._why(interaction, event, None, None)


async def setup(bot: Roundkeeper) -> None:
    await bot.add_cog(Standings(bot))
