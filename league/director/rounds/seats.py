"""Bringing seats in line with the facts: who qualifies, who meets whom, and which matches can begin."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from engine.errors import Refusal
from engine.messages import listed, say, sentences, some, who
from engine.model import Pairing, Reseating
from engine.plan import Top
from league.director import pacing
from league.director.matches import match_state
from league.director.pacing import eliminates
from league.director.rounds import drawing, opening
from league.ranking import ranked
from league.scope import Scope
from league.wording import summary
from storage import entrants, events, matches, posts
from storage.entrants import PLACEMENTS, PlacementRow
from storage.events import GROUPS, STAGES, GroupRow
from storage.match_rows import MATCHES, ROUNDS, MatchRow

_NAMED = 16


async def follow(scope: Scope) -> bool:
    """Returns whether a match or a round changed. Raises `Refusal` if a match that was played would have to."""
    stage, changed = scope.stage, False
    if not isinstance(stage.intake, Top) and not eliminates(scope):
        return False
    for group in await scope.groups():
        if isinstance(stage.intake, Top) and _is_on(scope, group):
            changed |= await _requalify(scope, stage.intake, group)
        elif (
            isinstance(stage.intake, Top) and scope.event.status == "finished" and scope.tx.touched("matches")
        ):
            await _requalify(scope, stage.intake, group)
        while await _follow_results(scope, await scope.group(group.id)):
            changed = True
        changed |= await _follow_matches(scope, await scope.group(group.id))
    return changed


def _is_on(scope: Scope, group: GroupRow) -> bool:
    return scope.event.status == "live" and group.phase != "finished"


async def _requalify(scope: Scope, intake: Top, row: GroupRow) -> bool:
    """Take the qualifiers from the standings as they now are, unless a match that has been played would change."""
    tx, stage = scope.tx, await events.stage(scope.tx, row.event_id, row.stage)
    group, earlier = await scope.load_one(row), await scope.load(await scope.groups(row.stage - 1))
    lines, gone = {line[0]: line for line in group.lines}, await entrants.inactive(tx, row.event_id)
    substitutes = {each for line in lines.values() for each in line[1:]}
    known = {e.id: e for each in earlier for e in each.entrants if e.active and e.id not in gone}
    known |= {e.id: e for e in group.entrants}
    standings = ranked(scope, row.stage - 1, earlier)
    due = intake.qualifiers(standings, known.keys() - substitutes, len(lines))
    changed = stage.qualifiers not in (None, tuple(due))
    if not _is_on(scope, row):
        if changed:
            await _tell_of_qualifiers(scope, intake, row, stage.qualifiers or (), due)
        return False
    if changed:
        order = [*due, *(substitute for each in due for substitute in lines.get(each, [])[1:])]
        try:
            changes = scope.rules(row).reseat(
                replace(group, entrants=tuple(map(known.__getitem__, order))), anew=True
            )
        except Refusal:
            await _tell_of_qualifiers(scope, intake, row, stage.qualifiers or (), due)
            return False
        await place(scope, row, order)
        await _apply(scope, row, changes)
        # Whoever has lost their place is ranked by the stage before again.
        tx.touch("entrants", ["status"], *(e.id for e in group.entrants if e.id not in order))
        await drawing.draft_again(scope)
    stage.qualifiers = tuple(due)
    await STAGES.save(tx, stage)
    return changed


async def _tell_of_qualifiers(
    scope: Scope, intake: Top, row: GroupRow, were: Sequence[int], due: Sequence[int]
) -> None:
    places = intake.places or scope.rules(row).seats
    would_be = say(
        "By the corrected standings the qualifiers would be, in order: {who}.",
        who=listed(map(who, due[: min(places, _NAMED)])),
    )
    new = [who(each) for each in due[:places] if each not in were[:places]]
    old = [who(each) for each in were[:places] if each not in due[:places]]
    instead = say("That is {new} instead of {old}.", new=some(new), old=some(old)) if new and old else ""
    stay = say("They stay as they are, because the event is over.")
    if _is_on(scope, row):
        stay = say(
            "They stay as they are, because a match that would change has been played. "
            "To seat them anew, use /round void until that match is gone."
        )
    await scope.post_once("qualifiers", sentences(would_be, instead, stay), scope.seed("qualifiers", due))


async def place(scope: Scope, group: GroupRow, order: list[int]) -> None:
    """Make these the group's entrants, in this order. Those who stay keep their adjustments."""
    old = {row.entrant_id: row for row in await entrants.placements(scope.tx, group.id)}
    await PLACEMENTS.remove(scope.tx, *old.values())
    await PLACEMENTS.add(
        scope.tx, *(old.get(e) or PlacementRow(group_id=group.id, entrant_id=e) for e in order)
    )


