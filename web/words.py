"""Texts, numbers and times as a page shows them. All that anybody has typed passes through here."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from fractions import Fraction
from typing import Any
from zoneinfo import ZoneInfo

from markupsafe import Markup, escape

from engine.languages import spoken
from engine.messages import Phrase, Text, name_in, render
from engine.teams.wording import for_teams

_TOKEN = re.compile(r"⟦([^⟦⟧]*)⟧")
_ID = re.compile(r"[0-9]{17,}")
"""A mention, an emoji or a link that somebody pasted holds a Discord id."""


def has_id(text: str) -> bool:
    return bool(_ID.search(text))


@dataclass(frozen=True)
class Words:
    names: Mapping[int, str]
    zone: ZoneInfo
    teams: bool

    def _rendered(self, text: Text) -> str:
        if isinstance(text, str):
            return _ID.sub("…", text)
        return _ID.sub("…", render(for_teams(text) if self.teams else text))

    def _token(self, token: str) -> str | datetime:
        """Members, roles and channels mean nothing outside the server."""
        if token.isdigit():
            return self._rendered(name_in(self.names, int(token)))
        return datetime.fromtimestamp(int(token.split(":")[1]), UTC) if token.startswith("t:") else ""

    def _pieces(self, text: Text) -> list[str | datetime]:
        """Every second one was a token."""
        if isinstance(text, str):
            return [self._rendered(text)]
        return [
            self._token(each) if n % 2 else each for n, each in enumerate(_TOKEN.split(self._rendered(text)))
        ]

    def _time(self, moment: datetime) -> str:
        local = moment.astimezone(self.zone)
        return f"{spoken().date(local.date(), 'short date')}, {local:%H:%M %Z}"

    def plain(self, text: Text) -> str:
        return "".join(
            self._time(each) if isinstance(each, datetime) else each for each in self._pieces(text)
        )

    def html(self, value: object) -> object:
        """What a template prints for a value."""
        match value:
            case Markup() | int() | float():
                return value
            case str():
                return self._rendered(value)
            case Fraction():
                return render(value)
            case datetime():
                return Markup('<time datetime="{}">{}</time>').format(_in_utc(value), self._time(value))
            case Phrase():
                return Markup().join(
                    Markup("<bdi>{}</bdi>").format(self.html(each)) if n % 2 else escape(each)
                    for n, each in enumerate(self._pieces(value))
                )
        return "" if value is None else value

    def json(self, value: Any) -> Any:
        match value:
            case dict():
                return {key: self.json(each) for key, each in value.items()}
            case list() | tuple():
                return list(map(self.json, value))
            case str() | Phrase():
                return self.plain(value)
            case Fraction():
                return int(value) if value.denominator == 1 else round(float(value), 6)
            case datetime():
                return _in_utc(value)
        return value


def _in_utc(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
