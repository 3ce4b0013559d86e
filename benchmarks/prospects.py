"""How long "What do I need?" takes at 64 players, in CPU time: every player, in the last rounds of each event."""

import statistics
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import count
from random import Random
from typing import Any

from benchmarks.measuring import heading, row
from engine.formats.base import AnyFormat
from engine.model import DrawRequest, Entrant, Group, Match, Result
from engine.plan import Plan, SoFar
from engine.prospects.telling import is_near_end, prove, tell
from engine.registry import FORMATS
from engine.scoring.base import Scores
from engine.scoring.vtes_outcomes import outcomes
from league.workers.pool import collect_less_often

TARGET = 0.2
PLAYERS = 64
EVENTS: list[tuple[str, str, dict[str, Any]]] = [
    ("Round robin, top 8", "round-robin", {"cut": 8}),
    ("Round robin with goals, top 8", "round-robin", {"cut": 8, "score": "Goals", "win_points": 3}),
    ("Conference, leagues of 8", "conference", {"league_size": 8}),
    ("Conference, leagues of 5", "conference", {"league_size": 5}),
    ("Swiss, US Chess, top 8", "swiss", {"cut": 8}),
    ("Swiss, card game, top 8", "swiss", {"cut": 8, "sides": "none", "win_points": 3, "draw_points": 1}),
    ("VTES", "vtes", {}),
]


def result(rules: AnyFormat, match: Match, random: Random) -> Result:
    if rules.seats > 2:
        halves = random.choice(sorted(outcomes(len(match.seats), False)))
        return rules.result(
            match, Scores({s: Fraction(h, 2) for s, h in zip(match.seats, halves, strict=True)})
        )
    a, b = random.randrange(5), random.randrange(5)
    return Result((1 + (a < b), 1 + (b < a)), (a, b) if rules.scoring.form(match).ask == "scores" else ())


def reported(plan: Plan, group: Group, share: float, random: Random) -> Group:
    rules = plan.stage(1).rules(group.format)
    matches = (
        m._replace(result=result(rules, m, random))
        if m.round == group.round and m.kind == "game" and not m.result and random.random() < share
        else m
        for m in group.matches
    )
    return replace(group, matches=tuple(matches))


def positions(plan: Plan, seed: int) -> Iterator[list[Group]]:
    """Each round as it opens, and with about half of its results in."""
    random, ids = Random(seed), count(1)
    entrants = [Entrant(n, random.randrange(1_000, 2_400), random.getrandbits(30)) for n in range(PLAYERS)]
    layout = plan.lay_out(SoFar(tuple(entrants)), seed)
    groups = [
        Group(
            each.format,
            tuple(entrants[n] for n in each.entrants),
            tuple(
                Match(n, p.seats, p.kind, id=next(ids)) for n, one in enumerate(each.fixtures, 1) for p in one
            ),
            layout.rounds,
            division=each.division,
            up=each.up,
            down=each.down,
        )
        for each in layout.groups
    ]
    for number in range(1, layout.rounds + 1):
        for at, group in enumerate(groups):
            rules = plan.stage(1).rules(group.format)
            drawn = rules.draw(group, DrawRequest(number, seed)).pairings if rules.is_drawn else ()
            new = (Match(number, p.seats, p.kind, id=next(ids)) for p in drawn)
            groups[at] = replace(group, round=number, matches=(*group.matches, *new))
        yield groups
        groups = [reported(plan, group, 0.5, random) for group in groups]
        yield groups
        groups = [reported(plan, group, 1, random) for group in groups]


def main() -> int:
    collect_less_often()
    heading("Event", "Answers", "Exact", "Exact in the last round", "Median", "Worst", "Target")
    missed = False
    for title, name, settings in EVENTS:
        plan = FORMATS[name].plan(FORMATS[name].settings(**settings))
        times, exact, at_last = [], [], []
        for groups in positions(plan, 1):
            for entrant in (n for n in range(PLAYERS) if is_near_end(plan, 1, groups, n)):
                began = time.process_time()
                tell(plan, 1, groups, entrant)
                times.append(time.process_time() - began)
                exact.append(prove(plan, 1, groups, entrant).exact)
                at_last += exact[-1:] if groups[0].round == groups[0].rounds else []
        met = max(times) < TARGET
        missed |= not met
        row(
            title,
            f"{len(times):,}",
            f"{statistics.mean(exact):.0%}",
            f"{statistics.mean(at_last):.0%}",
            f"{1000 * statistics.median(times):.0f} ms",
            f"{1000 * max(times):.0f} ms",
            f"{1000 * TARGET:.0f} ms, {'met' if met else 'MISSED'}",
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
