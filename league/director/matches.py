"""Saving a match, so that its posts and its next wake-up always follow it."""

from engine.model import Pairing, Result
from league.director import reminders
from league.scope import Scope
from storage import posts
from storage.events import GroupRow
from storage.matches import MATCHES, MatchRow


def matches_per_post(scope: Scope) -> int:
    """Few enough to read on a phone, and to stay within Discord's limits with the longest names."""
    return 5 if scope.format.at_tables else 16


def new_rows(
    scope: Scope, group: GroupRow, number: int, pairings: tuple[Pairing, ...], *, fixtures: bool
) -> list[MatchRow]:
    return [
        MatchRow(
            event_id=scope.event.id,
            group_id=group.id,
            round=number,
            number=position,
            kind=pairing.kind,
            seats=pairing.seats,
            label=pairing.label,
            choosing=pairing.choosing,
            reasons=pairing.reasons,
            state="fixture" if fixtures else "draft",
        )
        for position, pairing in enumerate(sorted(pairings, key=lambda pairing: pairing.kind != "game"), 1)
    ]


def set_due(scope: Scope, match: MatchRow) -> None:
    moments = []
    if match.state in ("open", "fixture") and scope.event.status == "live":
        moments = list(reminders.schedule(scope, match).values())
        if match.confirm_at:
            moments.append(match.confirm_at)
        if match.extended and match.deadline and match.deadline > scope.now:
            moments.append(match.deadline)
    match.due_at = min(moments, default=None)


async def save(scope: Scope, *rows: MatchRow, posted: bool = True) -> None:
    """With `posted`, the posts that show these matches are edited."""
    for match in rows:
        set_due(scope, match)
    await MATCHES.save(scope.tx, *rows)
    for match in rows if posted else ():
        await outdate_posts(scope, match)


async def outdate_posts(scope: Scope, match: MatchRow) -> None:
    part = (match.number - 1) // matches_per_post(scope)
    await posts.outdate_match(scope.tx, scope.event.id, match.id, match.group_id, match.round, part)


def settle(scope: Scope, match: MatchRow, result: Result) -> None:
    """Give a match its result. The caller saves it."""
    match.result, match.state, match.confirm_at, match.choosing = result, "done", None, 0
    if not scope.dated or scope.event.held:
        scope.stir()


def remind_again(match: MatchRow, kind: str) -> None:
    """What this reminder was about has changed, so it may be sent once more. The caller saves the match."""
    match.reminded = tuple(each for each in match.reminded if each != kind)


def walkover(match: MatchRow, gone: set[int]) -> Result | None:
    """The forfeit, if too few of an unreported match's players are left to play it."""
    places = tuple(int(seat not in gone) for seat in match.seats)
    return Result(places) if sum(places) < 2 and not match.reports else None


def reseat(match: MatchRow, seats: tuple[int, ...]) -> None:
    """Change who plays. What the former players reported or agreed no longer holds."""
    match.seats, match.reports, match.disputed_by, match.confirm_at = seats, (), None, None
    match.proposed_by = match.proposed_at = match.agreed_at = None
    match.thread_id, match.reminded = None, ()
    match.version += 1
