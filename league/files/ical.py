"""A player's matches as a calendar file."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from engine.errors import Refusal
from engine.formats.base import players
from engine.messages import say, spell
from league.views.matches import OwnMatch


def calendar_file(own: list[OwnMatch], names: Mapping[int, str], now: datetime) -> bytes:
    """An item at each agreed time, or else at the deadline. Importing it again updates the same items."""
    from icalendar import Calendar, Event

    calendar = Calendar()
    calendar.add("prodid", "-//Roundkeeper//EN")
    calendar.add("version", "2.0")
    for event, match, start in (
        (each.event, each.match, each.match.agreed_at or each.deadline) for each in own
    ):
        if start:
            title = say(
                "{event}, {match}: {who}", event=event.name, match=match.name_within, who=players(match.seats)
            )
            title = title if match.agreed_at else say("Deadline for {match}", match=title)
            item = Event()
            item.add("uid", f"roundkeeper-{event.guild_id}-{match.id}")
            item.add("dtstamp", now)
            item.add("sequence", int(now.timestamp()) // 60)
            item.add("summary", spell(title, names))
            item.add("dtstart", start)
            item.add("dtend", start + timedelta(minutes=60 if match.agreed_at else 15))
            calendar.add_component(item)
    if not calendar.subcomponents:
        raise Refusal("None of your matches has a time or a deadline yet.")
    return bytes(calendar.to_ical())
