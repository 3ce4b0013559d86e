"""Slash commands and buttons. Each parses, calls one use case and renders."""

from bot.client import Roundkeeper
from cogs import (
    about,
    answers,
    creation,
    draws,
    files,
    judging,
    ladder,
    match_times,
    me,
    organiser,
    panel,
    players,
    questions,
    ratings,
    results,
    server_changes,
    settings,
    signup,
    standings,
    teams,
)


async def setup(bot: Roundkeeper) -> None:
    for_players = (
        signup.Signup,
        answers.Answers,
        results.Results,
        match_times.MatchTimes,
        me.Me,
        standings.Standings,
        teams.Teams,
        ladder.Ladder,
        ratings.Ratings,
    )
    for_events = (
        organiser.Organiser,
        creation.Creation,
        settings.Settings,
        questions.Questions,
        panel.Panel,
        files.Files,
    )
    for_staff = (draws.Draws, *for_events, players.Players, judging.Judging)
    for cog in (*for_players, *for_staff, server_changes.ServerChanges, about.About):
        await bot.add_cog(cog(bot))
