"""A VTES event's results as VEKN counts them: ranks, the toss and rating points."""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from engine.formats.vtes.final import VtesFinal
from engine.formats.vtes.format import Vtes
from engine.model import Group, Row
from engine.points import Points

# Appendix A.2 of VEKN's tournament rules.
_FOR_ATTENDING, _FOR_A_VP, _FOR_A_GW = 5, 4, 8
_FOR_THE_WINNER, _FOR_A_FINALIST = 90, 30
_PAR_FIELD = 15

_COLUMNS = ("gw", "vp", "tp")


class Placing(NamedTuple):
    entrant: int
    rank: int
    gw: Points = 0
    vp: Points = 0
    tp: Points = 0
    """These three leave out the final."""
    final_vp: Points = 0
    toss: int = 0
    """Their place among those whom the lot parted, from 1."""
    rating_points: int = 0


@dataclass(frozen=True)
class Results:
    placings: list[Placing]
    """Of whoever played a game, the best first."""
    rounds: int
    """Before the final."""
    has_final: bool
    disqualified: list[int]
    only_in_final: list[int]

    @property
    def winner(self) -> Placing | None:
        top = [each for each in self.placings if each.rank == 1 and each.entrant not in self.disqualified]
        return top[0] if len(top) == 1 else None


def _played(group: Group) -> set[int]:
    return {seat for match in group.matches if match.result and match.result.played for seat in match.came}


def results(rules: Vtes, rounds: Group, final: Group | None) -> Results:
    rounds = rounds.as_played()
    early, late = _played(rounds), _played(final) if final else set[int]()
    everybody = (*rounds.entrants, *(final.entrants if final else ()))
    barred = {each.id for each in everybody if each.disqualified} & (early | late)
    rows = [r for r in rules.standings(rounds).rows if r.entrant in early and r.entrant not in barred]
    last_table = VtesFinal(rules.settings).standings(final).rows if final else ()
    final_vps = {row.entrant: row.values[0] for row in last_table if row.entrant in late - barred}
    ranks = {entrant: min(place, 2) for place, entrant in enumerate(final_vps, 1)}
    for _, level in groupby((row for row in rows if row.entrant not in final_vps), lambda row: row.rank):
        ranks |= dict.fromkeys([row.entrant for row in level], len(ranks) + 1)
    totals, tosses, placings = _totals(rules, rounds), _tosses(rows), []
    weight = max(math.log(max(len(early | late), 1) ** 2, _PAR_FIELD) - 1, 0)
    for entrant, rank in ranks.items():
        (gw, vp, tp), final_vp = totals.get(entrant, (0, 0, 0)), final_vps.get(entrant, 0)
        points = round(_FOR_ATTENDING + _FOR_A_VP * (vp + final_vp) + _FOR_A_GW * gw)
        if entrant in final_vps:
            # To win the final is a game win here, with however few VPs.
            won = _FOR_A_GW + round(_FOR_THE_WINNER * weight)
            points += won if rank == 1 else round(_FOR_A_FINALIST * weight)
        placings.append(Placing(entrant, rank, gw, vp, tp, final_vp, tosses.get(entrant, 0), points))
    placings += [Placing(entrant, len(ranks) + 1) for entrant in sorted(barred)]
    held = {match.round for match in rounds.matches if match.result and match.result.played}
    return Results(placings, len(held), bool(late), sorted(barred), sorted(late - early))


def _totals(rules: Vtes, group: Group) -> dict[int, tuple[Points, ...]]:
    """GW, VP and TP. Columns that the event leaves out go last, since staff's adjustments are to the first."""
    order = tuple(dict.fromkeys((*rules.settings.tiebreaks, *_COLUMNS)))
    table = Vtes(rules.settings.model_copy(update={"tiebreaks": order})).standings(group)
    return {row.entrant: tuple(row.values[order.index(name)] for name in _COLUMNS) for row in table.rows}


def _tosses(rows: list[Row]) -> dict[int, int]:
    shared, tosses = Counter(row.rank for row in rows), dict[int, int]()
    for _, level in groupby(rows, lambda row: row.values):
        if len(parted := [row.entrant for row in level if shared[row.rank] == 1]) > 1:
            tosses |= {entrant: place for place, entrant in enumerate(parted, 1)}
    return tosses
