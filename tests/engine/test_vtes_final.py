from dataclasses import replace

import pytest

from engine.errors import Refusal
from engine.formats.tables.vtes import Vtes
from engine.model import Entrant, Group, Stage
from engine.scoring.vtes import HALF, VtesSettings
from tests.engine.seating.evening import change, field, play, reported

VTES = Vtes(VtesSettings())
FINAL = VTES.rules("vtes-final")


def drawn(**call):
    return play(FINAL, Group(FINAL.name, tuple(map(Entrant, range(1, 9))), rounds=1), **call)[0]


def decided(vps):
    group = drawn()
    match = group.matches[0]._replace(choosing=0)
    return replace(group, matches=(match._replace(result=FINAL.score(match, vps)),))


def test_the_final_takes_the_active_qualifiers_in_rank_order():
    group = change(reported(VTES, field(VTES, 6), {1: 0, 2: 4, 3: 0, 4: 0, 5: 1}), 5, active=False)
    layout = VTES.follow(Stage(1, (group,)), [e for e in group.entrants if e.active], None, 0)
    assert (layout.rounds, layout.name, layout.groups[0].entrants) == (1, "Final", (2, 3, 1, 4, 6))
    assert VTES.rules(layout.groups[0].format).name == FINAL.name
    assert (VTES.rest_after(1), VTES.rest_after(2)) == (0, None)
    assert Vtes(VtesSettings(final=False)).rest_after(1) is None
    with pytest.raises(Refusal):
        VTES.admit(2)


def test_seats_are_chosen_from_the_lowest_up_and_then_the_first_player_is_drawn():
    match = drawn().matches[0]
    with pytest.raises(Refusal, match="⟦4⟧ has yet to choose"):
        FINAL.score(match, (5, 0, 0, 0, 0))
    for chooser, option in ((4, 0), (3, 1), (2, 3)):
        assert FINAL.choice(match).entrant == chooser
        match = FINAL.choose(match, option, 0)
    assert FINAL.choice(match).options[2] == "Between ⟦3⟧ and ⟦5⟧"
    with pytest.raises(Refusal, match="not on offer"):
        FINAL.choose(match, 5, 0)
    ring = (4, 3, 1, 5, 2)
    assert {FINAL.choose(match, 2, seed).seats for seed in range(40)} == {
        ring[n:] + ring[:n] for n in range(5)
    }
    with pytest.raises(Refusal, match="already settled"):
        FINAL.choose(FINAL.choose(match, 2, 0), 0, 0)


def test_an_absent_finalist_is_passed_over_for_good():
    group = drawn(absent=frozenset({2}))
    assert group.matches[0].seats == (6, 5, 4, 3, 1)
    assert FINAL.mend(change(group, 1, active=False))[0].seats == (7, 6, 5, 4, 3)


def test_a_dropped_finalist_is_replaced_and_the_choice_starts_again():
    group = drawn()
    assert FINAL.mend(group) == []
    group = replace(group, matches=(FINAL.choose(group.matches[0], 0, 0),))
    [match] = FINAL.mend(change(group, 2, active=False))
    assert (match.seats, match.choosing, match.id) == ((6, 5, 4, 3, 1), 4, group.matches[0].id)


def test_a_substitute_takes_the_finalists_place():
    group = change(drawn(), 2, active=False, replaced_by=20)
    assert FINAL.mend(replace(group, entrants=(*group.entrants, Entrant(20))))[0].seats == (5, 4, 3, 20, 1)


def test_a_played_final_stays_and_an_unreported_one_waits():
    assert FINAL.mend(change(decided((5, 0, 0, 0, 0)), 1, active=False)) == []
    assert FINAL.unreported(drawn().matches[0], "forfeit") is None


@pytest.mark.parametrize(("vps", "winner"), [((3, 0, 0, 0, 2), 5), ((1 + HALF, 0, 1 + HALF, 0, HALF), 3)])
def test_most_vps_win_and_a_tie_goes_to_the_better_qualifier(vps, winner):
    rows = FINAL.standings(decided(vps)).rows
    assert rows[0].entrant == winner
    assert [row.rank for row in rows] == [1, 2, 2, 2, 2]
    assert {row.entrant for row in rows} == {1, 2, 3, 4, 5}
