"""The host's settings, from the environment or a .env file."""

import io
import os
from pathlib import Path
from typing import Any

from dotenv import dotenv_values
from pydantic import SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from engine.errors import Refusal
from engine.messages import say
from league.files.decoding import decode, read_file
from storage.shards import Shards

PORTAL = "https://discord.com/developers/applications"
_UNSET = say(
    "DISCORD_TOKEN is not set. Copy .env.example to .env, and paste in a bot token from {x}", x=PORTAL
)
_STRAY = say("DISCORD_TOKEN holds a space or a stray character. Copy it again from {url}", url=PORTAL)


class HostSettings(BaseSettings):
    model_config = SettingsConfigDict(extra="ignore", env_ignore_empty=True)

    discord_token: SecretStr = SecretStr("")
    roundkeeper_db: Path = Path("roundkeeper.db")
    roundkeeper_shards: str = ""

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
    """The environment wins over .env, which may be saved in any encoding that Notepad offers."""
    file = Path(".env")
    saved = dotenv_values(stream=io.StringIO(decode(read_file(file)))) if file.is_file() else {}
    given: dict[str, Any] = {
        name.lower(): value for name, value in saved.items() if value and not os.environ.get(name.upper())
    }
    return HostSettings(**{name: value for name, value in given.items() if name in HostSettings.model_fields})
