from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, count
from random import Random

import pytest
from pydantic import ValidationError

from engine.errors import Refusal, TooFew
from engine.formats.conference.divisions import ConferenceSettings
from engine.model import Entrant
from engine.plan import SoFar
from engine.registry import FORMATS
from tests.engine.formats.conference.diamond_rules import check_diamond
from tests.engine.formats.duel_play import (
    FORFEIT,
    WALKOVER,
    any_result,
    decided,
    drawn,
    favourite,
    field,
    group_of,
    start,
    substituted,
    with_entrant,
)

FEEDER = 99


def conference(size=4, **settings):
    return FORMATS["conference"].plan(ConferenceSettings(league_size=size, **settings))


def follow(plan, played, entrants, seed=0):
    return plan.lay_out(replace(played, entrants=tuple(entrants)), seed)


def tables_of(plan, played):
    return plan.stage(played.stages).standings(played.groups)


def season(plan, layout, entrants, decide=favourite, number=1):
    groups = [group_of(part, layout.rounds, entrants) for part in layout.groups]
    for _ in range(layout.rounds):
        groups[-1] = decided(drawn(plan.stage(number).rules("feeder"), groups[-1]), decide)
    return SoFar((), number, tuple(replace(decided(group, decide), round=layout.rounds) for group in groups))


def first_season(plan, players, decide=favourite):
    return season(plan, start(plan, field(players)), field(players), decide)


def levels(layout):
    return {e: FEEDER if p.format == "feeder" else p.division for p in layout.groups for e in p.entrants}


def marks(plan, played):
    return {row.entrant: row.zone for table in tables_of(plan, played) for row in table.rows if row.zone}


def changed(played, index, change):
    return replace(
        played, groups=tuple(change(g) if at == index else g for at, g in enumerate(played.groups))
    )


def check_layout(layout, size, expected):
    *leagues, feeder = layout.groups
    assert sorted(e for part in layout.groups for e in part.entrants) == sorted(expected)
    assert len({str(part.name) for part in layout.groups}) == len(layout.groups)
    widths = Counter(part.division for part in leagues)
    assert [*widths, feeder.division] == list(range(1, len(widths) + 2))
    check_diamond(list(widths.values()))
    assert feeder.format == "feeder"
    assert len(feeder.entrants) >= min(4, len(expected))
    for part in leagues:
        assert (len(part.entrants), len(part.fixtures)) == (size, layout.rounds)
        games = [sorted(p.seats) for one in part.fixtures for p in one if p.kind == "game"]
        assert sorted(map(tuple, games)) == list(combinations(sorted(part.entrants), 2))


def forfeited_last_three(played):
    idle = set()
    for group in played.groups:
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
    plan = conference(size, score="KOs", void_drops=seed % 2)
    entrants = [Entrant(next(ids), lot=random.getrandbits(30)) for _ in range(random.randint(8, 90))]
    layout = start(plan, entrants, seed)
    check_layout(layout, size, [e.id for e in entrants])
    for number in range(1, 11):
        played = season(plan, layout, entrants, lambda _: any_result(random, 0.3), number)
        gone = {e.id for e in entrants if random.random() < 0.08}
        joiners = [
            Entrant(next(ids), joined=(number, random.randint(1, layout.rounds)))
            for _ in range(random.randint(2, 16))
        ]
        groups = [
            replace(g, entrants=tuple(replace(e, active=e.id not in gone) for e in g.entrants))
            for g in played.groups
        ]
        groups[-1] = replace(groups[-1], entrants=(*groups[-1].entrants, *joiners[1:]))
        played = SoFar((), number, tuple(groups))
        entrants = [e for e in entrants if e.id not in gone] + joiners
        before = levels(layout) | {e.id: FEEDER for e in joiners[1:]}

        layout = follow(plan, played, entrants, seed)
        assert layout.groups == follow(plan, played, entrants[::-1], seed).groups
        assert set(layout.inactive) == forfeited_last_three(played) - gone
        entrants = [e for e in entrants if e.id not in layout.inactive]
        check_layout(layout, size, [e.id for e in entrants])
        after, marked = levels(layout), marks(plan, played)
        recent = [e.id for e in joiners if e.joined[1] >= layout.rounds - 1 and e.id not in marked]
        assert all(after[entrant] == FEEDER for entrant in recent)
        assert len(layout.groups[-1].entrants) < max(4, len(recent)) + size
        assert dict(layout.moves) == {
            e: "up" if after[e] < before[e] else "down" for e in after if before.get(e, after[e]) != after[e]
        }


@pytest.mark.parametrize("seed", range(25))
def test_a_steady_field_moves_exactly_as_the_tables_marked(seed):
    random = Random(seed)
    plan = conference(random.randint(3, 6), score="KOs", inactive_after=0)
    entrants = field(random.randint(10, 100))
    layout = start(plan, entrants, seed)
    for number in range(1, 11):
        played = season(plan, layout, entrants, lambda _: any_result(random), number)
        widths = list(Counter(group.division for group in played.groups).values())
        before = {e: part.division for part in layout.groups for e in part.entrants}
        layout = follow(plan, played, entrants, seed)
        marked = marks(plan, played)
        assert dict(layout.moves) == marked
        assert len(marked) == 2 * sum(map(max, widths, widths[1:]))
        for part in layout.groups:
            step = {"up": -1, "down": 1, None: 0}
            assert all(before[e] + step[marked.get(e)] == part.division for e in part.entrants)


