"""Options that many commands share. Each has an autocomplete, and whatever is submitted is checked again."""

import re
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Annotated, Any

import discord
from discord import app_commands

from bot.client import Roundkeeper
from bot.interactions.inputs import actor_of, request_for
from bot.interactions.locales import of_reply
from bot.rendering.markup import clip
from engine.errors import Refusal
from engine.languages import known, speak
from engine.limits import MOST_OPTIONS
from engine.messages import render, say
from engine.text import unaccented
from league.access.actors import Member
from league.service import Request, Service
from league.time.zones import suggest_zones
from league.views import ladder, latecomers, lookup, standings, which_event
from league.views.picks import Suggestion
from league.views.ratings import lists, rated_players
from league.views.staff import settings as settings_views

Choices = list[app_commands.Choice[Any]]

_ABOUT_MY_EVENT = frozenset(
    {"leave", "report", "me", "standings", "away", "pairings", "why", "team", "challenge"}
)
_OF_EVENT = re.compile(r"⟦([0-9]{1,18})⟧$")
"""Ends a value that was suggested while the event was unclear, and says which event it belongs to."""
_AFTER_EVENT = " · "
_EVENTS_SEARCHED = 10


def service_of(interaction: discord.Interaction) -> Service:
    assert isinstance(interaction.client, Roundkeeper)
    return interaction.client.service


async def _with_event(interaction: discord.Interaction, value: str) -> tuple[int | None, str]:
    """The event that a suggestion names, and the rest. Discord may submit its value or its label."""
    if pick := _OF_EVENT.search(value):
        return int(pick[1]), value[: pick.start()]
    if _AFTER_EVENT in value:
        live = await which_event.live_events(service_of(interaction), actor_of(interaction))
        named = [
            (event, rest) for event, name, _ in live if (rest := value.removeprefix(_heading(name))) != value
        ]
        if named:
            # Two long names can be cut alike.
            return named[0][0] if len(named) == 1 else None, named[0][1]
    return None, value


def _heading(event: str) -> str:
    return clip(event, 24) + _AFTER_EVENT


async def about(interaction: discord.Interaction, event: str | int | None) -> Request:
    """The event that a command names, or else the one that it must mean."""
    service, actor, command = service_of(interaction), actor_of(interaction), interaction.command
    options = command.parameters if isinstance(command, app_commands.Command) else ()
    for value in (
        interaction.namespace[each.name]
        for each in options
        if each.autocomplete and each.name != "event" and each.name in interaction.namespace
    ):
        event = event or (await _with_event(interaction, value))[0]
    if isinstance(event, int):
        return await request_for(interaction, event)
    # That someone plays in an event says nothing of which one they mean to join, or to run.
    name = command.qualified_name if command else ""
    found = await which_event.event(
        service, actor, event, own=name in _ABOUT_MY_EVENT, ladder=name == "challenge"
    )
    return await request_for(interaction, found)


def account_of(member: discord.Member) -> int:
    if member.bot:
        raise Refusal("A bot cannot play.")
    return member.id


def choices(suggestions: Iterable[Suggestion]) -> Choices:
    found: Choices = [app_commands.Choice(name=clip(name, 100), value=value) for name, value in suggestions]
    return found[:MOST_OPTIONS]


class Suggested(app_commands.Transformer):
    """A text option whose suggestions come from the event that the command is about."""

    async def transform(self, interaction: discord.Interaction, value: str) -> str:
        return (await _with_event(interaction, value))[1]

    async def autocomplete(self, interaction: discord.Interaction, value: int | float | str) -> Choices:
        speak(of_reply(interaction))
        try:
            return choices(await self.suggest(interaction, str(value)))
        except Refusal:
            return []

    async def suggest(self, interaction: discord.Interaction, typed: str) -> Iterable[Suggestion]:
        filled = interaction.namespace
        try:
            return await self.within(await about(interaction, filled.event), typed, filled)
        except which_event.WhichEvent as unclear:
            found = []
            for event, name in list(unclear.candidates.items())[:_EVENTS_SEARCHED]:
                request = Request(service_of(interaction), actor_of(interaction), event)
                with suppress(Refusal):
                    for label, value in await self.within(request, typed, filled):
                        found.append((_heading(name) + label, f"{value}⟦{event}⟧"))
            return [(label, value) for label, value in found if len(value) <= 100]

    async def within(
        self, request: Request, typed: str, filled: app_commands.Namespace
    ) -> Iterable[Suggestion]:
        return ()


class _OfServer(Suggested):
    """Its value belongs to no one event."""

    async def transform(self, interaction: discord.Interaction, value: str) -> str:
        return value


class _Events(_OfServer):
    async def suggest(self, interaction: discord.Interaction, typed: str) -> Iterable[Suggestion]:
        return await which_event.suggest_events(service_of(interaction), actor_of(interaction), typed)


class _Models(_OfServer):
    async def suggest(self, interaction: discord.Interaction, typed: str) -> Iterable[Suggestion]:
        return await which_event.suggest_models(service_of(interaction), actor_of(interaction), typed)


class _Zones(Suggested):
    async def suggest(self, interaction: discord.Interaction, typed: str) -> Iterable[Suggestion]:
        return [(zone, zone) for zone in suggest_zones(typed)]


