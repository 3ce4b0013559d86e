"""Time to draw a picture, and memory over many. Run as `python -m benchmarks.pictures [PICTURES]`."""

import resource
import statistics
import sys
import time
from dataclasses import replace

from benchmarks.measuring import heading, row
from pictures.drawing import draw, print_event, warm_up
from pictures.specs import Picture
from tests.pictures.samples import NAMES, bracket, crosstable, diamond, double_bracket, standings, tables

TARGET_MS = 200
TARGET_GROWTH_MB = 20
RUNS = 15


def names(run: int) -> tuple[str, ...]:
    """New for each run, so that typst cannot reuse the layout of an earlier picture."""
    return tuple(f"{run} {name}"[:32] for name in NAMES)


def milliseconds(picture: Picture) -> float:
    start = time.process_time()
    draw(picture)
    return 1000 * (time.process_time() - start)


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main(pictures: int = 1_000) -> int:
    warm_up()
    wide = [*range(1, 36), *range(35, 0, -1)]
    kinds = (
        ("Standings of 16 rows", lambda run: standings(names(run), rows=16), TARGET_MS),
        ("Crosstable, 12 by 9", lambda run: crosstable(names(run), 12, 9), None),
        ("Diamond, 1,260 leagues", lambda run: diamond(wide, f"{run + 10}C"), None),
        ("Three tables of five", lambda run: tables(names(run), (5,) * 3), None),
        ("Bracket of 8", lambda run: bracket(names(run), depth=3), None),
        ("Double elimination of 8", lambda run: double_bracket(names(run)), None),
    )
    heading("Case", "Measured", "Target")
    missed = False
    for label, make, target in kinds:
        median = statistics.median(milliseconds(make(run)) for run in range(RUNS))
        missed |= target is not None and median >= target
        row(label, f"{median:.0f} ms CPU, median of {RUNS}", f"{target} ms" if target else "")

    settled = peak_megabytes()
    for run in range(pictures):
        draw(replace(standings(names(RUNS + run), rows=8), subtitle=f"Round {run}"))
    growth = peak_megabytes() - settled
    missed |= growth >= TARGET_GROWTH_MB
    row(
        f"Peak memory over {pictures:,} more",
        f"{settled:.0f} MB, then +{growth:.0f}",
        f"+{TARGET_GROWTH_MB} MB",
    )

    start = time.process_time()
    print_event("Winter League", (standings(rows=1_000),))
    row("PDF of 1,000 rows", f"{time.process_time() - start:.1f} s CPU, peak {peak_megabytes():.0f} MB", "")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
