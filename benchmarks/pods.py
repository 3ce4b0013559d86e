"""Pods seated by points: beside sorting by points and cutting into tables, and against exhaustive search.

Times are CPU time. With --full, the exhaustive search covers more events, and fields of 13.
"""

import sys
import time
from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import Any

from benchmarks.measuring import heading, row
from engine.formats.pods.format import Pods
from engine.formats.tables.seating.rotas import in_order
from engine.formats.tables.seating.search import warm_up
from engine.model import Draw, DrawRequest, Group, Pairing
from engine.scoring.pods import PodSettings
from tests.engine.formats.tables import exhaustive
from tests.engine.formats.tables.table_play import field, play, tables

MOST_SECONDS = 1.0
EVENTS = 10
TARGET = (200, 7)
"""Players and rounds, which must go without a repeat meeting and within the time."""
SCORINGS: dict[str, dict[str, Any]] = {
    "5, 1, 0": exhaustive.COMMANDER,
    "riichi": exhaustive.RIICHI,
    "3, 2, 1, 0": {},
}
COMPARED = (
    ("5, 1, 0", *TARGET),
    ("riichi", *TARGET),
    ("5, 1, 0", 62, 5),
    ("5, 1, 0", 30, 5),
    ("5, 1, 0", 1000, 7),
)


class Sorted(Pods):
    """Down the points, a table at a time. Those who are level are shuffled in each round, which spares repeats."""

    def draw(self, group: Group, call: DrawRequest) -> Draw:
        points = exhaustive.points_of(self, group)
        ranking = sorted(Random(call.seed).sample(list(points), len(points)), key=lambda each: -points[each])
        return Draw(tuple(map(Pairing, in_order(ranking, self.seats))))


def measure(
    kind: type[Pods], settings: Mapping[str, Any], players: int, rounds: int
) -> tuple[float, float, float]:
    """The repeat meetings of an event, the spread of a table, and the slowest round."""
    rules = kind(PodSettings(**{**settings, "pair_by": "points", "rounds": rounds}))
    repeats, spreads, seated, slowest = 0, 0, 0, 0.0
    for seed in range(EVENTS):
        group, random = field(rules, players), Random(seed)
        for _ in range(rounds):
            points, met = exhaustive.points_of(rules, group), exhaustive.meetings(group)
            began = time.process_time()
            group, draw = play(rules, group, exhaustive.outcome(rules, random), seed=random.getrandbits(32))
            slowest = max(slowest, time.process_time() - began)
            again, _, spread = exhaustive.figures(tables(draw), points, met)
            repeats, spreads, seated = repeats + again, spreads + spread, seated + len(tables(draw))
    return repeats / EVENTS, float(spreads / seated), slowest


def comparison() -> bool:
    print(f"Each line is {EVENTS} events with random results.")
    heading(
        "Points",
        "Players",
        "Rounds",
        "Seating",
        "Repeat meetings an event",
        "Mean spread",
        "Slowest round",
        "Met",
    )
    verdicts = []
    for scoring, players, rounds in COMPARED:
        for name, kind in (("Sorted and cut", Sorted), ("Roundkeeper", Pods)):
            repeats, spread, slowest = measure(kind, SCORINGS[scoring], players, rounds)
            verdict = ""
            if kind is Pods and (players, rounds) == TARGET:
                verdicts.append(not repeats and slowest < MOST_SECONDS)
                verdict = "yes" if verdicts[-1] else "NO"
            row(
                scoring,
                f"{players:,}",
                rounds,
                name,
                f"{repeats:.1f}",
                f"{spread:.2f}",
                f"{slowest:.2f} s",
                verdict,
            )
    return all(verdicts)


def against_exhaustive(full: bool) -> bool:
    heading("Points", "Players", "Rounds checked", "As good as exhaustive search")
    fields, sound = range(6, 14 if full else 13), True
    for scoring, settings in SCORINGS.items():
        tally: Counter[bool] = Counter()
        for players in fields:
            for seed in range(10 if full and players < fields[-1] else 2):
                for rules, group, draw in list(exhaustive.turns(players, 6, seed, **settings))[1:]:
                    facts = tables(draw), exhaustive.points_of(rules, group), exhaustive.meetings(group)
                    tally[exhaustive.figures(*facts) == exhaustive.best_figures(*facts)] += 1
        row(scoring, f"{fields[0]} to {fields[-1]}", tally.total(), tally[True])
        sound &= not tally[False]
    return sound


def main() -> int:
    warm_up()
    fast = comparison()
    sound = against_exhaustive("--full" in sys.argv[1:])
    return 0 if fast and sound else 1


if __name__ == "__main__":
    sys.exit(main())
