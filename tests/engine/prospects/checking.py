"""Holds the claims of a random position against brute force."""

from collections import Counter
from random import Random

from engine.prospects.telling import is_near_end, prove
from tests.engine.prospects.brute_force import BruteForce
from tests.engine.prospects.positions import MAKERS

PLAYERS = 4
"""How many are asked about in each position."""
FEW_STEPS = 600
"""Enough to be cut off in the middle of a search."""


def check(name, seed, prover=prove):
    """Figures, and a line for each claim that is wrong or missing."""
    random = Random(f"{name} {seed}")
    position = MAKERS[name](random)
    plan, groups = position
    referee = BruteForce(position, random)
    figures, faults = Counter(positions=1, listed=referee.listed), []
    players = [e.id for group in groups for e in group.entrants if is_near_end(plan, 1, groups, e.id)]
    for entrant in random.sample(players, min(len(players), PLAYERS)):
        full, *hurried = (prover(plan, 1, groups, entrant, steps) for steps in (None, FEW_STEPS, 0))
        claims = {claim for each in (full, *hurried) for claim in each.claims}
        wrong = [claim for claim in claims if not referee.holds(entrant, full.match, claim)]
        figures.update(players=1, exact=full.exact, claims=len(claims), wrong=len(wrong))
        figures.update(conditional=sum(bool(claim.conditions) for claim in claims))
        faults += (f"{name} {seed}, player {entrant}: wrong {claim}" for claim in wrong)
        if not referee.listed:
            continue
        proven = referee.proven(entrant, full.match)
        missed = proven - set(full.claims)
        countable = not referee.scored and not _void_in_doubt(position)
        if countable:
            figures.update(proven=len(proven), missed_by_bounds=len(proven - set(hurried[-1].claims)))
        else:
            figures.update(unrefuted=len(proven), unrefuted_unsaid=len(missed))
        if countable or full.exact:
            figures.update(missed=len(missed))
            faults += (f"{name} {seed}, player {entrant}: missed {claim}" for claim in missed)
    return figures, faults


def _void_in_doubt(position):
    """Whether playing their open games would keep a drop's results in the standings."""
    for group in position.groups if getattr(position.rules.settings, "void_drops", False) else ():
        for drop in (e.id for e in group.entrants if not e.active and not e.replaced):
            results = [m.result for m in group.matches if m.kind == "game" and drop in m.seats]
            played = sum(result.played for result in results if result)
            if played < len(results) / 2 <= played + results.count(None):
                return True
    return False
