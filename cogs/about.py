"""`/help`, `/privacy`, and the answers that belong to no event."""

import logging

from discord import Interaction, InteractionType, app_commands

from bot.interactions.inputs import STALE, actor_of, start_afresh
from bot.interactions.locales import of_reply
from bot.interactions.routing import Cog, answered, on_component
from bot.rendering.screen import Button, Reply, Screen, action, paged
from bot.screens.pieces import confirmation
from engine.errors import Refusal
from engine.messages import Message, Text, bold, channel, joined, render, say
from league.actions import privacy
from league.views import which_event

log = logging.getLogger(__name__)

_FOR_PLAYERS = (
    "join",
    "report",
    "me",
    "standings",
    "pairings",
    "away",
    "why",
    "team",
    "challenge",
    "ratings",
    "leave",
    "privacy",
)
_STORED = (
    say(
        "For each event that you enter I store your Discord id, your display name, your rating if you give one, "
        "your answers to its questions, your team, your results, reports, challenges, absences and match times, "
        "any cautions and warnings, and a log of what you did. From "
        "your results I work out any rating on this server. I also store your time zone and whether you want direct "
        "messages, if you tell me, and which of my roles you hold. I cannot read your messages."
    ),
    "",
    say(
        "If an event's card has a Web page button, anybody with that link sees your name, your results and any "
        "answer that is for everybody. A game's ratings can be shown there too. Your Discord id never is."
    ),
    "",
    say(
        "Deleting your data takes you out of this server's events and ratings, and puts “Deleted player” in place of "
        "your name. Your answers, cautions and warnings go. "
        "Your matches stay, so that your opponents' results and ratings stay right. If staff has removed "
        "you from an event that is running, a one-way mark of your id keeps you out of it. It cannot be undone. "
        "Daily backups age out within a week. A server's data goes 30 days after I am removed from it."
    ),
)


class About(Cog):
    async def cog_load(self) -> None:
        self.bot.tree.error(self._command_failed)

    async def _command_failed(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """For failures before a command's own code runs, such as an option that cannot be resolved."""
        log.warning("A command could not start: %s", error)
        if interaction.type is not InteractionType.autocomplete and not interaction.response.is_done():
            text = say(
                "I could not read that command. Check its options, such as a member who has left, and try again."
            )
            await interaction.response.send_message(render(text, of_reply(interaction)), ephemeral=True)

    @app_commands.command(name="help", description="What I can do, and the events in this server")
    @answered()
    async def show_help(self, interaction: Interaction) -> Reply:
        return await self.help_page(interaction, 0)

    @on_component("help")
    async def help_page(self, interaction: Interaction, page: int) -> Reply:
        described = {
            each.qualified_name: joined(" ", bold("/", each.qualified_name), Message(each.description))
            for each in self.bot.tree.walk_commands()
            if not isinstance(each, app_commands.Group) and each.name != "help"
        }
        lines: list[Text] = [described.pop(name) for name in _FOR_PLAYERS]
        if interaction.guild_id:
            live = await which_event.live_events(self.service, actor_of(interaction))
            here = [
                say("{event} in {channel}", event=name, channel=channel(place)) for _, name, place in live
            ]
            lines += ["", bold(say("Events here")), *(here or [say("None yet.")])]
        for_staff = sorted(described, key=lambda name: (name != "event create", name.split()[0]))
        lines += ["", bold(say("For staff")), *(described[name] for name in for_staff)]
        return paged("Roundkeeper", lines, page, "help", most=18)

    @app_commands.command(name="privacy", description="What I store about you, and how to delete it")
    @answered()
    async def show_privacy(self, interaction: Interaction) -> Reply:
        buttons = (
            [Button(say("Delete my data"), action("forget", 0), "danger")] if interaction.guild_id else []
        )
        return Screen(list(_STORED), say("Privacy"), buttons)

    @on_component("forget")
    async def forget(self, interaction: Interaction, sure: int) -> Reply:
        if sure:
            start_afresh(interaction)
            return await privacy.forget(self.service, actor_of(interaction))
        return confirmation(say("Delete your data in this server, for good?"), say("Delete it"), "forget", 1)

    @on_component("never-mind")
    async def never_mind(self) -> Reply:
        return say("Nothing was changed.")

    @on_component("stale")
    async def stale(self) -> Reply:
        raise Refusal(STALE)
