"""What the live service does and a simulator does not: slow answers, long rate limits, absent servers."""

import discord

from bot.permissions import FOR_THREADS, INVITED
from league.director.tick import tick
from tests.support.club import FIRST, text


async def test_a_rate_limit_on_edits_holds_up_no_new_post(club, monkeypatch):
    await club.start()
    asked = []

    async def limited(*arguments, **options):
        asked.append(arguments)
        raise discord.RateLimited(200)

    with monkeypatch.context() as patch:
        patch.setattr(club.simulation.bot.http, "edit_message", limited)
        await club.report("Ana")
        await club.report("Dara")
        await club.wait(seconds=200)
    assert (len(club.posts("Ana reports")), len(club.posts("Dara reports")), len(asked)) == (1, 1, 1)
    await club.wait(seconds=2)
    assert text(club.posts("Round 1 of")[0]).count("(reported)") == 2


async def test_posts_and_threads_wait_for_a_server_that_is_unavailable(club):
    await club.simulation.allow(INVITED | FOR_THREADS)
    await club.create(settings={"threads": "yes"})
    bot = club.simulation.bot
    await club.env.advance_time((FIRST - club.env.now()).total_seconds())
    await tick(bot.service)
    guild = bot.get_guild(club.guild.id)
    bot._connection._add_guild_from_data({"id": str(club.guild.id), "unavailable": True})
    await club.simulation.pulse()
    assert not club.posts("Round 1 of") and not club.channel.threads
    bot._connection._add_guild(guild)
    await club.simulation.pulse()
    assert club.posts("Round 1 of") and len(club.channel.threads) == 2
    assert not club.posts("could not open")


async def test_commands_are_for_servers_that_have_the_bot(club):
    tree = club.simulation.bot.tree
    assert {tuple(command.to_dict(tree)["integration_types"]) for command in tree.get_commands()} == {(0,)}
    assert {tuple(command.to_dict(tree)["contexts"]) for command in tree.get_commands()} == {(0,)}


async def test_a_notice_has_its_words_where_a_phones_notification_shows_them(club):
    await club.start()
    await club.staff("round postpone")
    assert club.posts()[-1].content.startswith("**League**\nThe date has moved.")


async def test_a_right_to_left_name_keeps_its_side_in_a_title_and_a_preview(club):
    await club.create(name="ליגה")
    form = await club.staff("event import")
    preview = text(await club.submit(club.organiser, form, Players="name,rating\nعمر,1500"))
    assert "\u2068ליגה\u2069 · Import" in preview
    assert "\u2068عمر\u2069 · 1500" in preview


async def test_a_name_that_is_an_invite_stays_text(club):
    await club.start(players=["Ana", "Discord.gg/x"])
    await club.report("Ana")
    assert "beat Discord.\u200bgg/x" in club.posts("Ana reports")[0].content
