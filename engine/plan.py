"""An event's plan: its stages, and the intake that says who plays in each."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from engine.errors import Refusal
from engine.formats.base import AnyFormat, seeded
from engine.messages import Text, say, sentences
from engine.model import Entrant, Group, Layout, Standings

_LARGE_FIELD = 64


@dataclass(frozen=True)
class SoFar:
    """What an intake draws on."""

    entrants: tuple[Entrant, ...]
    """Those who may play."""
    stages: int = 0
    """How many have been played."""
    groups: tuple[Group, ...] = ()
    """Those of the latest one."""
    standings: tuple[Standings, ...] = ()


def in_seed_order(entrants: Sequence[Entrant]) -> list[int]:
    """Those whom staff has seeded have that seed, or the nearest that is free. The rest follow by rating."""
    order = [entrant.id for entrant in seeded(entrants) if not entrant.seed]
    for seed, entrant in sorted((e.seed, e.id) for e in entrants if e.seed):
        order.insert(seed - 1, entrant)
    return order


class Intake:
    """Everybody, in one group, in the order of sign-up."""

    announcement: Text = ""
    """What to say of it before its stage begins."""
    takes_seeds = False
    """Whether staff can give a player a seed."""

    def lay_out(self, stage: "Stage", so_far: SoFar, seed: int) -> Layout:
        """Raises `TooFew`."""
        return stage.format.lay_out([entrant.id for entrant in so_far.entrants], seed)

    def group_size(self, players: int) -> int:
        return players

    def warning(self, players: int) -> Text:
        return ""

    def most(self, stage: "Stage") -> int:
        return max(each.most for each in (stage.format, *stage.other_formats))

    def check_field(self, players: int) -> None:
        """Raises `Refusal` if it cannot work with at most so many."""

    def admit(self, stage: "Stage") -> str:
        """The format of the group that takes a late entry. Raises `Refusal`."""
        stage.format.admit()
        return stage.format.name

    def inactive(self, stage: "Stage", groups: Sequence[Group]) -> set[int]:
        """Who, of these groups of the stage before, is left out for not having played."""
        return set()

    def require_divisions(self) -> None:
        raise Refusal("Only a Conference has divisions.")

    def standings(self, stage: "Stage", groups: Sequence[Group]) -> tuple[Standings, ...]:
        """For whole divisions, with whatever depends on the other groups, such as promotion places."""
        return tuple(stage.rules(group.format).standings(group) for group in groups)


class Seeded(Intake):
    """Everybody, the best rated first."""

    takes_seeds = True

    def lay_out(self, stage: "Stage", so_far: SoFar, seed: int) -> Layout:
        return stage.format.lay_out(in_seed_order(so_far.entrants), seed)


@dataclass
class Top(Intake):
    """The best of the stage before: in the order of its standings."""

    places: int | None
    """None takes everybody, for a format that keeps reserves."""
    announcement: Text
    name: Text = ""
    """Of the stage and its group, if not Top 8 or the like."""

    def qualifiers(
        self, standings: Sequence[Standings], eligible: Collection[int], places: int | None
    ) -> list[int]:
        """In the order of their seeds."""
        return [row.entrant for each in standings for row in each.rows if row.entrant in eligible][:places]

    def places_after(self, groups: int) -> int | None:
        return self.places

    def lay_out(self, stage: "Stage", so_far: SoFar, seed: int) -> Layout:
        places = self.places_after(len(so_far.standings))
        seeds = self.qualifiers(so_far.standings, {entrant.id for entrant in so_far.entrants}, places)
        layout = stage.format.lay_out(seeds, seed)
        groups = tuple(replace(group, name=self.name) for group in layout.groups)
        short = say("There are {n} players for the {places} places.", n=len(seeds), places=places or 0)
        notes = (short, *layout.notes) if len(seeds) < (places or 0) else layout.notes
        return replace(layout, groups=groups, name=self.name or say("Top {n}", n=len(seeds)), notes=notes)

    def warning(self, players: int) -> Text:
        if players >= (self.places or 0):
            return ""
        return say(
            "The cut has {places} places for {n} players, so it will be smaller.",
            places=self.places or 0,
            n=players,
        )

    def check_field(self, players: int) -> None:
        if players < (self.places or 0):
            raise Refusal(
                "{places} cannot go on from a field of {n}. Let fewer go on.",
                places=self.places or 0,
                n=players,
            )

    def admit(self, stage: "Stage") -> str:
        raise Refusal("The cut has been made, so nobody can join. Look out for the next event.")


@dataclass(frozen=True)
class Stage:
    intake: Intake
    format: AnyFormat
    other_formats: tuple[AnyFormat, ...] = ()
    """For groups that are played differently from the rest."""
    rest: int = 0
    """League dates left free between the stage before and this one."""

    def rules(self, name: str) -> AnyFormat:
        return {each.name: each for each in (self.format, *self.other_formats)}[name]

    @property
    def can_be_missed(self) -> bool:
        """Whether each round is drawn from whoever is present, so that a player can be left out of one."""
        return self.format.pacing == "lock-step"

    def rounds_for(self, players: int) -> int:
        return self.format.rounds_for(self.intake.group_size(players))

    @property
    def fixed_rounds(self) -> int | None:
        """Its number of rounds, unless that turns on how many play."""
        counts = {self.rounds_for(players) for players in range(self.format.fewest, _LARGE_FIELD)}
        return counts.pop() if len(counts) == 1 else None

    def warning(self, players: int) -> Text:
        return self.intake.warning(players) or self.format.warning(self.intake.group_size(players))

    def admit(self) -> str:
        return self.intake.admit(self)

    @property
    def takes_late_entries(self) -> bool:
        try:
            return bool(self.admit())
        except Refusal:
            return False

    def as_ended(self, group: Group) -> Group:
        """Where a bye scores, it does not in a round that nobody came to play."""
        return group.as_played() if self.rules(group.format).pacing == "lock-step" else group

    def standings(self, groups: Sequence[Group]) -> tuple[Standings, ...]:
        return self.intake.standings(self, groups)


@dataclass(frozen=True)
class Plan:
    stages: tuple[Stage, ...]
    """Those that are switched off too: one may have begun before it was."""
    length: int | None = 1
    """How many are played, or None to go on without end."""
    seasons: bool = False
    """The last stage is played again and again."""

    def stage(self, number: int) -> Stage:
        """Counted from 1. Before the start, 0 gives the first."""
        return self.stages[min(max(number, 1), len(self.stages)) - 1]

    def after(self, number: int) -> Stage | None:
        return self.stage(number + 1) if self.length is None or number < self.length else None

    def lay_out(self, so_far: SoFar, seed: int) -> Layout:
        """The next stage. Raises `Refusal`."""
        stage = self.after(so_far.stages)
        if stage is None:
            raise Refusal("This is the last stage, so there is no layout to come. See /pairings.")
        if isinstance(stage.intake, Top):
            so_far = replace(so_far, standings=self.stage(so_far.stages).standings(so_far.groups))
        return replace(stage.intake.lay_out(stage, so_far, seed), takes_seeds=stage.intake.takes_seeds)

    @property
    def fewest(self) -> int:
        return self.stages[0].format.fewest

    @property
    def goes_by_rating(self) -> bool:
        """Whether ratings bear on who meets whom."""
        first = self.stages[0]
        return first.intake.takes_seeds or first.format.goes_by_rating or self.seasons

    @property
    def most(self) -> int:
        return self.stages[0].intake.most(self.stages[0])

    def check_field(self, players: int) -> None:
        for stage in self.stages[: self.length]:
            stage.intake.check_field(players)

    def warning(self, players: int) -> Text:
        """What the organiser should know before a start with so many."""
        later = (stage.intake.warning(players) for stage in self.stages[1 : self.length])
        return sentences(self.stages[0].warning(players), *later)
