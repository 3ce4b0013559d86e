from itertools import pairwise
from random import Random

import pytest

from engine.formats.conference.diamond import arrange, exchanges, league_name, shape
from tests.engine.formats.conference.diamond_rules import check_diamond

KNOWN = "1 11 12 121 122 1221 1222 1232 1242 12421 12422 12432 12442 124532 124842"


@pytest.mark.parametrize("digits", KNOWN.split())
def test_known_shapes(digits):
    widths = tuple(map(int, digits))
    assert shape(sum(widths)) == widths


def test_each_further_league_widens_one_division_of_a_lawful_diamond():
    for leagues in [*range(1, 200), 1_249, 3_332]:
        before, after = shape(leagues - 1), shape(leagues)
        check_diamond(after)
        assert sum(after) == leagues
        assert all(new >= old for old, new in zip(before, after, strict=False))
        assert len(after) >= len(before)


def test_a_full_diamond_moves_one_and_two_from_each_league():
    widths = shape(21)
    moves = pairwise([0, *exchanges(widths)])
    per_league = [(up / width, down / width) for (up, down), width in zip(moves, widths, strict=True)]
    assert per_league == [(0, 2), (1, 2), (1, 2), (1, 1), (2, 1), (2, 1)]


def test_the_cut_follows_the_five_steps():
    random = Random(4)
    for _ in range(500):
        players, size = random.randint(1, 150), random.randint(3, 10)
        ranking = list(range(players))
        recent = random.sample(ranking, random.randint(0, min(players, 14)))
        feeder, rest = list(recent), [p for p in ranking if p not in recent]
        while rest and (len(feeder) < 4 or len(rest) % size):
            feeder.append(rest.pop())
        cut = arrange(ranking, size, recent)
        assert cut.feeder == sorted(feeder)
        assert [p for leagues in cut.divisions for p in sorted(p for one in leagues for p in one)] == rest
        assert all(len(league) == size for leagues in cut.divisions for league in leagues)


def test_the_leagues_of_a_division_are_of_even_strength():
    for leagues in arrange(range(21 * 8 + 4), 8).divisions:
        assert len({sum(league) for league in leagues}) == 1


def test_wishes_are_met_while_there_is_room_and_sizes_stay_exact():
    random = Random(5)
    for _ in range(500):
        ranking, size = list(range(random.randint(8, 60))), random.randint(3, 5)
        wishes = {p: random.choice([1, 1, 2, 3, 4, 9]) for p in random.sample(ranking, random.randint(1, 8))}
        cut = arrange(ranking, size, random.sample(ranking, 3), wishes)
        levels = [[p for league in leagues for p in league] for leagues in cut.divisions] + [cut.feeder]
        assert sorted(p for level in levels for p in level) == ranking
        assert all(len(league) == size for leagues in cut.divisions for league in leagues)
        assert len(cut.feeder) >= 4
        for player, wish in wishes.items():
            level = levels[min(wish, len(levels)) - 1]
            assert (player in level) != (player in cut.refused)
            assert player in level or all(wishes.get(other) == wish for other in level)


def test_league_names():
    names = [league_name(2, 0, 1), *(league_name(7, index, 64) for index in (0, 25, 26, 63))]
    assert list(map(str, names)) == [
        "Division 2",
        "Division 7A",
        "Division 7Z",
        "Division 7AA",
        "Division 7BL",
    ]
