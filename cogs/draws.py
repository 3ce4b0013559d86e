"""`/round`: opening, drafting, voiding and moving rounds."""

from datetime import date
from functools import partial
from typing import Any

from discord import Interaction, app_commands

from bot.client import Roundkeeper
from bot.interactions.inputs import STALE, one_chosen
from bot.interactions.options import Event, Match, Player, about
from bot.interactions.routing import Cog, answered, on_component
from bot.rendering.screen import Button, Reply, Screen, action
from bot.screens import rounds as screens
from bot.screens import staff as staff_screens
from bot.screens.pieces import anyway_button, confirmation
from cogs.ladder import end_season
from engine.errors import Refusal
from engine.messages import Text, say
from league.actions import rounds
from league.actions.base import NeedsConfirmation, Outdated
from league.actions.events import dates
from league.actions.ladder import seasons
from league.actions.matches import extensions
from league.actions.rounds import Stuck
from league.service import Request
from league.views import which_event
from league.views.staff import panel, previews


class Draws(Cog):
    round = app_commands.Group(name="round", description="Staff: draws and dates")

    def __init__(self, bot: Roundkeeper) -> None:
        super().__init__(bot)
        self._shown: dict[int, str] = {}
        """For each event, the mark of its draft as staff last saw it. `/round next` publishes that unasked."""

    async def _open(self, event: Request, *, draft: bool = False, **asked: Any) -> Reply:
        await self.bot.roll_call.of_event(event)
        try:
            return await self._draft_or(event, await rounds.next_round(event, draft=draft, **asked))
        except NeedsConfirmation as question:
            if asked.get("anyway"):
                return confirmation(
                    question.message, say("Pair anyway"), "anyway", event.event_id, question.sure
                )
            closes = not draft and bool((await event.read(panel.panel)).open)
            label = say("Close the round") if closes else say("Go on")
            return confirmation(question.message, label, "close", event.event_id, int(draft), question.sure)
        except Stuck as refusal:
            return Screen([refusal.message], buttons=[anyway_button(event.event_id)])
        except Outdated as change:
            shown = await self._draft_or(event, change.message)
            return shown.after(change.message) if isinstance(shown, Screen) else shown

    async def _draft_or(self, event: Request, otherwise: Text, page: int = 0) -> Reply:
        self._shown.pop(event.event_id, None)
        if (found := await previews.draft(event, partial(screens.draft, page=page))) is None:
            return otherwise
        screen, self._shown[event.event_id] = found
        return screen

    @round.command(name="next", description="Close the open round and open the next one now")
    @answered()
    async def next_round(self, interaction: Interaction, event: Event | None = None) -> Reply:
        request = await about(interaction, event)
        if await which_event.is_ladder(request):
            return await end_season(request)
        return await self._open(request, mark=self._shown.get(request.event_id, ""))

    @on_component("next")
    async def next_button(self, event: Request, seen: str) -> Reply:
        return await self._open(event, seen=seen)

    @on_component("close")
    async def close_button(self, event: Request, draft: int, seen: str) -> Reply:
        return await self._open(event, draft=bool(draft), seen=seen, sure=True)

    @on_component("anyway")
    async def pair_anyway(self, event: Request, seen: str = "") -> Reply:
        return await self._open(event, anyway=True, seen=seen, sure=bool(seen))

    @round.command(description="See the next draw before it is published")
    @answered()
    async def draft(self, interaction: Interaction, event: Event | None = None) -> Reply:
        request = await about(interaction, event)
        return await self._draft_or(request, "") or await self._open(request, draft=True)

    @on_component("draft")
    async def draft_page(self, event: Request, page: int) -> Reply:
        return await self._draft_or(event, say("There is no draft any more."), page)

    @on_component("publish")
    async def publish(self, event: Request, round_id: int, mark: str = "") -> Reply:
        return await self._open(event, shown=round_id, mark=mark)

    @on_component("redraw")
    async def redraw(self, event: Request, round_id: int) -> Reply:
        return await self._open(event, draft=True, shown=round_id)

    @round.command(description="Swap two players in the draft")
    @app_commands.describe(player="One player", other="The player to swap with")
    @answered()
    async def swap(
        self, interaction: Interaction, player: Player, other: Player, event: Event | None = None
    ) -> Reply:
        request = await about(interaction, event)
        return await self._draft_or(request, await rounds.swap(request, player, other))

    @round.command(description="Name the bye in the draft")
    @app_commands.describe(player="Who takes the bye")
    @answered()
    async def bye(self, interaction: Interaction, player: Player, event: Event | None = None) -> Reply:
        request = await about(interaction, event)
        return await self._draft_or(request, await rounds.swap(request, player, None))

    @round.command(description="Void the latest round, so that it can be drawn again")
    @answered()
    async def void(self, interaction: Interaction, event: Event | None = None) -> Reply:
        return await self.void_button(await about(interaction, event))

    @on_component("void")
    async def void_button(self, event: Request, seen: str = "") -> Reply:
        try:
            return await rounds.void(event, seen or None)
        except NeedsConfirmation as question:
            return confirmation(
                question.message, say("Void the round"), "void", event.event_id, question.sure
            )

    @on_component("dead-end")
    async def dead_end(self, event: Request, group: int, number: int, rematch: int) -> Reply:
        return await self._draft_or(
            event, await rounds.past_dead_end(event, group, number, rematch=bool(rematch))
        )

    @round.command(description="How good the latest draw or seating is")
    @answered()
    async def report(self, interaction: Interaction, event: Event | None = None) -> Reply:
        return await self.report_page(await about(interaction, event), 0)

    @on_component("draw-report")
    async def report_page(self, event: Request, page: int) -> Reply:
        return screens.draw_reports(*await event.read(panel.draw_reports), page)

    @round.command(description="Move the next league date. Later dates follow")
    @app_commands.describe(to="Such as sun 19:00; by default, the league date after")
    @answered()
    async def postpone(
        self, interaction: Interaction, to: str | None = None, event: Event | None = None
    ) -> Reply:
        request = await about(interaction, event)
        return await (seasons.end_on if await which_event.is_ladder(request) else dates.postpone)(request, to)

    @round.command(description="Add a holiday, in which no round opens or closes")
    @app_commands.describe(first_day="Such as 20 dec", last_day="Such as 3 jan")
    @answered()
    async def holiday(
        self, interaction: Interaction, first_day: str, last_day: str, event: Event | None = None
    ) -> Reply:
        request = await about(interaction, event)
        text = await dates.add_holiday(request, first_day, last_day)
        return Screen([text], buttons=[Button(say("Holidays"), action("holidays", request.event_id))])

    @on_component("holidays")
    async def holidays(self, event: Request) -> Reply:
        return staff_screens.holidays(*await event.read(panel.holidays))

    @on_component("no-holiday")
    async def remove_holiday(self, interaction: Interaction, event: Request) -> Reply:
        days = divmod(one_chosen(interaction), staff_screens.HOLIDAY_KEY)
        if not all(0 < each <= date.max.toordinal() for each in days):
            raise Refusal(STALE)
        return await dates.remove_holiday(event, *map(date.fromordinal, days))

    @round.command(description="Give one match more time")
    @app_commands.describe(
        match="Type a player's name, or such as table 3",
        until="Such as sun 19:00, or in 10 minutes",
        minutes="Or so many minutes more",
    )
    @answered()
    async def extend(
        self,
        interaction: Interaction,
        match: Match,
        until: str | None = None,
        minutes: app_commands.Range[int, 1, 24 * 60] | None = None,
        event: Event | None = None,
    ) -> Reply:
        return await extensions.extend(await about(interaction, event), match, until, minutes or 0)