class _Languages(Suggested):
    async def suggest(self, interaction: discord.Interaction, typed: str) -> Iterable[Suggestion]:
        every = [(each.name, code) for code, each in known().items()]
        return sorted(every, key=lambda each: not any(w.lower().startswith(typed.lower()) for w in each))


class _Rhythms(Suggested):
    async def suggest(self, interaction: discord.Interaction, typed: str) -> Iterable[Suggestion]:
        examples = (typed.strip()[:100], "weekly", "daily", "every 3 days", "every 2 weeks", "mon, thu")
        return [(each, each) for each in dict.fromkeys(examples) if each]


class _FromView(Suggested):
    def __init__(self, view: Callable[..., Awaitable[Iterable[Suggestion]]]) -> None:
        self._view = view

    async def within(
        self, request: Request, typed: str, filled: app_commands.Namespace
    ) -> Iterable[Suggestion]:
        return await request.read(self._view, typed)


class _Opponents(Suggested):
    async def within(
        self, request: Request, typed: str, filled: app_commands.Namespace
    ) -> Iterable[Suggestion]:
        return await (
            request.read(lookup.suggest_players, typed) if typed else request.read(ladder.suggest_opponents)
        )


class _KnownGames(_OfServer):
    async def suggest(self, interaction: discord.Interaction, typed: str) -> Iterable[Suggestion]:
        return [
            (each, each)
            for each in await lists.suggest(service_of(interaction), actor_of(interaction), typed)
        ]


class _Games(_OfServer):
    async def suggest(self, interaction: discord.Interaction, typed: str) -> Iterable[Suggestion]:
        return [
            (each, each)
            for each in await lists.to_name(service_of(interaction), actor_of(interaction), typed)
        ]


class _RatedPlayers(_OfServer):
    async def suggest(self, interaction: discord.Interaction, typed: str) -> Iterable[Suggestion]:
        service, actor = service_of(interaction), actor_of(interaction)
        return await rated_players.suggest(service, actor, interaction.namespace.game, typed)


class _FreeSeats(Suggested):
    async def within(
        self, request: Request, typed: str, filled: app_commands.Namespace
    ) -> Iterable[Suggestion]:
        return await request.read(latecomers.suggest, _OF_EVENT.sub("", filled.player or ""), typed)


class _Settings(Suggested):
    async def transform(self, interaction: discord.Interaction, value: str) -> str:
        return _setting_in(await super().transform(interaction, value))

    async def within(
        self, request: Request, typed: str, filled: app_commands.Namespace
    ) -> Iterable[Suggestion]:
        every = [
            (f"{s.name} ({s.value[:20]}): {render(s.description)}", s.name)
            for s in (await request.read(settings_views.all_settings))[1]
        ]
        every.append((f"name: {render(say('What the event is called'))}", "name"))
        found = [each for each in every if unaccented(typed) in unaccented(each[0])]
        return sorted(found, key=lambda each: typed.lower() not in each[1])


class _Stages(Suggested):
    async def within(
        self, request: Request, typed: str, filled: app_commands.Namespace
    ) -> Iterable[Suggestion]:
        return [(f"{n}: {render(name)}", str(n)) for n, name in await request.read(settings_views.stages)]


class _Values(Suggested):
    async def within(
        self, request: Request, typed: str, filled: app_commands.Namespace
    ) -> Iterable[Suggestion]:
        name, typed = _setting_in(filled.setting or ""), typed.strip()
        setting = next(
            (each for each in (await request.read(settings_views.all_settings))[1] if each.name == name), None
        )
        values: Iterable[str] = [typed or (setting.value if setting else "")]
        if setting and setting.choices:
            # Enter takes the first one.
            values = sorted(setting.choices, key=lambda choice: not choice.startswith(typed.lower()))
        elif name == "time_zone":
            values = suggest_zones(typed)
        elif name == "game" and isinstance(request.actor, Member):
            values = await lists.to_name(request.service, request.actor, typed)
        return [(value, value) for value in values if 0 < len(value) <= 100]


def _setting_in(value: str) -> str:
    """Discord may submit a suggestion's whole label."""
    return re.split(r" \(|:|⟦", value)[0]


Event = app_commands.Transform[str, _Events]
Like = app_commands.Transform[str, _Models]
Zone = app_commands.Transform[str, _Zones]
Language = app_commands.Transform[str, _Languages]
Rhythm = app_commands.Transform[str, _Rhythms]
Player = Annotated[str, _FromView(lookup.suggest_players)]
Opponent = app_commands.Transform[str, _Opponents]
Game = app_commands.Transform[str, _Games]
KnownGame = app_commands.Transform[str, _KnownGames]
RatedPlayer = app_commands.Transform[str, _RatedPlayers]
Team = Annotated[str, _FromView(lookup.suggest_teams)]
Group = Annotated[str, _FromView(lookup.suggest_groups)]
Match = Annotated[str, _FromView(lookup.suggest_matches)]
Column = Annotated[str, _FromView(standings.suggest_columns)]
FreeSeat = app_commands.Transform[str, _FreeSeats]
Setting = app_commands.Transform[str, _Settings]
Stage = app_commands.Transform[str, _Stages]
Value = app_commands.Transform[str, _Values]
