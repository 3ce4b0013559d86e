from fractions import Fraction
from itertools import product

import pytest

from engine.errors import Refusal
from engine.scoring.vtes_outcomes import check_outcome


def fault(vps, withdrawals=False):
    try:
        check_outcome(range(1, len(vps) + 1), [Fraction(vp) for vp in vps], withdrawals)
    except Refusal as refusal:
        return str(refusal)
    return None


@pytest.mark.parametrize(
    ("seats", "withdrawals", "possible"), [(4, False, 35), (5, False, 126), (4, True, 107), (5, True, 546)]
)
def test_as_many_outcomes_are_accepted_as_games_can_have(seats, withdrawals, possible):
    every = (halves for halves in product(range(11), repeat=seats) if sum(halves) <= 11)
    assert sum(not fault([half / 2 for half in halves], withdrawals) for halves in every) == possible


@pytest.mark.parametrize("vps", [(3, 0, 0, 0, 2), (1.5, 0, 1.5, 0, 0.5), (4, 0.5, 0, 0, 0)])
def test_possible_games_pass(vps):
    assert fault(vps, withdrawals=True) is None


@pytest.mark.parametrize(
    ("vps", "reason"),
    [
        ((2, 0, 2, 0), "no order of ousts"),
        ((2, 1, 0, 1, 1), "no order of ousts"),
        ((1, 1, 1, 1, 1), "The last survivor has at least 2"),
        ((3, 3, 0, 0), "add up to 6, and a table of 4 offers 4"),
        ((2, 1, 0, 0, 0), "add up to 3, and a game without half points gives out all 5"),
        ((4, 0.5, 0, 0, 0), "It would take a withdrawal"),
        ((0.5, 1, 1, 1), "Only ⟦1⟧ has a half point"),
        ((0.5, 0.5, 0, 0), "must make 3"),
    ],
)
def test_an_impossible_game_is_refused_with_the_reason(vps, reason):
    assert reason in fault(vps)
