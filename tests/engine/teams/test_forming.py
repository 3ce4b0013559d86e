from itertools import permutations, product
from random import Random

import pytest

from engine.model import Entrant
from engine.teams.forming import form_teams, strength
from engine.teams.size import TeamSize


def people(dice, n):
    return [Entrant(key, round(dice.gauss(1700, 280)), dice.random()) for key in range(n)]


def spread(teams, field):
    totals = [sum(field[each].rating for each in team) for team in teams]
    return max(totals) - min(totals)


def tiers_of(field, teams):
    best_first = [each.id for each in sorted(field, key=lambda each: (-each.rating, each.lot))]
    return [best_first[at : at + teams] for at in range(0, len(field), teams)]


def least_spread(field, teams):
    """Of every way to give each team one of each tier."""
    first, *rest = tiers_of(field, teams)
    return min(
        spread(zip(first, *orders, strict=True), field) for orders in product(*map(permutations, rest))
    )


@pytest.mark.parametrize(("teams", "size"), [(2, 2), (2, 6), (3, 3), (3, 4), (4, 3), (5, 2)])
def test_small_fields_come_near_the_most_even_teams_there_are(teams, size):
    above = []
    for seed in range(20):
        field = people(Random(seed), teams * size)
        made = form_teams(field, TeamSize(size, size))
        assert [set(board) for board in zip(*made, strict=True)] == list(map(set, tiers_of(field, teams)))
        above.append((spread(made, field) - least_spread(field, teams)) / size)
    assert min(above) == 0 and sum(above) / len(above) < 5


def test_a_league_of_32_teams_of_8_is_more_even_than_a_snake_draft():
    for seed in range(10):
        field = people(Random(seed), 256)
        snake = zip(*(tier[:: (-1) ** n] for n, tier in enumerate(tiers_of(field, 32))), strict=True)
        assert 3 * spread(form_teams(field, TeamSize(8, 8)), field) < spread(snake, field)


def test_the_last_to_sign_up_are_substitutes_or_are_left_over():
    field = people(Random(1), 11)
    made = form_teams(field, TeamSize(4, 5))
    assert sorted(each for team in made for each in team[:4]) == list(range(8))
    assert sorted(team[4] for team in made) == [8, 9]
    assert form_teams(field[:3], TeamSize(4, 5)) == []


def test_a_team_is_formed_for_all_its_boards_and_the_unrated_are_spread():
    field = [Entrant(n, 1000 + 100 * n if n < 5 else None) for n in range(8)]
    assert [len(team) for team in form_teams(field, TeamSize(2, 4), boards=4)] == [4, 4]
    assert sorted(map(sorted, form_teams([Entrant(n) for n in range(4)], TeamSize(2, 2)))) in (
        [[0, 2], [1, 3]],
        [[0, 3], [1, 2]],
    )


def test_the_rating_of_a_team_is_the_mean_of_its_best_rated():
    assert strength([1500, None, 2000, 1000], 2) == 1750
    assert strength([1500, None], 2) == 1500
    assert strength([None], 2) is None
