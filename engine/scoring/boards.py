"""A match between teams, as games between their members. Its result follows from theirs."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Literal

from engine.errors import Refusal
from engine.messages import Text, say
from engine.model import ADJUSTED, Column, Match, Result
from engine.points import Points, exact
from engine.scoring.base import Entry, Form
from engine.scoring.duel import Duel, DuelSettings
from engine.standings.workings import Term, Working

LevelMatch = Literal["board count", "play-off"]

GAME_POINTS = Column(say("GP"), say("game points"), title=say("Game points"), always=True, key="game-points")
GAME_POINTS_RULE = say(
    "A board won is worth 1 and a board drawn ½, in every match that has a result. "
    "A team that does not show loses every board."
)
TEAM_SONNEBORN_BERGER = Column(
    say("SB"),
    say("Sonneborn-Berger for teams"),
    say("Sonneborn"),
    title=say("Sonneborn-Berger for teams"),
    key="team-sonneborn-berger",
)
TEAM_SONNEBORN_BERGER_RULE = say(
    "Each opponent's match points times the game points made against them, added up."
)
_HALF = Fraction(1, 2)


def game_points(game: Result) -> tuple[Points, ...]:
    return (_HALF, _HALF) if game.places == (1, 1) else tuple(int(place == 1) for place in game.places)


def total(games: Iterable[Result]) -> tuple[Points, Points]:
    made = [game_points(game) for game in games]
    return exact(sum(each[0] for each in made)), exact(sum(each[1] for each in made))


def turned(game: Result) -> Result:
    """As it reads from the other seat."""
    return Result(game.places[::-1], game.scores[::-1], game.drawn)


class Boards(Duel):
    """The games that it is given are in board order, and have their seats in the order of the teams."""

    points_column = Column(say("MP"), say("match points"), title=say("Match points"), key=ADJUSTED)
    bye_rule = say("A bye counts as a draw.")

    def __init__(
        self, settings: DuelSettings, game: Duel, play_off: Duel | None = None, level: LevelMatch = "play-off"
    ) -> None:
        """With a `play_off`, the match needs a winner, and `level` says what is tried first."""
        super().__init__(settings)
        self.game, self.play_off, self._level = game, play_off, level

    @property
    def draws(self) -> bool:
        return self.play_off is None

    @property
    def label(self) -> Text:
        return GAME_POINTS.title

    @cached_property
    def forfeit_score(self) -> tuple[int, ...]:
        return self.settings.boards, 0

    def scores(self, match: Match) -> tuple[Points, ...]:
        if match.kind in ("bye", "half-bye"):
            return (exact(self.settings.boards * _HALF),)
        return (match.result and match.result.scores) or super().scores(match)

    @property
    def score_column(self) -> Column:
        return GAME_POINTS

    def score_working(self, matches: Iterable[Match], entrant: int) -> Working:
        return Working(GAME_POINTS_RULE, super().score_working(matches, entrant).terms)

    def form(self, match: Match) -> Form:
        return Form("winner", self.label, self.draws, boards=self.settings.boards)

    def result(self, match: Match, entry: Entry, override: bool = False) -> Result:
        """Only a whole team's forfeit can be entered."""
        if None not in entry.values.values():
            raise Refusal("The result of this match follows from its boards. Enter it board by board.")
        return super().result(match, entry, override)

    def from_games(
        self, games: Sequence[Result], play_off: Result | None = None, out: Sequence[bool] = (False, False)
    ) -> Result | None:
        """None if it takes a play-off, and that has no result.

        A team forfeits if none of its members came or, where the winner goes on, if it went `out` during the match.
        """
        came = tuple(
            int(any(game.places[seat] for game in games) and (self.draws or not out[seat])) for seat in (0, 1)
        )
        made = total(games)
        if not all(came):
            return Result(came, made)
        lead = made[0] - made[1] or (0 if self.draws else self._lead_by_boards(games))
        if lead or self.draws:
            return Result((1 + (lead < 0), 1 + (lead > 0)), made)
        if play_off is None:
            return None
        if 1 not in play_off.places:
            return Result((0, 0), made)
        return Result((1, 2) if play_off.places[0] == 1 else (2, 1), made)

    def _lead_by_boards(self, games: Sequence[Result]) -> Points:
        """FIDE C.07, 12.1 and 12.2: the lower board count, and then the highest board that was won."""
        if self._level == "play-off":
            return 0
        margins = [first - second for first, second in map(game_points, games)]
        count = sum(board * margin for board, margin in enumerate(margins, 1))
        return -count or next(filter(None, margins), 0)

    def parted_by(self, games: Sequence[Result], winner: Text) -> Text:
        if self.draws or len(set(total(games))) > 1 or not self._lead_by_boards(games):
            return ""
        made = list(enumerate(map(game_points, games), 1))
        lower, higher = sorted(exact(sum(board * each[seat] for board, each in made)) for seat in (0, 1))
        if lower < higher:
            return say("{team} wins on the lower board count, {a} to {b}.", team=winner, a=lower, b=higher)
        top = next(board for board, each in made if each[0] != each[1])
        return say(
            "The board count is level too, and {team} has the highest win, on board {n}.", team=winner, n=top
        )

    @property
    def level_rule(self) -> Text:
        if self.draws:
            return ""
        if self._level == "play-off":
            return say("If the game points are level, the top boards play off, with sides reversed.")
        return say(
            "If the game points are level, the lower board count wins (each point counts its board's number), "
            "then the highest board won. After that the top boards play off, with sides reversed."
        )


def sonneborn_term(opponent: Text, their_points: Points, made: Points) -> Term:
    return Term(exact(their_points * made), say("{who}: {a} × {b}", who=opponent, a=their_points, b=made))