def test_places_that_do_not_divide_evenly_go_by_points_then_score():
    random, plan = Random(6), conference(4, score="KOs")
    for _ in range(30):
        played = first_season(plan, 36, lambda _: any_result(random))
        third = SoFar((), 1, tuple(group for group in played.groups if group.division == 3))
        fourth = SoFar((), 1, tuple(group for group in played.groups if group.division == 4))
        assert (len(third.groups), len(fourth.groups)) == (3, 2)
        tables = tables_of(plan, fourth)
        assert tables == tables_of(plan, played)[-3:-1]
        assert [table.rows[0].zone for table in tables] == ["up", "up"]
        seconds = {table.rows[1].zone: table.rows[1].values[:2] for table in tables}
        assert seconds["up"] >= seconds[""]


def test_a_first_season_goes_by_rating_and_then_by_lot():
    entrants = [Entrant(n, lot=-n) for n in range(1, 8)] + [Entrant(8, rating=1, lot=5)]
    layout = start(conference(), entrants)
    assert [(str(part.name), part.entrants) for part in layout.groups] == [
        ("Division 1", (8, 7, 6, 5)),
        ("Feeder", (4, 3, 2, 1)),
    ]
    assert (str(layout.name), layout.rounds, layout.notes) == ("Season 1", 3, ())


def test_too_few_for_a_league_play_in_the_feeder_and_are_told_so():
    plan = conference()
    layout = start(plan, field(7))
    assert [(part.format, part.division, part.up) for part in layout.groups] == [("feeder", 1, 0)]
    assert "It takes 8 players" in str(layout.notes[0])
    late = [Entrant(n, joined=(1, 3)) for n in range(8, 13)]
    layout = follow(plan, first_season(plan, 3), field(3) + late)
    assert "Without the newcomers" in str(layout.notes[0])


def test_growth_pulls_people_up_and_a_renumbered_feeder_is_no_move():
    plan = conference()
    played = first_season(plan, 8)
    layout = follow(plan, played, field(12))
    assert [part.division for part in layout.groups] == [1, 2, 3]
    assert dict(layout.moves) == {4: "down", 5: "up", 6: "up", 7: "up", 8: "up"}
    assert marks(plan, played) == {4: "down", 5: "up"}
    late = [Entrant(n, joined=(1, 3)) for n in (9, 10)]
    layout = follow(plan, first_season(plan, 10), field(8) + late + field(12)[10:])
    assert layout.groups[-1].division == 3
    assert {9, 10} <= set(layout.groups[-1].entrants) - set(dict(layout.moves))


def test_a_vacancy_reprieves_the_relegated_first():
    plan = conference()
    layout = follow(plan, first_season(plan, 9), [e for e in field(9) if e.id != 2])
    assert 4 in layout.groups[0].entrants
    assert [zone for _, zone in layout.moves] == ["up"]


def test_a_recent_player_keeps_a_promotion_that_they_won():
    plan = conference()
    entrants = [replace(e, joined=(1, 2)) if e.id > 4 else e for e in field(8)]
    assert levels(follow(plan, first_season(plan, 8), entrants))[5] == 1


def test_a_substitute_takes_the_place_that_they_earned():
    plan = conference()
    played = first_season(plan, 8, lambda match: None if 2 in match.seats else favourite(match))
    played = changed(
        played, 0, lambda g: decided(substituted(g, 2, 9), lambda m: [WALKOVER, FORFEIT][m.seats.index(9)])
    )
    assert marks(plan, played) == {4: "down", 5: "up"}
    entrants = [*(e for e in field(8) if e.id != 2), Entrant(9, joined=(1, 3))]
    assert follow(plan, played, entrants).groups[0].entrants == (9, 1, 3, 5)


def test_someone_who_rejoined_through_the_feeder_is_placed_once():
    plan = conference()
    played = changed(first_season(plan, 8), 1, lambda g: replace(g, entrants=(*g.entrants, Entrant(1))))
    layout = follow(plan, played, field(8))
    check_layout(layout, 4, range(1, 9))
    assert levels(layout)[1] == FEEDER


def test_adjustments_and_disqualifications_move_the_marks():
    plan = conference()
    played = first_season(plan, 8)
    assert 2 in marks(plan, changed(played, 0, lambda g: with_entrant(g, 2, adjustment=Fraction(-9, 2))))
    assert 1 in marks(plan, changed(played, 0, lambda g: with_entrant(g, 1, disqualified=True)))


def test_staff_can_place_players_in_any_season():
    plan, wishes = conference(), {1: 7, 12: 1}
    entrants = [replace(e, division=wishes.get(e.id)) for e in field(12)]
    for layout in (start(plan, entrants), follow(plan, first_season(plan, 12), entrants)):
        check_layout(layout, 4, range(1, 13))
        assert (levels(layout)[1], levels(layout)[12]) == (FEEDER, 1)
    crowded = start(plan, [replace(e, division=1) for e in field(12)])
    check_layout(crowded, 4, range(1, 13))
    assert "⟦9⟧ and 3 more" in str(crowded.notes[0])


def test_seasons_go_on_until_the_last():
    plan = conference(seasons=2, break_dates=3)
    assert (plan.after(1).rest, plan.after(2)) == (3, None)
    assert (conference().after(500).rest, conference().stage(4).admit()) == (1, "feeder")


def test_sizes_that_make_no_sense_are_refused():
    with pytest.raises(TooFew):
        start(conference(), field(1))
    with pytest.raises(Refusal, match="at most 10,000"):
        start(conference(), field(10_001))
    for size, legs in [(2, 1), (65, 1), (64, 4)]:
        with pytest.raises(ValidationError):
            conference(size, legs=legs)
