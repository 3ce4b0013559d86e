"""A bracket as a diagram."""

from itertools import groupby

from engine.diagrams import DoubleTree, Feed, LinkedTie, Tree
from engine.formats.elimination.bracket import OPEN, Bracket, Slot
from engine.formats.elimination.sheet import (
    Box,
    LoserOf,
    Source,
    WinnerOf,
    depth,
    double_games,
    reset_box,
    round_heading,
)
from engine.messages import Text, say
from engine.points import Points


def single_tree(bracket: Bracket) -> Tree:
    last = depth(len(bracket.seed))
    rounds = [[_linked(bracket, slot, last) for slot in bracket.in_round(n)] for n in range(1, last + 1)]
    third_place = rounds[-1].pop() if rounds[-1][1:] else None
    return Tree(tuple(round_heading(len(ties)) for ties in rounds), tuple(map(tuple, rounds)), third_place)


def double_tree(bracket: Bracket) -> DoubleTree:
    games, last = list(double_games(len(bracket.seed))), depth(len(bracket.seed))
    reset = reset_box(games[-1], needed=True)
    if bracket.slots[reset.key].players:
        games.append(reset)
    games.sort(key=lambda box: ("winners", "losers", "final").index(box.side))
    rounds = [list(boxes) for _, boxes in groupby(games, lambda box: (box.side, box.round))]
    return DoubleTree(
        tuple(_heading(boxes[0], last) for boxes in rounds),
        tuple(tuple(_linked(bracket, box, last) for box in boxes) for boxes in rounds),
        None,
    )


def _heading(box: Box, last: int) -> Text:
    """As the labels of that round's matches have it. `last` is the round of the winners' final."""
    if box.side == "winners":
        return round_heading(2 ** (last - box.round)) if box.round < last else box.label
    if box.side == "final":
        return box.label if box.round == 2 * last else say("Reset")
    left = (3 if box.round % 2 else 4) * 2 ** (last - 1 - box.round // 2)
    return {3: box.label, 4: say("Semi-final"), 6: say("Quarter-finals")}.get(left, say("Top {n}", n=left))


def _short(box: Box | Slot, last: int) -> Text:
    if box.side != "winners" or box.round >= last:
        return box.label
    matches, n = 2 ** (last - box.round), int(box.key.partition(".")[2])
    named = {2: say("Semi-final {n}", n=n), 4: say("Quarter-final {n}", n=n), 8: say("Last 16 #{n}", n=n)}
    return named.get(matches, say("Last {players} #{n}", players=2 * matches, n=n))


def _feed(source: Source) -> Feed | None:
    return Feed(source.key, isinstance(source, LoserOf)) if isinstance(source, WinnerOf | LoserOf) else None


def _linked(bracket: Bracket, box: Box | Slot, last: int) -> LinkedTie:
    slot = bracket.slots[box.key]
    first, second = (seat if isinstance(seat, int) else None for seat in slot.seats)
    scores: tuple[Points, ...] = ()
    if slot.match and slot.match.result:
        in_order = bracket.holder[slot.match.seats[0]] == first
        scores = slot.match.result.scores[:: 1 if in_order else -1]
    return LinkedTie(
        seats=(first, second),
        winner=slot.winner if isinstance(slot.winner, int) else None,
        scores=scores,
        key=box.key,
        round=box.round,
        side=box.side,
        label=box.label,
        short=_short(box, last),
        feeds=(_feed(box.sources[0]), _feed(box.sources[1])),
        vacant=(slot.seats[0] is None, slot.seats[1] is None),
        over=slot.winner != OPEN,
    )
