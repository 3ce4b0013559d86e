"""How long a Conference of 10,000 players takes to lay out, in CPU time: the best of three runs."""

import sys
from functools import partial
from random import Random

from benchmarks.measuring import cpu_seconds, heading, row
from engine.formats.conference.divisions import ConferenceSettings
from engine.limits import MAX_ENTRANTS
from engine.model import Entrant, Group, Layout, Match, Result
from engine.plan import SoFar
from engine.registry import FORMATS
from league.workers.pool import collect_less_often

TARGET = 1.0
SIZES = (3, 8, 20, 64)


def played(layout: Layout, entrants: tuple[Entrant, ...], random: Random) -> SoFar:
    """The season with a random score in every league match."""
    results = [Result((1 + (a < b), 1 + (b < a)), (a, b)) for a in range(7) for b in range(7)]
    groups = []
    for group in layout.groups:
        matches = tuple(
            Match(number, p.seats, p.kind, random.choice(results) if p.kind == "game" else None)
            for number, pairings in enumerate(group.fixtures, 1)
            for p in pairings
        )
        members = tuple(entrants[entrant] for entrant in group.entrants)
        rounds = layout.rounds
        groups.append(
            Group(group.format, members, matches, rounds, rounds, group.division, group.up, group.down)
        )
    return SoFar(entrants, 1, tuple(groups))


def main() -> int:
    collect_less_often()
    random = Random(1)
    entrants = tuple(Entrant(n, random.randrange(3_000), random.getrandbits(30)) for n in range(MAX_ENTRANTS))
    heading("League size", "Leagues", "Fixtures", "First season", "Later season", "Target")
    missed = False
    for size in SIZES:
        plan = FORMATS["conference"].plan(
            ConferenceSettings(league_size=size, score="KOs", sides=("Home", "Away"))
        )
        first = cpu_seconds(partial(plan.lay_out, SoFar(entrants), 1))
        stage = played(plan.lay_out(SoFar(entrants), 1), entrants, random)
        later = cpu_seconds(partial(plan.lay_out, stage, 2))
        games = sum(match.kind == "game" for group in stage.groups for match in group.matches)
        met = max(first, later) < TARGET
        missed |= not met
        verdict = f"{TARGET:.0f} s, {'met' if met else 'MISSED'}"
        row(size, f"{len(stage.groups) - 1:,}", f"{games:,}", f"{first:.2f} s", f"{later:.2f} s", verdict)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
