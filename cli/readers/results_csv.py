"""Reading an exported matches.csv back, as the games that were played."""

import re
from collections import defaultdict
from decimal import Decimal, InvalidOperation
from itertools import product
from typing import NamedTuple

from engine.errors import Refusal
from engine.messages import Text, say
from league.files.reading.cells import FORMULA_STARTS
from league.files.reading.rows import Row, at_rows, excerpt
from league.files.reading.sheets import open_sheets
from league.files.reading.tables import find_table

MAX_RESULTS = 100 * 2**20
_MOST_ROWS, _MOST_SEATS = 2_000_000, 8
_MATCH = ("stage", "group", "round", "match")
_NEEDED = (*_MATCH, "entrant", "kind", "points")
_KINDS = ("played", "forfeit", "bye", "absent", "open")


class Played(NamedTuple):
    names: list[str]
    places: list[int]


def _weigh(row: Row) -> int:
    return len(_NEEDED) * {cell.lower() for cell in row.cells}.issuperset(_NEEDED)


def _number(row: Row, column: int | None) -> Decimal:
    # The export guards a minus sign in text, and a spreadsheet may have made the point a comma.
    typed = row.cell(column).removeprefix("'").replace(",", ".")
    try:
        if (value := Decimal(typed or 0)).is_finite():
            return value
    except InvalidOperation:
        pass
    raise Refusal(at_rows([row.number], say("{cell} is not a number.", cell=excerpt(row.cell(column)))))


def _name(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(FORMULA_STARTS) else cell


def read_results(data: bytes, notes: list[Text]) -> list[Played]:
    """By stage and round. A match's places follow its points, and then its scores. Raises `Refusal`."""
    table = find_table(open_sheets(data, notes, _MOST_ROWS, MAX_RESULTS), _weigh, notes)
    if table is None:
        raise Refusal("This is not a matches.csv: no row has the headings {names}.", names=", ".join(_NEEDED))
    at = {cell.lower(): column for column, cell in enumerate(table.heading.cells)}
    seats: dict[tuple[Decimal, Decimal, str, Decimal], list[Row]] = defaultdict(list)
    for row in table.body([at["entrant"]], notes):
        if (kind := row.cell(at["kind"]).lower()) not in _KINDS:
            raise Refusal(at_rows([row.number], say("{cell} is no kind of match.", cell=excerpt(kind))))
        if kind == "played":
            stage, number, match = (_number(row, at[name]) for name in ("stage", "round", "match"))
            seats[stage, number, row.cell(at["group"]), match].append(row)
    return [_played(seats[key], at, "." if table.delimiter == ";" else ",") for key in sorted(seats)]


def _require_clear(rows: list[Row], columns: list[int | None], thousands: str) -> None:
    for row, column in product(rows, columns):
        if re.fullmatch(rf"-?[1-9][0-9]{{0,2}}[{thousands}][0-9]{{3}}", cell := row.cell(column)):
            fault = say(
                "{cell} could be thousands, or a decimal. Save it without thousands marks.",
                cell=excerpt(cell),
            )
            raise Refusal(at_rows([row.number], fault))


def _played(rows: list[Row], at: dict[str, int], thousands: str) -> Played:
    names = [_name(row.cell(at["entrant"])) for row in rows]
    lacking = not all(names) or not all(row.cell(at["points"]) for row in rows)
    if lacking or not 2 <= len({name.casefold() for name in names}) == len(names) <= _MOST_SEATS:
        fault = say(
            "a match that was played needs 2 to {n} different entrants, each with their points. "
            "Give each event its own file.",
            n=_MOST_SEATS,
        )
        raise Refusal(at_rows((row.number for row in rows), fault))
    _require_clear(rows, [at["points"], at.get("score")], thousands)
    made = [(_number(row, at["points"]), _number(row, at.get("score"))) for row in rows]
    return Played(names, [1 + sum(other > own for other in made) for own in made])
