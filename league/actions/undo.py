"""Undo is a new, audited action that puts back the rows which the last staff action changed."""

from collections import Counter
from dataclasses import dataclass

from engine.errors import Refusal
from engine.messages import Series, Text, plural, say, sentences, some, when, who
from league.director import matches as match_rows
from league.director import opening, orders, seats
from league.scope import Scope
from league.service import Request
from league.wording import summary
from storage import audit, entrants, events, journal, matches, posts
from storage.audit import AUDIT, AuditRow
from storage.entrants import EntrantRow
from storage.matches import MatchRow
from storage.posts import POSTS
from storage.transaction import Change

_SHOWN = 8
_PAUSED = say("No round closes or opens until you use /round next or /round postpone.")
_STATUSES = {
    "active": say("playing"),
    "waiting": say("waiting"),
    "left": say("out"),
    "dropped": say("dropped"),
    "disqualified": say("disqualified"),
    "replaced": say("replaced"),
}


@dataclass(frozen=True)
class Preview:
    audit_id: int
    lines: list[Text]


class _Rehearsed(Exception):
    """Rolls the trial run back."""

    def __init__(self, preview: Preview) -> None:
        self.preview = preview


async def preview(request: Request) -> Preview:
    """What undoing would change, found by doing it and rolling back."""
    try:
        async with request.write(staff=True) as scope:
            entry = await _last(scope)
            heading = say(
                "The last staff action, {when}: {what}", when=when(entry.at, "R"), what=_brief(entry)
            )
            raise _Rehearsed(Preview(entry.id, [heading, *await _reverse(scope, entry)]))
    except _Rehearsed as rehearsed:
        return rehearsed.preview


async def undo(request: Request, audit_id: int) -> Text:
    async with request.service.turn(request.event_id), request.write(staff=True) as scope:
        entry = await _last(scope)
        if entry.id != audit_id:
            raise Refusal("That is no longer the last staff action. Use /undo again.")
        text = scope.log(say("Staff undid this: {what}", what=_brief(entry)))
        if any(change.table == "posts" for change in entry.journal):
            scope.post("notice", text)
        await _reverse(scope, entry)
        entry.changes = None
        await AUDIT.save(scope.tx, entry)
        return sentences(text, _PAUSED if scope.event.wait else "")


def _brief(entry: AuditRow) -> Text:
    text = entry.text
    return sentences(*text.items[:_SHOWN], "…") if isinstance(text, Series) and text.items[_SHOWN:] else text


async def _last(scope: Scope) -> AuditRow:
    if entry := await audit.last_undoable(scope.tx, scope.event.id):
        return entry
    raise Refusal("There is no staff action to undo.")


def _ids(changes: list[Change], table: str) -> list[int]:
    return list(dict.fromkeys(change.id for change in changes if change.table == table))


async def _matches(scope: Scope, ids: list[int]) -> dict[int, MatchRow]:
    return {row.id: row for row in await matches.among(scope.tx, scope.event.id, ids)}


async def _reverse(scope: Scope, entry: AuditRow) -> list[Text]:
    """Put the rows back, correct the posts, and describe the difference."""
    tx, was, reached, told = scope.tx, scope.event, await scope.progress(), len(scope.logged)
    tx.journal = None
    try:
        changes = entry.journal if entry.schema > 1 else list(journal.from_schema_1(entry.journal))
        before = await _matches(scope, _ids(changes, "matches"))
        statuses = {row.id: row for row in await entrants.among(tx, was.id, _ids(changes, "entrants"))}
        await journal.reverse(tx, changes)
    except journal.ChangedSince:
        raise _too_late(entry) from None
    except journal.Untranslatable:
        raise Refusal(
            "This was done before an upgrade that changed how I keep rounds, so it cannot be undone: {what} "
            "Mend it directly, with /result set, /player, /round void or /round next.",
            what=_brief(entry),
        ) from None
    event = await events.get(tx, was.guild_id, was.id)
    assert event is not None
    scope.event = event
    scope.reload_settings()
    forfeited = await _forfeited_since(scope, entry, statuses)
    ids = [*_ids(changes, "matches"), *forfeited]
    before = await _matches(scope, forfeited) | before
    after = await _matches(scope, ids)
    if not await _players_fit(scope, changes, after):
        raise _too_late(entry)
    if not scope.dated:
        # Without dates, a deadline is the time left to a match that a player was taken out of.
        for match in (*_changed(changes, "deadline", after), *(after[each] for each in forfeited)):
            if _is_walkover(match):
                match.result, match.state, match.settled_at = None, "open", None
    await _correct_posts(scope, changes, before | after)
    await match_rows.save(scope, *after.values(), posted=False)
    await match_rows.save(scope, *await matches.in_state(tx, event.id, "open"), posted=False)
    reopened = any(match.state == "open" and match.id not in before for match in after.values())
    await orders.after_undo(scope, was, reached, reopened=reopened)
    aligned = await _matches(scope, ids)
    if not await _rounds_fit(scope, [aligned[each] for each in after if each in aligned]):
        raise _too_late(entry)
    remaining = {row.id: row for row in await entrants.among(tx, was.id, statuses)}
    lines = [*_match_lines(before, after), *_player_lines(statuses, remaining), *scope.logged[told:]]
    kept = {each: aligned[each] for each in before if each in aligned}
    await _tell_players(scope, before, kept, removed=statuses.keys() - remaining.keys())
    if event.next_at != was.next_at and event.next_at:
        lines.append(say("The next date is {when} again.", when=when(event.next_at)))
    scope.stir()
    return [*lines, _PAUSED] if event.wait else lines


