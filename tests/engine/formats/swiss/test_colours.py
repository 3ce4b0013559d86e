from itertools import product

import pytest

from engine.formats.swiss.colours import due

MIRROR = str.maketrans("WB", "BW")
SMYTHE = (
    "WB 80, WBWB 80, BWWB 50, WBWBWB 80, BWWBWB 60, WBBWWB 40, B 200, BWB 200, BBW 160, BWBWB 200, "
    "BWBBW 170, BBWBW 140, WBB 1200, WWBB 800, WBWWBB 800, WWBBWB 600"
)


@pytest.mark.parametrize(("history", "value"), [entry.split() for entry in SMYTHE.split(", ")])
def test_smythes_values_are_exact(history, value):
    assert (due(history).colour, due(history).value) == ("W", int(value))
    assert (due(history.translate(MIRROR)).colour, due(history.translate(MIRROR)).value) == ("B", int(value))


@pytest.mark.parametrize(
    ("history", "value"), [("xWxB", 80), ("BB", 1200), ("WBWBBWWB", 40), ("WBBWBBW", 170), ("BWWWBB", 800)]
)
def test_other_histories_take_the_value_of_the_most_alike(history, value):
    assert due(history).value == value


def test_every_history_has_a_value_that_fits_what_is_at_stake():
    least = {"alternate": 40, "equalise": 140, "three running": 600}
    for history in map("".join, product("WBx", repeat=7)):
        assert due(history).value >= least[due(history).stake] or set(history) == {"x"}


@pytest.mark.parametrize("order", ["BB xB Bx WB xx BW Wx xW WW", "WBB BWB BBW WxB xWB xBW BxW WWB WBW BWW"])
def test_claims_run_from_most_due_white_to_most_due_black(order):
    wishes = [due(history) for history in order.split()]
    white, black = ([wish for wish in wishes if wish.colour == colour] for colour in "WB")
    assert wishes == white + [due("xx")] * ("xx" in order) + black
    for side in (white[::-1], black):
        assert [wish.claim for wish in side] == sorted({wish.claim for wish in side})
