import pytest

from engine.errors import Refusal
from engine.formats.feeder import Feeder, FeederSettings
from engine.formats.round_robin.format import RoundRobin
from engine.formats.round_robin.settings import RoundRobinSettings
from engine.formats.swiss.format import Swiss
from engine.formats.swiss.settings import SwissSettings
from engine.model import Group, Match, Result
from engine.scoring.base import Places
from engine.scoring.duel import DecisiveDuel, Duel, DuelSettings
from tests.engine.formats.duel_play import DRAW, WIN, field

pytestmark = pytest.mark.parametrize(
    ("kind", "settings"),
    [(Feeder, FeederSettings()), (RoundRobin, RoundRobinSettings()), (Swiss, SwissSettings())],
    ids=["feeder", "round robin", "swiss"],
)


def test_another_scoring_judges_the_results(kind, settings):
    usual, decisive, match = kind(settings), kind(settings, DecisiveDuel(settings)), Match(1, (1, 2))
    assert usual.result(match, Places({1: 1, 2: 1})) == usual.unreported(match, "draw") == DRAW
    with pytest.raises(Refusal, match="cannot be drawn"):
        decisive.result(match, Places({1: 1, 2: 1}))
    assert decisive.result(match, Places({1: 2, 2: 1})) == Result((2, 1))
    assert str(usual.policy("draw")) == "An unreported match counts as a draw."
    assert str(decisive.policy("draw")) == "An unreported match waits for staff."


def test_another_scoring_gives_the_points_in_the_standings(kind, settings):
    rules = kind(settings, Duel(DuelSettings(win_points=7, loss_points=3)))
    group = Group(rules.name, tuple(field(2)), (Match(1, (1, 2), result=WIN),), 1, 1)
    assert rules.points(group.matches[0]) == (7, 3)
    assert [row.values[0] for row in rules.standings(group).rows] == [7, 3]
