"""League dates. They are counted on the event's own wall clock, so 19:00 stays 19:00 all year."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from league.time.rhythm import Rhythm


@dataclass(frozen=True)
class Calendar:
    first: datetime
    rhythm: Rhythm
    zone: ZoneInfo
    breaks: tuple[tuple[date, date], ...] = ()

    def in_break(self, moment: datetime) -> bool:
        day = moment.astimezone(self.zone).date()
        return any(start <= day <= end for start, end in self.breaks)

    def after(self, moment: datetime) -> datetime:
        """The next league date."""
        return next(each for each in self._beats(moment) if each > moment and not self.in_break(each))

    def deadline(self, opening: datetime) -> datetime:
        """The end of a round: the next league date that leaves at least half the usual time to play."""
        candidate = self.after(opening)
        before = next(each for each in self._beats(candidate, -1) if each < candidate)
        return candidate if candidate - opening >= (candidate - before) / 2 else self.after(candidate)

    def onwards(self, opening: datetime) -> Iterator[datetime]:
        """This date, and those that follow if every round opens on time."""
        while True:
            yield opening
            opening = self.deadline(opening)

    def _beats(self, start: datetime, step: int = 1) -> Iterator[datetime]:
        first = self.first.astimezone(self.zone)
        for offset in count(0, step):
            day = start.astimezone(self.zone).date() + timedelta(days=offset)
            if self.rhythm.falls_on(day, first.date()):
                yield datetime.combine(day, first.time(), self.zone).astimezone(UTC)
