"""Posts reach their readers through slow answers, rate limits, absent servers and deletions."""

import asyncio
import time

import discord
import pytest

from bot.permissions import FOR_THREADS, INVITED
from league.director.tick import tick
from tests.support.club import FIRST, text
from tests.support.playing import sign_up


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


@pytest.mark.more
async def test_a_slow_send_is_posted_once(club, monkeypatch):
    await sign_up(club, "feeder", 4)
    bot, slowed = club.simulation.bot, []
    send = bot.http.send_message

    async def slow(*arguments, **options):
        slowed.append(1)
        for _ in range(3):
            ticks.append(asyncio.create_task(bot.pulse()))
            await asyncio.to_thread(time.sleep, 1)
        return await send(*arguments, **options)

    ticks = []
    monkeypatch.setattr(bot.http, "send_message", slow)
    await club.staff("round next")
    await asyncio.gather(*ticks)
    await club.wait(minutes=1)
    assert slowed and len(club.posts("Round 1 of")) == 1


async def test_a_lost_pairing_post_is_sent_again_or_shown_to_staff(club):
    await sign_up(club, "feeder", 4, first_date="2026-01-02 19:00")
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await club.next_date()
    assert not club.posts("Round 1 of")
    await club.wait(seconds=30)
    assert len(club.posts("Round 1 of")) == 1
    spare = club.guild.create_text_channel("lounge")
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=403, code=50013, times=None)
    await club.next_date()
    await club.wait(minutes=1)
    assert "Undelivered" in text(await club.staff("event panel"))
    assert club.posts("For staff", spare)


async def test_a_deleted_post_is_posted_again_with_one_action(club):
    await club.start()
    club.env.backend.delete_message(club.channel.id, club.posts("Round 1 of")[0].id)
    await club.report("Ana")
    await club.tap(club.organiser, club.posts("was deleted")[0], "Repair")
    assert len(club.posts("Round 1 of")) == 1


async def test_after_a_deleted_channel_the_event_moves_with_one_action(club):
    await club.start()
    spare = club.guild.create_text_channel("general")
    club.env.backend.delete_channel(club.channel.id)
    await club.next_date()
    await club.tap(club.organiser, club.posts("Repair", spare)[0], "Repair")
    assert len(club.posts("Round 2 of", spare)) == 1
    assert not club.posts("Repair", spare)


async def test_a_lost_permission_parks_posts_without_asking_discord(club):
    await club.create()
    spare = club.guild.create_text_channel(
        "general", overwrites={club.guild.default_role: discord.PermissionOverwrite(embed_links=True)}
    )
    await club.simulation.allow(INVITED & ~discord.Permissions(embed_links=True))
    await club.next_date()
    (notice,) = club.posts("I lack Embed Links", spare)
    assert "Undelivered" in text(await club.staff("event panel"))
    await club.simulation.allow(INVITED)
    await club.tap(club.organiser, notice, "Repair")
    assert len(club.posts("Round 1 of")) == 1


async def test_a_failed_send_is_retried_and_a_refused_one_is_not(club):
    await club.create()
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await club.next_date()
    assert not club.posts("Round 1 of")
    await club.wait(seconds=2)
    assert len(club.posts("Round 1 of")) == 1
    club.env.inject_error("POST", "/channels/*/messages", status=403, times=None)
    sent = len(club.env.http_requests)
    await club.report("Ana")
    for _ in range(5):
        await club.wait(minutes=20)
    assert (
        sum(
            each.method == "POST" and each.path.endswith("/messages")
            for each in club.env.http_requests[sent:]
        )
        == 1
    )


async def test_staff_is_told_of_a_deleted_role(club):
    role = club.guild.create_role("Referees")
    await club.create(staff_role=role)
    club.env.backend.delete_role(club.guild.id, role.id)
    await club.simulation.pulse()
    assert "cleared" in text(
        await club.tap(club.organiser, club.posts("staff role was deleted")[0], "Repair")
    )
