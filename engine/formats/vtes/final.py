"""The VTES final. Its group lists every qualifier, the best first; the top five who are present play."""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from engine.errors import Refusal
from engine.formats.attendance import left_out, present
from engine.formats.vtes.format import VtesTable
from engine.messages import Text, ordinal, say, who
from engine.model import (
    ADJUSTED,
    Choice,
    Column,
    Draw,
    DrawRequest,
    Entrant,
    Group,
    Layout,
    Match,
    Pairing,
    Reseating,
    Result,
    Row,
    Standings,
)
from engine.points import Points, exact
from engine.scoring.base import Entry, Unreported
from engine.scoring.vtes import FULL_TABLE, victory_points
from engine.standings.workings import Explanation, Term, Working, adjusted

FINAL = say("Final")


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


def _victory_points(match: Match | None) -> dict[int, Points]:
    """Of those who played."""
    if match is None or match.result is None:
        return {}
    seats = zip(match.seats, match.result.places, victory_points(match.result), strict=True)
    return {player: vp for player, place, vp in seats if place}


class VtesFinal(VtesTable):
    name = "vtes-final"
    pacing = "when ready"

    def rounds_for(self, players: int) -> int:
        return 1

    def lay_out(self, entrants: Sequence[int], seed: int) -> Layout:
        layout = super().lay_out(entrants, seed)
        return replace(layout, groups=(replace(layout.groups[0], seats=FULL_TABLE),))

    def draw(self, group: Group, call: DrawRequest) -> Draw:
        here = {entrant.id for entrant in present(group, call)}
        self.need(len(here))
        ranks = {entrant.id: rank for rank, entrant in enumerate(_qualifiers(group), 1)}
        seats = tuple(reversed([player for player in ranks if player in here][:FULL_TABLE]))
        reasons = tuple(
            say(
                "You are {rank} among the qualifiers, and the best {n} who are present play the final. The lowest "
                "sits first, each next one picks an end or a gap, and then the first player is drawn.",
                rank=ordinal(ranks[player]),
                n=len(seats),
            )
            for player in seats
        )
        passed_over = [seat for seat in left_out(group, call) if ranks[seat.seats[0]] < ranks[seats[0]]]
        return Draw(
            (Pairing(seats, "game", reasons, FINAL, len(seats) - 1), *passed_over),
            (say("The finalists choose their own seats, so the seating criteria do not apply."),),
        )

    def check(self, group: Group, pairings: Sequence[Pairing]) -> list[Text]:
        faults = super().check(group, pairings)
        tables = [pairing.seats for pairing in pairings if pairing.kind == "game"]
        if len(tables) != 1:
            return [*faults, say("The final is one table, not {n}.", n=len(tables))]
        absent = {pairing.seats[0] for pairing in pairings if pairing.kind == "absent"}
        due = [e.id for e in _qualifiers(group) if e.active and e.id not in absent][:FULL_TABLE]
        faults += [say("{who} qualified and has no seat.", who=who(p)) for p in due if p not in tables[0]]
        return [*faults, *(say("{who} did not qualify.", who=who(p)) for p in tables[0] if p not in due)]

    def choice(self, match: Match) -> Choice | None:
        if not match.choosing or match.result:
            return None
        row = [who(player) for player in match.seats[: -match.choosing]]
        options = (
            say("At the start, before {player}", player=row[0]),
            *(say("Between {left} and {right}", left=left, right=right) for left, right in pairwise(row)),
            say("At the end, after {player}", player=row[-1]),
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

    def reseat(self, group: Group, *, anew: bool = False) -> list[Reseating]:
        match, qualifiers = _final(group), _qualifiers(group)
        played = bool(match and (match.result or match.reported))
        if match is None or (played and not anew):
            return []
        # Nobody loses a game that is under way because someone else walks out of it.
        seated = {
            e.id
            for e in qualifiers
            if e.id in match.seats and (e.active or played or (e.left and not match.choosing))
        }
        absent = {other.seats[0] for other in group.matches if other.kind == "absent"}
        # A finalist's substitute has their place in the order, and so comes before the next qualifier.
        able = [e.id for e in qualifiers if e.id in seated or (e.active and e.id not in absent)]
        # Until a seat has been chosen, a finalist who is back has their place again.
        anew = anew or (match.choosing == len(match.seats) - 1 and set(able[:FULL_TABLE]) != set(match.seats))
        if not anew and len(seated) == len(match.seats):
            return []
        finalists = (able if anew else sorted(able, key=lambda player: player not in seated))[:FULL_TABLE]
        seats = tuple(player for player in reversed(able) if player in finalists)
        unchosen = anew and match.choosing == len(match.seats) - 1
        if len(seats) < 2 or seats == match.seats or (set(seats) == set(match.seats) and not unchosen):
            return []
        if played:
            raise Refusal("The final has been played, so this can no longer change.")
        if not match.choosing:
            # It starts again, so whoever walked out of it is replaced after all.
            again = replace(
                group, matches=tuple(m._replace(choosing=1) if m is match else m for m in group.matches)
            )
            return [change._replace(stored=match) for change in self.reseat(again, anew=anew)]
        return [Reseating(match.round, match, Pairing(seats, label=FINAL, choosing=len(seats) - 1))]

    def result(self, match: Match, entry: Entry, override: bool = False) -> Result:
        if not override and (choice := self.choice(match)):
            raise Refusal("The final has not begun: {who} has yet to choose a seat.", who=who(choice.entrant))
        return super().result(match, entry, override)

    def unreported(self, match: Match, policy: Unreported) -> Result | None:
        return None

    def is_over_for(self, group: Group, entrant: int) -> bool:
        match = _final(group)
        return match is not None and entrant not in match.seats

    def round_name(self, number: int, rounds: int) -> Text:
        return FINAL

    def standings(self, group: Group) -> Standings:
        """The finalists alone. Everybody else keeps their rank from the rounds before."""
        match, qualifiers = _final(group), _qualifiers(group)
        seated = match.seats if match else [e.id for e in qualifiers if e.active][:FULL_TABLE]
        vps = _victory_points(match)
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
        column = Column(
            say("VP"), say("victory points in the final"), title=say("Victory points"), key=ADJUSTED
        )
        return Standings((column,), tuple(rows), say("the qualifying rank"))

    def explain(self, group: Group, table: Standings, entrant: int) -> Explanation:
        vps = _victory_points(_final(group))
        terms = (Term(vps[entrant], say("in the final")),) if entrant in vps else ()
        working = Working(say("The victory points made in the final. Earlier rounds add nothing."), terms)
        level = say(
            "A tie for the win goes to the better qualifier. The others who played share second place, "
            "and whoever did not show comes after them."
        )
        return Explanation((adjusted(working, group, entrant),), last_resort=level)
