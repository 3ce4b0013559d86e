"""The PLAYERS argument of the calculators."""

import re
from pathlib import Path

from engine.errors import Refusal
from league.files.decoding import read_file


def read_players(argument: str, most: int) -> list[int] | list[str]:
    """The integers 1..N for a count, or a roster's names: by rating if it has ratings, else as listed."""
    if re.fullmatch(r"[+-]?\d+", argument):
        if len(argument) > 9 or not 1 <= int(argument) <= most:
            raise Refusal(f"The number of players must be from 1 to {most:,}, not {argument[:12]}.")
        return list(range(1, int(argument) + 1))
    from league.files.roster import read_roster

    players = read_roster(read_file(Path(argument))).players
    if len(players) > most:
        raise Refusal(f"{argument} has {len(players):,} players; the limit here is {most:,}.")
    return [player.name for player in sorted(players, key=lambda p: (p.rating is None, -(p.rating or 0)))]
