"""Agreeing on a time, the calendar file, and reminders by direct message."""

from datetime import UTC, datetime

from discord import Interaction

from bot.interactions.inputs import STALE, actor_of, submitted_boxes
from bot.interactions.routing import Cog, on_component
from bot.rendering.screen import Button, Field, Modal, Reply, Screen, action
from engine.errors import Refusal
from engine.limits import MOST_OFFERS
from engine.messages import Text, day, joined, say
from league.actions.matches import match_times
from league.files.ical import calendar_file
from league.service import Request
from league.views import matches

_BOXES = ("when", *(f"when{n}" for n in range(2, MOST_OFFERS + 1)))


def _moment(seconds: int) -> datetime:
    if not 0 < seconds < 2**33:
        raise Refusal(STALE)
    return datetime.fromtimestamp(seconds, UTC)


class MatchTimes(Cog):
    @on_component("time", asks=True)
    async def ask_time(self, event: Request, match: int) -> Reply:
        zone = await event.read(match_times.own_zone, match)
        hint = say("A city, such as Paris. I remember it")
        fields = [
            Field("when", say("When?"), say("Such as fri 19:00, tomorrow 7pm or 8 jan 20:30")),
            *(Field(box, say("Or (optional)"), required=False) for box in _BOXES[1:]),
            Field("zone", say("Your time zone"), hint, zone, required=not zone),
        ]
        return Modal(action("when", event.event_id, match), say("Propose a time"), fields)

    @on_component("when", again="time:{}:{}")
    async def read_time(self, interaction: Interaction, event: Request, match: int) -> Reply:
        boxes = submitted_boxes(interaction)
        texts = [text for box in _BOXES if (text := boxes.get(box, "").strip())] or [""]
        found, *more = await match_times.readings(event, match, texts, boxes.get("zone", ""))
        if len(found) == 1:
            return await match_times.propose(event, match, *found, *(times[0] for times in more))
        labels = {
            int(at.timestamp()): joined(", ", day(at.date(), "short day"), f"{at:%H:%M %Z}")
            for at in found[:10]
        }
        buttons = [
            Button(label, action("propose", event.event_id, match, at)) for at, label in labels.items()
        ]
        return Screen([say("More than one time fits. Which do you mean?")], buttons=buttons)

    @on_component("propose")
    async def propose(self, event: Request, match: int, seconds: int) -> Reply:
        return await match_times.propose(event, match, _moment(seconds))

    @on_component("accept")
    async def accept(self, event: Request, match: int, seconds: int) -> Reply:
        return await match_times.accept(event, match, _moment(seconds))

    @on_component("calendar")
    async def calendar(self, event: Request) -> Reply:
        own, names, now = await event.read(matches.appointments)
        lines: list[Text] = [say("Open this file to add your matches to your calendar.")]
        if any(each.match.offers for each in own):
            lines.append(say("A time that is proposed is not in it until it has been accepted."))
        return Screen(lines, files={"matches.ics": calendar_file(own, names, now)})

    @on_component("dms")
    async def direct_messages(self, interaction: Interaction, guild: int, wanted: int) -> Reply:
        # A direct message can only switch them off; it has no server of its own.
        guild = actor_of(interaction).guild_id if wanted or interaction.guild_id else guild
        await match_times.set_preferences(self.service, guild, interaction.user.id, dms=bool(wanted))
        return (
            say("Your reminders now come by direct message.")
            if wanted
            else say("Your reminders now come in the channel.")
        )
