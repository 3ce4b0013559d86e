"""Plays many random events: `python -m tests.machine --events 10000`."""

import logging
import traceback
from collections import Counter
from multiprocessing import Pool

import click

from engine.formats.tables.seating import search
from tests.machine import secured
from tests.machine.desk.event import KINDS as DESK_KINDS
from tests.machine.desk.event import DeskEvent
from tests.machine.event import KINDS, SEATING_STEPS, RandomEvent, play
from tests.machine.ladder.event import KINDS as LADDER_KINDS
from tests.machine.ladder.event import LadderEvent
from tests.machine.teams.event import KINDS as TEAM_KINDS
from tests.machine.teams.event import TeamEvent


def _one(case):
    search.MOST_STEPS = SEATING_STEPS
    try:
        return case, play(*case)
    except Exception as error:
        return case, traceback.format_exception(error)


@click.command()
@click.option("--events", default=700, help="How many, of each format in turn")
@click.option("--seed", default=0, help="The first seed")
@click.option(
    "--format", "names", multiple=True, type=click.Choice((*KINDS, *TEAM_KINDS, *LADDER_KINDS, *DESK_KINDS))
)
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
        (teams, TEAM_KINDS),
        (ladders, LADDER_KINDS),
        (desk, DESK_KINDS),
    )
    names = names or list(next((kinds for wanted, kinds in asked if wanted), KINDS))
    total, broken = Counter(), 0
    kind = secured.PlayersOnly if players_only else RandomEvent
    turns = ((names[n % len(names)], seed + n // len(names)) for n in range(events))
    special = dict.fromkeys(TEAM_KINDS, TeamEvent) | dict.fromkeys(LADDER_KINDS, LadderEvent)
    special |= dict.fromkeys(DESK_KINDS, DeskEvent)
    cases = [(name, own, special.get(name, kind)) for name, own in turns]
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
