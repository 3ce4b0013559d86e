"""One round's pairing. `uschess`, `sliding` and `distance` are this one procedure, each with its policy."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.errors import DeadEnd
from engine.formats.swiss.colours import OTHER
from engine.formats.swiss.policies import Ground, Policy
from engine.formats.swiss.score_groups import brackets, choose_bye
from engine.formats.swiss.switches import Natural, Switch
from engine.formats.swiss.wallchart import Player
from engine.messages import plural


@dataclass(frozen=True, slots=True)
class Board:
    white: Player
    black: Player
    ground: Ground
    natural: Natural
    """The natural pairing of the board's bracket."""
    switch: Switch | None


@dataclass(frozen=True, slots=True)
class Round:
    ranking: list[Player]
    boards: list[Board]
    bye: Player | None
    odd: set[Player]
    """Those who were first in line to move down from a bracket with an odd number."""


def rank(players: Sequence[Player]) -> list[Player]:
    """By score, then as seeded."""
    place = {score: index for index, score in enumerate(sorted({p.score for p in players}, reverse=True))}
    return sorted(players, key=lambda player: place[player.score])


def refuse_dead_end(players: Sequence[Player]) -> None:
    """Raises `DeadEnd` if there is no pairing without a rematch."""
    if needed := choose_bye(players)[1]:
        raise _dead_end(len(players), needed)


def _dead_end(n: int, needed: int) -> DeadEnd:
    x = plural("{n} rematch", "{n} rematches", needed)
    return DeadEnd("These {n} players cannot all be paired with someone new: it would take {x}.", n=n, x=x)


def pair_round(players: Sequence[Player], policy: Policy, toss: str, rematches: bool = False) -> Round:
    """Pair players who are given in seeding order, with colour histories of one length.

    `toss` is the colour of the higher ranked on board 1 if nobody is due one. Raises `DeadEnd` if there is
    no pairing without a rematch, unless `rematches` allows the fewest that it takes.
    """
    ranking = rank(players)
    bye, needed = choose_bye(ranking)
    if needed and not rematches:
        raise _dead_end(len(ranking), needed)
    boards: list[Board] = []
    groups = list(brackets([player for player in ranking if player is not bye]))
    for bracket in groups:
        natural = Natural(bracket, policy)
        for a, b in natural.best():
            higher, lower = natural.players[a], natural.players[b]
            colour, ground = policy.allocate(higher, lower, OTHER[toss] if len(boards) % 2 else toss)
            white, black = (higher, lower) if colour == "W" else (lower, higher)
            boards.append(Board(white, black, ground, natural, natural.switch(a, b)))
    place = {player: index for index, player in enumerate(ranking)}
    # A player who moved down two groups is paired late, but still sits by their own score.
    boards.sort(key=lambda board: _board_order(board, place))
    return Round(ranking, boards, bye, {bracket.odd for bracket in groups if bracket.odd})


def _board_order(board: Board, place: dict[Player, int]) -> tuple[float, float, int]:
    higher, lower = sorted((board.white, board.black), key=place.__getitem__)
    return -float(higher.score), -float(lower.score), place[higher]
