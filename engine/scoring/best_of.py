"""A match of several games. It ends when one side has won more than half of them.

`duel` and `decisive_duel` choose the scoring for two players from the settings.
"""

from functools import cached_property
from itertools import product

from engine.errors import Refusal
from engine.messages import Text, joined, say, sentences
from engine.model import Match, Result
from engine.points import Points
from engine.scoring.base import Entry, Form, Games
from engine.scoring.boards import Boards, LevelMatch
from engine.scoring.duel import DecisiveDuel, Duel, DuelSettings

_MOST_PICKS = 20


class BestOf(Duel):
    @property
    def label(self) -> Text:
        return self.settings.score or say("Games")

    @property
    def games(self) -> int:
        """An even number would allow a level match, so where there are no draws it takes one more."""
        return self.settings.best_of if self.draws else self.settings.best_of | 1

    @cached_property
    def forfeit_score(self) -> tuple[int, ...]:
        return super().forfeit_score or (self.settings.games_to_win, 0)

    def scores(self, match: Match) -> tuple[Points, ...]:
        return (self.settings.games_to_win,) if match.kind == "bye" else super().scores(match)

    def games_of(self, match: Match, seat: int) -> tuple[int, int, int]:
        if not (scores := self.scores(match)):
            return super().games_of(match, seat)
        won = int(scores[seat])
        return won, match.result.drawn if match.result else 0, int(sum(scores)) - won

    def form(self, match: Match) -> Form:
        length = say("Best of {n}", n=self.games)
        return Form("games", self.label, self.draws, picks=self._picks, length=length)

    @cached_property
    def _picks(self) -> tuple[tuple[int, int, int], ...]:
        """The first seat's best comes first. Where there are too many, only those of a match played to its end."""
        need = self.settings.games_to_win
        possible = [(a, b, 0) for a, b in product(range(need + 1), repeat=2) if not self._fault(a, b, 0)]
        level = [(need - 1, need - 1, 1)] if self.draws and self.games % 2 else []
        complete = [(a, b, 0) for a, b, _ in possible if need in (a, b) or a + b == self.games]
        picks = next((each for each in (possible + level, complete) if len(each) <= _MOST_PICKS), [])
        return tuple(sorted(picks, key=lambda pick: _best_first(*pick)))

    def result(self, match: Match, entry: Entry, override: bool = False) -> Result:
        if None in entry.values.values():
            return super().result(match, entry, override)
        first, second = (each or 0 for each in entry.read(match, Games))
        assert isinstance(entry, Games)
        if any(games < 0 or games.denominator != 1 for games in (first, second, entry.drawn)):
            raise Refusal("Games are counted in whole numbers, from 0. Please report again.")
        if first == second and not self.draws:
            raise Refusal("This match cannot be drawn. Play until it has a winner, then report that.")
        if not override and (fault := self._fault(first, second, entry.drawn)):
            score = joined("–", first, second, entry.drawn or "")
            raise Refusal(
                sentences(say("{score} cannot happen in a best of {n}.", score=score, n=self.games), fault)
            )
        return Result((1 + (first < second), 1 + (second < first)), (first, second), int(entry.drawn))

    def _fault(self, first: Points, second: Points, drawn: Points) -> Text:
        need = self.settings.games_to_win
        if max(first, second) > need or min(first, second) == need:
            return say("It ends as soon as one side has won {n} games.", n=need)
        if first + second > self.games or drawn > self.games:
            return say("That is too many games.")
        if not self.draws and (drawn or max(first, second) < need):
            return say("There are no draws here, so play until one side has won {n} games.", n=need)
        return ""


def _best_first(mine: int, theirs: int, drawn: int) -> tuple[int, ...]:
    if mine < theirs:
        return 2, theirs, -mine
    return int(mine == theirs), -mine, theirs, drawn


class DecisiveBestOf(BestOf, DecisiveDuel):
    pass


def _between_two(settings: DuelSettings) -> Duel:
    return BestOf(settings) if settings.best_of > 1 else Duel(settings)


def duel(settings: DuelSettings) -> Duel:
    return Boards(settings, _between_two(settings)) if settings.boards else _between_two(settings)


def decisive_duel(settings: DuelSettings, level: LevelMatch) -> Duel:
    decisive = DecisiveBestOf(settings) if settings.best_of > 1 else DecisiveDuel(settings)
    return Boards(settings, _between_two(settings), decisive, level) if settings.boards else decisive
