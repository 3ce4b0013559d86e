"""Who plays in which group, and who goes on from there."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase

from engine.errors import Refusal
from engine.formats.groups.playoff_seeds import mates_meet_first, spread
from engine.formats.snake import snake
from engine.limits import MAX_FIELD
from engine.messages import Text, ordinal, say
from engine.model import Group, Layout, Standings
from engine.plan import Intake, SoFar, Stage, Top, in_seed_order

SMALLEST_GROUP = 3
_COMPARED = say(
    "The last places go to the best of those who finished equally high in their groups: "
    "by points for each match, then by score, then by lot."
)
_REMATCH = say(
    "Two from one group meet in the first round. "
    "The search found no seeding that avoids it and keeps the higher places ahead."
)


def group_name(index: int) -> Text:
    lap, letter = divmod(index, len(ascii_uppercase))
    return say("Group {name}", name=ascii_uppercase[letter] * (lap + 1))


@dataclass(frozen=True)
class Grouped(Intake):
    """Everybody, snaked into groups by seed."""

    groups: int
    largest: int
    """The most that one group of its format takes."""

    takes_seeds = True

    def count(self, players: int) -> int:
        """As many as were asked for, unless they would be too small or too large."""
        return max(min(self.groups, players // SMALLEST_GROUP), -(-players // self.largest), 1)

    def group_size(self, players: int) -> int:
        return -(-players // self.count(players))

    def most(self, stage: Stage) -> int:
        return MAX_FIELD

    def warning(self, players: int) -> Text:
        if (count := self.count(players)) == self.groups:
            return ""
        if count > self.groups:
            return say(
                "A group takes {most} players at most, so {n} players make {count} groups, not {groups}.",
                most=self.largest,
                n=players,
                count=count,
                groups=self.groups,
            )
        return say(
            "A group takes at least {least} players, so {n} players make {count}, not {groups}.",
            least=SMALLEST_GROUP,
            n=players,
            count=count,
            groups=self.groups,
        )

    def check_field(self, players: int) -> None:
        if players < SMALLEST_GROUP * self.groups:
            raise Refusal(
                "{groups} groups take at least {least} players, and the field has {n}. Have fewer groups.",
                groups=self.groups,
                least=SMALLEST_GROUP * self.groups,
                n=players,
            )

    def lay_out(self, stage: Stage, so_far: SoFar, seed: int) -> Layout:
        players = len(so_far.entrants)
        seeds = snake(in_seed_order(so_far.entrants), self.count(players))
        parts = [stage.format.lay_out(own, seed + index) for index, own in enumerate(seeds)]
        groups = tuple(
            replace(part.groups[0], name=group_name(index) if parts[1:] else "")
            for index, part in enumerate(parts)
        )
        notes = dict.fromkeys((self.warning(players), *(note for part in parts for note in part.notes)))
        return Layout(max(part.rounds for part in parts), groups, notes=tuple(filter(None, notes)))

    def admit(self, stage: Stage) -> str:
        raise Refusal("The groups are drawn, so nobody can join. Staff can bring in a substitute.")

    def standings(self, stage: Stage, groups: Sequence[Group]) -> tuple[Standings, ...]:
        found = []
        for group, table in zip(groups, super().standings(stage, groups), strict=True):
            rates, lots = stage.rules(group.format).rates(group), {e.id: e.lot for e in group.entrants}
            found.append(
                replace(table, rates=tuple((*rates[r.entrant], -lots[r.entrant]) for r in table.rows))
            )
        return tuple(found)


@dataclass
class FromGroups(Top):
    """The groups' winners, then their runners-up, and so on. Those of one place are compared per match."""

    each: int = 0
    """So many from each group, however many groups the field has made. 0 keeps to `places`."""

    def places_after(self, groups: int) -> int | None:
        return min(max(self.each * groups, 2), MAX_FIELD) if self.each else self.places

    def warning(self, players: int) -> Text:
        return "" if self.each else super().warning(players)

    def qualifiers(
        self, standings: Sequence[Standings], eligible: Collection[int], places: int | None
    ) -> list[int]:
        ranked = []
        for group, table in enumerate(standings):
            able = (each for each in zip(table.rows, table.rates, strict=True) if each[0].entrant in eligible)
            ranked += [(-place, rates, group, row.entrant) for place, (row, rates) in enumerate(able)]
        best = sorted(ranked, reverse=True)[:places]
        return [best[at][-1] for at in spread(tuple((-place, group) for place, _, group, _ in best))]

    def lay_out(self, stage: Stage, so_far: SoFar, seed: int) -> Layout:
        layout = super().lay_out(stage, so_far, seed)
        if len(so_far.standings) < 2:
            return layout
        came = {
            row.entrant: (index, row.rank)
            for index, table in enumerate(so_far.standings)
            for row in table.rows
        }
        (bracket,) = layout.groups
        finishes = [came[entrant] for entrant in bracket.entrants]
        origins = tuple(
            say("{place} in {group}", place=ordinal(rank), group=group_name(index))
            for index, rank in finishes
        )
        notes = (
            _COMPARED if len(origins) % len(so_far.standings) else "",
            _REMATCH if mates_meet_first([index for index, _ in finishes]) else "",
            *layout.notes,
        )
        return replace(layout, groups=(replace(bracket, origins=origins),), notes=tuple(filter(None, notes)))
