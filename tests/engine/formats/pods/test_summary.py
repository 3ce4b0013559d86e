import pytest

from engine.formats.pods.plan import pod_plan
from engine.formats.pods.summary import pods
from engine.messages import render
from engine.scoring.pods import PodSettings
from engine.settings.effects import idle_in_pods
from tests.engine.formats.tables.exhaustive import COMMANDER, RIICHI


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ({}, "the last round wins. Ties go by outright wins, then the lot drawn at sign-up."),
        ({"wins_break_ties": False}, "Ties go by the lot drawn at sign-up."),
        ({"win_rate_breaks_ties": True}, "outright wins, opponents' win rate, then the lot"),
        (COMMANDER, "Those who share first place get 1 each."),
        ({"cut": 10}, "the first 2 wait in the final for the winners of 2 tables"),
        ({"cut_by_field": "9: 4, 30: 10"}, "Whoever wins the final wins the event."),
        (RIICHI, "the uma adds 30, 10, -10 and -30. The winner of a full table also gets the oka of 20."),
    ],
)
def test_the_summary_follows_the_settings(values, said):
    settings = PodSettings(**values)
    assert said in " ".join(map(render, pods(settings, pod_plan(settings))))


@pytest.mark.parametrize(
    ("values", "idle"),
    [
        ({}, {"target_score", "uma", "percentage_floor"}),
        (RIICHI | {"win_rate_breaks_ties": True}, {"place_points", "draw_points"}),
    ],
)
def test_idle_settings_are_named(values, idle):
    stored = PodSettings(**values).model_dump(mode="json")
    assert {name for name in stored if idle_in_pods(name, stored)} == idle
    assert idle_in_pods("percentage_floor", {"percentage_floor": "0.33"}) == ""
