"""Random double eliminations under the eye of the referee.

Run as `python -m tests.engine.formats.elimination.double_runs [RUNS [FIRST_SEED]]`.
"""

import sys
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from engine.errors import Refusal
from engine.formats.elimination.double import DoubleElimination
from engine.formats.elimination.settings import DoubleSettings
from tests.engine.formats.duel_play import (
    FORFEIT,
    LOSS,
    NO_SHOW,
    WALKOVER,
    WIN,
    decided,
    drawn,
    favourite,
    field,
    reseated,
    started,
    with_entrant,
    with_matches,
)
from tests.engine.formats.elimination.double_referee import NOBODY, Reading, usual_places

LARGE_EVERY = 400


def open_games(group):
    return [match for match in group.matches if match.kind == "game" and not match.result]


class Run:
    """One event. Its seed decides its size, its setting and which mishaps it has."""

    def __init__(self, seed, seen):
        self.random, self.seen = (random := Random(seed)), seen
        self.players = random.randint(3, random.choice([8, 8, 8, 12, 16, 32, 64]))
        if seed % LARGE_EVERY == LARGE_EVERY - 1:
            self.players = random.choice([1_000, *(random.randint(65, 1_000) for _ in range(4))])
        self.reset = random.random() < 0.7
        self.rules = DoubleElimination(DoubleSettings(final_reset=self.reset))
        self.by_seed = random.random() < 0.1
        forfeits, doubles, self.substitutes, self.corrections = (
            not self.by_seed and random.random() < share for share in (0.5, 0.25, 0.3, 0.5)
        )
        self.outcomes = [WIN, LOSS] * 3 + [WALKOVER, FORFEIT] * forfeits + [NO_SHOW] * doubles
        self.placed = {}

    def read(self, group):
        return Reading(group, self.players, self.reset)

    def aligned(self, group):
        """As the director leaves it."""
        group = reseated(group, self.rules.reseat(group))
        group = replace(group, round=max(match.round for match in group.matches))
        return replace(group, rounds=self.rules.rounds_now(group))

    def step(self, group):
        random, luck = self.random, self.random.random()
        over = [match for match in group.matches if match.result]
        if self.substitutes and luck < 0.08:
            old, new = random.choice([e for e in group.entrants if e.active]), len(group.entrants) + 1
            group = replace(group, entrants=(*group.entrants, replace(old, id=new)))
            return "substitutes", with_entrant(group, old.id, active=False, replaced_by=new)
        if over and (not open_games(group) or (self.corrections and luck > 0.75)):
            match = random.choice(random.choice([over, over[-4:]]))
            result = random.choice([each for each in (*self.outcomes, None) if each != match.result])
            return "corrections", with_matches(group, match._replace(result=result))
        # One result at a time would take too long in a large field.
        games = open_games(group)
        most = 1 if self.players <= 16 else len(games)
        games = random.sample(games, random.randint(1 + (most // 2 if self.players > 64 else 0), most))
        results = (favourite(m) if self.by_seed else random.choice(self.outcomes) for m in games)
        return "steps with results", with_matches(
            group, *(match._replace(result=result) for match, result in zip(games, results, strict=True))
        )

    def in_any_order(self):
        group = self.aligned(started(self.rules, field(self.players)))
        reading, afterthoughts = self.read(group), 2 * self.corrections
        self.check_matches(group, reading)
        while open_games(group) or (afterthoughts := afterthoughts - 1) >= 0:
            name, attempt = self.step(group)
            overturned = self.read(attempt).overturned() if name == "corrections" else []
            if overturned:
                with pytest.raises(Refusal, match="already has a result"):
                    self.rules.reseat(attempt)
                self.seen["corrections refused"] += 1
                continue
            group, before = self.aligned(attempt), reading
            reading = self.read(group)
            self.seen[name] += 1
            assert all(reading.stored.get(m.key) == m for m in attempt.matches if m.result), (
                "a result was lost"
            )
            self.check_matches(group, reading)
            # A double forfeit puts two out where one would go, so those who went in that round or after move up.
            if name == "corrections" or reading.double_forfeits() != before.double_forfeits():
                self.placed = {}
            self.check_places_stay(group, reading)
        assert self.rules.reseat(group) == []
        return group

    def check_matches(self, group, reading):
        assert reading.seated == reading.due, "a ready match waits, or a stored one is wrong"
        assert len(group.matches) == len(reading.due)
        assert group.rounds == max(2 * reading.depth, group.round)
        busy = [seat for match in open_games(group) for seat in match.seats]
        assert len(busy) == len(set(busy)), "somebody is in two open matches"
        lost = reading.losses()
        assert all(reading.holder[seat] == seat and lost[seat] < 2 for seat in busy)
        for match in group.matches:
            assert len(match.seats) == {"game": 2, "bye": 1}[match.kind]
            assert match.key.startswith(f"{match.round}.")
        if byes := [match for match in group.matches if match.kind == "bye"]:
            assert reading.behind(self.random.choice(byes).key) & reading.double_forfeits()
        match = self.random.choice(group.matches)
        dependants = [each.key for each in self.rules.dependants(group, match)]
        assert sorted(dependants) == sorted(reading.ahead(match.key) & reading.stored.keys())

    def places(self, group, reading):
        """By seed."""
        rank = {row.entrant: row.rank for row in self.rules.standings(group).rows}
        return {seed: rank[reading.holder[seed]] for seed in range(1, self.players + 1)}

    def check_places_stay(self, group, reading):
        lost = reading.losses()
        out = {seed: p for seed, p in self.places(group, reading).items() if lost[reading.holder[seed]] >= 2}
        assert self.placed.items() <= out.items(), "the place of somebody who is out has moved"
        self.placed = out

    def check_end(self, group):
        reading, n = self.read(group), self.players
        lost, places = reading.losses(), self.places(group, reading)
        was_reset, table = group.round > 2 * reading.depth, self.rules.standings(group)
        last_one = [] if reading.champion == NOBODY else [reading.champion]
        # Nobody wins an event that had only byes and double forfeits.
        champions = last_one if any(1 in m.result.places for m in group.matches if m.result) else []
        assert self.rules.winners(group, table) == champions
        assert all(lost[champion] < 2 for champion in champions)
        assert self.reset or not was_reset
        # Without the reset, the winners' champion can lose the event by one match.
        final = reading.stored.get(f"{2 * reading.depth}.1")
        spared = {reading.holder[seat] for seat in final.seats} if final and not self.reset else set()
        for player in {reading.holder[seed] for seed in places} - {*last_one}:
            assert lost[player] >= 2 or (lost[player] == 1 and player in spared)
        self.seen["resets"] += was_reset
        self.seen["byes after a double forfeit"] += sum(match.kind == "bye" for match in group.matches)
        self.seen["events without a champion"] += not champions
        for place in places.values():
            assert place == 1 + sum(other < place for other in places.values())
        if reading.double_forfeits():
            return
        assert max(lost.values()) == 2
        assert len(group.matches) == 2 * n - 2 + was_reset
        assert sorted(places.values()) == usual_places(n)
        last = {reading.holder[seat]: match.round for match in group.matches for seat in match.seats}
        last[reading.champion] += 1
        assert sorted(places, key=places.get) == sorted(places, key=lambda seed: -last[reading.holder[seed]])
        if self.by_seed:
            assert list(places.values()) == usual_places(n)
            self.seen["events won by seed"] += 1

    def round_by_round(self, finished):
        """The same results, with each round drawn after the last, and the substitutes in from the start."""
        played = self.read(finished)

        def as_before(match):
            before = played.stored[match.key]
            place = dict(zip(map(played.holder.get, before.seats), before.result.places, strict=True))
            return replace(before.result, places=tuple(place[seat] for seat in match.seats))

        group = replace(started(self.rules, field(self.players)), entrants=finished.entrants)
        while group.round < self.rules.rounds_now(group):
            group = decided(drawn(self.rules, group), as_before)
            group = replace(group, rounds=self.rules.rounds_now(group))
        with pytest.raises(Refusal, match="no round after it"):
            drawn(self.rules, group)
        reading = self.read(group)
        assert reading.seated == reading.due == played.due
        assert len(group.matches) == len(finished.matches)
        assert self.places(group, reading) == self.places(finished, played)


def referee(seeds):
    """Counts what happened. A breach raises, with its seed."""
    seen = Counter()
    for seed in seeds:
        run = Run(seed, seen)
        try:
            group = run.in_any_order()
            run.check_end(group)
            run.round_by_round(group)
        except BaseException as breach:
            breach.add_note(f"Seed {seed}, {run.players} players")
            raise
        seen["matches"] += len(group.matches)
        seen["events of over 64"] += run.players > 64
    return seen


def main(runs=10_000, first=0):
    for name, times in sorted(referee(range(first, first + runs)).items()):
        print(f"{times:>9,} {name}")
    print(f"{runs:,} events, and no breach.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
