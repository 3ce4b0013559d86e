"""`roundkeeper fixtures` and `roundkeeper conference`."""

from typing import get_args

import click

from cli.calculators.players import read_players
from cli.output import json_option, print_json, print_table, warn
from engine.errors import Refusal
from engine.formats.conference import diamond
from engine.formats.round_robin.fixtures import SideRule, schedule
from engine.limits import MAX_ENTRANTS, MAX_ROUND_ROBIN, MAX_ROUNDS
from engine.messages import Text


@click.command()
@click.argument("players")
@click.option(
    "--sides",
    type=click.Choice(get_args(SideRule)),
    default="alternate",
    show_default=True,
    help="How home and away are shared out.",
)
@click.option("--legs", type=click.IntRange(1, MAX_ROUNDS), default=1, help="How often each pair meets.")
@click.option("--courts", is_flag=True, help="Spread each player's matches evenly over the courts.")
@json_option
def fixtures(players: str, sides: SideRule, legs: int, courts: bool, as_json: bool) -> None:
    """Print a round robin's fixtures. PLAYERS is a count or a roster file."""
    notes: list[Text] = []
    names = read_players(players, MAX_ROUND_ROBIN, notes)
    rounds = [
        ([(names[home], names[away]) for home, away in matches], None if bye is None else names[bye])
        for matches, bye in schedule(len(names), sides, legs, courts)
    ]
    warn(notes)
    if as_json:
        print_json({"rounds": [{"matches": matches, "bye": bye} for matches, bye in rounds]}, notes)
        return
    rows: list[tuple[object, ...]] = []
    for number, (matches, bye) in enumerate(rounds, 1):
        rows += [(number, index, *match) for index, match in enumerate(matches, 1)]
        if bye is not None:
            rows.append((number, "bye", bye, ""))
    print_table(("Round", "Court" if courts else "Match", "Home", "Away"), rows)


@click.command()
@click.argument("players")
@click.option(
    "--league-size",
    type=click.IntRange(diamond.SMALLEST_LEAGUE, MAX_ROUND_ROBIN),
    default=8,
    show_default=True,
    help="Players in each league.",
)
@click.option(
    "--newcomers",
    type=click.IntRange(0, MAX_ENTRANTS),
    default=0,
    help="How many of the last players are recent sign-ups, who go to the Feeder.",
)
@json_option
def conference(players: str, league_size: int, newcomers: int, as_json: bool) -> None:
    """Lay out a Conference season. PLAYERS is a count or a roster file."""
    notes: list[Text] = []
    ranking: list[int | str] = list(read_players(players, MAX_ENTRANTS, notes))
    if len(ranking) < 2:
        raise Refusal("A Conference takes at least 2 players, not {n}.", n=len(ranking))
    if newcomers > len(ranking):
        raise Refusal("There cannot be {new:,} newcomers among {n:,} players.", new=newcomers, n=len(ranking))
    divisions, feeder, _ = diamond.arrange(ranking, league_size, ranking[len(ranking) - newcomers :])
    warn(notes)
    if as_json:
        print_json({"divisions": divisions, "feeder": feeder}, notes)
        return
    rows = [
        (diamond.league_name(number, index, len(leagues)), ", ".join(map(str, league)))
        for number, leagues in enumerate(divisions, 1)
        for index, league in enumerate(leagues)
    ]
    print_table(("League", "Players"), [*rows, ("Feeder", ", ".join(map(str, feeder)))])
    click.echo()
    if not divisions:
        click.echo(
            f"Everybody plays in the Feeder: a league takes {league_size} players who are not newcomers, "
            f"and {diamond.SMALLEST_FEEDER} more must be left for the Feeder."
        )
    for number, swapped in enumerate(diamond.exchanges([len(leagues) for leagues in divisions]), 1):
        below = f"division {number + 1}" if number < len(divisions) else "the Feeder"
        click.echo(f"Division {number} and {below} exchange {swapped} at the season's end.")
