from dataclasses import replace
from fractions import Fraction
from random import Random
from statistics import mean

import pytest

from engine.formats.pods.format import Pods
from engine.model import Match, Result
from engine.scoring.places import places_by
from engine.scoring.pods import PodSettings
from tests.engine.formats.tables.exhaustive import COMMANDER, RIICHI
from tests.engine.formats.tables.table_play import field

FLOOR = Fraction(1, 5)


def any_event(rules, random):
    """Wins, draws, no-shows, byes and tables without a result."""
    matches = []
    for number in range(1, random.randint(2, 6)):
        order = random.sample(range(1, 10), 9)
        for seats in (order[:4], order[4:8]):
            places = places_by([random.choice([1, 2, 2, None]) for _ in seats])
            matches.append(
                Match(number, tuple(seats), result=Result(places) if random.random() < 0.9 else None)
            )
        matches.append(Match(number, (order[8],), random.choice(["bye", "absent"])))
    return replace(field(rules, 9), matches=tuple(matches), round=number)


def games_of(group, player):
    """Their points under Commander rules in each round that counts, and whom they played."""
    for match in (match for match in group.matches if player in match.seats):
        if match.kind == "bye":
            yield 5, [None] * 3
        elif match.result:
            places = dict(zip(match.seats, match.result.places, strict=True))
            others = [other for other in places if places[other] and other != player]
            won = 1 if any(places[other] == 1 for other in others) else 5
            yield (won if places[player] == 1 else 0), (others or [None] * 3) if places[player] else []


def win_rate(group, player):
    return max(mean(Fraction(points, 5) for points, _ in games_of(group, player)), FLOOR) if player else FLOOR


@pytest.mark.parametrize("seed", range(30))
def test_commander_ranks_by_points_and_then_the_opponents_win_rate(seed):
    rules = Pods(PodSettings(**COMMANDER, win_rate_breaks_ties=True, wins_break_ties=False))
    group = any_event(rules, Random(seed))
    rows = rules.standings(group).rows
    for row in rows:
        games = list(games_of(group, row.entrant))
        rates = [win_rate(group, other) for _, others in games for other in others]
        assert row.values == (sum(points for points, _ in games), 100 * mean(rates or [0]))
    assert [row.values for row in rows] == sorted((row.values for row in rows), reverse=True)


@pytest.mark.parametrize(
    "settings", [COMMANDER, RIICHI, {}, {"place_points": "3, 0, -1, -2", "draw_points": 1}]
)
def test_each_sum_that_is_shown_comes_to_its_figure(settings):
    rules = Pods(PodSettings(**settings, win_rate_breaks_ties=True, percentage_floor="1/3"))
    for seed in range(5):
        group = any_event(rules, Random(seed))
        table = rules.standings(group)
        for row in table.rows:
            workings = rules.explain(group, table, row.entrant).workings
            assert tuple(Fraction(sum(t.value for t in w.terms), w.divisor) for w in workings) == row.values
            assert 0 <= row.values[2] <= 100
