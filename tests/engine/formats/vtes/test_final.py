from dataclasses import replace

import pytest

from engine.errors import Refusal
from engine.model import Entrant, Group
from engine.plan import SoFar
from engine.registry import FORMATS
from engine.scoring.vtes import HALF, VtesSettings
from tests.engine.formats.duel_play import reseated, with_entrant, with_matches
from tests.engine.formats.tables.table_play import field, play, reported, scored

PLAN = FORMATS["vtes"].plan(VtesSettings())
VTES, FINAL = PLAN.stage(1).format, PLAN.stage(2).rules("vtes-final")


def drawn(**call):
    return play(FINAL, Group(FINAL.name, tuple(map(Entrant, range(1, 9))), rounds=1), **call)[0]


def under_way(**changes):
    group = drawn()
    return with_matches(group, group.matches[0]._replace(choosing=0, **changes))


def reordered(group, *best):
    """These qualifiers first, and then the others as before."""
    by_id = {entrant.id: entrant for entrant in group.entrants}
    return replace(group, entrants=(*map(by_id.pop, best), *by_id.values()))


def finalists(group, **how):
    return [(due.seats, due.choosing) for _, _, due in FINAL.reseat(group, **how)]


def decided(vps):
    group = drawn()
    match = group.matches[0]._replace(choosing=0)
    return replace(group, matches=(match._replace(result=scored(FINAL, match, vps)),))


def test_the_final_takes_the_active_qualifiers_in_rank_order():
    group = with_entrant(reported(VTES, field(VTES, 6), {1: 0, 2: 4, 3: 0, 4: 0, 5: 1}), 5, active=False)
    layout = PLAN.lay_out(SoFar(tuple(e for e in group.entrants if e.active), 1, (group,)), 0)
    assert (layout.rounds, str(layout.name), layout.groups[0].entrants) == (1, "Final", (2, 3, 1, 4, 6))
    assert PLAN.stage(2).rules(layout.groups[0].format) is FINAL
    assert (PLAN.after(1).rest, PLAN.after(2)) == (0, None)
    assert FORMATS["vtes"].plan(VtesSettings(final=False)).after(1) is None
    with pytest.raises(Refusal):
        PLAN.stage(2).admit()


def test_seats_are_chosen_from_the_lowest_up_and_then_the_first_player_is_drawn():
    match = drawn().matches[0]
    with pytest.raises(Refusal, match="⟦4⟧ has yet to choose"):
        scored(FINAL, match, (5, 0, 0, 0, 0))
    for chooser, option in ((4, 0), (3, 1), (2, 3)):
        assert FINAL.choice(match).entrant == chooser
        match = FINAL.choose(match, option, 0)
    assert str(FINAL.choice(match).options[2]) == "Between ⟦3⟧ and ⟦5⟧"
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
    assert FINAL.reseat(with_entrant(group, 1, active=False))[0].due.seats == (7, 6, 5, 4, 3)


def test_a_dropped_finalist_is_replaced_and_the_choice_starts_again():
    group = drawn()
    assert FINAL.reseat(group) == []
    group = replace(group, matches=(FINAL.choose(group.matches[0], 0, 0),))
    [(_, stored, due)] = FINAL.reseat(with_entrant(group, 2, active=False))
    assert (due.seats, due.choosing, stored) == ((6, 5, 4, 3, 1), 4, group.matches[0])


def test_a_substitute_takes_the_finalists_place():
    group = with_entrant(drawn(), 2, active=False, replaced_by=20)
    assert FINAL.reseat(replace(group, entrants=(*group.entrants, Entrant(20))))[0].due.seats == (
        5,
        4,
        3,
        20,
        1,
    )


def test_a_played_final_stays_and_an_unreported_one_waits():
    assert FINAL.reseat(with_entrant(decided((5, 0, 0, 0, 0)), 1, active=False)) == []
    assert FINAL.unreported(drawn().matches[0], "forfeit") is None


@pytest.mark.parametrize("how", [{"left": True}, {}, {"disqualified": True}])
def test_a_finalist_who_goes_while_seats_are_chosen_is_replaced(how):
    assert finalists(with_entrant(drawn(), 2, active=False, **how)) == [((6, 5, 4, 3, 1), 4)]


def test_a_final_under_way_goes_on_if_somebody_leaves_and_starts_again_if_staff_drops_them():
    assert finalists(with_entrant(under_way(), 2, active=False, left=True)) == []
    assert finalists(with_entrant(under_way(), 2, active=False)) == [((6, 5, 4, 3, 1), 4)]


def test_a_final_that_starts_again_does_not_seat_somebody_who_has_left():
    group = with_entrant(with_entrant(under_way(), 2, active=False, left=True), 3, active=False)
    assert finalists(group) == [((7, 6, 5, 4, 1), 4)]
    assert finalists(reseated(group, FINAL.reseat(group))) == []


def test_a_final_that_has_been_reported_stays():
    assert finalists(with_entrant(under_way(reported=True), 2, active=False)) == []


def test_without_a_reserve_the_final_is_one_short():
    group = drawn()
    group = replace(group, entrants=group.entrants[:5])
    assert finalists(with_entrant(group, 2, active=False)) == [((5, 4, 3, 1), 3)]


@pytest.mark.parametrize("group", [drawn(), under_way()], ids=["choosing", "under way"])
def test_a_new_order_of_qualifiers_changes_the_finalists_of_a_game_under_way_only_when_asked(group):
    group = reordered(group, 1, 6)
    assert finalists(group) == ([((4, 3, 2, 6, 1), 4)] if group.matches[0].choosing else [])
    assert finalists(group, anew=True) == [((4, 3, 2, 6, 1), 4)]
    assert finalists(reseated(group, FINAL.reseat(group, anew=True)), anew=True) == []


def test_a_new_order_passes_over_the_absent_and_the_dropped():
    group = with_entrant(reordered(drawn(absent=frozenset({2})), 2, 8, 7), 8, active=False)
    assert finalists(group, anew=True) == [((5, 4, 3, 1, 7), 4)]


def test_a_new_order_of_the_same_finalists_leaves_their_game_alone():
    assert finalists(reordered(under_way(), 5, 4), anew=True) == []
    assert (
        finalists(reordered(with_entrant(decided((5, 0, 0, 0, 0)), 1, active=False), 5, 4), anew=True) == []
    )


@pytest.mark.parametrize("group", [decided((5, 0, 0, 0, 0)), under_way(reported=True)])
def test_the_finalists_cannot_change_once_they_have_played(group):
    with pytest.raises(Refusal, match="has been played"):
        FINAL.reseat(reordered(group, 6), anew=True)


@pytest.mark.parametrize(("vps", "winner"), [((3, 0, 0, 0, 2), 5), ((1 + HALF, 0, 1 + HALF, 0, HALF), 3)])
def test_most_vps_win_and_a_tie_goes_to_the_better_qualifier(vps, winner):
    rows = FINAL.standings(decided(vps)).rows
    assert rows[0].entrant == winner
    assert [row.rank for row in rows] == [1, 2, 2, 2, 2]
    assert {row.entrant for row in rows} == {1, 2, 3, 4, 5}
