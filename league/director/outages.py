"""Giving back the time in which nobody could report, confirm or check in."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from engine.messages import Text, say, sentences, when
from league.access.actors import System
from league.director import dates
from league.director.align import align
from league.director.matches import match_state, reminders
from league.outbox.claims import while_same
from league.scope import Scope
from league.service import Request, Service
from league.wording import the_match
from storage import entrants, matches, outages
from storage.events import EVENTS
from storage.match_rows import MATCHES, MatchRow
from storage.outages import Heartbeat

_LEAST_IN_A_LEAGUE, _LEAST_IN_A_SITTING = timedelta(hours=1), timedelta(minutes=10)
_MOST = timedelta(days=1)


@dataclass(frozen=True)
class _Outage:
    since: datetime
    until: datetime
    least: timedelta
    """Time enough to hear that the bot is back, and to answer."""

    def cut_short(self, moment: datetime | None, most: timedelta) -> bool:
        """Whether that moment fell in it, or leaves less than half of the time that would be given back."""
        length = self.until - self.since
        reach = max(min(length, self.least / 2), min(length, most) / 2)
        return moment is not None and self.since < moment < self.until + reach

    def made_up_by(self, most: timedelta) -> datetime:
        """As long again as it lasted, within bounds, to the next whole minute."""
        moment = self.until + max(min(self.until - self.since, most), self.least)
        return moment + timedelta(seconds=-moment.second % 60)

    @property
    def apology(self) -> Text:
        since, until = when(self.since, "f"), when(self.until, "f")
        return say("I could not be reached from {a} to {b}, so there is more time.", a=since, b=until)


async def note_heartbeat(service: Service, beat: Heartbeat) -> None:
    async with service.database.write() as tx:
        await outages.set_heartbeat(tx, beat)


async def make_up_for(service: Service, guild_id: int, since: datetime) -> None:
    """For a server that has not reached the bot from then until now. What has been moved is not moved again."""
    async with service.database.read() as tx:
        reach = min(service.now() - since, _MOST / 2)
        affected = await outages.events_due_between(tx, guild_id, since, service.now() + reach)
    for event_id in affected:
        await Request(service, System(guild_id), event_id).change(_make_up, since)


async def _make_up(scope: Scope, since: datetime) -> None:
    outage = _Outage(since, scope.now, _LEAST_IN_A_LEAGUE if scope.dated else _LEAST_IN_A_SITTING)
    told = await _move_date(scope, outage)
    await _move_matches(scope, outage, told)
    await align(scope)


async def _move_date(scope: Scope, outage: _Outage) -> set[int]:
    """Returns who was told. A date on which nobody stands to lose anything stays, and its round opens late."""
    event, for_check_in = scope.event, timedelta(minutes=scope.settings.check_in_minutes)
    if not outage.cut_short(event.next_at, _MOST) or event.request or event.wait:
        return set()
    still_open = await matches.in_state(scope.tx, event.id, "open") if scope.dated else []
    playing = [m for m in still_open if not m.disputed_by and outage.cut_short(m.deadline, _MOST)]
    field = {each.id for each in await entrants.field(scope.tx, event.id)}
    here = await entrants.present(scope.tx, event.id) if event.checking_in else field
    if not playing and not (field - here and outage.cut_short(event.next_at, for_check_in)):
        return set()
    moment, was_checking_in = outage.made_up_by(_MOST if playing else for_check_in), event.checking_in
    if scope.dated and scope.calendar.in_break(moment):
        moment = scope.calendar.after(moment)
    await dates.set_date(scope, moment)
    await _count_as_reminder(scope, [match.id for match in playing])
    again = was_checking_in and not event.checking_in
    text = sentences(
        outage.apology,
        say("Results are now due {when}.", when=when(moment)) if playing else "",
        say("Check-in now ends {when}.", when=when(moment)) if event.checking_in else "",
        say("Check-in opens anew before then, and everybody has to check in again.") if again else "",
    )
    # A check-in's end is the start of the next round, which everybody waits for.
    told = field if was_checking_in else field & {seat for match in playing for seat in match.seats}
    scope.post("notice", scope.log(text), sorted(told), claim=while_same(EVENTS, event, "next_at", "status"))
    return told


async def _count_as_reminder(scope: Scope, match_ids: list[int]) -> None:
    """The notice gives the deadline, so no reminder of it need follow at once."""
    rows = await matches.among(scope.tx, scope.event.id, match_ids)
    for match in rows:
        due = (kind for kind, at in reminders.schedule(scope, match).items() if at <= scope.now)
        match.reminded += tuple(kind for kind in due if kind in ("unreported", "unscheduled"))
    await match_state.save(scope, *rows, posted=False)


async def _move_matches(scope: Scope, outage: _Outage, told: set[int]) -> None:
    """For those who have just been `told`, it is enough that a report's post shows its new time."""
    tx, event = scope.tx, scope.event
    most = _MOST if scope.dated else timedelta(minutes=scope.settings.confirm_minutes)
    moment, moved = outage.made_up_by(most), False
    for match in [
        *await matches.in_state(tx, event.id, "open"),
        *(each for each in await matches.timed(tx, event.id) if each.state == "fixture"),
    ]:
        if outage.cut_short(match.late_at, most):
            # Staff is not called about a result that nobody could send.
            match.late_at = moment
            await match_state.save(scope, match, posted=False)
        if outage.cut_short(match.show_up_at, timedelta(minutes=scope.settings.show_up_minutes)):
            match_state.start_show_up(scope, match)
            await match_state.save(scope, match)
            awaited = (seat for seat in match.seats if seat not in match.here)
            await scope.post_about(
                match, "news", awaited, outage.apology, while_same(MATCHES, match, "seats")
            )
        # Any other deadline is the event's date.
        own = (match.extended or not scope.dated) and outage.cut_short(match.deadline, most)
        if match.disputed_by or not (own or outage.cut_short(match.confirm_at, most)):
            continue
        if own:
            match.deadline = moment
        if outage.cut_short(match.confirm_at, most):
            closes = (
                match.deadline if scope.dated and match.deadline and match.deadline > scope.now else moment
            )
            match.confirm_at = min(moment, closes)
        await match_state.save(scope, match)
        if not scope.has_boards(match) and (own or not told.issuperset(match.teams or match.seats)):
            await _tell(scope, outage, match)
        moved = True
    if moved and not told:
        scope.log(outage.apology)


async def _tell(scope: Scope, outage: _Outage, match: MatchRow) -> None:
    if match.reports:
        silent = (seat for seat in match.seats if all(report.by != seat for report in match.reports))
        await scope.post_about(match, "report", silent, outage.apology)
    elif match.deadline:
        more = say(
            "{who} now has until {when}.", who=the_match(match.seats, first=True), when=when(match.deadline)
        )
        claim = while_same(MATCHES, match, "seats", "deadline", "gone", until=match.deadline)
        await scope.post_about(match, "news", match.seats, sentences(outage.apology, more), claim)
