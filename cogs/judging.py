"""Calling a judge, taking the call, `/player warn` and `/player show`."""

from discord import Interaction, app_commands

from bot.interactions.inputs import one_chosen, submitted_boxes
from bot.interactions.options import Event, Player, about
from bot.interactions.routing import Cog, answered, on_component
from bot.rendering.screen import Button, Reply, Screen, action
from bot.screens import judging as screens
from engine.limits import MAX_REASON
from engine.messages import say
from league.actions.matches import extensions, judging
from league.service import Request
from league.views import judging as views
from league.views.judging import Level


class Judging(Cog):
    joins = "player"

    @on_component("call")
    async def call(self, event: Request, match: int) -> Reply:
        return await judging.call(event, match)

    @on_component("desk")
    async def desk(self, event: Request, calls_first: int) -> Reply:
        return screens.desk(await event.read(views.desk), calls_first=bool(calls_first))

    @on_component("claim")
    async def claim(
        self, interaction: Interaction, event: Request, call: int = 0, take_over: int = 0
    ) -> Reply:
        call = call or one_chosen(interaction)
        if other := await judging.take_call(event, call, take_over=bool(take_over)):
            return screens.taken(event.event_id, call, other)
        return screens.claimed(await event.read(views.claimed, call))

    @on_component("more-time")
    async def more_time(self, event: Request, call: int) -> Reply:
        match = (await event.read(views.open_call, call)).match_id
        text = await extensions.extend(event, match, None, screens.MORE_MINUTES)
        return screens.claimed(await event.read(views.claimed, call)).below(text)

    @on_component("call-done")
    async def done(self, event: Request, call: int) -> Reply:
        text = await judging.close(event, call)
        return screens.desk(await event.read(views.desk)).below(text)

    @app_commands.command(description="Judges: give a caution or a warning, which the next judge sees")
    @app_commands.describe(
        player="Start typing a name",
        reason="They see this, and so do judges and staff",
        level="A warning, unless you choose caution",
    )
    @answered()
    async def warn(
        self,
        interaction: Interaction,
        player: Player,
        reason: app_commands.Range[str, 1, MAX_REASON],
        level: Level = "warning",
        event: Event | None = None,
    ) -> Reply:
        return await self._warn(await about(interaction, event), player, level, reason)

    async def _warn(self, event: Request, player: str | int, level: Level, reason: str) -> Screen:
        text, entrant = await judging.warn(event, player, level, reason)
        lines = screens.sanction_lines((await event.read(views.record, entrant)).sanctions)
        call = await event.read(views.own_call)
        back = (
            [Button(say("Back to the call"), action("claim", event.event_id, call), "primary")]
            if call
            else []
        )
        return Screen([text, "", *lines], buttons=back)

    @on_component("unwarn")
    async def take_back(self, interaction: Interaction, event: Request, entrant: int) -> Reply:
        text = await judging.take_back(event, entrant, one_chosen(interaction))
        return screens.record(await event.read(views.record, entrant)).below(text)

    @on_component("warn-form", asks=True)
    async def warn_form(self, interaction: Interaction, event: Request, entrant: int = 0) -> Reply:
        return screens.warn_form(*await event.read(views.to_warn, entrant or one_chosen(interaction)))

    @on_component("warn", again="warn-form:{}:{}")
    async def warned(self, interaction: Interaction, event: Request, entrant: int) -> Reply:
        boxes = submitted_boxes(interaction)
        level: Level = "warning" if boxes.get("level") == "warning" else "caution"
        return await self._warn(event, entrant, level, boxes.get("reason", ""))

    @app_commands.command(
        description="Judges: a player's cautions and warnings, and the answers that you may see"
    )
    @app_commands.describe(player="Start typing a name")
    @answered()
    async def show(self, interaction: Interaction, player: Player, event: Event | None = None) -> Reply:
        return screens.record(await (await about(interaction, event)).read(views.record, player))
