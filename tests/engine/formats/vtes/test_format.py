import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from engine.errors import TooFew
from engine.formats.tables.seating import search
from engine.formats.vtes.format import Vtes
from engine.model import DrawRequest, Entrant, Match, Pairing
from engine.scoring.vtes import VtesSettings
from engine.scoring.vtes_outcomes import outcomes
from tests.engine.formats.duel_play import with_entrant
from tests.engine.formats.tables.seating import plain
from tests.engine.formats.tables.table_play import field, play, reported, tables

VTES = Vtes(VtesSettings())


@pytest.fixture
def searches(monkeypatch):
    """Notes each search, and keeps it short."""
    calls, plan = [], search.plan
    monkeypatch.setattr(search, "MOST_STEPS", 300_000)
    monkeypatch.setattr(search, "plan", lambda *arguments: calls.append(arguments) or plan(*arguments))
    return calls


def games(group):
    return Counter(player for match in group.matches if match.kind == "game" for player in match.seats)


def test_an_evening_is_planned_once_and_played_as_planned(searches):
    group, rounds = field(VTES, 22), []
    for _ in range(3):
        group, draw = play(VTES, group)
        rounds.append(tables(draw))
        assert "provably optimal" in str(draw.report[1])
    assert len(searches) == 1
    assert plain.vtes_figures(rounds) == pytest.approx([0, 0, 0.160349, 8, 0, 0, 0, 0.299985, 0], abs=1e-6)


def test_a_swap_by_hand_or_a_drop_has_the_rest_planned_again(searches):
    group, _ = play(VTES, field(VTES, 25))
    turned = group.matches[0]._replace(seats=group.matches[0].seats[::-1])
    play(VTES, replace(group, matches=(turned, *group.matches[1:])))
    assert searches[1][0][0][0] == turned.seats
    _, draw = play(VTES, with_entrant(group, 3, active=False))
    assert len(searches) == 3
    assert sorted(sum(tables(draw), ())) == [n for n in range(1, 26) if n != 3]


@pytest.mark.parametrize(("players", "rounds"), [(6, 4), (7, 5), (11, 4)])
def test_a_staggered_field_plays_equally_often(searches, players, rounds):
    group = field(VTES, players)
    assert f"{rounds} rounds to give each 3 games" in str(VTES.warning(players))
    for _ in range(group.rounds):
        group, draw = play(VTES, group)
        assert all("take turns" in str(p.reasons[0]) for p in draw.pairings if p.kind == "absent")
    assert games(group) == dict.fromkeys(range(1, players + 1), 3)


def test_a_field_that_shrinks_to_seven_stays_within_one_game(searches):
    group = with_entrant(play(VTES, field(VTES, 8))[0], 8, active=False)
    for _ in range(2):
        group, _ = play(VTES, group)
    assert {games(group)[player] for player in range(1, 8)} == {2, 3}


def test_a_weekly_league_seats_whoever_comes_and_tells_them_the_truth(searches):
    rng, group, earlier = random.Random(1), field(Vtes(VtesSettings(rounds=12)), 12), []
    for week in range(12):
        if week % 4 == 3:
            group = replace(group, entrants=(*group.entrants, Entrant(100 + week)))
        everybody, had = [e.id for e in group.entrants], games(group)
        away = frozenset(rng.sample(everybody, rng.randint(1, 7)))
        group, draw = play(VTES, group, away=away)
        assert sorted(player for p in draw.pairings for player in p.seats) == everybody
        seated = set(sum(tables(draw), ()))
        assert len(seated) == {6: 5, 7: 5, 11: 10}.get(here := len(everybody) - len(away), here)
        assert not seated & away
        assert all(had[out] >= had[p] for out in set(everybody) - away - seated for p in seated)
        for pairing in draw.pairings[: len(tables(draw))]:
            for seat, (player, reason) in enumerate(
                zip(pairing.seats, map(str, pairing.reasons), strict=True)
            ):
                mine = [table for table in earlier if player in table]
                known = {other for table in mine for other in table} & set(pairing.seats) - {player}
                assert {other for other in everybody if f"⟦{other}⟧" in reason} == known
                assert ("You have had this seat" in reason) == any(t.index(player) == seat for t in mine)
                prey = (*pairing.seats, pairing.seats[0])[seat + 1]
                assert ("been your prey" in reason) == any(
                    t[t.index(player) + 1 - len(t)] == prey for t in mine
                )
        earlier += tables(draw)


