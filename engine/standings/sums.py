"""A figure of the standings as a sum in words, such as "3 (Ana) + 1 (Bo) = 4"."""

from collections.abc import Sequence

from engine.messages import Text, joined, say
from engine.points import Points
from engine.standings.workings import Term, Working
from engine.text import NO_BREAK


def _term(value: Points, source: Text) -> Text:
    return joined(NO_BREAK, value, joined("", "(", source, ")"))


def _signed(term: Term) -> Text:
    return joined(NO_BREAK, "−" if term.value < 0 else "+", _term(max(term.value, -term.value), term.source))


def _added(terms: Sequence[Term]) -> Text:
    first, *rest = terms
    return joined(" ", _term(*first), *map(_signed, rest))


def sum_in_words(working: Working, value: Points) -> Text:
    if not working.terms:
        return ""
    if working.afterwards:
        return say(
            "{terms}, divided by {n}, {added} = {value}",
            terms=_added(working.terms),
            n=working.divisor,
            added=_signed(Term(working.afterwards, say("from staff"))),
            value=value,
        )
    if working.divisor > 1:
        return say(
            "{terms}, divided by {n} = {value}", terms=_added(working.terms), n=working.divisor, value=value
        )
    return joined(f" ={NO_BREAK}", _added(working.terms), value)


def left_out(working: Working) -> Text:
    terms = joined(", ", *(_term(*term) for term in working.left_out))
    return say("Left out: {terms}.", terms=terms) if working.left_out else ""
