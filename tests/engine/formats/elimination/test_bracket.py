"""Knockouts played in any order by `reseat` alone, beside a slow reading of the sheet."""

from collections import Counter, deque
from dataclasses import replace
from random import Random

import pytest

from engine.errors import Refusal
from engine.formats.elimination import format, knockout, sheet
from engine.formats.elimination.knockout import Knockout
from engine.formats.elimination.settings import KnockoutSettings
from engine.messages import say
from tests.engine.formats.duel_play import (
    FORFEIT,
    LOSS,
    NO_SHOW,
    WALKOVER,
    WIN,
    decided,
    drawn,
    field,
    order,
    reseated,
    started,
    with_entrant,
    with_matches,
)

OUTCOMES = [WIN, WIN, LOSS, LOSS, WALKOVER, FORFEIT, NO_SHOW]
UNKNOWN = "unknown"


def holder(group, player):
    successor = next(e.replaced_by for e in group.entrants if e.id == player)
    return holder(group, successor) if successor else player


def stored(group):
    return {match.key: {holder(group, seat) for seat in match.seats} for match in group.matches}


def slow_sheet(group, players, third_place):
    """Who belongs in each match, and the champion. A result counts only between the right players."""
    due, results = {}, {match.key: match for match in group.matches if match.result}

    def meet(key, a, b):
        if UNKNOWN in (a, b):
            return UNKNOWN, UNKNOWN if a and b else None
        if a or b:
            due[key] = {a, b} - {None}
        if not (a and b):
            return a or b, None
        if key not in results or stored(group)[key] != {a, b}:
            return UNKNOWN, UNKNOWN
        match = results[key]
        if match.result == NO_SHOW:
            return None, None
        return [holder(group, s) for s in match.seats[:: 1 if match.result in (WIN, WALKOVER) else -1]]

    def play(number, position, seed):
        """The winner and the loser of the match that this seed is favoured to win."""
        if number == 0:
            return holder(group, seed) if seed <= players else None, None
        rival = 2 ** (group.rounds - number + 1) + 1 - seed
        upper, lower = play(number - 1, 2 * position - 1, seed), play(number - 1, 2 * position, rival)
        if number == group.rounds and third_place and players > 3:
            meet(f"{number}.2", upper[1], lower[1])
        return meet(f"{number}.{position}", upper[0], lower[0])

    return due, play(group.rounds, 1, 1)[0]


def step(random, group):
    """A result, a correction, a result cleared or a substitute, as named."""
    games = [match for match in group.matches if match.kind == "game"]
    over, luck = [match for match in games if match.result], random.random()
    if luck < 0.1:
        old, new = random.choice([e for e in group.entrants if e.active]), len(group.entrants) + 1
        group = replace(group, entrants=(*group.entrants, replace(old, id=new)))
        return "substitute", with_entrant(group, old.id, active=False, replaced_by=new)
    if luck < 0.35 and over:
        result = random.choice([*OUTCOMES, None])
        return "correction" if result else "cleared", with_matches(
            group, random.choice(over)._replace(result=result)
        )
    match = random.choice([match for match in games if not match.result])
    return "result", with_matches(group, match._replace(result=random.choice(OUTCOMES)))


def in_any_order(rules, players, random, seen):
    third_place = rules.settings.third_place
    group = started(rules, field(players))
    group = reseated(group, rules.reseat(group))
    while any(match.kind == "game" and not match.result for match in group.matches):
        name, attempt = step(random, group)
        due, _ = slow_sheet(attempt, players, third_place)
        if any(m.result and stored(attempt)[m.key] != due.get(m.key) for m in attempt.matches):
            with pytest.raises(Refusal, match="already has a result"):
                rules.reseat(attempt)
            seen["refused"] += 1
            continue
        group = reseated(attempt, rules.reseat(attempt))
        seen[name] += 1
        assert stored(group) == due
        assert len(group.matches) == len(due)
        assert rules.reseat(group) == []
        for match in group.matches:
            assert len(match.seats) == {"game": 2, "bye": 1}[match.kind]
            assert match.result or match.kind == "bye" or set(match.seats) == due[match.key]
    return group


def round_by_round(rules, players, finished):
    """The same results, with each round drawn after the last, and the substitutes in from the start."""
    group = replace(started(rules, field(players)), entrants=finished.entrants)
    by_key = {match.key: match for match in finished.matches}

    def as_before(match):
        before = by_key[match.key]
        assert match.seats == tuple(holder(finished, seat) for seat in before.seats)
        return before.result

    for _ in range(group.rounds):
        group = decided(drawn(rules, group), as_before)
    return group


@pytest.mark.parametrize("third_place", [False, True])
@pytest.mark.more
def test_any_order_of_play_gives_the_matches_and_the_winner_of_round_by_round(third_place):
    rules, seen = Knockout(KnockoutSettings(third_place=third_place)), Counter()
    for seed in range(300):
        random = Random(seed)
        players = random.randint(2, 17)
        group = in_any_order(rules, players, random, seen)
        plain, champion = round_by_round(rules, players, group), slow_sheet(group, players, third_place)[1]
        assert stored(group) == stored(plain), seed
        assert rules.diagram(group) == rules.diagram(plain)
        assert rules.diagram(group).rounds[-1][0].winner == champion
        if champion:
            assert order(rules.standings(group))[0] == order(rules.standings(plain))[0] == champion
        seen["no champion"] += not champion
        seen["late bye"] += any(match.kind == "bye" and match.round > 1 for match in group.matches)
    assert len(seen) == 7
    assert min(seen.values()) > 20, seen


def test_rewording_the_labels_changes_nothing(monkeypatch):
    rules = Knockout(KnockoutSettings(third_place=True))
    group = in_any_order(rules, 11, Random(1), Counter())

    def ties():
        return [
            (tie.key, tie.seats, tie.winner, tie.scores)
            for each in rules.diagram(group).rounds
            for tie in each
        ]

    before = [], rules.standings(group), ties()
    monkeypatch.setattr(sheet, "say", lambda *_, **__: say("A match"))
    monkeypatch.setattr(knockout, "single_sheet", sheet.single_sheet.__wrapped__)
    monkeypatch.setattr(format, "_latest", deque(maxlen=4))
    assert {str(slot.label) for slot in rules.bracket(group)} == {"A match"}
    assert (rules.reseat(group), rules.standings(group), ties()) == before
    assert in_any_order(rules, 11, Random(1), Counter()) == group
