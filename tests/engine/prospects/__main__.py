"""The long run against brute force: python -m tests.engine.prospects --positions 10000"""

import argparse
import sys
from collections import Counter

from tests.engine.prospects.checking import check
from tests.engine.prospects.positions import MAKERS

FORMATS = ("round-robin", "conference", "swiss", "vtes")
HEADINGS = (
    "Format",
    "Positions",
    "With every outcome listed",
    "Players asked",
    "Answered exactly",
    "Claims",
    "With conditions",
    "Wrong",
    "Proven by brute force",
    "Missed",
    "Missed by bounds alone",
    "Unsaid though no sample refutes it",
)


def line(name, n):
    cells = (
        *(f"{n[key]:,}" for key in ("positions", "listed", "players")),
        f"{n['exact'] / (n['players'] or 1):.1%}",
        *(f"{n[key]:,}" for key in ("claims", "conditional", "wrong", "proven", "missed")),
        f"{n['missed_by_bounds'] / (n['proven'] or 1):.1%}",
        f"{n['unrefuted_unsaid']:,} of {n['unrefuted']:,}",
    )
    return f"| {name} | {' | '.join(cells)} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=10_000, help="in all, shared among the formats")
    parser.add_argument("--formats", nargs="+", choices=MAKERS, default=FORMATS)
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    print(f"| {' | '.join(HEADINGS)} |\n{'|---' * len(HEADINGS)}|")
    total = Counter()
    for name in options.formats:
        figures = Counter()
        for seed in range(options.positions // len(options.formats)):
            found, faults = check(name, options.first_seed + seed)
            figures.update(found)
            for fault in faults:
                print(fault, file=sys.stderr)
        print(line(name, figures), flush=True)
        total.update(figures)
    print(line("All", total))
    return int(bool(total["wrong"] or total["missed"]))


if __name__ == "__main__":
    sys.exit(main())
