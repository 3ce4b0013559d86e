"""The host's settings, from the environment or a .env file."""

import io
import os
import re
from pathlib import Path
from urllib.parse import urlsplit

from dotenv import dotenv_values
from pydantic import BaseModel, SecretStr

from engine.errors import Refusal
from engine.messages import say
from league.files.reading.decoding import decode, read_file
from storage.file.shards import Shards

PORTAL = "https://discord.com/developers/applications"
REJECTED = say("Discord rejected DISCORD_TOKEN. Reset it under Bot at {x} and paste the new one.", x=PORTAL)
_UNSET = say(
    "DISCORD_TOKEN is not set. Copy .env.example to .env, and paste in a bot token from {x}", x=PORTAL
)
_STRAY = say("DISCORD_TOKEN holds a space or a stray character. Copy it again from {url}", url=PORTAL)
_NO_URL = say(
    "ROUNDKEEPER_URL has to be an address like https://events.example.org, with no space, ? or #, "
    "and of at most 200 characters. For no web pages, leave it empty."
)

LOOPBACK, _USUAL_PORT, _LONGEST_URL = "127.0.0.1", 8080, 200
_HOST = r"(?:[A-Za-z0-9-]+\.)*[A-Za-z0-9-]+|\[[0-9A-Fa-f:]+\]"
_URL = re.compile(rf"https?://(?:{_HOST})(?::(?P<port>[0-9]{{1,5}}))?(?:/[A-Za-z0-9._~-]+)*")
_LISTEN = re.compile(rf"(?:(?P<host>{_HOST}):)?(?P<port>[0-9]{{1,5}})")


class HostSettings(BaseModel):
    discord_token: SecretStr = SecretStr("")
    roundkeeper_db: Path = Path("roundkeeper.db")
    roundkeeper_shards: str = ""
    roundkeeper_url: str = ""
    roundkeeper_listen: str = ""

    @property
    def url(self) -> str:
        """The public address of the web pages, if there is one. Raises `Refusal`."""
        url = self.roundkeeper_url.strip().rstrip("/")
        found = _URL.fullmatch(url)
        if url and not (found and len(url) <= _LONGEST_URL and 0 < int(found["port"] or 1) < 2**16):
            raise Refusal(_NO_URL)
        return url

    @property
    def url_path(self) -> str:
        return urlsplit(self.url).path

    @property
    def serves_pages(self) -> bool:
        """Whether the bot does."""
        return bool(self.url) and self.roundkeeper_listen.strip().lower() != "off"

    @property
    def listen(self) -> tuple[str, int]:
        """The host and port for the pages. Raises `Refusal`."""
        typed, public = self.roundkeeper_listen.strip(), urlsplit(self.url)
        if typed.lower() in ("", "off"):
            # With https, the port is a proxy's.
            return LOOPBACK, (public.scheme == "http" and public.port) or _USUAL_PORT
        if not (found := _LISTEN.fullmatch(typed)) or int(found["port"]) >= 2**16:
            raise Refusal("ROUNDKEEPER_LISTEN has to be like 8080 or 0.0.0.0:8080, or else off.")
        return found["host"] or LOOPBACK, int(found["port"])

    @property
    def shards(self) -> Shards | None:
        """Raises `Refusal`."""
        try:
            return Shards.read(self.roundkeeper_shards) if self.roundkeeper_shards.strip() else None
        except Refusal as refusal:
            raise Refusal(
                "ROUNDKEEPER_SHARDS: {why} For one process, leave it empty.", why=refusal.message
            ) from None

    @property
    def token(self) -> str:
        """Raises `Refusal` if there is none that could be valid."""
        token = self.discord_token.get_secret_value().strip().removeprefix("Bot ")
        if not token:
            raise Refusal(_UNSET)
        if not (token.isascii() and token.isprintable()) or " " in token:
            raise Refusal(_STRAY)
        return token


def load() -> HostSettings:
    """The environment wins over .env, which may be saved in any encoding that Notepad offers.

    A name may be in any case, but only one in capitals overrides .env. An empty value counts as none.
    """
    file = Path(".env")
    saved = dotenv_values(stream=io.StringIO(decode(read_file(file)))) if file.is_file() else {}
    given = {name.lower(): value for name, value in os.environ.items() if value}
    for name, value in saved.items():
        if value and not os.environ.get(name.upper()):
            given[name.lower()] = value
    return HostSettings.model_validate(
        {name: given[name] for name in HostSettings.model_fields if name in given}
    )
