import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
from pydantic import ValidationError

from engine.errors import Refusal, TooFew
from engine.formats.conference.divisions import ConferenceSettings
from engine.formats.round_robin.format import RoundRobin
from engine.formats.round_robin.settings import RoundRobinSettings
from engine.model import Group, Match, Result
from engine.plan import SoFar
from engine.registry import FORMATS
from engine.scoring.base import Scores
from tests.engine.formats.duel_play import (
    FORFEIT,
    WALKOVER,
    WIN,
    any_result,
    decided,
    favourite,
    field,
    order,
    started,
    substituted,
    with_entrant,
)


def league(**settings):
    return RoundRobin(RoundRobinSettings(**settings))


def ids(players):
    return range(1, players + 1)


def fixtures_of(rules, players, seed=0):
    return rules.lay_out(ids(players), seed).groups[0].fixtures


def test_the_seed_alone_decides_the_fixtures():
    assert fixtures_of(league(), 8, 1) == fixtures_of(league(), 8, 1) != fixtures_of(league(), 8, 2)
    assert league().lay_out(ids(8)[::-1], 1).groups[0].fixtures == fixtures_of(league(), 8, 1)


def test_a_rest_earns_nothing():
    rules = league()
    group = replace(started(rules, field(5)), round=5)
    byes = [match for match in group.matches if match.kind == "bye"]
    assert sorted(match.seats[0] for match in byes) == [1, 2, 3, 4, 5]
    assert {rules.points(match) for match in byes} == {(0,)}
    assert {row.values[0] for row in rules.standings(group).rows} == {0}


