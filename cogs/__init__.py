"""Slash commands and buttons. Each parses, calls one use case and renders."""

from bot.client import Roundkeeper
from cogs import (
    about,
    announcements,
    answers,
    creation,
    draws,
    files,
    judging,
    ladder,
    match_times,
    me,
    organiser,
    places,
    players,
    questions,
    ratings,
    results,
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
        places.Places,
        files.Files,
    )
    for_staff = (draws.Draws, *for_events, players.Players, judging.Judging)
    for cog in (*for_players, *for_staff, announcements.Announcements, about.About):
        await bot.add_cog(cog(bot))
