"""Changing a match, so that its posts and its next wake-up always follow it."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import Any

from engine.model import Pairing, Result
from league.director.matches import reminders
from league.outbox.post_sizes import matches_per_page
from league.scope import Scope
from storage import posts, resources
from storage.events import GroupRow
from storage.match_rows import MATCHES, MatchRow

_DRAWN = ("group_id", "round", "number", "key", "kind", "seats", "label", "choosing", "reasons")


def _drawn(
    group: GroupRow, number: int, pairings: Iterable[Pairing], first: int = 1
) -> Iterator[tuple[Any, ...]]:
    """The values of `_DRAWN` for each match of a round, games first."""
    for n, p in enumerate(sorted(pairings, key=lambda pairing: pairing.kind != "game"), first):
        yield group.id, number, n, p.key or f"{number}.{n}", p.kind, p.seats, p.label, p.choosing, p.reasons


def new_rows(
    scope: Scope, group: GroupRow, number: int, pairings: Iterable[Pairing], first: int = 1
) -> list[MatchRow]:
    return [
        MatchRow(event_id=scope.event.id, state="draft", **dict(zip(_DRAWN, values, strict=True)))
        for values in _drawn(group, number, pairings, first)
    ]


async def add_fixtures(scope: Scope, groups: Iterable[tuple[GroupRow, Iterable[Iterable[Pairing]]]]) -> None:
    """Each group comes with its rounds. A season can have hundreds of thousands, so they never become rows."""
    rows = [
        values
        for group, rounds in groups
        for number, pairings in enumerate(rounds, 1)
        for values in _drawn(group, number, pairings)
    ]
    model = MatchRow(
        event_id=scope.event.id, state="fixture", group_id=0, round=0, number=0, key="", kind="game", seats=()
    )
    await MATCHES.add_alike(scope.tx, model, _DRAWN, rows)


def set_due(scope: Scope, match: MatchRow) -> None:
    moments = []
    if match.state in ("open", "fixture") and scope.event.status == "live":
        moments = [
            *reminders.schedule(scope, match).values(),
            match.confirm_at,
            match.timer_at,
            match.late_at,
            match.show_up_at,
            match.proposed_at,
        ]
        if (match.extended or not scope.dated) and match.deadline and match.deadline > scope.now:
            moments.append(match.deadline)
    match.due_at = min(filter(None, moments), default=None)


async def save(scope: Scope, *rows: MatchRow, posted: bool = True) -> None:
    """With `posted`, the posts that show these matches are edited."""
    for match in rows:
        set_due(scope, match)
    await MATCHES.save(scope.tx, *rows)
    if posted:
        for match in rows:
            await outdate_posts(scope, match)


async def outdate_posts(scope: Scope, match: MatchRow) -> None:
    await posts.outdate_match(scope.tx, match, matches_per_page(scope))


def settle(scope: Scope, match: MatchRow, result: Result, *, walkover: bool = False) -> None:
    """Give a match its result. The caller saves it."""
    match.result, match.state, match.confirm_at, match.choosing = result, "done", None, 0
    match.settled_at, match.walkover, match.show_up_at = match.settled_at or scope.now, walkover, None
    match.by_policy = False


def unsettle(match: MatchRow) -> None:
    match.result, match.settled_at, match.walkover, match.by_policy = None, None, False, False
    match.state = "open" if match.kind == "game" else "done"


def note_gone(match: MatchRow, gone: set[int]) -> None:
    match.gone = tuple(seat for seat in match.seats if seat in gone)
    if not match.begun:
        match.conceded = tuple(seat for seat in match.seats if seat in gone or seat in match.conceded)
    # Whoever stayed has been promised the match, and need not show up for it.
    if match.conceded:
        match.show_up_at = None


def clear_reports(match: MatchRow) -> None:
    """Without a report, whoever has gone concedes. The caller saves the match."""
    match.reports, match.confirm_at = (), None
    note_gone(match, set(match.gone))


def remind_again(match: MatchRow, kind: str) -> None:
    """What this reminder was about has changed, so it may be sent once more. The caller saves the match."""
    match.reminded = tuple(each for each in match.reminded if each != kind)


def walkover(match: MatchRow, gone: set[int]) -> Result | None:
    """The forfeit, if too few of an unreported match's players are left to play it."""
    places = tuple(int(seat not in gone) for seat in match.seats)
    return Result(places) if sum(places) < 2 and not match.begun else None


def needs_showing_up(scope: Scope, match: MatchRow) -> bool:
    """Whether one of its players has yet to say that they are here."""
    asked = scope.settings.show_up_minutes and not scope.dated and match.state == "open"
    asked = asked and not scope.has_boards(match)
    awaited = len(match.seats) == 2 and len(match.here) < 2 and not (match.reports or match.conceded)
    return bool(asked and awaited)


def start_show_up(scope: Scope, match: MatchRow) -> None:
    span = timedelta(minutes=scope.settings.show_up_minutes)
    match.show_up_at = scope.now + span if needs_showing_up(scope, match) else None


def start_over(match: MatchRow) -> None:
    """Forget what its players have said and agreed."""
    match.reports, match.disputed_by, match.confirm_at = (), None, None
    match.gone = match.conceded = match.away = ()
    match.offer(None, ())
    match.agreed_at, match.so_far = None, ()
    match.reminded = ()
    match.version += 1


async def reseat(scope: Scope, match: MatchRow, seats: tuple[int, ...]) -> None:
    """Change who plays. What the former players reported or agreed no longer holds, nor does their thread."""
    match.seats, match.here = seats, tuple(seat for seat in match.here if seat in seats)
    start_over(match)
    start_show_up(scope, match)
    await save(scope, match)
    if thread := await resources.thread_of(scope.tx, match.event_id, match.id):
        thread.wanted = False
        await resources.RESOURCES.save(scope.tx, thread)
    await ask_for_thread(scope, match)


async def ask_for_thread(scope: Scope, match: MatchRow) -> None:
    """Boards share that of their match."""
    if scope.settings.threads and match.state == "open" and not match.board:
        scope.post("thread", "", match.seats, about=(match.id, 0), to=await scope.channel_of(match))


async def ask_for_seat(scope: Scope, group: GroupRow, match: MatchRow) -> None:
    """Ask whoever is to choose, unless a post with working buttons does so already."""
    if match.choosing and (choice := scope.rules(group).choice(match.match)):
        await scope.flush()
        if not await posts.exists(scope.tx, match.event_id, "choice", match.id, match.version):
            await scope.post_about(match, "choice", [choice.entrant])
