"""How every command, button and form is answered: acknowledged in time, in private, whatever goes wrong."""

import asyncio
import functools
import inspect
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import suppress
from typing import Any, ParamSpec, TypeVar

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot import uploads
from bot.client import Roundkeeper
from bot.locales import of_reader, of_reply, of_server
from bot.permissions import invite_link
from bot.rendering import Outgoing, identify, modal, render
from bot.screen import Button, Question, Reply, Screen, action
from engine.errors import Refusal
from engine.languages import speak
from engine.messages import say
from engine.teams.wording import for_teams
from league.actors import Member
from league.admission import SignUpFirst
from league.service import Request
from league.views.lookup import WhichEvent, has_teams, language_of
from league.views.membership import CaptainsCall
from league.workers import WorkerFailed
from storage.database import NotSaved

log = logging.getLogger(__name__)

P = ParamSpec("P")
Action = Callable[..., Awaitable[Reply]]
Handler = TypeVar("Handler", bound=Action)

STALE = say("That button no longer works. Use /help to see what you can do.")
_LARGEST_ID = 2**63
_MOST_BUTTONS = 25
_WORK_WITHOUT_THE_BOT = frozenset({"help", "privacy", "forget", "never-mind", "dms", "event export"})
"""Commands and buttons that post nothing, and that a server still needs after it has removed the bot."""
_NOT_IN_SERVER = say(
    "My commands are installed here, but I am not a member of this server, so I cannot post in it. "
    "Nothing was done. Somebody with Manage Server can add me with the button below."
)
_NO_UPLOADS = say(
    "Discord has limited uploads in this server, so I could not send the files. Nothing is lost. "
    "Try again once it has lifted that limit."
)


def actor_of(interaction: discord.Interaction) -> Member:
    if interaction.guild_id is None or not isinstance(member := interaction.user, discord.Member):
        raise Refusal("I only work inside a server. Try again in your event's channel.")
    place, here = interaction.channel, interaction.channel_id or 0
    parent = place.parent_id if isinstance(place, discord.Thread) else None

    def sees(channel_id: int) -> bool:
        # A deleted channel hides nothing, and its event must stay within reach.
        channel = None if channel_id in (here, parent) else member.guild.get_channel_or_thread(channel_id)
        if isinstance(channel, discord.Thread):
            # Without the members intent, being in a private thread shows only when one writes from it.
            return not channel.is_private() and sees(channel.parent_id)
        return channel is None or channel.permissions_for(member).view_channel

    return Member(
        interaction.guild_id,
        member.id,
        member.display_name,
        here,
        interaction.permissions.manage_guild or interaction.permissions.administrator,
        frozenset(role.id for role in member.roles),
        sees,
        parent,
        isinstance(place, discord.Thread) and place.is_private(),
    )


async def request_for(interaction: discord.Interaction, event_id: int) -> Request:
    """The reply is then worded for that event, and in its language if the reader's own is none of ours."""
    assert isinstance(interaction.client, Roundkeeper)
    interaction.extras["event"] = event_id
    service, actor = interaction.client.service, actor_of(interaction)
    if not of_reader(interaction):
        speak(await language_of(service, actor.guild_id, event_id) or of_server(interaction))
    return Request(service, actor, event_id)


def typed(interaction: discord.Interaction) -> dict[str, str]:
    """The boxes of a submitted form, by id."""

    def boxes(node: Any) -> Iterator[tuple[str, str]]:
        if "value" in node:
            yield node["custom_id"], node["value"] or ""
        elif "values" in node:
            yield node["custom_id"], next(iter(node["values"]), "")
        for child in node.get("components") or filter(None, [node.get("component")]):
            yield from boxes(child)

    return dict(boxes(interaction.data))


def start_afresh(interaction: discord.Interaction) -> None:
    """Have the next form open as it is given, and not with what was last refused."""
    assert isinstance(interaction.client, Roundkeeper)
    interaction.client.refused_forms.forget(interaction.user.id)


