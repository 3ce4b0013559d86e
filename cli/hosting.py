"""The commands for whoever hosts the bot."""

import asyncio
import base64
import os
import shutil
from datetime import UTC, datetime
from pathlib import Path

import click

from bot import environment as settings
from engine.errors import Refusal
from engine.messages import say, sentences
from storage import backups
from storage.migrate import require_sqlite

_LOW_DISK = 200 * 2**20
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
    path = settings.load().roundkeeper_db.absolute()
    kept = backups.restore(file, path, datetime.now(UTC))
    nothing = "There was no database there: if the bot keeps its own elsewhere, set ROUNDKEEPER_DB."
    before = f"The database that it replaced is now {kept}" if kept else nothing
    click.echo(f"Restored {path} from {file}. {before}")


@click.command()
def doctor() -> None:
    """Check the settings and the database, and print the invite link. It does not call Discord."""
    host, faults = settings.load(), []
    for check in (_token, _database, _disk):
        try:
            click.echo(f"ok  {check(host)}")
        except Refusal as refusal:
            faults.append(refusal.message)
    if faults:
        raise Refusal(sentences(faults[0], *(say("Also: {fault}", fault=fault) for fault in faults[1:])))


def _token(host: settings.HostSettings) -> str:
    from bot.permissions import invite_link

    # A token starts with the bot's id, in base 64.
    try:
        bot_id = int(base64.urlsafe_b64decode(host.token.split(".")[0] + "=="))
    except ValueError:
        raise Refusal(
            "DISCORD_TOKEN does not look like a bot token. Copy it from Bot at {url}", url=settings.PORTAL
        ) from None
    return f"The token has the right form. Invite the bot with {invite_link(bot_id)}"


def _database(host: settings.HostSettings) -> str:
    require_sqlite()
    path = host.roundkeeper_db
    if not path.exists():
        return f"The database {path} will be created at the first start."
    return f"The database {path} is sound, at schema {backups.check(path)}."


def _disk(host: settings.HostSettings) -> str:
    folder = host.roundkeeper_db.resolve().parent
    if not os.access(folder, os.W_OK):
        raise Refusal(
            "The folder {path} is missing or cannot be written. Mend that, or set ROUNDKEEPER_DB.",
            path=str(folder),
        )
    free = shutil.disk_usage(folder).free
    if free < _LOW_DISK:
        raise Refusal("Only {mb} MB is free in {path}. Make room.", mb=free // 2**20, path=str(folder))
    return f"{free // 2**20:,} MB is free in {folder}."
