"""Which servers belong to a process, when several share the bot."""

import re
from dataclasses import dataclass

from engine.errors import Refusal

_MOST = 1024


@dataclass(frozen=True)
class Shards:
    ids: range
    count: int
    """Of the whole bot."""

    @classmethod
    def read(cls, typed: str) -> "Shards":
        """Such as 0/2 or 4-7/16. Raises `Refusal`."""
        if found := re.fullmatch(r"([0-9]{1,4})(?:-([0-9]{1,4}))?/([0-9]{1,4})", "".join(typed.split())):
            first, last, count = int(found[1]), int(found[2] or found[1]), int(found[3])
            if first <= last < count <= _MOST:
                return cls(range(first, last + 1), count)
        raise Refusal(
            "I cannot read the shards “{typed}”. They count from 0: write 0/2 for the first of two, "
            "or 4-7/8 for the last four of eight.",
            typed=typed[:40],
        )

    def __str__(self) -> str:
        span = f"{self.ids[0]}-{self.ids[-1]}" if self.ids[1:] else str(self.ids[0])
        return f"{span}/{self.count}"

    @property
    def share(self) -> float:
        return len(self.ids) / self.count

    def holds(self, guild_id: int) -> bool:
        return (guild_id >> 22) % self.count in self.ids
