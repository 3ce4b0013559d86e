"""`/ratings`. A list belongs to the server, so its buttons name an event only to say which list."""

from discord import Interaction, app_commands

from bot.interactions.inputs import actor_of, one_chosen
from bot.interactions.options import KnownGame, RatedPlayer
from bot.interactions.routing import Cog, answered, on_component
from bot.rendering.screen import Reply
from bot.screens import ratings as screens
from league.views.ratings import pages
from league.views.ratings.lists import WhichGame


class Ratings(Cog):
    @app_commands.command(name="ratings", description="This server's ratings, and each player's page")
    @app_commands.describe(player="Whose page to show", game="Which game, if it is not this channel's")
    @answered()
    async def show_ratings(
        self, interaction: Interaction, player: RatedPlayer | None = None, game: KnownGame | None = None
    ) -> Reply:
        actor = actor_of(interaction)
        try:
            if player:
                return screens.player(await pages.page_of(self.service, actor, game, player))
            return screens.listed(await pages.listed(self.service, actor, game))
        except WhichGame as unclear:
            return screens.which_game(unclear)

    @on_component("ratings")
    async def list_page(self, interaction: Interaction, event: int, page: int) -> Reply:
        return screens.listed(await pages.listed(self.service, actor_of(interaction), event, page))

    @on_component("rating-of")
    async def chosen_player(self, interaction: Interaction, event: int) -> Reply:
        return await self.player_page(interaction, event, one_chosen(interaction), 0)

    @on_component("rating-page")
    async def player_page(self, interaction: Interaction, event: int, entrant: int, page: int) -> Reply:
        """Entrant 0 is the reader."""
        return screens.player(await pages.page_of(self.service, actor_of(interaction), event, entrant), page)
