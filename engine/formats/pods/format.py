"""Pods: multiplayer tables for any game, seated for variety or by points."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import gcd

from engine.formats.attendance import is_left_out, left_out, present
from engine.formats.feeder import bye_reason, choose_bye
from engine.formats.pods.by_points import ByPoints
from engine.formats.pods.cut_sheet import smaller_cut
from engine.formats.pods.standings import PodStandings
from engine.formats.pods.table import PodTable
from engine.formats.tables.base import DEFAULT_GAMES, SeatedInRounds, look_ahead, seated_rounds
from engine.formats.tables.seating.criteria import Rules, pod_rules
from engine.formats.tables.seating.rotas import (
    Rota,
    Round,
    full_table_rota,
    games_played,
    pod_rota,
    pod_seats,
)
from engine.messages import Text, listed, plural, say, sentences, who
from engine.model import Draw, DrawRequest, Group, Pairing, Standings
from engine.scoring.pods import SMALLEST_POD, PodScoring, PodSettings
from engine.standings.workings import Explanation


def _by_lot(group: Group, field: Sequence[int]) -> list[int]:
    lots = {entrant.id: entrant.lot for entrant in group.entrants}
    return sorted(field, key=lambda player: (lots[player], player))


def _out_of_turn(group: Group, pairings: Sequence[Pairing]) -> Iterator[Text]:
    games = games_played(seated_rounds(group, group.round + 1))
    most = max(
        (games[player] for each in pairings if each.kind == "game" for player in each.seats), default=0
    )
    for pairing in pairings:
        if pairing.kind == "absent" and not is_left_out(pairing) and games[pairing.seats[0]] < most:
            yield say(
                "{who} sits out, though somebody who plays has had more games.", who=who(pairing.seats[0])
            )


class Pods(PodTable, SeatedInRounds[PodSettings, PodScoring]):
    name = "pods"

    @property
    def fewest(self) -> int:  # type: ignore[override]
        return self.seats if self.settings.exact_tables else SMALLEST_POD

    @property
    def seats(self) -> int:
        return self.settings.table_size

    @property
    def criteria(self) -> Rules:
        return pod_rules(self.seats)

    def rounds_for(self, players: int) -> int:
        return self.settings.rounds or DEFAULT_GAMES

    def _left_over(self, players: int) -> int:
        if players < self.fewest:
            return 0
        return (
            players % self.seats if self.settings.exact_tables else players - pod_seats(players, self.seats)
        )

    def warning(self, players: int) -> Text:
        if not (out := self._left_over(players)):
            return ""
        if not self.settings.exact_tables:
            byes = plural("Each round has {n} bye.", "Each round has {n} byes.", out)
            return sentences(self._misfit(players), byes)
        cycle = players // gcd(players, out)
        uneven = say("Some will play a game fewer, unless rounds is a multiple of {n}.", n=cycle)
        return sentences(self._turns(players), uneven if self.rounds_for(players) % cycle else "")

    def outlook(self, group: Group) -> Text:
        players = sum(entrant.active for entrant in group.entrants)
        turns = self.settings.exact_tables and self._left_over(players) and group.round < group.rounds
        return sentences(self._turns(players) if turns else "", smaller_cut(self.settings.cut, players))

    def _misfit(self, players: int) -> Text:
        return say("{n} players do not fit tables of {size}.", n=players, size=self.seats)

    def _turns(self, players: int) -> Text:
        turns = plural(
            "They take turns: {n} sits out each round, for no points.",
            "They take turns: {n} sit out each round, for no points.",
            self._left_over(players),
        )
        return sentences(self._misfit(players), turns)

    def draw(self, group: Group, call: DrawRequest) -> Draw:
        if self.settings.pair_by == "variety":
            return super().draw(group, call)
        field = sorted(entrant.id for entrant in present(group, call))
        self.need(len(field))
        played, points = seated_rounds(group, call.round), PodStandings(group, self.scoring).points()
        seated = self._rota(group, field, played, 1)[0]
        seating = ByPoints({player: points[player] for player in seated}, played, self.seats, call.seed)
        out = sorted(set(field).difference(seated))
        sitting_out = (
            [say("Sitting out this round: {players}.", players=listed(map(who, out)))] if out else []
        )
        return Draw(
            (
                *seating.games(self.seat_name),
                *self._sit_outs(group, field, out, played),
                *left_out(group, call),
            ),
            (*seating.report(), *sitting_out),
        )

    def _history(self, group: Group, field: Sequence[int]) -> tuple[list[int], Counter[int], Counter[int]]:
        """The field in rank order, everybody's byes, and their games played."""
        here = set(field)
        byes = Counter(match.seats[0] for match in group.matches if match.kind == "bye")
        games = Counter(p for m in group.matches if m.result and m.result.played for p in m.came)
        return [row.entrant for row in self.standings(group).rows if row.entrant in here], byes, games

    def _rota(self, group: Group, field: list[int], played: list[Round], rounds: int) -> Rota:
        if self.settings.exact_tables:
            return full_table_rota(_by_lot(group, field), played, rounds, self.seats)
        return pod_rota(*self._history(group, field), rounds, self.seats)

    def _rotas(self, group: Group, call: DrawRequest, field: list[int], played: list[Round]) -> list[Rota]:
        rounds = min(max(group.rounds - call.round, 0) + 1, look_ahead(len(field)))
        return [self._rota(group, field, played, rounds)]

    def _byes(self, group: Group, field: Sequence[int], wanted: int) -> dict[int, Text]:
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
        if self.settings.exact_tables:
            games = games_played(played)
            return [Pairing((player,), "absent", (self._turn(len(field), games[player]),)) for player in out]
        why, second = self._misfit(len(field)), say("The other bye was given first.")
        return [
            Pairing((player,), "bye", (sentences(why, second if index else "", reason),))
            for index, (player, reason) in enumerate(self._byes(group, field, len(out)).items())
        ]

    def _turn(self, players: int, games: int) -> Text:
        fair = plural(
            "You have had {n} game, and nobody who plays now has had more.",
            "You have had {n} games, and nobody who plays now has had more.",
            games,
        )
        return sentences(
            self._misfit(players),
            say("It is your turn to sit out, which earns nothing."),
            fair if games else "",
            say("Among those with equal games, the lot drawn at sign-up decides."),
        )

    def check(self, group: Group, pairings: Sequence[Pairing]) -> list[Text]:
        field = {player for pairing in pairings if pairing.kind != "absent" for player in pairing.seats}
        given = [pairing.seats[0] for pairing in pairings if pairing.kind == "bye"]
        due = self._byes(group, list(field), 0 if self.settings.exact_tables else self._left_over(len(field)))
        return [
            *(say("{player} has a bye that is not due.", player=who(p)) for p in given if p not in due),
            *(say("A bye is due to {player}.", player=who(p)) for p in due if p not in given),
            *(_out_of_turn(group, pairings) if self.settings.exact_tables else ()),
            *super().check(group, pairings),
        ]

    def standings(self, group: Group) -> Standings:
        return PodStandings(group, self.scoring).table()

    def explain(self, group: Group, table: Standings, entrant: int) -> Explanation:
        return PodStandings(group, self.scoring).explain(table, entrant)
