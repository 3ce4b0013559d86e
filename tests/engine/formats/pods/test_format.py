from collections import Counter
from fractions import Fraction

from engine.formats.pods.format import Pods
from engine.model import Pairing
from engine.scoring.pods import PodSettings
from tests.engine.formats.duel_play import with_entrant
from tests.engine.formats.tables.seating import plain
from tests.engine.formats.tables.table_play import field, play, reported, tables

PODS = Pods(PodSettings(rounds=5))


def by_number(seats):
    return [sorted(seats).index(player) + 1 for player in seats]


def test_sixteen_players_meet_once_each_in_five_rounds():
    group, rounds = field(PODS, 16), []
    for _ in range(5):
        group, draw = play(PODS, group, by_number)
        rounds.append(tables(draw))
    assert plain.pod_figures(rounds)[0] == 0


def test_the_bye_follows_the_feeders_rule_and_pays_a_win():
    group, byes = field(PODS, 5), []
    for _ in range(5):
        due = [row.entrant for row in PODS.standings(group).rows if row.entrant not in byes][-1]
        before, (group, draw) = group, play(PODS, group, by_number)
        assert (draw.pairings[-1].kind, draw.pairings[-1].seats) == ("bye", (due,))
        assert due not in tables(draw)[0]
        assert not any("bye" in str(fault) for fault in PODS.check(before, draw.pairings))
        byes.append(due)
    assert PODS.points(group.matches[-1]) == (3,)
    earned = Counter()
    for match in group.matches:
        earned.update(dict(zip(match.seats, PODS.points(match), strict=True)))
    assert {row.entrant: row.values[0] for row in PODS.standings(group).rows} == earned


def test_check_names_a_bye_that_is_not_due():
    faults = PODS.check(field(PODS, 5), [Pairing((2, 3, 4, 5)), Pairing((1,), "bye")])
    assert list(map(str, faults)) == ["⟦1⟧ has a bye that is not due.", "A bye is due to ⟦5⟧."]


def test_wins_then_the_toss_part_players_level_on_points():
    group = reported(PODS, field(PODS, 7), {1: 1, 2: 2, 3: 3, 4: 4}, {5: 1, 6: 2, 7: 3})
    group = with_entrant(
        with_entrant(group, 4, adjustment=Fraction(1, 2)), 1, active=False, disqualified=True
    )
    assert [row.entrant for row in PODS.standings(group).rows] == [5, 2, 3, 6, 4, 7, 1]
