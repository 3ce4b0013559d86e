import pytest

from engine.errors import Refusal
from engine.model import Match, Result
from engine.scoring.base import Places, Scores
from engine.scoring.duel import Duel, DuelSettings
from tests.engine.formats.duel_play import FORFEIT, NO_SHOW, WALKOVER

MATCH = Match(1, (1, 2))
KOS, PLAIN = Duel(DuelSettings(score="KOs")), Duel(DuelSettings())


def test_forms_become_results():
    assert KOS.result(MATCH, Scores({1: 0, 2: 6})) == Result((2, 1), (0, 6))
    assert PLAIN.result(MATCH, Places({1: 2, 2: 1})) == Result((2, 1))
    assert KOS.result(MATCH, Scores({1: 1000, 2: 0}), override=True).scores == (1000, 0)
    for score in (1000, -1):
        with pytest.raises(Refusal, match="KOs must be from 0 to 999"):
            KOS.result(MATCH, Scores({1: score, 2: 0}))


@pytest.mark.parametrize("kind", [Places, Scores])
@pytest.mark.parametrize("scoring", [KOS, PLAIN], ids=["with a score", "without"])
def test_a_no_show_is_taken_from_either_kind_of_form(scoring, kind):
    assert scoring.result(MATCH, kind({1: 3, 2: None})) == WALKOVER
    assert scoring.result(MATCH, kind({1: None, 2: 0})) == FORFEIT
    assert scoring.result(MATCH, kind({1: None, 2: None})) == NO_SHOW


def test_without_draws_a_level_result_is_refused_and_silence_waits_for_staff():
    scoring = Duel(DuelSettings(draws=False))
    with pytest.raises(Refusal, match="cannot be drawn"):
        scoring.result(MATCH, Places({1: 1, 2: 1}))
    assert (scoring.unreported(MATCH, "draw"), scoring.unreported(MATCH, "forfeit")) == (None, NO_SHOW)
