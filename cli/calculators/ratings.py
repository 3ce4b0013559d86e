"""`roundkeeper ratings`."""

from collections import Counter
from pathlib import Path

import click

from cli.output import json_option, print_json, print_table, warn
from cli.readers.results_csv import MAX_RESULTS, Played, read_results
from engine.errors import Refusal
from engine.messages import Text, is_deleted, joined, say
from engine.ratings import Skill, rate
from engine.text import folded
from league.files.reading.decoding import read_file

_Person = tuple[str, int]
"""A name. Those of deleted players mean somebody else in each file, so they have its number too."""


def _read(files: tuple[Path, ...], notes: list[Text]) -> list[list[Played]]:
    found: list[list[Played]] = []
    for path in files:
        data, own = read_file(path, MAX_RESULTS), list[Text]()
        try:
            games = read_results(data, own)
        except Refusal as refusal:
            raise Refusal(joined(": ", str(path), refusal.message)) from None
        own += (
            [say("It has the same games as an earlier file. They count again.")]
            if games and games in found
            else []
        )
        notes += [joined(": ", str(path), note) for note in own]
        found.append(games)
    return found


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@json_option
def ratings(files: tuple[Path, ...], as_json: bool) -> None:
    """Work out a rating list from exported matches.csv FILES, the oldest first."""
    notes: list[Text] = []
    skills, played, names = dict[_Person, Skill](), Counter[_Person](), dict[_Person, str]()
    for number, games in enumerate(_read(files, notes), 1):
        for game in games:
            persons = [(folded(name), number if is_deleted(name) else 0) for name in game.names]
            skills |= rate(skills, [[each] for each in persons], game.places)
            played.update(persons)
            names.update(zip(persons, game.names, strict=True))
    order = sorted((each for each in skills if not each[1]), key=lambda each: -skills[each].figure)
    warn(notes)
    if as_json:
        players = [
            {
                "player": names[p],
                "rating": skills[p].figure,
                "games": played[p],
                "provisional": skills[p].provisional,
            }
            for p in order
        ]
        print_json({"players": players}, notes)
        return
    print_table(
        ("#", "Player", "Rating", "Games"),
        ((n, names[p], skills[p].shown, played[p]) for n, p in enumerate(order, 1)),
    )
