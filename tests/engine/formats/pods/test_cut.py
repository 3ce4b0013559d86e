from dataclasses import replace
from itertools import product
from random import Random

import pytest

from engine.errors import Refusal, TooFew
from engine.formats.pods.cut import PodCut
from engine.formats.pods.plan import pod_plan
from engine.messages import render
from engine.model import DrawRequest, Entrant, Group, Pairing, Result
from engine.plan import SoFar
from engine.scoring.pods import PodSettings
from tests.engine.formats.duel_play import with_entrant
from tests.engine.formats.tables.exhaustive import COMMANDER
from tests.engine.formats.tables.table_play import field, play, tables

CUT = PodCut(PodSettings(**COMMANDER))


def won_by(*winners):
    return lambda seats: (
        [1 if player in winners else 2 for player in seats] if {*winners} & {*seats} else None
    )


def ranking(group):
    return [row.entrant for row in CUT.standings(group).rows]


def with_result(group, key, *places):
    return replace(
        group, matches=tuple(m._replace(result=Result(places)) if m.key == key else m for m in group.matches)
    )


def layout(cut, players):
    entrants = tuple(Entrant(number) for number in range(1, players + 1))
    return pod_plan(PodSettings(cut=cut)).lay_out(SoFar(entrants, 1, (Group("pods", entrants),)), 0)


@pytest.mark.parametrize(
    ("cut", "games", "waiting"),
    [
        (4, ((1, 2, 3, 4),), []),
        (10, ((3, 6, 7, 10), (4, 5, 8, 9)), [1, 2]),
        (13, ((2, 7, 8, 13), (3, 6, 9, 12), (4, 5, 10, 11)), [1]),
        (16, ((1, 8, 9, 16), (2, 7, 10, 15), (3, 6, 11, 14), (4, 5, 12, 13)), []),
    ],
)
def test_the_seeds_snake_through_the_tables_and_the_best_wait(cut, games, waiting):
    group, draw = play(CUT, field(CUT, cut))
    assert tables(draw) == games
    assert [each.seats[0] for each in draw.pairings if each.kind == "bye"] == waiting
    assert CUT.check(field(CUT, cut), draw.pairings) == CUT.reseat(group) == []
    assert len(layout(cut, 20).first_matches) == len(games)


@pytest.mark.parametrize(
    ("cut", "players", "size"), [(16, 16, 16), (16, 15, 13), (16, 12, 10), (13, 9, 4), (4, 3, 3)]
)
def test_a_cut_with_too_few_players_falls_to_the_next_and_says_so(cut, players, size):
    found = layout(cut, players)
    assert (found.groups[0].entrants, found.rounds) == (tuple(range(1, size + 1)), 1 + (size > 4))
    assert (f"too few for a cut of {cut}, so the top {size} go on" in render(found.notes[0])) == (size < cut)


def test_two_players_are_too_few_for_a_final():
    with pytest.raises(TooFew):
        layout(4, 2)


def test_a_draw_goes_to_the_better_seed_of_those_in_it():
    group, _ = play(CUT, field(CUT, 10), won_by(6, 10, 4))
    group, draw = play(CUT, group, won_by(2, 6))
    assert tables(draw) == ((1, 2, 4, 6),)
    assert ranking(group) == [2, 6, 1, 4, 3, 5, 7, 8, 9, 10]
    assert CUT.winners(group, CUT.standings(group)) == [2]
    progress = [render(row.progress) for row in CUT.standings(group).rows[:5]]
    assert progress == [
        "Winner",
        "Drew the final, as a lower seed",
        "Lost the final",
        "Lost the final",
        "Out in the semi-finals",
    ]
    barred = with_entrant(group, 2, active=False, disqualified=True)
    assert CUT.winners(barred, CUT.standings(barred)) == [6]


