"""The table of one board: everybody who has played on it, for whichever team."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from engine.messages import Text
from engine.model import Result
from engine.points import Points, exact
from engine.scoring.boards import game_points
from engine.scoring.records import record_of


class Game(NamedTuple):
    seats: tuple[int, ...]
    """An empty board has its team's id."""
    teams: tuple[int, ...]
    result: Result


class BoardRow(NamedTuple):
    rank: int
    person: int
    team: int
    points: Points
    games: int
    record: Text


def board_table(games: Iterable[Game]) -> list[BoardRow]:
    """By points, then by the fewest games. Those who are level share their place. A forfeit is a game."""
    made: dict[tuple[int, int], list[Points]] = defaultdict(list)
    for game in games:
        for person, team, points in zip(game.seats, game.teams, game_points(game.result), strict=True):
            if person != team:
                made[person, team].append(points)
    rows: list[BoardRow] = []
    for (person, team), own in sorted(made.items(), key=lambda each: (-sum(each[1]), len(each[1]), each[0])):
        points, wins, losses = exact(sum(own)), own.count(1), own.count(0)
        level = rows and (rows[-1].points, rows[-1].games) == (points, len(own))
        record = record_of(wins, len(own) - wins - losses, losses, 0)
        rows.append(
            BoardRow(rows[-1].rank if level else len(rows) + 1, person, team, points, len(own), record)
        )
    return rows
