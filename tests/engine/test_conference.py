from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, count
from random import Random

import pytest
from pydantic import ValidationError

from engine.errors import Refusal, TooFew
from engine.formats.conference.divisions import Conference, ConferenceSettings
from engine.model import Entrant, Stage
from tests.engine.diamond_rules import check_diamond
from tests.engine.duel_play import (
    FORFEIT,
    WALKOVER,
    any_result,
    decided,
    drawn,
    favourite,
    field,
    group_of,
    substituted,
    with_entrant,
)

FEEDER = 99


def conference(size=4, **settings):
    return Conference(ConferenceSettings(league_size=size, **settings))


def season(rules, layout, entrants, decide=favourite, number=1):
    groups = [group_of(plan, layout.rounds, entrants) for plan in layout.groups]
    for _ in range(layout.rounds):
        groups[-1] = decided(drawn(rules.rules("feeder"), groups[-1]), decide)
    return Stage(number, tuple(replace(decided(group, decide), round=layout.rounds) for group in groups))


def first_season(rules, players, decide=favourite):
    return season(rules, rules.start(field(players), None, 0), field(players), decide)


def levels(layout):
    return {e: FEEDER if p.format == "feeder" else p.division for p in layout.groups for e in p.entrants}


def marks(rules, stage):
    return {row.entrant: row.zone for table in rules.tables(stage) for row in table.rows if row.zone}


def changed(stage, index, change):
    return replace(stage, groups=tuple(change(g) if at == index else g for at, g in enumerate(stage.groups)))


def check_layout(layout, size, expected):
    *leagues, feeder = layout.groups
    assert sorted(e for plan in layout.groups for e in plan.entrants) == sorted(expected)
    assert len({plan.name for plan in layout.groups}) == len(layout.groups)
    widths = Counter(plan.division for plan in leagues)
    assert [*widths, feeder.division] == list(range(1, len(widths) + 2))
    check_diamond(list(widths.values()))
    assert feeder.format == "feeder"
    assert len(feeder.entrants) >= min(4, len(expected))
    for plan in leagues:
        assert (len(plan.entrants), len(plan.fixtures)) == (size, layout.rounds)
        games = [sorted(p.seats) for one in plan.fixtures for p in one if p.kind == "game"]
        assert sorted(map(tuple, games)) == list(combinations(sorted(plan.entrants), 2))


def forfeited_last_three(stage):
    idle = set()
    for group in stage.groups:
        for e in group.entrants:
            own = [
                m.result.places[m.seats.index(e.id)] for m in group.matches if m.result and e.id in m.seats
            ]
            if own[-3:] == [0, 0, 0]:
                idle.add(e.id)
    return idle


@pytest.mark.parametrize("seed", range(25))
def test_ten_seasons_of_joins_drops_and_results(seed):
    random, ids = Random(seed), count(1)
    size = random.randint(3, 8)
    rules = conference(size, score="KOs", void_drops=seed % 2)
    entrants = [Entrant(next(ids), lot=random.getrandbits(30)) for _ in range(random.randint(8, 90))]
    layout = rules.start(entrants, None, seed)
    check_layout(layout, size, [e.id for e in entrants])
    for number in range(1, 11):
        stage = season(rules, layout, entrants, lambda _: any_result(random, 0.3), number)
        gone = {e.id for e in entrants if random.random() < 0.08}
        joiners = [
            Entrant(next(ids), joined=(number, random.randint(1, layout.rounds)))
            for _ in range(random.randint(2, 16))
        ]
        groups = [
            replace(g, entrants=tuple(replace(e, active=e.id not in gone) for e in g.entrants))
            for g in stage.groups
        ]
        groups[-1] = replace(groups[-1], entrants=(*groups[-1].entrants, *joiners[1:]))
        stage = Stage(number, tuple(groups))
        entrants = [e for e in entrants if e.id not in gone] + joiners
        before = levels(layout) | {e.id: FEEDER for e in joiners[1:]}

        layout = rules.follow(stage, entrants, None, seed)
        assert layout.groups == rules.follow(stage, entrants[::-1], None, seed).groups
        assert set(layout.inactive) == forfeited_last_three(stage) - gone
        entrants = [e for e in entrants if e.id not in layout.inactive]
        check_layout(layout, size, [e.id for e in entrants])
        after, marked = levels(layout), marks(rules, stage)
        recent = [e.id for e in joiners if e.joined[1] >= layout.rounds - 1 and e.id not in marked]
        assert all(after[entrant] == FEEDER for entrant in recent)
        assert len(layout.groups[-1].entrants) < max(4, len(recent)) + size
        assert dict(layout.moves) == {
            e: "up" if after[e] < before[e] else "down" for e in after if before.get(e, after[e]) != after[e]
        }


@pytest.mark.parametrize("seed", range(25))
def test_a_steady_field_moves_exactly_as_the_tables_marked(seed):
    random = Random(seed)
    rules = conference(random.randint(3, 6), score="KOs", inactive_after=0)
    entrants = field(random.randint(10, 100))
    layout = rules.start(entrants, None, seed)
    for number in range(1, 11):
        stage = season(rules, layout, entrants, lambda _: any_result(random), number)
        widths = list(Counter(group.division for group in stage.groups).values())
        before = {e: plan.division for plan in layout.groups for e in plan.entrants}
        layout = rules.follow(stage, entrants, None, seed)
        marked = marks(rules, stage)
        assert dict(layout.moves) == marked
        assert len(marked) == 2 * sum(map(max, widths, widths[1:]))
        for plan in layout.groups:
            step = {"up": -1, "down": 1, None: 0}
            assert all(before[e] + step[marked.get(e)] == plan.division for e in plan.entrants)


