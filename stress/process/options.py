"""What the launcher tells a bot's process."""

from ipaddress import ip_address
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from pydantic import BaseModel

LAST_WORDS = "Killed at: "
AT_BEGIN = "The database at BEGIN: "

Sabotage = Literal[
    "", "repeating outbox", "losing outbox", "transaction", "blind reconciler", "trusting reconciler"
]


class Kills(BaseModel):
    """The process kills itself at a kill point: a kind of write, or one side of a kind of send."""

    only: str = ""
    """A regular expression that the point's name must hold."""
    spared: frozenset[str] = frozenset()
    chance: float = 1
    seed: int = 0


class Options(BaseModel):
    url: str
    folder: Path
    log: Path
    token: str
    quick: bool
    arguments: tuple[str, ...] = ("run",)
    shards: str = ""
    """As ROUNDKEEPER_SHARDS gives them."""
    pages: str = ""
    listen: str = ""
    """As ROUNDKEEPER_URL and ROUNDKEEPER_LISTEN give them."""
    kills: Kills | None = None
    sabotage: Sabotage = ""
    counts_outages: bool = False
    """Otherwise no outage is long enough to move a date: most scenarios skip days whether or not the bot is up."""
    without_workers: bool = False
    """Jobs run in the bot's own process: starting a worker costs as much as ten kills."""
    all_large: bool = False
    """Every event counts as large."""
    worker_patience: float | None = None
    watch_loop: bool = False
    file_size_limit: int | None = None


def require_loopback(url: str) -> None:
    """Raises `ValueError`. A name is refused too, since it could resolve to anything."""
    try:
        local = ip_address(urlsplit(url).hostname or "").is_loopback
    except ValueError:
        local = False
    if not local:
        raise ValueError(f"The harness runs only against a loopback address, which {url!r} is not.")
