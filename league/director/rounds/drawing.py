"""What a draw is made from, and what becomes of it: it is stored, put off or discarded."""

from dataclasses import replace

from engine.errors import DeadEnd, Refusal, TooFew
from engine.formats.attendance import is_deserted
from engine.messages import say, sentences, some, when, who
from engine.model import Draw, DrawRequest, Group, Result
from engine.text import digest
from league.director import pacing
from league.director.matches import match_state
from league.director.rounds import check_in, opening
from league.director.rounds.jobs import DrawJob
from league.director.teams import incomplete
from league.outbox.claims import while_same
from league.round_names import round_called
from league.scope import Scope
from storage import entrants, matches
from storage.events import EVENTS, GROUPS, GroupRow
from storage.match_rows import MATCHES, ROUNDS, RoundRow


async def put_off(scope: Scope, refusal: Refusal, *, by_staff: bool = False) -> None:
    """A round that cannot be drawn is tried on the next league date, or when staff says so."""
    event = scope.event
    if not event.request:
        await check_in.cancel(scope)
    then, known = say("Use /round next to try again, or /event finish."), event.hitch == refusal.message
    if not scope.dated:
        event.next_at, event.wait = None, "no-draw"
    elif not by_staff:
        if not event.next_at or event.next_at <= scope.now:
            event.next_at = scope.calendar.after(scope.now)
        then = say("I will try again {when}, and on each date after it.", when=when(event.next_at))
    event.request, event.hitch = "", refusal.message
    text = scope.log(sentences(say("The next round cannot open."), refusal.message, then))
    if not known:
        scope.post("staff", text, claim=while_same(EVENTS, event, "hitch"))


def basis_of(group: Group) -> str:
    """Of the results and the points from staff that a draw goes by."""
    results = [(match.id, match.result) for match in group.matches if match.result]
    penalties = [(e.id, e.penalties) for e in group.entrants if e.penalties]
    return digest(results, [*((e.id, e.adjustment) for e in group.entrants if e.adjustment), *penalties])


def _for_pairing(group: Group, set_aside: set[int], memo: str) -> Group:
    """A match that staff has set aside counts as a draw."""
    level = (
        m._replace(result=Result((1,) * len(m.seats))) if m.id in set_aside else m for m in group.matches
    )
    return replace(group, memo=memo, matches=tuple(level) if set_aside else group.matches)


async def draw_job(scope: Scope, groups: list[GroupRow], number: int) -> DrawJob:
    event, drawn = scope.event, []
    if to_draw := [group for group in groups if pacing.is_drawn(scope, group)]:
        away, lacking = await opening.away_for(scope, number), await incomplete.in_round(scope, number)
        if scope.settings.teams:
            # A member who is away only changes a line-up.
            away = away.intersection(each.id for each in await entrants.field(scope.tx, event.id))
        here = await entrants.present(scope.tx, event.id) if check_in.each_round(scope) else set()
        set_aside = {
            match.id for match in await matches.in_state(scope.tx, event.id, "open") if match.set_aside
        }
        for row, group in zip(to_draw, await scope.load(to_draw), strict=True):
            by_round = check_in.each_round(scope) and (event.checking_in or number == row.round)
            absent = frozenset(e.id for e in group.entrants if by_round and e.id not in here) - away
            last = await matches.round_of(scope.tx, row.id, row.opened)
            seed = scope.seed("round", event.stage, number)
            short = (
                lacking.intersection(e.id for e in group.entrants if pacing.can_pair_anyway(scope, row))
                - away
            )
            call = DrawRequest(
                number, seed, away, absent | short, row.rematches, check_in.each_round(scope), short=short
            )
            drawn.append((row.id, _for_pairing(group, set_aside, last.memo if last else ""), call))
        if await scope.is_one_of_groups(to_draw[0]) and not is_deserted(each[1:] for each in drawn):
            drawn = [(key, group, replace(call, alongside=True)) for key, group, call in drawn]
    fixed = tuple(group.id for group in groups if not pacing.is_drawn(scope, group))
    return DrawJob(scope.stage, event.settings, number, tuple(drawn), fixed)


async def store_round(scope: Scope, job: DrawJob, draws: list[Draw | Refusal]) -> None:
    """Store every draw, and publish the round unless staff is to see it first."""
    event, groups = scope.event, {group.id: group for group in await scope.groups()}
    reached = max(g.round for g in groups.values())
    drafting = scope.settings.drafts or event.request == "draft"
    rounds: list[RoundRow] = []
    for (group_id, loaded, call), draw in zip(job.drawn, draws, strict=True):
        group = groups[group_id]
        if isinstance(draw, DeadEnd):
            group.wait, event.request = "dead-end", ""
            scope.post(
                "dead-end",
                scope.log(draw.message),
                about=(group.id, job.round),
                claim=while_same(GROUPS, group, "wait"),
            )
        elif isinstance(draw, Refusal):
            # A voided round goes back to waiting for staff, or it would be tried again at once.
            group.wait = "voided" if job.round == reached else ""
            await put_off(scope, _with_cause(job, draw), by_staff=group.stopped)
        else:
            await MATCHES.add(scope.tx, *match_state.new_rows(scope, group, job.round, draw.pairings))
            rounds.append(opening.new_round(scope, group_id, job.round, call.seed, draw))
            rounds[-1].basis = basis_of(loaded) if drafting else ""
            if missed := [
                who(e.id)
                for e in loaded.entrants
                if e.active and e.id in call.absent and e.id not in call.short
            ]:
                scope.log(
                    say(
                        "Left out of round {n}, for not checking in: {who}.",
                        n=job.round,
                        who=some(missed, 20),
                    )
                )
            if call.short:
                names = some(list(map(who, sorted(call.short))), 20)
                scope.log(
                    say("Left out of round {n}, for having too few members: {who}.", n=job.round, who=names)
                )
            group.wait = "draft" if drafting else ""
        await GROUPS.save(scope.tx, group)
    if rounds and drafting:
        await ROUNDS.add(scope.tx, *rounds)
        scope.log(say("{round} is drafted.", round=await round_called(scope, job.round)))
        event.request = event.hitch = ""
    elif rounds or job.fixed:
        await ROUNDS.add(scope.tx, *rounds)
        await opening.publish(scope, job.round, rounds)


def _with_cause(job: DrawJob, refusal: Refusal) -> Refusal:
    """The same for every group, so that staff is told once."""
    if not isinstance(refusal, TooFew):
        return refusal
    missed = any(
        e.active and e.id in call.absent and e.id not in call.short
        for _, g, call in job.drawn
        for e in g.entrants
    )
    return TooFew(
        sentences(
            say("No group has two players for it.") if job.drawn[1:] else refusal.message,
            say("The others did not check in.") if missed else "",
            say("Those with too few members do not count.") if any(c.short for *_, c in job.drawn) else "",
        )
    )


async def discard(scope: Scope, rounds: list[RoundRow]) -> None:
    for row in rounds:
        await MATCHES.remove(scope.tx, *await matches.of_round(scope.tx, row.group_id, row.number))
        group = await scope.group(row.group_id)
        group.wait = ""
        await GROUPS.save(scope.tx, group)
    await ROUNDS.remove(scope.tx, *rounds)


async def draft_again(scope: Scope) -> None:
    if drafts := await matches.rounds_in(scope.tx, scope.event.id, "draft"):
        await discard(scope, drafts)
        # A request would close the round before, and a match of that may be open again.
        if not await matches.any_awaited(scope.tx, scope.event.id, set_aside_too=False):
            scope.event.request = "draft"
        scope.stir()