@pytest.mark.parametrize("rule", ["alternate", "ring"])
@pytest.mark.parametrize("players", [2, 7, 8, 10])
def test_reasons_tell_the_truth(rule, players):
    courts = [f"C{number}" for number in range(players // 2)]
    rounds = fixtures_of(league(sides="Home, Away", side_rule=rule, courts=courts, legs=2), players)
    for leg in (0, 1):
        games = [p for one in rounds[leg * len(rounds) // 2 :][: len(rounds) // 2] for p in one if p.label]
        assert len(games) == players * (players - 1) // 2
        visits = Counter((seat, game.label) for game in games for seat in game.seats)
        last, repeats = {}, Counter()
        for game in games:
            for side, (seat, reason) in enumerate(zip(game.seats, map(str, game.reasons), strict=True)):
                assert f"You are {('Home', 'Away')[side]}:" in reason
                assert re.search(rf"you have {game.label} {visits[seat, game.label]} times? in", reason)
                if rule == "alternate" and not leg:
                    assert ("only repeat" in reason) == (last.get(seat) == side)
                    repeats[seat] += "only repeat" in reason
                    assert repeats[seat] <= 1
            last |= {seat: side for side, seat in enumerate(game.seats)}


def test_too_few_or_too_many_courts_are_announced():
    layout = league(courts="North, South").lay_out(ids(8), 0)
    assert str(layout.notes[0]) == "A round has 4 matches. 2 of them have no court."
    assert [pairing.label for pairing in layout.groups[0].fixtures[0]] == ["North", "South", "", ""]
    assert "South unused" in str(league(courts="North, South").lay_out(ids(3), 0).notes[0])
    assert league(courts="North, South").lay_out(ids(5), 0).notes == ()


def slow_values(group, tiebreaks):
    def total(player, figure, among=None):
        return sum(
            figure(match.result, match.seats.index(player))
            for match in group.matches
            if match.result and player in match.seats and (among is None or set(match.seats) <= among)
        )

    def points(result, seat):
        return 1 if result.places == (1, 1) else 3 * (result.places[seat] == 1)

    figures = {
        "head to head": points,
        "wins": lambda result, seat: points(result, seat) == 3,
        "score made": lambda result, seat: (result.scores or (0, 0))[seat],
        "score difference": lambda result, seat: 2 * (result.scores or (0, 0))[seat] - sum(result.scores),
    }
    values = {e.id: (total(e.id, points) + e.adjustment,) for e in group.entrants}
    for name in tiebreaks:
        level = {p: {q for q in values if values[q] == values[p]} for p in values}
        values = {
            p: (*values[p], total(p, figures[name], level[p] if name == "head to head" else None))
            for p in values
        }
    return values


def test_standings_agree_with_a_slow_count_under_any_tiebreaks():
    random = Random(1)
    for seed in range(200):
        names = random.sample(["score made", "score difference", "head to head", "wins"], random.randrange(5))
        rules = league(score="Goals", win_points=3, tiebreaks=names, legs=random.randint(1, 2))
        entrants = [
            replace(e, lot=random.random(), adjustment=random.choice([0, 0, 0, -1, Fraction(1, 2)]))
            for e in field(random.randint(2, 9))
        ]
        group = decided(started(rules, entrants, seed), lambda _: random.choice([None, any_result(random)]))
        values, table = slow_values(group, names), rules.standings(group)
        assert {row.entrant: row.values for row in table.rows} == values
        assert order(table) == [
            e.id for e in sorted(entrants, key=lambda e: ([-v for v in values[e.id]], e.lot))
        ]
        assert len(table.columns) == len(names) + 1


def test_head_to_head_can_outrank_the_score():
    results = {(1, 2): (0, 1), (1, 3): (9, 0), (2, 4): (0, 1), (3, 4): (0, 1)}
    entries = {Match(1, seats): Scores(dict(zip(seats, s, strict=True))) for seats, s in results.items()}
    matches = tuple(m._replace(result=league(score="G").result(m, entry)) for m, entry in entries.items())
    group = Group("round-robin", tuple(field(4)), matches)
    assert order(league(score="G").standings(group)) == [4, 1, 2, 3]
    assert order(league(score="G", tiebreaks="Head-to-head, score made").standings(group)) == [4, 2, 1, 3]


def test_without_a_score_its_columns_are_left_out():
    table = league().standings(started(league(), field(4)))
    assert [str(column.short) for column in table.columns] == ["Pts", "H2H", "Wins"]


def test_the_disqualified_come_last():
    group = with_entrant(decided(started(league(), field(4)), favourite), 1, active=False, disqualified=True)
    assert order(league().standings(group)) == [2, 3, 4, 1]


@pytest.mark.parametrize(("void", "played", "counted"), [(True, 1, 0), (True, 2, 4), (False, 1, 4)])
def test_a_drop_is_voided_only_under_half_and_only_if_asked(void, played, counted):
    matches = tuple(Match(n, (1, n + 1), result=WIN if n <= played else FORFEIT) for n in range(1, 5))
    group = with_entrant(Group("round-robin", tuple(field(5)), matches), 1, active=False)
    assert sum(row.values[0] for row in league(void_drops=void).standings(group).rows) == 2 * counted


def test_the_results_of_someone_replaced_are_not_voided():
    rules = league(void_drops=True)
    group = decided(started(rules, field(6)), lambda match: favourite(match) if match.round == 1 else None)
    group = decided(substituted(group, 1, 7), favourite)
    points = {row.entrant: row.values[0] for row in rules.standings(group).rows}
    assert (points[1], points[7], sum(points.values())) == (2, 0, 30)


def test_a_game_played_early_counts_at_once():
    group = Group("round-robin", tuple(field(2)), (Match(3, (2, 1), result=WALKOVER),), 3, 1)
    assert league().standings(group).rows[0][:3] == (2, 1, (2, 0, 1))
    assert league().points(Match(1, (1, 2), result=Result((1, 1)))) == (1, 1)


def test_the_cut_takes_the_best_who_are_left():
    plan = FORMATS["round-robin"].plan(RoundRobinSettings(cut=4, third_place=True))
    group = decided(started(plan.stage(1).format, field(6)), favourite)

    def cut(entrants):
        return plan.lay_out(SoFar(tuple(entrants), 1, (group,)), 0)

    layout = cut(e for e in field(6) if e.id != 2)
    assert (str(layout.name), layout.rounds, layout.groups[0].entrants) == ("Top 4", 2, (1, 3, 4, 5))
    assert plan.stage(2).rules(layout.groups[0].format).settings.third_place
    assert str(cut(field(3)).name) == "Top 3"
    assert (plan.after(1).rest, plan.after(2)) == (0, None)
    assert FORMATS["round-robin"].plan(RoundRobinSettings()).after(1) is None
    with pytest.raises(TooFew):
        cut(field(1))


def test_late_entries_and_overlong_seasons_are_refused():
    with pytest.raises(Refusal, match="substitute"):
        league().admit()
    assert "252 rounds" in str(league(legs=4).warning(64))
    with pytest.raises(Refusal, match="252 rounds"):
        league(legs=4).lay_out(ids(64), 0)


@pytest.mark.parametrize(
    "settings",
    [
        {"sides": "Home"},
        {"sides": "Home, home"},
        {"sides": "Home, \u200b"},
        {"courts": "A, B, A"},
        {"courts": ",".join(map(str, range(33)))},
        {"tiebreaks": "wins, wins"},
        {"tiebreaks": "luck"},
        {"legs": 0},
        {"cut": 1},
    ],
)
def test_settings_that_make_no_sense_are_refused(settings):
    with pytest.raises(ValidationError):
        RoundRobinSettings(**settings)


@pytest.mark.parametrize("model", [RoundRobinSettings, ConferenceSettings])
def test_settings_survive_storage_and_describe_themselves(model):
    settings = model(sides="White, Black", courts="1, 2", tiebreaks="wins", draw_points="½")
    assert model.model_validate_json(settings.model_dump_json()) == settings
    assert all(0 < len(info.description) <= 70 for info in model.model_fields.values())
