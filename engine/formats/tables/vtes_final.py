"""The VTES final. Its group lists every qualifier, the best first; the top five who are present play."""

import random
from collections.abc import Sequence
from itertools import pairwise

from engine.errors import Refusal
from engine.formats.base import Unreported, left_out, present
from engine.model import Call, Choice, Column, Draw, Entrant, Group, Match, Pairing, Result, Row, Standings
from engine.points import Points, exact
from engine.scoring.vtes import FULL_TABLE, VtesGame, victory_points
from engine.text import ordinal, who


def _qualifiers(group: Group) -> list[Entrant]:
    """The best first. A substitute takes the place of the one they replaced, unless their own is better."""
    by_id = {entrant.id: entrant for entrant in group.entrants}
    ordered: dict[int, Entrant] = {}
    for entrant in group.entrants:
        link: Entrant | None = entrant
        while link and link.id not in ordered:
            ordered[link.id] = link
            link = by_id.get(link.replaced_by) if link.replaced_by is not None else None
    return list(ordered.values())


def _final(group: Group) -> Match | None:
    return next((match for match in group.matches if match.kind == "game"), None)


class VtesFinal(VtesGame):
    name = "vtes-final"
    title = "VTES final"
    takes_rounds = False

    def rounds_for(self, players: int, asked: int | None) -> int:
        return 1

    def draw(self, group: Group, call: Call) -> Draw:
        here = {entrant.id for entrant in present(group, call)}
        self.need(len(here))
        ranks = {entrant.id: rank for rank, entrant in enumerate(_qualifiers(group), 1)}
        seats = tuple(reversed([player for player in ranks if player in here][:FULL_TABLE]))
        reasons = tuple(
            f"You are {ordinal(ranks[player])} among the qualifiers, and the best {len(seats)} who are present "
            "play the final. The lowest sits first, each next one picks an end or a gap, and then the first "
            "player is drawn."
            for player in seats
        )
        passed_over = [seat for seat in left_out(group, call) if ranks[seat.seats[0]] < ranks[seats[0]]]
        return Draw(
            (Pairing(seats, "game", reasons, "Final", len(seats) - 1), *passed_over),
            ("The finalists choose their own seats, so the seating criteria do not apply.",),
        )

    def check(self, group: Group, pairings: Sequence[Pairing]) -> list[str]:
        faults = super().check(group, pairings)
        tables = [pairing.seats for pairing in pairings if pairing.kind == "game"]
        if len(tables) != 1:
            return [*faults, f"The final is one table, not {len(tables)}."]
        absent = {pairing.seats[0] for pairing in pairings if pairing.kind == "absent"}
        due = [e.id for e in _qualifiers(group) if e.active and e.id not in absent][:FULL_TABLE]
        faults += [f"{who(player)} qualified and has no seat." for player in due if player not in tables[0]]
        return faults + [f"{who(player)} did not qualify." for player in tables[0] if player not in due]

    def choice(self, match: Match) -> Choice | None:
        if not match.choosing or match.result:
            return None
        row = [who(player) for player in match.seats[: -match.choosing]]
        options = (
            f"At the start, before {row[0]}",
            *(f"Between {left} and {right}" for left, right in pairwise(row)),
            f"At the end, after {row[-1]}",
        )
        return Choice(match.seats[-match.choosing], options)

    def choose(self, match: Match, option: int, seed: int) -> Match:
        choice = self.choice(match)
        if choice is None:
            raise Refusal("The seats of the final are already settled.")
        if not 0 <= option < len(choice.options):
            raise Refusal("That seat is not on offer. Choose again from the latest post.")
        seats = [player for player in match.seats if player != choice.entrant]
        seats.insert(option, choice.entrant)
        first = random.Random(seed).randrange(len(seats)) if match.choosing == 1 else 0
        return match._replace(seats=(*seats[first:], *seats[:first]), choosing=match.choosing - 1)

    def mend(self, group: Group) -> list[Match]:
        match = _final(group)
        if match is None or match.result:
            return []
        qualifiers = _qualifiers(group)
        finalists = {e.id for e in qualifiers if e.active and e.id in match.seats}
        if len(finalists) == len(match.seats):
            return []
        absent = {other.seats[0] for other in group.matches if other.kind == "absent"}
        # A finalist's substitute has their place in the order, and so comes before the next qualifier.
        reserves = [e.id for e in qualifiers if e.active and e.id not in finalists | absent]
        finalists.update(reserves[: FULL_TABLE - len(finalists)])
        seats = tuple(e.id for e in reversed(qualifiers) if e.id in finalists)
        return [match._replace(seats=seats, choosing=len(seats) - 1)] if seats else []

    def score(self, match: Match, values: Sequence[Points | None], override: bool = False) -> Result:
        if not override and (choice := self.choice(match)):
            raise Refusal(f"The final has not begun: {who(choice.entrant)} has yet to choose a seat.")
        return super().score(match, values, override)

    def unreported(self, match: Match, policy: Unreported) -> Result | None:
        return None

    def standings(self, group: Group) -> Standings:
        """The finalists alone. Everybody else keeps their rank from the rounds before."""
        match, qualifiers = _final(group), _qualifiers(group)
        seated = match.seats if match else [e.id for e in qualifiers if e.active][:FULL_TABLE]
        vps: dict[int, Points] = {}
        if match and match.result:
            seats = zip(match.seats, match.result.places, victory_points(match.result), strict=True)
            vps = {player: vp for player, place, vp in seats if place}
        values = {e.id: exact(vps.get(e.id, 0) + e.adjustment) for e in qualifiers}
        # The sort is stable, so every tie goes to the better qualifier.
        ranking = sorted(
            (e for e in qualifiers if e.id in seated),
            key=lambda e: (e.disqualified, e.id not in vps, -values[e.id]),
        )
        rows = (
            Row(e.id, min(rank, 2) if e.id in vps and not e.disqualified else rank, (values[e.id],))
            for rank, e in enumerate(ranking, 1)
        )
        return Standings((Column("VP", "victory points in the final"),), tuple(rows), "the qualifying rank")
