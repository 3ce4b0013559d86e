import random

import pytest

from engine.formats.tables.seating.criteria import ORDERS, Tally, pod_rules
from tests.engine.formats.tables.seating import plain


@pytest.mark.parametrize("rules", [*ORDERS.values(), pod_rules(4), pod_rules(8)])
def test_the_tally_agrees_with_the_plain_scorer_as_attendance_changes(rules):
    rng = random.Random(1)
    for _ in range(40):
        fields = [rng.sample(range(14), rng.choice([8, 9, 10, 13, 14])) for _ in range(rng.randint(1, 6))]
        rounds = [plain.random_round(rng, field, rules.size) for field in fields]
        figures = Tally(rounds, rules).figures()
        assert [figures[c] for c in rules.order] == pytest.approx(plain.figures(rounds, rules))


def test_an_inversion_is_a_pair_that_prey_on_each_other_in_turn():
    assert Tally([((1, 2, 3, 4),), ((2, 1, 5, 6),)], ORDERS["vekn"]).inversions() == [(1, 2)]
