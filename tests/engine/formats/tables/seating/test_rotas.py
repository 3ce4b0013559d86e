import random
from collections import Counter
from itertools import combinations

import pytest

from engine.formats.tables.seating.rotas import pod_seats, split, staggered_rounds, vtes_rotas


def test_vtes_has_as_few_tables_of_four_as_possible():
    for players in set(range(4, 300)) - {6, 7, 11}:
        fours = next(fours for fours in range(5) if (players - 4 * fours) % 5 == 0)
        assert split(players, 5) == (5,) * ((players - 4 * fours) // 5) + (4,) * fours


@pytest.mark.parametrize(
    ("players", "size", "tables"),
    [(14, 4, (4, 4, 3, 3)), (5, 4, (4,)), (6, 5, (3, 3)), (9, 8, (5, 4)), (8, 3, (3, 3)), (3, 6, (3,))],
)
def test_pods_are_full_then_even_and_only_then_leave_somebody_out(players, size, tables):
    assert split(pod_seats(players, size), size) == tables


@pytest.mark.parametrize(
    ("players", "games", "sit_outs"),
    [
        (6, 2, [2, 2, 2]),
        (6, 3, [2, 2, 1, 1]),
        (7, 2, [3, 2, 2]),
        (7, 3, [3, 3, 3, 3, 2]),
        (11, 2, [6, 3, 2]),
        (11, 3, [3, 3, 3, 2]),
    ],
)
def test_staggered_fields_sit_out_as_published(players, games, sit_outs):
    for rota in vtes_rotas(range(players), (), staggered_rounds(players, games), 0):
        assert [players - len(field) for field in rota] == sit_outs


@pytest.mark.parametrize("players", [6, 7, 11])
def test_staggering_gives_everybody_the_games_asked_for(players):
    for games in (*range(2, 25), 140):
        for rota in vtes_rotas(range(players), (), staggered_rounds(players, games), games):
            assert Counter(p for field in rota for p in field) == dict.fromkeys(range(players), games)
            assert {len(field) for field in rota} <= {4, 5, 8, 9, 10}


def _least_unfair(had, rounds, games):
    """Over every choice of who sits in every round: the games missed, and then the games too many."""
    sizes = [n for n in range(4, len(had) + 1) if n not in (6, 7, 11)]
    reachable = {tuple(sorted(had))}
    for _ in range(rounds):
        reachable = {
            tuple(sorted(n + (player in seated) for player, n in enumerate(state)))
            for state in reachable
            for size in sizes
            for seated in combinations(range(len(had)), size)
        }
    return min(_unfairness(state, games) for state in reachable)


def _unfairness(totals, games):
    return sum(max(games - n, 0) for n in totals), sum(max(n - games, 0) for n in totals)


@pytest.mark.parametrize("players", range(4, 12))
@pytest.mark.more
def test_after_a_drop_the_games_are_as_near_to_those_announced_as_any_seating_gives(players):
    dice = random.Random(players)
    for _ in range(25):
        games, rounds = dice.randint(2, 4), dice.randint(1, 3)
        lowest = dice.randint(max(games - rounds, 0), games - 1)
        had = [lowest + dice.randrange(2) for _ in range(players)]
        played = [(tuple(p for p in range(players) if had[p] > number),) for number in range(max(had))]
        best = _least_unfair(had, rounds, games)
        for rota in vtes_rotas(range(players), played, rounds, 0, games=games):
            totals = [had[p] + sum(p in seated for seated in rota) for p in range(players)]
            level = len(set(totals)) == 1 and totals[0] < games
            assert _unfairness(totals, games) == best or (level and best != (0, 0)), (had, rounds, games)
