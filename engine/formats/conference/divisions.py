"""Divisions of round-robin leagues over one Feeder, season after season. From the design of OMFB."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple, Self

from pydantic import Field, model_validator

from engine.errors import Invalid, Refusal, TooFew
from engine.formats.base import seeded
from engine.formats.conference.diamond import (
    SMALLEST_FEEDER,
    SMALLEST_LEAGUE,
    arrange,
    exchanges,
    league_name,
)
from engine.formats.feeder import Feeder
from engine.formats.round_robin.fixtures import round_count
from engine.formats.round_robin.format import RoundRobin
from engine.formats.round_robin.settings import LeagueSettings
from engine.formats.round_robin.timetable import Timetable
from engine.limits import MAX_ENTRANTS, MAX_ROUND_ROBIN, MAX_ROUNDS
from engine.messages import Text, say, some, who
from engine.model import Entrant, Group, GroupLayout, Layout, Standings, Zone
from engine.plan import Intake, SoFar, Stage

_FEEDER_LEVEL = MAX_ENTRANTS
"""Below every division. The Feeder's own number changes as the diamond grows, and that moves nobody."""


class ConferenceSettings(LeagueSettings):
    league_size: int = Field(8, ge=SMALLEST_LEAGUE, le=MAX_ROUND_ROBIN, description="Players in each league")
    seasons: int = Field(0, ge=0, le=1_000, description="How many seasons to play; 0 goes on without end")
    break_dates: int = Field(1, ge=0, le=52, description="League dates left free between seasons")
    recent_rounds: int = Field(
        2, ge=0, le=MAX_ROUNDS, description="Who joins in this many last rounds stays in the Feeder"
    )
    inactive_after: int = Field(
        3, ge=0, le=MAX_ROUNDS, description="Forfeits at a season's end that drop a player; 0 for never"
    )

    @model_validator(mode="after")
    def _season_fits(self) -> Self:
        if (rounds := round_count(self.league_size, self.legs)) > MAX_ROUNDS:
            raise Invalid(
                "A season would need {n:,} rounds, and the limit is {most}.", n=rounds, most=MAX_ROUNDS
            )
        return self


class _Finish(NamedTuple):
    """Where a player stands in their division."""

    entrant: Entrant
    group: Group
    zone: Zone


