"""How many members a team has."""

import re
from typing import NamedTuple

from engine.errors import Invalid
from engine.limits import MAX_TEAM
from engine.messages import Text, say


class TeamSize(NamedTuple):
    least: int
    """With fewer, a team is incomplete."""
    most: int

    @classmethod
    def read(cls, typed: str) -> "TeamSize | None":
        """From 5, 5-7 or 5 to 7. None for an event without teams. Raises `Invalid`."""
        if typed.strip() in ("", "0", "1"):
            return None
        found = re.fullmatch(r"\s*([0-9]{1,3})(?:\s*(?:[-–—]|to|\.\.)\s*([0-9]{1,3}))?\s*", typed)
        size = cls(int(found[1]), int(found[2] or found[1])) if found else cls(0, 0)
        if not 1 <= size.least <= size.most <= MAX_TEAM or size.most < 2:
            raise Invalid(
                "Write a number from 2 to {n}, or a range that allows substitutes, such as 5-7.", n=MAX_TEAM
            )
        return size

    def __str__(self) -> str:
        return str(self.least) if self.least == self.most else f"{self.least}-{self.most}"

    @property
    def in_words(self) -> Text:
        if self.least == self.most:
            return say("A team has {n} members.", n=self.least)
        return say("A team has {least} to {most} members.", least=self.least, most=self.most)
