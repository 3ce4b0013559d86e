"""What a hand-made draw breaks, beside the draw that the rules give."""

from collections.abc import Iterator, Sequence

from engine.formats.swiss.colours import OTHER, third_running
from engine.formats.swiss.crosstable import Player
from engine.formats.swiss.dutch import DutchRound, preference
from engine.formats.swiss.pairing import Round
from engine.model import Pairing
from engine.text import count, number, who


def faults(
    pairings: Sequence[Pairing], ranking: Sequence[Player], ruled: Round | DutchRound, sides: Sequence[str]
) -> Iterator[str]:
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
        both = f"{who(white.id)} and {who(black.id)}"
        if black.id in white.met:
            yield f"{both} have already met."
        if (white, black) in by_rule:
            continue
        if (black, white) not in by_rule:
            yield _departure(white, black, opponents, ruled)
        if sides:
            if (black, white) in by_rule or _wrong_way_round(white, black, ranking, ruled):
                yield f"Of {both}, the rules give {sides[0]} to {who(black.id)}."
            for player, colour, side in zip((white, black), "WB", sides, strict=True):
                if third_running(player.colours, colour):
                    yield f"{who(player.id)} would have {side} three times running."


def _bye(given: Player, due: Player | None) -> Iterator[str]:
    if given is due:
        return
    if due is None:
        yield f"{who(given.id)} has a bye, though the number of players is even."
    else:
        yield f"The bye is due to {who(due.id)}, not {who(given.id)}."
    if given.byes:
        yield f"{who(given.id)} has already had a bye."


def _departure(
    white: Player, black: Player, opponents: dict[Player, Player], ruled: Round | DutchRound
) -> str:
    both = f"{who(white.id)} and {who(black.id)}"
    first = white if white in opponents else black
    instead = f"The rules pair {who(first.id)} with {who(opponents[first].id)}."
    if white.score != black.score:
        return f"{both} are on different scores ({number(white.score)} and {number(black.score)}). {instead}"
    if isinstance(ruled, Round):
        natural = next(board.natural for board in ruled.boards if first in (board.white, board.black))
        if white in natural.index and black in natural.index and not natural.policy.in_ranks:
            switch = natural.switch(natural.index[white], natural.index[black])
            if switch and not switch.allowed:
                past = f"past the limit of {switch.conflict.limit}" if switch.conflict else "for no conflict"
                return (
                    f"Pairing {both} is a switch of {count(switch.size, 'rating point')}, {past}. {instead}"
                )
    return f"{both} would not meet. {instead}"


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
