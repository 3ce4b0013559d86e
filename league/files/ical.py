"""Matches and dates as a calendar."""

from collections.abc import Callable, Iterable, Mapping
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from engine.errors import Refusal
from engine.formats.base import players
from engine.messages import Text, say, spell
from league.views.matches import MatchView, OwnMatch


class Item(NamedTuple):
    uid: str
    """Importing it again updates the same item."""
    title: str
    start: datetime
    minutes: int = 15


def match_item(uid: str, event: str, match: MatchView, start: datetime, words: Callable[[Text], str]) -> Item:
    """At its agreed time, or else at its deadline."""
    title = say("{event}, {match}: {who}", event=event, match=match.name_within, who=players(match.seats))
    if match.agreed_at:
        return Item(uid, words(title), start, 60)
    return Item(uid, words(say("Deadline for {match}", match=title)), start)


def calendar_of(items: Iterable[Item], now: datetime, feed: str = "") -> bytes:
    """`feed` is the name of one that people subscribe to."""
    from icalendar import Calendar, Event

    calendar = Calendar()
    calendar.add("prodid", "-//Roundkeeper//EN")
    calendar.add("version", "2.0")
    if feed:
        calendar.add("x-wr-calname", feed)
        calendar.add("x-published-ttl", "PT1H")
    for uid, title, start, minutes in items:
        item = Event()
        item.add("uid", uid)
        item.add("dtstamp", now)
        item.add("sequence", int(now.timestamp()) // 60)
        item.add("summary", title)
        item.add("dtstart", start)
        item.add("dtend", start + timedelta(minutes=minutes))
        calendar.add_component(item)
    return bytes(calendar.to_ical())


def calendar_file(own: list[OwnMatch], names: Mapping[int, str], now: datetime) -> bytes:
    """A player's own matches."""
    words = partial(spell, names=names)
    items = [
        match_item(
            f"roundkeeper-{each.event.guild_id}-{each.match.id}", each.event.name, each.match, start, words
        )
        for each in own
        if (start := each.match.agreed_at or each.deadline)
    ]
    if not items:
        raise Refusal("None of your matches has a time or a deadline yet.")
    return calendar_of(items, now)