def chosen(interaction: discord.Interaction) -> list[int]:
    """The values picked in a menu."""
    data: Any = interaction.data
    return [_integer(value) for value in data.get("values", ())]


def word_chosen(interaction: discord.Interaction) -> str:
    """The value picked in a menu whose values are not numbers."""
    return next(iter(typed(interaction).values()), "")


def one_chosen(interaction: discord.Interaction) -> int:
    if len(picked := chosen(interaction)) != 1:
        raise Refusal(STALE)
    return picked[0]


def _integer(text: str) -> int:
    digits = text.removeprefix("-")
    if not (digits.isascii() and digits.isdecimal() and len(digits) < 20 and int(digits) < _LARGEST_ID):
        raise Refusal(STALE)
    return int(text)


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
                    if not button or list(interaction.namespace) or len(unclear.candidates) > _MOST_BUTTONS:
                        raise
                    buttons = [
                        Button(name, action(button.format(e))) for e, name in unclear.candidates.items()
                    ]
                    return Screen([say("Which event?")], buttons=buttons)

            await _answer(cog.bot, interaction, work, asks)

        if "event" in inspect.signature(command).parameters:
            app_commands.describe(event="Which event, if it is not this channel's")(answer)
        return answer

    return decorate


def on_action(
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


async def _call(
    bot: Roundkeeper, handler: Action, interaction: discord.Interaction, words: list[str]
) -> Reply:
    wanted = list(inspect.signature(handler).parameters.values())
    arguments: list[object] = [interaction] if wanted and wanted[0].annotation is discord.Interaction else []
    wanted = wanted[len(arguments) :]
    if not sum(each.default is each.empty for each in wanted) <= len(words) <= len(wanted):
        raise Refusal(STALE)
    for each, word in zip(wanted, words, strict=False):
        if each.annotation is Request:
            arguments.append(await request_for(interaction, _integer(word)))
        else:
            arguments.append(_integer(word) if each.annotation is int else word)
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
            return await _call(bot, handler, interaction, words)
        except Refusal as refusal:
            with suppress(Refusal, IndexError):
                name, *arguments = again.format(*words).split(":")
                # It is offered only if it would open again.
                if isinstance(form := await _call(bot, others[name], interaction, arguments), Question):
                    bot.refused_forms.keep(
                        interaction.user.id, form.id, typed(interaction), bot.service.now()
                    )
                    retry = Button(say("Try again"), action(name, *arguments), "primary")
                    leave = [Button(say("Back"), action(back.format(*words)))] if back else []
                    return Screen([refusal.message], buttons=[retry, *leave])
            raise

    work = submit if again else functools.partial(_call, bot, handler, interaction, words)
    await _answer(bot, interaction, work, asks)


def _is_in_place(interaction: discord.Interaction) -> bool:
    """A private message is updated in place; a public one is answered beside it."""
    return interaction.message is not None and interaction.message.flags.ephemeral


async def acknowledge(interaction: discord.Interaction) -> None:
    """A handler that `asks` does this itself, once it knows that its reply is no form."""
    await interaction.response.defer(ephemeral=True, thinking=not _is_in_place(interaction))


async def _answer(
    bot: Roundkeeper, interaction: discord.Interaction, work: Callable[[], Awaitable[Reply]], asks: bool
) -> None:
    if task := asyncio.current_task():
        bot.track(task)
    in_place = _is_in_place(interaction)
    speak(of_reply(interaction))
    try:
        if not asks:
            await acknowledge(interaction)
        reply, failed = await _outcome(bot, interaction, work)
        bot.follow_up()
        await _show(bot, interaction, reply, in_place=in_place and not failed, beside=in_place and failed)
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        # The error's own text can hold the interaction's token.
        log.warning(
            "An answer did not reach Discord: %s %s", type(error).__name__, getattr(error, "code", "")
        )


def _lacks_the_bot(bot: Roundkeeper, interaction: discord.Interaction) -> bool:
    """A server that has the bot is in the cache from the start, even while it is unavailable."""
    if interaction.guild_id is None or bot.get_guild(interaction.guild_id):
        return False
    button = str(dict(interaction.data or {}).get("custom_id", "")).removeprefix("rk:").partition(":")[0]
    name = interaction.command.qualified_name if interaction.command else button
    return name not in _WORK_WITHOUT_THE_BOT


async def _outcome(
    bot: Roundkeeper, interaction: discord.Interaction, work: Callable[[], Awaitable[Reply]]
) -> tuple[Reply, bool]:
    """The reply, and whether it tells of a failure. This is the one place where errors become words."""
    try:
        bot.cooldown.admit(interaction.user.id)
        if bot.stopping:
            raise Refusal("I am restarting, and nothing was saved. Try again in a minute.")
        if _lacks_the_bot(bot, interaction):
            invite = Button(say("Add me to this server"), invite_link(interaction.application_id), "link")
            return Screen([_NOT_IN_SERVER], buttons=[invite]), True
        # With a full disk, what only reads still works.
        with suppress(NotSaved):
            await bot.reach.catch_up_with(interaction.guild_id or 0)
        try:
            return await work(), False
        except CaptainsCall as call:
            if not await bot.roll_call.has_left(interaction.guild_id or 0, call.event_id, call.user_id):
                raise
        return await work(), False
    except SignUpFirst as refusal:
        return Screen(
            [refusal.message], buttons=[Button(say("Join"), action("join", refusal.event_id), "success")]
        ), True
    except Refusal as refusal:
        return refusal.message, True
    except NotSaved as error:
        log.error("The database could not be written: %s", error)
        return (
            say(
                "Nothing was saved: I cannot write to my database. Try again later, and tell whoever hosts me."
            ),
            True,
        )
    except WorkerFailed:
        log.exception("The worker failed")
        return say(
            "That did not finish, and its outcome was not saved. Check /event panel, then try again."
        ), True
    except Exception:
        log.exception("A command failed")
        return (
            say("Something went wrong on my side, and it has been logged. Check with /me, then try again."),
            True,
        )


async def _show(
    bot: Roundkeeper, interaction: discord.Interaction, reply: Reply, *, in_place: bool, beside: bool
) -> None:
    shown = reply if isinstance(reply, Screen | Question) else Screen([reply])
    guild_id, now = interaction.guild_id or 0, bot.service.now()
    event_id = interaction.extras.get("event")
    if isinstance(shown, Screen) and event_id and await has_teams(bot.service, guild_id, event_id):
        shown = shown.reworded(for_teams)
    who = await identify(bot.service, guild_id, shown)
    if isinstance(shown, Question):
        form = bot.refused_forms.refill(interaction.user.id, shown, now)
        await interaction.response.send_modal(modal(form, who))
        return
    laid_out = in_place and interaction.message is not None and interaction.message.flags.components_v2
    message = render(shown, who, laid_out=laid_out)
    try:
        await _put(interaction, message, in_place=in_place, beside=beside)
        # The text is out first: nobody waits for a picture.
        allowed = interaction.app_permissions.attach_files and bot.uploads.work_in(guild_id, now)
        if message.picture and allowed and (png := await bot.pictures.png(message.picture)):
            message.attach(png)
            await interaction.edit_original_response(**message.for_editing())
    except discord.HTTPException as error:
        if not uploads.is_refusal(error):
            raise
        bot.uploads.note_refusal(guild_id, now)
        if shown.files:
            message = render(Screen([_NO_UPLOADS]), {}, laid_out=laid_out)
            await _put(interaction, message, in_place=in_place, beside=beside)


async def _put(interaction: discord.Interaction, message: Outgoing, *, in_place: bool, beside: bool) -> None:
    if not (response := interaction.response).is_done():
        if in_place:
            await response.edit_message(**message.for_editing())
        else:
            await response.send_message(**message.for_sending(), ephemeral=True)
    elif beside:
        await interaction.followup.send(**message.for_sending(), ephemeral=True)
    else:
        await interaction.edit_original_response(**message.for_editing())
