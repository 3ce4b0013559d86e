"""Pods: multiplayer tables for any game, with points by finishing place."""

from collections import Counter
from collections.abc import Sequence

from engine.formats.explaining import Explanation, Term, Working, adjusted
from engine.formats.feeder import bye_reason, choose_bye
from engine.formats.tables.seated import DEFAULT_GAMES, Scale, Seated, look_ahead
from engine.formats.tables.seating.criteria import Rules, pod_rules
from engine.formats.tables.seating.rotas import LARGEST_POD, SMALLEST_POD, Rota, Round, pod_rota, pod_seats
from engine.messages import Text, listed, ordinal, plural, say, sentences, who
from engine.model import BY_LOT, POINTS, Call, Column, Group, Match, Pairing, Row, Standings
from engine.scoring.places import ByPlace, PodSettings


def _counted(group: Group) -> list[Match]:
    return [m for m in group.matches if m.result is not None or (m.kind == "bye" and m.round <= group.round)]


def _outcome(match: Match, seat: int) -> Text:
    if match.result is None:
        return say("bye in round {n}", n=match.round)
    if not (place := match.result.places[seat]):
        return say("absent in round {n}", n=match.round)
    if match.result.places.count(place) > 1:
        return say("joint {place} in round {n}", place=ordinal(place), n=match.round)
    return say("{place} in round {n}", place=ordinal(place), n=match.round)


class Pods(Seated[PodSettings, ByPlace]):
    name = "pods"
    scored_by = ByPlace
    fewest = SMALLEST_POD

    @property
    def seats(self) -> int:
        return self.settings.table_size

    @property
    def criteria(self) -> Rules:
        return pod_rules(self.seats)

    def rounds_for(self, players: int) -> int:
        return self.settings.rounds or DEFAULT_GAMES

    def warning(self, players: int) -> Text:
        if players < self.fewest or not (out := players - pod_seats(players, self.seats)):
            return ""
        return sentences(
            self._misfit(players), plural("Each round has {n} bye.", "Each round has {n} byes.", out)
        )

    def _misfit(self, players: int) -> Text:
        return say("{n} players do not fit tables of {size}.", n=players, size=self.seats)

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
        return [pod_rota(*self._history(group, field), rounds, self.seats)]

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
        why, second = self._misfit(len(field)), say("The other bye was given first.")
        return [
            Pairing((player,), "bye", (sentences(why, second if index else "", reason),))
            for index, (player, reason) in enumerate(self._byes(group, field, len(out)).items())
        ]

    def check(self, group: Group, pairings: Sequence[Pairing]) -> list[Text]:
        field = {player for pairing in pairings if pairing.kind != "absent" for player in pairing.seats}
        given = [pairing.seats[0] for pairing in pairings if pairing.kind == "bye"]
        fit = pod_seats(len(field), self.seats) if len(field) >= self.fewest else len(field)
        due = self._byes(group, list(field), len(field) - fit)
        return [
            *(say("{player} has a bye that is not due.", player=who(p)) for p in given if p not in due),
            *(say("A bye is due to {player}.", player=who(p)) for p in due if p not in given),
            *super().check(group, pairings),
        ]

    def standings(self, group: Group) -> Standings:
        adjustments = (entrant.adjustment for entrant in group.entrants)
        scale = Scale((*self.settings.place_points, *adjustments), LARGEST_POD)
        points = {entrant.id: scale.whole(entrant.adjustment) for entrant in group.entrants}
        wins = dict.fromkeys(points, 0)
        earned: dict[tuple[int, ...], list[int]] = {}
        for match in _counted(group):
            places = match.result.places if match.result else (1,)
            if places not in earned:
                earned[places] = [scale.whole(award) for award in self.scoring.earned(places)]
            for player, award in zip(match.seats, earned[places], strict=True):
                points[player] += award
            if self.settings.wins_break_ties and match.result and places.count(1) == 1:
                wins[match.seats[places.index(1)]] += 1
        ranking = sorted(
            group.entrants, key=lambda e: (e.disqualified, -points[e.id], -wins[e.id], e.lot, e.id)
        )
        columns = (POINTS, Column(say("Wins"), say("outright wins"), say("Wins")))[
            : 1 + self.settings.wins_break_ties
        ]
        rows = (
            Row(e.id, rank, (scale.points(points[e.id]), wins[e.id])[: len(columns)])
            for rank, e in enumerate(ranking, 1)
        )
        return Standings(columns, tuple(rows), BY_LOT)

    def explain(self, group: Group, table: Standings, entrant: int) -> Explanation:
        own = [(match, match.seats.index(entrant)) for match in _counted(group) if entrant in match.seats]
        places = say("A table gives a point for each player beaten, and half a point for each tied with.")
        if awards := self.settings.place_points:
            places = say(
                "From first place down, a table gives {points}, and any lower place 0. "
                "A tie shares its places' points.",
                points=listed(awards),
            )
        bye, absent = self.scoring.earned((1, 0))
        rule = sentences(
            places, say("A bye is worth {bye}, and not showing {absent}.", bye=bye, absent=absent)
        )
        points = Working(rule, tuple(Term(self.points(m)[seat], _outcome(m, seat)) for m, seat in own))
        won = (m for m, seat in own if m.result and m.result.places[seat] == m.result.places.count(1) == 1)
        wins = Working(
            say("Tables won alone. A shared first place or a bye does not count."),
            tuple(Term(1, say("round {n}", n=match.round)) for match in won),
        )
        return Explanation((adjusted(points, group, entrant), wins)[: len(table.columns)])
