"""What staff does to rounds: open the next, work on a draft, void one, and get past a dead end."""

from dataclasses import dataclass, replace

from engine.errors import Refusal
from engine.model import Group, Layout
from engine.text import count, who
from league.director import check_in, closing, opening
from league.director import field as membership
from league.director import matches as match_rows
from league.director.advance import advance
from league.director.jobs import is_heavy
from league.scope import Actor, Scope
from league.service import Service
from league.views import lookup as finding
from league.wording import players, some
from storage import entrants, matches
from storage.entrants import MEMBERS
from storage.events import GROUPS, STAGES, GroupRow
from storage.matches import MATCHES, ROUNDS, MatchRow, RoundRow


class NeedsConfirmation(Refusal):
    """Nothing was changed yet. Ask again with `sure`, which names the round that staff was shown."""

    def __init__(self, message: str, sure: str) -> None:
        super().__init__(message)
        self.sure = sure


def progress(scope: Scope) -> str:
    return f"{scope.event.stage}.{scope.event.round}"


def confirm(scope: Scope, sure: str | None, question: str) -> None:
    if sure is None:
        raise NeedsConfirmation(question, progress(scope))


def check_unmoved(scope: Scope, sure: str | None) -> None:
    scope.require_live()
    if sure is not None and sure != progress(scope):
        raise Refusal("The event has moved on since you were asked, so nothing was done.")


async def next_round(
    service: Service,
    actor: Actor,
    event_id: int,
    *,
    draft: bool = False,
    seen: str | None = None,
    sure: bool = False,
) -> str:
    """Close the open round and open the next, or publish its draft. `seen` is the progress that staff was shown."""
    # Authorised before the wait, and tied to the round seen then: the scheduler may be opening it now.
    async with service.read(actor, event_id, staff=True) as scope:
        seen = seen or progress(scope)
    async with service.turn(event_id):
        async with service.write(actor, event_id, staff=True) as scope:
            check_unmoved(scope, seen)
            drafts = await matches.rounds_in(scope.tx, event_id, "draft")
            if drafts and not draft:
                await _publish(scope, drafts)
            else:
                await _discard(scope, drafts)
                await _ask_for_round(scope, draft, seen if sure else None)
            scope.stir()
        done = await advance(service, actor, event_id, scope.audit_id)
    return " ".join(done or scope.logged)


async def _publish(scope: Scope, drafts: list[RoundRow]) -> None:
    scope.event.paused = False
    await opening.publish(scope, drafts)
    for row in drafts:
        await membership.mend(scope, await scope.group(row.group_id), "drop")


async def _discard(scope: Scope, rounds: list[RoundRow]) -> None:
    for row in rounds:
        await MATCHES.remove(scope.tx, *await matches.of_round(scope.tx, row.group_id, row.number))
    await ROUNDS.remove(scope.tx, *rounds)


async def _ask_for_round(scope: Scope, draft: bool, sure: str | None) -> None:
    event, groups = scope.event, await scope.groups()
    if event.stage == 0:
        scope.format.need(await entrants.headcount(scope.tx, event.id))
    redo = any(group.paused and group.round < event.round for group in groups)
    if draft and not redo:
        await _check_draftable(scope, groups, sure)
    if not redo and not check_in.is_pending(scope, await scope.stage()):
        await _check_closable(scope, groups, sure, draft=draft)
    for group in groups:
        group.paused = False
    await GROUPS.save(scope.tx, *groups)
    event.paused, event.forced = False, "draft" if draft else "open"
    scope.log("Staff asked for the next round.")


async def _check_draftable(scope: Scope, groups: list[GroupRow], sure: str | None) -> None:
    """Asking for a draft must not do anything else in public unasked."""
    stage = await scope.stage()
    if scope.format.has_fixtures and all(scope.rules(group).has_fixtures for group in groups):
        raise Refusal("A round robin has no draw to draft. See its fixtures with /pairings.")
    if stage and not stage.finished and scope.event.round >= stage.rounds:
        raise Refusal("This stage has no round left to draft. End it with /round next.")
    if check_in.is_pending(scope, stage):
        raise Refusal("Check-in comes before the draw. Open it with /round next, then ask for the draft.")
    if (stage is None or stage.finished) and (scope.format.has_divisions or not scope.format.takes_rounds):
        confirm(scope, sure, "A draft begins the stage now, with the players who are in. Go on?")


