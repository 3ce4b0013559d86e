"""A channel for staff, events in threads and forum posts, and the threads of matches."""

from unittest.mock import AsyncMock

import pytest
from simcord import ChannelHandle

from bot.permissions import FOR_THREADS, INVITED
from storage import events
from tests.support.club import FIRST, SIMCORD_WANTS, WEEK, raw, stamp, text
from tests.support.playing import rule


async def thread_in(club, parent):
    made = club.env.backend.create_thread(parent.id, "Our league", club.organiser.id)
    await club.env.settle()
    return ChannelHandle(club.env, club.guild, made)


def stored(club, thread):
    return club.env.backend.get_channel(thread.id)


async def dispute(club):
    await club.report("Ana")
    await club.report("Bo")


async def test_notices_for_staff_go_to_their_channel_and_a_dispute_leaves_it_once_settled(club):
    desk = club.guild.create_text_channel("desk")
    await club.start()
    assert "Notices for staff go to" in text(await club.staff("event staff", channel=desk))
    await dispute(club)
    (for_players,), (for_staff,) = club.posts("is disputed"), club.posts("is disputed", desk)
    assert (club.pinged(for_players), club.pinged(for_staff)) == ({"Ana"}, {"Organiser"})
    await club.next_date()
    assert len(club.posts("For staff", desk)) == 2 and not club.posts("For staff")
    await club.tap(club.organiser, await club.tap(club.organiser, for_staff, "Settle"), "Bo won")
    assert not club.posts("is disputed", desk) and (await club.event()).round == 2


async def test_an_undo_or_naming_the_events_channel_ends_the_staff_channel(club):
    desk = club.guild.create_text_channel("desk")
    await club.start()
    await club.staff("event staff", channel=desk)
    await club.staff_sure("undo")
    assert (await club.event()).staff_channel_id is None
    await club.staff("event staff", channel=desk)
    await club.staff("event staff", channel=club.channel)
    await dispute(club)
    assert "Organiser" in club.pinged(club.posts("is disputed")[0]) and not club.posts(channel=desk)
    assert "Give a role, a channel, or the role of the judges" in text(await club.staff("event staff"))
    assert "Only staff" in text(await club.say("Ana", "event staff", channel=desk))


async def test_staff_is_still_reached_when_their_channel_is_deleted(club):
    desk = club.guild.create_text_channel("desk")
    await club.start()
    await club.staff("event staff", channel=desk)
    club.env.backend.delete_channel(desk.id)
    await club.env.settle()
    await dispute(club)
    assert "Organiser" in club.pinged(club.posts("is disputed")[0]) & club.pinged(
        club.posts("was deleted")[0]
    )
    other = club.guild.create_text_channel("other")
    await club.staff("event staff", channel=other)
    assert club.posts("is disputed", other) and not club.posts("was deleted")


async def test_the_open_round_and_what_waits_for_an_answer_follow_a_move_and_its_undo(club):
    await club.simulation.allow(INVITED | SIMCORD_WANTS)
    await club.start()
    await club.report("Ana")
    new = club.guild.create_text_channel("new")
    assert "already" in text(await club.staff("event channel", channel=club.channel))
    for _ in range(2):
        await club.staff("event channel", channel=new)
        card, pairings, live = club.posts(channel=new)
        assert "Ana reports" in text(live) and not club.posts("Ana reports")
        assert (set(club.pins(new)), club.pins()) == ({card.id, pairings.id}, [])
        await club.staff_sure("undo")
        assert (len(club.posts()), len(club.pins()), club.pins(new)) == (3, 2, [])
    club.env.backend.delete_channel(club.channel.id)
    club.channel = last = club.guild.create_text_channel("last")
    await club.staff("event channel", channel=last)
    assert "Confirmed" in text(await club.tap("Bo", club.posts("Ana reports")[0], "Confirm"))
    assert club.posts("Ana beat Bo ✓") and not club.posts("was deleted", new)


