"""What the rules of double elimination call for, read slowly from the seeds and the results.

It shares nothing with the engine's sheet or bracket but the table of masks.
"""

from collections import Counter
from functools import cache
from itertools import count, islice
from typing import NamedTuple

from engine.formats.elimination.losers_routes import masks

EMPTY = "a line that no player was drawn into"
NOBODY = "a line that a double forfeit emptied"
UNKNOWN = "not decided yet"


class Coming(NamedTuple):
    who: object
    via: str = ""
    """The key of the match that they come from."""


def holders(group):
    successor = {e.id: e.replaced_by for e in group.entrants}

    def holder(player):
        return holder(successor[player]) if successor[player] else player

    return {player: holder(player) for player in successor}


def usual_places(players):
    """1, 2, 3, 4, 5, 5, 7, 7, 9, 9, 9, 9, 13 and so on."""

    def places():
        yield from (1, 2)
        place = 3
        for sharing in (2 ** (step // 2) for step in count()):
            yield from [place] * sharing
            place += sharing

    return list(islice(places(), players))


class Reading:
    """Players 1 to `players` are the seeds. A result counts only between the two who belong in its match."""

    def __init__(self, group, players, reset):
        self.holder = holders(group)
        self.stored = {match.key: match for match in group.matches}
        self.seated = {m.key: {self.holder[seat] for seat in m.seats} for m in group.matches}
        self.due, self.feeders = {}, {}
        self.depth = next(rounds for rounds in count(1) if 2**rounds >= players)
        self.champion = self._play(players, reset)

    def _meet(self, key, one, other):
        """The winner and the loser."""
        pair = [one.who, other.who]
        if EMPTY in pair:
            return other if one.who == EMPTY else one, Coming(EMPTY)
        self.feeders[key] = {one.via, other.via} - {""}
        if UNKNOWN not in pair and pair != [NOBODY, NOBODY]:
            self.due[key] = set(pair) - {NOBODY}
        match = self.stored.get(key)
        if NOBODY in pair:
            outcome = sorted(pair, key=lambda who: who == NOBODY)
        elif not (match and match.result and self.seated[key] == set(pair)):
            outcome = [UNKNOWN, UNKNOWN]
        elif 1 in match.result.places:
            winner = self.holder[match.seats[match.result.places.index(1)]]
            outcome = sorted(pair, key=lambda who: who != winner)
        else:
            outcome = [NOBODY, NOBODY]
        return Coming(outcome[0], key), Coming(outcome[1], key)

    def _play(self, players, reset):
        depth = self.depth

        def favourite(number, index):
            """The best seed that can reach this winners' match."""
            if number == depth:
                return 1
            above = favourite(number + 1, index // 2)
            return 2 ** (depth - number) + 1 - above if index % 2 else above

        @cache
        def winners(number, index):
            if number == 0:
                seed = favourite(0, index)
                return Coming(self.holder[seed] if seed <= players else EMPTY), None
            upper, lower = (winners(number - 1, 2 * index + half)[0] for half in (0, 1))
            return self._meet(f"{number}.{index + 1}", upper, lower)

        def among_losers(number, index, one, other):
            before = 2 ** (depth - number) if number <= depth else 0
            return self._meet(f"{number}.{before + index + 1}", one, other)[0]

        def survivor(number, slot):
            """Who holds this slot once the beaten of this winners' round have come in."""
            dropped = winners(number, slot ^ masks(depth)[number - 1])[1]
            if number == 1:
                return dropped
            halves = survivor(number - 1, 2 * slot), survivor(number - 1, 2 * slot + 1)
            return among_losers(2 * number - 1, slot, dropped, among_losers(2 * number - 2, slot, *halves))

        unbeaten, challenger = winners(depth, 0)[0], survivor(depth, 0)
        won, lost = self._meet(f"{2 * depth}.1", unbeaten, challenger)
        if reset and isinstance(lost.who, int) and lost.who == unbeaten.who:
            won, _ = self._meet(f"{2 * depth + 1}.1", won, lost)
        return won.who

    def behind(self, key):
        """Every match that leads to this one."""
        found, fresh = set(), self.feeders[key]
        while fresh:
            found |= fresh
            fresh = {earlier for each in fresh for earlier in self.feeders[each]} - found
        return found

    def ahead(self, key):
        """Every match that this one leads to."""
        found, fresh = set(), {key}
        while fresh:
            fresh = {later for later, feeders in self.feeders.items() if feeders & fresh} - found
            found |= fresh
        return found

    def overturned(self):
        """The matches that have a result, and no longer the players who belong in them."""
        return [m for key, m in self.stored.items() if m.result and self.seated[key] != self.due.get(key)]

    def double_forfeits(self):
        return {key for key, match in self.stored.items() if match.result and not any(match.result.places)}

    def losses(self):
        """Counted from the stored results alone. A double forfeit takes both lives."""
        lost = Counter()
        for match in self.stored.values():
            for seat, place in zip(match.seats, match.result.places if match.result else (), strict=False):
                lost[self.holder[seat]] += (place != 1) * (1 if any(match.result.places) else 2)
        return lost
