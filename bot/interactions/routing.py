"""From a slash command, or a custom id, to the method of a cog that answers it."""

import functools
import inspect
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, ParamSpec, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Roundkeeper
from bot.interactions.inputs import STALE, integer, request_for, submitted_boxes
from bot.interactions.replying import respond
from bot.rendering.screen import MOST_BUTTONS, Button, Modal, Reply, Screen, action, parse
from engine.errors import Refusal
from engine.messages import say
from league.service import Request
from league.views.which_event import WhichEvent

P = ParamSpec("P")
Action = Callable[..., Awaitable[Reply]]
Handler = TypeVar("Handler", bound=Action)


def answered(
    *, asks: bool = False, button: str = ""
) -> Callable[[Callable[P, Awaitable[Reply]]], Callable[P, Coroutine[Any, Any, None]]]:
    """For a slash command that returns its reply. One that `asks` may return a form, and must be quick.

    `button` is the action that does the same, with {} for the event. It is offered if the event is unclear.
    """

    def decorate(command: Callable[P, Awaitable[Reply]]) -> Callable[P, Coroutine[Any, Any, None]]:
        @functools.wraps(command)
        async def answer(*arguments: P.args, **options: P.kwargs) -> None:
            cog, interaction = arguments[:2]
            assert isinstance(cog, Cog) and isinstance(interaction, discord.Interaction)

            async def work() -> Reply:
                try:
                    return await command(*arguments, **options)
                except WhichEvent as unclear:
                    if not button or list(interaction.namespace) or len(unclear.candidates) > MOST_BUTTONS:
                        raise
                    buttons = [
                        Button(name, action(button.format(e))) for e, name in unclear.candidates.items()
                    ]
                    return Screen([say("Which event?")], buttons=buttons)

            await respond(cog.bot, interaction, work, asks)

        if "event" in inspect.signature(command).parameters:
            app_commands.describe(event="Which event, if it is not this channel's")(answer)
        return answer

    return decorate


def on_component(
    name: str, *, asks: bool = False, again: str = "", back: str = ""
) -> Callable[[Handler], Handler]:
    """For the button, menu or form whose custom id has this name. The rest of the id gives the arguments.

    A `Request` is made from an event's id. An `Interaction`, if it is wanted, comes first. For a form,
    `again` is the action of the same cog that opens it, with {} for its arguments: a refusal then offers it, filled in.
    `back` is the action that returns to the screen which such a refusal replaces.
    """

    def decorate(handler: Handler) -> Handler:
        handler.__dict__["action"] = (name, asks, again, back)
        return handler

    return decorate


class Cog(commands.Cog):
    joins = ""
    """The group of an earlier cog that its commands belong to."""

    def __init__(self, bot: Roundkeeper) -> None:
        self.bot = bot
        self.service = bot.service
        handlers = {
            member.__dict__["action"][0]: getattr(self, attribute)
            for attribute, member in vars(type(self)).items()
            if inspect.isfunction(member) and "action" in member.__dict__
        }
        for name, handler in handlers.items():
            bot.actions[name] = functools.partial(_act, bot, handler, handlers)

    async def cog_load(self) -> None:
        if isinstance(group := self.bot.tree.get_command(self.joins), app_commands.Group):
            for command in self.get_app_commands():
                group.add_command(command)
            self.__cog_app_commands__.clear()


async def _call(handler: Action, interaction: discord.Interaction, words: list[str]) -> Reply:
    wanted = list(inspect.signature(handler).parameters.values())
    arguments: list[object] = [interaction] if wanted and wanted[0].annotation is discord.Interaction else []
    wanted = wanted[len(arguments) :]
    if not sum(each.default is each.empty for each in wanted) <= len(words) <= len(wanted):
        raise Refusal(STALE)
    for each, word in zip(wanted, words, strict=False):
        if each.annotation is Request:
            arguments.append(await request_for(interaction, integer(word)))
        else:
            arguments.append(integer(word) if each.annotation is int else word)
    return await handler(*arguments)


async def _act(
    bot: Roundkeeper,
    handler: Action,
    others: dict[str, Action],
    interaction: discord.Interaction,
    words: list[str],
) -> None:
    _, asks, again, back = handler.__dict__["action"]

    async def submit() -> Reply:
        bot.refused_forms.forget(interaction.user.id)
        try:
            return await _call(handler, interaction, words)
        except Refusal as refusal:
            with suppress(Refusal, IndexError):
                name, arguments = parse(again.format(*words))
                # It is offered only if it would open again.
                if isinstance(form := await _call(others[name], interaction, arguments), Modal):
                    bot.refused_forms.keep(
                        interaction.user.id, form.id, submitted_boxes(interaction), bot.service.now()
                    )
                    retry = Button(say("Try again"), action(name, *arguments), "primary")
                    leave = [Button(say("Back"), action(back.format(*words)))] if back else []
                    return Screen([refusal.message], buttons=[retry, *leave])
            raise

    work = submit if again else functools.partial(_call, handler, interaction, words)
    await respond(bot, interaction, work, asks)
