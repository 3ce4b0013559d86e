"""The seating criteria, counted the slow and obvious way."""

from itertools import combinations, permutations
from statistics import mean, pstdev

from engine.formats.tables.seating.rotas import in_order

POSITIONS = {
    4: [None, "prey", "across", "predator"],
    5: [None, "prey", "grand-prey", "grand-predator", "predator"],
}


def _repeats(happenings, plain):
    if plain:
        return sum(happenings.count(one) > 1 for one in set(happenings))
    return sum(one == other for one, other in combinations(happenings, 2))


def _players(rounds):
    tables = [table for tables in rounds for table in tables]
    return {p: [t for t in tables if p in t] for p in {p for table in tables for p in table}}


def vtes_figures(rounds):
    players, plain = _players(rounds), len(rounds) <= 3
    figures = [0] * 9
    for a, b in permutations(players, 2):
        seen = [POSITIONS[len(t)][(t.index(b) - t.index(a)) % len(t)] for t in players[a] if b in t]
        figures[0] += _repeats([place for place in seen if place == "prey"], plain)
        if a < b:
            figures[1] += len(seen) == len(rounds) > 1
            figures[3] += _repeats(["met"] * len(seen), plain)
            figures[5] += _repeats(seen, plain)
            figures[8] += _repeats([place in ("prey", "predator") for place in seen], plain)
    for player, tables in players.items():
        seats = [table.index(player) + 1 for table in tables]
        figures[4] += _repeats([seat for seat in seats if seat == 5], plain)
        figures[6] += _repeats(seats, plain)
    figures[2] = pstdev(mean(map(len, tables)) for tables in players.values())
    figures[7] = pstdev(mean((1, 2, 3, 4, 4)[t.index(p)] for t in tables) for p, tables in players.items())
    return figures


def pod_figures(rounds):
    players = _players(rounds)
    return [
        sum(_repeats([1 for t in players[a] if b in t], False) for a, b in combinations(players, 2)),
        pstdev(mean(map(len, tables)) for tables in players.values()),
        sum(_repeats([t.index(p) for t in tables], len(rounds) <= 3) for p, tables in players.items()),
    ]


def figures(rounds, rules):
    """In the order in which they count."""
    return [vtes_figures(rounds)[c] for c in rules.order] if rules.preying else pod_figures(rounds)


def random_round(rng, field, size=5):
    return in_order(rng.sample(list(field), len(field)), size)
