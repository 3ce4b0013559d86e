"""The table of a bracket or a cut, which ranks by how far each player got."""

from collections.abc import Callable, Mapping

from engine.messages import Text, say
from engine.model import ADJUSTED, Column, Entrant, Group, Standings
from engine.points import Points
from engine.standings.workings import Term, Working, counted

ROUNDS = Column(say("Rds"), say("rounds survived"), say("Rounds survived"))
IN = Column(say("In"), say("being still in"), say("Still in"), worded=True)
FROM_STAFF = Column(say("Adj"), say("points from staff"), say("From staff"), key=ADJUSTED)
HIGHER_SEED = say("the higher seed")
_RULES = {
    IN: say("One for a player who has not been knocked out."),
    FROM_STAFF: say("What staff added or took. It only parts players who got equally far."),
}

Values = tuple[Points, ...]
Seed = tuple[bool, int]
"""Whether they were replaced, and the seed of their place: a substitute goes before the one whom they replaced."""


def sort_key(entrant: Entrant, values: Values, seed: Seed) -> Values:
    """The best first."""
    return (entrant.disqualified, *(-value for value in values), *seed)


def ranked(
    group: Group, figures: Mapping[Column, Mapping[int, Points]], seed_of: Callable[[Entrant], Seed]
) -> tuple[tuple[Column, ...], list[tuple[Entrant, Values]]]:
    """The columns, with staff's points last if anybody has any, and everybody in rank order with their figures."""
    if any(e.adjustment for e in group.entrants):
        figures = {**figures, FROM_STAFF: {e.id: e.adjustment for e in group.entrants}}
    rows = [(e, tuple(column.get(e.id, 0) for column in figures.values())) for e in group.entrants]
    rows.sort(key=lambda row: sort_key(row[0], row[1], seed_of(row[0])))
    return tuple(figures), rows


def workings(
    table: Standings, entrant: int, rules: Mapping[Column, Text], rounds: tuple[Term, ...] = ()
) -> tuple[Working, ...]:
    """`rules` are the format's own. Only the rounds survived are a sum: every other column is a single fact."""
    row, rules = table.row_of(entrant), {**_RULES, **rules}
    assert row is not None
    return tuple(
        Working(rules[column], rounds if column == ROUNDS else counted([Term(value, column.name)]))
        for column, value in zip(table.columns, row.values, strict=True)
    )