def test_the_final_waits_for_every_table():
    group, _ = play(CUT, field(CUT, 10), won_by(7))
    assert CUT.reseat(group) == CUT.winners(group, CUT.standings(group)) == []
    assert [player for player in range(1, 11) if CUT.is_over_for(group, player)] == [3, 6, 10]
    with pytest.raises(Refusal, match="Semi-final 2 has no result"):
        CUT.draw(group, DrawRequest(2, 0))
    ((number, stored, due),) = CUT.reseat(with_result(group, "S2", 2, 2, 2, 1))
    assert (number, stored, due.seats) == (2, None, (1, 2, 7, 9))


def test_a_correction_reseats_the_final_until_that_is_played():
    semis, _ = play(CUT, field(CUT, 10), won_by(3, 4))
    group, _ = play(CUT, semis)
    assert [change.due.seats for change in CUT.reseat(with_result(group, "S1", 2, 1, 2, 2))] == [(1, 2, 4, 6)]
    assert CUT.dependants(group, group.matches[0]) == [group.matches[-1]]
    assert CUT.dependants(group, group.matches[-1]) == []
    group = with_result(group, "F", 1, 2, 2, 2)
    assert CUT.reseat(with_result(group, "S1", 1, 1, 3, 3)) == []
    with pytest.raises(Refusal, match="Final depends on this"):
        CUT.reseat(with_result(group, "S1", 2, 1, 2, 2))


def test_a_table_at_which_nobody_played_sends_nobody_on():
    group, _ = play(CUT, field(CUT, 13), won_by(2))
    group = with_result(with_result(group, "S2", 0, 0, 0, 0), "S3", 0, 0, 1, 0)
    assert tables(CUT.draw(group, DrawRequest(2, 0))) == ((1, 2, 10),)


def test_a_substitute_has_the_seed_and_the_win_of_whom_they_replaced():
    group, _ = play(CUT, field(CUT, 10), won_by(3, 4))
    group = with_entrant(
        replace(group, entrants=(*group.entrants, Entrant(11))), 3, active=False, replaced_by=11
    )
    assert [change.due.seats for change in CUT.reseat(group)] == [(1, 2, 11, 4)]
    assert ranking(group)[2::8] == [11, 3]


def test_staff_swaps_seeds_only_before_play_and_a_wrong_table_is_named():
    assert CUT.swap_seeds(field(CUT, 4), 1, 3) == [3, 2, 1, 4]
    wrong = [Pairing((3, 6, 7, 9)), Pairing((4, 5, 8, 10))]
    assert render(CUT.check(field(CUT, 10), wrong)[0]) == "Semi-final 1 belongs to ⟦3⟧, ⟦6⟧, ⟦7⟧ and ⟦10⟧."
    with pytest.raises(Refusal, match="semi-finals decide"):
        CUT.swap_seeds(play(CUT, field(CUT, 10))[0], 1, 3)


@pytest.mark.parametrize("seed", range(12))
def test_the_places_left_are_those_that_the_open_tables_can_give(seed):
    random = Random(seed)
    start = field(CUT, random.choice([10, 13, 16]))
    start = with_entrant(start, random.randint(1, 10), adjustment=random.randint(-1, 1))
    start = with_entrant(start, random.randint(1, 10), disqualified=seed % 3 == 0)
    games = random.sample(drawn := tables(CUT.draw(start, DrawRequest(1, 0))), len(drawn))
    decided = [random.choice(table) for table in games[:-2] or games[:1]]
    group, _ = play(CUT, start, won_by(*decided))
    ends = [ranking(play(CUT, start, won_by(*decided, *rest))[0]) for rest in product(*games[len(decided) :])]
    for player in set(games[0]) - set(decided):
        places = [end.index(player) + 1 for end in ends]
        assert CUT.places_left(group, player) == (min(places), max(places))


def test_each_sum_that_is_shown_comes_to_its_figure():
    semis, _ = play(CUT, with_entrant(field(CUT, 13), 9, adjustment=2), won_by(2, 6, 11))
    for group in (semis, play(CUT, semis, won_by(6))[0]):
        table = CUT.standings(group)
        for row in table.rows:
            workings = CUT.explain(group, table, row.entrant).workings
            assert tuple(sum(term.value for term in each.terms) for each in workings) == row.values
