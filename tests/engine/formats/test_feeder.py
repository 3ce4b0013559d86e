import json
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from engine.errors import TooFew
from engine.formats.feeder import Feeder, FeederSettings, choose_bye, pair_upwards
from engine.model import DrawRequest, Entrant, Group, Match, Pairing
from tests.engine.formats.duel_play import (
    WALKOVER,
    any_result,
    decided,
    drawn,
    field,
    order,
    with_entrant,
)

CASES = json.loads((Path(__file__).with_name("feeder-cases.json")).read_text("utf-8"))["cases"]
RULES = Feeder(FeederSettings(score="KOs"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_known_draws(case):
    ranking = case["ranking"]
    met = {p: Counter(q for pair in case["meetings"] if p in pair for q in pair if q != p) for p in ranking}
    bye = choose_bye(ranking, Counter(case["byes"]), case["played"]) if len(ranking) % 2 else None
    assert bye == case["bye"]
    assert [[low, high] for low, high, _ in pair_upwards([p for p in ranking if p != bye], met)] == case[
        "pairs"
    ]


def slow_ranking(group):
    def key(entrant):
        points, made = entrant.adjustment, 0
        for match in (match for match in group.matches if entrant.id in match.seats):
            seat = match.seats.index(entrant.id)
            if match.kind == "bye":
                points += 2
            elif match.result:
                points += 1 if match.result.places == (1, 1) else 2 * (match.result.places[seat] == 1)
                made += match.result.scores[seat] if match.result.scores else 0
        return entrant.disqualified, -points, -made, entrant.id

    return [entrant.id for entrant in sorted(group.entrants, key=key)]


def slow_draw(group, away):
    def keep_least(players, figure):
        return [p for p in players if figure(p) == min(map(figure, players))]

    games = [set(m.seats) for m in group.matches if m.result and all(m.result.places)]
    active = {e.id for e in group.entrants if e.active} - away
    left = [p for p in slow_ranking(group) if p in active]
    seats = set()
    if len(left) % 2:
        fewest = keep_least(left, lambda p: sum(m.kind == "bye" and p in m.seats for m in group.matches))
        bye = keep_least(fewest, lambda p: -sum(p in game for game in games))[-1]
        left.remove(bye)
        seats.add(("bye", bye))
    while left:
        low = left.pop()
        high = keep_least(left, lambda p, low=low: games.count({p, low}))[-1]
        left.remove(high)
        seats.add(("game", high, low))
    return seats | {("absent", e.id) for e in group.entrants if e.active and e.id in away}


def test_random_seasons_agree_with_a_slow_reading_of_the_rules():
    random = Random(2)
    for _ in range(60):
        group = Group("feeder", tuple(field(random.randint(2, 12))), division=1)
        for number in range(1, 13):
            if random.random() < 0.3:
                group = replace(group, entrants=(*group.entrants, Entrant(len(group.entrants) + 1)))
            someone = random.choice(group.entrants)
            change = random.choice([{}, {}, {"active": not someone.active}, {"adjustment": Fraction(-1, 2)}])
            group = with_entrant(group, someone.id, **change)
            away = frozenset(e.id for e in group.entrants if random.random() < 0.1)
            pairings = RULES.draw(group, DrawRequest(number, 0, away)).pairings
            assert sorted((p.kind, *p.seats) for p in pairings) == sorted(slow_draw(group, away))
            assert all(len(p.reasons) == len(p.seats) for p in pairings)
            assert RULES.check(group, pairings) == []
            group = decided(drawn(RULES, group, away=away), lambda _: any_result(random, 0.2))
            assert order(RULES.standings(group)) == slow_ranking(group)


def test_the_disqualified_come_last():
    group = Group("feeder", tuple(field(3)), (Match(1, (1, 2), result=WALKOVER),), round=1)
    assert order(RULES.standings(with_entrant(group, 1, disqualified=True))) == [2, 3, 1]


def test_only_a_feeder_under_a_conference_plays_on_with_one_player():
    alone = Group("feeder", tuple(field(1)))
    with pytest.raises(TooFew):
        RULES.draw(alone, DrawRequest(1, 0))
    assert [p.kind for p in RULES.draw(replace(alone, division=2), DrawRequest(1, 0)).pairings] == ["bye"]


def test_a_draw_by_hand_is_told_what_it_breaks():
    group = Group("feeder", tuple(field(5)))
    faults = RULES.check(group, [Pairing((2, 4)), Pairing((3, 5)), Pairing((1,), "bye")])
    assert str(faults[0]) == "The bye is due to ⟦5⟧, not ⟦1⟧."
    assert len(faults) == 3


def test_a_draw_by_hand_with_one_bye_twice_is_reported():
    faults = RULES.check(Group("feeder", tuple(field(3))), [Pairing((1, 2)), *[Pairing((3,), "bye")] * 2])
    assert list(map(str, faults)) == ["⟦3⟧ is seated twice."]
