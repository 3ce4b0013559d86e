"""`roundkeeper roster`."""

from pathlib import Path

import click

from cli.output import json_option, print_json, print_table, warn
from league.files.reading.decoding import read_file
from league.files.roster.reader import Listed, read_roster


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@json_option
def roster(file: Path, as_json: bool) -> None:
    """Show the players that an import would read from a list, CSV, TSV or xlsx FILE."""
    found = read_roster(read_file(file))
    warn(found.notes)
    has_teams = any(player.team for player in found.players)
    if as_json:
        keys = ("name", "rating", "discord_id", *(("team", "captain") if has_teams else ()))
        players = [{key: getattr(each, key) for key in keys} for each in found.players]
        print_json({"players": players}, found.warnings)
        return
    headings = ("#", "Name", "Rating", "Discord id", *(("Team", "Captain") if has_teams else ()))
    print_table(headings, (_row(place, each)[: len(headings)] for place, each in enumerate(found.players, 1)))


def _row(place: int, player: Listed) -> tuple[object, ...]:
    rating = "" if player.rating is None else player.rating
    return place, player.name, rating, player.discord_id or "", player.team, "yes" if player.captain else ""
