"""`/help`, `/privacy`, and the answers that belong to no event."""

import logging

from discord import Interaction, InteractionType, app_commands

from bot.answering import STALE, Cog, actor_of, answered, on_action
from bot.client import Roundkeeper
from bot.screen import Button, Reply, Screen, action, paged
from bot.screens.staff import KEEP
from engine.errors import Refusal
from league.actions import privacy
from league.views import lookup as finding
from league.wording import bold, channel

log = logging.getLogger(__name__)

_FOR_PLAYERS = ("join", "report", "me", "standings", "pairings", "away", "why", "leave", "privacy")
_STORED = (
    "For each event that you enter I store your Discord id, your display name, your rating if you give one, "
    "your results, reports, absences and match times, and a log of what you did. I also store your time zone and "
    "whether you want direct messages, if you tell me. I cannot read your messages.",
    "",
    "Deleting your data takes you out of this server's events, and puts “Deleted player” in place of your name. "
    "Your matches stay, so that your opponents' results stay right. It cannot be undone. Daily backups age out "
    "within a week. A server's data goes 30 days after I am removed from it.",
)


class About(Cog):
    async def cog_load(self) -> None:
        self.bot.tree.error(self._command_failed)

    async def _command_failed(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """For failures before a command's own code runs, such as an option that cannot be resolved."""
        log.warning("A command could not start: %s", error)
        if interaction.type is not InteractionType.autocomplete and not interaction.response.is_done():
            text = "I could not read that command. Check its options, such as a member who has left, and try again."
            await interaction.response.send_message(text, ephemeral=True)

    async def _help(self, interaction: Interaction, page: int) -> Reply:
        tree = self.bot.tree
        described = {
            each.qualified_name: each.description
            for each in tree.walk_commands()
            if not isinstance(each, app_commands.Group)
        }
        lines = [f"{bold('/' + name)} {described.pop(name)}" for name in _FOR_PLAYERS]
        if interaction.guild_id:
            live = [
                each
                for each in await finding.server_events(self.service, actor_of(interaction))
                if each.status == "live"
            ]
            lines += [
                "",
                bold("Events here"),
                *([f"{each.name} in {channel(each.channel_id)}" for each in live] or ["None yet."]),
            ]
        lines += [
            "",
            bold("For staff"),
            *(
                f"{bold('/' + name)} {text}"
                for name, text in sorted(described.items(), key=_create_first)
                if name != "help"
            ),
        ]
        return paged("Roundkeeper", lines, page, "help", most=18)

    @app_commands.command(name="help", description="What I can do, and the events in this server")
    @answered()
    async def show_help(self, interaction: Interaction) -> Reply:
        return await self._help(interaction, 0)

    @on_action("help")
    async def help_page(self, interaction: Interaction, page: int) -> Reply:
        return await self._help(interaction, page)

    @app_commands.command(name="privacy", description="What I store about you, and how to delete it")
    @answered()
    async def show_privacy(self, interaction: Interaction) -> Reply:
        buttons = [Button("Delete my data", action("forget", 0), "danger")] if interaction.guild_id else []
        return Screen(list(_STORED), "Privacy", buttons)

    @on_action("forget")
    async def forget(self, interaction: Interaction, sure: int) -> Reply:
        if sure:
            return await privacy.forget(self.service, actor_of(interaction))
        return Screen(
            ["Delete your data in this server, for good?"],
            buttons=[Button("Delete it", action("forget", 1), "danger"), KEEP],
        )

    @on_action("never-mind")
    async def never_mind(self, interaction: Interaction) -> Reply:
        return "Nothing was changed."

    @on_action("stale")
    async def stale(self, interaction: Interaction) -> Reply:
        raise Refusal(STALE)


def _create_first(command: tuple[str, str]) -> tuple[bool, str]:
    return command[0] != "event create", command[0].split()[0]


async def setup(bot: Roundkeeper) -> None:
    await bot.add_cog(About(bot))
