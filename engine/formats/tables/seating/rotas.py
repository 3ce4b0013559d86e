"""How a field splits into tables, and who sits out when it cannot."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations_with_replacement

from engine.errors import TooFew
from engine.formats.feeder import choose_bye
from engine.scoring.pods import SMALLEST_POD

Round = tuple[tuple[int, ...], ...]
"""Tables, each with its players in seat order."""
Rota = Sequence[Sequence[int]]
"""Who plays in each of the coming rounds."""

ROTAS = 6
"""How many ways of taking turns to sit out are searched."""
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
    field: Sequence[int],
    played: Sequence[Round],
    rounds: int,
    seed: int,
    level: bool = True,
    games: int | None = None,
) -> list[Rota]:
    """Equally fair ways to fill the coming rounds. Where not all can sit, the most games sit out first.

    With `level`, seats stay empty if that lets everybody finish on the same number of games, or on `games`.
    """
    turnouts = vtes_turnouts(field, played, rounds, level, games)
    if min(turnouts) == len(field):
        return [[field] * rounds]
    rng = random.Random(seed)
    return [_take_turns(field, played, turnouts, rng)[0] for _ in range(ROTAS)]


def vtes_turnouts(
    field: Sequence[int], played: Sequence[Round], rounds: int, level: bool, games: int | None
) -> tuple[int, ...]:
    """How many sit in each of the coming rounds."""
    had = games_played(played)
    due = [rounds if games is None else min(max(games - had[player], 0), rounds) for player in field]
    most = max(_seatable(len(field), len(field)))
    if not level:
        # Those who have had their games only fill the tables of those who have not.
        return (min(most, -(-sum(map(bool, due)) // 5) * 5) or most, *(most,) * (rounds - 1))
    even = _even_turnouts(field, played, rounds, games)
    if games is None or (even and sum(even) == sum(due)):
        return even or (most,) * rounds
    short, extra, turnouts = _nearest(tuple(sorted(due, reverse=True)), rounds, {})
    return even if even and (short or extra) else turnouts


def _seatable(around: int, most: int) -> list[int]:
    """The numbers of players, near this one, that fit tables of four and five."""
    return [n for n in range(max(around - 6, 4), min(around + 6, most) + 1) if n not in STAGGERED]


def _even_turnouts(
    field: Sequence[int], played: Sequence[Round], rounds: int, games: int | None
) -> tuple[int, ...] | None:
    """For a staggered field, those that end with all on the same number of games, as many as can be."""
    if len(field) not in STAGGERED:
        return None
    had = games_played(played)
    so_far = sum(had[player] for player in field)
    each = (STAGGERED[len(field)][-1] * rounds + so_far) // len(field)
    turnouts = _turnouts(len(field), min(each, games or each) * len(field) - so_far, rounds)
    totals = _take_turns(field, played, turnouts or (), random.Random(0))[1]
    return turnouts if len({totals[player] for player in field}) == 1 else None


_Outcome = tuple[int, int, tuple[int, ...]]


def _nearest(due: tuple[int, ...], rounds: int, known: dict[object, _Outcome]) -> _Outcome:
    """The games left unplayed, the games too many, and the turnouts that keep them lowest, in that order.

    `due` is how many games each player still has to play, the most first. The fullest rounds come first.
    """
    if not rounds:
        return sum(due), 0, ()
    if (due, rounds) not in known:
        wanting, pressed, found = sum(map(bool, due)), sum(n >= rounds for n in due), []
        for turnout in sorted({*_seatable(wanting, len(due)), *_seatable(pressed, len(due))}, reverse=True):
            rest = sorted((max(n - (at < turnout), 0) for at, n in enumerate(due)), reverse=True)
            short, extra, later = _nearest(tuple(rest), rounds - 1, known)
            found.append((short, extra + max(turnout - wanting, 0), (turnout, *later)))
            if found[-1][:2] == (0, 0) or pressed == len(due):
                break
        known[due, rounds] = min(found, key=lambda outcome: outcome[:2])
    return known[due, rounds]


def games_at_end(field: Sequence[int], played: Sequence[Round], turnouts: Sequence[int]) -> Mapping[int, int]:
    """Who ends on which number hangs on the lot, but how many do does not."""
    return _take_turns(field, played, turnouts, random.Random(0))[1]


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


def _in_turn(field: Sequence[int], games: Mapping[int, int], size: int) -> list[int]:
    """Who is left over from full tables: those with the most games, and of them the first in the field."""
    return sorted(field, key=lambda player: -games[player])[: len(field) % size]


def full_table_rota(field: Sequence[int], played: Sequence[Round], rounds: int, size: int) -> Rota:
    games, rota = games_played(played), []
    for _ in range(rounds):
        rota.append(sorted(set(field).difference(_in_turn(field, games, size))))
        games.update(rota[-1])
    return rota
