"""Nothing that is claimed is false when tie-breaks carry penalties."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from engine.standings.columns import columns_of
from tests.engine.prospects.checking import check
from tests.engine.prospects.positions import MAKERS

SEEDS = range(40)
AMOUNTS = [-20, -2, -1, -1, Fraction(-1, 2), Fraction(-1, 100), 1, 3]


def penalised(make):
    def position(random):
        plain = make(random)
        keys = [*(column.key for column in columns_of(plain.rules)), "score-made"]

        def penalties():
            return tuple((key, random.choice(AMOUNTS)) for key in keys if random.random() < 0.3)

        groups = (
            replace(group, entrants=tuple(replace(e, penalties=penalties()) for e in group.entrants))
            for group in plain.groups
        )
        return plain._replace(groups=tuple(groups))

    return position


@pytest.mark.parametrize("name", MAKERS)
@pytest.mark.more
def test_no_claim_is_wrong(name, monkeypatch):
    monkeypatch.setitem(MAKERS, name, penalised(MAKERS[name]))
    figures = Counter()
    for seed in SEEDS:
        found, faults = check(name, seed)
        assert not faults
        figures.update(found)
    assert figures["claims"] and figures["proven"]
