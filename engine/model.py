"""What every format reads and returns. Entrants are known by id alone."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from engine.messages import Text, say
from engine.points import Points

Kind = Literal["game", "bye", "half-bye", "absent"]
"""Every kind but a game has one seat and needs no result."""

Status = Literal["active", "waiting", "left", "dropped", "disqualified", "replaced", "forming", "pending"]
"""Who left may join again; the dropped and the disqualified need staff. A team is forming until it is complete,
and a sign-up is pending until staff approves it."""

Zone = Literal["", "up", "down"]

BY_LOT = say("the lot drawn at sign-up")


@dataclass(frozen=True, slots=True)
class Entrant:
    id: int
    """Rises with the order of sign-up."""
    rating: int | None = None
    lot: int = 0
    """A random number drawn at sign-up. It seeds the unrated, and parts the last ties."""
    active: bool = True
    """False after leaving, a drop or a disqualification. Their results stay."""
    disqualified: bool = False
    adjustment: Points = 0
    """Points that staff added or took in this group."""
    replaced_by: int | None = None
    """The substitute who took over their open fixtures, and who is also in the group."""
    joined: tuple[int, int] = (0, 0)
    """The stage and round that had last opened at sign-up."""
    division: int | None = None
    """Where staff wants them in the next layout; 1 is the top."""
    left: bool = False
    """Went of their own accord."""
    replaced: bool = False
    """Their place in this group went to a substitute, whatever has become of either since."""
    excused: int = 0
    """Their forfeits up to this match id are forgiven, since they came back after them."""
    seed: int | None = None
    """Where staff wants them in the seeding of the first stage."""
    penalties: tuple[tuple[str, Points], ...] = ()
    """What staff added to a column that they named, or took from it, by the column's key."""


@dataclass(frozen=True, slots=True)
class Result:
    places: tuple[int, ...]
    """For each seat: 1 is first, equal places tie, and 0 did not play. (1, 0) is a forfeit."""
    scores: tuple[Points, ...] = ()
    """For each seat, if the event keeps a score. In a best-of, the games won."""
    drawn: Annotated[int, Field(exclude_if=lambda games: not games)] = 0
    """Games of a best-of that nobody won."""

    def __repr__(self) -> str:
        """Stored digests are made of this, so a result without drawn games does not name them."""
        drawn = f", drawn={self.drawn}" if self.drawn else ""
        return f"Result(places={self.places!r}, scores={self.scores!r}{drawn})"

    @property
    def played(self) -> bool:
        return len(self.places) - self.places.count(0) > 1


@dataclass(frozen=True, slots=True)
class Report:
    by: int
    result: Result


class Match(NamedTuple):
    """A tuple, because standings build thousands of these at a time."""

    round: int
    seats: tuple[int, ...]
    """In order: the order is the side, the colour, or predator and prey."""
    kind: Kind = "game"
    result: Result | None = None
    key: str = ""
    """Names it within its group for good, whoever is seated in it and however it is worded."""
    id: int = 0
    choosing: int = 0
    """How many players, counted from the last seat, have yet to choose where they sit."""
    reported: bool = False
    """A player has said how it went, so it has been played, even if it has no result yet."""

    @property
    def came(self) -> list[int]:
        """The seats without the no-shows. Until there is a result, that is all of them."""
        if self.result is None:
            return list(self.seats)
        return [seat for seat, place in zip(self.seats, self.result.places, strict=True) if place]

    @property
    def winner(self) -> int | None:
        """Whoever came first alone, or has the bye."""
        if self.result is None:
            return self.seats[0] if self.kind == "bye" else None
        places = self.result.places
        return self.seats[places.index(1)] if places.count(1) == 1 else None


