"""Which divisions and leagues a Conference's picture has room for."""

from itertools import pairwise

from engine.messages import render, say
from pictures.specs import Diamond

_MOST_DIVISIONS = 13


def outline(diamond: Diamond) -> list[dict[str, object]]:
    """The rows of the picture. Among a row's leagues, a number stands for so many that are left out."""
    divisions = diamond.divisions
    longest = max((len(name) for division in divisions for name in division), default=0)
    room = 7 if longest <= 4 else 5
    own = [index for index, division in enumerate(divisions) if diamond.mine in division]
    rows: list[dict[str, object]] = []
    for before, index in pairwise([-1, *_shown_divisions(list(map(len, divisions)), own[:1])]):
        if index > before + 1:
            hidden = divisions[before + 1 : index]
            first, size = before + 2, sum(map(len, hidden))
            gap = say("Divisions {a} to {b}: {n} leagues", a=first, b=index, n=size)
            rows.append({"size": size, "words": render(gap)})
        leagues = _abbreviated(divisions[index], diamond.mine, room)
        rows.append({"number": index + 1, "size": len(divisions[index]), "leagues": leagues})
    return rows


def _shown_divisions(sizes: list[int], own: list[int]) -> list[int]:
    """The top, the bottom, the widest, and the viewer's own with those next to it."""
    if len(sizes) <= _MOST_DIVISIONS:
        return list(range(len(sizes)))
    last = len(sizes) - 1
    near = (index + step for index in own for step in (-1, 0, 1))
    shown = {0, 1, 2, sizes.index(max(sizes)), last - 1, last, *near}
    # A single division takes no more room than the remark that it is left out.
    return [index for index in range(len(sizes)) if index in shown or {index - 1, index + 1} <= shown]


def _abbreviated(leagues: tuple[str, ...], mine: str, room: int) -> list[str | int]:
    if len(leagues) <= room:
        return list(leagues)
    place, side = leagues.index(mine) if mine in leagues else 0, room // 2
    if place < side or place >= len(leagues) - side:
        return [*leagues[:side], len(leagues) - 2 * side, *leagues[-side:]]
    before, after, kept = leagues[:place], leagues[place + 1 :], side - 1
    left: list[str | int] = [*before] if len(before) <= side else [*before[:kept], len(before) - kept]
    right: list[str | int] = [*after] if len(after) <= side else [len(after) - kept, *after[-kept:]]
    return [*left, mine, *right]
