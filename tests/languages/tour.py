"""Uses every command, and every button, menu and form that it leads to, and collects the words that come back."""

import re
from collections import Counter

from discord import AppCommandOptionType, app_commands
from simcord import ResponseMessage

from cli.demo.reading import controls, walk

_SHOWN = {"content", "title", "description", "label", "placeholder", "name"}
ENDS_THINGS = frozenset(
    {
        "end",
        "void",
        "forget",
        "leave",
        "withdraw-team",
        "undo-it",
        "reset",
        "close",
        "next",
        "anyway",
        "dead-end",
    }
)
LOOKING = frozenset(
    {
        "me",
        "standings",
        "pairings",
        "why",
        "ratings",
        "help",
        "privacy",
        "report",
        "away",
        "team",
        "event panel",
        "event log",
        "event layout",
        "event link",
        "round report",
        "player show",
    }
)
_SAFE = frozenset(
    {
        "standings",
        "pairings",
        "columns",
        "crosstable",
        "bracket",
        "diamond",
        "leagues",
        "boards",
        "why",
        "why-of",
        "help",
        "log",
        "me",
        "need",
        "entries",
        "teams",
        "ratings",
        "rating-page",
        "layout",
        "calendar",
    }
)


def sent(requests):
    """Every text for people in these requests to Discord."""

    def within(value, key=""):
        if isinstance(value, dict):
            for name, each in value.items():
                yield from within(each, name)
        elif isinstance(value, list):
            for each in value:
                yield from within(each, key)
        elif isinstance(value, str) and key in _SHOWN:
            yield value

    for request in requests:
        if not request.path.endswith("/commands"):
            yield from within(request.json)


def latin_words(text):
    return re.findall(r"[A-Za-z][A-Za-z_-]*", re.sub(r"<t:\d+:\w>|https?://\S+|\\", "", text))


class Tour:
    def __init__(self, club, player, other):
        self.club, self.player, self.other = club, player, other
        self.used, self._pressed = set(), Counter()
        commands = club.simulation.bot.tree.walk_commands()
        self.commands = {
            each.qualified_name: each for each in commands if isinstance(each, app_commands.Command)
        }

    async def look(self):
        """Changes nothing."""
        self._pressed.clear()
        for who in (self.player, self.club.organiser):
            for name in sorted(LOOKING):
                await self._follow(who, await self._use(who, name), _SAFE.__contains__)

    async def meddle(self):
        """What ends things comes last."""
        self._pressed.clear()
        for pressable in (lambda name: name not in ENDS_THINGS, lambda _: True):
            for name in sorted(
                self.commands, key=lambda name: (name in ("event finish", "event cancel"), name)
            ):
                for who in (self.player, self.club.organiser):
                    await self._follow(who, await self._use(who, name), pressable)

    async def _use(self, who, name):
        self.used.add(name)
        channel, options = self.club.channel, {}
        for option in self.commands[name].parameters:
            offered = await who.autocomplete(channel, name, option.name, "") if option.autocomplete else []
            if option.required:
                options[option.name] = self._value(option, offered)
        return await who.slash(channel, name, **options)

    def _value(self, option, offered):
        if offered:
            return offered[len(offered) // 2 if option.name == "other" else 0]["value"]
        by_type = {
            AppCommandOptionType.integer: 1,
            AppCommandOptionType.channel: self.club.channel,
            AppCommandOptionType.user: self.other,
        }
        return by_type.get(option.type, "2026-03-02" if option.name.endswith("day") else "1")

    async def _follow(self, who, shown, pressable):
        if shown.modal:
            boxes = [each["component"] for each in walk(shown.modal["components"]) if "component" in each]
            values = {
                box["custom_id"]: [box["options"][0]["value"]] if "options" in box else "1"
                for box in boxes
                if box.get("required", True) and ("options" in box or "style" in box)
            }
            await self._follow(who, await who.submit_modal(shown, values), pressable)
            return
        message = shown.followups[-1] if shown.followups else shown.response
        for control in controls(message.components) if message else ():
            name = control["custom_id"].split(":")[1]
            for option in control.get("options", [None]):
                every = name in ("settings-menu", "setting") and option
                key = (who.id, name, every and option["value"])
                if pressable(name) and self._pressed[key] < (1 if option else 2):
                    self._pressed[key] += 1
                    await self._follow(who, await self._press(who, control, option), pressable)

    async def _press(self, who, control, option):
        """On a message of its own, since an earlier press has replaced the one that had it."""
        club = self.club
        row = [{"type": 1, "components": [control]}]
        stored = club.env.backend.create_message(
            club.channel.id, club.env.backend.bot_user.id, "", components=row
        )
        message = ResponseMessage(club.env, stored)
        if option:
            return await who.select(message, [option["value"]], custom_id=control["custom_id"])
        return await who.click(message, custom_id=control["custom_id"])
