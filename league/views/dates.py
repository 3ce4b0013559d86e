"""The calendar as people read it."""

from dataclasses import dataclass
from datetime import date, datetime

from engine.messages import Text, say
from league.director import pacing
from league.director.timetable import Coming as Coming
from league.director.timetable import coming_rounds
from league.scope import Scope
from league.time.rhythm import how_often

STALLED = say("What comes next waits for a result, or for staff.")


@dataclass(frozen=True)
class Schedule:
    coming: list[Coming]
    pace: str
    """The setting, or "matches" where they open one by one."""
    rhythm: Text
    started: bool
    goes_on: bool
    """More dates may follow those that are listed."""
    ends_at: datetime | None
    seasons: bool
    followed: bool
    """Another stage comes after the one whose rounds these are."""
    holidays: list[tuple[date, date]]
    stalled: bool
    """The next draw waits for a result or for staff, so its date says nothing."""

    @property
    def openings(self) -> dict[tuple[int, int], datetime]:
        """By stage and round: the dates that can be relied on."""
        return {(c.stage, c.number): c.opens_at for c in self.coming if c.opens_at and not self.stalled}

    @property
    def end_name(self) -> Text:
        """What `ends_at` is."""
        if self.seasons:
            return say("The season ends")
        return say("The stage ends") if self.followed else say("Last deadline")


def holidays(scope: Scope) -> list[tuple[date, date]]:
    """The first and last day of each that is not over."""
    today = scope.now.astimezone(scope.zone).date()
    return sorted(each for each in scope.event.breaks if each[1] >= today)


async def schedule(scope: Scope, most: int) -> Schedule:
    settings, coming, started = scope.settings, await coming_rounds(scope, most + 1), bool(scope.event.stage)
    goes_on = len(coming) > most or not (started or (scope.stage.can_be_missed and scope.fixed_rounds))
    last = coming[-1].opens_at if coming else None
    ends_at = scope.calendar.deadline(last) if last else scope.event.next_at
    pace = "matches" if pacing.opens_at_once(scope) else settings.pace
    groups = await scope.groups()
    held = [g.stopped or (g.wait == "results" and pacing.is_drawn(scope, g)) for g in groups]
    paused = bool(scope.event.wait and scope.event.next_at)
    stalled = paused or (any(held) if pacing.go_together(groups) else all(held))
    return Schedule(
        coming=coming[:most],
        pace=pace,
        rhythm=how_often(scope.calendar.rhythm),
        started=started,
        goes_on=goes_on,
        ends_at=ends_at,
        seasons=scope.plan.seasons,
        followed=scope.plan.after(coming[0].stage if coming else scope.event.stage) is not None,
        holidays=holidays(scope),
        stalled=stalled,
    )