class Divisions(Intake):
    """Fills the leagues by rating at first, and from then on by promotion and relegation."""

    def __init__(self, settings: ConferenceSettings) -> None:
        self.settings = settings

    def group_size(self, players: int) -> int:
        return self.settings.league_size

    def warning(self, players: int) -> Text:
        size = self.settings.league_size
        if players >= size + SMALLEST_FEEDER:
            return ""
        return say(
            "It takes {least} players to fill a league of {size} and keep {rest} in the Feeder. "
            "With {n}, everybody plays in the Feeder.",
            least=size + SMALLEST_FEEDER,
            size=size,
            rest=SMALLEST_FEEDER,
            n=players,
        )

    def admit(self, stage: Stage) -> str:
        return Feeder.name

    def require_divisions(self) -> None:
        pass

    def inactive(self, stage: Stage, groups: Sequence[Group]) -> set[int]:
        return self._inactive(groups, self._season_ranking(stage, groups))

    def standings(self, stage: Stage, groups: Sequence[Group]) -> tuple[Standings, ...]:
        tables: dict[int, Standings] = {}
        for division in _by_division(groups):
            plain, finishes = self._rank(stage, division)
            zones = {(id(finish.group), finish.entrant.id): finish.zone for finish in finishes}
            for group, table in zip(division, plain, strict=True):
                rows = (row._replace(zone=zones.get((id(group), row.entrant), "")) for row in table.rows)
                tables[id(group)] = replace(table, rows=tuple(rows))
        return tuple(tables[id(group)] for group in groups)

    def lay_out(self, stage: Stage, so_far: SoFar, seed: int) -> Layout:
        entrants, groups = so_far.entrants, so_far.groups
        if not groups:
            return self._season(stage, 1, seeded(entrants), (), seed)
        finishes = self._season_ranking(stage, groups)
        idle = self._inactive(groups, finishes)
        staying = {e.id: e for e in entrants if e.id not in idle}
        ranking = [staying[entrant] for entrant in finishes if entrant in staying]
        ranking += (staying[entrant] for entrant in sorted(staying) if entrant not in finishes)

        settled = {e for e, f in finishes.items() if f.group.format != Feeder.name or f.zone == "up"}
        rounds = max(group.rounds for group in groups)
        cutoff = (so_far.stages, rounds - self.settings.recent_rounds)
        recent = [e.id for e in ranking if e.joined > cutoff and e.id not in settled]

        inactive = tuple(e.id for e in entrants if e.id in idle)
        try:
            layout = self._season(stage, so_far.stages + 1, ranking, recent, seed)
        except TooFew as refusal:
            refusal.inactive = inactive
            raise
        moves: list[tuple[int, Zone]] = []
        unmoved = []
        for group in layout.groups:
            for entrant in filter(finishes.__contains__, group.entrants):
                if rise := _level(finishes[entrant].group) - _level(group):
                    moves.append((entrant, "up" if rise > 0 else "down"))
                elif finishes[entrant].zone:
                    unmoved.append(entrant)
        notes = (*layout.notes, _stay_put(unmoved)) if unmoved else layout.notes
        return replace(layout, moves=tuple(moves), inactive=inactive, notes=notes)

    def _season(
        self, stage: Stage, season: int, ranking: Sequence[Entrant], recent: Collection[int], seed: int
    ) -> Layout:
        stage.format.need(len(ranking))
        if len(ranking) > MAX_ENTRANTS:
            raise Refusal(
                "A Conference takes at most {most:,} players, not {n:,}.", most=MAX_ENTRANTS, n=len(ranking)
            )
        size = self.settings.league_size
        wishes = {e.id: e.division for e in ranking if e.division}
        divisions, feeder, refused = arrange([e.id for e in ranking], size, recent, wishes)
        swaps = [0, *exchanges([len(leagues) for leagues in divisions])]
        timetable, random = Timetable(self.settings, size, seed), Random(f"places {seed}")
        groups = [
            GroupLayout(
                RoundRobin.name,
                tuple(league),
                league_name(number, index, len(leagues)),
                timetable.deal(league, random),
                number,
                up=swaps[number - 1],
                down=swaps[number],
            )
            for number, leagues in enumerate(divisions, 1)
            for index, league in enumerate(leagues)
        ]
        groups.append(
            GroupLayout(Feeder.name, tuple(feeder), say("Feeder"), (), len(divisions) + 1, up=swaps[-1])
        )

        notes = list(timetable.notes)
        if not divisions:
            notes = [
                self.warning(len(ranking))
                or say(
                    "Without the newcomers and those whom staff placed in the Feeder, there are too few "
                    "for a league of {n}. Everybody plays in the Feeder.",
                    n=size,
                )
            ]
        if refused:
            names = some([who(entrant) for entrant in refused], 5)
            notes.append(
                say("Staff chose more players for a division than it holds, so rank placed {who}.", who=names)
            )
        return Layout(
            stage.rounds_for(len(ranking)), tuple(groups), say("Season {n}", n=season), tuple(notes)
        )

    def _rank(self, stage: Stage, division: Sequence[Group]) -> tuple[list[Standings], list[_Finish]]:
        """Each group's table, and the whole division by league place, then points and score per match."""
        tables, keyed = [], []
        for group in division:
            rules = stage.rules(group.format)
            table, tally = (
                rules.tally(group) if isinstance(rules, RoundRobin) else (rules.standings(group), {})
            )
            tables.append(table)
            by_id = {e.id: e for e in group.entrants}
            # Someone who was replaced holds no place, so that all leagues still have the same number.
            holders = (row for row in table.rows if not by_id[row.entrant].replaced)
            for place, row in enumerate(holders):
                entrant, rates = by_id[row.entrant], (0.0, 0.0)
                if record := tally.get(row.entrant):
                    matches = record.matches or 1
                    # Division rounds correctly, so equal rates give equal floats.
                    rates = (-float(row.values[0] / matches), -float(record.made / matches))
                keyed.append(((place, entrant.disqualified, *rates, entrant.lot, entrant.id), entrant, group))
        keyed.sort(key=lambda item: item[0])
        up, safe = division[0].up, len(keyed) - division[0].down
        return tables, [
            _Finish(
                entrant, group, "up" if at < up and not entrant.disqualified else "down" if at >= safe else ""
            )
            for at, (_, entrant, group) in enumerate(keyed)
        ]

    def _season_ranking(self, stage: Stage, groups: Sequence[Group]) -> dict[int, _Finish]:
        """Everybody, best first, after the exchanges. The relegated lead a division; the promoted trail."""
        finishes = [finish for division in _by_division(groups) for finish in self._rank(stage, division)[1]]
        # A player can be in two groups, having rejoined through the Feeder or left it as a substitute.
        substitutes = {e.replaced_by for group in groups for e in group.entrants}
        latest = {
            finish.entrant.id: finish
            for finish in sorted(
                finishes,
                key=lambda f: (
                    f.entrant.active,
                    f.entrant.id in substitutes and f.group.format != Feeder.name,
                ),
            )
        }
        shift = {"down": (1, 0), "": (0, 1), "up": (-1, 2)}
        finishes.sort(key=lambda f: (f.group.division + shift[f.zone][0], shift[f.zone][1]))
        return {finish.entrant.id: finish for finish in finishes if latest[finish.entrant.id] is finish}

    def _inactive(self, groups: Sequence[Group], finishes: dict[int, _Finish]) -> set[int]:
        """Those whose last few matches of the season were all forfeits of their own."""
        limit = self.settings.inactive_after
        idle = set()
        for group in groups if limit else ():
            run = {entrant.id: 0 for entrant in group.entrants}
            excused = {entrant.id: entrant.excused for entrant in group.entrants}
            for match in group.matches:
                for seat, place in zip(match.seats, match.result.places, strict=True) if match.result else ():
                    run[seat] = 0 if place or 0 < match.id <= excused[seat] else run[seat] + 1
            idle |= {e for e in run if run[e] >= limit and e in finishes and finishes[e].group is group}
        return idle


def _stay_put(entrants: Sequence[int]) -> Text:
    return say(
        "Marked ▲ or ▼, but staying in their division, since the field has changed or staff chose so: {who}.",
        who=some([who(entrant) for entrant in entrants]),
    )


def _by_division(groups: Iterable[Group]) -> list[list[Group]]:
    divisions = defaultdict(list)
    for group in groups:
        divisions[group.division].append(group)
    return [divisions[number] for number in sorted(divisions)]


def _level(group: Group | GroupLayout) -> int:
    return _FEEDER_LEVEL if group.format == Feeder.name else group.division
