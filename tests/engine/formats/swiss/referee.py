"""A slow, obvious check of a Swiss draw, which matches with networkx.

It shares only the sliding system's colour values with the engine.
"""

from collections import Counter, defaultdict
from itertools import combinations
from math import inf
from random import Random

import networkx

from engine.formats.swiss.colours import due
from engine.formats.swiss.format import Swiss
from engine.formats.swiss.settings import SwissSettings
from tests.engine.formats.swiss.simulation import field, play


def pairings_of(players):
    """Every way to pair an even number."""
    if not players:
        yield []
        return
    for index in range(1, len(players)):
        for rest in pairings_of(players[1:index] + players[index + 1 :]):
            yield [(players[0], players[index]), *rest]


def fewest_bad(players, bad):
    """The least number of bad boards in any pairing: by brute force up to ten players."""
    if len(players) <= 10:
        return min(sum(bad(a, b) for a, b in pairs) for pairs in pairings_of(list(players)))
    graph = networkx.Graph((a, b) for a, b in combinations(players, 2) if not bad(a, b))
    return len(players) // 2 - len(networkx.max_weight_matching(graph, maxcardinality=True))


def due_colour(history):
    played = history.replace("x", "")
    if played.count("W") != played.count("B"):
        return min("WB", key=played.count)
    return {"W": "B", "B": "W", "": ""}[played[-1:]]


def claim(history):
    order = {due_colour(history): 0, "x": 1}
    return abs(history.count("W") - history.count("B")), [order.get(c, 2) for c in history[::-1]]


def stake(history):
    """0 to avoid three running, 1 to equalise, 2 to alternate."""
    if history.replace("x", "")[-2:] == {"W": "BB", "B": "WW"}[due_colour(history)]:
        return 0
    return 1 if history.count("W") != history.count("B") else 2


