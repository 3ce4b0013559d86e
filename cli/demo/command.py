"""`roundkeeper demo`."""

import asyncio
import importlib.util
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from cli.output import working
from engine.errors import Refusal
from engine.languages import Language
from engine.registry import FORMATS
from league import ready_made
from league.settings import changing, loading

MOST_PLAYERS = 500


@click.command()
@click.option("--format", "format_name", type=click.Choice(list(FORMATS)), help="[default: feeder]")
@click.option("--like", type=click.Choice(list(ready_made.catalogue())), help="A ready-made event instead.")
@click.option("--players", type=int, help="How many simulated players sign up at the start.")
@click.option("--seed", type=int, default=1, show_default=True, help="The same seed plays the same event.")
@click.option("--language", default="en", show_default=True, help="The language of the simulated server.")
@click.option("--headless", is_flag=True, help="Play the whole event and print the channel.")
@click.option(
    "--export",
    "folder",
    type=click.Path(path_type=Path, file_okay=False),
    help="Write the export here, over any earlier one.",
)
def demo(
    format_name: str | None,
    like: str | None,
    players: int | None,
    seed: int,
    language: str,
    headless: bool,
    folder: Path | None,
) -> None:
    """Try the real bot in a simulated server. It needs no token."""
    if like and format_name:
        raise Refusal("Give --format or --like, and not both.")
    spoken = changing.language_named(language)
    kind, ready = like or format_name or "feeder", ready_made.catalogue().get(like or "")
    format_name = ready.format if ready else kind
    plan = loading.load(format_name, changing.changed(format_name, {}, ready.settings if ready else {}))[1]
    most = min(plan.most, MOST_PLAYERS)
    if players is not None and not plan.fewest <= players <= most:
        raise Refusal("The {name} demo takes {a} to {b} players.", name=kind, a=plan.fewest, b=most)
    if importlib.util.find_spec("simcord") is None:
        raise Refusal('The demo needs its extra. In the project\'s folder, run: pip install ".[demo]"')
    try:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(
            "Cannot write to {folder}: {why}.", folder=str(folder), why=str(error.strerror)
        ) from None
    with TemporaryDirectory() as scratch:
        asyncio.run(_demo(Path(scratch) / "demo.db", kind, players, seed, spoken, headless, folder))


async def _demo(
    path: Path,
    kind: str,
    players: int | None,
    seed: int,
    language: Language,
    headless: bool,
    folder: Path | None,
) -> None:
    from cli.demo import browser
    from cli.demo.script import Script
    from cli.demo.simulation import Simulation
    from cli.demo.transcript import transcript
    from league.workers.pool import Workers

    workers = Workers()
    try:
        async with Simulation(path, workers, seed, language).running() as simulation:
            script = Script(simulation, kind, players, seed)
            if headless:
                with working("Signing up") as progress:
                    await script.play_through(progress)
                click.echo("\n\n".join(transcript(simulation)))
            else:
                # Ctrl-C is the usual way to end it, and the export still follows.
                with suppress(asyncio.CancelledError):
                    async with simulation.with_pages():
                        await browser.serve(script, open_browser=sys.stdout.isatty())
            if folder:
                await script.export(folder)
    finally:
        workers.stop()
