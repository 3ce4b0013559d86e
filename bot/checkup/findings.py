"""What a check has found."""

from collections.abc import Callable
from typing import Literal, NamedTuple

Verdict = Literal["ok", "note", "FAIL"]
"""A note is advice: events can be played without following it."""


class Finding(NamedTuple):
    verdict: Verdict
    text: str


Show = Callable[[Finding], None]
