"""A replay of the ratings that is too long for one transaction, with the bot dying while a worker stores it."""

from stress.play import Event, add_server
from stress.process.options import Kills
from stress.trial import Trial, expect

_PLAYERS, _ROUNDS = 150, 3


async def long_replay(trial: Trial) -> None:
    server = add_server(trial)
    await trial.start()
    event = await Event.create(trial, server, (), pace="staff", rounds=_ROUNDS + 1)
    names = {"list": "\n".join(f"Guest {n}" for n in range(_PLAYERS))}
    preview = await trial.ask(lambda: trial.discord.submit(event.staff, f"rk:paste:{event.id}", names))
    await trial.ask(lambda: trial.discord.press(event.staff, preview.custom_ids[0]))
    await event.next_round()
    played = event.matches()[0]
    await event.set_result(played, [1, 2])
    for _ in range(_ROUNDS):
        await event.next_round()
    trial.killing = Kills(only="catch_up")
    await trial.restart()
    await event.order("event settings", setting="game", value="Go")
    await trial.until(lambda: trial.rows("SELECT 1 FROM ratings"), "the ratings are stored")
    await trial.settle()
    found = [row["person"] for row in trial.rows("SELECT person FROM ratings ORDER BY figure DESC")]
    expect(found == played["seats"], f"The list has {found} after the one game of {played['seats']}")
    expect(not trial.rows("SELECT 1 FROM rating_backlog"), "The list is still behind")
