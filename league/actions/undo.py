"""Undo is a new, audited action that puts back the rows which the last staff action changed."""

from collections import Counter
from dataclasses import dataclass

from engine.errors import Refusal
from engine.messages import Series, Text, literal, say, sentences, spell, when
from engine.text import folded
from league import publishing
from league.access.judges import require_judge
from league.actions import undo_lines
from league.actions.base import CHANGED, Outdated, mark_of, without_reason
from league.actions.events.creating import require_free_name
from league.director import pacing
from league.director.matches import match_state
from league.director.rounds import seats
from league.director.undoing import after_undo, forgive
from league.round_names import named_groups
from league.scope import Scope
from league.service import Request
from storage import (
    audit,
    boards,
    challenges,
    entrants,
    events,
    journal,
    ladder_matches,
    matches,
    posts,
    teams,
)
from storage.audit import AUDIT, AuditRow
from storage.match_rows import MatchRow
from storage.posts import POSTS
from storage.transaction import Change

_SHOWN = 8
_PAUSED = say("No round closes or opens until you use /round next or /round postpone.")


@dataclass(frozen=True)
class Preview:
    audit_id: int
    lines: list[Text]
    mark: str


async def preview(request: Request) -> Preview:
    return await request.rehearse(_rehearsal, staff=False)


async def _rehearsal(scope: Scope) -> Preview:
    entry = await _last(scope)
    heading = say("The last staff action, {when}: {what}", when=when(entry.at, "R"), what=_brief(entry))
    lines, mark = await _reverse(scope, entry)
    return Preview(entry.id, [heading, *lines], mark)


async def undo(request: Request, audit_id: int, shown: str = "") -> Text:
    """`shown` is the mark of the preview. Buttons of older releases have none."""
    async with request.service.turn(request.event_id):
        return (await request.change(_undo, audit_id, shown)).answer


async def _undo(scope: Scope, audit_id: int, shown: str) -> Text:
    entry = await _last(scope)
    if entry.id != audit_id:
        raise Refusal("That is no longer the last staff action. Use /undo again.")
    text = scope.log(say("Staff undid this: {what}", what=_brief(entry)))
    # Whomever the undo removes has no name after it.
    reply = literal(spell(text, await entrants.directory(scope.tx, scope.event.id)))
    if withdrawn := _ids(entry.journal, "posts"):
        # The correction of a post notifies nobody.
        told = (
            each for post in await posts.among(scope.tx, withdrawn) if post.tried_at for each in post.mentions
        )
        scope.post("notice", without_reason(text), dict.fromkeys(told))
    _, mark = await _reverse(scope, entry)
    if shown and mark != shown:
        raise Outdated(CHANGED)
    entry.changes = None
    await AUDIT.save(scope.tx, entry)
    return sentences(reply, *_pause(scope))


def _pause(scope: Scope) -> list[Text]:
    held = (
        _PAUSED if scope.has_rounds else say("Its date has passed: set another, or go on from /event panel.")
    )
    return [held] if scope.event.wait and scope.event.status == "live" else []


def _brief(entry: AuditRow) -> Text:
    text = entry.text
    return sentences(*text.items[:_SHOWN], "…") if isinstance(text, Series) and text.items[_SHOWN:] else text


async def _last(scope: Scope) -> AuditRow:
    require_judge(scope)
    entry = await audit.last_undoable(scope.tx, scope.event.id)
    if not scope.is_staff and not (entry and entry.user_id == scope.user_id):
        raise Refusal("A judge can undo only their own action, while it is the last. Ask staff.")
    if entry:
        return entry
    raise Refusal("There is no staff action to undo, or none that is recent enough.")


def _ids(changes: list[Change], table: str) -> list[int]:
    return list(dict.fromkeys(change.id for change in changes if change.table == table))


async def _matches(scope: Scope, ids: list[int]) -> dict[int, MatchRow]:
    return {row.id: row for row in await matches.among(scope.tx, scope.event.id, ids)}


