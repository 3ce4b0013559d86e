"""Agreeing on a time, the calendar file, and reminders by direct message."""

from datetime import UTC, datetime

from discord import Interaction

from bot.answering import STALE, Cog, actor_of, on_action, typed
from bot.client import Roundkeeper
from bot.options import target, viewing
from bot.screen import Button, Field, Question, Reply, Screen, action
from engine.errors import Refusal
from league.actions import match_times as arranging
from league.actions import results
from league.files.ical import calendar_file
from league.scope import Actor


def _moment(seconds: int) -> datetime:
    if not 0 < seconds < 2**33:
        raise Refusal(STALE)
    return datetime.fromtimestamp(seconds, UTC)


class Arranging(Cog):
    @on_action("time", asks=True)
    async def ask_time(self, interaction: Interaction, event: int, match: int) -> Reply:
        async with viewing(interaction, event) as scope:
            await results.own_match(scope, match)
        zone = (await arranging.preferences(self.service, actor_of(interaction))).time_zone
        fields = [
            Field("when", "When?", "Such as fri 19:00, tomorrow 7pm or 8 jan 20:30"),
            Field("zone", "Your time zone", "A city, such as Paris. I remember it", zone, required=not zone),
        ]
        return Question(action("when", event, match), "Propose a time", fields)

    @on_action("when")
    async def read_time(self, interaction: Interaction, event: int, match: int) -> Reply:
        boxes, about = typed(interaction), await target(interaction, event)
        found, zone = await arranging.readings(*about, match, boxes.get("when", ""), boxes.get("zone", ""))
        if len(found) == 1:
            return await arranging.propose(*about, match, found[0])
        buttons = [
            Button(
                f"{each.astimezone(zone):%a %d %b, %H:%M %Z}",
                action("propose", event, match, int(each.timestamp())),
            )
            for each in found[:10]
        ]
        return Screen(["More than one time fits. Which do you mean?"], buttons=buttons)

    @on_action("propose")
    async def propose(self, interaction: Interaction, event: int, match: int, seconds: int) -> Reply:
        return await arranging.propose(*await target(interaction, event), match, _moment(seconds))

    @on_action("accept")
    async def accept(self, interaction: Interaction, event: int, match: int, seconds: int) -> Reply:
        return await arranging.accept(*await target(interaction, event), match, _moment(seconds))

    @on_action("calendar")
    async def calendar(self, interaction: Interaction, event: int) -> Reply:
        async with viewing(interaction, event) as scope:
            return Screen(
                ["Open this file to add your matches to your calendar."],
                files={"matches.ics": await calendar_file(scope)},
            )

    @on_action("dms")
    async def direct_messages(self, interaction: Interaction, guild: int, wanted: int) -> Reply:
        # A direct message can only switch them off; it has no server of its own.
        actor = actor_of(interaction) if wanted or interaction.guild_id else Actor(guild, interaction.user.id)
        await arranging.set_preferences(self.service, actor, dms=bool(wanted))
        return (
            "Your reminders now come by direct message."
            if wanted
            else "Your reminders now come in the channel."
        )


async def setup(bot: Roundkeeper) -> None:
    await bot.add_cog(Arranging(bot))
