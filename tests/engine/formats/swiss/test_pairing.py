import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from engine.errors import DeadEnd
from engine.formats.swiss import switches
from engine.formats.swiss.colours import due
from engine.formats.swiss.format import Swiss
from engine.formats.swiss.pairing import pair_round
from engine.formats.swiss.policies import policy_for
from engine.formats.swiss.settings import SwissSettings
from engine.formats.swiss.wallchart import Player
from engine.model import DrawRequest
from tests.engine.formats.swiss.referee import (
    Referee,
    claim,
    due_colour,
    pairings_of,
    random_tournament,
    stake,
)
from tests.engine.formats.swiss.simulation import field, finished, play

CASES = json.loads(Path(__file__).with_name("colour-cases.json").read_text(encoding="utf-8"))
MIRROR = str.maketrans("WB", "BW")
OURS = ["uschess", "sliding", "distance"]


def paired(players, rematches=False, **settings):
    return pair_round(players, policy_for(SwissSettings(**settings)), "W", rematches)


def boards(drawn):
    return [[board.white.id, board.black.id] for board in drawn.boards]


def players(*rows, met=()):
    """From (rating, score) or (rating, score, colours). A player's id is the rating."""
    return [
        Player(row[0], *row, met=Counter(sum(pair) - row[0] for pair in met if row[0] in pair))
        for row in rows
    ]


def wrong_colours(drawn):
    seats = [seat for board in drawn.boards for seat in ((board.white, "B"), (board.black, "W"))]
    return Counter(player.colours for player, other in seats if due_colour(player.colours) == other)


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("case", CASES["cases"], ids=lambda case: case["name"])
def test_worked_examples(case, mirrored):
    rows = [(p["rating"], 0, p["colours"].translate(MIRROR if mirrored else {})) for p in case["players"]]
    expected = [pair[::-1] if mirrored else pair for pair in case["pairs"]]
    for system in case["systems"]:
        drawn = paired(players(*rows), system=system, three_running_limit=case.get("three_running_limit"))
        assert boards(drawn) == expected


@pytest.mark.parametrize("mirror", [{}, MIRROR])
@pytest.mark.parametrize("case", CASES["groups"], ids=lambda case: case["name"])
def test_the_weakest_claims_are_denied_whatever_the_ratings(case, mirror):
    histories = [history.translate(mirror) for history in Counter(case["histories"]).elements()]
    for seed in range(5):
        Random(seed).shuffle(histories)
        drawn = paired(players(*((2400 - 37 * i, 0, h) for i, h in enumerate(histories))), system="distance")
        assert wrong_colours(drawn) == {h.translate(mirror): n for h, n in case["denied_due_colour"].items()}


def test_round_1_is_top_half_against_bottom_half_with_colours_alternating():
    drawn = paired(players(*((rating, 0) for rating in range(7, 0, -1))))
    assert boards(drawn) == [[7, 4], [3, 6], [5, 2]]
    assert drawn.bye.id == 1


def test_the_bye_passes_over_the_unrated_and_those_who_had_points_for_nothing():
    field = [
        Player(1, 1900, 1),
        Player(2, 1800),
        Player(3, 1700, unplayed_points=True),
        Player(4, 1600, byes=1),
    ]
    assert paired([*field, Player(5)]).bye.id == 2


def test_the_bye_moves_up_if_the_rest_could_not_be_paired():
    assert paired(players((3, 1), (2, 1), (1, 0), met=[(3, 2)])).bye.id == 2


def test_the_odd_player_is_the_lowest_rated_and_meets_the_highest_available():
    rows = [(2000, 1), (1900, 1), (1800, 1), (2100, 0), (1700, 0), (1600, 0)]
    assert {1800, 2100} in map(set, boards(paired(players(*rows))))
    assert {1800, 1700} in map(set, boards(paired(players(*rows, met=[(1800, 2100)]))))


def test_another_player_moves_down_if_the_group_could_not_be_paired():
    drawn = paired(players((2000, 1), (1900, 1), (1800, 1), (1700, 0), met=[(2000, 1900)]))
    assert list(map(set, boards(drawn))) == [{2000, 1800}, {1900, 1700}]


