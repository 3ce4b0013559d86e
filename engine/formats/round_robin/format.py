"""A league in which everybody meets everybody, with every fixture known from the start."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, field_validator

from engine.errors import Refusal
from engine.formats.elimination.knockout import CutSettings, WithCut
from engine.formats.round_robin.fixtures import Round, SideRule, round_count, schedule
from engine.limits import MAX_ROUND_ROBIN, MAX_ROUNDS
from engine.model import BY_LOT, Column, Entrant, Group, GroupPlan, Layout, Match, Pairing, Row, Standings
from engine.points import Points, exact
from engine.scoring.duel import DuelSettings, Record, records
from engine.settings import FIXED, Commas, Label
from engine.text import count, listed

Fixtures = tuple[tuple[Pairing, ...], ...]


def _words(value: object) -> object:
    if isinstance(value, str):
        return " ".join(value.lower().replace("-", " ").replace("_", " ").split())
    return value


Tiebreak = Annotated[
    Literal["score made", "score difference", "head to head", "wins"], BeforeValidator(_words)
]


class LeagueSettings(DuelSettings):
    legs: int = Field(
        1, ge=1, le=MAX_ROUNDS, description="How often each pair meets", json_schema_extra=FIXED
    )
    side_rule: Annotated[SideRule, BeforeValidator(_words)] = Field(
        "alternate", description="How sides are shared out: alternate or ring", json_schema_extra=FIXED
    )
    sides: Annotated[tuple[Label, ...], Commas] = Field(
        (), description="The names of the two sides, such as Home, Away", json_schema_extra=FIXED
    )
    courts: Annotated[tuple[Label, ...], Commas] = Field(
        (), description="Courts, boards or maps, one for each match of a round", json_schema_extra=FIXED
    )
    tiebreaks: Annotated[tuple[Tiebreak, ...], Commas] = Field(
        ("score made", "score difference", "head to head", "wins"),
        description="In order, from: score made, score difference, head to head, wins",
    )
    void_drops: bool = Field(False, description="Void the results of a drop who played under half")

    @field_validator("sides", "courts", "tiebreaks")
    @classmethod
    def _distinct(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        if not all(names):
            raise ValueError("a name cannot be blank")
        if len({name.casefold() for name in names}) < len(names):
            raise ValueError("name each one only once")
        return names

    @field_validator("sides")
    @classmethod
    def _two_sides(cls, sides: tuple[str, ...]) -> tuple[str, ...]:
        if len(sides) not in (0, 2):
            raise ValueError("give two names with a comma between them, such as Home, Away")
        return sides

    @field_validator("courts")
    @classmethod
    def _usable_courts(cls, courts: tuple[str, ...]) -> tuple[str, ...]:
        if len(courts) > MAX_ROUND_ROBIN // 2:
            raise ValueError(f"a round uses {MAX_ROUND_ROBIN // 2} courts at most")
        return courts


class RoundRobinSettings(CutSettings, LeagueSettings):
    pass


class Timetable:
    """The fixtures of a league of one size, with their reasons, for any number of such leagues to share."""

    def __init__(self, settings: LeagueSettings, players: int, seed: int) -> None:
        self._settings = settings
        self._players = players
        rounds = schedule(players, settings.side_rule, settings.legs, bool(settings.courts), seed)
        self._per_leg = round_count(players, 1)
        self._last_side: dict[int, int] = {}
        self._visits = Counter(
            (number // self._per_leg, court, player)
            for number, one in enumerate(rounds if settings.courts else ())
            for court, pair in enumerate(one.matches)
            for player in pair
        )
        self._rounds = [self._explained(one, number // self._per_leg) for number, one in enumerate(rounds)]

    def deal(self, entrants: Sequence[int], random: Random) -> Fixtures:
        """Give each entrant a place in the schedule at random."""
        at = sorted(entrants)
        random.shuffle(at)
        return tuple(
            tuple(
                Pairing((at[p.seats[0]], at[p.seats[1]]), "game", p.reasons, p.label)
                if p.kind == "game"
                else Pairing((at[p.seats[0]],), "bye", p.reasons)
                for p in pairings
            )
            for pairings in self._rounds
        )

    @property
    def notes(self) -> tuple[str, ...]:
        courts, needed = self._settings.courts, self._players // 2
        if not courts or len(courts) == needed:
            return ()
        a_round = f"A round has {count(needed, 'match', 'matches')}"
        if len(courts) > needed:
            return (f"{a_round}, which leaves {listed(courts[needed:])} unused.",)
        without = count(needed - len(courts), "match has", "matches have")
        return (f"{a_round} but only {count(len(courts), 'court')}, so {without} no court each round.",)

    def _explained(self, one: Round, leg: int) -> list[Pairing]:
        settings = self._settings
        meeting = "Everybody meets once" if settings.legs == 1 else "Everybody meets once in each leg"
        meeting += ", in an order drawn at random."
        pairings = []
        for index, pair in enumerate(one.matches):
            court = settings.courts[index] if index < len(settings.courts) else ""
            reasons = []
            for side, player in enumerate(pair):
                reason = meeting
                if settings.sides:
                    reason += f" You are {settings.sides[side]}: {self._why_side(pair, side, leg)}."
                if court:
                    visits = count(self._visits[leg, index, player], "time")
                    reason += f" Courts rotate: you have {court} {visits} in this leg."
                reasons.append(reason)
                self._last_side[player] = side
            pairings.append(Pairing(pair, "game", tuple(reasons), court))
        if one.bye is not None:
            reason = f"With {self._players} players, each has one bye a leg. It earns no points."
            pairings.append(Pairing((one.bye,), "bye", (reason,)))
        return pairings

    def _why_side(self, pair: tuple[int, int], side: int, leg: int) -> str:
        if leg:
            return "you had the other side against this opponent in the last leg"
        if self._settings.side_rule == "ring":
            steps = (pair[1] - pair[0]) % self._players
            if 2 * steps == self._players:
                return "you two are opposite on the ring of players, so it was tossed for"
            order = "you are {} on from your opponent" if side else "your opponent is {} on from you"
            return f"on the ring of {self._players} players {order.format(count(steps, 'step'))}"
        if pair[side] not in self._last_side:
            return "the draw starts you there, and then sides alternate"
        if self._last_side[pair[side]] != side:
            return "sides alternate"
        return "your opponent was due the same side, and this is your only repeat in this leg"


class RoundRobin(WithCut[RoundRobinSettings]):
    name = "round-robin"
    title = "round robin"
    settings_model = RoundRobinSettings
    most = MAX_ROUND_ROBIN
    takes_rounds = False
    has_fixtures = True

    @property
    def sides(self) -> tuple[str, ...]:
        return self.settings.sides

    def rounds_for(self, players: int, asked: int | None) -> int:
        return round_count(max(players, self.fewest), self.settings.legs)

    def warning(self, players: int, asked: int | None) -> str:
        if (rounds := self.rounds_for(players, asked)) > MAX_ROUNDS:
            return f"That makes {rounds:,} rounds, and the limit is {MAX_ROUNDS}. Play fewer legs."
        return ""

    def start(self, entrants: Sequence[Entrant], asked: int | None, seed: int) -> Layout:
        self.need(len(entrants))
        ids = tuple(entrant.id for entrant in entrants)
        timetable = Timetable(self.settings, len(ids), seed)
        fixtures = timetable.deal(ids, Random(f"places {seed}"))
        return Layout(len(fixtures), (GroupPlan(self.name, ids, fixtures=fixtures),), notes=timetable.notes)

    def admit(self, stage: int) -> str:
        raise Refusal("The fixtures are drawn, so nobody can join. Staff can bring in a substitute.")

    def points(self, match: Match) -> tuple[Points, ...]:
        return super().points(match) if match.result else (0,) * len(match.seats)

    def standings(self, group: Group) -> Standings:
        return self.tally(group)[0]

    def tally(self, group: Group) -> tuple[Standings, dict[int, Record]]:
        """The standings, and the records behind them."""
        games = self._counted(group)
        tally = records(group, games)
        label = self.settings.score
        columns = [Column("Pts", "points")]
        values = {e.id: [exact(tally[e.id].points(self.settings) + e.adjustment)] for e in group.entrants}
        for tiebreak in self.settings.tiebreaks:
            if tiebreak == "head to head":
                columns.append(Column("H2H", "head-to-head points"))
                figures = self._head_to_head(group, games, values)
            elif tiebreak == "wins":
                columns.append(Column("Wins", "wins"))
                figures = {entrant: record.wins for entrant, record in tally.items()}
            elif not label:
                continue
            elif tiebreak == "score made":
                columns.append(Column(label[:5], f"{label} made"))
                figures = {entrant: record.made for entrant, record in tally.items()}
            else:
                columns.append(Column("Diff", f"{label} difference"))
                figures = {entrant: record.made - record.conceded for entrant, record in tally.items()}
            for entrant, figure in figures.items():
                values[entrant].append(figure)
        ranking = sorted(
            group.entrants, key=lambda e: (not e.disqualified, values[e.id], -e.lot, -e.id), reverse=True
        )
        rows = (
            Row(e.id, rank, tuple(values[e.id]), str(tally[e.id]), tally[e.id].form[-5:])
            for rank, e in enumerate(ranking, 1)
        )
        return Standings(tuple(columns), tuple(rows), BY_LOT), tally

    def _counted(self, group: Group) -> list[Match]:
        """The games with a result, less those of a drop whose results are void."""
        games = [match for match in group.matches if match.result is not None]
        drops = {e.id for e in group.entrants if not e.active and e.replaced_by is None}
        if not drops or not self.settings.void_drops:
            return games
        due = Counter(seat for match in group.matches if match.kind == "game" for seat in match.seats)
        played = Counter(seat for m in games if m.result and m.result.played for seat in m.seats)
        void = {drop for drop in drops if 2 * played[drop] < due[drop]}
        return [match for match in games if void.isdisjoint(match.seats)]

    def _head_to_head(
        self, group: Group, games: Sequence[Match], values: dict[int, list[Points]]
    ) -> dict[int, Points]:
        """Points from the games among those who are level so far."""
        level = {e.id: (e.disqualified, *values[e.id]) for e in group.entrants}
        earned: dict[int, Points] = dict.fromkeys(level, 0)
        for match in games:
            if level[match.seats[0]] == level[match.seats[1]]:
                for seat, points in zip(match.seats, self.points(match), strict=True):
                    earned[seat] += points
        return earned
