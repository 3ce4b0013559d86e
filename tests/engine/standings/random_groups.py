"""A group of each format with random settings and results, and its rules."""

from dataclasses import replace
from fractions import Fraction

from engine.formats.elimination.knockout import Knockout
from engine.formats.elimination.settings import KnockoutSettings
from engine.formats.feeder import Feeder, FeederSettings
from engine.formats.pods.format import Pods
from engine.formats.round_robin.format import RoundRobin
from engine.formats.round_robin.settings import RoundRobinSettings
from engine.formats.swiss.format import Swiss
from engine.formats.swiss.settings import TIEBREAKS, SwissSettings
from engine.formats.vtes.final import VtesFinal
from engine.formats.vtes.format import Vtes
from engine.model import Entrant, Group, Match, Result
from engine.scoring.places import places_by
from engine.scoring.pods import PodSettings
from engine.scoring.vtes import VtesSettings
from tests.engine.formats import duel_play
from tests.engine.formats.duel_play import LOSS, NO_SHOW, WALKOVER, WIN, any_result

HALF = Fraction(1, 2)


def worth(random):
    win, draw, loss = random.choice([(1, HALF, 0), (3, 1, 0), (2, 0, -1), (3, 2, 1)])
    return {
        "win_points": win,
        "draw_points": draw,
        "loss_points": loss,
        "score": random.choice(["", "Goals"]),
    }


def some_of(random, names):
    return tuple(random.sample(names, random.randint(1, len(names))))


def any_rounds(random, rules, seats, result, lone, most=11):
    """Seated at random, with absences, and perhaps with the last round under way."""
    players, rounds, matches = list(range(1, random.randint(seats + 1, 13))), random.randint(0, most), []
    for number in range(1, rounds + 1):
        waiting = random.sample(players, len(players))
        while waiting:
            if len(waiting) >= seats and random.random() < 0.85:
                unreported = random.random() < (0.2 if number == rounds else 0.02)
                table = tuple(waiting.pop() for _ in range(seats))
                matches.append(Match(number, table, result=None if unreported else result(random)))
            elif kind := random.choice([*lone, "absent", None]):
                matches.append(Match(number, (waiting.pop(),), kind))
            else:
                waiting.pop()
    entrants = tuple(Entrant(player, lot=random.randrange(99)) for player in players)
    return rules, Group(rules.name, entrants, tuple(matches), max(rounds, 1), rounds)


def swiss(random):
    order = tuple(random.sample(TIEBREAKS, len(TIEBREAKS)))
    settings = SwissSettings(**worth(random), tiebreaks=order, late_entry_byes=random.randrange(2))
    return any_rounds(random, Swiss(settings), 2, lambda r: any_result(r, 0.2), ["bye", "half-bye"])


def feeder(random):
    return any_rounds(random, Feeder(FeederSettings(**worth(random))), 2, any_result, ["bye"])


def round_robin(random):
    order = some_of(random, ["score made", "score difference", "head to head", "wins"])
    settings = RoundRobinSettings(
        **worth(random), tiebreaks=order, legs=random.randint(1, 2), void_drops=random.random() < 0.5
    )
    rules, share = RoundRobin(settings), random.random()
    group = replace(duel_play.started(rules, duel_play.field(random.randint(2, 7))), round=3)
    return rules, duel_play.decided(group, lambda _: any_result(random) if random.random() < share else None)


def knockout(random):
    rules = Knockout(KnockoutSettings(third_place=random.random() < 0.5))
    group = duel_play.started(rules, duel_play.field(random.randint(2, 20)))
    for _ in range(random.randint(0, 5)):
        group = duel_play.reseated(replace(group, round=group.rounds), rules.reseat(group))
        group = duel_play.decided(group, lambda _: random.choice([WIN, LOSS, WIN, LOSS, WALKOVER, NO_SHOW]))
    return rules, duel_play.substituted(group, 1, 99) if random.random() < 0.3 else group


def table_result(seats):
    def result(random):
        made = [random.choice([0, 0, HALF, 1, 2, 3, None]) for _ in range(seats)]
        return Result(places_by([vp and -vp for vp in made]), tuple(vp or 0 for vp in made))

    return result


def pods(random):
    awards = random.choice([(), (5, 3, 1), (15, 5, -5, -15)])
    rules = Pods(PodSettings(place_points=awards, wins_break_ties=random.random() < 0.7))
    return any_rounds(random, rules, 4, table_result(4), ["bye"])


def vtes(random):
    settings = VtesSettings(tiebreaks=some_of(random, ["gw", "vp", "tp"]), game_win_vp=random.randint(1, 3))
    seats = random.randint(4, 5)
    return any_rounds(random, Vtes(settings), seats, table_result(seats), [], most=6)


def vtes_final(random):
    return any_rounds(random, VtesFinal(VtesSettings()), 5, table_result(5), [], most=1)
