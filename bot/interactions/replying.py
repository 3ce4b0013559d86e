"""Every interaction is acknowledged in time and answered in private, whatever goes wrong."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import aiohttp
import discord

from bot.api import uploads
from bot.client import Roundkeeper
from bot.interactions.locales import of_reply
from bot.permissions import invite_link
from bot.rendering.message import Outgoing, identify, modal, render
from bot.rendering.screen import Button, Modal, Reply, Screen, action, parse
from engine.errors import Refusal
from engine.languages import speak
from engine.messages import say
from engine.teams.wording import for_teams
from league.access.admission import SignUpFirst
from league.access.membership import CaptainsCall
from league.views.which_event import has_teams
from league.workers.pool import WorkerFailed
from storage.database import NotSaved

log = logging.getLogger(__name__)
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


def _is_in_place(interaction: discord.Interaction) -> bool:
    """A private message is updated in place; a public one is answered beside it."""
    return interaction.message is not None and interaction.message.flags.ephemeral


async def acknowledge(interaction: discord.Interaction) -> None:
    """A handler that `asks` does this itself, once it knows that its reply is no form."""
    await interaction.response.defer(ephemeral=True, thinking=not _is_in_place(interaction))


async def respond(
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
    button, _ = parse(str(dict(interaction.data or {}).get("custom_id", "")))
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
    shown = reply if isinstance(reply, Screen | Modal) else Screen([reply])
    guild_id, now = interaction.guild_id or 0, bot.service.now()
    event_id = interaction.extras.get("event")
    if isinstance(shown, Screen) and event_id and await has_teams(bot.service, guild_id, event_id):
        shown = shown.reworded(for_teams)
    who = await identify(bot.service, guild_id, shown)
    if isinstance(shown, Modal):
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
