"""Single elimination, alone or as the cut after another format."""

from collections.abc import Sequence

from engine.diagrams import Tree
from engine.formats.elimination import knockout_standings
from engine.formats.elimination.bracket import OPEN, Bracket
from engine.formats.elimination.diagram import single_tree
from engine.formats.elimination.format import Elimination
from engine.formats.elimination.settings import KnockoutSettings
from engine.formats.elimination.sheet import (
    Box,
    LoserOf,
    depth,
    round_heading,
    single_sheet,
    third_place_box,
)
from engine.messages import Text, say
from engine.model import Group, Match, Standings
from engine.standings.workings import Explanation


class Knockout(Elimination[KnockoutSettings]):
    name = "knockout"
    ended = knockout_standings.ENDED

    def sheet(self, players: int) -> Sequence[Box]:
        return single_sheet(players)

    def extra_box(self, bracket: Bracket, group: Group) -> Box | None:
        players = len(bracket.seed)
        final, third = bracket.last.match, third_place_box(players)
        # The setting can neither take back a match for third place, nor add one once the final is played.
        wanted = third.key in bracket.stored or (self.settings.third_place and not (final and final.result))
        return third if wanted and players > 3 else None

    def champion(self, bracket: Bracket) -> int | None:
        winner = knockout_standings.ties(bracket)[-1].winner
        return winner if isinstance(winner, int) else None

    def is_final(self, match: Match, rounds: int) -> bool:
        return match.key == f"{rounds}.1"

    def rounds_for(self, players: int) -> int:
        return depth(players)

    def round_name(self, number: int, rounds: int) -> Text:
        return round_heading(2 ** max(rounds - number, 0))

    def way_on(self, group: Group, entrant: int) -> Text:
        bracket = self.bracket(group)
        slot = bracket.next_for(entrant)
        if slot and isinstance(source := slot.sources[slot.seats.index(entrant)], LoserOf):
            if (lost := bracket.slots[source.key]).was_played_by(entrant):
                return say("You lost {match}, and play for third place.", match=lost.label)
            return say("The place that you took lost {match}, so you play for third place.", match=lost.label)
        return super().way_on(group, entrant)

    def places_left(self, group: Group, entrant: int) -> tuple[int, int] | None:
        """Those who lose in one round are ranked by seed, so the place is known once that round is over."""
        bracket = self.bracket(group)
        last = max((slot.round for slot in bracket if entrant in slot.players), default=0)
        if not last:
            return None
        to_go = depth(len(bracket.seed)) - last
        if to_go and any(slot.winner == OPEN for slot in bracket if slot.round <= last):
            return 2**to_go + 1, min(2 ** (to_go + 1), len(bracket.seed))
        row = self.standings(group).row_of(entrant)
        return (row.rank, row.rank) if row else None

    def diagram(self, group: Group) -> Tree:
        return single_tree(self.bracket(group))

    def standings(self, group: Group) -> Standings:
        bracket = self.bracket(group)
        return knockout_standings.standings(group, bracket, won=self.is_won(group, bracket))

    def explain(self, group: Group, table: Standings, entrant: int) -> Explanation:
        return knockout_standings.explain_standings(self.bracket(group), table, entrant)
