"""Seating by points, judged the slow and obvious way, and events to judge it on."""

from collections import Counter
from itertools import combinations
from random import Random

from engine.formats.pods.format import Pods
from engine.scoring.pods import PodSettings
from tests.engine.formats.tables.table_play import field, play

COMMANDER = {"pair_by": "points", "place_points": "5", "draw_points": 1}
RIICHI = {"start_score": 25000, "target_score": 30000, "uma": "30, 10, -10, -30", "exact_tables": True}


def meetings(group):
    games = (match for match in group.matches if match.kind == "game")
    return Counter(frozenset(pair) for match in games for pair in combinations(match.seats, 2))


def points_of(rules, group):
    return {row.entrant: row.values[0] for row in rules.standings(group).rows}


def figures(tables, points, met):
    """Repeat meetings, the points at short tables, and the sum of the spreads."""
    full = max(map(len, tables))
    return (
        sum(met[frozenset(pair)] for table in tables for pair in combinations(table, 2)),
        sum(points[player] for table in tables if len(table) < full for player in table),
        sum(max(map(points.get, table)) - min(map(points.get, table)) for table in tables),
    )


def every_seating(players, sizes):
    if not players:
        yield ()
    for size in set(sizes):
        later = list(sizes)
        later.remove(size)
        for others in combinations(players[1:], size - 1):
            rest = [player for player in players[1:] if player not in others]
            for tables in every_seating(rest, later):
                yield ((players[0], *others), *tables)


def best_figures(tables, points, met):
    """Of every way to seat these players at tables of these sizes."""
    players, sizes = sorted(player for table in tables for player in table), list(map(len, tables))
    return min(figures(each, points, met) for each in every_seating(players, sizes))


def outcome(rules, random):
    """For `play`: random scores that add up, or a random winner with one game in six drawn among two or more."""

    def values(seats):
        if start := rules.settings.start_score:
            moved = [100 * random.randint(-200, 200) for _ in seats]
            return [start + moved[seat] - moved[seat - 1] for seat in range(len(seats))]
        if not rules.settings.place_points:
            return random.sample(range(1, len(seats) + 1), len(seats))
        first = random.sample(seats, random.randint(2, len(seats)) if random.random() < 1 / 6 else 1)
        return [1 if player in first else 2 for player in seats]

    return values


def turns(players, rounds, seed, **settings):
    """For each round of a random event: its rules, the group before it, and its draw."""
    rules, random = Pods(PodSettings(**settings | {"pair_by": "points", "rounds": rounds})), Random(seed)
    group = field(rules, players)
    for _ in range(rounds):
        before, (group, draw) = group, play(rules, group, outcome(rules, random), seed=random.getrandbits(32))
        yield rules, before, draw
