import csv
import os
import random
import subprocess
import sys
from itertools import permutations, product
from pathlib import Path

import numpy as np
import pytest

from engine.formats.tables.seating.annealing import anneal
from engine.formats.tables.seating.bounds import lower_bounds, plain_bounds
from engine.formats.tables.seating.criteria import ORDERS, Tally, pod_rules
from engine.formats.tables.seating.room import SeatSearch
from engine.formats.tables.seating.rotas import in_order
from engine.formats.tables.seating.search import plan
from tests.engine.formats.tables.seating import plain

VEKN, VARIETY = ORDERS["vekn"], ORDERS["variety"]
TARGETS = list(csv.DictReader(Path(__file__).with_name("targets.csv").read_text().splitlines()))
UNREACHABLE = np.full(9, -1.0)


def fresh(players, rounds, rules=VEKN, seed=0):
    return plan((), [[range(players)] * rounds], rules, seed)


def rounded(figures):
    return [round(figure, 6) for figure in figures]


def random_state(rng, rules):
    fields = [rng.sample(range(14), rng.choice([9, 10, 13])) for _ in range(rng.randint(0, 3))]
    played = [plain.random_round(rng, field, rules.size) for field in fields]
    coming = [plain.random_round(rng, range(14), rules.size) for _ in range(rng.randint(1, 3))]
    return played, SeatSearch(played, coming, rules)


@pytest.mark.parametrize("row", TARGETS, ids=lambda row: f"{row['players']}x{row['rounds']}")
def test_the_best_known_seating_is_matched_and_no_bound_lies_above_it(row):
    found = fresh(int(row["players"]), int(row["rounds"]))
    best = [float(figure) for figure in row["best_known"].split()]
    assert rounded(plain.vtes_figures(found.rounds)) <= best
    assert rounded(lower_bounds(found.rounds, VEKN)) <= rounded(found.figures)
    assert all(sorted(sum(tables, ())) == list(range(int(row["players"]))) for tables in found.rounds)


@pytest.mark.parametrize("players", [27, 28, 29, 31, 64, 137, 299])
def test_from_27_players_on_nothing_repeats(players):
    found = fresh(players, 3)
    figures = Tally(found.rounds, VEKN).figures()
    assert found.optimal
    assert [figures[c] for c in (0, 1, 3, 4, 5, 6, 8)] == [0] * 7


def test_variety_beats_the_published_seating_for_22():
    figures = rounded(plain.vtes_figures(fresh(22, 3, VARIETY).rounds))
    assert figures == [0, 0, 0.25713, 0, 0, 0, 0, 0.299985, 0]


@pytest.mark.parametrize("seed", range(5))
def test_sixteen_players_in_pods_of_four_meet_once_in_five_rounds(seed):
    assert plain.pod_figures(fresh(16, 5, pod_rules(4), seed).rounds)[0] == 0


def test_a_seed_gives_one_seating_and_another_seed_another():
    assert fresh(22, 3, seed=1) == fresh(22, 3, seed=1) != fresh(22, 3, seed=2)


@pytest.mark.parametrize("rules", [VEKN, pod_rules(4), pod_rules(7)])
def test_the_compiled_figures_agree_with_the_plain_scorer_after_a_random_walk(rules):
    rng = random.Random(2)
    for seed in range(30):
        played, state = random_state(rng, rules)
        anneal(state.room, np.ones(9), np.array([50.0]), seed * 20, UNREACHABLE, seed)
        expected = plain.figures([*played, *state.best()], rules)
        assert [state.figures()[c] for c in rules.order] == pytest.approx(expected, abs=1e-6)


def test_a_cold_walk_takes_no_step_uphill():
    """A move is priced apart from the counting, so this holds only if the two agree."""
    rng, descents = random.Random(3), 0
    for _ in range(20):
        room = random_state(rng, VEKN)[1].room
        weights = np.array([rng.uniform(0.1, 10) for _ in range(9)])
        costs = []
        for _ in range(500):
            costs.append(weights @ room.figures)
            anneal(room, weights, np.zeros(1), 1, UNREACHABLE, rng.getrandbits(63))
        assert np.diff(costs).max() < 1e-9
        descents += (np.diff(costs) < 0).sum()
    assert descents > 100


@pytest.mark.parametrize(("players", "rounds"), [(4, 2), (4, 3), (5, 2)])
def test_a_single_table_is_seated_as_well_as_by_trying_everything(players, rounds):
    first = in_order(range(players), 5)
    others = product([(table,) for table in permutations(range(players))], repeat=rounds - 1)
    every = [rounded(plain.vtes_figures([first, *rest])) for rest in others]
    assert rounded(plain.vtes_figures(fresh(players, rounds).rounds)) == min(every)
    assert rounded(lower_bounds([first] * rounds, VEKN)) <= min(every)
    for criterion, bound in enumerate(rounded(plain_bounds([first] * rounds, VEKN))):
        assert bound <= min(figures[criterion] for figures in every)


@pytest.mark.parametrize("rules", [VEKN, VARIETY, pod_rules(4), pod_rules(6)])
def test_a_search_that_never_stops_early_does_not_beat_the_bounds(rules):
    rng = random.Random(4)
    weights = np.zeros(9)
    weights[list(rules.order)] = 2.0 ** np.arange(len(rules.order))[::-1]
    for players, rounds in product((8, 9, 13, 14, 17, 22), (1, 2, 3, 4)):
        start = [plain.random_round(rng, range(players), rules.size) for _ in range(rounds)]
        state = SeatSearch((), start, rules)
        anneal(state.room, weights, np.geomspace(weights.max(), 0.1, 20), 2000, UNREACHABLE, 0)
        assert rules.rank(rounded(lower_bounds(start, rules))) <= rules.rank(rounded(state.figures()))


def test_the_last_round_after_a_drop_is_the_best_of_all_that_there_are():
    rng = random.Random(5)
    played = [plain.random_round(rng, range(9)) for _ in range(2)]
    field = [0, 2, 4, 6, 8]
    best = min(rounded(plain.vtes_figures([*played, (table,)])) for table in permutations(field))
    assert rounded(plain.vtes_figures([*played, *plan(played, [[field]], VEKN, 0).rounds])) == best


def test_the_search_loads_where_no_cache_can_be_written(tmp_path):
    (tmp_path / "file").touch()
    nowhere = {
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
        "NUMBA_CACHE_DIR": str(tmp_path / "file" / "cache"),
    }
    code = "from engine.formats.tables.seating.annealing import anneal; print(anneal.stats.cache_path)"
    run = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | nowhere, capture_output=True, text=True
    )
    assert run.stdout == "None\n", run.stderr


def test_the_formats_do_not_load_the_search():
    code = "import sys, engine.registry; print({'numba', 'numpy'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