async def _check_closable(scope: Scope, rows: list[GroupRow], sure: str | None, *, draft: bool) -> None:
    event, groups = scope.event, {group.id: group for group in rows}
    gone, stage = await entrants.inactive(scope.tx, event.id), await scope.stage()
    still_open = await matches.in_state(scope.tx, event.id, "open")
    stuck = [
        m for m in still_open if closing.verdict(scope, groups[m.group_id], m, gone, forced=True) is None
    ]
    last = stage is not None and event.round >= stage.rounds
    blocked = {match.group_id for match in stuck if not scope.rules(groups[match.group_id]).has_fixtures}
    if stuck and (last or blocked == set(groups) or (draft and blocked)):
        names = some([players(match.seats) for match in stuck], 4)
        raise Refusal(f"Round {event.round} still waits for {names}. Settle that with /result set first.")
    if still_open:
        reported = sum(bool(match.reports) for match in still_open)
        question = f"Round {event.round} has {count(len(still_open), 'open match', 'open matches')}."
        question += " Undisputed reports will stand." if reported else ""
        question += f" {scope.policy}" if reported < len(still_open) else ""
        confirm(scope, sure, f"{question} Close it now?")


async def past_dead_end(
    service: Service, actor: Actor, event_id: int, group_id: int, number: int, *, rematch: bool
) -> str:
    """Draw with rematches, or end the stage with the rounds that were played."""
    async with service.turn(event_id):
        async with service.write(actor, event_id, staff=True) as scope:
            scope.require_live()
            group, stage = await scope.group(group_id), await scope.stage()
            if not group.paused or group.round + 1 != number or stage is None:
                raise Refusal("That has been decided already.")
            group.paused, group.rematches = False, rematch
            scope.event.paused, scope.event.forced = False, "open"
            if not rematch:
                stage.rounds = scope.event.round = group.round
            await GROUPS.save(scope.tx, group)
            await STAGES.save(scope.tx, stage)
            await scope.outdate("dead-end", group_id)
            scope.log(
                "Staff allowed a rematch." if rematch else f"Staff ended the stage after round {group.round}."
            )
            scope.stir()
        return " ".join([*scope.logged, *await advance(service, actor, event_id, scope.audit_id)])


async def void(service: Service, actor: Actor, event_id: int, sure: str | None = None) -> str:
    async with service.write(actor, event_id, staff=True) as scope:
        check_unmoved(scope, sure)
        event, stage = scope.event, await scope.stage()
        drawn = [
            g for g in await scope.groups() if not scope.rules(g).has_fixtures and g.round == event.round
        ]
        if not event.round or stage is None or stage.finished or not drawn:
            raise Refusal(
                "There is no drawn round to void. Fixtures are never redrawn: use /result set for those."
            )
        group = drawn[-1]
        *earlier, row = [
            each for each in await matches.rounds_of(scope.tx, group.id) if each.state != "draft"
        ]
        own = await matches.of_round(scope.tx, group.id, row.number)
        lost = count(sum(bool(match.result or match.reports) for match in own), "result")
        title = f"round {row.number}" + (f" of the {group.name}" if group.division else "")
        confirm(
            scope, sure, f"Void {title}, and with it {lost}? It is drawn again only when you use /round next."
        )
        for match in own:
            await match_rows.outdate_posts(scope, match)
        await _discard(scope, [row, *await matches.rounds_in(scope.tx, event_id, "draft")])
        group.round, group.paused = earlier[-1].number if earlier else 0, True
        await GROUPS.save(scope.tx, group)
        event.timer_at, event.forced, event.next_at = None, "", event.next_at if scope.dated else None
        await check_in.recall(
            scope, {seat for match in own if match.kind != "absent" for seat in match.seats}
        )
        scope.log(f"Staff voided {title}.")
        seats = (seat for match in own if match.kind == "game" for seat in match.seats)
        scope.post(
            "notice",
            text=f"Staff voided {title}. Wait for the new draw.",
            mentions=seats,
            channel_id=scope.channel_for(group),
        )
        return f"Voided {title}. Use /round next to draw it again, or /undo to bring it back."


@dataclass(frozen=True)
class Draft:
    round: RoundRow
    matches: list[MatchRow]


async def draft_of(scope: Scope) -> Draft | None:
    drafts = await matches.rounds_in(scope.tx, scope.event.id, "draft")
    if not drafts:
        return None
    return Draft(drafts[0], await matches.of_round(scope.tx, drafts[0].group_id, drafts[0].number))