def _is_walkover(match: MatchRow) -> bool:
    return bool(match.result and not match.result.played and not match.reports)


async def _forfeited_since(scope: Scope, entry: AuditRow, were: dict[int, EntrantRow]) -> list[int]:
    """The matches that were forfeited one by one for the want of somebody whom the undo has brought back."""
    if not opening.opens_at_once(scope):
        return []
    found, were_out = [], [row.id for row in were.values() if row.status != "active"]
    for row in await entrants.among(scope.tx, scope.event.id, were_out):
        if row.status == "active" and (group := await scope.group_of(row.id)):
            found += [
                match.id
                for match in await matches.of_entrant(scope.tx, group.id, row.id)
                if _is_walkover(match) and match.settled_at and match.settled_at > entry.at
            ]
    return found


async def _tell_players(
    scope: Scope, before: dict[int, MatchRow], after: dict[int, MatchRow], removed: set[int]
) -> None:
    """The correction of a post notifies nobody, and these players were told of a match that is no longer theirs."""
    seated = {seat for match in after.values() if match.state == "open" for seat in match.seats}
    for old in before.values():
        if (new := after.get(old.id)) and new.state == "open" and set(new.seats) != set(old.seats):
            await seats.announce_change(
                scope, new, [seat for seat in old.seats if seat not in seated and seat not in removed]
            )
        elif not new and old.state == "open" and opening.opens_at_once(scope) and after:
            await seats.announce_removal(scope, old)


def _too_late(entry: AuditRow) -> Refusal:
    return Refusal(
        "This cannot be undone, because what it touched has changed since: {what} "
        "Mend it directly, with /result set, /player or /round void.",
        what=_brief(entry),
    )


def _changed(changes: list[Change], column: str, restored: dict[int, MatchRow]) -> list[MatchRow]:
    updates = (c for c in changes if c.table == "matches" and c.before and c.after and column in c.before)
    return [restored[change.id] for change in updates if change.id in restored]


async def _players_fit(scope: Scope, changes: list[Change], restored: dict[int, MatchRow]) -> bool:
    """Whether nobody whom the undo removes has been seated since, and nobody whom it unseats has played."""
    tx = scope.tx
    own = _changed(changes, "result", restored)
    if any(m.reports or (m.result and m not in own) for m in _changed(changes, "seats", restored)):
        return False
    for table, row_id, before, after in changes:
        if table == "entrants" and before is None and await matches.is_seated(tx, scope.event.id, row_id):
            return False
        if table == "placements" and before is None and after:
            placed = after["group_id"], after["entrant_id"]
            if not await entrants.placement(tx, *placed) and await matches.of_entrant(tx, *placed):
                return False
    return True


async def _rounds_fit(scope: Scope, restored: list[MatchRow]) -> bool:
    """Whether no match is open again in a round that has closed since."""
    open_rounds = {
        (row.group_id, row.number) for row in await matches.rounds_in(scope.tx, scope.event.id, "open")
    }
    reached = {group.id: group.opened for group in await scope.groups()}
    return all(
        (match.group_id, match.round) in open_rounds
        if match.state == "open"
        else match.state == "done" or match.round > reached.get(match.group_id, match.round)
        for match in restored
    )


def _match_lines(before: dict[int, MatchRow], after: dict[int, MatchRow]) -> list[Text]:
    lost = Counter(row.round for row in before.values() if row.id not in after)
    back = Counter(row.round for row in after.values() if row.id not in before)
    lines: list[Text] = [
        *(
            plural("Round {r} loses {n} match.", "Round {r} loses {n} matches.", n, r=r)
            for r, n in lost.items()
        ),
        *(
            plural("Round {r} gets back {n} match.", "Round {r} gets back {n} matches.", n, r=r)
            for r, n in back.items()
        ),
    ]
    for row in after.values():
        if row.id in before and (what := summary(row.match)) != summary(before[row.id].match):
            unsettled = say("Round {n} goes back to: {what}, without a result.", n=row.round, what=what)
            lines.append(
                say("Round {n} goes back to: {what}.", n=row.round, what=what) if row.result else unsettled
            )
    return lines if len(lines) <= _SHOWN else [*lines[:_SHOWN], say("…and {n} more.", n=len(lines) - _SHOWN)]


def _player_lines(before: dict[int, EntrantRow], after: dict[int, EntrantRow]) -> list[Text]:
    removed = [row.name for row in before.values() if row.id not in after]
    changed = [row for row in after.values() if row.status != before[row.id].status][:_SHOWN]
    lines = [
        say("{who} is {status} again.", who=who(row.id), status=_STATUSES[row.status]) for row in changed
    ]
    return [*([say("This removes {who}.", who=some(removed))] if removed else []), *lines]


async def _correct_posts(scope: Scope, changes: list[Change], touched: dict[int, MatchRow]) -> None:
    for post_id in _ids(changes, "posts"):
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
        if group := await events.group(scope.tx, scope.event.id, group_id):
            await scope.outdate_standings(group, since)
    await scope.outdate_current()
    for kind in ("finish", "dead-end"):
        await scope.outdate(kind)
