"""The Swiss: its speed beside gacrux, in CPU time, and its systems compared on the same tournaments.

With --full, an independent referee also checks 5,000 random tournaments.
"""

import importlib
import sys
from collections import Counter
from functools import partial
from random import Random

from benchmarks.measuring import cpu_seconds, heading, row
from engine.formats.swiss.format import Swiss
from engine.formats.swiss.settings import SYSTEMS, SwissSettings, System
from engine.model import DrawRequest
from tests.engine.formats.swiss.referee import Referee, due_colour, random_tournament
from tests.engine.formats.swiss.simulation import field, finished, play

OURS = [system for system in SYSTEMS if system != "fide"]
LEAST_SPEED_UP = 20
MOST_SECONDS = 1.0
MOST_STANDINGS = 0.04
COMPARED = (40, 60, 7)
"""Tournaments, players and rounds."""
CHECKED = 5_000


def swiss(system: System) -> Swiss:
    return Swiss(SwissSettings(system=system))


def speed() -> bool:
    for library in ("rustworkx", "gacrux.pairingdutch"):
        importlib.import_module(library)
    heading("1,000 players", "System", "Time", "Target", "Met")
    verdicts = []

    def report(case: str, system: str, took: str, target: str, met: bool) -> None:
        verdicts.append(met)
        row(case, system, took, target, "yes" if met else "NO")

    turns = list(play(swiss("uschess"), field(1000, Random(1)), 9, 1))
    fifth = turns[4]
    gacrux = cpu_seconds(partial(swiss("fide").draw, fifth.group, fifth.call), runs=1)
    row("Round 5, rated", "fide (gacrux)", f"{gacrux:.2f} s", "", "")
    for system in OURS:
        took = cpu_seconds(partial(swiss(system).draw, fifth.group, fifth.call))
        shown = f"{took:.2f} s, 1/{gacrux / took:.0f} of gacrux"
        report("Round 5, rated", system, shown, f"1/{LEAST_SPEED_UP}", took * LEAST_SPEED_UP <= gacrux)
    for ratings, case in (("equal", "equal ratings"), ("none", "no ratings"), ("spread", "rated")):
        entrants = field(1000, Random(2), ratings)
        groups = [finished(swiss("uschess"), entrants, rounds, 2) for rounds in range(5)]
        for system in OURS:
            took = max(
                cpu_seconds(partial(swiss(system).draw, g, DrawRequest(g.round + 1, 0)), runs=1)
                for g in groups
            )
            slowest = f"Slowest of rounds 1–5, {case}"
            report(slowest, system, f"{took:.2f} s", f"{MOST_SECONDS:.0f} s", took < MOST_SECONDS)
    for system in ("uschess", "fide"):
        took = cpu_seconds(partial(swiss(system).standings, turns[-1].after), runs=9)
        target = f"{MOST_STANDINGS * 1000:.0f} ms"
        report("Standings after 9 rounds", system, f"{took * 1000:.0f} ms", target, took < MOST_STANDINGS)
    return all(verdicts)


def measure(system: System) -> Counter[str]:
    tournaments, players, rounds = COMPARED
    rules = swiss(system)
    tally: Counter[str] = Counter()
    for seed in range(tournaments):
        for turn in play(rules, field(players, Random(seed)), rounds, seed, trouble=0.01):
            referee = Referee(rules.settings, turn.group)
            games = [pairing.seats for pairing in turn.draw.pairings if pairing.kind == "game"]
            tally.update(games=len(games))
            for boards, natural in referee.brackets(games):
                for white, black in boards:
                    size = referee.size(white, black, natural)
                    tally.update(moved=natural[white] != black, size=size, large=size > 200)
                    tally.update(floats=referee.score[white] != referee.score[black])
                    for player, colour in ((white, "W"), (black, "B")):
                        history = referee.colours[player]
                        tally["wrong"] += due_colour(history) not in ("", colour)
                        tally["three"] += history.replace("x", "").endswith(colour * 2)
    return tally


def comparison() -> None:
    print(
        f"\nPer 1,000 games, in {COMPARED[0]} tournaments of {COMPARED[1]} players and {COMPARED[2]} rounds:"
    )
    heading(
        "System",
        "Wrong colours",
        "Three running",
        "Across scores",
        "Not the natural board",
        "Switches over 200",
        "Mean switch a game",
    )
    for system in SYSTEMS:
        tally = measure(system)
        rates = (
            f"{1000 * tally[k] / tally['games']:.1f}" for k in ("wrong", "three", "floats", "moved", "large")
        )
        row(system, *rates, f"{tally['size'] / tally['games']:.1f} points")


def referee_check() -> bool:
    tally: Counter[str] = Counter()
    for seed in range(CHECKED):
        rules, turns = random_tournament(seed)
        for turn in turns:
            faults = list(Referee(rules.settings, turn.group).faults(turn.call, turn.draw))
            games = sum(pairing.kind == "game" for pairing in turn.draw.pairings)
            tally.update(rounds=1, games=games, dead_ends=turn.call.rematches, faults=len(faults))
            for fault in faults:
                print(f"Seed {seed}, round {turn.call.round}: {fault}", file=sys.stderr)
    heading("Tournaments", "Rounds", "Games", "Dead ends", "Faults")
    row(f"{CHECKED:,}", *(f"{tally[key]:,}" for key in ("rounds", "games", "dead_ends", "faults")))
    return not tally["faults"]


def main() -> int:
    fast = speed()
    comparison()
    sound = "--full" not in sys.argv[1:] or referee_check()
    return 0 if fast and sound else 1


if __name__ == "__main__":
    sys.exit(main())
