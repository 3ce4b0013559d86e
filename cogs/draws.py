"""`/round`: opening, drafting, voiding and moving rounds."""

from discord import Interaction, app_commands

from bot.answering import Cog, answered, on_action
from bot.client import Roundkeeper
from bot.options import WHICH_EVENT, Event, Match, Player, target, viewing
from bot.screen import Reply
from bot.screens import rounds as screens
from bot.screens import staff
from engine.errors import Refusal
from league.actions import dates, rounds
from league.actions.rounds import NeedsConfirmation


class Draws(Cog):
    round = app_commands.Group(name="round", description="Staff: draws and dates")

    async def _open(
        self,
        interaction: Interaction,
        event: str | int | None,
        *,
        draft: bool = False,
        seen: str | None = None,
        sure: bool = False,
    ) -> Reply:
        async with viewing(interaction, event, staff=True) as scope:
            event_id = scope.event.id
        await self.bot.roll_call.of_event(scope.event.guild_id, event_id)
        try:
            text = await rounds.next_round(
                *await target(interaction, event_id), draft=draft, seen=seen, sure=sure
            )
        except NeedsConfirmation as question:
            return staff.sure(
                question, "Go on" if draft else "Close the round", "close", event_id, int(draft)
            )
        return await self._draft_or(interaction, event_id, text)

    async def _draft_or(
        self, interaction: Interaction, event: str | int | None, otherwise: str, page: int = 0
    ) -> Reply:
        if (reviewed := await rounds.review(*await target(interaction, event))) is None:
            return otherwise
        async with viewing(interaction, event) as scope:
            return await screens.draft(scope, *reviewed, page)

    async def _require_draft(self, interaction: Interaction, event: int, round_id: int) -> str:
        async with viewing(interaction, event, staff=True) as scope:
            found = await rounds.draft_of(scope)
            if found is None or found.round.id != round_id:
                raise Refusal("That draft has been published or replaced. See /event panel.")
            return rounds.progress(scope)

    @round.command(name="next", description="Close the open round and open the next one now")
    @app_commands.describe(event=WHICH_EVENT)
    @answered()
    async def next_round(self, interaction: Interaction, event: Event | None = None) -> Reply:
        return await self._open(interaction, event)

    @on_action("next")
    async def next_button(self, interaction: Interaction, event: int, seen: str) -> Reply:
        return await self._open(interaction, event, seen=seen)

    @on_action("close")
    async def close_button(self, interaction: Interaction, event: int, draft: int, seen: str) -> Reply:
        return await self._open(interaction, event, draft=bool(draft), seen=seen, sure=True)

    @round.command(description="See the next draw before it is published")
    @app_commands.describe(event=WHICH_EVENT)
    @answered()
    async def draft(self, interaction: Interaction, event: Event | None = None) -> Reply:
        return await self._draft_or(interaction, event, "") or await self._open(
            interaction, event, draft=True
        )

    @on_action("draft")
    async def draft_page(self, interaction: Interaction, event: int, page: int) -> Reply:
        return await self._draft_or(interaction, event, "There is no draft any more.", page)

    @on_action("publish")
    async def publish(self, interaction: Interaction, event: int, round_id: int) -> Reply:
        return await self._open(
            interaction, event, seen=await self._require_draft(interaction, event, round_id)
        )

    @on_action("redraw")
    async def redraw(self, interaction: Interaction, event: int, round_id: int) -> Reply:
        return await self._open(
            interaction, event, draft=True, seen=await self._require_draft(interaction, event, round_id)
        )

    @round.command(description="Swap two players in the draft")
    @app_commands.describe(player="One player", other="The player to swap with", event=WHICH_EVENT)
    @answered()
    async def swap(
        self, interaction: Interaction, player: Player, other: Player, event: Event | None = None
    ) -> Reply:
        return await self._draft_or(
            interaction, event, await rounds.swap(*await target(interaction, event), player, other)
        )

    @round.command(description="Name the bye in the draft")
    @app_commands.describe(player="Who takes the bye", event=WHICH_EVENT)
    @answered()
    async def bye(self, interaction: Interaction, player: Player, event: Event | None = None) -> Reply:
        return await self._draft_or(
            interaction, event, await rounds.swap(*await target(interaction, event), player, None)
        )

    @round.command(description="Void the latest round, so that it can be drawn again")
    @app_commands.describe(event=WHICH_EVENT)
    @answered()
    async def void(self, interaction: Interaction, event: Event | None = None) -> Reply:
        service, actor, event_id = await target(interaction, event)
        try:
            return await rounds.void(service, actor, event_id)
        except NeedsConfirmation as question:
            return staff.sure(question, "Void the round", "void", event_id)

    @on_action("void")
    async def void_button(self, interaction: Interaction, event: int, sure: str) -> Reply:
        return await rounds.void(*await target(interaction, event), sure)

    @on_action("dead-end")
    async def dead_end(
        self, interaction: Interaction, event: int, group: int, number: int, rematch: int
    ) -> Reply:
        text = await rounds.past_dead_end(
            *await target(interaction, event), group, number, rematch=bool(rematch)
        )
        return await self._draft_or(interaction, event, text)

    @round.command(description="How good the latest draw or seating is")
    @app_commands.describe(event=WHICH_EVENT)
    @answered()
    async def report(self, interaction: Interaction, event: Event | None = None) -> Reply:
        async with viewing(interaction, event, staff=True) as scope:
            return await screens.draw_report(scope)

    @on_action("draw-report")
    async def report_page(self, interaction: Interaction, event: int, page: int) -> Reply:
        async with viewing(interaction, event, staff=True) as scope:
            return await screens.draw_report(scope, page)

    @round.command(description="Move the next league date. Later dates follow")
    @app_commands.describe(to="Such as sun 19:00; by default, the league date after", event=WHICH_EVENT)
    @answered()
    async def postpone(
        self, interaction: Interaction, to: str | None = None, event: Event | None = None
    ) -> Reply:
        return await dates.postpone(*await target(interaction, event), to)

    @round.command(description="Add a holiday, in which no round opens or closes")
    @app_commands.describe(first_day="Such as 20 dec", last_day="Such as 3 jan", event=WHICH_EVENT)
    @answered()
    async def holiday(
        self, interaction: Interaction, first_day: str, last_day: str, event: Event | None = None
    ) -> Reply:
        return await dates.add_break(*await target(interaction, event), first_day, last_day)

    @round.command(description="Give one match more time")
    @app_commands.describe(match="Type a player's name", until="Such as sun 19:00", event=WHICH_EVENT)
    @answered()
    async def extend(
        self, interaction: Interaction, match: Match, until: str, event: Event | None = None
    ) -> Reply:
        return await dates.extend(*await target(interaction, event), match, until)


async def setup(bot: Roundkeeper) -> None:
    await bot.add_cog(Draws(bot))
