"""`roundkeeper bracket`."""

from collections.abc import Sequence

import click

from cli.calculators.players import read_players
from cli.output import json_option, print_json, print_table, warn
from engine.errors import TooFew
from engine.formats.elimination.settings import FEWEST_FOR_DOUBLE
from engine.formats.elimination.sheet import (
    Box,
    LoserOf,
    Source,
    WinnerOf,
    double_games,
    single_sheet,
    without_byes,
)
from engine.limits import MAX_FIELD
from engine.messages import Text


def _games(players: int, double: bool) -> Sequence[Box]:
    if double:
        if players < FEWEST_FOR_DOUBLE:
            raise TooFew(
                "Double elimination takes at least {fewest} players, not {n}.",
                fewest=FEWEST_FOR_DOUBLE,
                n=players,
            )
        return double_games(players)
    if players < 2:
        raise TooFew("A knockout takes at least 2 players, not {n}.", n=players)
    *earlier, final = without_byes(single_sheet(players))
    return [*earlier, final._replace(side="final")]


def _seat(source: Source, names: Sequence[int | str]) -> tuple[str, int | str]:
    if isinstance(source, WinnerOf):
        return "winner", source.key
    if isinstance(source, LoserOf):
        return "loser", source.key
    assert source is not None, "byes are left out"
    return "player", names[source - 1]


def _cell(kind: str, value: int | str) -> int | str:
    return value if kind == "player" else f"{kind} of {value}"


@click.command()
@click.argument("players")
@click.option("--double", is_flag=True, help="Double elimination: a player is out after two losses.")
@json_option
def bracket(players: str, double: bool, as_json: bool) -> None:
    """Print a bracket's matches. PLAYERS is a count or a roster file."""
    notes: list[Text] = []
    names = read_players(players, MAX_FIELD, notes)
    games = [(box, [_seat(source, names) for source in box.sources]) for box in _games(len(names), double)]
    warn(notes)
    if as_json:
        matches = [
            {"key": box.key, "name": str(box.label), "side": box.side, "seats": [dict([s]) for s in seats]}
            for box, seats in games
        ]
        print_json({"matches": matches}, notes)
        return
    rows = [(box.key, box.label, *(_cell(*seat) for seat in seats)) for box, seats in games]
    print_table(("Match", "Name", "First", "Second"), rows)
