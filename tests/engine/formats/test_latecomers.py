"""A latecomer's place against every place there is, and their colour against gacrux."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from engine.errors import Refusal
from engine.formats.latecomers import Latecomer
from engine.model import DrawRequest, Entrant, Group, Match, Result
from tests.engine.formats.duel_play import decided, plan_of
from tests.engine.prospects.positions import field, with_round


def preys(table):
    return {(table[at - 1], table[at]) for at in range(len(table))}


@pytest.mark.parametrize("name", ["vtes", "pods"])
def test_no_free_seat_is_fairer(name):
    rules, moved = plan_of(name).stage(1).format, 0
    for seed in range(200):
        random, size, matches = Random(seed), rules.seats, []
        for number in range(1, 4):
            waiting = random.sample(range(1 + (number == 3), 14), 12)
            tables = [waiting[at : at + size - 1] for at in range(0, 12, size - 1)]
            matches += [Match(number, tuple(table), id=len(matches) + n) for n, table in enumerate(tables)]
        group = Group(name, tuple(map(Entrant, range(1, 14))), tuple(matches), 3, 3)
        earlier = [match.seats for match in matches if match.round < 3 and 1 in match.seats]

        def cost(table, earlier=earlier):
            again = {pair for old in earlier for pair in preys(old) & preys(table) if 1 in pair}
            met = sum(other in old for old in earlier for other in table if other != 1)
            return len(again) * (name == "vtes"), met

        every = [(*m.seats[:at], 1, *m.seats[at:]) for m in matches if m.round == 3 for at in range(size)]
        place = Latecomer(rules, group, 1).fairest()
        assert cost(place.seats) == min(map(cost, every)) == (len(place.same_prey), len(place.met))
        assert tuple(seat for seat in place.seats if seat != 1) == place.table.seats
        if place.seats[-1] != 1:
            moved += 1
            assert cost(place.seats) < cost((*place.table.seats, 1))
    assert bool(moved) == (name == "vtes")


@pytest.mark.parametrize("system", ["fide", "uschess", "sliding", "distance"])
def test_the_colours_are_those_that_a_draw_of_the_two_would_give(system):
    rules, compared = plan_of("swiss", system=system, rounds=9).stage(1).format, 0
    for seed in range(25):
        random = Random(seed)
        group = Group("swiss", tuple(field(random, 8)), rounds=9, memo="W")
        everybody = {e.id for e in group.entrants}
        for _ in range(random.randint(1, 5)):
            order = random.sample(sorted(everybody), 8)
            games = [((order[at], order[at + 1]), "game") for at in (0, 2, 4)]
            group = with_round(group, [*games, *(((each,), "absent") for each in order[6:])])
            group = decided(group, lambda _, random=random: Result(random.choice([(1, 2), (2, 1), (1, 1)])))
        for pair in random.sample(list(combinations(everybody, 2)), 6):
            draw = rules.draw(
                group,
                DrawRequest(group.round + 1, 0, absent=frozenset(everybody - set(pair)), rematches=True),
            )
            if "allow no pairing" not in str(draw.report[0]):
                opened = with_round(group, [((each,), "absent") for each in everybody])
                assert rules.late_game(opened, *pair).seats == draw.pairings[0].seats, (seed, pair)
                compared += 1
    assert compared > 60


def test_a_forfeit_is_no_meeting_and_a_bye_of_somebody_who_has_gone_is_no_place():
    rules = plan_of("swiss").stage(1).format
    matches = (Match(1, (1, 2), result=Result((1, 0))), Match(2, (1,), "bye"))
    group = Group("swiss", (Entrant(1), Entrant(2)), matches, 3, 2)
    assert Latecomer(rules, group, 2).fairest().met == ()
    with pytest.raises(Refusal, match="has a bye in round 2"):
        Latecomer(rules, replace(group, entrants=(Entrant(1, active=False), Entrant(2))), 2).fairest()
