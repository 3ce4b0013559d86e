"""What is particular to the player lists of VEKN's Archon workbook and of archon-bot."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import dropwhile, islice
from typing import NamedTuple

from engine.errors import Refusal
from engine.messages import Text, listed, say
from league.files.reading.headings import words
from league.files.reading.rows import Row, excerpt
from league.files.reading.sheets import Sheet
from league.files.reading.tables import Table, only_sheet, skipped_title

PLAYERS_SHEET = "Methuselahs"
"""The workbook's other sheets repeat its names."""

_SAMPLED = 10
_ID = re.compile(r"['#]?\d[,.' ]?\d{3}[,.' ]?\d{3}(\.0+)?|P\d{5}|TEMP_?\d+")
_LETTER = re.compile(r"[^\W\d_]")
_NICKNAMED = re.compile(r"(.+) \(([^()]+)\)")


class _Shape(NamedTuple):
    headings: tuple[str, ...]
    id_at: int
    is_player: Callable[[Row], bool]
    """Whatever its id, so that a wrong one is refused as such."""


def _is_methuselah(row: Row) -> bool:
    numbered = row.cell(0).removesuffix(".0").isdecimal()
    return 5 <= len(row.cells) <= 7 and numbered and bool(_LETTER.search(row.cell(1)))


def _is_registration(row: Row) -> bool:
    begins = re.search(r"\d{3}", row.cell(0)) or (not row.cell(0) and row.cell(2))
    linked = not row.cell(2) or row.cell(2).startswith("http")
    return bool(len(row.cells) <= 3 and begins and linked and _LETTER.search(row.cell(1)))


_SHAPES = (
    _Shape(("Number", "First name", "Last name", "Country", "VEKN id", "Games", "Status"), 4, _is_methuselah),
    _Shape(("VEKN id", "Name", "Decklist"), 0, _is_registration),
)


def without_heading(sheets: Sequence[Sheet], notes: list[Text]) -> Table | None:
    """One of archon-bot's lists that have none, with the heading that it would have."""
    if len(sheets) > 1:
        return None
    sheet = sheets[0]
    for delimiter in sheet.delimiters:
        top: list[Row] = []
        with suppress(Refusal):
            top.extend(islice(sheet.split(delimiter), _SAMPLED))
        rows = list(dropwhile(lambda row: len(row.filled) == 1, top))
        if not rows:
            continue
        for shape in _SHAPES:
            with_ids = [row for row in rows if shape.is_player(row) and _ID.fullmatch(row.cell(shape.id_at))]
            if shape.is_player(rows[0]) and 2 * len(with_ids) >= len(rows):
                only_sheet(sheets, notes)
                notes += [skipped_title(title)] if (title := top[: -len(rows)]) else []
                columns = listed(map(excerpt, shape.headings))
                notes.append(
                    say("There is no heading, so I took the columns for archon-bot's: {x}.", x=columns)
                )
                return Table(sheet, delimiter, Row(rows[0].number, shape.headings), rows[0].number - 1)
    return None


def is_bots_report(heading: Row) -> bool:
    return list(map(words, heading.cells[:3])) == ["player num", "v ekn num", "name"]


def shown_and_real(name: str) -> tuple[str, str]:
    """archon-bot's report has the name that VEKN knows, in brackets if there is a nickname."""
    found = _NICKNAMED.fullmatch(name[:300])
    return (found[1], found[2]) if found else (name, name)