@dataclass(frozen=True, slots=True)
class Group:
    """One league, field or bracket."""

    format: str
    entrants: tuple[Entrant, ...]
    """In the order of the layout; later entries follow."""
    matches: tuple[Match, ...] = ()
    """By round, then in the order drawn. Fixtures of rounds to come are here; byes of those rounds too."""
    rounds: int = 0
    round: int = 0
    """The latest round that has opened."""
    division: int = 0
    """1 is the top; 0 in a stage without divisions."""
    up: int = 0
    down: int = 0
    """How many entrants the whole division promotes and relegates."""
    memo: str = ""
    """What the latest draw left for the next one."""
    by_layout: bool = True
    """In a division, the layout parts the last ties. Seasons that began before version 0.3 go by the sign-up."""
    finished: bool = False
    """Its stage is over."""
    provisional: frozenset[int] = frozenset()
    """On a ladder: those whose rating is still uncertain."""
    of_teams: bool = False

    @property
    def disqualified(self) -> set[int]:
        return {entrant.id for entrant in self.entrants if entrant.disqualified}

    @property
    def lines(self) -> list[list[int]]:
        """Each place in the order of the layout: the entrant who first had it, then their substitutes."""
        successors = {e.id: e.replaced_by for e in self.entrants}
        lines: dict[int, list[int]] = {}
        for entrant in successors:
            holder = entrant
            while (successor := successors[holder]) in successors and successor is not None:
                holder = successor
            lines.setdefault(holder, []).append(entrant)
        return list(lines.values())

    @property
    def holders(self) -> dict[int, int]:
        """For each entrant, who has their place now."""
        standing_in = {e.id: e.id for e in self.entrants if e.replaced_by is None}
        if len(standing_in) == len(self.entrants):
            return standing_in
        return {each: max(line, key=standing_in.__contains__) for line in self.lines for each in line}

    def as_played(self) -> "Group":
        """Without the games that have no result, and without the byes of a round in which none has one."""
        drawn = {match.round for match in self.matches if match.kind == "game"}
        idle = drawn - {match.round for match in self.matches if match.result}
        kept = (m for m in self.matches if m.result or (m.kind != "game" and m.round not in idle))
        return replace(self, matches=tuple(kept))


class Progress(NamedTuple):
    """How far a stage has come, from its groups."""

    stage: int = 0
    name: Text = ""
    rounds: int = 0
    round: int = 0
    """Of the group that is furthest on."""
    running: bool = False
    voided: bool = False
    """A round waits to be drawn again."""

    @property
    def in_last_round(self) -> bool:
        return self.running and self.round >= self.rounds

    @property
    def mark(self) -> str:
        """What a question's button carries, so that it is refused once the event has moved on."""
        return f"{self.stage}.{self.round}"

    @property
    def next_mark(self) -> str:
        """The same for Next round. Drawing a voided round again is a move too, though its number stays."""
        return self.mark + "v" * self.voided


class Pairing(NamedTuple):
    """A match as it is drawn. A tuple, because a season can have hundreds of thousands."""

    seats: tuple[int, ...]
    kind: Kind = "game"
    reasons: tuple[Text, ...] = ()
    """For each seat, why the draw came out so, addressed to that player."""
    label: Text = ""
    """A court, or a name such as Final."""
    choosing: int = 0
    key: str = ""
    """Given by a format whose matches refer to one another."""


class Reseating(NamedTuple):
    """A match that is not as the results before it would have it."""

    round: int
    stored: Match | None
    """None if its players have just become known."""
    due: Pairing | None
    """None if they no longer are."""


@dataclass(frozen=True, slots=True)
class DrawRequest:
    """The round that is asked for."""

    round: int
    seed: int
    away: frozenset[int] = frozenset()
    """Gave notice that they will miss it."""
    absent: frozenset[int] = frozenset()
    """Did not check in."""
    rematches: bool = False
    """Staff allowed the round after a dead end: with rematches or, in VTES, past everybody's games."""
    drop_in: bool = False
    """Each round has its own check-in, so nobody knows who will play the next."""
    alongside: bool = False
    """Other groups play the same round, so it goes ahead however few are in this one, and whoever has met."""
    short: frozenset[int] = frozenset()
    """Of the absent, the teams that are left out for having too few members."""


