"""The kinds of random event, and the class that plays each."""

import asyncio
import tempfile

from tests.machine import event
from tests.machine.desk import event as desk
from tests.machine.ladder import event as ladder
from tests.machine.teams import event as teams

FOR_PLAYERS, FOR_TEAMS, LADDERS, WITH_A_DESK = event.KINDS, teams.KINDS, ladder.KINDS, desk.KINDS
CLASSES = {
    **dict.fromkeys(FOR_PLAYERS, event.RandomEvent),
    **dict.fromkeys(FOR_TEAMS, teams.TeamEvent),
    **dict.fromkeys(LADDERS, ladder.LadderEvent),
    **dict.fromkeys(WITH_A_DESK, desk.DeskEvent),
}


def play(kind, seed, played_by=None):
    """Returns counts of what happened. Raises at the first breach, with the story so far."""
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run((played_by or CLASSES[kind])(kind, seed, folder).play())
