"""Calendars to subscribe to: the event's, and each player's."""

from engine.messages import Text, joined, say
from engine.text import digest
from league.files.ical import Item, calendar_of, match_item
from league.views.dates import Coming
from league.views.public.visit import Visit
from league.visitors import NotFound
from web.documents.event import end_of
from web.rendering import words_of


def _opening(visit: Visit, coming: Coming) -> Text:
    if visit.event.seasons:
        return say("Season {season}, round {n} opens", season=coming.stage, n=coming.number)
    return say("Round {n} opens", n=coming.number)


def _league_dates(visit: Visit, uid: str) -> list[Item]:
    schedule, name, plain = visit.schedule, visit.event.name, words_of(visit).plain
    items = [
        Item(f"{uid}-{each.stage}-{each.number}", plain(joined(": ", name, _opening(visit, each))), at)
        for each in schedule.coming
        if (at := each.opens_at) and not schedule.stalled
    ]
    if end := end_of(visit):
        stage = schedule.coming[0].stage if schedule.coming else visit.card.progress.stage
        items.append(Item(f"{uid}-{stage}-end", plain(joined(": ", name, schedule.end_name)), end))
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
    return calendar_of([*_league_dates(visit, uid), *matches], visit.now, title)
