"""An event whose transactions are done in a worker, as those of a large one are."""

from stress.play import Event, add_server, season
from stress.process.options import Kills
from stress.trial import Trial, expect


async def in_workers(trial: Trial) -> None:
    """The bot dies before, during and after a worker's transaction, and the worker with it."""
    server = add_server(trial)
    await trial.start()
    event = await Event.create(trial, server, range(100, 106), rounds=2)
    trial.options["all_large"], kills = True, Kills(only="a worker's transaction", chance=0.5)
    trial.killing = kills.model_copy()
    await trial.restart()
    await season(event, anew=kills)
    struck = {point.split(": ")[1] for point in trial.kills if point.endswith("a worker's transaction")}
    expect(len(struck) == 3, f"The bot was killed only {struck}")