def test_the_report_says_when_criterion_1_cannot_be_met():
    assert "Criterion 1 cannot be met" in str(play(VTES, field(VTES, 4))[1].report[2])
    assert "same prey again" in str(VTES.warning(4))
    assert not any(
        "Criterion 1" in str(line) for line in play(VTES, field(Vtes(VtesSettings(rounds=2)), 4))[1].report
    )


def test_three_players_are_too_few():
    with pytest.raises(TooFew):
        VTES.draw(field(VTES, 4), DrawRequest(1, 0, absent=frozenset({1})))


def test_check_lists_what_a_hand_made_draw_breaks():
    group = replace(field(VTES, 20), round=1, matches=(Match(1, (1, 2, 3, 4, 5)),))
    faults = VTES.check(group, [Pairing((6, 1, 2, 7)), Pairing((7, 8, 3))])
    assert list(map(str, faults)) == [
        "⟦7⟧ is seated twice.",
        "Table 2 has 3 seats; it must have from 4 to 5.",
        "⟦1⟧ has had ⟦2⟧ as prey before, which criterion 1 forbids.",
        "⟦1⟧ and ⟦2⟧ have already shared a table once.",
        "⟦3⟧ has already had seat 3 once.",
    ]
    fours = [Pairing(tuple(range(first, first + 4))) for first in range(1, 21, 4)]
    assert list(map(str, VTES.check(field(VTES, 20), fours))) == [
        "The tables for 20 players should be 4 of 5."
    ]


@pytest.mark.parametrize("tiebreaks", ["gw, vp, tp", "TP, gw"])
def test_standings_agree_with_a_plain_count(tiebreaks):
    rng, vtes = random.Random(2), Vtes(VtesSettings(tiebreaks=tiebreaks, rounds=4))
    totals = {player: Counter() for player in range(1, 19)}
    played = []
    for table in (table for _ in range(4) for table in plain.random_round(rng, totals)):
        vps = [Fraction(half, 2) for half in rng.choice(sorted(outcomes(len(table), True)))]
        played.append(dict(zip(table, vps, strict=True)))
        awards = [60, 48, 36, 24, 12] if len(table) == 5 else [60, 48, 24, 12]
        for player, vp in played[-1].items():
            mine = [award for award, other in zip(awards, sorted(vps)[::-1], strict=True) if other == vp]
            totals[player].update(gw=vp >= 2 and mine == [60], vp=vp, tp=Fraction(sum(mine), len(mine)))
    group = with_entrant(reported(vtes, field(vtes, 18), *played), 4, adjustment=Fraction(-1, 10))
    totals[4][vtes.settings.tiebreaks[0]] -= Fraction(1, 10)
    rows = vtes.standings(group).rows
    assert all(row.values == tuple(totals[row.entrant][c] for c in vtes.settings.tiebreaks) for row in rows)
    assert [row.values for row in rows] == sorted((row.values for row in rows), reverse=True)


def test_the_toss_parts_only_ties_that_touch_the_top_five_and_the_disqualified_come_last():
    group = reported(VTES, field(VTES, 12), {1: 4, 2: 0, 3: 0, 4: 0}, {5: 4, 6: 0, 7: 0, 8: 0})
    rows = VTES.standings(with_entrant(group, 1, active=False, disqualified=True)).rows
    assert [row.rank for row in rows] == [1, 2, 3, 4, 5, 6, 7, 8, 8, 8, 8, 12]
    assert [row.entrant for row in rows[:7]] == [5, 3, 6, 4, 7, 2, 8]
    assert rows[-1].entrant == 1


def test_standings_can_be_hidden():
    assert Vtes(VtesSettings(hide_standings=True)).standings(field(VTES, 8)).hidden
    assert not VTES.standings(field(VTES, 8)).hidden
