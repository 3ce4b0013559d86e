"""Which servers belong to a process, when several share the bot."""

import re
from dataclasses import dataclass

from engine.errors import Refusal

_MOST = 1024
_MARGIN = 1 / 50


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
        """Of the bot's requests. Processes do not keep in step, so each leaves about one a second unused."""
        own = len(self.ids) / self.count
        return own if self.whole else max(own - _MARGIN, own / 2)

    def holds(self, guild_id: int) -> bool:
        return (guild_id >> 22) % self.count in self.ids

    @property
    def whole(self) -> bool:
        return len(self.ids) == self.count

    def among(self, count: int) -> list[int]:
        """The shards that hold the same servers when there are `count`, a multiple of the present number."""
        return [shard for shard in range(count) if shard % self.count in self.ids]

    def contains(self, other: "Shards") -> bool:
        return other.count % self.count == 0 and all(shard % self.count in self.ids for shard in other.ids)

    def doubled(self) -> tuple["Shards", "Shards"]:
        """The same servers on twice as many shards. Those are not neighbours, so they make two parts."""
        later = range(self.ids.start + self.count, self.ids.stop + self.count)
        return Shards(self.ids, 2 * self.count), Shards(later, 2 * self.count)


EVERY_SERVER = Shards(range(1), 1)