class Referee:
    """What is known before a round."""

    def __init__(self, settings, group):
        self.settings, self.group = settings, group
        self.rating = {e.id: e.rating for e in group.entrants}
        self.seed = {e.id: (e.rating is None, -(e.rating or 0), e.lot) for e in group.entrants}
        self.score = {e.id: e.adjustment for e in group.entrants}
        self.met, self.byes, self.gifts, colours = set(), Counter(), set(), {}
        worth = {0: 0, 1: settings.win_points, 2: settings.loss_points}
        for match in group.matches:
            first, places = match.seats[0], match.result.places if match.result else (1, 1)
            if match.kind == "bye":
                self.score[first] += settings.win_points
                self.byes[first] += 1
            elif match.kind == "half-bye":
                self.score[first] += settings.draw_points
                self.gifts.add(first)
            elif match.kind == "game":
                for seat, place, colour in zip(match.seats, places, "WB", strict=True):
                    self.score[seat] += settings.draw_points if places == (1, 1) else worth[place]
                    if all(places):
                        self.met.add(frozenset(match.seats))
                        colours[seat, match.round] = colour if settings.sides else "x"
                    elif place:
                        self.gifts.add(seat)
        rounds = sorted({match.round for match in group.matches})
        self.colours = {p: "".join(colours.get((p, r), "x") for r in rounds) for p in self.score}

    def rank(self, player):
        return -self.score[player], self.seed[player]

    def have_met(self, a, b):
        return frozenset((a, b)) in self.met

    def denied(self, a, b):
        """Who gets the wrong colour if these two meet."""
        if not due_colour(self.colours[a]) or due_colour(self.colours[a]) != due_colour(self.colours[b]):
            return None
        sliding = self.settings.system == "sliding"
        return min(
            sorted((a, b), key=self.rank, reverse=True),
            key=lambda p: (due(self.colours[p]).value * sliding, claim(self.colours[p])),
        )

    def limit(self, a, b):
        settings, denied = self.settings, self.denied(a, b)
        if settings.system == "distance" or not settings.sides:
            return inf
        limits = [settings.three_running_limit, settings.equalise_limit, settings.alternate_limit]
        limits = [inf if limit is None else limit for limit in limits]
        least = 0 if not self.have_met(a, b) else 80 if settings.system == "sliding" else limits[2]
        if denied is None:
            return least
        history = self.colours[denied]
        return max(least, due(history).value if settings.system == "sliding" else limits[stake(history)])

    def natural(self, players):
        """The natural opponents of players who are paired on one score, with those who moved down to it."""
        left, boards = sorted(players, key=self.rank), []
        lowest = self.score[left[-1]]
        while left and self.score[left[0]] != lowest:
            floater = left.pop(0)
            residents = [p for p in left if self.score[p] == lowest]
            boards.append((floater, min(residents, key=lambda p: self.have_met(floater, p))))
            left.remove(boards[-1][1])
        boards += [(left[i], left[i + len(left) // 2]) for i in range(len(left) // 2)]
        return dict(boards) | {b: a for a, b in boards}

    def size(self, a, b, natural):
        swaps = [(a, natural[b]), (b, natural[a])]
        swaps = [(x, y) for x, y in swaps if self.score[x] == self.score[y]] or swaps
        ratings = [(self.rating[x], self.rating[y]) for x, y in swaps]
        return min(0 if None in (x, y) else abs(x - y) for x, y in ratings)

    def past_limit(self, a, b, natural):
        return self.size(a, b, natural) > max(self.limit(a, natural[a]), self.limit(b, natural[b]))

    def brackets(self, games):
        by_score = defaultdict(list)
        for game in games:
            by_score[min(self.score[seat] for seat in game)].append(game)
        return [(each, self.natural([p for game in each for p in game])) for each in by_score.values()]

    def faults(self, call, draw):
        active = sorted(e.id for e in self.group.entrants if e.active)
        playing = [p for p in active if p not in call.away | call.absent]
        games = [p.seats for p in draw.pairings if p.kind == "game"]
        byes = [p.seats[0] for p in draw.pairings if p.kind == "bye"]
        if sorted(seat for p in draw.pairings for seat in p.seats) != active:
            yield "not one seat each"
        if sorted([p for game in games for p in game] + byes) != playing or len(byes) > 1:
            yield "unpaired player"
        rematches = sum(self.have_met(*game) for game in games)
        # Player 0 stands for the bye.
        if rematches and rematches > fewest_bad(playing + [0] * len(byes), self.have_met):
            yield "avoidable rematch"
        if call.rematches != bool(rematches):
            yield "false dead end" if call.rematches else "rematch without leave"
        if self.settings.system == "fide" and self.settings.sides:
            if (
                byes
                and self.byes[byes[0]]
                and self._could_have_bye(playing, rematches, lambda p: not self.byes[p])
            ):
                yield "avoidable second bye"
            return
        for bye in byes:
            ahead = {p for p in playing if self._bye_place(p) > self._bye_place(bye)}
            if ahead and self._could_have_bye(playing, rematches, ahead.__contains__):
                yield "avoidable second bye" if self.byes[bye] else "bye to the wrong player"
        yield from self._colour_faults(games)

    def _bye_place(self, p):
        return -self.byes[p], p not in self.gifts, -self.score[p], self.rating[p] is not None, self.seed[p]

    def _could_have_bye(self, playing, rematches, eligible):
        rest = ([q for q in playing if q != p] for p in playing if eligible(p))
        return any(fewest_bad(others, self.have_met) <= rematches for others in rest)

    def _colour_faults(self, games):
        for boards, natural in self.brackets(games):

            def bad(a, b, natural=natural):
                return self.have_met(a, b) or self.past_limit(a, b, natural)

            if any(self.past_limit(a, b, natural) for a, b in boards):
                forced = any(self.have_met(a, b) for a, b in natural.items())
                if not forced or not fewest_bad(list(natural), bad):
                    yield "switch past its limit"
        for game in games:
            wrong = [p for p, c in zip(game, "WB", strict=True) if due_colour(self.colours[p]) not in ("", c)]
            if wrong != [p for p in [self.denied(*game)] if p is not None]:
                yield "colours the wrong way round"


def random_tournament(seed, most=150, system=None):
    """The rules and the rounds of a tournament of 3 players or more, with drops, forfeits and late entries."""
    random = Random(seed)
    size = random.randint(3, random.choice([min(10, most), min(30, most), most]))
    settings = SwissSettings(
        system=system or ("uschess", "sliding", "distance")[seed % 3],
        sides=() if random.random() < 0.1 else ("White", "Black"),
        **random.choice(
            [{}, {}, {"alternate_limit": 50, "equalise_limit": 100}, {"three_running_limit": 200}]
        ),
        **random.choice([{}, {}, {"win_points": 3, "draw_points": 1}]),
    )
    entrants = field(size, random, random.choice(["spread", "spread", "mixed", "none", "equal"]))
    rules, rounds = Swiss(settings), random.randint(3, 9)
    return rules, play(
        rules, entrants, rounds, seed, random.choice([0.01, 0.03, 0.08]), random.random() < 0.3
    )
