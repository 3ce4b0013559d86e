"""A player's matches as a calendar file."""

from datetime import timedelta

from engine.errors import Refusal
from engine.text import spell
from league.actions import match_times as arranging
from league.actions import results
from league.scope import Scope
from league.wording import players
from storage import entrants


async def calendar_file(scope: Scope) -> bytes:
    """An entry at each agreed time, or else at the deadline. Importing it again updates the same entries."""
    from icalendar import Calendar, Event

    names, calendar = await entrants.directory(scope.tx, scope.event.id), Calendar()
    calendar.add("prodid", "-//Roundkeeper//EN")
    calendar.add("version", "2.0")
    for match in await results.unsettled(scope):
        if start := match.agreed_at or await arranging.deadline_of(scope, match):
            title = (
                f"{scope.event.name}, round {match.round}: {spell(players(match.seats), names.__getitem__)}"
            )
            entry = Event()
            entry.add("uid", f"roundkeeper-{scope.event.guild_id}-{match.id}")
            entry.add("dtstamp", scope.now)
            entry.add("sequence", int(scope.now.timestamp()) // 60)
            entry.add("summary", title if match.agreed_at else f"Deadline for {title}")
            entry.add("dtstart", start)
            entry.add("dtend", start + timedelta(minutes=60 if match.agreed_at else 15))
            calendar.add_component(entry)
    if not calendar.subcomponents:
        raise Refusal("None of your matches has a time or a deadline yet.")
    return bytes(calendar.to_ical())
