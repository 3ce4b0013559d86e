"""The standings, and the other views of a group."""

from functools import partial

from discord import Interaction, app_commands

from bot.interactions.inputs import one_chosen
from bot.interactions.options import Event, Group, about
from bot.interactions.routing import Cog, answered, on_component
from bot.rendering.screen import Reply
from bot.screens import bracket, columns
from bot.screens import standings as screens
from league.service import Request
from league.views import board_tables, standings
from league.views.paging import MY_PAGE

_LEAGUE = "Another league, stage or season"


class Standings(Cog):
    @app_commands.command(name="standings", description="The standings, opened at your place")
    @app_commands.describe(league=_LEAGUE)
    @answered(button=f"standings:{{}}:0:{MY_PAGE}")
    async def show_standings(
        self, interaction: Interaction, league: Group | None = None, event: Event | None = None
    ) -> Reply:
        return await (await about(interaction, event)).show(screens.table, standings.viewed, league)

    @on_component("standings")
    async def standings_page(self, event: Request, group: int, page: int) -> Reply:
        return await event.show(partial(screens.table, page=page), standings.viewed, group)

    @on_component("columns")
    async def explain_columns(self, event: Request, group: int, page: int) -> Reply:
        return await event.show(partial(columns.explained, page=page), standings.explained, group)

    @on_component("crosstable")
    async def crosstable(self, event: Request, group: int, page: int) -> Reply:
        return await event.show(partial(screens.crosstable, page=page), standings.viewed, group)

    @on_component("bracket")
    async def bracket(self, event: Request, group: int, page: int) -> Reply:
        return await event.show(partial(bracket.bracket, page=page), standings.viewed, group)

    @on_component("boards")
    async def boards(
        self, interaction: Interaction, event: Request, group: int, board: int = -1, page: int = MY_PAGE
    ) -> Reply:
        board = one_chosen(interaction) if board < 0 else board
        return await event.show(partial(screens.board_table, page=page), board_tables.of, group, board)

    @on_component("leagues")
    async def leagues(self, event: Request, group: int) -> Reply:
        return screens.leagues(await event.read(standings.leagues, group), group)
