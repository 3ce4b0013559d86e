"""Reporting a result, answering a report, and staff's word."""

from discord import Interaction, app_commands

from bot.answering import STALE, Cog, answered, chosen, on_action, typed
from bot.client import Roundkeeper
from bot.options import WHICH_EVENT, Event, Match, target, viewing
from bot.screen import Reply, Screen
from bot.screens import matches as screens
from engine.errors import Refusal
from league.actions import results
from league.views import lookup as finding


def _one(interaction: Interaction) -> int:
    picked = chosen(interaction)
    if len(picked) != 1:
        raise Refusal(STALE)
    return picked[0]


class Results(Cog):
    result = app_commands.Group(name="result", description="Staff: settle and correct results")

    async def _begin(
        self, interaction: Interaction, event: str | int | None, number: int | None, posted: int = 0
    ) -> Reply:
        async with viewing(interaction, event) as scope:
            waiting = await results.to_report(scope, number, posted)
            if len(waiting) > 1:
                return Screen(["Which match?"], menu=screens.which_match(scope, waiting, "Choose a match"))
            return await screens.result_form(scope, *await results.own_match(scope, waiting[0].id))

    @app_commands.command(description="Report the result of your match")
    @app_commands.describe(round="A later round, if you played it early", event=WHICH_EVENT)
    @answered(asks=True, button="report:{}")
    async def report(
        self, interaction: Interaction, round: int | None = None, event: Event | None = None
    ) -> Reply:
        return await self._begin(interaction, event, round)

    @on_action("report", asks=True)
    async def report_button(self, interaction: Interaction, event: int, posted: int = 0) -> Reply:
        return await self._begin(interaction, event, None, posted)

    @on_action("which")
    async def which_match(self, interaction: Interaction, event: int) -> Reply:
        async with viewing(interaction, event) as scope:
            return await screens.one_match(scope, *await results.own_match(scope, _one(interaction)))

    @on_action("form", asks=True)
    async def form(self, interaction: Interaction, event: int, match: int) -> Reply:
        async with viewing(interaction, event) as scope:
            return await screens.result_form(scope, *await results.own_match(scope, match))

    @on_action("result")
    async def outcome(self, interaction: Interaction, event: int, match: int, values: str) -> Reply:
        return await results.report(*await target(interaction, event), match, screens.picked_values(values))

    @on_action("scores")
    async def scores(self, interaction: Interaction, event: int, match: int) -> Reply:
        async with viewing(interaction, event) as scope:
            values = await screens.typed_values(scope, match, typed(interaction))
        return await results.report(*await target(interaction, event), match, values)

    @on_action("confirm")
    async def confirm(self, interaction: Interaction, event: int, match: int, version: int) -> Reply:
        return await results.confirm(*await target(interaction, event), match, version)

    @on_action("dispute")
    async def dispute(self, interaction: Interaction, event: int, match: int, version: int) -> Reply:
        text = await results.dispute(*await target(interaction, event), match, version)
        async with viewing(interaction, event) as scope:
            return Screen([text], buttons=[screens.report_button(await scope.match(match))])

    @on_action("seat")
    async def seat(
        self, interaction: Interaction, event: int, match: int, version: int, option: int
    ) -> Reply:
        return await results.choose_seat(*await target(interaction, event), match, version, option)

    @result.command(name="set", description="Settle a dispute, or set or correct the result of any match")
    @app_commands.describe(match="Type a player's name or a round, such as R3", event=WHICH_EVENT)
    @answered(asks=True)
    async def set_result(self, interaction: Interaction, match: Match, event: Event | None = None) -> Reply:
        async with viewing(interaction, event, staff=True) as scope:
            return await screens.staff_form(scope, await scope.match(await finding.match(scope, match)))

    @on_action("settle", asks=True)
    async def settle(self, interaction: Interaction, event: int, match: int = 0) -> Reply:
        async with viewing(interaction, event, staff=True) as scope:
            return await screens.staff_form(scope, await scope.match(match or _one(interaction)))

    @on_action("set")
    async def set_outcome(self, interaction: Interaction, event: int, match: int, values: str) -> Reply:
        return await results.set_result(
            *await target(interaction, event), match, screens.picked_values(values)
        )

    @on_action("set-scores")
    async def set_scores(self, interaction: Interaction, event: int, match: int) -> Reply:
        boxes = typed(interaction)
        async with viewing(interaction, event, staff=True) as scope:
            values = await screens.typed_values(scope, match, boxes)
        return await results.set_result(
            *await target(interaction, event), match, values, boxes.get("reason", "")
        )


async def setup(bot: Roundkeeper) -> None:
    await bot.add_cog(Results(bot))
