from itertools import combinations
from random import Random

from engine.formats.swiss.matching import cheapest
from tests.engine.formats.swiss.referee import pairings_of


def test_parts_of_a_cost_count_strictly_in_order():
    for seed in range(40):
        random = Random(seed)
        costs = {
            pair: (random.randrange(2), random.randrange(3), random.randrange(10**9))
            for pair in combinations(range(8), 2)
            if random.random() < 0.4
        }
        possible = [pairs for pairs in pairings_of(list(range(8))) if all(pair in costs for pair in pairs)]
        totals = {tuple(map(sum, zip(*map(costs.get, pairs), strict=True))): pairs for pairs in possible}
        found = cheapest(8, [(*pair, cost) for pair, cost in costs.items()])
        assert found == (totals[min(totals)] if totals else None)


def test_costs_too_wide_for_the_library_keep_their_first_parts():
    huge = 2**50
    edges = [(0, 1, (1, 0, 0)), (2, 3, (0, 0, 0)), (0, 2, (0, huge, huge**2)), (1, 3, (0, huge, huge**2))]
    assert cheapest(4, edges) == [(0, 2), (1, 3)]
