"""The commands for whoever hosts the bot."""

import asyncio
from datetime import UTC, datetime
from pathlib import Path

import click

from bot import environment as settings
from storage import backups, splitting
from storage.shards import Shards

_file = click.argument("file", type=click.Path(path_type=Path, dir_okay=False))


@click.command()
def run() -> int:
    """Run the bot, set up from the environment or .env."""
    host = settings.load()
    token = host.token
    from bot import running

    running.set_up_logging(token)
    try:
        asyncio.run(running.run(token, host.roundkeeper_db, host.shards))
    except running.Unreachable as error:
        click.echo(f"roundkeeper: {error}", err=True)
        return 1
    return 0


@click.command()
@_file
def backup(file: Path) -> None:
    """Copy the database to FILE, also while the bot runs."""
    backups.back_up(settings.load().roundkeeper_db, file)
    click.echo(f"Backed up to {file}")


@click.command()
@_file
def restore(file: Path) -> None:
    """Put the backup FILE in the database's place. Stop the bot first."""
    host = settings.load()
    path = host.roundkeeper_db.absolute()
    kept = backups.restore(file, path, datetime.now(UTC), host.shards)
    nothing = "There was no database there: if the bot keeps its own elsewhere, set ROUNDKEEPER_DB."
    before = f"The database that it replaced is now {kept}" if kept else nothing
    click.echo(f"Restored {path} from {file}. {before}")


@click.command()
@click.argument("shards", nargs=-1, required=True)
def split(shards: tuple[str, ...]) -> None:
    """Divide the database among several processes, such as: split 0-3/8 4-7/8

    Each of SHARDS becomes a new database beside this one, which is left as it is. Stop the bot first.
    """
    path = settings.load().roundkeeper_db.absolute()
    for part in splitting.split(path, [Shards.read(each) for each in shards]):
        click.echo(f"# Servers: {part.servers:,}. Events: {part.events:,}.")
        click.echo(f"ROUNDKEEPER_SHARDS={part.shards}\nROUNDKEEPER_DB={part.path}\n")
    click.echo("Start one process with each pair of settings, at least five seconds apart.")
    click.echo(f"{path} is unchanged. Never run it beside its parts, and delete it once they work.")
