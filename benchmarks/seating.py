"""Seating quality, CPU time and memory, beside krcg 4.19: python -m benchmarks.seating [--full]

KRCG_PYTHON names an interpreter that has krcg, if this one does not. --full also tries ten seeds on every
best known seating, and every field up to 300 players.
"""

import argparse
import csv
import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import heading, row
from engine.formats.tables.seating.criteria import DEVIATIONS, ORDERS, VPS, Figures, Tally
from engine.formats.tables.seating.rotas import in_order, staggered_rounds, vtes_rotas
from engine.formats.tables.seating.search import plan, warm_up
from engine.formats.vtes.format import Vtes
from engine.model import DrawRequest, Entrant, Group, Match, Result
from engine.scoring.vtes import HALF, VtesSettings

ROOT = Path(__file__).parents[1]
TARGETS = ROOT / "tests/engine/formats/tables/seating/targets.csv"
VEKN = ORDERS["vekn"]
SEEDS = range(10)
SPEED_UP = 40

# By default krcg would optimise only the last round.
PEER = """
import importlib.metadata, json, sys, time
from krcg import seating
start = time.process_time()
rounds, _ = seating.optimise(seating.get_rounds(list(range(int(sys.argv[1]))), 3), 80_000, fixed=1)
print(json.dumps([importlib.metadata.version("krcg"), time.process_time() - start, [r[:] for r in rounds]]))
"""
MEMORY = """
import resource, sys
from engine.formats.tables.seating.criteria import ORDERS
from engine.formats.tables.seating.search import plan
plan((), [[range(1000)] * 3], ORDERS["vekn"], 0)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
"""

Line = tuple[str, str, str, bool]
"""What was measured, the result, the target, and whether it was met."""


def seated(players: int, games: int, seed: int) -> tuple[Figures, float, bool]:
    """Our figures, counted afresh from the seating, the CPU seconds, and whether it is proven optimal."""
    start = time.process_time()
    found = plan((), vtes_rotas(range(players), (), staggered_rounds(players, games), seed), VEKN, seed)
    seconds = time.process_time() - start
    return rounded(Tally(found.rounds, VEKN).figures()), seconds, found.optimal


def rounded(figures: Figures) -> Figures:
    return tuple(round(figure, 6) for figure in figures)


def shown(figures: Figures) -> str:
    return " ".join(f"{figure:g}" for figure in figures)


def beside_peer() -> Iterator[Line]:
    python = os.environ.get("KRCG_PYTHON", sys.executable)
    for players in (22, 50, 100):
        figures, seconds, _ = zip(*(seated(players, 3, seed) for seed in SEEDS), strict=True)
        case, ours = f"{players} players, worst of 10 seeds", f"{max(seconds):.3f} s; {shown(max(figures))}"
        try:
            run = subprocess.run([python, "-c", PEER, str(players)], capture_output=True, check=True)
        except (OSError, subprocess.CalledProcessError):
            yield case, ours, "krcg is missing: install krcg==4.19 and set KRCG_PYTHON", False
            continue
        version, peer_seconds, rounds = json.loads(run.stdout)
        theirs = rounded(Tally(rounds, VEKN).figures())
        yield (
            case,
            f"{ours}; {peer_seconds / max(seconds):,.0f} times as fast",
            f"1/{SPEED_UP} of krcg {version}: {peer_seconds:.1f} s; {shown(theirs)}",
            max(seconds) * SPEED_UP <= peer_seconds and max(figures) <= theirs,
        )


def best_known() -> Iterator[Line]:
    with TARGETS.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    missed, slowest = [], 0.0
    for known in rows:
        for seed in SEEDS:
            figures, seconds, _ = seated(int(known["players"]), int(known["rounds"]), seed)
            slowest = max(slowest, seconds)
            if figures > tuple(map(float, known["best_known"].split())):
                missed.append(f"{known['players']} players, seed {seed}")
    result = f"{len(missed)} missed{''.join(f'; {miss}' for miss in missed)}; slowest {slowest:.2f} s"
    yield (
        f"{len(rows)} best known seatings, 10 seeds each",
        result,
        "none missed; 3 s",
        not missed and slowest <= 3,
    )


def sizes(fields: list[int]) -> Iterator[Line]:
    runs = {players: seated(players, 3, players) for players in fields}
    slowest = max(runs, key=lambda players: runs[players][1])
    case = f"{len(fields)} fields from {fields[0]} to {fields[-1]} players"
    yield f"{case}: slowest", f"{runs[slowest][1]:.2f} s ({slowest} players)", "3 s", runs[slowest][1] <= 3
    flawed = [players for players in fields if players >= 27 and not flawless(players, runs[players][0])]
    proven = sum(optimal for *_, optimal in runs.values())
    result = f"{proven} proven optimal; flawed: {', '.join(map(str, flawed)) or 'none'}"
    yield f"{case}: quality", result, "from 27 on, no repeat and criterion 3 at its bound", not flawed


def flawless(players: int, figures: Figures) -> bool:
    above = 3 * sum(len(table) ** 2 for table in in_order(range(players), 5)) % players / players
    repeats = sum(figure for criterion, figure in enumerate(figures) if criterion not in DEVIATIONS)
    return not repeats and figures[VPS] <= (above * (1 - above)) ** 0.5 / 3 + 1e-6


def thousand() -> Iterator[Line]:
    figures, seconds, _ = zip(*(seated(1000, 3, seed) for seed in range(3)), strict=True)
    result = f"{max(seconds):.2f} s; {shown(max(figures))}"
    yield "1,000 players, worst of 3 seeds", result, "5 s", max(seconds) <= 5 and flawless(1000, max(figures))
    peak = float(
        subprocess.run([sys.executable, "-c", MEMORY], capture_output=True, check=True, cwd=ROOT).stdout
    )
    yield "1,000 players, peak memory of the process", f"{peak:.0f} MB", "400 MB", peak <= 400


def league(rounds: int) -> Group:
    """1,000 players after this many rounds, in which every table timed out after one oust."""
    rng, result = random.Random(0), Result((1, 5, 2, 2, 2), (1 + HALF, 0, HALF, HALF, HALF))
    matches = tuple(
        Match(number, table, result=result)
        for number in range(1, rounds + 1)
        for table in in_order(rng.sample(range(1000), 1000), 5)
    )
    return Group(
        "vtes", tuple(Entrant(n, lot=rng.getrandbits(30)) for n in range(1000)), matches, 200, rounds
    )


def long_league() -> Iterator[Line]:
    vtes, group = Vtes(VtesSettings()), league(10)
    start = time.process_time()
    for _ in range(10):
        vtes.standings(group)
    each = (time.process_time() - start) * 100
    yield "Standings, 1,000 players after 10 rounds", f"{each:.1f} ms", "20 ms", each <= 20
    group = league(195)
    start = time.process_time()
    vtes.draw(group, DrawRequest(196, 0, frozenset(range(17))))
    seconds = time.process_time() - start
    yield "Drawing round 196 for 1,000 players, with the report", f"{seconds:.1f} s", "5 s", seconds <= 5


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true")
    full = parser.parse_args().full
    warm_up()
    fields = list(range(4, 301)) if full else [*range(4, 31), 43, 99, 151, 203, 300]
    parts = [beside_peer(), *([best_known()] if full else []), sizes(fields), thousand(), long_league()]
    heading("Seating (CPU time, warm)", "Result", "Target", "Met")
    missed = False
    for part in parts:
        for case, result, target, met in part:
            row(case, result, target, "yes" if met else "NO")
            missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