async def _follow_results(scope: Scope, group: GroupRow) -> bool:
    rules, loaded = scope.rules(group), await scope.load_one(group)
    changes = rules.reseat(loaded)
    if not _is_on(scope, group) or (rounds := rules.rounds_now(loaded)) == loaded.rounds:
        return await _apply(scope, group, changes)
    await opening.set_rounds(scope, rounds)
    await _apply(scope, group, changes)
    await _drop_rounds_after(scope, await scope.group(group.id), rounds)
    return True


async def _drop_rounds_after(scope: Scope, group: GroupRow, last: int) -> None:
    """The results no longer call for them."""
    if group.round > last:
        group.round, group.phase, group.wait = last, "ready", ""
        await GROUPS.save(scope.tx, group)
    await drawing.discard(
        scope, [row for row in await matches.rounds_of(scope.tx, group.id) if row.number > last]
    )
    await scope.outdate("card")
    scope.stir()


async def _apply(scope: Scope, group: GroupRow, changes: list[Reseating]) -> bool:
    held = not _is_on(scope, group) or scope.event.wait or group.stopped or group.wait == "draft"
    eager = pacing.opens_at_once(scope) and group.round > 0 and group.phase != "void"
    ready: dict[int, list[Pairing]] = defaultdict(list)
    seated = {seat for change in changes if change.due for seat in change.due.seats}
    for number, stored, due in changes:
        unplayable = stored and due and stored.kind != due.kind == "game"
        if stored and (stored.result or unplayable) and not _is_on(scope, group):
            raise Refusal("The stage is over, and a later match depends on this, so it can no longer change.")
        if stored:
            await _change(scope, group, await scope.match(stored.id), due, seated)
        elif due and not held and (eager or number <= group.opened):
            ready[number].append(due)
    for number, pairings in ready.items():
        await opening.add_matches(scope, group, number, pairings)
    return bool(ready) or any(change.stored for change in changes)


async def _change(
    scope: Scope, group: GroupRow, match: MatchRow, due: Pairing | None, seated: set[int]
) -> None:
    if due is None:
        await match_state.outdate_posts(scope, match)
        await MATCHES.remove(scope.tx, match)
        await announce_removal(scope, match)
        return
    former, was_over = match.seats if match.kind != "absent" else (), match.state == "done"
    gone = await entrants.inactive(scope.tx, group.event_id)
    match.kind, match.choosing = due.kind, due.choosing
    match_state.unsettle(match)
    match.reasons = (say("You were seated here after a correction or a drop."),) * len(due.seats)
    match.deadline = match.deadline if scope.dated else None
    opening.start_timer(scope, match)
    await match_state.reseat(scope, match, due.seats)
    if was_over:
        opening.forfeit_if_abandoned(scope, match, gone)
        await match_state.save(scope, match)
    await announce_change(scope, match, [seat for seat in former if seat not in seated and seat not in gone])


async def announce_removal(scope: Scope, match: MatchRow) -> None:
    text = say("{match} is taken back: who plays in it is no longer settled.", match=match.label)
    place = scope.channel_for(await scope.group(match.group_id))
    scope.post("notice", scope.log(text), match.seats if match.kind != "absent" else (), to=place)


async def announce_change(scope: Scope, match: MatchRow, unseated: list[int]) -> None:
    name = match.label or say("Round {n}", n=match.round)
    text = scope.log(say("{match} has changed: {players}.", match=name, players=summary(match.match)))
    out = say("That takes {who} out of it.", who=listed(map(who, unseated))) if unseated else ""
    await scope.post_about(match, "news", (*match.seats, *unseated), sentences(text, out))


async def _follow_matches(scope: Scope, group: GroupRow) -> bool:
    """A round is open while a match in it is. If matches open at once, it closes with the last of them.

    Returns whether one is open again.
    """
    if not _is_on(scope, group):
        return False
    tx, rows = scope.tx, [row for row in await matches.rounds_of(scope.tx, group.id) if row.state != "draft"]
    busy = await matches.busy_rounds(tx, group.event_id, group.id)
    for match in await matches.choosing(tx, group.event_id, group.id):
        await match_state.ask_for_seat(scope, group, match)
    while busy and not await matches.last_number(tx, group.id, rows[-1].number):
        await ROUNDS.remove(tx, rows.pop())
        group.round = rows[-1].number + (group.phase == "void")
        await scope.outdate("card")
    reopened = [row for row in rows if row.number in busy and row.state == "closed"]
    for row in rows:
        if row in reopened:
            row.state, row.closed_at = "open", None
        elif (
            row.state == "open"
            and pacing.opens_at_once(scope)
            and all(row.number < number for number in busy)
        ):
            row.state, row.closed_at = "closed", scope.now
        else:
            continue
        await ROUNDS.save(tx, row)
        await posts.outdate_rounds(tx, group.event_id, [row.id])
        await scope.outdate("card")
    if group.phase != "void":
        group.phase = "playing" if any(row.state == "open" for row in rows) else "ready"
    await GROUPS.save(tx, group)
    return bool(reopened)
