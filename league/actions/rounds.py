"""What staff does to rounds: open the next, change a draft, void one, and get past a dead end."""

from engine.errors import Refusal
from engine.messages import Text, plural, say, sentences, who
from league.actions.base import CHANGED, Outdated, at_stake, check_unmoved, confirm, staff_action
from league.director import pacing
from league.director.advance import advance
from league.director.align import align
from league.director.rounds import check_in, drawing, opening, seats, voiding
from league.director.rounds import drafts as drafted
from league.director.rounds import next_round as orders
from league.director.rounds.next_round import Stuck as Stuck
from league.outbox.claims import while_same
from league.round_names import in_cut
from league.scope import Scope
from league.service import Request, bound
from league.views import lookup
from storage import boards, matches
from storage.events import GROUPS
from storage.match_rows import MATCHES, ROUNDS, RoundRow

_BY_HAND = say("Staff changed this draw by hand. What follows is about the draw as it was before that.")


async def next_round(
    request: Request,
    *,
    draft: bool = False,
    anyway: bool = False,
    seen: str | None = None,
    sure: bool = False,
    shown: int | None = None,
    mark: str = "",
) -> Text:
    """Close the open round and open the next, or publish its draft. `anyway` pairs without the results that lack.

    `seen` marks the progress that staff was shown. `shown` is the id of the draft, and `mark` its state then.
    """
    # Authorised before the wait, and tied to the round seen then: the scheduler may be opening it now.
    async with request.reading() as scope:
        scope.require_staff()
        seen = seen or (await scope.progress()).next_mark
    async with request.service.turn(request.event_id):
        step = bound(_ask, seen, mark, shown, draft=draft, anyway=anyway, sure=sure)
        asked = await request.change(step, staff=True)
        return sentences(*await advance(request, asked.audit_id) or asked.answer)


async def _ask(
    scope: Scope, seen: str, mark: str, shown: int | None, *, draft: bool, anyway: bool, sure: bool
) -> list[Text]:
    scope.require_rounds()
    drafts = await matches.rounds_in(scope.tx, scope.event.id, "draft")
    if shown is not None and shown not in [row.id for row in drafts]:
        raise Refusal("That draft has been published or replaced. See /event panel.")
    # A question's yes and an older release's button carry the plain mark, even after a void.
    still_voided = seen.endswith("v") and (await scope.progress()).voided
    await check_unmoved(scope, seen, "v" if still_voided else "")
    if drafts and (sure or anyway):
        raise Outdated(CHANGED)
    if drafts and not draft:
        await _publish(scope, drafts, mark, pressed=shown is not None)
    else:
        await drawing.discard(scope, drafts)
        held = await orders.set_aside(scope) if anyway else ""
        if question := sentences(held, await orders.ask_for_round(scope, draft=draft)):
            still_open = await matches.in_state(scope.tx, scope.event.id, "open")
            await confirm(scope, seen if sure else None, question, *at_stake(still_open))
        elif sure and "~" in seen and check_in.is_pending(scope, await scope.progress()):
            raise Refusal(sentences(CHANGED, say("A check-in comes first: /round next opens it.")))
        scope.log(say("Staff asked for the next round."))
    scope.stir()
    return scope.logged


async def _publish(scope: Scope, drafts: list[RoundRow], mark: str, *, pressed: bool) -> None:
    changes = await drafted.since(scope, drafts)
    if mark != changes.mark and (changes.wrongs or (pressed and (mark or changes.gone))):
        raise Outdated(say("Nothing was published: look at what has changed first."))
    await opening.publish(scope, drafts[0].number, drafts)
    scope.logged += changes.gone
    await align(scope)


async def past_dead_end(request: Request, group_id: int, number: int, *, rematch: bool) -> Text:
    async with request.service.turn(request.event_id):
        decided = await request.change(bound(_decide, group_id, number, rematch=rematch), staff=True)
        return sentences(*decided.answer, *await advance(request, decided.audit_id))


async def _decide(scope: Scope, group_id: int, number: int, *, rematch: bool) -> list[Text]:
    scope.require_live()
    group = await scope.group(group_id)
    if group.wait != "dead-end" or group.opened + 1 != number:
        raise Refusal("That has been decided already.")
    await orders.pass_dead_end(scope, group, rematch=rematch)
    ended = say("Staff ended the stage after round {n}.", n=group.round)
    scope.log(say("Staff allowed a rematch.") if rematch else ended)
    scope.stir()
    return scope.logged