async def _reverse(scope: Scope, entry: AuditRow) -> tuple[list[Text], str]:
    """Put the rows back and correct the posts. Returns the difference in words, and its mark."""
    tx, was, reached, told = scope.tx, scope.event, await scope.progress(), len(scope.logged)
    tx.journal, named, size = None, await named_groups(scope), scope.stage.format.boards
    # Those of an entrant whom the undo removes go with them.
    tx.touch("invitations", ["kind"], *(each.id for each in await teams.invitations(tx, was.id)))
    tx.touch("challenges", ["state"], *(each.id for each in await challenges.still_open(tx, was.id)))
    try:
        changes = entry.journal if entry.schema > 1 else list(journal.from_schema_1(entry.journal))
        before = await _matches(scope, _ids(changes, "matches"))
        statuses = {row.id: row for row in await entrants.among(tx, was.id, _ids(changes, "entrants"))}
        seasons = [change.id for change in changes if change.table == "groups" and change.before is None]
        # A ladder's matches come without a new round, which is what keeps an undo from taking those of others.
        if not scope.has_rounds and await ladder_matches.any_besides(tx, seasons, before):
            raise _too_late(entry)
        lost = await matches.by_round(tx, journal.runs(changes, "matches"), before)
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
    scope.event, shown = event, publishing.ratings_shown(scope)
    scope.reload_settings()
    if publishing.ratings_shown(scope) not in ("", shown):
        publishing.require_right_to_ratings(scope)
    if event.stage and scope.stage.format.boards != size:
        raise _too_late(entry)
    ids = _ids(changes, "matches")
    after = await _matches(scope, ids)
    if not await _players_fit(scope, changes, after) or not await _names_fit(scope, changes):
        raise _too_late(entry)
    remaining = {row.id: row for row in await entrants.among(tx, was.id, statuses)}
    back = {
        key for key, row in remaining.items() if row.status == "active" and statuses[key].status != "active"
    }
    await _correct_posts(scope, changes, before | after)
    await match_state.save(scope, *after.values(), posted=False)
    await match_state.save(scope, *await matches.in_state(tx, event.id, "open"), posted=False)
    reopened = any(match.state == "open" and match.id not in before for match in after.values())
    lifted = {match.id: match for match in await matches.unplayed_of(tx, event.id, back) if match.walkover}
    # Players may have come or gone while these were settled.
    tx.touch("matches", ["seats"], *after)
    await forgive(scope, back, entry.at, after)
    await after_undo(scope, was, reached, reopened=reopened)
    if not scope.has_rounds and len(busy := await ladder_matches.busy(tx, was.id)) > len(set(busy)):
        raise Refusal(
            "That would open a match again whose players have another by now. Correct it with /result set."
        )
    aligned = await _matches(scope, ids)
    if not await _rounds_fit(scope, [aligned[each] for each in after if each in aligned]):
        raise _too_late(entry)
    since = await _matches(scope, list(lifted))
    worded = undo_lines.match_lines(lifted | before, after | since, lost, named | await named_groups(scope))
    # Buttons of earlier releases carry the mark of lines that go by round numbers.
    numbered = undo_lines.match_lines(lifted | before, after | since, lost, set())
    lines = [*undo_lines.player_lines(statuses, remaining), *scope.logged[told:]]
    kept = {each: aligned[each] for each in before if each in aligned}
    await _tell_players(scope, before, kept, removed=statuses.keys() - remaining.keys())
    if event.next_at != was.next_at and event.next_at:
        lines.append(say("The next date is {when} again.", when=when(event.next_at)))
    scope.stir()
    lines += _pause(scope)
    return [*worded, *lines], mark_of(*numbered, *lines)


async def _names_fit(scope: Scope, changes: list[Change]) -> bool:
    """Whether no name that comes back has been taken since."""
    event, restored = scope.event, {(c.table, column) for c in changes for column in c.before or ()}
    if event.status == "live" and restored & {("events", "name"), ("events", "status")}:
        await require_free_name(scope.tx, event.guild_id, event.name, event.id)
    if ("entrants", "name") not in restored:
        return True
    names = await entrants.directory(scope.tx, event.id)
    copies = Counter(map(folded, names.values()))
    return all(copies[folded(names[each])] == 1 for each in _ids(changes, "entrants") if each in names)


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
        elif not new and old.state == "open" and not old.board and pacing.opens_at_once(scope) and after:
            await seats.announce_removal(scope, old)


