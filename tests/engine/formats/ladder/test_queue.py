from itertools import combinations
from random import Random

import pytest

from engine.formats.ladder.queue import Seeker, pair_queue


def fits(a, b, barred):
    again = a.last_opponent == b.id or b.last_opponent == a.id
    near = 60 * (abs(a.rating - b.rating) - 200) <= 100 * max(a.waited, b.waited)
    return near and frozenset((a.id, b.id)) not in barred and not (again and min(a.waited, b.waited) < 180)


def ids(paired):
    return [(a.id, b.id) for a, b in paired.pairs]


def test_the_nearest_ratings_meet_and_the_last_opponent_comes_last():
    assert ids(pair_queue([Seeker(1, 1500, 0), Seeker(2, 1650, 0), Seeker(3, 1640, 0)])) == [(2, 3)]
    assert ids(pair_queue([Seeker(1, 1500, 600), Seeker(2, 1650, 600, 3), Seeker(3, 1640, 600)])) == [(1, 3)]


@pytest.mark.parametrize("seed", range(200))
def test_whoever_fits_is_paired_and_the_rest_are_looked_at_again_just_when_two_would_fit(seed):
    dice = Random(seed)
    seekers = [
        Seeker(n, dice.randrange(1000, 2600), dice.choice([0, 0, 30, 400]), dice.randrange(8))
        for n in range(dice.randrange(7))
    ]
    barred = {frozenset(dice.sample(range(7), 2)) for _ in range(3)}
    pairs, again_in = pair_queue(seekers, barred)
    seated = [each for pair in pairs for each in pair]
    assert len(set(seated)) == len(seated) and all(fits(*pair, barred) for pair in pairs)
    rest = [each for each in seekers if each not in seated]

    def any_fit(later):
        return any(
            fits(*pair, barred)
            for pair in combinations([s._replace(waited=s.waited + later) for s in rest], 2)
        )

    assert again_in == next((later for later in range(1000) if any_fit(later)), None)
    assert again_in != 0
