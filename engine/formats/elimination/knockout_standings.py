"""The ranking of a knockout: how far each player got."""

from collections import Counter
from collections.abc import Iterator, Mapping

from engine.formats.elimination.bracket import OPEN, Bracket, Slot
from engine.formats.elimination.sheet import depth, third_place_box
from engine.messages import Text, say
from engine.model import Column, Entrant, Group, Row, Standings
from engine.points import Points
from engine.scoring.records import records
from engine.standings.survival import HIGHER_SEED, IN, ROUNDS, ranked, workings
from engine.standings.workings import Explanation, Term

_THIRD = Column(say("3rd"), say("the match for third place"), say("Third place"), worded=True)
_RULES = {
    ROUNDS: say("One for each round got through, be it by a win, a forfeit or a bye."),
    _THIRD: say("One for the winner of the match for third place."),
}

_STILL_IN, _FOR_THIRD = say("Still in"), say("Plays for third place")
_OUT = (
    say("Lost the final"),
    say("Out in the semi-finals"),
    say("Out in the quarter-finals"),
    say("Out in the last 16"),
)
ENDED: dict[Text, Text] = {_STILL_IN: say("Unbeaten"), _FOR_THIRD: _OUT[1]}


def _third_place(bracket: Bracket) -> Slot | None:
    return bracket.slots.get(third_place_box(len(bracket.seed)).key)


def ties(bracket: Bracket) -> list[Slot]:
    """Without the match for third place."""
    third = _third_place(bracket)
    return [slot for slot in bracket if slot is not third]


def _survivals(bracket: Bracket) -> Iterator[tuple[int, Slot]]:
    for slot in ties(bracket):
        if slot.match and isinstance(slot.winner, int):
            yield slot.winner, slot
            # Someone who was replaced keeps the rounds that they got through in person.
            for seat in slot.match.seats:
                if seat != slot.winner == bracket.holder.get(seat):
                    yield seat, slot


def standings(group: Group, bracket: Bracket, *, won: bool) -> Standings:
    slots, through = ties(bracket), Counter(entrant for entrant, _ in _survivals(bracket))
    out = {p: slot.round for slot in slots if slot.winner != OPEN for p in slot.players if p != slot.winner}

    figures: dict[Column, Mapping[int, Points]] = {ROUNDS: through}
    if slots[-1].winner == OPEN:
        figures[IN] = {p: int(p not in out) for p in bracket.seed}
    if (last := _third_place(bracket)) and last.match and isinstance(last.winner, int):
        figures[_THIRD] = {last.winner: 1}

    columns, ranking = ranked(
        group, figures, lambda e: (e.replaced_by is not None, bracket.seed[bracket.holder[e.id]])
    )
    tally = records(group)
    rows = (
        Row(
            e.id,
            rank,
            values,
            tally[e.id].summary,
            tally[e.id].recent,
            progress=_progress(bracket, e, out.get(e.id, 0), won and rank == 1),
        )
        for rank, (e, values) in enumerate(ranking, 1)
    )
    return Standings(columns, tuple(rows), HIGHER_SEED)


def _progress(bracket: Bracket, entrant: Entrant, lost_in: int, first: bool) -> Text:
    if entrant.disqualified:
        return say("Disqualified")
    if first:
        return say("Winner")
    if entrant.id not in bracket.seed:
        return say("Replaced")
    if not lost_in:
        return _STILL_IN if entrant.active else say("Withdrew")
    if (third := _third_place(bracket)) and entrant.id in third.seats:
        if third.winner == entrant.id and third.match:
            return say("Third place")
        if third.winner == OPEN and entrant.active:
            return _FOR_THIRD
    to_go = depth(len(bracket.seed)) - lost_in
    return _OUT[to_go] if to_go < len(_OUT) else say("Out in the last {n}", n=2 ** (to_go + 1))


def explain_standings(bracket: Bracket, table: Standings, entrant: int) -> Explanation:
    rounds = tuple(Term(1, slot.label) for each, slot in _survivals(bracket) if each == entrant)
    return Explanation(workings(table, entrant, _RULES, rounds))
