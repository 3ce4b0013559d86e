"""The PLAYERS argument of the calculators."""

import re
from pathlib import Path

from engine.errors import Refusal
from engine.messages import Text
from league.files.reading.decoding import read_file


def read_players(typed: str, most: int, notes: list[Text]) -> list[int] | list[str]:
    """The integers 1..N for a count, or a roster's names: by rating if it has ratings, else as listed."""
    if re.fullmatch(r"[+-]?\d+", typed):
        if len(typed) > 9 or not 1 <= int(typed) <= most:
            raise Refusal("The number of players must be from 1 to {n:,}, not {x}.", n=most, x=typed[:12])
        return list(range(1, int(typed) + 1))
    from league.files.roster.reader import read_roster

    roster = read_roster(read_file(Path(typed)))
    players = roster.players
    if (n := len(players)) > most:
        raise Refusal("{path} has {n:,} players; the limit here is {most:,}.", path=typed, n=n, most=most)
    notes += roster.warnings
    return [player.name for player in sorted(players, key=lambda p: (p.rating is None, -(p.rating or 0)))]
