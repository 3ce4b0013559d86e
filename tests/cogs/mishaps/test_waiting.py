"""When an event waits, people know it, and staff has a way on."""

from asyncio import sleep
from datetime import timedelta

import discord
import pytest

from bot.permissions import INVITED
from league.access.actors import Member
from league.actions.players import managing
from league.service import Request
from tests.support.club import FIRST, WEEK, labels, raw, stamp, text
from tests.support.playing import (
    NAMES,
    boards,
    crowned,
    evening,
    play,
    points,
    reimport,
    rule,
    sign_up,
    weekly,
)


async def dispute(club, name):
    await club.report(name)
    await club.answer(await club.opponent(name), "Dispute")


async def pair_anyway(club, shown):
    question = await club.tap(club.organiser, shown, "Pair anyway")
    assert "as a draw for the pairing only" in text(question)
    return await club.tap(club.organiser, question, "Pair anyway")


@pytest.mark.parametrize(
    ("format", "settings"), [("swiss", {}), ("swiss", {"system": "fide"}), ("feeder", {})]
)
async def test_staff_can_pair_past_a_dispute_which_then_holds_only_the_end(club, format, settings):
    await weekly(club, format, 6, settings, rounds=3, unreported="draw")
    other = await club.opponent("Alba")
    await dispute(club, "Alba")
    await club.next_date()
    assert club.pinged(club.posts("Round 2 is late")[0]) == set(NAMES[:6])
    await pair_anyway(club, club.posts("cannot close yet")[0])
    assert not club.posts("Round 2 is late") and len(await boards(club, round=2)) == 3
    assert format == "feeder" or {"Alba", other} not in map(set, await boards(club, round=2))
    assert (await points(club))["Alba"] == 0
    await reimport(club)
    for _ in range(2):
        await club.next_date()
    assert club.posts("Round 3 of") and not crowned(club)
    await rule(club, "R1 Alba", "Alba won")
    assert crowned(club) == ["🏆 Alba wins League!"]


async def test_round_next_offers_to_pair_anyway_and_that_can_be_undone(club):
    await evening(club, "swiss", 4)
    await dispute(club, "Alba")
    await club.beat("Brix")
    before = await club.snapshot()
    await pair_anyway(club, await club.staff("round next"))
    assert len(await boards(club, round=2)) == 2
    await club.staff_sure("undo")
    assert await club.snapshot() == before


async def test_a_knockout_is_not_paired_past_a_dispute(club):
    await weekly(club, "knockout", 4)
    await dispute(club, "Alba")
    assert not labels(await club.staff("round next"))


@pytest.mark.parametrize("anyway", [False, True])
async def test_a_feeder_that_is_held_joins_the_round_or_hears_that_it_sits_out(club, anyway):
    await weekly(club, "conference", 8, league_size=4, unreported="draw")
    await dispute(club, "Hugo")
    await club.next_date()
    if anyway:
        await pair_anyway(club, await club.staff("event panel"))
        assert len(await boards(club, league="Feeder", round=2)) == 2 and (await club.event()).round == 2
    else:
        await club.wait(days=6)
        await rule(club, "R1 Hugo", "Hugo won")
        assert club.pinged(club.posts("The Feeder sits round 2 out")[0]) == set(NAMES[4:8])


async def test_staff_is_called_once_when_a_knockout_has_waited_an_hour(club):
    await evening(club, "knockout", 4)
    await club.beat("Alba")
    await club.wait(minutes=59)
    assert not club.posts("For staff")
    for _ in range(3):
        await club.wait(hours=1)
    (call,) = club.posts("For staff")
    assert "Brix vs Cleo" in text(call) and club.pinged(call) == {"Organiser"} and labels(call) == ["Panel"]


async def test_a_match_can_be_extended_under_a_round_timer(club):
    await evening(club, "swiss", 4, {"round_minutes": 50})
    await club.wait(minutes=45)
    assert "now has until" in text(await club.staff("round extend", match="Alba", until="in 15 minutes"))
    await club.wait(minutes=6)
    await club.wait(minutes=10)
    assert [club.pinged(post) for post in club.posts("Time is up")] == [{"Brix", "Dov"}, {"Alba", "Cleo"}]


async def test_a_conference_that_everybody_forfeited_says_so_once_and_can_go_on(club):
    await weekly(club, "conference", 8, league_size=4)
    for _ in range(6):
        await club.next_date()
    panel = await club.staff("event panel")
    assert (
        len(club.posts("cannot open")) == 1
        and "there are 0" in text(panel)
        and "Finish the event" in labels(panel)
    )
    assert club.pinged(club.posts("Use /join to come back")[0]) == set(NAMES[:8])
    for name in NAMES[:4]:
        await club.say(name, "join")
    await reimport(club)
    await club.next_date()
    assert await club.seated() == set(NAMES[:4]) and "could not open" not in text(
        await club.staff("event panel")
    )


