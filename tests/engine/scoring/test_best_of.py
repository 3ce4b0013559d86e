"""Best-of scores beside every way of playing the games, and the Magic Tournament Rules' own examples."""

from fractions import Fraction
from itertools import count, product

import pytest

from engine.errors import Refusal
from engine.formats.swiss.format import Swiss
from engine.formats.swiss.settings import SwissSettings
from engine.formats.swiss.tiebreaks import TieBreaks
from engine.formats.swiss.wallchart import Wallchart
from engine.model import Entrant, Group, Match, Result
from engine.scoring.base import Games
from engine.scoring.best_of import duel
from engine.scoring.duel import DuelSettings

MATCH = Match(1, (1, 2))
MAGIC = {"best_of": 3, "win_points": 3, "draw_points": 1, "sides": "none"}


def reachable(games, draws):
    """Every score at which play can stop."""
    found, playing = set(), {(0, 0)}
    while playing:
        over = {(a, b) for a, b in playing if 2 * max(a, b) > games or a + b == games}
        found |= playing if draws else over
        playing = {later for a, b in playing - over for later in ((a + 1, b), (a, b + 1))}
    return found


def accepted(scoring, first, second, drawn=0):
    try:
        return scoring.result(MATCH, Games({1: first, 2: second}, drawn))
    except Refusal:
        return None


@pytest.mark.parametrize(
    ("games", "draws"), [*product((3, 5, 7, 9, 35), (False, True)), (2, True), (4, True)]
)
def test_just_the_scores_at_which_play_can_stop_are_accepted_and_each_pick_is_one(games, draws):
    scoring = duel(DuelSettings(best_of=games, draws=draws))
    tried = product(range(-1, games + 2), repeat=2)
    assert {score for score in tried if accepted(scoring, *score)} == reachable(games, draws)
    picks = scoring.form(MATCH).picks
    assert all(accepted(scoring, *pick) for pick in picks) and bool(picks) == (games < 35)


def test_the_results_of_a_magic_match():
    scoring = duel(DuelSettings(best_of=3))
    for score, places in {
        (2, 0): (1, 2),
        (2, 1): (1, 2),
        (1, 0): (1, 2),
        (1, 1, 1): (1, 1),
        (0, 0): (1, 1),
    }.items():
        assert accepted(scoring, *score).places == places
    assert not any(accepted(scoring, *score) for score in ((2, 2), (3, 0), (0, 0, 4), (1, 0, -1)))


class Tournament:
    """Player 1 is the one of the example. Whoever else is needed is made up."""

    def __init__(self):
        self.matches, self._ids = [], count(100)

    def play(self, number, player, score, other=None):
        mine, theirs, *drawn = score or (0, 0)
        result = Result((1 + (mine < theirs), 1 + (theirs < mine)), (mine, theirs), *drawn)
        bye = Match(number, (player,), "bye")
        self.matches.append(
            Match(number, (player, other or next(self._ids)), result=result) if score else bye
        )

    def line(self, player, scores, rounds=None):
        for number, score in zip(rounds or count(1), scores, strict=False):
            self.play(number, player, score)
        return self

    @property
    def group(self):
        players = sorted({seat for match in self.matches for seat in match.seats})
        return Group("swiss", tuple(Entrant(each, lot=each) for each in players), tuple(self.matches), 8, 8)

    def figures(self, **settings):
        table = Swiss(SwissSettings(**MAGIC | settings)).standings(self.group)
        return next(row.values for row in table.rows if row.entrant == 1)


WIN, LOSS, DRAW, BYE = (2, 0), (0, 2), (1, 1), ()


@pytest.mark.parametrize(
    ("scores", "percentage"),
    [
        ([WIN] * 5 + [LOSS] * 2 + [DRAW], Fraction(1600, 24)),
        ([WIN] + [LOSS] * 3, 33),
        ([BYE, WIN, WIN, LOSS, LOSS], 60),
    ],
)
def test_match_win_percentage_counts_only_the_rounds_played(scores, percentage):
    group = Tournament().line(1, scores).line(2, [WIN] * 8).group
    figures, scale = TieBreaks(Wallchart(group, SwissSettings(**MAGIC), 0, None)).percentages
    assert Fraction(figures[0], scale) == percentage


@pytest.mark.parametrize(
    ("scores", "floor", "percentage"),
    [
        ([(2, 0), (2, 1), (1, 2), (2, 0)], "0.33", 70),
        ([(1, 2), (1, 2), (0, 2), (1, 2)], "0.33", 33),
        ([(1, 2), (1, 2), (0, 2), (1, 2)], "1/3", Fraction(100, 3)),
        ([(1, 2), (1, 2), (0, 2), (1, 2)], "0", Fraction(900, 33)),
        ([(2, 0, 1)], "0.33", Fraction(700, 9)),
        ([BYE, (0, 2)], "0.33", 50),
    ],
)
def test_game_win_percentage(scores, floor, percentage):
    assert Tournament().line(1, scores).figures(percentage_floor=floor)[2] == percentage


@pytest.mark.parametrize(("bye", "percentage"), [(False, 62), (True, 63)])
def test_opponents_match_win_percentage_leaves_a_bye_out(bye, percentage):
    records = [(4, 4, 0), (7, 1, 0), (1, 3, 1), (3, 3, 1), (6, 2, 0), (5, 2, 1), (4, 3, 1), (6, 1, 1)]
    played = Tournament()
    for number, (wins, losses, draws) in enumerate(records, 1):
        if bye and number == 1:
            played.play(1, 1, BYE)
            continue
        won = number in (2, 5)
        played.play(number, 1, LOSS if won else WIN, other=10 + number)
        rest = [WIN] * (wins - won) + [LOSS] * (losses - (not won)) + [DRAW] * draws
        played.line(10 + number, rest, [n for n in range(1, 9) if n != number])
    assert round(played.figures()[1]) == percentage


def test_opponents_game_win_percentage_is_the_mean_of_theirs():
    played = Tournament()
    played.play(1, 1, (2, 1), other=2)
    played.play(2, 1, (2, 0), other=3)
    played.line(2, [(2, 0)], [2]).line(3, [(0, 2)], [1])
    assert played.figures()[3] == Fraction(60 + 33, 2)
