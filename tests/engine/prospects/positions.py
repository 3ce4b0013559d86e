"""Random positions towards the end of a stage, with odd settings and every kind of mishap."""

from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations
from typing import NamedTuple

from engine.formats.swiss.settings import BY_SCORES, TIEBREAKS
from engine.model import DrawRequest, Entrant, Group, Match, Result
from engine.plan import Plan
from engine.scoring.base import Scores
from engine.scoring.vtes_outcomes import outcomes
from tests.engine.formats.duel_play import group_of, next_id, plan_of, start, substituted, with_entrant

HALF = Fraction(1, 2)
POINTS = [(2, 1, 0), (3, 1, 0), (1, HALF, 0), (3, 2, 1), (1, 0, -1), (2, 2, 0), (1, 2, 0), (-1, 0, 1)]
LEAGUE_TIEBREAKS = ["score made", "score difference", "head to head", "wins"]
PLAYED, FORFEITS = [(1, 2), (2, 1), (1, 1)], [(1, 0), (0, 1), (0, 0)]


class Position(NamedTuple):
    plan: Plan
    groups: tuple[Group, ...]

    @property
    def rules(self):
        return self.plan.stage(1).rules(self.groups[0].format)


def field(random, size):
    return [Entrant(n, random.randrange(1_000, 2_000), random.randrange(50)) for n in range(1, size + 1)]


def duel_result(random, rules, places=None, scores=(0, 1, 2, 3)):
    if places is None:
        places = random.choice(FORFEITS if random.random() < 0.1 else PLAYED[: 2 + rules.settings.draws])
    if 0 in places or not rules.settings.score:
        return Result(places)
    low, high = sorted(random.sample(scores, 2))
    level = random.choice(scores)
    return Result(places, {(1, 2): (high, low), (2, 1): (low, high), (1, 1): (level, level)}[places])


@cache
def _table_results(seats, withdrawals):
    rules, match = plan_of("vtes", withdrawals=withdrawals).stage(1).format, Match(1, tuple(range(seats)))
    results = {}
    for players in range(seats + 1):
        for present in combinations(match.seats, players):
            results[rules.by_policy(match, "draw", set(match.seats) - set(present))] = None
            for halves in sorted(outcomes(players, withdrawals)) if players else ():
                vps = dict.fromkeys(match.seats) | {s: h * HALF for s, h in zip(present, halves, strict=True)}
                results[rules.result(match, Scores(vps))] = None
    return list(results)


def table_results(rules, match):
    """Whatever can be reported or ruled, with any no-shows."""
    return _table_results(len(match.seats), rules.settings.withdrawals)


def any_result(random, rules, match):
    if rules.seats == 2:
        return duel_result(random, rules)
    return random.choice(table_results(rules, match))


def with_round(group, pairings):
    new = (
        Match(group.round + 1, seats, kind, id=at)
        for at, (seats, kind) in enumerate(pairings, next_id(group))
    )
    return replace(group, matches=(*group.matches, *new), round=group.round + 1)


def any_round(random, rules, group, players):
    """The next round, drawn by no rule at all, with some players away."""
    players, pairings = random.sample(players, len(players)), []
    while players and random.random() < 0.25:
        kind = random.choice(["absent", "half-bye"]) if rules.name == "swiss" else "absent"
        pairings.append(((players.pop(),), kind))
    while len(players) >= (2 if rules.seats == 2 else 4):
        size = 2 if rules.seats == 2 else 4 if len(players) in (4, 8, 12) else 5
        pairings.append((tuple(players[:size]), "game"))
        players = players[size:]
    pairings += (((player,), "bye" if rules.seats == 2 else "absent") for player in players)
    return with_round(group, pairings)


def _duel_settings(random):
    settings = {"draws": random.random() < 0.8, "score": "Goals" if random.random() < 0.25 else ""}
    if random.random() < 0.6:
        settings |= zip(("win_points", "draw_points", "loss_points"), random.choice(POINTS), strict=True)
    return settings


def _league_settings(random):
    settings = _duel_settings(random) | {
        "legs": random.choice([1, 1, 2]),
        "void_drops": random.random() < 0.2,
    }
    if random.random() < 0.5:
        settings["tiebreaks"] = random.sample(LEAGUE_TIEBREAKS, random.randrange(5))
    return settings


def _mishap(random, group):
    """Now and then somebody goes, is replaced, or has their points adjusted."""
    player, roll = random.choice([e.id for e in group.entrants if e.active]), random.random()
    if roll < 0.06:
        return with_entrant(group, player, adjustment=random.choice([-2, -1, -HALF, HALF, 1]))
    if roll > 0.16 or sum(e.active for e in group.entrants) < 3:
        return group
    if roll < 0.09:
        new = 1_000 * group.entrants[0].id + len(group.entrants) + 100
        return with_entrant(substituted(group, player, new), player, replaced=True)
    how = random.choice([{}, {"left": True}, {"disqualified": True}])
    return with_entrant(group, player, active=False, **how)


def _report(random, rules, group, wanted):
    matches = (
        m._replace(result=any_result(random, rules, m))
        if m.kind == "game" and not m.result and wanted(m)
        else m
        for m in group.matches
    )
    return replace(group, matches=tuple(matches))


