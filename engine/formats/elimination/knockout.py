"""Single elimination, alone or as the cut after another format."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import Field, field_validator

from engine.diagrams import Tie, Tree
from engine.errors import Invalid, Refusal
from engine.formats.base import Format
from engine.formats.elimination.bracket import OPEN, Bracket, LoserOf, Slot, depth, round_heading
from engine.formats.elimination.standings import closed, explain_standings, is_won, standings
from engine.formats.explaining import Explanation
from engine.limits import MAX_FIELD
from engine.messages import Text, listed, plural, say, sentences, who
from engine.model import Call, Draw, Group, Layout, Match, Pairing, Reseating, Result, Standings
from engine.points import Points
from engine.scoring.base import Unreported
from engine.scoring.duel import DecisiveDuel, Duel, DuelSettings


class KnockoutSettings(DuelSettings):
    third_place: bool = Field(False, description="Whether the beaten semi-finalists play for third place")


class CutSettings(KnockoutSettings):
    cut: int = Field(0, ge=0, le=MAX_FIELD, description="How many go on to a knockout; 0 for no cut")

    @field_validator("cut")
    @classmethod
    def _not_one(cls, cut: int) -> int:
        if cut == 1:
            raise Invalid("A cut takes at least 2 players; 0 means no cut.")
        return cut


class Knockout(Format[KnockoutSettings, Duel]):
    name = "knockout"
    pacing = "when ready"
    scored_by = DecisiveDuel

    def rounds_for(self, players: int) -> int:
        return depth(players)

    def lay_out(self, entrants: Sequence[int], seed: int) -> Layout:
        layout = super().lay_out(entrants, seed)
        byes = 2**layout.rounds - len(entrants)
        note = plural(
            "The top seed has a bye in the first round.",
            "The top {n} seeds have a bye in the first round.",
            byes,
        )
        return replace(layout, notes=(note,) if byes else ())

    def admit(self) -> None:
        raise Refusal("The knockout has begun, so nobody can join. Staff can bring in a substitute.")

    def unreported(self, match: Match, policy: Unreported) -> Result | None:
        return None

    def draw(self, group: Group, call: Call) -> Draw:
        """The matches of the round whose players are known."""
        bracket = self._bracket(group)
        if call.round > len(bracket.rounds):
            raise Refusal("The final has been drawn, and a knockout has no round after it.")
        slots = bracket.rounds[call.round - 1]
        pairings = [pairing for slot in slots if (pairing := _pairing(bracket, slot))]
        waiting = [each.label for slot in slots for each in bracket.feeding(slot) if each.winner == OPEN]
        if waiting and not pairings:
            raise Refusal("{match} has no result. Set it, then draw the next round.", match=waiting[0])
        return Draw(tuple(sorted(pairings, key=lambda pairing: pairing.kind != "game")))

    def check(self, group: Group, pairings: Sequence[Pairing]) -> list[Text]:
        faults = super().check(group, pairings)
        drawn = {frozenset(pairing.seats) for pairing in pairings}
        for slot in self._bracket(group):
            if slot.round == group.round + 1 and slot.ready and frozenset(slot.players) not in drawn:
                faults.append(
                    say("{match} belongs to {who}.", match=slot.label, who=listed(map(who, slot.players)))
                )
        return faults

    def swap_seeds(self, group: Group, one: int, other: int) -> list[int]:
        if group.round:
            raise Refusal(
                "After round 1 the bracket decides who meets. Use /result set or /player replace instead."
            )
        # A substitute has the seed of the player whom they replaced.
        first = {each: line[0] for line in group.lines for each in line}
        one, other = first[one], first[other]
        lines = {line[0]: line for line in group.lines}
        return [each for head in lines for each in lines[{one: other, other: one}.get(head, head)]]

    def reseat(self, group: Group, *, anew: bool = False) -> list[Reseating]:
        bracket, changes = self._bracket(group), []
        stray = len(group.matches) - sum(bool(slot.match) for slot in bracket)
        if stray or group.rounds > len(bracket.rounds):
            raise ValueError("the matches or the rounds do not fit the bracket")
        playing = {entrant.id for entrant in group.entrants if entrant.active}
        for slot in bracket:
            match, seated = slot.match, set()
            if match and match.kind != "absent":
                # An open game needs the substitute in person; anything over may still name whom they replaced.
                over = match.kind != "game" or match.result or match.reported
                seated = {bracket.holder.get(seat, seat) if over else seat for seat in match.seats}
            if seated == (set(slot.players) if slot.ready else set()):
                continue
            if match and _was_played(match, playing):
                if not match.result:
                    raise Refusal(
                        "{match} depends on this and has been reported, so this can no longer change.",
                        match=slot.label,
                    )
                raise Refusal(
                    "{match} depends on this and already has a result, so this can no longer change.",
                    match=slot.label,
                )
            changes.append(Reseating(slot.round, match, _pairing(bracket, slot)))
        return changes

    def is_over_for(self, group: Group, entrant: int) -> bool:
        return not any(slot.winner == OPEN and entrant in slot.players for slot in self._bracket(group))

    def places_left(self, group: Group, entrant: int) -> tuple[int, int] | None:
        """Those who lose in one round are ranked by seed, so the place is known once that round is over."""
        bracket = self._bracket(group)
        last = max((slot.round for slot in bracket if entrant in slot.players), default=0)
        if not last:
            return None
        ahead = (slot for slot in bracket if slot.round <= last and slot is not bracket.third_place)
        if last < len(bracket.rounds) and any(slot.winner == OPEN for slot in ahead):
            through = 2 ** (len(bracket.rounds) - last)
            return through + 1, min(2 * through, len(bracket.seed))
        rank = next(row.rank for row in self.standings(group).rows if row.entrant == entrant)
        return rank, rank

    def round_name(self, number: int, rounds: int) -> Text:
        return round_heading(2 ** max(rounds - number, 0))

    def winners(self, group: Group, table: Standings) -> list[int]:
        """The winner of the final or, if they are disqualified, whoever ranks first then."""
        barred = {entrant.id for entrant in group.entrants if entrant.disqualified}
        won = is_won(group, self._bracket(group))
        return [row.entrant for row in table.rows[:1] if won and row.entrant not in barred]

    def diagram(self, group: Group) -> Tree:
        bracket = self._bracket(group)
        rounds = [[_tie(bracket, slot) for slot in slots] for slots in bracket.rounds]
        third_place = rounds[-1].pop() if bracket.third_place else None
        return Tree(
            tuple(round_heading(len(ties)) for ties in rounds), tuple(map(tuple, rounds)), third_place
        )

    def standings(self, group: Group) -> Standings:
        return standings(group, self._bracket(group))

    def explain(self, group: Group, table: Standings, entrant: int) -> Explanation:
        return explain_standings(self._bracket(group), table, entrant)

    def closed(self, table: Standings) -> Standings:
        return closed(table)

    def _bracket(self, group: Group) -> Bracket:
        return Bracket(group, self.settings.third_place)


def _was_played(match: Match, playing: set[int]) -> bool:
    """A walkover against somebody who has gone or no longer qualifies follows from the seats, as a bye does."""
    if match.reported or match.result is None:
        return match.reported
    absent = {seat for seat, place in zip(match.seats, match.result.places, strict=True) if not place}
    return not absent or bool(absent & playing)


def _pairing(bracket: Bracket, slot: Slot) -> Pairing | None:
    if not slot.ready:
        return None
    reasons = tuple(_reason(bracket, slot, slot.seats.index(player)) for player in slot.players)
    return Pairing(
        slot.players, "game" if len(slot.players) == 2 else "bye", reasons, slot.label, key=slot.key
    )


def _reason(bracket: Bracket, slot: Slot, seat: int) -> Text:
    me, opponent, feeding = slot.seats[seat], slot.seats[1 - seat], bracket.feeding(slot)
    if not feeding:
        assert isinstance(me, int)
        seed, size = bracket.seed[me], len(bracket.seed)
        if isinstance(opponent, int):
            return say(
                "You are seed {seed} of {n}, and {who} is seed {theirs}: high seeds meet low.",
                seed=seed,
                n=size,
                who=who(opponent),
                theirs=bracket.seed[opponent],
            )
        byes = plural(
            "The bracket has {n} bye, and byes go to the top seeds.",
            "The bracket has {n} byes, and byes go to the top seeds.",
            2 * len(bracket.rounds[0]) - size,
        )
        return sentences(say("You are seed {seed} of {n}.", seed=seed, n=size), byes)
    a, b, lost = feeding[seat].label, feeding[1 - seat].label, isinstance(slot.sources[seat], LoserOf)
    if isinstance(opponent, int) and lost:
        return say("You lost {a}; {who} lost {b}.", a=a, who=who(opponent), b=b)
    if isinstance(opponent, int):
        return say("You came through {a}; {who} came through {b}.", a=a, who=who(opponent), b=b)
    if lost:
        return say("You lost {a}, and have a bye: {b} left you no opponent.", a=a, b=b)
    return say("You came through {a}, and have a bye: {b} left you no opponent.", a=a, b=b)


def _tie(bracket: Bracket, slot: Slot) -> Tie:
    first, second = (seat if isinstance(seat, int) else None for seat in slot.seats)
    scores: tuple[Points, ...] = ()
    if slot.match and slot.match.result:
        in_order = bracket.holder[slot.match.seats[0]] == first
        scores = slot.match.result.scores[:: 1 if in_order else -1]
    return Tie((first, second), slot.winner if isinstance(slot.winner, int) else None, scores)
