"""`/player`: what staff does to players."""

import discord
from discord import Interaction, app_commands

from bot.interactions.options import Column, Event, FreeSeat, Player, Team, about, account_of
from bot.interactions.routing import Cog, answered, on_component
from bot.rendering.screen import Button, Reply, Screen, action
from engine.limits import MAX_FIELD
from engine.messages import say
from league.actions import brackets, latecomers
from league.actions.players import divisions, identities, managing, penalties
from league.service import Request

_WHO = "Start typing a name"
_NO_ACCOUNT = "Or a name, for someone without a Discord account"


def _account(member: discord.Member | None) -> int | None:
    return account_of(member) if member else None


def _identity(member: discord.Member | None, name: str | None) -> tuple[str | None, int | None]:
    return name or (member.display_name if member else None), _account(member)


class Players(Cog):
    player = app_commands.Group(name="player", description="Staff: add, drop and change players")

    @player.command(description="Add a member, or a name without a Discord account")
    @app_commands.describe(
        member="Who to add",
        name=_NO_ACCOUNT,
        rating="Their rating",
        team="In an event for teams: theirs. A new name founds one",
    )
    @answered()
    async def add(
        self,
        interaction: Interaction,
        member: discord.Member | None = None,
        name: str | None = None,
        rating: int | None = None,
        team: Team | None = None,
        event: Event | None = None,
    ) -> Reply:
        return await managing.add(await about(interaction, event), *_identity(member, name), rating, team)

    @player.command(description="Rename a player, set their rating, or link them to a Discord account")
    @app_commands.describe(player=_WHO, name="A new name", rating="0 for none", member="The account to link")
    @answered()
    async def edit(
        self,
        interaction: Interaction,
        player: Player,
        name: str | None = None,
        rating: int | None = None,
        member: discord.Member | None = None,
        event: Event | None = None,
    ) -> Reply:
        return await managing.edit(await about(interaction, event), player, name, _account(member), rating)

    @on_component("link")
    async def confirm_link(self, event: Request, entrant: int, user: int) -> Reply:
        return await identities.confirm_link(event, entrant, user)

    @player.command(description="Make one player of two entries for the same person")
    @app_commands.describe(player="The entry whose name stays", other="The second entry")
    @answered()
    async def merge(
        self, interaction: Interaction, player: Player, other: Player, event: Event | None = None
    ) -> Reply:
        return await identities.merge(await about(interaction, event), player, other)

    @player.command(description="Take a player out. Their results stay")
    @app_commands.describe(player=_WHO, reason="For the log")
    @answered()
    async def drop(
        self, interaction: Interaction, player: Player, reason: str = "", event: Event | None = None
    ) -> Reply:
        return await managing.remove(await about(interaction, event), player, "dropped", reason)

    @player.command(description="Take a player out, and rank them last")
    @app_commands.describe(player=_WHO, reason="For the log")
    @answered()
    async def disqualify(
        self, interaction: Interaction, player: Player, reason: str = "", event: Event | None = None
    ) -> Reply:
        return await managing.remove(await about(interaction, event), player, "disqualified", reason)

    @player.command(description="Bring back a player who is out, or let one in from the waiting list")
    @app_commands.describe(player=_WHO)
    @answered()
    async def restore(self, interaction: Interaction, player: Player, event: Event | None = None) -> Reply:
        return await managing.restore(await about(interaction, event), player)

    @player.command(name="check-in", description="Check a player in")
    @app_commands.describe(player=_WHO)
    @answered()
    async def check_in(self, interaction: Interaction, player: Player, event: Event | None = None) -> Reply:
        return await managing.check_in(await about(interaction, event), player)

    @player.command(description="Add points to a player, or take some")
    @app_commands.describe(
        player=_WHO,
        points="Such as 2, -1 or 0.5",
        reason="Everybody sees this",
        column="Of the standings, such as VP. Without it, the first",
    )
    @answered()
    async def adjust(
        self,
        interaction: Interaction,
        player: Player,
        points: str,
        reason: str,
        column: Column | None = None,
        event: Event | None = None,
    ) -> Reply:
        return await penalties.adjust(await about(interaction, event), player, points, reason, column or "")

    @player.command(description="Seat a latecomer at a short table, or against the bye")
    @app_commands.describe(player=_WHO, match="A table, or an opponent. Without it, the fairest place")
    @answered()
    async def seat(
        self,
        interaction: Interaction,
        player: Player,
        match: FreeSeat | None = None,
        event: Event | None = None,
    ) -> Reply:
        return await latecomers.seat(await about(interaction, event), player, match or "")

    @player.command(description="Hand a player's open matches to a substitute")
    @app_commands.describe(player="Who is leaving", member="The substitute", name=_NO_ACCOUNT)
    @answered()
    async def replace(
        self,
        interaction: Interaction,
        player: Player,
        member: discord.Member | None = None,
        name: str | None = None,
        event: Event | None = None,
    ) -> Reply:
        return await managing.replace(await about(interaction, event), player, *_identity(member, name))

    @player.command(description="Before the start of a bracket or of groups: give a player a seed")
    @app_commands.describe(player=_WHO, seed="1 is the best; 0 goes by rating again")
    @answered()
    async def seed(
        self,
        interaction: Interaction,
        player: Player,
        seed: app_commands.Range[int, 0, MAX_FIELD],
        event: Event | None = None,
    ) -> Reply:
        request = await about(interaction, event)
        text = await brackets.seed(request, player, seed)
        return Screen([text], buttons=[Button(say("See the seeding"), action("layout", request.event_id, 0))])

    @player.command(description="Conference: choose a player's division for the next season")
    @app_commands.describe(player=_WHO, division="1 is the top; the number after the lowest is the Feeder")
    @answered()
    async def move(
        self,
        interaction: Interaction,
        player: Player,
        division: app_commands.Range[int, 1, 100],
        event: Event | None = None,
    ) -> Reply:
        return await divisions.move(await about(interaction, event), player, division)
