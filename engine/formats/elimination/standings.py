"""The ranking of a knockout: how far each player got."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from engine.formats.elimination.bracket import OPEN, Bracket, Slot
from engine.formats.explaining import Explanation, Term, Working, counted
from engine.messages import Text, say
from engine.model import Column, Entrant, Group, Row, Standings
from engine.points import Points
from engine.scoring.duel import records

_ROUNDS = Column(say("Rds"), say("rounds survived"), say("Rounds survived"))
_IN = Column(say("In"), say("being still in"), say("Still in"), worded=True)
_THIRD = Column(say("3rd"), say("the match for third place"), say("Third place"), worded=True)
_STAFF = Column(say("Adj"), say("points from staff"), say("From staff"))
_RULES = {
    _ROUNDS: say("One for each round got through, be it by a win, a forfeit or a bye."),
    _IN: say("One for a player who has not been knocked out."),
    _THIRD: say("One for the winner of the match for third place."),
    _STAFF: say("What staff added or took. It only parts players who got equally far."),
}

_STILL_IN, _FOR_THIRD = say("Still in"), say("Plays for third place")
_OUT = (say("Lost the final"), say("Out in the semi-finals"), say("Out in the quarter-finals"))


def _ties(bracket: Bracket) -> list[Slot]:
    return [slot for slot in bracket if slot is not bracket.third_place]


def _survivals(bracket: Bracket) -> Iterator[tuple[int, Slot]]:
    for slot in _ties(bracket):
        if slot.match and isinstance(slot.winner, int):
            yield slot.winner, slot
            # Someone who was replaced keeps the rounds that they got through in person.
            for seat in slot.match.seats:
                if seat != slot.winner == bracket.holder.get(seat):
                    yield seat, slot


def is_won(group: Group, bracket: Bracket) -> bool:
    """The final is decided, and not everything was a bye or a double forfeit."""
    decided = isinstance(bracket.rounds[-1][0].winner, int)
    return decided and any(match.result and any(match.result.places) for match in group.matches)


def standings(group: Group, bracket: Bracket) -> Standings:
    ties, through = _ties(bracket), Counter(entrant for entrant, _ in _survivals(bracket))
    out = {p: slot.round for slot in ties if slot.winner != OPEN for p in slot.players if p != slot.winner}

    figures: dict[Column, Mapping[int, Points]] = {_ROUNDS: through}
    if ties[-1].winner == OPEN:
        figures[_IN] = {p: int(p not in out) for p in bracket.seed}
    if (last := bracket.third_place) and last.match and isinstance(last.winner, int):
        figures[_THIRD] = {last.winner: 1}
    if any(e.adjustment for e in group.entrants):
        figures[_STAFF] = {e.id: e.adjustment for e in group.entrants}

    values = {e.id: tuple(column.get(e.id, 0) for column in figures.values()) for e in group.entrants}
    ranking = sorted(
        group.entrants,
        key=lambda e: (
            e.disqualified,
            [-value for value in values[e.id]],
            e.replaced_by is not None,
            bracket.seed[bracket.holder[e.id]],
        ),
    )
    tally, won = records(group), is_won(group, bracket)
    rows = (
        Row(
            e.id,
            rank,
            values[e.id],
            tally[e.id].summary,
            tally[e.id].form[-5:],
            progress=_progress(bracket, e, out.get(e.id, 0), won and rank == 1),
        )
        for rank, e in enumerate(ranking, 1)
    )
    return Standings(tuple(figures), tuple(rows), say("the higher seed"))


def _progress(bracket: Bracket, entrant: Entrant, lost_in: int, first: bool) -> Text:
    if entrant.disqualified:
        return say("Disqualified")
    if first:
        return say("Winner")
    if entrant.id not in bracket.seed:
        return say("Replaced")
    if not lost_in:
        return _STILL_IN if entrant.active else say("Withdrew")
    if (third := bracket.third_place) and entrant.id in third.seats:
        if third.winner == entrant.id and third.match:
            return say("Third place")
        if third.winner == OPEN and entrant.active:
            return _FOR_THIRD
    to_go = len(bracket.rounds) - lost_in
    return _OUT[to_go] if to_go < len(_OUT) else say("Out in the last {n}", n=2 ** (to_go + 1))


def closed(table: Standings) -> Standings:
    ended: dict[Text, Text] = {_STILL_IN: say("Unbeaten"), _FOR_THIRD: _OUT[1]}
    return replace(
        table, rows=tuple(r._replace(progress=ended.get(r.progress, r.progress)) for r in table.rows)
    )


def explain_standings(bracket: Bracket, table: Standings, entrant: int) -> Explanation:
    row = next(row for row in table.rows if row.entrant == entrant)
    rounds = tuple(Term(1, slot.label) for each, slot in _survivals(bracket) if each == entrant)
    # The other columns are single facts, and no sums.
    facts = (
        counted([Term(value, column.name)]) for column, value in zip(table.columns, row.values, strict=True)
    )
    return Explanation(
        tuple(
            Working(_RULES[column], rounds if column == _ROUNDS else fact)
            for column, fact in zip(table.columns, facts, strict=True)
        )
    )