async def _overtaken(scope: Scope, draft: Draft, group: Group) -> list[str]:
    """What has changed about the players since the draft was drawn."""
    seated = {seat: match.kind for match in draft.matches for seat in match.seats}
    faults = [f"{who(e.id)} is no longer playing." for e in group.entrants if not e.active and e.id in seated]
    if (scope.event.stage == 1 and scope.format.takes_rounds) or scope.format.has_divisions:
        call = (
            await opening.draw_job(scope, [await scope.group(draft.round.group_id)], draft.round.number)
        ).drawn[0][2]
        for entrant in (each for each in group.entrants if each.active):
            if entrant.id in call.away and seated.get(entrant.id) == "game":
                faults.append(f"{who(entrant.id)} will be away.")
            elif entrant.id not in seated:
                faults.append(f"{who(entrant.id)} has joined since, and is left out until you draw again.")
    return faults


async def review(service: Service, actor: Actor, event_id: int) -> tuple[Draft, list[str]] | None:
    """The draft, if there is one, and every rule that it breaks."""
    async with service.read(actor, event_id, staff=True) as scope:
        if (draft := await draft_of(scope)) is None:
            return None
        row = await scope.group(draft.round.group_id)
        group = replace((await scope.load([row]))[0], memo=draft.round.memo)
        faults = await _overtaken(scope, draft, group)
    # Checking a Swiss means pairing it again.
    worker = service.workers.draws(is_heavy(scope.format, group))
    return draft, faults + await worker.run(scope.rules(row).check, group, [m.pairing for m in draft.matches])


async def swap(service: Service, actor: Actor, event_id: int, first: str, second: str | None) -> str:
    """Exchange two players' seats in the draft. Without a second player, the first takes the bye."""
    async with service.write(actor, event_id, staff=True) as scope:
        scope.require_live()
        draft = await draft_of(scope)
        if draft is None:
            raise Refusal(
                "There is no draft. Make one with /round draft; for a published round, /round void first."
            )
        one = (await finding.player(scope, first)).id
        byes = [match.seats[0] for match in draft.matches if match.kind == "bye"]
        if second is None and not byes:
            raise Refusal("This round has no bye.")
        other = byes[0] if second is None else (await finding.player(scope, second)).id
        if one == other:
            raise Refusal(f"That leaves {who(one)} where they are.")
        seated = {seat for match in draft.matches for seat in match.seats}
        if missing := [who(each) for each in (one, other) if each not in seated]:
            raise Refusal(f"{missing[0]} is not in this draft. Press Draw again to take in late entries.")
        await _swap_seeds(scope, draft.round, one, other)
        touched = [match for match in draft.matches if one in match.seats or other in match.seats]
        for match in touched:
            match.seats = tuple({one: other, other: one}.get(seat, seat) for seat in match.seats)
            match.reasons = ("Staff arranged this by hand before the round was published.",) * len(
                match.seats
            )
        await MATCHES.save(scope.tx, *touched)
        text = f"Staff swapped {who(one)} and {who(other)} in the draft of round {draft.round.number}."
        scope.log(text)
        return text


async def _swap_seeds(scope: Scope, draft: RoundRow, one: int, other: int) -> None:
    """A bracket follows from the seeds, so in a knockout it is the seeds that change places."""
    group = await scope.group(draft.group_id)
    (loaded,) = await scope.load([group])
    if not scope.rules(group).bracket(loaded):
        return
    # A substitute has the seed of the player whom they replaced.
    for entrant in reversed(loaded.entrants):
        one, other = (entrant.id if each == entrant.replaced_by else each for each in (one, other))
    if draft.number > 1:
        raise Refusal(
            "After round 1 the bracket decides who meets. Use /result set or /player replace instead."
        )
    members = await entrants.members(scope.tx, group.id)
    await MEMBERS.remove(scope.tx, *members)
    by_entrant = {member.entrant_id: member for member in members}
    await MEMBERS.add(
        scope.tx, *(by_entrant[{one: other, other: one}.get(each, each)] for each in by_entrant)
    )


async def preview_layout(service: Service, actor: Actor, event_id: int) -> Layout:
    """The next stage as it would be laid out now."""
    async with service.read(actor, event_id, staff=True) as scope:
        scope.require_live()
        if scope.event.stage and scope.format.rest_after(scope.event.stage) is None:
            raise Refusal("This is the last stage, so there is no layout to come. See /pairings.")
        job = await opening.layout_job(scope)
    layout = await service.workers.draws(job.heavy).run(job.lay_out)
    if isinstance(layout, Refusal):
        raise layout
    return layout
