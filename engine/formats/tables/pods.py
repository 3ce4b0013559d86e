"""Pods: multiplayer tables for any game, with points by finishing place."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field, field_validator

from engine.errors import Refusal
from engine.formats.feeder import bye_reason, choose_bye
from engine.formats.tables.seated import DEFAULT_GAMES, Scale, Seated, look_ahead, places_by, shares
from engine.formats.tables.seating.criteria import Rules, pod_rules
from engine.formats.tables.seating.rotas import LARGEST_POD, SMALLEST_POD, Rota, Round, pod_rota, pod_seats
from engine.model import BY_LOT, Call, Column, Form, Group, Match, Pairing, Result, Row, Standings
from engine.points import Points
from engine.settings import FIXED, Commas, Settings, Worth
from engine.text import count, number, who


class PodSettings(Settings):
    table_size: int = Field(
        4, ge=SMALLEST_POD, le=LARGEST_POD, description="Players at a full table", json_schema_extra=FIXED
    )
    place_points: Annotated[tuple[Worth, ...], Commas] = Field(
        (), description="Points by place, such as 5, 3, 1; none gives one per player beaten"
    )
    wins_break_ties: bool = Field(True, description="Whether outright wins part players level on points")

    @field_validator("place_points")
    @classmethod
    def _falling(cls, points: tuple[Points, ...]) -> tuple[Points, ...]:
        if len(points) > LARGEST_POD or list(points) != sorted(points, reverse=True):
            raise ValueError(f"it takes up to {LARGEST_POD} numbers, the highest first, such as 5, 3, 1")
        return points


class Pods(Seated[PodSettings]):
    name = "pods"
    title = "Pods event"
    settings_model = PodSettings
    fewest = SMALLEST_POD

    @property
    def seating(self) -> Rules:
        return pod_rules(self.settings.table_size)

    def rounds_for(self, players: int, asked: int | None) -> int:
        return asked or DEFAULT_GAMES

    def warning(self, players: int, asked: int | None) -> str:
        size = self.settings.table_size
        if players < self.fewest or not (out := players - pod_seats(players, size)):
            return ""
        return f"{players} players do not fit tables of {size}, so each round has {count(out, 'bye')}."

    def _history(self, group: Group, field: Sequence[int]) -> tuple[list[int], Counter[int], Counter[int]]:
        """The field in rank order, everybody's byes, and their games played."""
        here = set(field)
        byes = Counter(match.seats[0] for match in group.matches if match.kind == "bye")
        games = Counter(
            player
            for match in group.matches
            if match.result and match.result.played
            for player, place in zip(match.seats, match.result.places, strict=True)
            if place
        )
        return [row.entrant for row in self.standings(group).rows if row.entrant in here], byes, games

    def _rotas(self, group: Group, call: Call, field: list[int], played: list[Round]) -> list[Rota]:
        rounds = min(max(group.rounds - call.round, 0) + 1, look_ahead(len(field)))
        return [pod_rota(*self._history(group, field), rounds, self.settings.table_size)]

    def _byes(self, group: Group, field: Sequence[int], wanted: int) -> dict[int, str]:
        """Who is due the byes, and why."""
        if not wanted:
            return {}
        ranking, byes, games = self._history(group, field)
        due = {}
        for _ in range(wanted):
            bye = choose_bye(ranking, byes, games)
            due[bye] = bye_reason(bye, ranking, byes, games)
            ranking.remove(bye)
        return due

    def _sit_outs(self, group: Group, field: list[int], out: list[int], played: list[Round]) -> list[Pairing]:
        why = f"{len(field)} players do not fit tables of {self.settings.table_size}."
        return [
            Pairing((player,), "bye", (f"{why}{' The other bye was given first.' * index} {reason}",))
            for index, (player, reason) in enumerate(self._byes(group, field, len(out)).items())
        ]

    def check(self, group: Group, pairings: Sequence[Pairing]) -> list[str]:
        field = {player for pairing in pairings if pairing.kind != "absent" for player in pairing.seats}
        given = [pairing.seats[0] for pairing in pairings if pairing.kind == "bye"]
        fit = pod_seats(len(field), self.settings.table_size) if len(field) >= self.fewest else len(field)
        due = self._byes(group, list(field), len(field) - fit)
        return [
            *(f"{who(player)} has a bye that is not due." for player in given if player not in due),
            *(f"A bye is due to {who(player)}." for player in due if player not in given),
            *super().check(group, pairings),
        ]

    def result_form(self, match: Match) -> Form:
        return Form("places")

    def score(self, match: Match, values: Sequence[Points | None], override: bool = False) -> Result:
        given = {seat: place for seat, place in zip(match.seats, values, strict=True) if place is not None}
        for player, place in given.items():
            if place.denominator != 1 or not 1 <= place <= len(values):
                raise Refusal(
                    f"{who(player)} cannot have place {number(place)}: places are whole numbers "
                    f"from 1 to {len(values)}. Please report again."
                )
        if given and 1 not in given.values():
            raise Refusal("Nobody has place 1. Give it to the winner, or to all who share the win.")
        return Result(places_by(values))

    def _awards(self, players: int) -> tuple[Points, ...]:
        return self.settings.place_points or tuple(reversed(range(players)))

    def _earned(self, places: tuple[int, ...]) -> tuple[Points, ...]:
        players = len(places) - places.count(0)
        # Somebody who waited alone had no game through no fault of theirs, as with a bye.
        return shares(places, self._awards(self.settings.table_size if players == 1 else players))

    def points(self, match: Match) -> tuple[Points, ...]:
        if match.result:
            return self._earned(match.result.places)
        return self._earned((1,)) if match.kind == "bye" else (0,) * len(match.seats)

    def standings(self, group: Group) -> Standings:
        adjustments = (entrant.adjustment for entrant in group.entrants)
        scale = Scale((*self.settings.place_points, *adjustments), LARGEST_POD)
        points = {entrant.id: scale.whole(entrant.adjustment) for entrant in group.entrants}
        wins = dict.fromkeys(points, 0)
        earned: dict[tuple[int, ...], list[int]] = {}
        for match in group.matches:
            if match.result is None and (match.kind != "bye" or match.round > group.round):
                continue
            places = match.result.places if match.result else (1,)
            if places not in earned:
                earned[places] = [scale.whole(award) for award in self._earned(places)]
            for player, award in zip(match.seats, earned[places], strict=True):
                points[player] += award
            if self.settings.wins_break_ties and match.result and places.count(1) == 1:
                wins[match.seats[places.index(1)]] += 1
        ranking = sorted(
            group.entrants, key=lambda e: (e.disqualified, -points[e.id], -wins[e.id], e.lot, e.id)
        )
        columns = (Column("Pts", "points"), Column("Wins", "outright wins"))[
            : 1 + self.settings.wins_break_ties
        ]
        rows = (
            Row(e.id, rank, (scale.points(points[e.id]), wins[e.id])[: len(columns)])
            for rank, e in enumerate(ranking, 1)
        )
        return Standings(columns, tuple(rows), BY_LOT)
