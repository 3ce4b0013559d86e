"""Seeded Swiss tournaments, for the tests and the benchmarks."""

from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

from engine.errors import DeadEnd, TooFew
from engine.model import Draw, DrawRequest, Entrant, Group, Match, Result
from tests.engine.formats.duel_play import DRAW, LOSS, WIN


@dataclass(frozen=True)
class Turn:
    """A round: the group before it, its draw, and the group after."""

    group: Group
    call: DrawRequest
    draw: Draw
    after: Group


def field(size, random, ratings="spread"):
    """Ratings are `spread`, `equal`, `none`, or `mixed` with a third of the players unrated."""

    def rating():
        spread = min(2800, max(400, round(random.gauss(1650, 350))))
        mixed = spread if random.random() > 1 / 3 else None
        return {"spread": spread, "equal": 1500, "none": None, "mixed": mixed}[ratings]

    return tuple(Entrant(number, rating(), random.getrandbits(40)) for number in range(1, size + 1))


def outcome(white, black, random):
    expected = 1 / (1 + 10 ** (((black.rating or 1500) - (white.rating or 1500)) / 400))
    luck, drawn = random.random(), 0.4 * min(expected, 1 - expected)
    return WIN if luck < expected - drawn / 2 else DRAW if luck < expected + drawn / 2 else LOSS


def play(rules, entrants, rounds, seed, trouble=0.0, oddities=False):
    """Yield each round. After a dead end the round is called again with rematches.

    `trouble` is the chance of each drop, absence and forfeit; it also brings late entries. `oddities` adds
    adjustments, games without a result, and round numbers that are skipped.
    """
    random = Random(seed)
    group = Group("swiss", tuple(entrants), rounds=rounds)
    for number in range(1, rounds + 1):
        if oddities and random.random() < 0.1:
            continue
        group = replace(group, entrants=_changed(group.entrants, number, random, trouble, oddities))
        away, absent = (frozenset(e.id for e in group.entrants if random.random() < trouble) for _ in "12")
        call = DrawRequest(number, random.getrandbits(30), away, absent - away)
        try:
            draw = rules.draw(group, call)
        except DeadEnd:
            call = replace(call, rematches=True)
            draw = rules.draw(group, call)
        except TooFew:
            return
        by_id = {entrant.id: entrant for entrant in group.entrants}
        matches = []
        for pairing in draw.pairings:
            result = None
            if pairing.kind == "game" and random.random() < trouble:
                result = Result(random.choice([(1, 0), (0, 1), (0, 0)]))
            elif pairing.kind == "game" and not (oddities and random.random() < 0.05):
                result = outcome(*(by_id[seat] for seat in pairing.seats), random)
            matches.append(Match(number, pairing.seats, pairing.kind, result))
        after = replace(group, matches=(*group.matches, *matches), round=number, memo=draw.memo)
        yield Turn(group, call, draw, after)
        group = after


def _changed(entrants, number, random, trouble, oddities):
    entrants = [replace(e, active=False) if random.random() < trouble / 2 else e for e in entrants]
    if oddities and random.random() < 0.3:
        index = random.randrange(len(entrants))
        entrants[index] = replace(entrants[index], adjustment=random.choice([-2, Fraction(-1, 2), 1]))
    while number > 1 and random.random() < 5 * trouble:
        rating = random.choice(entrants).rating
        entrants.append(Entrant(max(e.id for e in entrants) + 1, rating, random.getrandbits(40)))
    return tuple(entrants)


def finished(rules, entrants, rounds, seed, trouble=0.0, oddities=False):
    """The group after its last round."""
    group = Group("swiss", tuple(entrants), rounds=rounds)
    for turn in play(rules, entrants, rounds, seed, trouble, oddities):
        group = turn.after
    return group
