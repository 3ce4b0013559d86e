"""The commands for whoever hosts the bot."""

import asyncio
from contextlib import AbstractAsyncContextManager, nullcontext
from datetime import UTC, datetime
from pathlib import Path

import click

from bot import environment
from engine.messages import say
from storage.file import backups, splitting
from storage.file.migrate import require_current
from storage.file.shards import Shards
from web import listening

_OTHER_PORT = say("Set ROUNDKEEPER_LISTEN to another port, or to off if roundkeeper web serves them.")
_file = click.argument("file", type=click.Path(path_type=Path, dir_okay=False))


@click.command()
def run() -> None:
    """Run the bot, set up from the environment or .env."""
    host = environment.load()
    token, path, place = host.token, host.roundkeeper_db, host.listen
    from bot import running

    def pages() -> AbstractAsyncContextManager[None]:
        if not host.serves_pages:
            return nullcontext()
        return listening.in_own_process(path, listening.listen(*place, _OTHER_PORT), host.url_path)

    running.set_up_logging(token)
    asyncio.run(running.run(token, path, host.shards, host.url, pages))


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), help="[default: from ROUNDKEEPER_LISTEN, or 8080]")
@click.option(
    "--host", "interface", metavar="ADDRESS", help="Such as 0.0.0.0. [default: likewise, or loopback]"
)
def web(port: int | None, interface: str | None) -> None:
    """Serve the pages of public events, and nothing else. It only reads the database."""
    from web.server import serve_until_stopped

    host = environment.load()
    usual_interface, usual_port = host.listen
    require_current(host.roundkeeper_db)
    advice = say("If the bot is running, it may be serving them already. Or else choose another with --port.")
    with listening.listen(
        interface or usual_interface, usual_port if port is None else port, advice
    ) as listener:
        click.echo(
            f"Serving the pages at {listening.local_url(listener)}. /event link gives each event's link."
        )
        serve_until_stopped(host.roundkeeper_db, listener, host.url_path)


@click.command()
@_file
def backup(file: Path) -> None:
    """Copy the database to FILE, also while the bot runs."""
    backups.back_up(environment.load().roundkeeper_db, file)
    click.echo(f"Backed up to {file}")


@click.command()
@_file
def restore(file: Path) -> None:
    """Put the backup FILE in the database's place. Stop the bot first."""
    host = environment.load()
    path = host.roundkeeper_db.absolute()
    kept = backups.restore(file, path, datetime.now(UTC), host.shards)
    nothing = "There was no database there: if the bot keeps its own elsewhere, set ROUNDKEEPER_DB."
    before = f"The database that it replaced is now {kept}" if kept else nothing
    click.echo(f"Restored {path} from {file}. {before}")
    if host.roundkeeper_url:
        click.echo(
            "Events are public or private as they were then, so a link that staff ended since works again."
        )


@click.command()
@click.argument("shards", nargs=-1, required=True)
def split(shards: tuple[str, ...]) -> None:
    """Divide the database among several processes, such as: split 0-3/8 4-7/8

    Each of SHARDS becomes a new database beside this one, which is left as it is. Stop the bot first.
    """
    path = environment.load().roundkeeper_db.absolute()
    for part in splitting.split(path, [Shards.read(each) for each in shards]):
        click.echo(f"# Servers: {part.servers:,}. Events: {part.events:,}.")
        click.echo(f"ROUNDKEEPER_SHARDS={part.shards}\nROUNDKEEPER_DB={part.path}\n")
    click.echo("Start one process with each pair of settings, at least five seconds apart.")
    click.echo(f"{path} is unchanged. Never run it beside its parts, and delete it once they work.")
