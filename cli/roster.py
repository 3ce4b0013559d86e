"""`roundkeeper roster`."""

from dataclasses import asdict
from pathlib import Path

import click

from cli.output import json_option, print_json, print_table, warn
from league.files.decoding import read_file
from league.files.roster import read_roster


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@json_option
def roster(file: Path, as_json: bool) -> None:
    """Show the players that an import would read from a list, CSV, TSV or xlsx FILE."""
    found = read_roster(read_file(file))
    warn(found.notes)
    if as_json:
        print_json({"players": [asdict(player) for player in found.players]}, found.warnings)
        return
    rows = (
        (place, player.name, "" if player.rating is None else player.rating, player.discord_id or "")
        for place, player in enumerate(found.players, 1)
    )
    print_table(("#", "Name", "Rating", "Discord id"), rows)