async def test_news_of_a_deleted_channel_that_a_move_has_overtaken_is_dropped(club, monkeypatch):
    await club.start()
    old, new = club.channel, club.guild.create_text_channel("new")
    async with club.simulation.service.database.read() as tx:
        before_the_move = await events.of_server(tx, club.guild.id)
    await club.staff("event channel", channel=new)
    monkeypatch.setattr(events, "of_server", read := AsyncMock(return_value=before_the_move))
    club.env.backend.delete_channel(old.id)
    await club.env.settle()
    assert read.await_count == 1 and not club.posts("was deleted", new)


async def test_a_card_that_is_repaired_is_pinned_again(club):
    await club.simulation.allow(INVITED | SIMCORD_WANTS)
    await club.create()
    club.env.backend.delete_message(club.channel.id, club.posts()[0].id)
    await club.say("Zed", "join")
    await club.tap(club.organiser, club.posts("was deleted")[0], "Repair")
    assert club.pins() == [club.posts("5 players")[0].id]


@pytest.mark.parametrize("forum", [False, True])
async def test_an_event_lives_in_a_thread_or_a_forum_post_even_once_that_is_archived(club, forum):
    home = club.guild.create_forum_channel("events") if forum else club.channel
    club.channel = await thread_in(club, home)
    await club.simulation.allow(INVITED | SIMCORD_WANTS)
    await club.start(rounds=2)
    await club.beat("Ana")
    await club.report("Chidi")
    stored(club, club.channel).thread_metadata.archived = True
    await club.simulation.restart()
    await club.next_date()
    assert text(club.posts("Round 1 of 2:")[0]).count("✓") == 2 and not club.posts("Chidi reports")
    assert "You are playing" in text(await club.say("Ana", "me"))
    await club.beat("Ana")
    await club.next_date()
    assert club.posts("Ana wins League") and not club.posts("League", home)


async def test_a_permission_that_a_thread_lacks_is_named_with_the_channel_that_gives_it(club):
    thread, parent = await thread_in(club, club.channel), club.channel
    await club.simulation.allow(INVITED & ~FOR_THREADS)
    club.channel = thread
    refusal = text(await club.staff("event create", name="Cup", format="feeder"))
    assert "Send Messages in Threads" in refusal and parent.mention in refusal


async def test_a_match_thread_has_its_players_and_staff_and_is_archived_when_done(club):
    await club.simulation.allow(INVITED | FOR_THREADS | SIMCORD_WANTS)
    await club.start(settings={"threads": "yes"})
    thread = club.channel.threads[0]
    inside = {club.env.backend.get_user(each).name for each in stored(club, thread).thread_members}
    assert inside - {"Roundkeeper"} == {"Ana", "Bo", "Organiser"}
    await club.beat("Ana")
    assert stored(club, thread).thread_metadata.archived
    await rule(club, "Ana", "Bo won")
    assert stored(club, thread).thread_metadata.archived
    assert "Bo beat Ana" in text(club.posts(channel=thread)[0])
    await rule(club, "Chidi", "Draw")
    other = next(each for each in club.channel.threads if each.id != thread.id)
    await club.staff_sure("undo")
    assert not stored(club, other).thread_metadata.archived


async def test_each_match_has_a_thread_with_its_players_and_buttons(club):
    await club.simulation.allow(INVITED | FOR_THREADS)
    await club.start(settings={"threads": "yes"})
    thread = club.channel.threads[0]
    (post,) = club.posts(channel=thread)
    assert (len(club.channel.threads), club.pinged(post)) == (2, {"Ana", "Bo"})
    assert stamp(FIRST + WEEK) in raw(post)
    await club.report("Ana")
    assert club.posts("Ana reports", thread)
    club.env.backend.delete_channel(club.channel.threads[1].id)
    await club.report("Dara")
    assert club.posts("Dara reports")


async def test_without_threads_everything_works_from_the_round_post(club):
    await club.start(settings={"threads": "yes"})
    await club.beat("Ana")
    assert len(club.posts("I lack Create Private Threads")) == 1
    await club.simulation.allow(INVITED | FOR_THREADS)
    club.env.inject_error("POST", "/channels/*/threads", status=400, code=160006)
    await club.next_date()
    await club.beat("Ana")
    assert len(club.posts("too many open threads")) == 1
    assert not club.channel.threads
