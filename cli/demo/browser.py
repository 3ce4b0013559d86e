"""The demo in a browser: the visitor is the organiser or a player, and moves time on with buttons."""

import asyncio
import logging
import webbrowser
from contextlib import suppress
from dataclasses import replace
from typing import Literal

import click
import discord
from discord import Interaction, app_commands
from simcord import SetupError

from bot.client import Roundkeeper
from bot.interactions.routing import Cog, answered
from bot.rendering.message import render
from bot.rendering.screen import Button, Reply, Screen, action
from bot.scheduler import Scheduler
from cli.demo.script import Script
from cli.demo.simulation import locale_of
from engine.languages import speaking
from engine.messages import Text, bold, joined, say

log = logging.getLogger(__name__)

Step = Literal["others join", "others play", "next date", "mishaps"]
_STEPS: tuple[Step, ...] = ("others play", "next date", "others join", "mishaps")
_LABELS = say("Others play"), say("Next date"), say("Others join"), say("Mishaps")
_MEANINGS = (
    say("the simulated players check in, choose seats, find games, accept times, report and confirm."),
    say("the clock moves on to the next round, or the first one opens."),
    say("they move to an event that you have created."),
    say("somebody does not show, staff corrects a result, and somebody leaves."),
)
_CONTROLS = Screen(
    [
        say(
            "Switch between Organiser and Visitor in the viewer menu, and type / for the commands. "
            "These buttons are also /demo."
        ),
        *(joined(": ", bold(label), meaning) for label, meaning in zip(_LABELS, _MEANINGS, strict=True)),
    ],
    say("Demo"),
    [Button(label, action("demo", index), "primary") for index, label in enumerate(_LABELS)],
)


class Controls(Cog):
    """Only takes note of a step: the simulation cannot be driven from within the bot."""

    def __init__(self, bot: Roundkeeper, steps: asyncio.Queue[Step]) -> None:
        super().__init__(bot)
        self._steps = steps
        bot.actions["demo"] = self._pressed

    @app_commands.command(description="Move the simulation on")
    @app_commands.describe(step="What happens next")
    @answered()
    async def demo(self, interaction: Interaction, step: Step) -> Reply:
        self._steps.put_nowait(step)
        return joined(": ", say("Demo"), joined("", _LABELS[_STEPS.index(step)], "…"))

    async def _pressed(self, interaction: Interaction, arguments: list[str]) -> None:
        await interaction.response.defer()
        self._steps.put_nowait(_STEPS[int(arguments[0])])


async def serve(script: Script, *, open_browser: bool) -> None:
    simulation = script.simulation
    bot, env = simulation.bot, simulation.env
    viewers = [simulation.member(simulation.words(say("Visitor"))), simulation.organiser]
    steps: asyncio.Queue[Step] = asyncio.Queue()
    await bot.add_cog(Controls(bot, steps))
    await bot.tree.sync()
    await script.set_up()
    link = await script.publish()
    channel = bot.get_partial_messageable(simulation.channel.id)

    async def post(screen: Screen) -> discord.Message:
        with speaking(simulation.language):
            return await channel.send(**render(screen, {}).for_sending())

    controls = await post(_CONTROLS)
    scheduler = Scheduler(bot, simulated=True)
    async with env.preview(
        simulation.channel, viewers=viewers, layout="channel", locale=locale_of(simulation.language)
    ) as preview:

        async def take_steps(controls: discord.Message) -> None:
            while True:
                step = await steps.get()
                note = await _take(script, step)
                await _when_free(script)
                # The controls move to the bottom, where the visitor is looking.
                await controls.delete()
                controls = await post(replace(_CONTROLS, lines=[note]))
                with suppress(SetupError):
                    await preview.refresh()

        click.echo(f"The demo is at {preview.url}\nIts event's web page is at {link}\nPress Ctrl-C to stop.")
        if open_browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        scheduler.start()
        driver = asyncio.create_task(take_steps(controls))
        try:
            await preview.wait_closed()
        finally:
            scheduler.stop()
            driver.cancel()


async def _when_free(script: Script) -> None:
    """Wait for the visitor's own click to finish: the simulation does one thing at a time."""
    for _ in range(200):
        await asyncio.sleep(0.05)
        with suppress(SetupError):
            await script.simulation.env.settle()
            break


async def _take(script: Script, step: Step) -> Text:
    """Returns what the controls say next."""
    await _when_free(script)
    try:
        if step == "others join":
            await script.sign_up()
        elif step == "others play":
            await script.others_play()
        elif step == "mishaps":
            await script.mishaps()
        elif not (await script.next_date() or await script.begin()):
            return say("There is no date to jump to. As Organiser, see /event panel, or use /round next.")
    except (SetupError, LookupError) as error:
        log.warning("A step was cut short: %s", error)
        return say("That step was cut short. Press it again.")
    return _CONTROLS.lines[0]
