from datetime import UTC, datetime, timedelta

import pytest
from icalendar import Calendar

from tests.support.club import FIRST, WEEK, labels, raw, stamp, text
from tests.support.playing import propose


async def test_a_week_across_two_zones_and_a_clock_change_with_a_no_show_and_an_absence(club):
    await club.start(first_date="2026-03-27 19:00", time_zone="Europe/Paris")
    assert "deadline" in text(await propose(club, "Ana", "2026-04-04 19:00", "Paris"))
    await propose(club, "Ana", "sun 19:00", zone=None)
    assert stamp(datetime(2026, 3, 29, 17, tzinfo=UTC)) in raw(club.posts()[-1])
    first = await club.say("Bo", "me")
    await propose(club, "Bo", "mon 2pm", "new york")
    agreed = datetime(2026, 3, 30, 18, tzinfo=UTC)
    assert "no longer on offer" in text(await club.tap("Bo", first, "Accept"))
    assert "your own proposal" in text(await club.tap("Bo", club.posts()[-1], "Accept"))
    assert stamp(agreed) in raw(await club.tap("Ana", club.posts()[-1], "Accept"))
    (file,) = (await club.answer("Ana", "Calendar file")).response.attachments
    assert [entry.start for entry in Calendar.from_ical(await file.read()).events] == [agreed]

    assert "Claim a no-show after that" in text(await club.report("Ana", "Bo did not show"))
    await club.simulation.jump_to(agreed - timedelta(minutes=30))
    assert club.pinged(club.posts(": you play")[0]) == {"Ana", "Bo"}
    await club.wait(hours=1)
    await club.claim_no_show("Bo")
    await club.member("Dara").select((await club.say("Dara", "away")).response, ["2"])
    await club.wait(hours=23)
    assert (await club.points())["Ana"] == 0
    await club.wait(hours=1)
    assert (await club.points())["Ana"] == 2
    await club.next_date()
    assert await club.seated() == {"Ana", "Bo", "Chidi"}
    await club.next_date()
    assert "Dara" in await club.seated()


async def test_when_two_times_fit_the_bot_asks(club):
    await club.start(rhythm="every 14 days")
    asked = await propose(club, "Ana", "tue 19:00", "UTC")
    assert labels(asked) == ["Tue 06 Jan, 19:00 UTC", "Tue 13 Jan, 19:00 UTC"]
    assert stamp(FIRST + timedelta(days=11)) in raw(await club.tap("Ana", asked, labels(asked)[1]))


async def test_reminders_go_once_and_only_to_those_with_something_to_do(club):
    await club.start(players=6)
    await club.beat("Ana")
    seen = {}
    for _ in range(6 * 4):
        await club.wait(hours=6)
        seen |= {post.id: (text(post), club.pinged(post)) for post in club.posts()[2:]}
    (unscheduled, first), (unreported, second) = seen.values()
    assert "no time agreed" in unscheduled and "no result yet" in unreported
    assert first == second == {"Chidi", "Dara", "Emil", "Farah"}
    assert not club.posts("no time agreed")
    await club.report("Chidi")
    await club.wait(hours=18)
    assert club.pinged(club.posts("Chidi reports")[0]) == {"Dara"}


async def test_direct_messages_are_opt_in_and_closed_ones_are_harmless(club):
    await club.start()
    await club.answer("Ana", "Remind me by DM")
    inbox = club.players["Ana"].user.dm_channel
    await club.wait(days=4)
    assert club.pinged(club.posts("no time agreed")[0]) == {"Bo", "Chidi", "Dara"}
    (message,) = club.posts("no time agreed", inbox)
    club.env.inject_error("POST", f"/channels/{inbox.id}/messages", status=403, code=50007)
    await club.wait(days=2)
    await club.simulation.pulse()
    assert set().union(*map(club.pinged, club.posts("no result yet"))) == {"Ana", "Bo", "Chidi", "Dara"}
    assert "Undelivered" not in text(await club.staff("event panel"))
    assert "in the channel" in text(await club.players["Ana"].user.click(message, label="Stop DMs"))


async def test_a_no_show_claim_at_the_deadline_can_still_be_answered(club):
    await club.start()
    await club.simulation.jump_to(FIRST + WEEK - timedelta(minutes=1))
    await club.claim_no_show("Bo")
    await club.next_date()
    assert "Dispute" in labels(await club.say("Bo", "me"))
    await club.wait(hours=1)
    assert ((await club.points())["Ana"], (await club.event()).round) == (2, 2)


async def test_repeated_no_shows_drop_a_player(club):
    await club.start(settings={"no_show_limit": 2})
    for status in ("active", "left"):
        await club.claim_no_show("Bo")
        await club.next_date()
        assert (await club.statuses())["Bo"] == status
    assert "Bo" not in await club.seated()


async def test_away_in_a_round_robin_tells_the_opponent(club):
    await club.start("round-robin")
    await club.member("Ana").select((await club.say("Ana", "away")).response, ["3"])
    (match,) = [each for each in await club.games(3) if "Ana" in each.names]
    assert club.pinged(club.posts("Ana will be away for round 3")[0]) == set(match.names) - {"Ana"}


async def test_the_timer_lists_who_is_still_playing(club):
    await club.start(first_date=None, settings={"round_minutes": 50})
    assert stamp(club.env.now() + timedelta(minutes=50), "R") in raw(club.posts("Round 1 of")[0])
    await club.beat("Ana")
    assert "still to be reported: match 2." in text(await club.staff("pairings"))
    await club.wait(minutes=50)
    assert club.pinged(club.posts("Time is up")[0]) == {"Chidi", "Dara"}


async def test_why_names_the_tie_break(club):
    await club.start(score="KOs")
    for winner, loser, score in (("Ana", "Bo", 3), ("Chidi", "Dara", 6)):
        await club.submit(winner, await club.say(winner, "report"), **{winner: score, loser: 0})
        await club.answer(loser)
    assert "Chidi is level on points but is ahead on KOs made: 6 to 3" in text(await club.say("Ana", "why"))
    assert "Bo is level with you on everything, and is ahead by the earlier sign-up" in text(
        await club.say("Dara", "why")
    )


@pytest.mark.pictures
async def test_a_picture_has_alt_text_is_drawn_once_and_may_fail(club, workers, monkeypatch, logged_errors):
    await club.start("pods", 8)
    (picture,) = (await club.say("Ana", "standings")).response.attachments
    assert "Chidi" in picture.description

    async def broken(*_):
        raise RuntimeError("no fonts")

    monkeypatch.setattr(workers.pictures, "run", broken)
    assert (await club.say("Ana", "standings")).response.attachments
    assert not logged_errors
    await club.next_date()
    assert not club.posts("Round 2 of")[0].attachments
    assert "no fonts" in logged_errors[0]
    logged_errors.clear()
