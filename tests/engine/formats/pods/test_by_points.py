from collections import Counter
from itertools import permutations

import pytest

from engine.formats.pods.format import Pods
from engine.messages import render
from engine.model import DrawRequest
from engine.scoring.pods import PodSettings
from tests.engine.formats.duel_play import with_entrant
from tests.engine.formats.tables import exhaustive
from tests.engine.formats.tables.exhaustive import COMMANDER, RIICHI, meetings, points_of, turns
from tests.engine.formats.tables.table_play import field, reported, tables

PODS = Pods(PodSettings(**COMMANDER))


def won_by_the_first(*games):
    return ({player: 1 + (player != game[0]) for player in game} for game in games)


def reason(draw, player):
    (pairing,) = (each for each in draw.pairings if player in each.seats)
    return render(pairing.reasons[pairing.seats.index(player)])


def test_the_exhaustive_search_sees_every_seating_once():
    assert len({frozenset(each) for each in exhaustive.every_seating(list(range(10)), [4, 3, 3])}) == 2100


@pytest.mark.parametrize(
    ("players", "settings"),
    [
        (7, COMMANDER),
        (8, RIICHI),
        (9, RIICHI),
        (9, COMMANDER),
        (10, COMMANDER),
        (10, {}),
        (9, {"table_size": 5}),
    ],
)
def test_no_seating_of_a_small_field_is_better(players, settings):
    for rules, group, draw in turns(players, 6, 1, **settings):
        facts = tables(draw), points_of(rules, group), meetings(group)
        assert exhaustive.figures(*facts) == exhaustive.best_figures(*facts)


def test_no_order_of_a_table_repeats_fewer_seats():
    for _, group, draw in turns(14, 5, 2, **COMMANDER):
        had = Counter(each for match in group.matches for each in enumerate(match.seats))
        for table in tables(draw):
            repeats = [sum(had[each] for each in enumerate(order)) for order in permutations(table)]
            assert repeats[0] == min(repeats)


def test_a_large_field_has_no_repeat_meeting_and_everybody_sits_once():
    for _, group, draw in turns(62, 5, 3, **COMMANDER):
        assert exhaustive.figures(tables(draw), dict.fromkeys(range(63), 0), meetings(group))[0] == 0
        assert sorted(player for table in tables(draw) for player in table) == list(range(1, 63))
        assert [len(table) for table in tables(draw)] == [4] * 14 + [3] * 2


def test_the_winners_meet_at_the_first_table_and_are_told_why():
    games = [range(first, first + 4) for first in (1, 5, 9, 13)]
    draw = PODS.draw(reported(PODS, field(PODS, 16), *won_by_the_first(*games)), DrawRequest(2, 7))
    assert set(tables(draw)[0]) == {1, 5, 9, 13}
    assert "everybody at yours had 5. You have not met anyone at this table." in reason(draw, 9)
    assert "These tables are provably optimal." in map(render, draw.report)


def test_leaders_get_no_short_table_even_where_it_would_close_the_points():
    group = field(PODS, 7)
    for leader in (1, 2, 3):
        group = with_entrant(group, leader, adjustment=5)
    draw = PODS.draw(group, DrawRequest(1, 0))
    full, short = tables(draw)
    assert {1, 2, 3} < set(full)
    assert "short ones go to the lowest points" in reason(draw, short[0])
    assert "With the short tables at the bottom, no seating has closer points" in reason(draw, 1)


def test_a_repeat_is_named_to_the_player_and_to_staff():
    draw = PODS.draw(
        reported(PODS, field(PODS, 8), *won_by_the_first((1, 2, 3, 4), (5, 6, 7, 8))), DrawRequest(2, 0)
    )
    assert "you have shared a table with" in reason(draw, 1)
    assert "Pairs that meet again: 4. " in render(draw.report[2])


def test_a_seed_gives_the_same_draws_and_another_seed_others():
    first, again, other = (
        [tables(draw) for *_, draw in turns(13, 3, seed, **COMMANDER)] for seed in (4, 4, 5)
    )
    assert first == again != other


def test_those_who_have_gone_or_are_away_get_no_table_and_the_odd_one_a_bye():
    group = reported(PODS, field(PODS, 7), *won_by_the_first((1, 2, 3, 4), (5, 6, 7)))
    draw = PODS.draw(with_entrant(group, 2, active=False), DrawRequest(2, 0, away=frozenset({6})))
    assert [(each.kind, set(each.seats)) for each in draw.pairings] == [
        ("game", {1, 3, 4, 5}),
        ("bye", {7}),
        ("absent", {6}),
    ]
