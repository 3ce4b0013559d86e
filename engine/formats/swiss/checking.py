"""What a hand-made draw breaks, beside the draw that the rules give."""

from collections.abc import Iterator, Sequence

from engine.formats.swiss.colours import OTHER, third_running
from engine.formats.swiss.dutch import DutchRound, preference
from engine.formats.swiss.pairing import Round
from engine.formats.swiss.wallchart import Player
from engine.messages import Text, listed, plural, say, sentences, who
from engine.model import Pairing


def faults(
    pairings: Sequence[Pairing], ranking: Sequence[Player], ruled: Round | DutchRound, sides: Sequence[str]
) -> Iterator[Text]:
    """`ranking` holds those who play or have a bye, and `ruled` is their draw by the rules."""
    players = {player.id: player for player in ranking}
    by_rule = {(board.white, board.black) for board in ruled.boards}
    opponents = dict(by_rule) | {black: white for white, black in by_rule}
    for pairing in pairings:
        if pairing.kind == "bye":
            yield from _bye(players[pairing.seats[0]], ruled.bye)
        if pairing.kind != "game":
            continue
        white, black = (players[seat] for seat in pairing.seats)
        a, b = map(who, pairing.seats)
        if black.id in white.met:
            yield say("{a} and {b} have already met.", a=a, b=b)
        if (white, black) in by_rule:
            continue
        if (black, white) not in by_rule:
            first = white if white in opponents else black
            instead = say("The rules pair {a} with {b}.", a=who(first.id), b=who(opponents[first].id))
            yield sentences(_departure(white, black, first, ruled), instead)
        if sides:
            if (black, white) in by_rule or _wrong_way_round(white, black, ranking, ruled):
                yield say("Of {a} and {b}, the rules give {side} to {b}.", a=a, b=b, side=sides[0])
            for player, colour, side in zip((white, black), "WB", sides, strict=True):
                if third_running(player.colours, colour):
                    yield say("{who} would have {side} three times running.", who=who(player.id), side=side)


def _bye(given: Player, due: Player | None) -> Iterator[Text]:
    if given is due:
        return
    if due is None:
        yield say("{who} has a bye, though the number of players is even.", who=who(given.id))
    else:
        yield say("The bye is due to {due}, not {who}.", due=who(due.id), who=who(given.id))
    if given.byes:
        yield say("{who} has already had a bye.", who=who(given.id))


def _departure(white: Player, black: Player, first: Player, ruled: Round | DutchRound) -> Text:
    """`first` is one of the two whom the rules pair."""
    pair = listed([who(white.id), who(black.id)])
    if white.score != black.score:
        return say("{pair} are on different scores ({a} and {b}).", pair=pair, a=white.score, b=black.score)
    if isinstance(ruled, Round):
        natural = next(board.natural for board in ruled.boards if first in (board.white, board.black))
        if white in natural.index and black in natural.index and not natural.policy.in_ranks:
            switch = natural.switch(natural.index[white], natural.index[black])
            if switch and not switch.allowed:
                size = plural("{n} rating point", "{n} rating points", switch.size)
                if not switch.conflict:
                    return say("Pairing {pair} is a switch of {size}, for no conflict.", pair=pair, size=size)
                n = int(switch.conflict.limit)
                return say("Pairing {two} is a switch of {x}, past the limit of {n}.", two=pair, x=size, n=n)
    return say("{pair} would not meet.", pair=pair)


def _wrong_way_round(
    white: Player, black: Player, ranking: Sequence[Player], ruled: Round | DutchRound
) -> bool:
    higher, lower = sorted((white, black), key=ranking.index)
    given = "W" if higher is white else "B"
    if isinstance(ruled, Round):
        return ruled.boards[0].natural.policy.allocate(higher, lower, given)[0] == OTHER[given]
    # Between players who want the same colour, only gacrux knows FIDE's answer.
    wishes = (preference(white), preference(black))
    return wishes[0] != wishes[1] and (wishes[0] == "B" or wishes[1] == "W")