def _leave_open(random, rules, groups, most):
    """Report all but so many games: mostly the last, and sometimes one that is overdue."""
    games = [
        (at, m) for at, group in enumerate(groups) for m in group.matches if m.kind == "game" and not m.result
    ]
    games.sort(key=lambda each: each[1].round + 1.5 * random.random() + 9 * (random.random() < 0.04))
    kept = {(at, m.id) for at, m in games[::-1][:most]}
    return tuple(
        _report(random, rules, group, lambda m, at=at: (at, m.id) not in kept)
        for at, group in enumerate(groups)
    )


def _open_games(random):
    """Mostly few enough to list every outcome."""
    return random.choices([0, 1, 2, 3, 4, 6, 9, 12], [3, 12, 45, 23, 1, 6, 6, 4])[0]


def _fixtures(random, plan, groups):
    rules, now = plan.stage(1).format, groups[0].rounds - random.choice([0, 0, 1])
    for number in range(1, now + 1):
        groups = [replace(group, round=number) for group in groups]
        if number < groups[0].rounds - 1:
            groups = [
                _report(random, rules, g, lambda m, n=number: m.round <= n and m.id % 11) for g in groups
            ]
        groups = [_mishap(random, group) for group in groups]
    return Position(plan, _leave_open(random, rules, groups, _open_games(random)))


def _lock_step(random, plan, group, most):
    rules = plan.stage(1).rules(group.format)
    now = group.rounds - (random.random() < 0.25)
    while group.round < now:
        group = _report(random, rules, group, lambda _: random.random() < 0.97)
        if random.random() < 0.05:
            group = replace(group, entrants=(*group.entrants, Entrant(500 + group.round)))
        active = [e.id for e in group.entrants if e.active]
        if rules.seats == 2 and len(active) > 3 and getattr(rules.settings, "system", "") != "fide":
            away = frozenset(random.sample(active, random.random() < 0.2))
            drawn = rules.draw(group, DrawRequest(group.round + 1, 0, away, rematches=True)).pairings
            group = with_round(group, [(pairing.seats, pairing.kind) for pairing in drawn])
        else:
            group = any_round(random, rules, group, active)
        group = _mishap(random, group)
    return Position(plan, _leave_open(random, rules, [group], most))


def laid_out(random, plan, players):
    entrants = field(random, players)
    layout = start(plan, entrants, random.randrange(1_000))
    return [group_of(group, layout.rounds, entrants) for group in layout.groups]


def round_robin(random):
    plan = plan_of("round-robin", cut=random.choice([0, 2, 2, 3, 4]), **_league_settings(random))
    return _fixtures(random, plan, laid_out(random, plan, random.randint(4, 8)))


def conference(random):
    size, seasons = random.randint(3, 5), random.choice([0] * 15 + [1])
    plan = plan_of("conference", league_size=size, seasons=seasons, **_league_settings(random))
    groups = laid_out(random, plan, size * random.choice([1, 3, 4, 8, 8, 11, 11]) + random.randint(4, 6))
    # Most of all those divisions in which the leagues compete for a spare place.
    widths = {g.division: sum(other.division == g.division for other in groups) for g in groups}
    uneven = [g for g in groups if g.up % widths[g.division] or g.down % widths[g.division]]
    chosen = random.choice(uneven if uneven and random.random() < 0.7 else groups)
    if chosen.format == "feeder":
        return _lock_step(random, plan, chosen, _open_games(random))
    return _fixtures(random, plan, [group for group in groups if group.division == chosen.division])


def swiss(random):
    settings = _duel_settings(random) | random.choice([{}, {"system": "fide"}, {"sides": "none"}])
    if random.random() < 0.5:
        settings["tiebreaks"] = random.sample(
            [each for each in TIEBREAKS if each not in BY_SCORES], random.randint(1, 3)
        )
    settings |= {"rounds": random.choice([3, 3, 4, 4, 5, 9]), "late_entry_byes": random.choice([0, 0, 1, 2])}
    plan = plan_of("swiss", cut=random.choice([2, 3, 4, 4]), **settings)
    return _lock_step(random, plan, laid_out(random, plan, random.randint(6, 12))[0], _open_games(random))


def vtes(random):
    settings = {"rounds": random.choice([2, 3]), "withdrawals": random.random() < 0.2}
    if random.random() < 0.3:
        settings |= {
            "tiebreaks": random.sample(["gw", "vp", "tp"], random.randint(1, 3)),
            "game_win_vp": random.choice([1, 2, 3 * HALF, 3]),
            "table_points": random.choice([(60, 48, 36, 24, 12), (5, 3, 0, -1, -2), (1, 1, 0, 0, 0)]),
            "final": random.random() < 0.7,
        }
    plan = plan_of("vtes", **settings)
    group = laid_out(random, plan, random.choice([6, 7, 8, 8, 8, 8, 9, 9, 10, 11, 12, 12, 14]))[0]
    return _lock_step(random, plan, group, random.choice([0, 1, 1, 1, 1, 1, 2, 2, 2, 3]))


def feeder(random):
    plan = plan_of("feeder", rounds=random.randint(2, 5), **_duel_settings(random))
    return _lock_step(random, plan, laid_out(random, plan, random.randint(4, 9))[0], _open_games(random))


MAKERS = {
    "round-robin": round_robin,
    "conference": conference,
    "swiss": swiss,
    "vtes": vtes,
    "feeder": feeder,
}
