"""The race in a round robin, a Swiss or a Feeder. A total is a player's points."""

from collections.abc import Collection
from math import lcm
from typing import Any

from engine.formats.base import Format
from engine.formats.swiss.format import Swiss
from engine.model import Group, Match, Result, Standings
from engine.prospects.endings import Ending, Endings, Kind, Outcome
from engine.prospects.race import Game, Race, open_matches
from engine.scoring.duel import Duel

DuelFormat = Format[Any, Duel]

_KINDS: dict[tuple[int, int], tuple[Kind, Kind]] = {
    (1, 2): ("win", "loss"),
    (2, 1): ("loss", "win"),
    (1, 1): ("draw", "draw"),
    (1, 0): ("walkover", "forfeit"),
    (0, 1): ("forfeit", "walkover"),
    (0, 0): ("forfeit", "forfeit"),
}


def duel_race(
    rules: DuelFormat, group: Group, table: Standings, void: Collection[int], entrant: int | None = None
) -> Race:
    """If the entrant has no open match and a round is yet to be drawn, their match in it is among the games."""
    worth = rules.scoring.settings
    amounts = (
        worth.win_points,
        worth.draw_points,
        worth.loss_points,
        *(e.adjustment for e in group.entrants),
    )
    unit = lcm(*(amount.denominator for amount in amounts))
    totals = {row.entrant: int(row.values[0] * unit) for row in table.rows}
    ways = [
        Ending(
            Result(places),
            tuple(map(Outcome, kinds)),
            tuple(int(points * unit) for points in rules.points(Match(0, (0, 1), result=Result(places)))),
        )
        for places, kinds in _KINDS.items()
        if places != (1, 1) or rules.scoring.draws
    ]
    # A forfeit is no meeting and has no score. Where neither matters, it is a loss like any other.
    apart = isinstance(rules, Swiss) or worth.score
    endings = Endings(
        ways, [w.result if apart else (w.gains, *(p == 1 for p in w.result.places)) for w in ways]
    )
    games = [
        Game(match, {player: seat for seat, player in enumerate(match.seats)}, endings)
        for match in open_matches(group)
        if not any(player in void for player in match.seats)
    ]
    rounds = max(group.rounds - group.round, 0) if rules.is_drawn else 0
    if not rounds:
        return Race(group, totals, games, {}, unit)

    # A bye pays a win, an absence nothing, and a half-point bye a draw even where no game can be drawn.
    missed = (0, int(worth.draw_points * unit)) if isinstance(rules, Swiss) else (0,)
    unknown = [Ending(way.result, way.outcomes[:1], way.gains[:1]) for way in ways]
    unknown += (Ending(Result(()), (Outcome("absent"),), (gain,)) for gain in missed)
    least, most = min(way.gains[0] for way in unknown), max(way.gains[0] for way in unknown)
    undrawn = {e.id: (rounds * least, rounds * most) for e in group.entrants if e.active or e.left}
    if entrant is not None and all(entrant not in game.seats for game in games):
        games.append(Game(None, {entrant: 0}, Endings(unknown)))
        undrawn[entrant] = ((rounds - 1) * least, (rounds - 1) * most)
    return Race(group, totals, games, undrawn, unit)
