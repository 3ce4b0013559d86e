"""Calendars to subscribe to: the event's, and each player's."""

from engine.messages import Text, joined, say
from engine.text import digest
from league.files.ical import Item, calendar_of, match_item
from league.views.public.visit import Visit
from league.visitors import NotFound
from web.rendering import words_of


async def _league_dates(visit: Visit, uid: str) -> list[Item]:
    schedule, name, plain = await visit.schedule(), visit.event.name, words_of(visit).plain
    if schedule.stalled or not visit.event.live:
        return []
    items = [
        Item(
            f"{uid}-{c.stage}-{c.number}", plain(say("{event}: round {n} opens", event=name, n=c.number)), at
        )
        for c in schedule.coming
        if (at := c.opens_at)
    ]
    if schedule.ends_at and schedule.pace == "dates" and not schedule.goes_on:
        last: Text = say("{event}: last deadline", event=name)
        stage = schedule.coming[0].stage if schedule.coming else visit.card.progress.stage
        items.append(Item(f"{uid}-{stage}-end", plain(last), schedule.ends_at))
    return items


async def calendar(visit: Visit, entrant: int | None, *, is_team: bool) -> bytes:
    """The league dates. With them, somebody's matches, or else every match that has an agreed time."""
    person = visit.people.get(entrant or 0)
    if entrant and (person is None or person.is_team != is_team):
        raise NotFound
    uid, name, plain = f"roundkeeper-{digest(visit.address)}", visit.event.name, words_of(visit).plain
    matches = [
        match_item(f"{uid}-match-{match.id}", name, match, start, plain)
        for match, start in await visit.appointments(person)
    ]
    title = plain(joined(": ", name, person.name if person else ""))
    return calendar_of([*await _league_dates(visit, uid), *matches], visit.now, title)
