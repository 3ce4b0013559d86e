"""The harness has to catch a bot that was broken on purpose."""

import re

from stress.process.options import Sabotage
from stress.scenarios.crashes import one_round
from stress.scenarios.rooms import first_roles
from stress.trial import Breach, Trial, expect

CASES: dict[Sabotage, tuple[str, str]] = {
    "repeating outbox": ("card: after POST", "is repeated"),
    "losing outbox": ("notice: before POST", "is lost"),
    "transaction": ("advance: before INSERT INTO rounds", "half drawn"),
    "blind reconciler": ("players .*: after POST", "was made twice"),
    "trusting reconciler": ("players .*: after POST", "A person's .* was changed"),
}
"""Where the bot is killed, and the breach that has to be found."""


async def caught(trial: Trial, sabotage: Sabotage) -> None:
    point, breach = CASES[sabotage]
    trial.options["sabotage"], found = sabotage, "nothing"
    try:
        await (first_roles if sabotage.endswith("reconciler") else one_round)(trial, point)
    except Breach as error:
        found = str(error)
    expect(re.search(breach, found), f"With a {sabotage} broken on purpose, the harness found {found}")
    trial.figures["sabotages caught"] += 1
