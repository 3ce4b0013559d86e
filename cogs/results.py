"""Reporting a result, answering a report, and staff's word."""

from dataclasses import replace

from discord import Interaction, app_commands

from bot.interactions.inputs import one_chosen, submitted_boxes
from bot.interactions.options import Event, Match, about
from bot.interactions.routing import Cog, answered, on_component
from bot.rendering.screen import Reply, Screen
from bot.screens import matches as screens
from bot.screens import reporting
from bot.screens.judging import sanction_lines
from bot.screens.pieces import confirmation, heading
from engine.messages import say
from engine.scoring.base import Games
from league.actions import brackets
from league.actions.base import NeedsConfirmation
from league.actions.matches import results, show_up
from league.service import Request
from league.views import judging, lookup, matches


class Results(Cog):
    result = app_commands.Group(name="result", description="Staff: settle and correct results")

    async def _begin(self, event: Request, number: int | None, posted: int = 0) -> Reply:
        waiting = await event.read(matches.to_report, number, posted)
        if len(waiting) == 1:
            return reporting.for_player(waiting[0])
        menu = screens.menu_of("which", [each.match for each in waiting], say("Choose a match"))
        return Screen([say("Which match?")], menu=menu)

    @app_commands.command(description="Report the result of your match")
    @app_commands.describe(round="A later round, if you played it early")
    @answered(asks=True, button="report:{}")
    async def report(
        self, interaction: Interaction, round: int | None = None, event: Event | None = None
    ) -> Reply:
        return await self._begin(await about(interaction, event), round)

    @on_component("report", asks=True)
    async def report_button(self, event: Request, posted: int = 0, beside: int = 0) -> Reply:
        """Beside somebody else's match, it is staff's way to settle that, and a player's to their own."""
        if beside and await event.read(matches.is_for_staff, beside):
            return await self._settle(event, beside)
        return await self._begin(event, None, posted)

    @on_component("which")
    async def which_match(self, interaction: Interaction, event: Request) -> Reply:
        own = await event.read(matches.own, one_chosen(interaction))
        return replace(screens.own(own), title=heading(own.event))

    @on_component("form", asks=True)
    async def form(self, event: Request, match: int, in_full: int = 0) -> Reply:
        return reporting.for_player(await event.read(matches.own, match), in_full=bool(in_full))

    @on_component("won")
    async def won(self, event: Request, match: int, winner: int, mark: str) -> Reply:
        own = await event.read(matches.own, match)
        return await results.report(event, match, reporting.winner_of(own.match, winner, mark))

    @on_component("result")
    async def outcome(self, event: Request, match: int, values: str, asked: int = 0) -> Reply:
        try:
            return await results.report(event, match, reporting.picked(values), sure=bool(asked))
        except NeedsConfirmation as question:
            return confirmation(
                question.message, say("Yes, report it"), "result", event.event_id, match, values, 1
            )

    @on_component("games")
    async def games(
        self, event: Request, match: int, a: int, for_a: int, b: int, for_b: int, drawn: int
    ) -> Reply:
        return await results.report(event, match, Games({a: for_a, b: for_b}, drawn))

    @on_component("here")
    async def here(self, event: Request) -> Reply:
        return await show_up.here(event)

    @on_component("withdraw")
    async def withdraw(self, event: Request, match: int, version: int) -> Reply:
        return await results.withdraw(event, match, version)

    @on_component("scores", again="form:{}:{}:1")
    async def scores(self, interaction: Interaction, event: Request, match: int, asked: str = "") -> Reply:
        entry = reporting.typed_entry(
            *await event.read(matches.with_names, match), submitted_boxes(interaction), asked
        )
        return await results.report(event, match, entry)

    @on_component("confirm")
    async def confirm(self, event: Request, match: int, version: int) -> Reply:
        return await results.confirm(event, match, version)

    @on_component("dispute")
    async def dispute(self, event: Request, match: int, version: int) -> Reply:
        text = await results.dispute(event, match, version)
        return Screen([text], buttons=[screens.report_button(event.event_id, match)])

    @on_component("seat")
    async def seat(self, event: Request, match: int, version: int, option: int) -> Reply:
        return await results.choose_seat(event, match, version, option)

    async def _settle(self, event: Request, which: int | str, *, in_full: bool = False) -> Reply:
        match = await event.read(matches.to_settle, which)
        form = reporting.for_staff(
            match, screens.status_lines(match, advice=False), screens.board_lines(match), in_full=in_full
        )
        if isinstance(form, Screen) and (record := sanction_lines(await event.read(judging.at_match, match))):
            form.lines[:0] = [*record, ""]
        return form

    @result.command(name="set", description="Settle a dispute, or set or correct the result of any match")
    @app_commands.describe(match="Type a player's name or a round, such as R3")
    @answered(asks=True)
    async def set_result(self, interaction: Interaction, match: Match, event: Event | None = None) -> Reply:
        return await self._settle(await about(interaction, event), match)

    @on_component("settle", asks=True)
    async def settle(
        self, interaction: Interaction, event: Request, match: int = 0, in_full: int = 0
    ) -> Reply:
        return await self._settle(event, match or one_chosen(interaction), in_full=bool(in_full))

    @on_component("set-won")
    async def set_winner(self, event: Request, match: int, winner: int, mark: str) -> Reply:
        entry = reporting.winner_of(await event.read(matches.to_settle, match), winner, mark)
        return await results.set_result(event, match, entry)

    @on_component("set")
    async def set_outcome(self, event: Request, match: int, values: str) -> Reply:
        return await results.set_result(event, match, reporting.picked(values))

    @on_component("set-games")
    async def set_games(
        self, event: Request, match: int, a: int, for_a: int, b: int, for_b: int, drawn: int
    ) -> Reply:
        return await results.set_result(event, match, Games({a: for_a, b: for_b}, drawn))

    @result.command(
        description="In a bracket: take back a result and all that followed, after seeing what goes"
    )
    @app_commands.describe(match="Type a player's name or a round, such as R3")
    @answered()
    async def reset(self, interaction: Interaction, match: Match, event: Event | None = None) -> Reply:
        request = await about(interaction, event)
        return await self.reset_button(request, await request.read(lookup.match, match))

    @on_component("reset")
    async def reset_button(self, event: Request, match: int, seen: str = "") -> Reply:
        try:
            return await brackets.reset(event, match, seen or None)
        except NeedsConfirmation as question:
            return confirmation(
                question.message, say("Reset it"), "reset", event.event_id, match, question.sure
            )

    @on_component("set-scores", again="settle:{}:{}:1")
    async def set_scores(
        self, interaction: Interaction, event: Request, match: int, asked: str = ""
    ) -> Reply:
        await event.read(matches.to_settle, match)
        entry = reporting.typed_entry(
            *await event.read(matches.with_names, match), boxes := submitted_boxes(interaction), asked
        )
        return await results.set_result(event, match, entry, boxes.get("reason", ""))