@staff_action
async def void(scope: Scope, sure: str | None = None) -> Text:
    scope.require_live()
    groups, rounds = await voiding.voidable(scope)
    group = groups[0]
    # Voiding leaves the mark as it was, and the same yes must not take the round before too.
    again = "v" if group.phase == "void" else ""
    await check_unmoved(scope, sure, again)
    own = [match for row in rounds for match in await matches.of_round(scope.tx, row.group_id, row.number)]
    first, last = rounds[0].number, rounds[-1].number
    what: Text = plural("round {a}", "rounds {a} to {b}", last - first + 1, a=first, b=last)
    if groups[1:]:
        what = say("round {n} of every group", n=first)
    what = await in_cut(scope, what, first if first == last else None)
    if group.division:
        what = say("round {n} of the {league}", n=rounds[0].number, league=group.name)
    games = [
        board for each in (await boards.of_matches(scope.tx, (m.id for m in own))).values() for board in each
    ]
    lost = sum(bool(match.result or match.reports) for match in games or own)
    question: Text = plural(
        "Void {what}, and with it {n} result?", "Void {what}, and with it {n} results?", lost, what=what
    )
    question = sentences(question, say("Nothing is drawn again until you use /round next."))
    await confirm(scope, sure, question, *at_stake([*own, *games]), suffix=again)
    await voiding.void(scope, groups, rounds, own)
    text = sentences(scope.log(say("Staff voided {what}.", what=what)), say("Wait for the new draw."))
    told = dict.fromkeys(seat for match in own if match.kind == "game" for seat in match.seats)
    claim = while_same(GROUPS, await scope.group(group.id), "phase")
    scope.post("notice", text, told, to=scope.channel_for(group), claim=claim)
    return say("Voided {what}. Use /round next to draw it again, or /undo to bring it back.", what=what)


@staff_action
async def swap(scope: Scope, first: str, second: str | None) -> Text:
    """Exchange two players' seats in the draft. Without a second player, the first takes the bye."""
    scope.require_live()
    scope.require_rounds()
    draft = await matches.in_state(scope.tx, scope.event.id, "draft")
    if not draft:
        raise Refusal(
            "There is no draft. Make one with /round draft; for a published round, /round void first."
        )
    one = (await lookup.drawn(scope, first)).id
    group_of = {seat: match.group_id for match in draft for seat in match.seats}
    byes = [m.seats[0] for m in draft if m.kind == "bye" and m.group_id == group_of.get(one, m.group_id)]
    byes += await _unseated_byes(scope, draft[0].group_id)
    group_of = dict.fromkeys(byes, draft[0].group_id) | group_of
    if second is None and not byes:
        hint = (
            say("To change who sits out, use /round swap.") if any(m.kind == "absent" for m in draft) else ""
        )
        raise Refusal(sentences(say("This round has no bye."), hint))
    other = byes[0] if second is None else (await lookup.drawn(scope, second)).id
    if one == other:
        raise Refusal("That leaves {who} where they are.", who=who(one))
    if missing := [who(each) for each in (one, other) if each not in group_of]:
        if not pacing.go_together(await scope.groups()):
            raise Refusal(
                "{who} is not in this draft. Leagues with fixtures are not drawn, and a late entry needs Draw again.",
                who=missing[0],
            )
        raise Refusal("{who} is not in this draft. Press Draw again to take in late entries.", who=missing[0])
    if group_of[one] != group_of[other]:
        raise Refusal("{a} and {b} are in different groups, so they cannot swap.", a=who(one), b=who(other))
    group = await scope.group(group_of[one])
    if order := scope.rules(group).swap_seeds(await scope.load_one(group), one, other):
        await seats.place(scope, group, order)
    for match in draft:
        if one in match.seats or other in match.seats:
            match.seats = tuple({one: other, other: one}.get(seat, seat) for seat in match.seats)
            match.reasons = (say("Staff arranged this by hand before the round was published."),) * len(
                match.seats
            )
    await MATCHES.save(scope.tx, *draft)
    await _note_by_hand(scope, group.id, draft[0].round)
    name = await in_cut(scope, say("round {n}", n=draft[0].round), draft[0].round)
    return scope.log(
        say("Staff swapped {a} and {b} in the draft of {round}.", a=who(one), b=who(other), round=name)
    )


async def _unseated_byes(scope: Scope, group_id: int) -> list[int]:
    row = await scope.group(group_id)
    return scope.rules(row).unseated_byes(await scope.load_one(row))


async def _note_by_hand(scope: Scope, group_id: int, number: int) -> None:
    row = await matches.round_of(scope.tx, group_id, number)
    if row and (report := tuple(row.report)) and report[0] != _BY_HAND:
        row.report = (_BY_HAND, *report)
        await ROUNDS.save(scope.tx, row)
