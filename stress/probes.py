"""Every command and button of the real bot, and how each is sent."""

import inspect
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from discord import AppCommandOptionType, Interaction, app_commands

from bot.client import Roundkeeper
from league.service import Service
from league.workers.pool import Workers
from storage.database import Database
from stress.play import Event
from stress.records import Row
from stress.standin import wire
from stress.standin.rest import Answer
from stress.standin.wire import User

_OPTIONAL = (
    "event",
    "setting",
    "value",
    "like",
    "player",
    "league",
    "rating",
    "member",
    "role",
    "format",
    "until",
    "team",
    "invite",
)
"""The optional options that are worth giving. One whose value is None is left out."""
_OTHER_JOBS = {"approve": {"yes": 0}, "set-question": {"key": 0}}
"""To turn down, and to add a question."""


@dataclass
class Situation:
    event: Event
    match: Row
    player: User
    """Whose turn it is in the match."""
    values: dict[str, Any] = field(default_factory=dict)
    """By the name of an option or of a handler's argument."""


@dataclass(frozen=True)
class Probe:
    name: str
    """A command's begins with a slash."""
    arguments: dict[str, object]
    """Their types, by name."""
    suggests: tuple[str, ...] = ()
    fixed: dict[str, int] = field(default_factory=dict)
    """Values with which it does another job than with the situation's."""

    def _value(self, name: str, at: Situation) -> Any:
        kind = self.arguments[name]
        usual = at.values.get(name, 1 if kind in (int, AppCommandOptionType.integer) else "1")
        value = self.fixed.get(name, at.values.get(f"{self.name} {name}", usual))
        return f"#{value}" if kind is AppCommandOptionType.string and isinstance(value, int) else value

    async def send(self, user: User, at: Situation, focused: str = "") -> Answer:
        trial, values = at.event.trial, {name: self._value(name, at) for name in self.arguments}
        values, discord = {name: value for name, value in values.items() if value is not None}, trial.discord
        if self.name.startswith("/"):
            data = wire.command(self.name[1:], values | ({focused: ""} if focused else {}), focused)
            return await trial.ask(lambda: discord.interact(user, 4 if focused else 2, data))

        async def act() -> Answer:
            custom_id = ":".join(map(str, ("rk", self.name, *values.values())))
            if self.name == "import":
                # Its id is a secret of the process, so staff has to make a preview first.
                preview = await discord.submit(
                    at.event.staff, f"rk:paste:{at.event.id}", {"list": "Ann\nBob"}
                )
                custom_id = next(iter(preview.custom_ids), custom_id)
            if (boxes := at.values.get(f"{self.name} form")) is not None:
                return await discord.submit(user, custom_id, boxes)
            return await discord.press(user, custom_id, at.values.get(f"{self.name} menu"))

        return await trial.ask(act)


async def every_probe() -> list[Probe]:
    """From the real command tree and `bot.actions`. This bot never logs in, or opens its database."""
    async with Roundkeeper(Service(Database(Path("unused")), Workers(), lambda: datetime.now(UTC))) as bot:
        await bot.load_extension("cogs")
        probes = []
        for command in bot.tree.walk_commands():
            if isinstance(command, app_commands.Command):
                given = [each for each in command.parameters if each.required or each.name in _OPTIONAL]
                suggests = tuple(each.name for each in command.parameters if each.autocomplete)
                probes.append(Probe(f"/{command.qualified_name}", {p.name: p.type for p in given}, suggests))
        stand_in = {"stand_in": AppCommandOptionType.user} | dict.fromkeys(
            ("team", "instead_of", "event"), AppCommandOptionType.string
        )
        probes.append(Probe("/team", dict(stand_in)))
        for name, action in bot.actions.items():
            handler = next(each for each in getattr(action, "args", ()) if inspect.ismethod(each))
            wanted = inspect.signature(handler).parameters.values()
            probes.append(
                Probe(name, {p.name: p.annotation for p in wanted if p.annotation is not Interaction})
            )
    return probes + [
        replace(each, fixed=_OTHER_JOBS[each.name]) for each in probes if each.name in _OTHER_JOBS
    ]