@pytest.mark.parametrize("days", [1, 5, 9])
async def test_a_round_goes_out_when_the_permissions_are_back_and_has_time_to_be_played(club, days):
    await weekly(club, "feeder", 4)
    await club.simulation.allow(discord.Permissions(view_channel=True))
    await club.next_date()
    await club.wait(days=days)
    await club.simulation.allow(INVITED)
    await club.simulation.pulse()
    deadline = FIRST + (2 if days == 1 else 3) * WEEK
    assert stamp(deadline) in raw(club.posts("Round 2 of")[0])
    assert "Undelivered" not in text(await club.staff("event panel"))
    await club.simulation.jump_to(deadline - timedelta(minutes=1))
    assert not any(match.result for match in await club.games(2))
    await club.next_date()
    assert club.posts("Round 3 of")


async def test_repair_clears_the_panel_after_a_deleted_channel(club):
    other = club.guild.create_text_channel("general")
    await club.start()
    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    await club.simulation.pulse()
    club.channel = other
    await club.tap(club.organiser, club.posts("Press Repair")[0], "Repair")
    await club.say("Zed", "join")
    assert "Undelivered" not in text(await club.staff("event panel"))


@pytest.mark.parametrize("format", ["swiss", "knockout"])
async def test_the_substitute_of_somebody_who_missed_check_in_is_drawn_or_refused(club, format):
    await sign_up(club, format, 5, check_in="event")
    await club.staff("round next")
    for name in NAMES[:4]:
        await club.answer(name, "Check in")
    await club.staff_sure("round next")
    reply = await club.staff("player replace", player="Esme", member=club.member("Tove"))
    await play(club)
    await club.next_date()
    assert ("Tove" in await club.seated()) == ("Staff replaced" in text(reply)) == (format == "swiss")


def during_each_draw(club, monkeypatch, act):
    worker, calls = club.simulation.service.workers.light, []
    run = worker.run

    async def racing(job, *arguments):
        calls.append(job)
        await act(len(calls))
        return await run(job, *arguments)

    monkeypatch.setattr(worker, "run", racing)
    return calls


async def staff_request(club):
    actor = Member(club.guild.id, club.organiser.id, manages_server=True)
    return Request(club.simulation.service, actor, (await club.event()).id)


async def test_an_entry_during_each_attempt_does_not_stop_the_draw_or_jam_undo(club, monkeypatch):
    await evening(club, "swiss", 4, pace="staff")
    await play(club)
    request = await staff_request(club)
    calls = during_each_draw(club, monkeypatch, lambda n: managing.add(request, f"Late {n}", None, None))
    assert "Round 2 opened" in text(await club.staff("round next"))
    assert len(calls) == 1 and await club.seated() == set(NAMES[:4])
    assert "Round 2 opened" in text(await club.staff_sure("undo"))
    assert "Staff added Late 1" in text(await club.staff_sure("undo"))


async def test_an_entry_while_a_knockout_is_laid_out_is_in_it_and_undo_goes_back_in_order(club, monkeypatch):
    await sign_up(club, "knockout", 3)
    request = await staff_request(club)
    during_each_draw(
        club, monkeypatch, lambda n: managing.add(request, "Tove", None, None) if n == 1 else sleep(0)
    )
    await club.staff("round next")
    assert "Tove" in await club.seated()
    assert "Round 1 opened" in text(await club.staff_sure("undo"))
    assert "Staff added Tove" in text(await club.staff_sure("undo"))


async def test_a_conferences_leagues_open_with_its_feeders_draft_even_in_a_holiday(club):
    await weekly(club, "conference", 8, league_size=4, unreported="draw")
    await club.set(drafts="yes")
    await club.staff("round holiday", first_day="10 jan", last_day="20 jan")
    await club.next_date()
    await club.wait(days=2)
    await club.tap(club.organiser, await club.staff("round draft"), "Publish")
    assert club.posts("Division 1 · Round 2 of")


async def test_a_feeder_that_is_paired_anyway_at_the_last_minute_has_time_to_play(club):
    await weekly(club, "conference", 8, league_size=4)
    await dispute(club, "Hugo")
    await club.next_date()
    await club.simulation.jump_to(FIRST + 2 * WEEK - timedelta(minutes=30))
    await pair_anyway(club, await club.staff("event panel"))
    await club.next_date()
    assert stamp(FIRST + 3 * WEEK) in raw(await club.say("Hugo", "me"))


async def test_a_feeder_that_is_held_past_a_second_date_hears_that_it_missed_a_round(club):
    await weekly(club, "conference", 8, league_size=4)
    await dispute(club, "Hugo")
    for _ in range(2):
        await club.next_date()
    assert club.pinged(club.posts("has missed round 2")[0]) == set(NAMES[4:8])


async def test_staff_hears_when_only_a_match_that_was_paired_past_holds_the_cut(club):
    await evening(club, "swiss", 4, rounds=2, cut=2)
    await dispute(club, "Alba")
    await club.beat("Brix")
    await pair_anyway(club, await club.staff("round next"))
    for first, _ in await boards(club):
        await rule(club, f"R2 {first}", "Draw")
    assert club.pinged(club.posts("Round 1 cannot close yet")[0]) == {"Organiser"}


async def test_round_next_begins_a_season_after_one_whose_last_round_the_feeder_missed(club):
    await weekly(club, "conference", 8, league_size=4, unreported="draw")
    await club.next_date()
    await dispute(club, "Hugo")
    await club.next_date()
    await club.wait(days=6)
    await rule(club, "R2 Hugo", "Draw")
    await club.next_date()
    assert "Season 2 began" in text(await club.staff("round next"))
