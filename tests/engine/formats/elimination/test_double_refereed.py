from collections import Counter
from contextlib import suppress

import pytest

from engine.errors import Refusal
from engine.formats.elimination import double, double_standings, sheet
from engine.formats.elimination.bracket import Bracket
from engine.formats.elimination.double import DoubleElimination
from tests.engine.formats.duel_play import field, started
from tests.engine.formats.elimination.double_referee import usual_places
from tests.engine.formats.elimination.double_runs import Run, open_games, referee


@pytest.mark.more
def test_random_events_keep_the_rules():
    seen = referee(range(250))
    del seen["events of over 64"]
    assert len(seen) == 9
    assert min(seen.values()) > 0, seen


def test_the_referee_knows_the_usual_places():
    assert usual_places(18) == [1, 2, 3, 4, 5, 5, 7, 7, 9, 9, 9, 9, 13, 13, 13, 13, 17, 17]


@pytest.mark.parametrize(
    ("owner", "name", "fault"),
    [
        (double, "reset_box", lambda final, needed: sheet.reset_box(final, needed=False)),
        (double_standings, "bisect_right", lambda coming, number: 0),
        (DoubleElimination, "dependants", lambda self, group, match: []),
        (DoubleElimination, "rounds_now", lambda self, group: self.rounds_for(len(group.lines))),
    ],
    ids=["no reset", "places move", "no dependants", "no round for the reset"],
)
def test_the_referee_finds_a_planted_fault(monkeypatch, owner, name, fault):
    monkeypatch.setattr(owner, name, fault)
    with pytest.raises(AssertionError):
        referee(range(50))


@pytest.mark.parametrize("seed", range(30))
def test_a_bracket_that_builds_on_an_earlier_one_equals_a_fresh_one(seed):
    run = Run(seed, Counter())
    groups = [run.aligned(started(run.rules, field(run.players)))]
    while open_games(groups[-1]):
        groups.append(attempt := run.step(groups[-1])[1])
        with suppress(Refusal):
            groups.append(run.aligned(attempt))
            continue
        groups.append(groups[-2])
    for group in groups:
        earlier = run.random.choice([each for each in groups if each.entrants == group.entrants])
        built, fresh = (Bracket(group, run.rules.sheet, like) for like in (run.rules.bracket(earlier), None))
        assert (list(built), built.unsettled) == (list(fresh), fresh.unsettled)
