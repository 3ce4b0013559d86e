"""Single elimination, alone or as the cut after another format."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, TypeVar

from pydantic import Field, field_validator

from engine.errors import Refusal
from engine.formats.base import Format, Unreported, seeded
from engine.formats.elimination.bracket import OPEN, THIRD_PLACE, Bracket, Slot, depth
from engine.limits import MAX_FIELD
from engine.model import (
    Call,
    Column,
    Draw,
    Entrant,
    Group,
    GroupPlan,
    Layout,
    Match,
    Pairing,
    Result,
    Row,
    Stage,
    Standings,
    Tie,
)
from engine.points import Points
from engine.scoring.duel import Duel, DuelSettings, records
from engine.text import count, listed, who


class KnockoutSettings(DuelSettings):
    third_place: bool = Field(False, description="Whether the beaten semi-finalists play for third place")


class CutSettings(KnockoutSettings):
    cut: int = Field(0, ge=0, le=MAX_FIELD, description="How many go on to a knockout; 0 for no cut")

    @field_validator("cut")
    @classmethod
    def _not_one(cls, cut: int) -> int:
        if cut == 1:
            raise ValueError("a cut takes at least 2 players; 0 means no cut")
        return cut


S = TypeVar("S", bound=CutSettings, covariant=True)


class Knockout(Duel[KnockoutSettings]):
    name = "knockout"
    title = "knockout"
    settings_model = KnockoutSettings
    takes_rounds = False

    @property
    def draws(self) -> bool:
        return False

    def rounds_for(self, players: int, asked: int | None) -> int:
        return depth(players)

    def start(self, entrants: Sequence[Entrant], asked: int | None, seed: int) -> Layout:
        return self.lay_out([entrant.id for entrant in seeded(entrants)])

    def lay_out(self, seeds: Sequence[int], name: str = "") -> Layout:
        """A bracket for these players, the top seed first. Raises `TooFew`."""
        self.need(len(seeds))
        rounds = depth(len(seeds))
        byes = 2**rounds - len(seeds)
        whom = "The top seed has" if byes == 1 else f"The top {byes} seeds have"
        notes = (f"{whom} a bye in the first round.",) if byes else ()
        return Layout(rounds, (GroupPlan(self.name, tuple(seeds)),), name, notes)

    def admit(self, stage: int) -> str:
        raise Refusal("The knockout has begun, so nobody can join. Staff can bring in a substitute.")

    def unreported(self, match: Match, policy: Unreported) -> Result | None:
        return None

    def draw(self, group: Group, call: Call) -> Draw:
        bracket = self._bracket(group)
        if call.round > len(bracket.rounds):
            raise Refusal("The final has been drawn, and a knockout has no round after it.")
        slots = bracket.rounds[call.round - 1]
        if waiting := [s.label for slot in slots for s in slot.sources if s.winner == OPEN]:
            raise Refusal(f"{waiting[0]} has no result. Set it, then draw the next round.")
        pairings = [_pairing(bracket, slot) for slot in slots]
        return Draw(tuple(sorted(pairings, key=lambda pairing: pairing.kind != "game")))

    def check(self, group: Group, pairings: Sequence[Pairing]) -> list[str]:
        faults = super().check(group, pairings)
        drawn = {frozenset(pairing.seats) for pairing in pairings if pairing.kind != "absent"}
        for slot in self._bracket(group):
            if slot.round == group.round + 1 and slot.players and frozenset(slot.players) not in drawn:
                faults.append(f"{slot.label} belongs to {listed(map(who, slot.players))}.")
        return faults

    def mend(self, group: Group) -> list[Match]:
        bracket = self._bracket(group)
        mended = []
        undecided: list[Slot] = []
        for slot in bracket:
            if (match := slot.match) is None:
                continue
            # An open game needs the substitute in person; anything over may still name whom they replaced.
            is_open = match.kind == "game" and match.result is None
            seated = {seat if is_open else bracket.holder[seat] for seat in match.seats}
            due = None if OPEN in slot.seats else _pairing(bracket, slot)
            if due and (due.kind, set(due.seats)) == (match.kind, seated):
                continue
            if match.result is not None:
                raise Refusal(
                    f"{slot.label} depends on this and already has a result, so this can no longer change."
                )
            if due:
                mended.append(match._replace(seats=due.seats, kind=due.kind))
            else:
                undecided.append(slot)
        if undecided:
            raise Refusal(
                f"{undecided[0].label} has been drawn, and this would leave a match before it without a "
                "result. Set a result that keeps the bracket whole, or undo the later round first."
            )
        return mended

    def bracket(self, group: Group) -> tuple[tuple[Tie, ...], ...]:
        """The match for third place, if there is one, follows the final in the last round."""
        bracket = self._bracket(group)
        return tuple(tuple(_tie(bracket, slot) for slot in slots) for slots in bracket.rounds)

    def standings(self, group: Group) -> Standings:
        bracket = self._bracket(group)
        ties = [slot for slot in bracket if slot.label != THIRD_PLACE]
        through = Counter(slot.winner for slot in ties if slot.match)
        out = {p for slot in ties if slot.winner != OPEN for p in slot.players if p != slot.winner}
        # Someone who was replaced keeps the rounds that they got through in person.
        for slot in ties:
            for seat in slot.match.seats if slot.match else ():
                through[seat] += seat != slot.winner == bracket.holder[seat]

        figures: dict[Column, dict[int, Points]] = {
            Column("Rds", "rounds survived"): {e.id: through[e.id] for e in group.entrants}
        }
        if ties[-1].winner == OPEN:
            figures[Column("In", "being still in")] = {p: int(p not in out) for p in bracket.seed}
        last = bracket.rounds[-1][-1]
        if last.label == THIRD_PLACE and last.match and isinstance(last.winner, int):
            figures[Column("3rd", "the match for third place")] = {last.winner: 1}
        if any(e.adjustment for e in group.entrants):
            figures[Column("Adj", "points from staff")] = {e.id: e.adjustment for e in group.entrants}

        values = {e.id: tuple(column.get(e.id, 0) for column in figures.values()) for e in group.entrants}
        ranking = sorted(
            group.entrants,
            key=lambda e: (
                e.disqualified,
                [-value for value in values[e.id]],
                e.replaced_by is not None,
                bracket.seed[bracket.holder[e.id]],
            ),
        )
        tally = records(group)
        rows = (
            Row(e.id, rank, values[e.id], str(tally[e.id]), tally[e.id].form[-5:])
            for rank, e in enumerate(ranking, 1)
        )
        return Standings(tuple(figures), tuple(rows), "the higher seed")

    def _bracket(self, group: Group) -> Bracket:
        return Bracket(group, self.settings.third_place)


def _pairing(bracket: Bracket, slot: Slot) -> Pairing:
    if not slot.players:
        reason = "Nobody reached this match, because of forfeits."
        return Pairing((_keeper(bracket, slot),), "absent", (reason,), slot.label)
    reasons = tuple(_reason(bracket, slot, slot.seats.index(player)) for player in slot.players)
    return Pairing(slot.players, "game" if len(slot.players) == 2 else "bye", reasons, slot.label)


def _keeper(bracket: Bracket, slot: Slot) -> int:
    """Someone who is out, to hold a match that nobody reached, so that a correction has one to fill."""
    slots = bracket.rounds[slot.round - 1]
    taken = {player for other in slots for player in other.players}
    out = [player for player in dict.fromkeys(_earlier_players(slot)) if player not in taken]
    # The final draws on the same players, and has the first choice.
    return out[1] if slot.label == THIRD_PLACE and not slots[0].players else out[0]


def _earlier_players(slot: Slot) -> list[int]:
    return [p for source in slot.sources for p in (*source.players, *_earlier_players(source))]


def _reason(bracket: Bracket, slot: Slot, seat: int) -> str:
    me, opponent = slot.seats[seat], slot.seats[1 - seat]
    if not slot.sources:
        assert isinstance(me, int)
        opening = f"You are seed {bracket.seed[me]} of {len(bracket.seed)}"
        if isinstance(opponent, int):
            return f"{opening}, and {who(opponent)} is seed {bracket.seed[opponent]}: high seeds meet low."
        byes = 2 * len(bracket.rounds[0]) - len(bracket.seed)
        return f"{opening}. The bracket has {count(byes, 'bye')}, and byes go to the top seeds."
    mine, theirs = slot.sources[seat].label, slot.sources[1 - seat].label
    verb = "lost" if slot.label == THIRD_PLACE else "came through"
    if isinstance(opponent, int):
        return f"You {verb} {mine}; {who(opponent)} {verb} {theirs}."
    return f"You {verb} {mine}, and have a bye: {theirs} left you no opponent."


def _tie(bracket: Bracket, slot: Slot) -> Tie:
    first, second = (seat if isinstance(seat, int) else None for seat in slot.seats)
    scores: tuple[Points, ...] = ()
    if slot.match and slot.match.result:
        in_order = bracket.holder[slot.match.seats[0]] == first
        scores = slot.match.result.scores[:: 1 if in_order else -1]
    return Tie((first, second), slot.winner if isinstance(slot.winner, int) else None, scores, slot.label)


class WithCut(Duel[S]):
    """A format whose one group may be followed by a knockout of its best players."""

    def rules(self, group_format: str) -> Format[Any]:
        return Knockout(self.settings) if group_format == Knockout.name else self

    def rest_after(self, stage: int) -> int | None:
        return 0 if stage == 1 and self.settings.cut else None

    @property
    def sequel(self) -> str:
        return f"The top {self.settings.cut} go on to a knockout." if self.settings.cut else ""

    def follow(self, stage: Stage, entrants: Sequence[Entrant], asked: int | None, seed: int) -> Layout:
        if self.rest_after(stage.number) is None:
            raise Refusal("No stage follows this one.")
        left = {entrant.id for entrant in entrants if entrant.active}
        ranking = [row.entrant for row in self.standings(stage.groups[0]).rows if row.entrant in left]
        seeds = ranking[: self.settings.cut]
        return Knockout(self.settings).lay_out(seeds, f"Top {len(seeds)}")

    def admit(self, stage: int) -> str:
        if stage > 1:
            raise Refusal("The cut has been made, so nobody can join. Look out for the next event.")
        return self.name
