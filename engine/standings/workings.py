"""How a figure in the standings comes about: its rule in words, and one entrant's sum."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.messages import Text, say, sentences
from engine.model import Group, Standings
from engine.points import Points

INCLUDED = say("What staff added or took is included.")


class Term(NamedTuple):
    value: Points
    source: Text
    """Where it comes from, such as an opponent or "2 wins"."""


@dataclass(frozen=True)
class Working:
    """One column, for one entrant. The figure is the sum of the terms, over the divisor."""

    rule: Text
    """It names nobody, and is true under the event's settings."""
    terms: tuple[Term, ...] = ()
    left_out: tuple[Term, ...] = ()
    """Those that the rule drops, such as the lowest."""
    divisor: int = 1
    afterwards: Points = 0
    """What staff added to the quotient."""

    def abridged(self, most: int) -> "Working":
        return replace(self, terms=_merged(self.terms, most), left_out=_merged(self.left_out, most))


@dataclass(frozen=True)
class Explanation:
    workings: tuple[Working, ...]
    """For each column."""
    notes: tuple[Text, ...] = ()
    """What holds for several columns."""
    last_resort: Text = ""
    """A sentence on those who are level in every column, if the table's `last_resort` is not all there is to say."""


def _merged(terms: tuple[Term, ...], most: int) -> tuple[Term, ...]:
    """The earliest become one, since the latest are what a reader wonders about."""
    if len(terms) <= most:
        return terms
    early, late = terms[: 1 - most], terms[1 - most :]
    return (Term(sum(term.value for term in early), say("{n} others together", n=len(early))), *late)


def adjusted(working: Working, group: Group, entrant: int) -> Working:
    """For the column that staff's adjustments go into."""
    amounts = {e.id: e.adjustment for e in group.entrants if e.adjustment}
    if not amounts:
        return working
    rule = sentences(working.rule, INCLUDED)
    own = [Term(amounts[entrant], say("from staff"))] if entrant in amounts else []
    return replace(working, rule=rule, terms=(*working.terms, *own))


def counted(terms: Iterable[Term]) -> tuple[Term, ...]:
    """Without those that are 0."""
    return tuple(term for term in terms if term.value)


def level_with(group: Group, table: Standings, entrant: int, column: int) -> set[int]:
    """The others whom nothing before this column parts from the entrant."""
    barred = group.disqualified
    keys = {row.entrant: (row.entrant in barred, row.values[:column]) for row in table.rows}
    return {other for other, key in keys.items() if key == keys[entrant] and other != entrant}
