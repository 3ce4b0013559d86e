"""Slash commands and buttons. Each parses, calls one use case and renders."""

from bot.client import Roundkeeper
from cogs import (
    about,
    announcements,
    draws,
    files,
    match_times,
    me,
    organiser,
    places,
    players,
    results,
    signup,
    standings,
)


async def setup(bot: Roundkeeper) -> None:
    for_players = (signup.Signup, results.Results, match_times.MatchTimes, me.Me, standings.Standings)
    for_staff = (draws.Draws, organiser.Organiser, places.Places, files.Files, players.Players)
    for cog in (*for_players, *for_staff, announcements.Announcements, about.About):
        await bot.add_cog(cog(bot))
