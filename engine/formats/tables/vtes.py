"""Vampire: The Eternal Struggle under the VEKN tournament rules: preliminary rounds, then a final."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from engine.errors import Refusal
from engine.formats.base import Format
from engine.formats.tables.seated import DEFAULT_GAMES, Scale, Seated
from engine.formats.tables.seating.criteria import ORDERS, Rules
from engine.formats.tables.seating.rotas import (
    STAGGERED,
    Rota,
    Round,
    games_played,
    staggered_rounds,
    vtes_rotas,
)
from engine.formats.tables.vtes_final import VtesFinal
from engine.limits import MAX_ROUNDS
from engine.model import (
    BY_LOT,
    Call,
    Column,
    Entrant,
    Group,
    GroupPlan,
    Layout,
    Pairing,
    Row,
    Stage,
    Standings,
)
from engine.scoring.vtes import FULL_TABLE, HALF, VtesGame, VtesSettings, victory_points
from engine.text import count, who

_COLUMNS = {
    "gw": Column("GW", "game wins"),
    "vp": Column("VP", "victory points"),
    "tp": Column("TP", "tournament points"),
}


class Vtes(VtesGame, Seated[VtesSettings]):
    name = "vtes"
    title = "VTES tournament"

    @property
    def seating(self) -> Rules:
        return ORDERS[self.settings.order]

    def rules(self, group_format: str) -> Format[Any]:
        return VtesFinal(self.settings) if group_format == VtesFinal.name else self

    def rounds_for(self, players: int, asked: int | None) -> int:
        games = max(asked or DEFAULT_GAMES, 2 if players in STAGGERED else 1)
        return min(staggered_rounds(players, games), MAX_ROUNDS)

    def warning(self, players: int, asked: int | None) -> str:
        rounds = self.rounds_for(players, asked)
        if players in STAGGERED:
            games = rounds * STAGGERED[players][-1] // players
            return (
                f"{players} players cannot all sit at tables of 4 and 5. They take turns to sit out, "
                f"so it takes {rounds} rounds to give each {games} games."
            )
        if rounds >= players - (players == self.fewest):
            return (
                f"With {players} players over {rounds} rounds, some predator must have the same prey again."
            )
        return ""

    def rest_after(self, stage: int) -> int | None:
        return 0 if stage == 1 and self.settings.final else None

    @property
    def sequel(self) -> str:
        return f"The top {FULL_TABLE} play a final." if self.settings.final else ""

    def follow(self, stage: Stage, entrants: Sequence[Entrant], asked: int | None, seed: int) -> Layout:
        if self.rest_after(stage.number) is None:
            raise Refusal("This event has no further stage.")
        active = {entrant.id for entrant in entrants if entrant.active}
        ranked = tuple(row.entrant for row in self.standings(stage.groups[0]).rows if row.entrant in active)
        self.need(len(ranked))
        return Layout(1, (GroupPlan(VtesFinal.name, ranked, "Final"),), "Final")

    def admit(self, stage: int) -> str:
        if stage > 1:
            raise Refusal("The final has begun, so nobody can join this event any more.")
        return self.name

    def _rotas(self, group: Group, call: Call, field: list[int], played: list[Round]) -> list[Rota]:
        # Somebody who is away will be back, so this is not the field to even the games out for.
        return vtes_rotas(field, played, max(group.rounds - call.round, 0) + 1, call.seed, not call.away)

    def _sit_outs(self, group: Group, field: list[int], out: list[int], played: list[Round]) -> list[Pairing]:
        games = games_played(played)
        return [
            Pairing(
                (player,),
                "absent",
                (
                    f"You sit this round out: {len(field)} players cannot all sit at tables of 4 and 5, so "
                    f"they take turns. You have had {count(games[player], 'game')}, and nobody who plays now "
                    "has had more.",
                ),
            )
            for player in out
        ]

    def check(self, group: Group, pairings: Sequence[Pairing]) -> list[str]:
        byes = [pairing.seats[0] for pairing in pairings if pairing.kind in ("bye", "half-bye")]
        faults = [f"{who(player)} has a bye, and VTES has none." for player in byes]
        return faults + super().check(group, pairings)

    def _totals(self, group: Group, scale: Scale) -> dict[int, list[int]]:
        """Each entrant's GW, VP and TP, scaled."""
        totals = {entrant.id: [0, 0, 0] for entrant in group.entrants}
        one, enough = scale.whole(1), scale.whole(self.settings.game_win_vp)
        awards: dict[tuple[int, ...], list[int]] = {}
        for match in group.matches:
            if match.result is None:
                continue
            places = match.result.places
            if places not in awards:
                awards[places] = [scale.whole(tp) for tp in self.tournament_points(places)]
            for player, place, vp, tp in zip(
                match.seats, places, victory_points(match.result), awards[places], strict=True
            ):
                total = totals[player]
                whole = vp * one if type(vp) is int else scale.whole(vp)
                if place == 1 and whole >= enough and places.count(1) == 1:
                    total[0] += one
                total[1] += whole
                total[2] += tp
        return totals

    def standings(self, group: Group) -> Standings:
        settings = self.settings
        adjustments = (entrant.adjustment for entrant in group.entrants)
        scale = Scale((HALF, settings.game_win_vp, *settings.table_points, *adjustments), FULL_TABLE)
        totals = self._totals(group, scale)
        first, *others = (list(_COLUMNS).index(name) for name in settings.tiebreaks)
        keys = {
            e.id: (
                not e.disqualified,
                totals[e.id][first] + scale.whole(e.adjustment),
                *[totals[e.id][column] for column in others],
            )
            for e in group.entrants
        }
        ranking = sorted(group.entrants, key=lambda e: (keys[e.id], -e.lot, -e.id), reverse=True)
        rows: list[Row] = []
        contenders = 0
        for key, level in groupby(ranking, lambda e: keys[e.id]):
            # The lot parts only ties that touch the top five of those who could play the final.
            shared = len(rows) + 1 if contenders >= FULL_TABLE else None
            values = tuple(map(scale.points, key[1:]))
            for entrant in level:
                rows.append(Row(entrant.id, shared or len(rows) + 1, values))
                contenders += entrant.active
        columns = tuple(_COLUMNS[name] for name in settings.tiebreaks)
        return Standings(columns, tuple(rows), BY_LOT, settings.hide_standings)
