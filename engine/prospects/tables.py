"""The race in VTES. Every column adds up, so a total holds them all and the toss, and no two are equal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations
from math import lcm

from engine.formats.vtes.format import Vtes
from engine.model import Group, Result, Standings
from engine.points import Points, exact
from engine.prospects.endings import Ending, Endings, Outcome
from engine.prospects.race import Game, Race
from engine.scoring.places import places_by
from engine.scoring.vtes import FULL_TABLE, VtesGame, VtesSettings
from engine.scoring.vtes_outcomes import outcomes
from engine.standings.penalties import from_staff

_COLUMN = 1 << 64
"""One column's weight against the next: more than any difference there."""
_SHARES = lcm(*range(1, FULL_TABLE + 1))
"""Tied players share their TP."""
_NO_SHOW = Outcome("forfeit")


def _total(values: Sequence[Points], unit: int) -> int:
    total = 0
    for value in values:
        total = (total + int(value * unit)) * _COLUMN
    return total


def _games(settings: VtesSettings, players: int, unit: int) -> Iterator[list[tuple[int, Outcome, int]]]:
    """Each way for so many to end a game: everybody's place, outcome and gain."""
    awards = cache(VtesGame(settings).tournament_points)

    @cache
    def seat(halves: int, place: int, places: tuple[int, ...]) -> tuple[int, Outcome, int]:
        vp = exact(Fraction(halves, 2))
        won = place == 1 and places.count(1) == 1 and vp >= settings.game_win_vp
        figures = {"gw": int(won), "vp": vp, "tp": awards(places)[places.index(place)]}
        gain = _total([figures[name] for name in settings.tiebreaks], unit)
        return place, Outcome("win" if won else "loss", halves), gain

    # Whoever is left alone by the others' leaving has the half point of a time-out.
    for halves in sorted(outcomes(players, settings.withdrawals) | {(1,) * players}):
        places = places_by([-half for half in halves])
        ordered = tuple(sorted(places))
        yield [seat(half, place, ordered) for half, place in zip(halves, places, strict=True)]


@lru_cache(maxsize=16)
def _table(settings: VtesSettings, seats: int, unit: int) -> Endings:
    """With every set of no-shows, after which the others play as the smaller table."""
    endings = [Ending(Result((0,) * seats), (_NO_SHOW,) * seats, (0,) * seats)]
    for players in range(1, seats + 1):
        # Where TP can be negative, a no-show has those of the last place.
        lost = VtesGame(settings).tournament_points((0, *range(1, players + 1)))[0]
        absent = (0, _NO_SHOW, _total([lost if name == "tp" else 0 for name in settings.tiebreaks], unit))
        for game in _games(settings, players, unit):
            for present in combinations(range(seats), players):
                filled = dict(zip(present, game, strict=True))
                places, each, gains = zip(*(filled.get(seat, absent) for seat in range(seats)), strict=True)
                endings.append(Ending(Result(places), each, gains))
    return Endings(endings)


@lru_cache(maxsize=16)
def _unknown_table(settings: VtesSettings, unit: int) -> Endings:
    """One seat at a table that has yet to be drawn, or none."""
    seats = {(Outcome("absent"), 0)}
    for size in range(Vtes.fewest, FULL_TABLE + 1):
        table = _table(settings, size, unit)
        seats |= {(ending.outcomes[0], ending.gains[0]) for ending in table.among(table.every)}
    return Endings([Ending(Result(()), (outcome,), (gain,)) for outcome, gain in sorted(seats)])


def table_race(rules: Vtes, group: Group, table: Standings, entrant: int) -> Race:
    """If the entrant has no open game and is due another, that one is among the games."""
    settings = rules.settings
    amounts = (*settings.table_points, *from_staff(group))
    unit = _SHARES * lcm(*(amount.denominator for amount in amounts))
    toss = {e.id: -at for at, e in enumerate(sorted(group.entrants, key=lambda e: (e.lot, e.id)))}
    totals = {row.entrant: _total(row.values, unit) + toss[row.entrant] for row in table.rows}
    counted, had, games = rules.games(group), Counter[int](), []
    for match in group.matches:
        if match.kind == "game":
            had.update(match.seats)
            if match.result is None:
                seats = {player: seat for seat, player in enumerate(match.seats) if had[player] <= counted}
                games.append(Game(match, seats, _table(settings, len(match.seats), unit)))
    if group.round >= group.rounds:
        return Race(group, totals, games, {})

    due = {
        e.id: max(min(group.rounds - group.round, counted - had[e.id]), 0)
        for e in group.entrants
        if e.active or e.left
    }
    unknown = _unknown_table(settings, unit)
    if due[entrant] and not any(game.match and entrant in game.match.seats for game in games):
        games.append(Game(None, {entrant: 0}, unknown))
        due[entrant] -= 1
    least, most = unknown.span(0, unknown.every)
    return Race(group, totals, games, {player: (n * least, n * most) for player, n in due.items()})
