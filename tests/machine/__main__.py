"""Plays many random events: `python -m tests.machine --events 10000`."""

import logging
import traceback
from collections import Counter
from multiprocessing import Pool

import click

from engine.formats.tables.seating import search
from tests.machine import secured
from tests.machine.event import SEATING_STEPS
from tests.machine.kinds import CLASSES, FOR_PLAYERS, FOR_TEAMS, LADDERS, WITH_A_DESK, play


def _one(case):
    search.MOST_STEPS = SEATING_STEPS
    try:
        return case, play(*case)
    except Exception as error:
        return case, traceback.format_exception(error)


@click.command()
@click.option("--events", default=700, help="How many, of each format in turn")
@click.option("--seed", default=0, help="The first seed")
@click.option("--format", "names", multiple=True, type=click.Choice(list(CLASSES)))
@click.option(
    "--secured", "players_only", is_flag=True, help="Only players act, and what /me calls secured is checked"
)
@click.option("--teams", is_flag=True, help="Events for teams, in place of those for players")
@click.option("--ladders", is_flag=True, help="Ladders, for players and for teams")
@click.option("--desk", is_flag=True, help="Events with questions, approval, judges, rooms and roles")
def main(events, seed, names, players_only, teams, ladders, desk):
    logging.basicConfig()
    asked = (
        (players_only, secured.FORMATS),
        (teams, FOR_TEAMS),
        (ladders, LADDERS),
        (desk, WITH_A_DESK),
    )
    names = names or list(next((kinds for wanted, kinds in asked if wanted), FOR_PLAYERS))
    total, broken = Counter(), 0
    turns = ((names[n % len(names)], seed + n // len(names)) for n in range(events))
    cases = [
        (name, own, secured.PlayersOnly if players_only and name in FOR_PLAYERS else None)
        for name, own in turns
    ]
    with Pool() as pool:
        for case, outcome in pool.imap_unordered(_one, cases):
            if isinstance(outcome, Counter):
                total.update(outcome)
            else:
                broken += 1
                click.echo(f"BREACH {case[:2]}\n{''.join(outcome)}")
    click.echo(f"{events} events, {broken} with a breach. {dict(total)}")
    raise SystemExit(bool(broken))


if __name__ == "__main__":
    main()
