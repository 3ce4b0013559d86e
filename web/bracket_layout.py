"""Where each match of a bracket is drawn, and the lines between them."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.messages import Text, say
from web.documents.page import Data

WIDTH, SEAT, CAPTION = 200, 28, 18
"""In pixels, as the style sheet has them too."""
_COLUMN, _ROW, _HEADING, _TITLE, _MARGIN = WIDTH + 32, 86, 34, 34, 2
_ON_A_SCREEN, _ACROSS_A_SCREEN = 4, 6
"""Matches in a column that need not make way, and columns."""


class Placed(NamedTuple):
    x: int
    y: int
    """Of its caption. The seats are below."""
    tie: Data


class Label(NamedTuple):
    x: int
    y: int
    text: Text


@dataclass
class Path:
    """One player's way through."""

    player: Data
    seats: list[tuple[int, int]] = field(default_factory=list)
    lines: str = ""


@dataclass
class Sheet:
    width: int = 0
    height: int = 0
    titles: list[Label] = field(default_factory=list)
    headings: list[Label] = field(default_factory=list)
    ties: dict[str, Placed] = field(default_factory=dict)
    lines: dict[tuple[str, str], str] = field(default_factory=dict)
    """By the keys of the matches at their ends."""
    paths: dict[int, Path] = field(default_factory=dict)
    labels: dict[str, Text] = field(default_factory=dict)
    """Of every match, drawn or not."""


def _feeder(seat: Data, among: dict[str, Data]) -> str | None:
    """The match that a line comes from."""
    source = seat["from"]
    return source["key"] if source and source["as"] == "winner" and source["key"] in among else None


def _rows(ties: dict[str, Data]) -> dict[str, float]:
    """Each match is level with the middle of those that feed it."""
    feeders = {key: [f for seat in tie["seats"] if (f := _feeder(seat, ties))] for key, tie in ties.items()}
    fed = {each for own in feeders.values() for each in own}
    rows: dict[str, float] = {}
    free = iter(range(len(ties)))

    def place(key: str) -> float:
        before = [place(each) for each in feeders[key]]
        rows[key] = sum(before) / len(before) if before else next(free)
        return rows[key]

    for key in ties:
        if key not in fed:
            place(key)
    return rows


def _add_side(sheet: Sheet, rounds: list[Data], third: list[Data]) -> None:
    ties = {tie["key"]: tie for each in rounds for tie in each["ties"]}
    rows, top = _rows(ties), sheet.height + _HEADING
    for column, each in enumerate(rounds):
        x = _MARGIN + column * _COLUMN
        sheet.headings.append(Label(x, sheet.height, each["name"]))
        sheet.ties |= {t["key"]: Placed(x, top + round(rows[t["key"]] * _ROW), t) for t in each["ties"]}
    for tie in third:
        final = sheet.ties[rounds[-1]["ties"][0]["key"]]
        sheet.ties[tie["key"]] = Placed(final.x, final.y + _ROW + SEAT, tie)
    for tie in (*ties.values(), *third):
        for n, seat in enumerate(tie["seats"]):
            _join(sheet, sheet.ties[tie["key"]], n, _feeder(seat, ties))
    sheet.width = max(sheet.width, 2 * _MARGIN + (len(rounds) - 1) * _COLUMN + WIDTH)
    sheet.height = max(each.y for each in sheet.ties.values()) + _ROW


def _join(sheet: Sheet, to: Placed, seat: int, feeder: str | None) -> None:
    line, middle = "", CAPTION + SEAT
    if feeder:
        start = sheet.ties[feeder]
        bend = to.x - (_COLUMN - WIDTH) // 2
        line = f"M{start.x + WIDTH} {start.y + middle}H{bend}V{to.y + middle}H{to.x}"
        sheet.lines[feeder, to.tie["key"]] = line
    if player := to.tie["seats"][seat]["player"]:
        path = sheet.paths.setdefault(player["id"], Path(player))
        path.seats.append((to.x, to.y + CAPTION + seat * SEAT))
        path.lines += line


def _still_of_interest(rounds: list[Data]) -> list[Data]:
    """Without the early rounds that are over, and too tall for a screen, and those that are far off."""
    while rounds[1:] and all(tie["state"] == "done" for tie in rounds[0]["ties"]):
        if all(len(each["ties"]) <= _ON_A_SCREEN for each in rounds):
            break
        rounds = rounds[1:]
    return rounds[:_ACROSS_A_SCREEN]


def lay_out(rounds: list[Data], *, for_a_screen: bool = False) -> Sheet:
    """The finals follow the winners' side, and the losers' side is below."""
    sides, sheet = defaultdict(list), Sheet()
    for each in rounds:
        sides["winners" if each["side"] == "final" else each["side"]].append(each)
        sheet.labels |= {tie["key"]: tie["label"] for tie in each["ties"]}
    third = [tie for each in sides.pop("third", ()) for tie in each["ties"]]
    titles = {"winners": say("Winners' side"), "losers": say("Losers' side")}
    for side, own in sides.items():
        if len(sides) > 1:
            sheet.titles.append(Label(_MARGIN, sheet.height, titles[side]))
            sheet.height += _TITLE
        shown = _still_of_interest(own) if for_a_screen else own
        _add_side(sheet, shown, third if shown[-1] is own[-1] else [])
    # In an order that results do not change, so that a refresh keeps the lit one lit.
    sheet.paths = dict(sorted(sheet.paths.items()))
    return sheet
