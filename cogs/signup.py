"""Joining, leaving, checking in and being away."""

from discord import Interaction, app_commands

from bot.answering import Cog, answered, chosen, on_action
from bot.client import Roundkeeper
from bot.options import WHICH_EVENT, Event, target, viewing
from bot.screen import Reply
from bot.screens import events as screens
from league.actions import signup


class Signup(Cog):
    @app_commands.command(description="Enter an event")
    @app_commands.describe(rating="Your rating, if the event seeds by rating", event=WHICH_EVENT)
    @answered(button="join:{}")
    async def join(
        self, interaction: Interaction, rating: int | None = None, event: Event | None = None
    ) -> Reply:
        return await signup.join(*await target(interaction, event), rating)

    @on_action("join")
    async def join_button(self, interaction: Interaction, event: int) -> Reply:
        return await signup.join(*await target(interaction, event))

    @app_commands.command(description="Leave an event. Your results stay, and you can come back")
    @app_commands.describe(event=WHICH_EVENT)
    @answered()
    async def leave(self, interaction: Interaction, event: Event | None = None) -> Reply:
        return await signup.leave(*await target(interaction, event))

    @on_action("check-in")
    async def check_in(self, interaction: Interaction, event: int) -> Reply:
        return await signup.check_in(*await target(interaction, event))

    @app_commands.command(description="Mark the rounds that you will miss")
    @app_commands.describe(event=WHICH_EVENT)
    @answered()
    async def away(self, interaction: Interaction, event: Event | None = None) -> Reply:
        async with viewing(interaction, event) as scope:
            return await screens.away(scope)

    @on_action("away")
    async def away_menu(self, interaction: Interaction, event: int) -> Reply:
        return await signup.set_away(*await target(interaction, event), chosen(interaction))


async def setup(bot: Roundkeeper) -> None:
    await bot.add_cog(Signup(bot))
