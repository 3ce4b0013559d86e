"""The parts of a double elimination as picture specs. Names are still tokens."""

from collections.abc import Mapping

from engine.diagrams import DoubleTree, LinkedTie, Side
from engine.messages import Text, joined, render, say, who
from pictures import double_parts, specs
from pictures.double_parts import Part, Stretch

SIDES: Mapping[Side, Text] = {
    "winners": say("Winners' side"),
    "losers": say("Losers' side"),
    "final": say("Finals"),
}

_PRINTED_ROWS, _PRINTED_MATCHES = 16, 32


def _seat(tree: DoubleTree, stretch: Stretch, tie: LinkedTie, index: int, me: int | None) -> specs.CardSeat:
    if (player := tie.seats[index]) is not None:
        score = render(tie.scores[index]) if tie.scores else ""
        return specs.CardSeat(render(who(player)), score, player == tie.winner, player == me)
    if (feed := tie.feeds[index]) is None or tie.vacant[index]:
        return specs.CardSeat(hint=render(say("Nobody")))
    feeder = tree.by_key[feed.key]
    if feed.beaten:
        return specs.CardSeat(hint=render(feeder.short), drops=True)
    far = stretch.side == "final" and feeder not in stretch.ties
    return specs.CardSeat(hint=render(SIDES[feeder.side]) if far else "")


def _band(tree: DoubleTree, stretch: Stretch, me: int | None) -> specs.Band:
    rows = stretch.rows()
    onward = {key: rows[tie.key] for tie in stretch.ties for key in tie.winners_of}
    cards = tuple(
        specs.Card(
            render(tie.label),
            (_seat(tree, stretch, tie, 0, me), _seat(tree, stretch, tie, 1, me)),
            tie.over,
            across,
            rows[tie.key],
            onward.get(tie.key),
        )
        for across, column in enumerate(stretch.columns)
        for tie in column.ties
    )
    drops = any(seat.drops for card in cards for seat in card.seats)
    return specs.Band(
        render(SIDES[stretch.side]),
        tuple(render(column.heading) for column in stretch.columns),
        cards,
        render(say("Drops from the winners' side")) if drops else "",
    )


def picture(
    event: str, title: Text, tree: DoubleTree, part: Part, me: int | None = None
) -> specs.DoubleBracket:
    bands = tuple(_band(tree, stretch, me) for stretch in part.stretches)
    return specs.DoubleBracket(event, render(joined(" · ", title, part.name)), bands)


def for_round(
    event: str, title: Text, tree: DoubleTree, number: int, me: int | None
) -> specs.DoubleBracket | None:
    """This round on both sides, if a phone shows all that; or else the reader's part, if they have one."""
    part, own = double_parts.round_part(tree, number), tree.path(me)
    if own and not (part and any(me in tie.seats for tie in part.ties)):
        # Somebody who has no match in this round sees their latest before it, or else their first.
        match = ([tie for tie in own if tie.round <= number] or own[:1])[-1]
        part = [each for each in double_parts.parts(tree) if match in each.ties][-1]
    return picture(event, title, tree, part, me) if part else None


def printed(event: str, title: Text, tree: DoubleTree) -> list[specs.DoubleBracket]:
    """All of a bracket of up to 64, and the later rounds of a larger one."""
    found = double_parts.parts(tree, _PRINTED_ROWS, _PRINTED_MATCHES)
    return [picture(event, title, tree, part) for part in found]
