from fractions import Fraction

import pytest
from pydantic import ValidationError

from engine.errors import Refusal
from engine.model import Match, Result
from engine.scoring.base import Scores
from engine.scoring.vtes import HALF, VtesGame, VtesSettings

GAME = VtesGame(VtesSettings())


def scored(match, vps, override=False):
    return GAME.result(match, Scores(dict(zip(match.seats, vps, strict=True))), override)


@pytest.mark.parametrize(
    ("vps", "tp"),
    [
        ((3, 0, 0, 0, 2), (60, 24, 24, 24, 48)),
        ((4, 0, 0, 0), (60, 28, 28, 28)),
        ((4, 0, None, 0, 0), (60, 28, 0, 28, 28)),
        ((HALF,) * 5, (36,) * 5),
        ((None,) * 4, (0,) * 4),
    ],
)
def test_tournament_points_go_by_place_and_ties_share(vps, tp):
    match = Match(1, tuple(range(len(vps))))
    assert GAME.points(match._replace(result=scored(match, vps))) == tp


def test_staff_can_override_an_impossible_game_but_not_nonsense():
    match = Match(1, (1, 2, 3, 4))
    with pytest.raises(Refusal, match="No game can end"):
        scored(match, (2, 0, 2, 0))
    assert scored(match, (2, 0, 2, 0), override=True) == Result((1, 3, 1, 3), (2, 0, 2, 0))
    for vp in (-1, 6, Fraction(1, 4)):
        with pytest.raises(Refusal, match="⟦1⟧ cannot have"):
            scored(match, (vp, 0, 0, 0), override=True)


def test_an_unreported_draw_is_a_time_out():
    assert GAME.unreported(Match(1, (1, 2, 3, 4)), "draw") == Result((1,) * 4, (HALF,) * 4)


@pytest.mark.parametrize(
    "typed", [{"tiebreaks": "gw, gw"}, {"tiebreaks": ""}, {"table_points": "1, 2, 3, 4, 5"}]
)
def test_settings_that_cannot_rank_are_refused(typed):
    with pytest.raises(ValidationError):
        VtesSettings(**typed)
