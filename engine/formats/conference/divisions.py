"""Divisions of round-robin leagues over one Feeder, season after season. From the design of OMFB."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Any, NamedTuple, Self

from pydantic import Field, model_validator

from engine.errors import Refusal
from engine.formats.base import Format, seeded
from engine.formats.conference.diamond import (
    SMALLEST_FEEDER,
    SMALLEST_LEAGUE,
    arrange,
    exchanges,
    league_name,
)
from engine.formats.feeder import Feeder
from engine.formats.round_robin.fixtures import round_count
from engine.formats.round_robin.format import LeagueSettings, RoundRobin, RoundRobinSettings, Timetable
from engine.limits import MAX_ENTRANTS, MAX_ROUND_ROBIN, MAX_ROUNDS
from engine.model import Entrant, Group, GroupPlan, Layout, Stage, Standings, Zone
from engine.scoring.duel import Duel
from engine.text import count, listed, who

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
            raise ValueError(
                f"leagues of {self.league_size} over {self.legs} legs need {rounds:,} rounds, "
                f"and the limit is {MAX_ROUNDS}"
            )
        return self


class _Finish(NamedTuple):
    """Where a player stands in their division."""

    entrant: Entrant
    group: Group
    zone: Zone


class Conference(Duel[ConferenceSettings]):
    name = "conference"
    title = "Conference"
    settings_model = ConferenceSettings
    most = MAX_ENTRANTS
    takes_rounds = False
    has_divisions = True

    @cached_property
    def _league(self) -> RoundRobin:
        return RoundRobin(RoundRobinSettings.model_validate(dict(self.settings)))

    def rules(self, group_format: str) -> Format[Any]:
        return Feeder(self.settings) if group_format == Feeder.name else self._league

    def rounds_for(self, players: int, asked: int | None) -> int:
        return round_count(self.settings.league_size, self.settings.legs)

    def warning(self, players: int, asked: int | None) -> str:
        size = self.settings.league_size
        if players >= size + SMALLEST_FEEDER:
            return ""
        return (
            f"It takes {size + SMALLEST_FEEDER} players to fill a league of {size} and keep "
            f"{SMALLEST_FEEDER} in the Feeder. With {players}, everybody plays in the Feeder."
        )

    def rest_after(self, stage: int) -> int | None:
        return None if 0 < self.settings.seasons <= stage else self.settings.break_dates

    def admit(self, stage: int) -> str:
        return Feeder.name

    def standings(self, group: Group) -> Standings:
        return self.rules(group.format).standings(group)

    def tables(self, stage: Stage) -> tuple[Standings, ...]:
        """The stage may be cut down to whole divisions."""
        tables: dict[int, Standings] = {}
        for division in _by_division(stage.groups):
            plain, finishes = self._rank(division)
            zones = {(id(finish.group), finish.entrant.id): finish.zone for finish in finishes}
            for group, table in zip(division, plain, strict=True):
                rows = (row._replace(zone=zones.get((id(group), row.entrant), "")) for row in table.rows)
                tables[id(group)] = replace(table, rows=tuple(rows))
        return tuple(tables[id(group)] for group in stage.groups)

    def start(self, entrants: Sequence[Entrant], asked: int | None, seed: int) -> Layout:
        return self._lay_out(1, seeded(entrants), (), seed)

    def follow(self, stage: Stage, entrants: Sequence[Entrant], asked: int | None, seed: int) -> Layout:
        finishes = self._season_ranking(stage)
        idle = self._inactive(stage, finishes)
        staying = {e.id: e for e in entrants if e.id not in idle}
        ranking = [staying[entrant] for entrant in finishes if entrant in staying]
        ranking += (staying[entrant] for entrant in sorted(staying) if entrant not in finishes)

        settled = {e for e, f in finishes.items() if f.group.format != Feeder.name or f.zone == "up"}
        rounds = max(group.rounds for group in stage.groups)
        cutoff = (stage.number, rounds - self.settings.recent_rounds)
        recent = [e.id for e in ranking if e.joined > cutoff and e.id not in settled]

        layout = self._lay_out(stage.number + 1, ranking, recent, seed)
        moves: list[tuple[int, Zone]] = []
        for plan in layout.groups:
            for entrant in plan.entrants:
                if entrant in finishes and (rise := _level(finishes[entrant].group) - _level(plan)):
                    moves.append((entrant, "up" if rise > 0 else "down"))
        return replace(layout, moves=tuple(moves), inactive=tuple(e.id for e in entrants if e.id in idle))

    def _lay_out(self, season: int, ranking: Sequence[Entrant], recent: Collection[int], seed: int) -> Layout:
        self.need(len(ranking))
        if len(ranking) > self.most:
            raise Refusal(f"A Conference takes at most {self.most:,} players, not {len(ranking):,}.")
        size = self.settings.league_size
        wishes = {e.id: e.division for e in ranking if e.division}
        divisions, feeder, refused = arrange([e.id for e in ranking], size, recent, wishes)
        swaps = [0, *exchanges([len(leagues) for leagues in divisions])]
        timetable, random = Timetable(self.settings, size, seed), Random(f"places {seed}")
        plans = [
            GroupPlan(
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
        plans.append(GroupPlan(Feeder.name, tuple(feeder), "Feeder", (), len(divisions) + 1, up=swaps[-1]))

        notes = list(timetable.notes)
        if not divisions:
            notes = [
                self.warning(len(ranking), None)
                or f"Without the newcomers and those whom staff placed in the Feeder, there are too few "
                f"for a league of {size}. Everybody plays in the Feeder."
            ]
        if refused:
            names = listed(
                [*map(who, refused[:5]), *([count(len(refused) - 5, "other")] * (len(refused) > 5))]
            )
            notes.append(f"Staff chose more players for a division than it holds, so rank placed {names}.")
        return Layout(self.rounds_for(len(ranking), None), tuple(plans), f"Season {season}", tuple(notes))

    def _rank(self, division: Sequence[Group]) -> tuple[list[Standings], list[_Finish]]:
        """Each group's table, and the whole division by league place, then points and score per match."""
        tables, keyed = [], []
        for group in division:
            is_feeder = group.format == Feeder.name
            table, tally = (self.standings(group), {}) if is_feeder else self._league.tally(group)
            tables.append(table)
            by_id = {e.id: e for e in group.entrants}
            # Someone who was replaced holds no place, so that all leagues still have the same number.
            holders = (row for row in table.rows if by_id[row.entrant].replaced_by is None)
            for place, row in enumerate(holders):
                entrant, rates = by_id[row.entrant], (0.0, 0.0)
                if record := tally.get(row.entrant):
                    matches = record.wins + record.draws + record.losses + record.forfeits or 1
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

    def _season_ranking(self, stage: Stage) -> dict[int, _Finish]:
        """Everybody, best first, after the exchanges. The relegated lead a division; the promoted trail."""
        finishes = [finish for division in _by_division(stage.groups) for finish in self._rank(division)[1]]
        # A player can be in two groups, having rejoined through the Feeder or left it as a substitute.
        substitutes = {e.replaced_by for group in stage.groups for e in group.entrants}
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

    def _inactive(self, stage: Stage, finishes: dict[int, _Finish]) -> set[int]:
        """Those whose last few matches of the season were all forfeits of their own."""
        limit = self.settings.inactive_after
        idle = set()
        for group in stage.groups if limit else ():
            run = {entrant.id: 0 for entrant in group.entrants}
            for match in group.matches:
                if match.result is not None:
                    (first, second), places = match.seats, match.result.places
                    run[first] = 0 if places[0] else run[first] + 1
                    run[second] = 0 if places[1] else run[second] + 1
            idle |= {e for e in run if run[e] >= limit and e in finishes and finishes[e].group is group}
        return idle


def _by_division(groups: Iterable[Group]) -> list[list[Group]]:
    divisions = defaultdict(list)
    for group in groups:
        divisions[group.division].append(group)
    return [divisions[number] for number in sorted(divisions)]


def _level(group: Group | GroupPlan) -> int:
    return _FEEDER_LEVEL if group.format == Feeder.name else group.division
