"""Groups, and the seeding of their playoffs beside an exhaustive search."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations, product
from random import Random

import pytest

from engine.formats.groups.playoff_seeds import mates_meet_first, spread
from engine.plan import SoFar
from tests.engine.formats.duel_play import DRAW, decided, favourite, field, group_of, plan_of, start


def meeting(a, b, size):
    """The round in which two seeds, from 0, would meet if each took the place of any better one whom they beat."""
    number, slots = 0, 2 ** (size - 1).bit_length()
    while a != b:
        a, b, slots, number = min(a, slots - 1 - a), min(b, slots - 1 - b), slots // 2, number + 1
    return number


def clashes(groups):
    """For the group of each seed: how many pairs of group-mates could meet in each round."""
    pairs = (pair for pair in combinations(range(len(groups)), 2) if groups[pair[0]] == groups[pair[1]])
    found = Counter(meeting(a, b, len(groups)) for a, b in pairs)
    return [found[number] for number in range(1, 11)]


def test_a_first_round_between_group_mates_is_noticed():
    for size in range(2, 8):
        for groups in product(range(3), repeat=size):
            assert mates_meet_first(groups) == bool(clashes(groups)[0]), groups


def test_group_mates_meet_as_late_as_any_seeding_by_place_allows():
    dice, tried = Random(1), 0
    for groups, size in product(range(2, 7), range(2, 17)):
        for _ in range(3 if groups <= size else 0):
            order = [(place, group) for place in range(size) for group in dice.sample(range(groups), groups)][
                :size
            ]
            tiers = [[group for _, group in order[at : at + groups]] for at in range(0, size, groups)]
            seeded = [order[index] for index in spread(tuple(order))]
            assert seeded[:groups] == order[:groups] and sorted(seeded) == sorted(order)
            assert [place for place, _ in seeded] == [place for place, _ in order]
            if groups < 4 or size - groups <= 7:
                ways = product(*map(permutations, tiers[1:]))
                best = min(clashes([*tiers[0], *(group for tier in way for group in tier)]) for way in ways)
                assert clashes([group for _, group in seeded]) == best, order
                tried += 1
    assert tried > 150


@pytest.mark.parametrize("groups", [4, 7, 8, 24, 64])
def test_two_from_each_group_can_meet_in_the_final_alone(groups):
    order = [(place, group) for place in range(2) for group in Random(place).sample(range(groups), groups)]
    found = clashes([order[index][1] for index in spread(tuple(order))])
    assert found[(2 * groups - 1).bit_length() - 1] == groups == sum(found)


@pytest.mark.parametrize(
    ("players", "asked", "made"), [(13, 4, 4), (11, 4, 3), (5, 2, 1), (200, 2, 4), (1000, 64, 64)]
)
def test_groups_differ_by_one_at_most_and_adapt_to_the_field(players, asked, made):
    layout = start(plan_of("round-robin", groups=asked), field(players))
    sizes = [len(group.entrants) for group in layout.groups]
    assert (len(sizes), sum(sizes)) == (made, players) and max(sizes) - min(sizes) <= 1
    assert {sum(group.entrants[:2]) for group in layout.groups} == {2 * made + 1}
    assert bool(layout.notes) == (asked != made)


def test_the_best_of_the_next_place_fill_the_cut_by_points_for_each_match():
    """Second of three with a win and a draw has 3 points, and second of four with two wins and a loss has 4."""
    plan, entrants = plan_of("round-robin", groups=2, advance=1, cut=3), field(7)
    layout = start(plan, entrants)
    small, large = (replace(group_of(each, layout.rounds, entrants), round=3) for each in layout.groups)
    small = decided(small, lambda match: DRAW if set(match.seats) == {1, 4} else favourite(match))
    seeds = plan.lay_out(SoFar(tuple(entrants), 1, (small, decided(large, favourite))), 0).groups[0].entrants
    assert seeds == (2, 1, 4)
