"""Undo is a new, audited action that puts back the rows which the last staff action changed."""

from collections import Counter
from dataclasses import dataclass

from engine.errors import Refusal
from engine.text import count, who
from league.actions import results
from league.director import field as membership
from league.director import matches as match_rows
from league.scope import Actor, Scope
from league.service import Service
from league.wording import shorten, some, summary, when
from storage import audit, entrants, events, matches, posts
from storage.audit import AUDIT, AuditRow, ChangedSince
from storage.matches import MatchRow
from storage.posts import POSTS
from storage.transaction import Change

_SHOWN = 8
_PAUSED = "No round closes or opens until you use /round next or /round postpone."


@dataclass(frozen=True)
class Preview:
    audit_id: int
    lines: list[str]


class _Rehearsed(Exception):
    """Rolls the trial run back."""

    def __init__(self, preview: Preview) -> None:
        self.preview = preview


async def preview(service: Service, actor: Actor, event_id: int) -> Preview:
    """What undoing would change, found by doing it and rolling back."""
    try:
        async with service.write(actor, event_id, staff=True) as scope:
            entry = await _last(scope)
            heading = f"The last staff action, {when(entry.at, 'R')}: {shorten(entry.text, 600)}"
            raise _Rehearsed(Preview(entry.id, [heading, *await _reverse(scope, entry)]))
    except _Rehearsed as rehearsed:
        return rehearsed.preview


async def undo(service: Service, actor: Actor, event_id: int, audit_id: int) -> str:
    async with service.turn(event_id), service.write(actor, event_id, staff=True) as scope:
        entry = await _last(scope)
        if entry.id != audit_id:
            raise Refusal("That is no longer the last staff action. Use /undo again.")
        await _reverse(scope, entry)
        text = f"Staff undid this: {shorten(entry.text, 600)}"
        scope.log(text)
        if any(change.table == "posts" for change in entry.journal):
            scope.post("notice", text=text)
        entry.changes = None
        await AUDIT.save(scope.tx, entry)
        return f"{text} {_PAUSED}" if scope.event.paused else text


async def _last(scope: Scope) -> AuditRow:
    if entry := await audit.last_undoable(scope.tx, scope.event.id):
        return entry
    raise Refusal("There is no staff action to undo.")


def _ids(journal: list[Change], table: str) -> list[int]:
    return list(dict.fromkeys(change.id for change in journal if change.table == table))


async def _matches(scope: Scope, ids: list[int]) -> dict[int, MatchRow]:
    return {row.id: row for row in await matches.among(scope.tx, scope.event.id, ids)}


async def _reverse(scope: Scope, entry: AuditRow) -> list[str]:
    """Put the rows back, correct the posts, and describe the difference."""
    tx, journal, was = scope.tx, entry.journal, scope.event
    tx.journal = None
    before = await _matches(scope, _ids(journal, "matches"))
    statuses = {row.id: row for row in await entrants.among(tx, was.id, _ids(journal, "entrants"))}
    try:
        await audit.reverse(tx, journal)
    except ChangedSince:
        raise _too_late(entry) from None
    event = await events.get(tx, was.guild_id, was.id)
    assert event is not None
    scope.event = event
    scope.reload_settings()
    after = await _matches(scope, _ids(journal, "matches"))
    if not await _is_whole(scope, journal, list(after.values())):
        raise _too_late(entry)
    lines = _match_lines(before, after)
    remaining = {row.id: row for row in await entrants.among(tx, was.id, statuses)}
    lines += _player_lines(statuses, remaining)
    if event.next_at != was.next_at and event.next_at:
        lines.append(f"The next date is {when(event.next_at)} again.")
    # Undoing must not set off what was just taken back, nor close a round on a date that has passed meanwhile.
    moved = (event.stage, event.round, event.status) != (was.stage, was.round, was.status)
    overdue = event.next_at is not None and event.next_at <= scope.now
    reopened = any(match.state == "open" and match.id not in before for match in after.values())
    if (moved and not scope.dated) or (overdue and (moved or reopened or event.next_at != was.next_at)):
        event.paused = True
        lines.append(_PAUSED)
    await _correct_posts(scope, journal, before | after)
    await match_rows.save(scope, *after.values(), posted=False)
    await match_rows.save(scope, *await matches.in_state(tx, event.id, "open"), posted=False)
    for group in await scope.groups() if after or statuses else ():
        if not scope.rules(group).has_fixtures:
            await membership.mend(scope, group, "correction" if after else "leaver")
    scope.stir()
    return lines


def _too_late(entry: AuditRow) -> Refusal:
    return Refusal(
        f"This cannot be undone, because what it touched has changed since: {shorten(entry.text, 600)} "
        "Mend it directly, with /result set, /player or /round void."
    )


async def _is_whole(scope: Scope, journal: list[Change], restored: list[MatchRow]) -> bool:
    """Whether what has happened since still fits: nobody removed is seated, no closed round is reopened."""
    tx, event = scope.tx, scope.event
    for change in journal:
        if (
            change.table == "entrants"
            and change.before is None
            and await matches.is_seated(tx, event.id, change.id)
        ):
            return False
        member = change.after if change.table == "members" and change.before is None else None
        if member and await matches.of_entrant(tx, member["group_id"], member["entrant_id"]):
            return False
    open_rounds = {(row.group_id, row.number) for row in await matches.rounds_in(tx, event.id, "open")}
    reached = {group.id: group.round for group in await scope.groups()}
    return all(
        (match.group_id, match.round) in open_rounds
        if match.state == "open"
        else match.state == "done" or match.round > reached.get(match.group_id, match.round)
        for match in restored
    )


def _match_lines(before: dict[int, MatchRow], after: dict[int, MatchRow]) -> list[str]:
    lines = [
        f"Round {number} {verb} {count(size, 'match', 'matches')}."
        for verb, rows, others in (("loses", before, after), ("gets back", after, before))
        for number, size in Counter(row.round for row in rows.values() if row.id not in others).items()
    ]
    changed = [
        row
        for row in after.values()
        if row.id in before and summary(row.match) != summary(before[row.id].match)
    ]
    lines += [
        f"Round {row.round} goes back to: {summary(row.match)}{'' if row.result else ', without a result'}."
        for row in changed
    ]
    return lines if len(lines) <= _SHOWN else [*lines[:_SHOWN], f"…and {len(lines) - _SHOWN} more."]


def _player_lines(before: dict[int, entrants.EntrantRow], after: dict[int, entrants.EntrantRow]) -> list[str]:
    removed = [row.name for row in before.values() if row.id not in after]
    lines = [f"This removes {some(removed)}."] if removed else []
    changed = [row for row in after.values() if row.status != before[row.id].status]
    words = {"active": "playing", "left": "out"}
    return lines + [
        f"{who(row.id)} is {words.get(row.status, row.status)} again." for row in changed[:_SHOWN]
    ]


async def _correct_posts(scope: Scope, journal: list[Change], touched: dict[int, MatchRow]) -> None:
    for post_id in _ids(journal, "posts"):
        post = await posts.get(scope.tx, post_id)
        if post and post.kind != "card":
            post.undone = True
            post.wanted += 1
            if post.tried_at is None:
                post.shown = post.wanted
            await POSTS.save(scope.tx, post)
    for match in touched.values():
        if match.opened_at or match.reports:
            await match_rows.outdate_posts(scope, match)
    for group_id, since in {
        match.group_id: match.round for match in touched.values() if match.result
    }.items():
        await results.outdate_standings(scope, group_id, scope.event.stage, since)
    await scope.outdate_current()
    for kind in ("finish", "dead-end"):
        await scope.outdate(kind)
