from fractions import Fraction
from itertools import product

import pytest

from benchmarks.rematches import ROUNDS, TARGETS, expected, games_with, peer_games, search
from engine.formats.elimination.losers_routes import MASKS
from engine.formats.elimination.sheet import LoserOf, WinnerOf, double_games


def enumerated(games):
    """Plays out every way in which the tosses can fall, and counts."""
    games = [box for box in games if box.side != "final"]
    rematches = 0
    for tosses in product((0, 1), repeat=len(games)):
        who, met = {}, set()
        for box, toss in zip(games, tosses, strict=True):
            pair = [who.get(source, source) for source in box.sources]
            rematches += frozenset(pair) in met
            met.add(frozenset(pair))
            who[WinnerOf(box.key)], who[LoserOf(box.key)] = pair[toss], pair[1 - toss]
    return Fraction(rematches, 2 ** len(games))


@pytest.mark.parametrize("games", [*map(double_games, range(3, 10)), games_with(8, (0, 0, 0))], ids=len)
@pytest.mark.more
def test_the_figure_is_that_of_playing_out_every_toss(games):
    assert expected(games) == enumerated(games)


def test_every_size_has_masks_that_reach_its_figure():
    assert list(MASKS) == list(ROUNDS)
    assert {rounds: round(float(expected(double_games(2**rounds))), 3) for rounds in ROUNDS} == TARGETS


def test_the_peers_orders_give_its_known_figures():
    figures = [round(float(expected(peer_games(players))), 3) for players in (8, 16, 32, 64, 128)]
    assert figures == [0.625, 1.031, 0.816, 1.048, 0.862]


@pytest.mark.parametrize("rounds", [3, 4, 5])
def test_the_search_finds_the_best_of_all_masks(rounds):
    every = product(*(range(2**bits) for bits in reversed(range(rounds))))
    # The first mask only mirrors the sheet, which the two smaller sizes show.
    tried = (masks for masks in every if rounds < 5 or not masks[0])
    assert search(rounds)[0] == min(expected(games_with(2**rounds, masks)) for masks in tried)


@pytest.mark.parametrize("rounds", range(3, 9))
def test_no_masks_beat_ours(rounds):
    assert search(rounds)[0] == expected(double_games(2**rounds))
