"""What staff adds to one column of the standings, or takes from it. No other figure is worked out from that."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from engine.messages import say, sentences
from engine.model import ADJUSTED, Column, Entrant, Group, Standings
from engine.points import Points, exact
from engine.standings.workings import INCLUDED, Explanation, Term

_DORMANT = say("Staff also changed a column that these standings no longer have, which counts for nothing.")


class Penalties:
    """Those of a group. One whose column is not in the standings counts for nothing, until the column is back."""

    def __init__(self, entrants: Iterable[Entrant]) -> None:
        self._by_key: dict[str, dict[int, Points]] = {}
        for entrant in entrants:
            for key, amount in entrant.penalties:
                amounts = self._by_key.setdefault(key, {})
                amounts[entrant.id] = amounts.get(entrant.id, 0) + amount

    def __bool__(self) -> bool:
        return bool(self._by_key)

    def on(self, column: Column) -> Mapping[int, Points]:
        """By entrant."""
        return {} if column.key in ("", ADJUSTED) else self._by_key.get(column.key, {})

    def applied(self, column: Column, figures: Mapping[int, Points]) -> Mapping[int, Points]:
        """A format ranks by these, and not by the figures that it has worked out."""
        if not (amounts := self.on(column)):
            return figures
        return {each: exact(figures.get(each, 0) + amounts.get(each, 0)) for each in (*figures, *amounts)}

    def of(self, entrant: int, columns: Sequence[Column]) -> list[tuple[Column, Points]]:
        return [(column, amount) for column in columns if (amount := self.on(column).get(entrant))]


def from_staff(group: Group) -> list[Points]:
    """Every amount, in whichever column, for a unit in which they are all whole."""
    adjustments = [entrant.adjustment for entrant in group.entrants if entrant.adjustment]
    return adjustments + [amount for entrant in group.entrants for _, amount in entrant.penalties]


def added_up(penalties: Iterable[tuple[str, Points]]) -> tuple[tuple[str, Points], ...]:
    """One for each column, and none where they cancel out."""
    totals: dict[str, Points] = {}
    for key, amount in penalties:
        totals[key] = totals.get(key, 0) + amount
    return tuple((key, exact(total)) for key, total in sorted(totals.items()) if total)


def with_penalties(explanation: Explanation, group: Group, table: Standings, entrant: int) -> Explanation:
    """A format explains its figures as they are without them."""
    penalties, workings = Penalties(group.entrants), list(explanation.workings)
    if not penalties:
        return explanation
    adjusted = any(each.adjustment for each in group.entrants)
    for at, column in enumerate(table.columns):
        working, amounts = workings[at], penalties.on(column)
        if amounts and (at or not adjusted):
            working = replace(working, rule=sentences(working.rule, INCLUDED))
        if (own := amounts.get(entrant)) and working.divisor > 1:
            working = replace(working, afterwards=own)
        elif own:
            working = replace(working, terms=(*working.terms, Term(own, say("from staff"))))
        workings[at] = working
    keys = {key for each in group.entrants if each.id == entrant for key, _ in each.penalties}
    dormant = (_DORMANT,) if keys - {column.key for column in table.columns} else ()
    return replace(explanation, workings=tuple(workings), notes=(*explanation.notes, *dormant))
