"""A notice about the present or the future is posted with a claim, and is deleted when that no longer holds."""

from datetime import datetime
from typing import Any, NamedTuple

from storage.rows import Mapper, R


class Claim(NamedTuple):
    """What has to hold for a notice to be true, as its post stores it."""

    rests_on: str
    basis: dict[str, Any]
    lapses_until: datetime | None


TIMELESS = Claim("", {}, None)


def while_same(table: Mapper[R], row: R, *columns: str, until: datetime | None = None) -> Claim:
    return Claim(f"{table.name}:{row.id}", table.values(row, *columns), until)
