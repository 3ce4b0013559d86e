"""Vampire: The Eternal Struggle under the VEKN tournament rules: the rounds before the final."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from engine.errors import DeadEnd
from engine.formats.tables.base import DEFAULT_GAMES, AtTables, SeatedInRounds, seated_rounds
from engine.formats.tables.seating.criteria import ORDERS, Rules
from engine.formats.tables.seating.rotas import (
    STAGGERED,
    Rota,
    Round,
    games_at_end,
    games_played,
    staggered_rounds,
    vtes_rotas,
    vtes_turnouts,
)
from engine.limits import MAX_ROUNDS
from engine.messages import Text, joined, listed, plural, say, sentences, who
from engine.model import BY_LOT, Column, DrawRequest, Entrant, Group, Match, Pairing, Row, Standings
from engine.points import Scale
from engine.scoring.vtes import FULL_TABLE, HALF, VtesGame, VtesSettings, victory_points
from engine.standings.penalties import Penalties, from_staff
from engine.standings.workings import Explanation, Term, Working, adjusted

_FORESEEN = 10
"""Rounds. Looking further ahead would hold up the bot."""
_COLUMNS = {
    "gw": Column(say("GW"), say("game wins"), title=say("Game wins"), key="gw"),
    "vp": Column(say("VP"), say("victory points"), title=say("Victory points"), key="vp"),
    "tp": Column(say("TP"), say("tournament points"), title=say("Tournament points"), key="tp"),
}


class VtesTable(AtTables[VtesSettings, VtesGame]):
    """Each seat preys on the next."""

    scored_by = VtesGame
    fewest = 4
    ring = True

    @property
    def seats(self) -> int:
        return FULL_TABLE

    @property
    def legend(self) -> Text:
        return say("In seat order: predator → prey.")

    def line_up(self, match: Match) -> Text:
        seats = (joined(".\u00a0", seat, who(entrant)) for seat, entrant in enumerate(match.seats, 1))
        return joined("\u00a0→\u00a0", joined("\u00a0→ ", *seats), 1)

    def role(self, match: Match, seat: int) -> Text:
        predator, prey = match.seats[seat - 1], match.seats[(seat + 1) % len(match.seats)]
        return say(
            "Your predator is {predator}, and your prey {prey}.", predator=who(predator), prey=who(prey)
        )


class Vtes(VtesTable, SeatedInRounds[VtesSettings, VtesGame]):
    name = "vtes"

    @property
    def criteria(self) -> Rules:
        return ORDERS[self.settings.order]

    def rounds_for(self, players: int) -> int:
        games = max(self.settings.rounds or DEFAULT_GAMES, 2 if players in STAGGERED else 1)
        return min(staggered_rounds(players, games), MAX_ROUNDS)

    def warning(self, players: int) -> Text:
        rounds = self.rounds_for(players)
        if players in STAGGERED:
            return say(
                "{n} players cannot all sit at tables of 4 and 5. They take turns to sit out, "
                "so it takes {rounds} rounds to give each {games} games.",
                n=players,
                rounds=rounds,
                games=rounds * STAGGERED[players][-1] // players,
            )
        if rounds < players - (players == self.fewest):
            return ""
        return say(
            "With {n} players over {r} rounds, some predator must have the same prey again.",
            n=players,
            r=rounds,
        )

    def games(self, group: Group) -> int:
        """How many each player gets, and how many of them count. A field that began staggered has more rounds."""
        wanted = self.settings.rounds or DEFAULT_GAMES
        longest = max(staggered_rounds(players, max(wanted, 2)) for players in STAGGERED)
        return max(wanted, 2) if wanted < group.rounds <= longest else group.rounds

    def outlook(self, group: Group) -> Text:
        field = [entrant.id for entrant in group.entrants if entrant.active]
        played = seated_rounds(group, group.round + 1)
        left = group.rounds - group.round
        games = self.games(group)
        if not played or len(field) < self.fewest or not 0 < left <= _FORESEEN:
            return ""
        had = games_played(played)
        end = games_at_end(field, played, vtes_turnouts(field, played, left, True, games))
        short = sum(end[player] < min(games, had[player] + left) for player in field)
        extra = sum(end[player] > max(games, had[player]) for player in field)
        if not short and not extra:
            return ""
        fewer = plural("{n} of them will have fewer.", "{n} of them will have fewer.", short)
        mend = say("To add the rounds that it takes, set rounds to {n} again with /event settings.", n=games)
        more = plural(
            "{n} of them will fill a table with a game that does not count for them.",
            "{n} of them will fill a table with a game that does not count for them.",
            extra,
        )
        return sentences(
            say("No seating gives each of the {n} players just {games} games.", n=len(field), games=games),
            more if extra else "",
            fewer if short else "",
            mend if short and self.rounds_for(len(field)) > group.rounds else "",
        )

    def _rotas(self, group: Group, call: DrawRequest, field: list[int], played: list[Round]) -> list[Rota]:
        had, games = games_played(played), self.games(group)
        if not call.rematches and all(had[e.id] >= games for e in group.entrants if e.active):
            raise DeadEnd("Everybody has had their {n} games, and another would not count.", n=games)
        # Somebody who is away will be back, so this is not the field to even the games out for.
        level = not call.away and not call.drop_in
        return vtes_rotas(field, played, max(group.rounds - call.round, 0) + 1, call.seed, level, games)

    def _notes(self, group: Group, played: list[Round]) -> dict[int, Text]:
        games = self.games(group)
        note = say(
            "You have had your {n} games: this one fills the table, and does not count for you.", n=games
        )
        return {player: note for player, n in games_played(played).items() if n >= games}

    def _sit_outs(self, group: Group, field: list[int], out: list[int], played: list[Round]) -> list[Pairing]:
        games = games_played(played)
        why = say("You sit this round out, so that nobody gets more than {n} games.", n=self.games(group))
        if len(field) in STAGGERED:
            why = say(
                "You sit this round out: {n} players cannot all sit at tables of 4 and 5, so they take turns.",
                n=len(field),
            )
        seats = []
        for player in out:
            fair = plural(
                "You have had {n} game, and nobody who plays now has had more.",
                "You have had {n} games, and nobody who plays now has had more.",
                games[player],
            )
            seats.append(Pairing((player,), "absent", (sentences(why, fair),)))
        return seats

    def check(self, group: Group, pairings: Sequence[Pairing]) -> list[Text]:
        byes = [pairing.seats[0] for pairing in pairings if pairing.kind in ("bye", "half-bye")]
        faults = (say("{player} has a bye, and VTES has none.", player=who(player)) for player in byes)
        return [*faults, *super().check(group, pairings)]

    def _totals(self, group: Group, scale: Scale) -> dict[int, list[int]]:
        """Each entrant's GW, VP and TP, scaled."""
        totals = {entrant.id: [0, 0, 0] for entrant in group.entrants}
        one, enough = scale.whole(1), scale.whole(self.settings.game_win_vp)
        awards: dict[tuple[int, ...], list[int]] = {}
        left = dict.fromkeys(totals, self.games(group))
        for match in group.matches:
            for player in match.seats if match.kind == "game" else ():
                left[player] -= 1
            if match.result is None:
                continue
            places = match.result.places
            if places not in awards:
                awards[places] = [scale.whole(tp) for tp in self.scoring.tournament_points(places)]
            for player, place, vp, tp in zip(
                match.seats, places, victory_points(match.result), awards[places], strict=True
            ):
                if left[player] < 0:
                    continue
                total = totals[player]
                whole = vp * one if type(vp) is int else scale.whole(vp)
                if place == 1 and whole >= enough and places.count(1) == 1:
                    total[0] += one
                total[1] += whole
                total[2] += tp
        return totals

    def _scale(self, group: Group) -> Scale:
        awards = (HALF, self.settings.game_win_vp, *self.settings.table_points)
        return Scale((*awards, *from_staff(group)), FULL_TABLE)

    def standings(self, group: Group) -> Standings:
        settings, scale = self.settings, self._scale(group)
        totals, penalties = self._totals(group, scale), Penalties(group.entrants)
        for at, column in enumerate(_COLUMNS.values()):
            for player, amount in penalties.on(column).items():
                totals[player][at] += scale.whole(amount)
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

    def explain(self, group: Group, table: Standings, entrant: int) -> Explanation:
        settings, scale, games = self.settings, self._scale(group), self.games(group)
        own = [match for match in group.matches if match.kind == "game" and entrant in match.seats]
        terms: dict[str, list[Term]] = {name: [] for name in _COLUMNS}
        for match in (match for match in own[:games] if match.result):
            alone = replace(group, entrants=tuple(map(Entrant, match.seats)), matches=(match,))
            for name, whole in zip(_COLUMNS, self._totals(alone, scale)[entrant], strict=True):
                terms[name].append(Term(scale.points(whole), say("round {n}", n=match.round)))
        rules = {
            "gw": say(
                "One for each game with more victory points than anybody else at the table, and at least {n}.",
                n=settings.game_win_vp,
            ),
            "vp": say("The victory points of each game, added up."),
            "tp": say(
                "By victory points, the places at a table are worth {points}. A table of four skips the third, "
                "and a tie shares its places' points.",
                points=listed(settings.table_points),
            ),
        }
        first, *others = (Working(rules[name], tuple(terms[name])) for name in settings.tiebreaks)
        extra = plural("Only a player's first game counts.", "Only a player's first {n} games count.", games)
        level = say(
            "Players who are level in all of these share their place, unless it touches the top {n}: "
            "then {what} parts them.",
            n=FULL_TABLE,
            what=table.last_resort,
        )
        notes = (extra,) if group.rounds > games or len(own) > games else ()
        return Explanation((adjusted(first, group, entrant), *others), notes, level)