@dataclass(frozen=True, slots=True)
class Draw:
    pairings: tuple[Pairing, ...]
    """Games first. Every active entrant of the group has one seat, if only as absent."""
    report: tuple[Text, ...] = ()
    """For staff: how good the draw is, in short lines."""
    memo: str = ""


@dataclass(frozen=True, slots=True)
class GroupLayout:
    format: str
    entrants: tuple[int, ...]
    name: Text = ""
    fixtures: tuple[tuple[Pairing, ...], ...] = ()
    """Every round, if the format knows them in advance."""
    division: int = 0
    up: int = 0
    down: int = 0
    seeded: bool = False
    """The order of its entrants decides who meets."""
    origins: tuple[Text, ...] = ()
    """For each entrant, how they qualified."""
    seats: int | None = None
    """How many of them play, if the rest are reserves."""


@dataclass(frozen=True, slots=True)
class Layout:
    """A stage as it starts."""

    rounds: int
    groups: tuple[GroupLayout, ...]
    name: Text = ""
    """Such as Season 2 or Top 8; empty for a plain first stage."""
    notes: tuple[Text, ...] = ()
    """Sentences to announce."""
    moves: tuple[tuple[int, Zone], ...] = ()
    """Who was promoted or relegated."""
    inactive: tuple[int, ...] = ()
    """Left out, and to be dropped from the event."""
    first_matches: tuple[Text, ...] = ()
    """For a preview."""
    takes_seeds: bool = False


@dataclass(frozen=True, slots=True)
class Choice:
    """A seat that a player has to choose."""

    entrant: int
    options: tuple[Text, ...]


@dataclass(frozen=True, slots=True)
class Column:
    short: Text
    """At most five characters, for a heading."""
    name: Text
    """As it reads in a sentence, such as "score difference"."""
    label: Text = ""
    """Goes before its figure in a row, such as "Goals 1". Without one, the short name follows as a unit."""
    worded: bool = False
    """A row's `progress` says it already."""
    title: Text = ""
    """As a heading, if that is not the label."""
    always: bool = False
    """It is in every row, and not just where it parts two."""
    key: str = ""
    """Penalties are stored under it, so it never changes. Staff cannot add to a column without one."""
    fixed: Text = ""
    """Why it has no key, if there is more to say than that it follows from the results."""

    @property
    def heading(self) -> Text:
        return self.title or self.label or self.name


ADJUSTED = "points"
"""The key of a column that takes the entrants' `adjustment`, and so no penalties."""
POINTS = Column(say("Pts"), say("points"), title=say("Points"), key=ADJUSTED)
AMONG_THE_LEVEL = say("It only compares those who are level with one another, and starts anew for each tie.")


class Row(NamedTuple):
    entrant: int
    rank: int
    values: tuple[Points, ...]
    """For each column. More is better."""
    record: Text = ""
    """Such as 3–1–0 for wins, draws and losses."""
    form: str = ""
    """The last five outcomes, oldest first: W, D, L, or B for a bye."""
    zone: Zone = ""
    progress: Text = ""
    """How far they got, such as "Out in the semi-finals", where that says more than the first figure."""
    unsure: bool = False
    """The first figure is provisional."""


@dataclass(frozen=True, slots=True)
class Standings:
    columns: tuple[Column, ...]
    """In the order in which they decide the ranking."""
    rows: tuple[Row, ...]
    last_resort: Text
    """What parts entrants who are level in every column, such as "the earlier sign-up"."""
    hidden: bool = False
    """Only staff may see it for now."""
    rates: tuple[tuple[Points, ...], ...] = ()
    """For each row, what compares it with those of other groups. More is better."""

    def row_of(self, entrant: int | None) -> Row | None:
        return next((row for row in self.rows if row.entrant == entrant), None)
