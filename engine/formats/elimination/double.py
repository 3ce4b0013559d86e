"""Double elimination: whoever loses goes on among the losers, and is out after a second loss."""

from collections.abc import Sequence

from engine.diagrams import DoubleTree
from engine.formats.elimination import double_standings
from engine.formats.elimination.bracket import Bracket
from engine.formats.elimination.diagram import double_tree
from engine.formats.elimination.format import Elimination
from engine.formats.elimination.settings import FEWEST_FOR_DOUBLE, DoubleSettings
from engine.formats.elimination.sheet import (
    GRAND_FINAL,
    LOSERS_FINAL,
    RESET,
    Box,
    depth,
    double_games,
    reset_box,
)
from engine.messages import Text, say, sentences
from engine.model import Group, Match, Standings
from engine.standings.workings import Explanation


class DoubleElimination(Elimination[DoubleSettings]):
    name = "double-elimination"
    fewest = FEWEST_FOR_DOUBLE
    ended = double_standings.ENDED

    def sheet(self, players: int) -> Sequence[Box]:
        return double_games(players)

    def extra_box(self, bracket: Bracket, group: Group) -> Box:
        """The reset, which is empty unless the results call for it."""
        sheet, final = self.sheet(len(bracket.seed)), bracket.last
        again = bracket.stored.get(reset_box(sheet[-1], needed=True).key)
        # The setting cannot take back a reset that was played, and a stage that is over gets none.
        begun = again is not None and bool(again.result or again.reported)
        wanted = begun or (self.settings.final_reset and not group.finished)
        upset = isinstance(final.loser, int) and final.loser == final.seats[0]
        return reset_box(sheet[-1], needed=wanted and upset)

    def champion(self, bracket: Bracket) -> int | None:
        winner = double_standings.decider(bracket).winner
        return winner if isinstance(winner, int) else None

    def is_final(self, match: Match, rounds: int) -> bool:
        return match.round >= rounds - rounds % 2

    def rounds_for(self, players: int) -> int:
        """Without the reset."""
        return 2 * depth(players)

    def rounds_now(self, group: Group) -> int:
        if group.round < (usual := super().rounds_now(group)):
            return usual
        return double_standings.decider(self.bracket(group)).round

    def round_name(self, number: int, rounds: int) -> Text:
        """An early round has matches on both sides, and each of those has its own name."""
        final = max(rounds - rounds % 2, 2)
        names = {final: GRAND_FINAL, final + 1: RESET} | ({final - 1: LOSERS_FINAL} if final > 2 else {})
        return names.get(number, say("Round {n}", n=number))

    def way_on(self, group: Group, entrant: int) -> Text:
        bracket = self.bracket(group)
        if (slot := bracket.next_for(entrant)) is None:
            return ""
        coming = say("Next: {match}.", match=slot.label)
        # A bye since then does not count.
        games = [
            each for each in bracket if each.loser is not None and entrant in each.seats and each is not slot
        ]
        if games and games[-1].loser == entrant:
            lost = say("You lost {match}, and play on until you lose again.", match=games[-1].label)
            if not games[-1].was_played_by(entrant):
                lost = say(
                    "The place that you took lost {match}, so you play on until you lose.",
                    match=games[-1].label,
                )
            return sentences(lost, coming)
        return sentences(say("You are through."), coming)

    def places_left(self, group: Group, entrant: int) -> tuple[int, int] | None:
        rank = double_standings.place(group, self.bracket(group), entrant)
        return (rank, rank) if rank else None

    def diagram(self, group: Group) -> DoubleTree:
        return double_tree(self.bracket(group))

    def standings(self, group: Group) -> Standings:
        bracket = self.bracket(group)
        return double_standings.standings(group, bracket, won=self.is_won(group, bracket))

    def explain(self, group: Group, table: Standings, entrant: int) -> Explanation:
        return double_standings.explain_standings(table, entrant)


class DoubleCut(DoubleElimination):
    """Drops can leave a cut with two, and it goes ahead."""

    fewest = 2
