"""Standings with penalties, against the standings without them, changed and sorted by hand."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from engine.errors import Refusal
from engine.formats.feeder import Feeder
from engine.formats.pods.format import Pods
from engine.formats.round_robin.format import RoundRobin
from engine.formats.swiss.format import Swiss
from engine.formats.swiss.settings import TIEBREAKS
from engine.model import Group, Match, Result
from engine.registry import FORMATS
from engine.scoring.pods import PodSettings
from engine.standings.columns import columns_of, label, named
from engine.standings.penalties import with_penalties
from tests.engine.formats import duel_play
from tests.engine.formats.duel_play import plan_of
from tests.engine.prospects.positions import laid_out
from tests.engine.standings import random_groups

AMOUNTS = [-30, -2, -1, -1, Fraction(-1, 2), Fraction(-7, 100), Fraction(1, 4), 1]
AMONG_THE_LEVEL = ("head-to-head points", "direct encounter")


def pods(random):
    rules = Pods(
        PodSettings(wins_break_ties=random.random() < 0.7, win_rate_breaks_ties=random.random() < 0.7)
    )
    return random_groups.any_rounds(random, rules, 4, random_groups.table_result(4), ["bye"], most=4)


def swiss(random):
    order = random_groups.some_of(random, TIEBREAKS)[:4]
    rules = plan_of("swiss", **random_groups.worth(random), tiebreaks=order).stage(1).format
    return random_groups.any_rounds(random, rules, 2, duel_play.any_result, ["bye", "half-bye"], most=4)


def boards(random):
    def result(random):
        made = random.randrange(5)
        places = (1, 1) if made == 2 else (1, 2) if made > 2 else (2, 1)
        return Result(places, (Fraction(made, 2), Fraction(4 - made, 2)))

    rules = plan_of(random.choice(["swiss", "round-robin", "feeder"]), boards=2).stage(1).format
    return random_groups.any_rounds(random, rules, 2, result, [], most=4)


def with_some(random, group, keys):
    """Also under keys that take none, as an edited file could have them."""

    def some():
        return tuple((key, random.choice(AMOUNTS)) for key in (*keys, "", "luck") if random.random() < 0.25)

    entrants = (
        replace(
            e, penalties=some(), adjustment=random.choice([0, 0, 0, -1]), disqualified=random.random() < 0.1
        )
        for e in group.entrants
    )
    return replace(group, entrants=tuple(entrants))


def among_the_level(rules, group, before, column):
    """Those who are level so far are made the only ones with their points, and the format compares them."""
    levels = sorted({tuple(values) for values in before.values()})
    name = "direct-encounter" if isinstance(rules, Swiss) else "head to head"
    alone = type(rules)(rules.settings.model_copy(update={"tiebreaks": (name,)}))
    plain = replace(group, entrants=tuple(replace(e, penalties=(), adjustment=0) for e in group.entrants))
    points = {row.entrant: row.values[0] for row in alone.standings(plain).rows}
    apart = (replace(e, adjustment=levels.index(tuple(before[e.id])) - points[e.id]) for e in plain.entrants)
    table = alone.standings(replace(plain, entrants=tuple(apart)))
    assert table.columns[1] == column
    return {row.entrant: row.values[1] for row in table.rows}


def by_hand(rules, group):
    plain = rules.standings(replace(group, entrants=tuple(replace(e, penalties=()) for e in group.entrants)))
    values = {row.entrant: [] for row in plain.rows}
    own = {e.id: dict(e.penalties) for e in group.entrants}
    for at, column in enumerate(plain.columns):
        figures = {row.entrant: row.values[at] for row in plain.rows}
        if str(column.name) in AMONG_THE_LEVEL:
            figures = among_the_level(rules, group, values, column)
        elif column.key not in ("", "points"):
            figures = {each: figure + own[each].get(column.key, 0) for each, figure in figures.items()}
        for each, figure in figures.items():
            values[each].append(figure)
    return plain, {each: tuple(figures) for each, figures in values.items()}


@pytest.mark.parametrize(
    "event", [swiss, boards, random_groups.feeder, random_groups.round_robin, pods, random_groups.vtes]
)
@pytest.mark.more
def test_each_figure_moves_by_its_penalty_and_the_ranking_follows(event):
    reordered = 0
    for seed in range(150):
        rules, group = event(random := Random(seed))
        keys = {column.key for column in columns_of(rules)} | {"direct-encounter"}
        group = with_some(random, group, sorted(keys - {""}))
        table, (plain, due) = rules.standings(group), by_hand(rules, group)
        assert {row.entrant: row.values for row in table.rows} == due, seed
        entrants, by_lot = {e.id: e for e in group.entrants}, not isinstance(rules, Feeder)
        ranks = [
            (entrants[row.entrant].disqualified, [-v for v in row.values], entrants[row.entrant].lot * by_lot)
            for row in table.rows
        ]
        assert ranks == sorted(ranks), seed
        reordered += [row.entrant for row in table.rows] != [row.entrant for row in plain.rows]
        for row in table.rows:
            explained = with_penalties(rules.explain(group, table, row.entrant), group, table, row.entrant)
            for value, working in zip(row.values, explained.workings, strict=True):
                total = Fraction(sum(term.value for term in working.terms), working.divisor)
                assert total + working.afterwards == value, seed
    assert reordered > 10


@pytest.mark.parametrize("event", [random_groups.knockout, random_groups.vtes_final])
def test_where_only_staffs_points_can_change_a_penalty_from_a_file_counts_for_nothing(event):
    for seed in range(40):
        rules, group = event(random := Random(seed))
        group = with_some(random, group, ["points", "vp", "wins"])
        assert rules.standings(group) == by_hand(rules, group)[0]


def test_groups_and_leagues_are_compared_by_the_penalised_score():
    rules = (
        plan_of("round-robin", score="Goals", tiebreaks=["score difference", "score made"]).stage(1).format
    )
    assert isinstance(rules, RoundRobin)
    group = Group(
        rules.name, tuple(duel_play.field(2)), (Match(1, (1, 2), result=Result((1, 2), (5, 1))),), 1, 1
    )
    for key, rates in (("score-made", (2, 4, 3)), ("score-difference", (2, 2, 5)), ("wins", (2, 4, 5))):
        assert rules.rates(duel_play.with_entrant(group, 1, penalties=((key, -2),)))[1] == rates


def test_a_penalty_on_the_score_decides_which_league_takes_a_spare_promotion_place():
    plan = plan_of("conference", league_size=3, score="Goals")
    stage = plan.stage(1)
    groups = [
        duel_play.decided(replace(group, round=group.rounds), lambda _: Result((1, 1), (3, 3)))
        for group in laid_out(Random(1), plan, 13)
        if group.division == 2
    ]

    def promoted(groups):
        return [row.entrant for table in stage.standings(groups) for row in table.rows if row.zone == "up"]

    groups = [replace(group, up=1) for group in groups]
    (first,) = promoted(groups)
    (own,) = [group for group in groups if any(e.id == first for e in group.entrants)]
    docked = replace(own, entrants=tuple(replace(e, penalties=(("score-made", -1),)) for e in own.entrants))
    (second,) = promoted([docked if group is own else group for group in groups])
    assert second not in {e.id for e in own.entrants}


def stages_of(name):
    cut = {"cut": 4} if "cut" in FORMATS[name].settings.model_fields else {}
    return [rules for stage in plan_of(name, **cut).stages for rules in (stage.format, *stage.other_formats)]


@pytest.mark.parametrize("name", sorted(FORMATS.keys() - {"ladder"}))
def test_every_format_has_a_column_to_add_to_and_reads_each_of_its_names(name):
    for rules in stages_of(name):
        columns = columns_of(rules)
        assert any(column.key for column in columns)
        for column in (each for each in columns if each.key):
            for typed in (column.key, label(column), str(column.name).upper(), str(column.short)):
                assert named(columns, typed) == column


def test_the_stored_keys_stay_as_they_are():
    def keys(name, **settings):
        return [column.key for column in columns_of(plan_of(name, **settings).stage(1).format)]

    league = ["score made", "score difference", "head to head", "wins"]
    assert keys("vtes") == ["gw", "vp", "tp"]
    assert keys("pods", win_rate_breaks_ties=True) == ["points", "wins", "win-rate"]
    assert keys("round-robin", score="KOs", tiebreaks=league) == [
        "points",
        "score-made",
        "score-difference",
        "",
        "wins",
    ]
    assert keys("swiss", boards=2, tiebreaks=TIEBREAKS)[1:] == [
        name * (name != "direct-encounter") for name in TIEBREAKS
    ]


@pytest.mark.parametrize(
    ("name", "settings", "typed", "key"),
    [
        *[("vtes", {}, typed, "vp") for typed in ("VP", "vps", "VP's", " Victory  Points ", "victory")],
        *[("vtes", {}, typed, "gw") for typed in ("game win", "wins", "GWs")],
        ("swiss", {"tiebreaks": "buchholz-cut1, buchholz"}, "Buchholz", "buchholz"),
        ("swiss", {"tiebreaks": "buchholz-cut1, buchholz"}, "buchholz cut 1", "buchholz-cut1"),
        ("swiss", {"tiebreaks": "match-win, game-win"}, "omw", "match-win"),
        (
            "round-robin",
            {"score": "Goals", "tiebreaks": "score difference, score made"},
            "goals",
            "score-made",
        ),
        (
            "round-robin",
            {"score": "Goals", "tiebreaks": "score difference"},
            "goal difference",
            "score-difference",
        ),
        ("round-robin", {"score": "Goals", "tiebreaks": "score difference"}, "GD", "score-difference"),
        ("feeder", {"score": "Points"}, "points", "points"),
        ("feeder", {"score": "Points"}, "points made", "score-made"),
        ("feeder", {"score": "⚽"}, "⚽", "score-made"),
    ],
)
def test_what_people_type(name, settings, typed, key):
    assert named(columns_of(plan_of(name, **settings).stage(1).format), typed).key == key


@pytest.mark.parametrize(
    ("typed", "words"), [("points", "could be"), ("?!", "no column"), ("blood", "no column")]
)
def test_a_guess_is_never_made_between_columns(typed, words):
    with pytest.raises(Refusal, match=words):
        named(columns_of(plan_of("vtes").stage(1).format), typed)