def _too_late(entry: AuditRow) -> Refusal:
    return Refusal(
        "This cannot be undone, because what it touched has changed since: {what} "
        "Mend it directly, with /result set, /player, /round postpone or /round void.",
        what=_brief(entry),
    )


def _changed(changes: list[Change], column: str, restored: dict[int, MatchRow]) -> list[MatchRow]:
    updates = (c for c in changes if c.table == "matches" and c.before and c.after and column in c.before)
    return [restored[change.id] for change in updates if change.id in restored]


async def _players_fit(scope: Scope, changes: list[Change], restored: dict[int, MatchRow]) -> bool:
    """Whether nobody whom the undo removes has been seated since, and nobody whom it unseats has played."""
    tx = scope.tx
    own = _changed(changes, "result", restored)
    watched, reseated = _changed(changes, "reports", restored), _changed(changes, "seats", restored)
    if any((m.reports and m not in watched) or (m.result and m not in own) for m in reseated):
        return False
    if any(match.state == "draft" and (match.reports or match.agreed_at) for match in restored.values()):
        return False
    reopened = {
        c.id for c in changes if c.before and c.after and c.before.get("result") and not c.after["result"]
    }
    if any(match.reports and match not in watched for match in own if match.id in reopened):
        return False
    removed = [change.id for change in changes if change.table == "entrants" and change.before is None]
    if await matches.any_seated(tx, scope.event.id, removed):
        return False
    unapproved = [
        c.id for c in changes if c.table == "entrants" and c.before and c.before.get("status") == "pending"
    ]
    for row in await entrants.among(tx, scope.event.id, unapproved):
        if (
            row.team_id
            or await events.groups_of(tx, row.id)
            or await matches.any_seated(tx, row.event_id, [row.id])
        ):
            return False
    if scope.settings.teams and scope.event.stage:
        for person in removed:
            if await boards.is_named(tx, scope.event.id, person):
                return False
    for table, _, before, after in changes:
        if table == "placements" and before is None and after:
            placed = after["group_id"], after["entrant_id"]
            if not await entrants.placement(tx, *placed) and await _has_used_place(scope, *placed):
                return False
    return True


async def _has_used_place(scope: Scope, group_id: int, entrant_id: int) -> bool:
    """Whether they have a match in that group, if only in a draft, or have gone on from it to a later stage."""
    if (group := await events.group(scope.tx, scope.event.id, group_id)) is None:
        return False
    later = any(each.stage > group.stage for each in await events.groups_of(scope.tx, entrant_id))
    return later or await matches.any_seated(scope.tx, scope.event.id, [entrant_id], group_id)


async def _rounds_fit(scope: Scope, restored: list[MatchRow]) -> bool:
    """Whether no match is open again in a round that has closed since, and no stage behind a later one."""
    number = scope.event.stage
    if number > 1 and any(group.phase != "finished" for group in await scope.groups(number - 1)):
        return False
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


async def _correct_posts(scope: Scope, changes: list[Change], touched: dict[int, MatchRow]) -> None:
    for post_id in _ids(changes, "posts"):
        post = await posts.get(scope.tx, post_id)
        # A post of rulings has others' lines too, and loses those of these matches by itself.
        if post and post.kind != "card" and not (post.kind == "ruling" and post.passing):
            post.undone = True
            post.wanted += 1
            if post.kind not in ("round", "stage", "finish", "thread", "match"):
                post.remove()
            if post.tried_at is None:
                post.shown = post.wanted
            await POSTS.save(scope.tx, post)
    for match in touched.values():
        if match.opened_at or match.reports:
            await match_state.outdate_posts(scope, match)
    placed = (c.after for c in changes if c.table == "placements" and c.after and not c.before)
    for group_id in {row["group_id"] for row in placed}:
        await posts.outdate_standings(scope.tx, scope.event.id, group_id, 0)
    for change in changes:
        if change.table == "entrants" and change.before and "name" in change.before:
            await scope.outdate_naming(change.id)
    await scope.outdate_current()
    await scope.outdate("finish")
    await scope.outdate("dead-end")
