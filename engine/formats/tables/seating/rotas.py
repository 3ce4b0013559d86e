"""How a field splits into tables, and who sits out when it cannot."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations_with_replacement

from engine.errors import TooFew
from engine.formats.feeder import choose_bye

Round = tuple[tuple[int, ...], ...]
"""Tables, each with its players in seat order."""
Rota = Sequence[Sequence[int]]
"""Who plays in each of the coming rounds."""

ROTAS = 6
"""How many ways of taking turns to sit out are searched."""
SMALLEST_POD, LARGEST_POD = 3, 8
STAGGERED = {6: (4, 5), 7: (4, 5), 11: (4, 5, 8, 9, 10)}
"""The VTES fields that cannot all sit, and how many of them can."""


def split(players: int, size: int) -> tuple[int, ...]:
    """The fewest tables within the size, as even as can be, the larger first."""
    tables = -(-players // size)
    small, larger = divmod(players, tables)
    return (small + 1,) * larger + (small,) * (tables - larger)


def in_order(players: Sequence[int], size: int) -> Round:
    """The players seated as they are listed."""
    waiting = iter(players)
    return tuple(tuple(next(waiting) for _ in range(seats)) for seats in split(len(players), size))


def pod_seats(players: int, size: int) -> int:
    """How many of the players can sit in pods of this size."""
    if players < SMALLEST_POD:
        raise TooFew("It takes at least {least} players, and there are {n}.", least=SMALLEST_POD, n=players)
    while split(players, size)[-1] < SMALLEST_POD:
        players -= 1
    return players


def _turnouts(players: int, seats: int, rounds: int) -> tuple[int, ...] | None:
    """How many sit in each round, so as to fill exactly this many seats with no round needlessly small."""
    *smaller, most = STAGGERED[players]
    empty = most * rounds - seats
    ways = (
        (*short, *(most,) * (rounds - length))
        for length in range(min(empty, rounds) + 1)
        for short in combinations_with_replacement(smaller, length)
        if most * length - sum(short) == empty
    )
    return max(ways, default=None)


def staggered_rounds(players: int, games: int) -> int:
    """How many rounds give every VTES player this many games. A staggered field needs two games or more."""
    return -(-players * games // STAGGERED[players][-1]) if players in STAGGERED else games


def _take_turns(
    field: Sequence[int], played: Sequence[Round], turnouts: Sequence[int], rng: random.Random
) -> tuple[list[list[int]], Mapping[int, int]]:
    games = games_played(played)
    last = {player for table in played[-1] for player in table} if played else set()
    rounds = []
    for turnout in turnouts:
        queue = sorted(field, key=lambda player: (games[player], player in last, rng.random()))
        last = set(queue[:turnout])
        games.update(last)
        rounds.append([player for player in field if player in last])
    return rounds, games


def vtes_rotas(
    field: Sequence[int], played: Sequence[Round], rounds: int, seed: int, level: bool = True
) -> list[Rota]:
    """Equally fair ways to fill the coming rounds. Where not all can sit, the most games sit out first.

    With `level`, seats stay empty if that lets everybody finish on the same number of games.
    """
    if len(field) not in STAGGERED:
        return [[field] * rounds]
    rng = random.Random(seed)
    return [_stagger(field, played, rounds, rng, level) for _ in range(ROTAS)]


def _stagger(
    field: Sequence[int], played: Sequence[Round], rounds: int, rng: random.Random, level: bool
) -> Rota:
    most = STAGGERED[len(field)][-1]
    games = games_played(played)
    seats = most * rounds
    seats -= (seats + sum(games[player] for player in field)) % len(field)
    if level and (turnouts := _turnouts(len(field), seats, rounds)):
        turns, totals = _take_turns(field, played, turnouts, rng)
        if len({totals[player] for player in field}) == 1:
            return turns
    return _take_turns(field, played, (most,) * rounds, rng)[0]


def pod_rota(
    ranking: Sequence[int], byes: Mapping[int, int], games: Mapping[int, int], rounds: int, size: int
) -> Rota:
    """Fill the coming rounds, with byes by the Feeder's rule as if the ranking stayed as it is."""
    seats = pod_seats(len(ranking), size)
    byes_had, games_had = Counter(byes), Counter(games)
    rota = []
    for _ in range(rounds):
        field = list(ranking)
        while len(field) > seats:
            bye = choose_bye(field, byes_had, games_had)
            field.remove(bye)
            byes_had[bye] += 1
        games_had.update(field)
        rota.append(sorted(field))
    return rota


def games_played(rounds: Sequence[Round]) -> Counter[int]:
    return Counter(player for tables in rounds for table in tables for player in table)
