"""What an event asks at sign-up, and what counts as an answer."""

import re
from dataclasses import dataclass
from typing import Literal, get_args

from engine.errors import Refusal
from engine.limits import MAX_ANSWER, MAX_LONG_ANSWER
from engine.text import clean, clean_lines, folded
from engine.vekn.decks import check_deck

Kind = Literal["line", "long", "vekn-id", "real-name", "vtes-deck"]
Audience = Literal["public", "opponents", "judges", "staff"]
"""Who sees an answer besides whoever gave it, from the most readers to the fewest."""


@dataclass(frozen=True)
class SignUpQuestion:
    key: int
    """Answers refer to it. It is never given to another question of the event."""
    label: str
    kind: Kind = "line"
    required: bool = False
    seen_by: Audience = "staff"

    @property
    def is_long(self) -> bool:
        """It keeps its lines, and can come as a file."""
        return self.kind in ("long", "vtes-deck")

    @property
    def is_shared(self) -> bool:
        """Other players see it."""
        return self.seen_by in ("public", "opponents")

    @property
    def limit(self) -> int:
        return MAX_LONG_ANSWER if self.is_long else MAX_ANSWER


def narrower(*audiences: Audience) -> Audience:
    return max(audiences, key=get_args(Audience).index)


def is_city(question: SignUpQuestion) -> bool:
    return folded(question.label).strip(" :?") == "city"


def read_answer(question: SignUpQuestion, typed: str) -> str:
    """As it is stored, or empty. Raises `Refusal`, which never quotes the answer."""
    text = clean_lines(typed) if question.is_long else clean(typed)
    if len(text) > question.limit:
        raise Refusal(
            "“{question}” takes {most:,} characters at most, and this has {n:,}.",
            question=question.label,
            most=question.limit,
            n=len(text),
        )
    if text and question.kind == "vekn-id":
        if not (found := re.fullmatch(r"#? ?([0-9]{7})", text)):
            raise Refusal("“{question}” takes a number of seven digits.", question=question.label)
        return found[1]
    if text and question.kind == "real-name" and not any(map(str.isalpha, text)):
        raise Refusal("“{question}” takes a name in letters, the first name first.", question=question.label)
    if text and question.kind == "vtes-deck":
        check_deck(text, question.label)
    return text
