"""`roundkeeper doctor`: what a host can check before, or beside, running the bot."""

import asyncio
import base64
import os
import re
import shutil
from urllib.parse import urlsplit

import click

from bot import environment
from engine.errors import Refusal
from engine.messages import plural, say, sentences
from storage.file import backups, parts
from storage.file.migrate import require_sqlite

_LOW_DISK = 200 * 2**20
_ID = "[0-9]{15,20}"
_CHANNEL = (
    rf"(?P<channel>{_ID})",
    rf"<#(?P<channel>{_ID})>",
    rf"<?(https?://)?(\w+\.)?discord(app)?\.com/channels/(?P<server>{_ID})/(?P<channel>{_ID})(/[0-9]*)?>?",
)


@click.command()
@click.option(
    "--live",
    metavar="CHANNEL",
    help="Also try the bot on Discord, with posts in this channel that it then deletes. Give its link or id.",
)
def doctor(live: str | None) -> None:
    """Check the settings and the database, and print the invite link. Only --live calls Discord."""
    place = None if live is None else _place(live)
    host, faults = environment.load(), []
    for check in (_token, _database, _shards, _pages, _disk):
        try:
            if verdict := check(host):
                click.echo(f"ok  {verdict}")
        except Refusal as refusal:
            faults.append(refusal.message)
    if faults:
        raise Refusal(sentences(faults[0], *(say("Also: {fault}", fault=fault) for fault in faults[1:])))
    if place:
        _try_live(host, *place)


def _place(typed: str) -> tuple[int, int | None]:
    """The channel, and its server if that is given."""
    for form in _CHANNEL:
        if (found := re.fullmatch(form, typed.strip())) and int(found["channel"]) < 2**64:
            server = found.groupdict().get("server")
            return int(found["channel"]), int(server) if server else None
    # What was typed is not repeated: it could be the token.
    raise Refusal(
        "--live needs a channel of a server. In Discord, right-click one, choose Copy Link, and paste that."
    )


def _try_live(host: environment.HostSettings, channel: int, server: int | None) -> None:
    from bot import running
    from bot.checkup.findings import Finding
    from bot.checkup.session import check

    found: list[Finding] = []

    def show(finding: Finding) -> None:
        found.append(finding)
        click.echo(f"{finding.verdict}  {finding.text}".replace(host.token, "[token]"))

    running.set_up_logging(host.token)
    asyncio.run(check(host.token, channel, server, show))
    if failed := sum(each.verdict == "FAIL" for each in found):
        raise Refusal(
            plural(
                "{n} check failed. Mend it, and try again.",
                "{n} checks failed. Mend them, and try again.",
                failed,
            )
        )
    click.echo("The bot can work in that channel. With it running, type /help there to see it answer.")


def _token(host: environment.HostSettings) -> str:
    from bot.permissions import invite_link

    # A token starts with the bot's id, in base 64.
    try:
        bot_id = int(base64.urlsafe_b64decode(host.token.split(".")[0] + "=="))
    except ValueError:
        raise Refusal(
            "DISCORD_TOKEN does not look like a bot token. Copy it from Bot at {url}", url=environment.PORTAL
        ) from None
    return (
        f"The token has the right form. Invite the bot with {invite_link(bot_id)} "
        f"or, for threads, rooms and roles too, with {invite_link(bot_id, rooms=True)}"
    )


def _database(host: environment.HostSettings) -> str:
    require_sqlite()
    path = host.roundkeeper_db
    if not path.exists() and (shards := host.shards) and not shards.whole:
        raise Refusal(
            "There is no database at {path}. Set ROUNDKEEPER_DB to this process's part.", path=str(path)
        )
    if not path.exists():
        return f"The database {path} will be created at the first start."
    return f"The database {path} is sound, at schema {backups.check(path)}."


def _shards(host: environment.HostSettings) -> str:
    shards, path = host.shards, host.roundkeeper_db
    try:
        parts.require_match(path, shards)
    except parts.Mismatch:
        raise
    except Refusal:
        # The check of the database has said why it cannot be read.
        return ""
    return f"The database is the one for the shards {shards}." if shards else ""


def _pages(host: environment.HostSettings) -> str:
    url, (interface, port) = host.url, host.listen
    if not host.serves_pages:
        return f"Links to the pages begin with {url}, and roundkeeper web has to serve them." if url else ""
    served, public = f"The bot serves the pages on port {port} of {interface}", urlsplit(url)
    reached = interface != environment.LOOPBACK or public.hostname in ("localhost", interface)
    if public.scheme == "http" and (public.port or 80) == port and reached:
        return f"{served}, as {url}"
    return f"{served}. Their links work only if a proxy passes {url} on to there, or see ROUNDKEEPER_LISTEN."


def _disk(host: environment.HostSettings) -> str:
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
