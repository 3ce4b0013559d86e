"""Answers in a spreadsheet: which column holds them, and how a cell keeps one as text."""

import re
from collections.abc import Collection, Sequence

from engine.errors import Refusal
from engine.messages import Text, as_typed, listed, say, sentences, stock
from engine.questions import SignUpQuestion, is_city, read_answer
from engine.text import folded
from engine.vekn.decks import is_link
from league.files.reading.cells import UNRATED
from league.files.reading.headings import ANSWER, MOST_COLUMNS, answered_label, words
from league.files.reading.rows import Row, at_rows, excerpt

_USUAL_HEADINGS = {
    "vekn-id": r"(player )?v ?ekn|.*\bv ?ekn ?(id|num|number|no|nr)\b.*",
    "real-name": r"(your )?(real|full|legal) ?name",
    "vtes-deck": r"(your )?deck ?list( url| link)?",
}
_TRUTH = re.compile("true|false|wahr|falsch|vrai|faux|verdadero|verdadeiro|vero|falso|waar|onwaar", re.I)
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d\d")
_ID_AS_A_NUMBER = re.compile(r"(\d)[,.'’ ]?(\d{3})[,.'’ ]?(\d{3})(?:[.,]0+)?")
_NO_ID_YET = re.compile(rf"P\d{{5}}|TEMP_?\d+|0|{UNRATED}", re.I)
"""The first two are archon-bot's."""


def heading_for(label: str) -> str:
    return f"{ANSWER} {label}"


def as_text(answer: str) -> str:
    return f"'{answer}" if _is_at_risk(answer) else answer


def _is_at_risk(text: str) -> bool:
    """Whether a spreadsheet, in some language, might take it for a formula, a number, a date or a truth value."""
    has_figure = "\n" not in text and any(map(str.isdigit, text))
    return bool(text) and (not text[0].isalpha() or has_figure or bool(_TRUTH.fullmatch(text)))


def read_cell(question: SignUpQuestion, cell: str, remarks: list[Text]) -> str:
    """As it is stored, or empty. Raises `Refusal`."""
    if _ROUNDED.fullmatch(cell):
        raise Refusal(
            "a spreadsheet seems to have rounded the answer to “{question}”. Type it again, after an apostrophe.",
            question=question.label,
        )
    typed = cell[1:] if cell.startswith("'") and _is_at_risk(cell[1:]) else re.sub(r'^="(\d+)"$', r"\1", cell)
    if question.kind == "vekn-id" and _NO_ID_YET.fullmatch(typed):
        remarks.append(
            say("“{question}” holds only a placeholder, which was left out.", question=question.label)
        )
        return ""
    if question.kind == "vekn-id" and (number := _ID_AS_A_NUMBER.fullmatch(typed)):
        typed = "".join(number.groups())
    if question.kind == "vtes-deck" and is_link(typed.strip()):
        remarks.append(
            say("“{question}” is a link, which I cannot open, so it was left out.", question=question.label)
        )
        return ""
    return read_answer(question, typed)


def candidates(
    heading: Row, questions: Sequence[SignUpQuestion], taken: Collection[int] = ()
) -> dict[int, list[int]]:
    """By the key of each question that has any: the columns that fit it best. A column fits one question."""
    found: dict[int, list[int]] = {}
    free = {
        at: cell[:300] for at, cell in enumerate(heading.cells[:MOST_COLUMNS]) if cell and at not in taken
    }
    for fits in (_is_exported_as, _is_label, _is_label_in_other_marks, _is_usual):
        for question in (each for each in questions if each.key not in found):
            if columns := [at for at, cell in free.items() if fits(question, cell)]:
                found[question.key] = columns
                free = {at: cell for at, cell in free.items() if at not in columns}
    return found


def answer_columns(
    heading: Row, questions: Sequence[SignUpQuestion], taken: Collection[int]
) -> dict[SignUpQuestion, int]:
    """Raises `Refusal` if two fit a question equally."""
    found = candidates(heading, questions, taken)
    for question in (each for each in questions if found.get(each.key, [])[1:]):
        headings = listed((excerpt(heading.cells[at]) for at in found[question.key][:4]), "or")
        fault = say("the answers to “{question}” could be under {x}.", question=question.label, x=headings)
        advice = say("Give the heading “{name}” to just one column.", name=heading_for(question.label))
        raise Refusal(at_rows([heading.number], sentences(fault, advice)))
    return {each: found[each.key][0] for each in questions if each.key in found}


def _is_exported_as(question: SignUpQuestion, cell: str) -> bool:
    return folded(answered_label(cell)) == folded(question.label)


def _is_label(question: SignUpQuestion, cell: str) -> bool:
    return folded(cell) in map(folded, as_typed(stock(question.label)))


def _is_label_in_other_marks(question: SignUpQuestion, cell: str) -> bool:
    """A form adds a star or a colon."""
    return words(answered_label(cell) or cell) == words(question.label) != ""


def _is_usual(question: SignUpQuestion, cell: str) -> bool:
    pattern = "player city" if is_city(question) else _USUAL_HEADINGS.get(question.kind)
    return bool(pattern and re.fullmatch(pattern, words(answered_label(cell) or cell)))
