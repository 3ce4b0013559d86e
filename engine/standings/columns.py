"""Which column of the standings somebody means."""

import re
from collections.abc import Sequence
from typing import Protocol

from engine.errors import Refusal
from engine.messages import Text, as_typed, joined, listed, render, say, sentences
from engine.model import Column, Standings
from engine.text import clean, folded

_SPELT_OUT = {"gd": "difference", "percent": "%", "percentage": "%", "pct": "%"}


class Ranks(Protocol):
    """A format, which this package lies below."""

    def blank_standings(self) -> Standings: ...


def columns_of(rules: Ranks) -> tuple[Column, ...]:
    return tuple(dict.fromkeys(rules.blank_standings().columns))


def label(column: Column) -> str:
    """For a list to choose from."""
    heading, short = render(column.heading), render(column.short)
    return heading if heading.startswith(short) else render(joined("", column.heading, " (", short, ")"))


def _words(text: str) -> tuple[str, ...]:
    """Whatever the case, the number or the punctuation: "VPs" is "vp"."""
    words = re.findall(r"[^\W_]+|%", re.sub(r"['’]", "", folded(text)))
    return tuple(_SPELT_OUT.get(word, word.removesuffix("s") or word) for word in words) or (folded(text),)


def _names(column: Column) -> set[tuple[str, ...]]:
    names = (column.key, column.short, column.name, column.label, column.title)
    both = joined("", column.heading, " (", column.short, ")")
    return {_words(each) for name in (*names, both) if name for each in as_typed(name)}


def fitting(columns: Sequence[Column], typed: str) -> list[Column]:
    """Those that have a name with all these words, or with words that begin so."""
    words = _words(clean(typed))
    return [
        column
        for column in columns
        if any(all(any(own.startswith(word) for own in name) for word in words) for name in _names(column))
    ]


def named(columns: Sequence[Column], typed: str) -> Column:
    """The one that staff can add to. Raises `Refusal`."""
    text = clean(typed)
    found = (
        [column for column in columns if column.key == text]
        or [column for column in columns if _words(text) in _names(column)]
        or fitting(columns, text)
    )
    if found[1:]:
        raise Refusal("That could be {names}. Choose one from the list.", names=_either(found))
    if found and found[0].key:
        return found[0]
    fault: Text = say("These standings have no column called “{typed}”.", typed=text[:40])
    if found:
        why = found[0].fixed or say("It follows from the results alone.")
        fault = sentences(
            say("Nothing can be added to “{name}”, or taken from it.", name=found[0].heading), why
        )
    able = [column for column in columns if column.key]
    advice = say("Choose {names}.", names=_either(able)) if able else say("Leave the column out.")
    raise Refusal(sentences(fault, advice))


def _either(columns: Sequence[Column]) -> Text:
    return listed((column.name for column in columns), "or")