def test_the_leaders_are_parted_if_the_last_two_have_met():
    drawn = paired(players((4, 2), (3, 2), (2, 0), (1, 0), met=[(2, 1)]))
    assert list(map(set, boards(drawn))) == [{4, 2}, {3, 1}]


def test_a_rematch_does_not_open_the_way_to_any_colour_switch():
    rows = [
        (2000, 0, "WB"),
        (1700, 0, "WB"),
        (1400, 0, "BW"),
        (1300, 0, "BW"),
        (1290, 0, "WB"),
        (900, 0, "BW"),
    ]
    assert {2000, 1290} in map(set, boards(paired(players(*rows, met=[(2000, 1300)]))))


def test_a_dead_end_is_refused_and_then_paired_with_the_fewest_rematches():
    field = players((4, 0), (3, 0), (2, 0), (1, 0), met=[(4, 3), (4, 2), (4, 1), (3, 1), (3, 2)])
    with pytest.raises(DeadEnd, match="1 rematch"):
        paired(field)
    assert list(map(set, boards(paired(field, rematches=True)))) == [{4, 3}, {2, 1}]


@pytest.mark.parametrize("block", range(6))
@pytest.mark.more
def test_random_tournaments_satisfy_the_referee(block):
    for seed in range(40 * block, 40 * block + 40):
        rules, turns = random_tournament(seed, 150 if seed % 4 == 0 else 30)
        for turn in turns:
            assert not list(Referee(rules.settings, turn.group).faults(turn.call, turn.draw)), seed


def test_the_referee_objects_to_looser_rules():
    loose, faults = Swiss(SwissSettings(system="distance")), set()
    for turn in play(loose, field(21, Random(1)), 5, 1):
        faults.update(Referee(SwissSettings(), turn.group).faults(turn.call, turn.draw))
    assert "switch past its limit" in faults
    repeated = set(Referee(SwissSettings(), turn.after).faults(turn.call, turn.draw))
    assert {"avoidable rematch", "avoidable second bye"} <= repeated


def colour_cost(referee, pairs):
    denied = [referee.colours[p] for pair in pairs if (p := referee.denied(*pair))]
    if referee.settings.system == "uschess":
        return [sum(stake(history) == level for history in denied) for level in range(3)]
    if referee.settings.system == "sliding":
        return sum(due(history).value for history in denied)
    return len(denied), sorted(map(claim, denied), reverse=True)


@pytest.mark.parametrize("system", OURS)
def test_no_pairing_of_a_bracket_within_the_limits_has_better_colours(system):
    rules, compared = Swiss(SwissSettings(system=system)), 0
    for seed in range(8):
        for turn in play(rules, field(26, Random(seed)), 5, seed, 0.03):
            referee = Referee(rules.settings, turn.group)
            for games, natural in referee.brackets([p.seats for p in turn.draw.pairings if p.kind == "game"]):
                if len(games) > 4 or any(referee.have_met(*pair) for pair in natural.items()):
                    continue
                allowed = [
                    pairs
                    for pairs in pairings_of(list(natural))
                    if not any(referee.have_met(a, b) or referee.past_limit(a, b, natural) for a, b in pairs)
                ]
                assert colour_cost(referee, games) == min(colour_cost(referee, pairs) for pairs in allowed)
                compared += len(allowed) > 1
    assert compared > 20


@pytest.mark.parametrize(
    ("system", "ratings"), [("uschess", "none"), ("sliding", "equal"), ("distance", "spread")]
)
def test_the_short_list_for_large_brackets_finds_colours_as_good(system, ratings, monkeypatch):
    rules = Swiss(SwissSettings(system=system))
    group = finished(rules, field(240, Random(3), ratings), 2, 3, 0.03)
    costs = []
    for exhaustive in (1000, 10):
        monkeypatch.setattr(switches, "EXHAUSTIVE", exhaustive)
        games = [p.seats for p in rules.draw(group, DrawRequest(3, 0)).pairings if p.kind == "game"]
        costs.append(colour_cost(Referee(rules.settings, group), games))
    assert costs[0] == costs[1]
