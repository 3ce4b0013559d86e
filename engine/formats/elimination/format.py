"""What single and double elimination share: matches that follow from the seeds and the results."""

from abc import abstractmethod
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import Self, TypeVar

from engine.errors import Refusal
from engine.formats.base import Format, players
from engine.formats.elimination.bracket import OPEN, Bracket, Slot
from engine.formats.elimination.reasons import reason
from engine.formats.elimination.settings import BracketSettings
from engine.formats.elimination.sheet import Box, depth, without_byes
from engine.formats.from_seeds import (
    anybody_came,
    first_unless_barred,
    in_play,
    misdrawn,
    was_played,
    with_seeds_swapped,
)
from engine.messages import Text, joined, plural, say, sentences
from engine.model import Draw, DrawRequest, Group, Layout, Match, Pairing, Reseating, Result, Standings
from engine.scoring.base import Unreported
from engine.scoring.best_of import decisive_duel
from engine.scoring.duel import Duel

B = TypeVar("B", bound=BracketSettings, covariant=True)

_latest: deque[tuple[tuple[object, ...], Bracket]] = deque(maxlen=4)
_RESET_IT = say("To take back what was played since, use /result reset.")


class Elimination(Format[B, Duel]):
    pacing = "when ready"
    scored_by = staticmethod(lambda settings: decisive_duel(settings, settings.level_match))

    def bracket(self, group: Group) -> Bracket:
        """One result asks for it several times. The latest are remembered by their whole input."""
        inputs = (self.name, group.entrants, self.settings, group.finished, group.matches)
        found = next((bracket for key, bracket in _latest if key == inputs), None)
        if found is None:
            like = next((bracket for key, bracket in _latest if key[:2] == inputs[:2]), None)
            found = Bracket(group, self.sheet, like)
            if box := self.extra_box(found, group):
                found.fill(box)
            _latest.appendleft((inputs, found))
        return found

    @abstractmethod
    def sheet(self, players: int) -> Sequence[Box]:
        """It ends with the final."""

    @abstractmethod
    def extra_box(self, bracket: Bracket, group: Group) -> Box | None:
        """What follows the final of a bracket that is filled in up to there."""

    @abstractmethod
    def champion(self, bracket: Bracket) -> int | None: ...

    @abstractmethod
    def is_final(self, match: Match, rounds: int) -> bool: ...

    def for_match(self, match: Match, rounds: int) -> Self:
        if not (games := self.settings.final_best_of) or not self.is_final(match, rounds):
            return self
        return type(self)(self.settings.model_copy(update={"best_of": games}))

    def lay_out(self, entrants: Sequence[int], seed: int) -> Layout:
        layout = super().lay_out(entrants, seed)
        byes = 2 ** depth(len(entrants)) - len(entrants)
        note = plural(
            "The top seed has a bye in the first round.",
            "The top {n} seeds have a bye in the first round.",
            byes,
        )
        known = [
            joined(": ", box.label, players([entrants[a - 1], entrants[b - 1]]))
            for box in without_byes(self.sheet(len(entrants)))
            if isinstance(a := box.sources[0], int) and isinstance(b := box.sources[1], int)
        ]
        groups = (replace(layout.groups[0], seeded=True),)
        return replace(layout, groups=groups, notes=(note,) if byes else (), first_matches=tuple(known))

    def admit(self) -> None:
        raise Refusal("The bracket has begun, so nobody can join. Staff can bring in a substitute.")

    def unreported(self, match: Match, policy: Unreported) -> Result | None:
        return None

    def draw(self, group: Group, call: DrawRequest) -> Draw:
        """The matches of the round whose players are known."""
        bracket = self.bracket(group)
        if call.round > self.rounds_now(group):
            raise Refusal("The final has been drawn, and a bracket has no round after it.")
        slots = bracket.in_round(call.round)
        pairings = [pairing for slot in slots if (pairing := _pairing(bracket, slot))]
        feeders = (bracket.feeder(source) for slot in slots for source in slot.sources)
        waiting = [each.label for each in feeders if each and each.winner == OPEN]
        if waiting and not pairings:
            raise Refusal("{match} has no result. Set it, then draw the next round.", match=waiting[0])
        return Draw(tuple(sorted(pairings, key=lambda pairing: pairing.kind != "game")))

    def rounds_now(self, group: Group) -> int:
        return self.rounds_for(len(self.bracket(group).seed))

    def check(self, group: Group, pairings: Sequence[Pairing]) -> list[Text]:
        due = ((s.label, s.players) for s in self.bracket(group) if s.round == group.round + 1 and s.ready)
        return [*super().check(group, pairings), *misdrawn(due, pairings)]

    def unseated_byes(self, group: Group) -> list[int]:
        bracket = self.bracket(group)
        seated = {player for slot in bracket.in_round(1) for player in slot.players}
        return [] if group.round else [player for player in bracket.seed if player not in seated]

    def swap_seeds(self, group: Group, one: int, other: int) -> list[int]:
        if group.round:
            raise Refusal(
                "After round 1 the bracket decides who meets. Use /result set or /player replace instead."
            )
        return with_seeds_swapped(group, one, other)

    def reseat(self, group: Group, *, anew: bool = False) -> list[Reseating]:
        bracket, changes = self.bracket(group), []
        stray = len(bracket.stored) < len(group.matches) or not bracket.stored.keys() <= bracket.slots.keys()
        if stray or group.rounds > bracket.last.round:
            raise ValueError("the matches or the rounds do not fit the bracket")
        for slot in bracket.unsettled:
            match, seated = slot.match, set()
            if match and match.kind != "absent":
                # An open game needs the substitute in person; anything over may still name whom they replaced.
                over = match.kind != "game" or match.result or match.reported
                seated = {bracket.holder.get(seat, seat) if over else seat for seat in match.seats}
            if seated == (set(slot.players) if slot.ready else set()):
                continue
            if match and was_played(match, in_play(group)):
                raise Refusal(sentences(_too_late(slot.label, match), _RESET_IT))
            changes.append(Reseating(slot.round, match, _pairing(bracket, slot)))
        return changes

    def dependants(self, group: Group, match: Match) -> list[Match]:
        return [slot.match for slot in self.bracket(group).after(match.key) if slot.match]

    def field(self, group: Group) -> set[int]:
        return {entrant.id for entrant in group.entrants}

    def next_round_for(self, group: Group, entrant: int) -> int:
        slot = self.bracket(group).next_for(entrant)
        return slot.round if slot else super().next_round_for(group, entrant)

    def is_over_for(self, group: Group, entrant: int) -> bool:
        return self.bracket(group).next_for(entrant) is None

    def is_won(self, group: Group, bracket: Bracket) -> bool:
        return anybody_came(group) and self.champion(bracket) is not None

    def winners(self, group: Group, table: Standings) -> list[int]:
        return first_unless_barred(group, table) if self.is_won(group, self.bracket(group)) else []


def _too_late(label: Text, match: Match) -> Text:
    if match.result:
        return say("{match} depends on this and already has a result, so this cannot change.", match=label)
    return say("{match} depends on this and has been reported, so this cannot change.", match=label)


def _pairing(bracket: Bracket, slot: Slot) -> Pairing | None:
    if not slot.ready:
        return None
    reasons = tuple(reason(bracket, slot, slot.seats.index(player)) for player in slot.players)
    return Pairing(
        slot.players, "game" if len(slot.players) == 2 else "bye", reasons, slot.label, key=slot.key
    )
