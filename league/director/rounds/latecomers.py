"""Adding somebody to a round that is open, with no other match changed."""

from collections.abc import Iterable
from dataclasses import replace

from engine.errors import Refusal
from engine.formats.latecomers import Latecomer, Place, require_draws
from engine.messages import Text, say, sentences, who
from engine.model import Pairing
from league.director.matches import match_state
from league.director.rounds import opening
from league.scope import Scope
from storage import entrants, matches
from storage.entrants import ENTRANTS, EntrantRow
from storage.events import GroupRow
from storage.match_rows import MATCHES, ROUNDS, MatchRow, RoundRow

_SEATED_SINCE = say("Staff seated a latecomer after this draw. What follows is about the draw as it was.")


async def open_round(scope: Scope, entrant: EntrantRow) -> tuple[GroupRow, RoundRow]:
    """The one in which an active entrant could still be seated. Raises `Refusal`."""
    group, me = await scope.group_of(entrant.id), who(entrant.id)
    if group:
        require_draws(scope.rules(group))
    if group is None or not group.opened or group.phase == "void":
        raise Refusal(
            "No round is open for {who}, so no seat is needed: they wait for the next draw.", who=me
        )
    row = await matches.round_of(scope.tx, group.id, group.round)
    if row is None or row.state != "open" or await _is_closing(scope, group):
        then = say("{who} waits for the next draw.", who=me)
        if group.round >= (await scope.progress()).rounds:
            then = say("It was the last of its stage.")
        raise Refusal(sentences(say("It is too late to join round {n}.", n=group.round), then))
    return group, row


async def _is_closing(scope: Scope, group: GroupRow) -> bool:
    """A match that opened now would be forfeited at once, or hold up a round that is over for everybody else."""
    tx, event = scope.tx, scope.event
    if event.request or (event.next_at and event.next_at <= scope.now):
        return True
    if group.round < (await scope.progress()).round or await matches.rounds_in(tx, event.id, "draft"):
        return True
    return not scope.dated and not await matches.any_awaited(tx, event.id, set_aside_too=False)


async def latecomer(scope: Scope, group: GroupRow, row: RoundRow, entrant: int) -> Latecomer:
    loaded = await scope.load_one(group)
    return Latecomer(scope.rules(group), replace(loaded, memo=row.memo), entrant)


async def seat(scope: Scope, row: RoundRow, late: Latecomer, place: Place, *, chosen: bool) -> MatchRow:
    """Returns their match. `chosen` says that staff named the place."""
    tx, rows = scope.tx, await matches.of_round(scope.tx, row.group_id, row.number)
    newcomers = [late.id] if place.table else place.seats
    await _note_present(scope, newcomers, row.number)
    ended = [match for match in rows if match.kind != "game" and match.seats[0] in newcomers]
    await MATCHES.remove(tx, *ended)
    if place.table:
        match = await scope.match(place.table.id)
        drawn = dict(zip(match.seats, match.reasons, strict=False))
        await _join(scope, match, late.id, place.seats, late.reasons(place, drawn, chosen=chosen))
    else:
        game = Pairing(place.seats, reasons=late.reasons(place, {}, chosen=chosen), key=_new_key(row, rows))
        match = await _add_game(scope, row, game, [each for each in rows if each not in ended])
    if (report := tuple(row.report)) and _SEATED_SINCE not in report:
        row.report = (_SEATED_SINCE, *report)
        await ROUNDS.save(tx, row)
    await scope.outdate("round", row.id)
    scope.stir()
    return match


async def _note_present(scope: Scope, ids: Iterable[int], number: int) -> None:
    """So that they are in the draw if the round is voided. A check-in that is open is for the next round."""
    rows = await entrants.among(scope.tx, scope.event.id, ids)
    for row in rows:
        row.away = tuple(each for each in row.away if each != (scope.event.stage, number))
        row.checked_in = row.checked_in or not scope.event.checking_in
    await ENTRANTS.save(scope.tx, *rows)


async def _join(
    scope: Scope, table: MatchRow, entrant: int, seats: tuple[int, ...], reasons: tuple[Text, ...]
) -> None:
    """The table keeps its clock, its thread and any time that it has agreed."""
    table.seats, table.reasons = seats, reasons
    table.version += 1
    await match_state.save(scope, table)
    # An undo would leave a proposal of somebody who no longer sits here.
    MATCHES.watch(scope.tx, table, "proposed_by")
    if scope.settings.threads:
        scope.post("thread", "", [entrant], about=(table.id, entrant), to=await scope.channel_of(table))


def _new_key(row: RoundRow, rows: list[MatchRow]) -> str:
    """Matches are shown in the order of their keys, and an import numbers them anew but keeps those."""
    taken = (int(last) for match in rows if (last := match.key.rpartition(".")[2]).isdecimal())
    return f"{row.number}.{max(taken, default=0) + 1}"


async def _add_game(scope: Scope, row: RoundRow, game: Pairing, rows: list[MatchRow]) -> MatchRow:
    """Games come first, so a bye or an absence that has the next number moves to the end."""
    number = 1 + max((match.number for match in rows if match.kind == "game"), default=0)
    if displaced := next((match for match in rows if match.number == number), None):
        displaced.number = rows[-1].number + 1
        await MATCHES.save(scope.tx, displaced)
    (match,) = match_state.new_rows(scope, await scope.group(row.group_id), row.number, [game], number)
    # It has the round's deadline, however near: a later one would hold up everybody's next draw.
    match.state, match.opened_at = "open", scope.now
    match.deadline = scope.event.next_at if scope.dated else None
    opening.start_timer(scope, match)
    match_state.set_due(scope, match)
    await MATCHES.add(scope.tx, match)
    await match_state.ask_for_thread(scope, match)
    return match
