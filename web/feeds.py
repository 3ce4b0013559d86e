"""Calendars to subscribe to: the event's, and each player's."""

from engine.messages import Text, joined, say, shown_name
from engine.text import digest
from league.files.ical import Item, calendar_of, match_item
from league.views.public.visit import Visit
from web.documents.event import end_of
from web.documents.people import person_at
from web.rendering import words_of


def _opening(visit: Visit, stage: int, number: int) -> Text:
    if visit.event.seasons:
        return say("Season {season}, round {n} opens", season=stage, n=number)
    return say("Round {n} opens", n=number)


def _league_dates(visit: Visit, uid: str) -> list[Item]:
    schedule, name, plain = visit.schedule, visit.event.name, words_of(visit).plain
    items = [
        Item(f"{uid}-{stage}-{number}", plain(joined(": ", name, _opening(visit, stage, number))), at)
        for (stage, number), at in schedule.openings.items()
    ]
    if end := end_of(visit):
        stage = schedule.coming[0].stage if schedule.coming else visit.card.progress.stage
        items.append(Item(f"{uid}-{stage}-end", plain(joined(": ", name, schedule.end_name)), end))
    return items


async def calendar(visit: Visit, entrant: int | None, *, is_team: bool) -> bytes:
    """The league dates. With them, somebody's matches, or else every match that has an agreed time."""
    person = person_at(visit, entrant, is_team=is_team) if entrant else None
    uid, name, plain = f"roundkeeper-{digest(visit.address)}", visit.event.name, words_of(visit).plain
    matches = [
        match_item(f"{uid}-match-{match.id}", name, match, start, plain)
        for match, start in await visit.appointments(person)
    ]
    title = plain(joined(": ", name, shown_name(person.name) if person else ""))
    return calendar_of([*_league_dates(visit, uid), *matches], visit.now, title)
