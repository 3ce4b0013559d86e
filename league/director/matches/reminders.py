"""Reminders go to those with something to do, batched, and once."""

from collections import defaultdict
from datetime import datetime, timedelta
from itertools import chain

from engine.formats.base import players
from engine.messages import Series, Text, joined, say, sentences, some, when
from league.outbox.claims import while_same
from league.outbox.mentions import MENTIONS_PER_POST
from league.scope import Scope
from league.wording import is_named
from storage import entrants
from storage.match_rows import MATCHES, MatchRow

_HOUR = timedelta(hours=1)
_PER_POST = 8


def schedule(scope: Scope, match: MatchRow) -> dict[str, datetime]:
    """When each reminder that is still wanted falls due."""
    times: dict[str, datetime] = {}
    if not scope.settings.reminders or match.result or match.disputed_by or scope.has_boards(match):
        return times
    if match.confirm_at:
        lead = min(timedelta(minutes=scope.settings.confirm_minutes) / 4, 6 * _HOUR)
        if lead >= _HOUR / 2:
            times["unconfirmed"] = match.confirm_at - lead
    else:
        if match.agreed_at:
            times["starting"] = match.agreed_at - _HOUR / 2
        if match.deadline and match.opened_at:
            window = match.deadline - match.opened_at
            times["unreported"] = match.deadline - min(window / 4, 24 * _HOUR)
            if not match.agreed_at and window >= 72 * _HOUR:
                times["unscheduled"] = match.opened_at + window / 2
            elif match.agreed_at:
                times["unreported"] = max(times["unreported"], match.agreed_at + 2 * _HOUR)
    return {
        kind: moment.replace(microsecond=0) for kind, moment in times.items() if kind not in match.reminded
    }


def _line(scope: Scope, match: MatchRow, due: set[str]) -> Text:
    """One line for the most pressing reminder, or none if downtime has made it pointless."""
    names = players(match.seats)
    if "unconfirmed" in due and match.confirm_at:
        return say(
            "{who}: confirm or dispute the report. It stands {when}.",
            who=names,
            when=when(match.confirm_at, "R"),
        )
    if "starting" in due and match.agreed_at and match.agreed_at > scope.now:
        return say("{who}: you play {when}.", who=names, when=when(match.agreed_at, "R"))
    if match.deadline and match.deadline > scope.now:
        if "unreported" in due:
            return say("{who}: no result yet. Report it by {when}.", who=names, when=when(match.deadline))
        if "unscheduled" in due:
            return say("{who}: no time agreed yet. Play by {when}.", who=names, when=when(match.deadline))
    return ""


async def remind(scope: Scope, rows: list[MatchRow]) -> None:
    """Queue the reminders that are due, and mark them on the rows, which the caller saves."""
    gone = await entrants.inactive(scope.tx, scope.event.id)
    lines: list[tuple[MatchRow, Text, list[int]]] = []
    for match in rows:
        due = {kind for kind, moment in schedule(scope, match).items() if moment <= scope.now}
        match.reminded += tuple(sorted(due))
        silent = [seat for seat in match.seats if all(report.by != seat for report in match.reports)]
        if len(set(match.seats) - gone) > 1 and (line := _line(scope, match, due)):
            lines.append((match, line, [seat for seat in silent if seat not in gone]))
    texts: dict[int, list[Text]] = defaultdict(list)
    for _, line, seats in lines:
        for seat in seats:
            texts[seat].append(line)
    reached = await scope.direct_messages(
        {seat: joined("\n", *own[:_PER_POST]) for seat, own in texts.items()}
    )
    await _post(
        scope,
        [(m, line, rest) for m, line, seats in lines if (rest := [s for s in seats if s not in reached])],
    )


async def _post(scope: Scope, lines: list[tuple[MatchRow, Text, list[int]]], head: Text = "") -> None:
    """A match that waits for an answer has its own post, with the buttons. The others share one."""
    channels = {group.id: scope.channel_for(group) for group in await scope.groups()} if lines else {}
    batches: dict[int, list[tuple[MatchRow, Text, list[int]]]] = defaultdict(list)
    for match, line, seats in lines:
        if match.reports:
            await scope.post_about(match, "report", seats)
        elif match.offers or match.choosing:
            claim = while_same(MATCHES, match, "deadline", "agreed_at", "version")
            await scope.post_about(match, "news", seats, joined("\n", head, line), claim)
        else:
            batches[await scope.thread_of(match) or channels.get(match.group_id, 0)].append(
                (match, line, seats)
            )
    rules = scope.stage.format
    size = max(MENTIONS_PER_POST // (rules.seats * (1 if rules.boards else scope.team_size)), 1)
    for place, batch in batches.items():
        for start in range(0, len(batch), size):
            rows, texts, seated = zip(*batch[start : start + size], strict=True)
            text, told = Series("\n", (*filter(None, [head]), *texts)), dict.fromkeys(chain(*seated))
            scope.post("reminder", text, told, to=place, covers=[match.id for match in rows])


async def call_time(scope: Scope, rows: list[MatchRow]) -> None:
    """Name the matches that have no report when their timer runs out. The caller saves the rows."""
    rounds: dict[int, list[tuple[MatchRow, Text, list[int]]]] = defaultdict(list)
    for match in rows:
        if match.timer_at and match.timer_at <= scope.now:
            match.timer_at, line = (
                None,
                joined(" ", match.label or f"#{match.listed_at}", players(match.seats)),
            )
            rounds[match.round] += [] if match.reports else [(match, line, list(match.seats))]
    for number, lines in rounds.items():
        head = say("Time is up in round {n}. Still playing:", n=number)
        await _post(scope, lines, say("Time is up. Still playing:") if is_named(scope.stage.format) else head)


async def call_overdue(scope: Scope, rows: list[MatchRow]) -> None:
    """Name the matches that are held without a report past their deadline."""
    late = (m for m in rows if scope.dated and not m.reports and m.deadline and m.deadline <= scope.now)
    lines: list[tuple[MatchRow, Text, list[int]]] = [
        (
            m,
            say("{who}: the deadline has passed, and your result is still needed.", who=players(m.seats)),
            told,
        )
        for m in late
        if scope.settings.reminders and (told := [seat for seat in m.seats if seat not in m.gone])
    ]
    await _post(scope, lines)


def call_staff(scope: Scope, rows: list[MatchRow]) -> None:
    """Name the matches for which an event without dates has waited long. The caller saves the rows."""
    late = [match for match in rows if match.late_at and match.late_at <= scope.now]
    for match in late:
        match.late_at = None
    silent = [m for m in late if not m.reports and not (m.agreed_at and m.agreed_at > scope.now)]
    if silent and not scope.dated:
        names = some([players(match.seats) for match in silent], 4)
        text = say("No result had come in by {when} for {who}.", when=when(scope.now, "t"), who=names)
        scope.post("staff", sentences(text, say("Ask them, or settle it from the panel.")))
