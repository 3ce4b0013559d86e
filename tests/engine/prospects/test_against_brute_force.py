from collections import Counter

import pytest

from engine.prospects.claims import Own
from engine.prospects.telling import prove
from tests.engine.prospects.checking import check
from tests.engine.prospects.positions import MAKERS

SEEDS = range(16)


@pytest.mark.parametrize("name", MAKERS)
@pytest.mark.more
def test_no_claim_is_wrong_and_none_is_missed_where_outcomes_can_be_counted(name):
    figures = Counter()
    for seed in SEEDS:
        found, faults = check(name, seed)
        assert not faults
        figures.update(found)
    assert figures["claims"] and figures["proven"]


@pytest.mark.parametrize("seed", [125, 738, 1852])
def test_a_small_swiss_is_exact_under_direct_encounter(seed):
    figures, faults = check("swiss", seed)
    assert not faults and figures["exact"] == figures["players"]


def planted(change):
    def prover(*position):
        prospects = prove(*position)
        return prospects._replace(claims=tuple(filter(None, map(change, prospects.claims))))

    return prover


@pytest.mark.parametrize(
    ("fault", "change"),
    [
        ("wrong", lambda claim: claim._replace(conditions=())),
        ("wrong", lambda claim: claim._replace(own=Own("loss")) if claim.own == Own("win") else claim),
        ("wrong", lambda claim: claim._replace(secured=True)),
        ("missed", lambda claim: None if claim.own == Own("win") else claim),
    ],
)
def test_the_checker_finds_a_planted_fault(fault, change):
    assert any(fault in line for seed in SEEDS for line in check("round-robin", seed, planted(change))[1])