def test_places_that_do_not_divide_evenly_go_by_points_then_score():
    random, rules = Random(6), conference(4, score="KOs")
    for _ in range(30):
        stage = first_season(rules, 36, lambda _: any_result(random))
        third = Stage(1, tuple(group for group in stage.groups if group.division == 3))
        fourth = Stage(1, tuple(group for group in stage.groups if group.division == 4))
        assert (len(third.groups), len(fourth.groups)) == (3, 2)
        tables = rules.tables(fourth)
        assert tables == rules.tables(stage)[-3:-1]
        assert [table.rows[0].zone for table in tables] == ["up", "up"]
        seconds = {table.rows[1].zone: table.rows[1].values[:2] for table in tables}
        assert seconds["up"] >= seconds[""]


def test_a_first_season_goes_by_rating_and_then_by_lot():
    entrants = [Entrant(n, lot=-n) for n in range(1, 8)] + [Entrant(8, rating=1, lot=5)]
    layout = conference().start(entrants, None, 0)
    assert [(plan.name, plan.entrants) for plan in layout.groups] == [
        ("Division 1", (8, 7, 6, 5)),
        ("Feeder", (4, 3, 2, 1)),
    ]
    assert (layout.name, layout.rounds, layout.notes) == ("Season 1", 3, ())


def test_too_few_for_a_league_play_in_the_feeder_and_are_told_so():
    rules = conference()
    layout = rules.start(field(7), None, 0)
    assert [(plan.format, plan.division, plan.up) for plan in layout.groups] == [("feeder", 1, 0)]
    assert "It takes 8 players" in layout.notes[0]
    late = [Entrant(n, joined=(1, 3)) for n in range(8, 13)]
    layout = rules.follow(first_season(rules, 3), field(3) + late, None, 0)
    assert "Without the newcomers" in layout.notes[0]


def test_growth_pulls_people_up_and_a_renumbered_feeder_is_no_move():
    rules = conference()
    stage = first_season(rules, 8)
    layout = rules.follow(stage, field(12), None, 0)
    assert [plan.division for plan in layout.groups] == [1, 2, 3]
    assert dict(layout.moves) == {4: "down", 5: "up", 6: "up", 7: "up", 8: "up"}
    assert marks(rules, stage) == {4: "down", 5: "up"}
    late = [Entrant(n, joined=(1, 3)) for n in (9, 10)]
    layout = rules.follow(first_season(rules, 10), field(8) + late + field(12)[10:], None, 0)
    assert layout.groups[-1].division == 3
    assert {9, 10} <= set(layout.groups[-1].entrants) - set(dict(layout.moves))


def test_a_vacancy_reprieves_the_relegated_first():
    rules = conference()
    layout = rules.follow(first_season(rules, 9), [e for e in field(9) if e.id != 2], None, 0)
    assert 4 in layout.groups[0].entrants
    assert [zone for _, zone in layout.moves] == ["up"]


def test_a_recent_player_keeps_a_promotion_that_they_won():
    rules = conference()
    entrants = [replace(e, joined=(1, 2)) if e.id > 4 else e for e in field(8)]
    assert levels(rules.follow(first_season(rules, 8), entrants, None, 0))[5] == 1


def test_a_substitute_takes_the_place_that_they_earned():
    rules = conference()
    stage = first_season(rules, 8, lambda match: None if 2 in match.seats else favourite(match))
    stage = changed(
        stage, 0, lambda g: decided(substituted(g, 2, 9), lambda m: [WALKOVER, FORFEIT][m.seats.index(9)])
    )
    assert marks(rules, stage) == {4: "down", 5: "up"}
    entrants = [*(e for e in field(8) if e.id != 2), Entrant(9, joined=(1, 3))]
    assert rules.follow(stage, entrants, None, 0).groups[0].entrants == (9, 1, 3, 5)


def test_someone_who_rejoined_through_the_feeder_is_placed_once():
    rules = conference()
    stage = changed(first_season(rules, 8), 1, lambda g: replace(g, entrants=(*g.entrants, Entrant(1))))
    layout = rules.follow(stage, field(8), None, 0)
    check_layout(layout, 4, range(1, 9))
    assert levels(layout)[1] == FEEDER


def test_adjustments_and_disqualifications_move_the_marks():
    rules = conference()
    stage = first_season(rules, 8)
    assert 2 in marks(rules, changed(stage, 0, lambda g: with_entrant(g, 2, adjustment=Fraction(-9, 2))))
    assert 1 in marks(rules, changed(stage, 0, lambda g: with_entrant(g, 1, disqualified=True)))


def test_staff_can_place_players_in_any_season():
    rules, wishes = conference(), {1: 7, 12: 1}
    entrants = [replace(e, division=wishes.get(e.id)) for e in field(12)]
    for layout in (rules.start(entrants, None, 0), rules.follow(first_season(rules, 12), entrants, None, 0)):
        check_layout(layout, 4, range(1, 13))
        assert (levels(layout)[1], levels(layout)[12]) == (FEEDER, 1)
    crowded = rules.start([replace(e, division=1) for e in field(12)], None, 0)
    check_layout(crowded, 4, range(1, 13))
    assert "⟦9⟧ and 3 others" in crowded.notes[0]


def test_seasons_go_on_until_the_last():
    assert [conference(seasons=2, break_dates=3).rest_after(stage) for stage in (1, 2)] == [3, None]
    assert (conference().rest_after(500), conference().admit(4)) == (1, "feeder")


def test_sizes_that_make_no_sense_are_refused():
    with pytest.raises(TooFew):
        conference().start(field(1), None, 0)
    with pytest.raises(Refusal, match="at most 10,000"):
        conference().start(field(10_001), None, 0)
    for size, legs in [(2, 1), (65, 1), (64, 4)]:
        with pytest.raises(ValidationError):
            conference(size, legs=legs)
