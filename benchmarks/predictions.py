"""How often the rating that is shown picks the winner, beside Elo: `python -m benchmarks.predictions`.

Players have a known strength, and win by the logistic curve that Elo itself assumes. Each game is predicted before it
is rated. The target is to beat Elo with its usual K of 32 in each case, and with any one K over all of them. The K that
turns out best in each case is shown too.
"""

import math
import sys
from collections import Counter
from collections.abc import Iterator
from random import Random
from statistics import mean, stdev
from typing import NamedTuple

from cli.output import print_table
from engine.ratings import NEWCOMER, Skill, rate

SEEDS, PLAYERS, KS = range(100, 140), 100, (16, 24, 32, 40, 64)
CAUTIOUS = "the mean less 3 deviations"


class Case(NamedTuple):
    games: int
    spread: int = 250
    """The deviation of their strengths, in Elo's points."""
    unevenness: float = 0
    """That of the logarithm of how much each plays."""
    keen: float = 0
    """Its correlation with strength."""
    choice: int = 1
    """Among how many opponents the one of the nearest strength is taken."""


CASES = {
    "20 games each": Case(1000),
    "100 games each": Case(5000),
    "some play far more": Case(3000, unevenness=1),
    "the strong play more": Case(3000, unevenness=1, keen=0.4),
    "near opponents": Case(3000, unevenness=1, choice=4),
    "a wide field": Case(3000, 400, unevenness=1),
    "a close field": Case(3000, 120, unevenness=1),
}


def _chance(lead: float) -> float:
    return 1 / (1 + math.pow(10, -lead / 400))


def _games(case: Case, dice: Random) -> Iterator[tuple[int, int, float]]:
    """The winner, the loser, and how much stronger the winner is."""
    talent, players = [dice.gauss(0, 1) for _ in range(PLAYERS)], range(PLAYERS)
    zeal = (case.keen * each + math.sqrt(1 - case.keen**2) * dice.gauss(0, 1) for each in talent)
    weights = [math.exp(case.unevenness * each) for each in zeal]
    for _ in range(case.games):
        (one,) = dice.choices(players, weights)
        others = dice.choices(players, [w * (n != one) for n, w in enumerate(weights)], k=case.choice)
        other = min((abs(talent[each] - talent[one]), each) for each in others)[1]
        lead = case.spread * (talent[one] - talent[other])
        yield (one, other, lead) if dice.random() < _chance(lead) else (other, one, -lead)


def picked(case: Case, seed: int) -> dict[str, float]:
    """The percentage of winners, by method. Equal figures pick half."""
    skills, elo, right = dict[int, Skill](), {k: [0.0] * PLAYERS for k in KS}, Counter[str]()
    for winner, loser, lead in _games(case, Random(seed)):
        a, b = skills.get(winner, NEWCOMER), skills.get(loser, NEWCOMER)
        leads = {
            "ours": a.figure - b.figure,
            CAUTIOUS: a.mean - b.mean - 3 * (a.deviation - b.deviation),
            "true": lead,
        }
        for k, own in elo.items():
            leads[f"K {k}"] = own[winner] - own[loser]
            change = k * (1 - _chance(own[winner] - own[loser]))
            own[winner], own[loser] = own[winner] + change, own[loser] - change
        right.update({name: (each > 0) + (each >= 0) for name, each in leads.items()})
        skills |= rate(skills, [[winner], [loser]], [1, 2])
    return {name: 50 * n / case.games for name, n in right.items()}


def main() -> int:
    rows, missed, totals = [], [], Counter[str]()
    for name, case in CASES.items():
        runs = [picked(case, seed) for seed in SEEDS]
        means = {method: mean(run[method] for run in runs) for method in runs[0]}
        best = max((f"K {k}" for k in KS), key=means.__getitem__)
        leads = [run["ours"] - run[best] for run in runs]
        figures = (f"{means[method]:.2f}" for method in ("ours", best, "K 32", CAUTIOUS, "true"))
        rows.append((name, *figures, best, f"{mean(leads):+.2f} ± {stdev(leads) / len(leads) ** 0.5:.2f}"))
        if means["ours"] <= means["K 32"]:
            missed.append(name)
        totals.update(means)
    print_table(
        ("Case", "Ours", "Best Elo", "Elo, K 32", "Less 3", "True strength", "Best", "Our lead"), rows
    )
    missed += [f"all, with K {k}" for k in KS if totals["ours"] <= totals[f"K {k}"]]
    print(
        "Over all cases:", ", ".join(f"{method} {total / len(CASES):.2f}" for method, total in totals.items())
    )
    print(f"Ours picks more winners than Elo: {f'MISSED in {missed}' if missed else 'met'}.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
