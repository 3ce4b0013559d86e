import pytest

from engine.ratings import NEWCOMER, Skill, rate


def test_new_players_get_the_means_that_openskill_documents():
    table = rate({}, [["a"], ["b"], ["c"], ["d"]], [1, 2, 3, 4])
    assert [each.mean for each in table.values()] == pytest.approx(
        [27.7953, 26.5529, 24.6894, 20.9624], abs=1e-4
    )
    duel = rate({}, [["a"], ["b"]], [2, 1])
    assert [each.mean for each in duel.values()] == pytest.approx([22.3646, 27.6354], abs=1e-4)


def test_a_newcomer_has_1500_and_is_provisional_for_about_ten_duels():
    skills, provisional = {}, []
    for game in range(14):
        skills |= rate(skills, [["a"], ["b"]], [1, 2] if game % 2 else [2, 1])
        provisional.append(skills["a"].provisional)
    assert NEWCOMER.figure == 1500 and NEWCOMER.provisional
    assert provisional == [True] * 8 + [False] * 6


def test_a_figure_stays_one_that_a_draw_can_take():
    assert (Skill(-900, 1).figure, Skill(900, 1).figure) == (1, 9999)
