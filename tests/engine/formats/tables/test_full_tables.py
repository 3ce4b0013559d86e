from collections import Counter
from random import Random

import pytest

from engine.errors import TooFew
from engine.formats.pods.format import Pods
from engine.messages import render
from engine.model import Match
from engine.scoring.pods import PodSettings
from tests.engine.formats.duel_play import with_entrant
from tests.engine.formats.tables.exhaustive import RIICHI, outcome, points_of
from tests.engine.formats.tables.table_play import field, play, tables


@pytest.mark.parametrize("pair_by", ["variety", "points"])
@pytest.mark.parametrize("players", [5, 7, 10])
@pytest.mark.more
def test_the_rest_sit_out_in_turn_for_nothing(players, pair_by):
    rules = Pods(PodSettings(**RIICHI, rounds=5, pair_by=pair_by))
    group, rests, resting = field(rules, players), Counter(), set()
    for _ in range(5):
        before, (group, draw) = points_of(rules, group), play(rules, group, outcome(rules, Random(1)))
        rested, resting = resting, {each.seats[0] for each in draw.pairings if each.kind == "absent"}
        rests.update(resting)
        assert list(map(len, tables(draw))) == [4] * (players // 4)
        assert len(resting) == players % 4 and not rested & resting
        assert max(rests.values()) - min(rests[player] for player in before) <= 1
        assert all(points_of(rules, group)[player] == before[player] for player in resting)


def test_staff_hears_of_the_turns_at_the_start_and_after_a_drop():
    rules = Pods(PodSettings(**RIICHI, rounds=4))
    assert rules.warning(8) == rules.outlook(field(rules, 8)) == ""
    assert "2 sit out each round" in render(rules.warning(10))
    assert "unless rounds is a multiple of 5" in render(rules.warning(10))
    assert "a game fewer" not in render(Pods(PodSettings(**RIICHI, rounds=5)).warning(10))
    assert "3 sit out each round" in render(rules.outlook(with_entrant(field(rules, 8), 1, active=False)))


def test_three_cannot_play_where_tables_are_full():
    rules = Pods(PodSettings(**RIICHI))
    with pytest.raises(TooFew, match="at least 4"):
        play(rules, field(rules, 3))


def test_seats_go_by_their_names():
    rules, match = Pods(PodSettings(seat_names="East, South, West, North")), Match(1, (7, 3, 5))
    assert render(rules.line_up(match)) == "⟦7⟧ (East), ⟦3⟧ (South), ⟦5⟧ (West)"
    assert render(rules.role(match, 1)) == "Your seat is South."
    assert Pods(PodSettings()).role(match, 1) == ""
