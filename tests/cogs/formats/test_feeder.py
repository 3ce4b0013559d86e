from datetime import UTC, datetime, timedelta

import discord
import pytest

from bot.permissions import INVITED
from cli.demo.cast import names
from tests.support.club import FIRST, WEEK, labels, raw, stamp, text


async def test_a_season_runs_from_sign_up_to_the_winner(club):
    created = await club.create(players=0, rounds=3)
    assert all(stamp(FIRST + n * WEEK) in raw(created) for n in range(4))
    (card,) = club.posts()
    for name in names(4):
        assert "pending until the next draw" in text(await club.tap(name, card, "Join"))
    assert "4 players" in text(card)

    await club.next_date()
    (first,) = club.posts("Round 1 of 3")
    assert club.pinged(first) == set(names(4))
    assert stamp(FIRST + WEEK) in raw(first)
    await club.say("Emil", "join")
    assert await club.seated() == set(names(4))
    await club.beat("Ana")
    await club.beat("Chidi")

    await club.next_date()
    # The newcomer is spared the bye, and meets the weakest.
    assert [match.names for match in await club.matches()] == [["Ana", "Chidi"], ["Bo", "Emil"], ["Dara"]]
    assert "Standings after round 1\n1. Ana · 2 Pts" in text(club.posts("Round 2 of 3")[0])
    assert "4 have played the most matches (1)" in text(await club.say("Dara", "why"))
    await club.beat("Ana")
    await club.next_date()
    await club.beat("Ana")
    await club.next_date()
    assert "Ana wins League!" in text(club.posts()[-1])
    assert (await club.points())["Ana"] == 6
    assert "is finished" in text(await club.say("Farah", "join"))


async def test_buttons_survive_a_restart_and_nothing_is_posted_twice(club):
    await club.start()
    await club.report("Ana")
    before = [post.id for post in club.posts()]
    await club.simulation.restart()
    await club.simulation.pulse()
    assert [post.id for post in club.posts()] == before
    assert "Confirmed: Ana beat Bo" in text(await club.tap("Bo", club.posts()[-1], "Confirm"))
    form = await club.tap("Dara", club.posts("Round 1 of")[0], "Report")
    assert "Dara beat Chidi" in text(await club.tap("Dara", form, "I won"))
    assert (
        sum(
            request.method == "PUT" and request.path.endswith("/commands")
            for request in club.env.http_requests
        )
        == 1
    )


@pytest.mark.parametrize(("late", "weeks"), [(timedelta(days=1), 5), (timedelta(days=6), 6)])
async def test_after_three_weeks_down_one_round_opens_with_a_fair_time_to_play(club, late, weeks):
    await club.start()
    await club.simulation.restart()
    await club.simulation.jump_to(FIRST + 4 * WEEK + late)
    await club.simulation.pulse()
    event = await club.event()
    assert (event.round, event.next_at) == (2, FIRST + weeks * WEEK)
    assert club.posts("I was offline at the deadline")


async def test_seven_in_the_evening_stays_so_across_daylight_saving(club):
    await club.start(first_date="2026-03-27 19:00", time_zone="Paris")
    assert club.env.now() == datetime(2026, 3, 27, 18, tzinfo=UTC)
    assert (await club.event()).next_at == datetime(2026, 4, 3, 17, tzinfo=UTC)


async def test_leaving_and_coming_back_keeps_the_record_and_earns_nothing(club):
    await club.start()
    await club.beat("Ana")
    await club.say("Ana", "leave")
    await club.next_date()
    assert "Ana" not in await club.seated()
    await club.say("Ana", "join")
    await club.next_date()
    assert "Ana" in await club.seated()
    assert (await club.points())["Ana"] == 2


async def test_the_opponent_of_a_leaver_wins_by_forfeit(club):
    await club.start()
    await club.say("Bo", "leave")
    assert club.pinged(club.posts("Bo is no longer playing")[0]) == {"Ana"}
    await club.next_date()
    assert "Ana won by forfeit against Bo" in text(club.posts("Round 1 of")[0])


@pytest.mark.parametrize(
    ("policy", "points", "round_reached"), [("forfeit", 0, 2), ("draw", 1, 2), ("hold", 0, 1)]
)
async def test_an_unreported_match_follows_the_announced_policy(club, policy, points, round_reached):
    await club.start(unreported=policy)
    announced = {"forfeit": "double forfeit", "draw": "counts as a draw", "hold": "waits for staff"}[policy]
    assert announced in text(club.posts("Round 1 of")[0])
    await club.beat("Ana")
    await club.next_date()
    assert ((await club.points())["Dara"], (await club.event()).round) == (points, round_reached)


async def test_a_held_round_goes_on_by_itself_once_staff_has_settled_it(club):
    await club.start(unreported="hold")
    await club.beat("Ana")
    await club.next_date()
    await club.wait(hours=5)
    (notice,) = club.posts("cannot close yet")
    assert club.pinged(notice) == {"Organiser"}
    await club.tap(club.organiser, await club.staff("result set", match="Dara"), "Dara won")
    assert (await club.event()).round == 2


async def test_pace_staff_waits_and_asks_before_closing_open_matches(club):
    await club.create(pace="staff", first_date=None, rounds=2)
    await club.wait(days=30)
    assert (await club.event()).round == 0
    await club.staff("round next")
    question = await club.staff("round next")
    assert "2 open matches" in text(question)
    await club.beat("Ana")
    await club.beat("Chidi")
    await club.wait(days=1)
    assert (await club.event()).round == 1
    assert club.posts("All results of round 1 are in")
    await club.staff("round next")
    assert "moved on" in text(await club.tap(club.organiser, question, "Close the round"))
    assert (await club.event()).round == 2


async def test_pace_results_opens_the_next_round_after_the_review_window(club):
    await club.start(first_date=None, rounds=2)
    await club.cast.play()
    await club.wait(minutes=2)
    assert (await club.event()).round == 1
    await club.wait(minutes=1)
    await club.cast.play()
    await club.wait(minutes=3)
    assert (await club.event()).status == "finished"


async def test_too_few_players_put_the_start_off_to_the_next_date(club):
    await club.start(players=1)
    assert stamp(FIRST + WEEK) in raw(club.posts("at least 2 players")[0])
    await club.say("Bo", "join")
    await club.next_date()
    assert await club.seated() == {"Ana", "Bo"}


async def test_several_events_are_told_apart_by_channel_entry_or_name(club):
    await club.create(name="Spring", players=["Ana"])
    await club.create(name="Summer", players=["Bo"])
    assert "Spring" in text(await club.say("Ana", "me"))
    assert "Which event?" in text(await club.say("Chidi", "join"))
    (choice,) = await club.member("Chidi").autocomplete(club.channel, "join", "event", "spr")
    assert "You are in Spring" in text(await club.say("Chidi", "join", event=choice["value"]))
    other = club.guild.create_text_channel("cup")
    await club.organiser.slash(other, "event create", name="Cup", format="knockout")
    assert "You are in Cup" in text(await club.member("Ana").slash(other, "join"))


async def test_five_hundred_long_names_break_no_limit(club):
    await club.create(players=0, score="K_O*s")
    crowd = [club.member(f"{'_*' * 14}{n:04}") for n in range(500)]
    roster = "name,discord_id\n" + "".join(f"{each.name},{each.id}\n" for each in crowd)
    await club.import_file("r.csv", roster.encode())
    assert "500 players" in text(await club.staff("standings"))
    await club.next_date()
    await club.next_date()
    assert set().union(*map(club.pinged, club.posts("Round 2 of"))) == {each.name for each in crowd}
    last = crowd[-1].name
    for command in ("standings", "pairings"):
        page = await club.say(last, command)
        assert last in text(page)
        assert last not in text(await club.tap(last, page, "First"))
    assert "Unreported (250)" in text(await club.staff("event panel"))
    assert len(await club.organiser.autocomplete(club.channel, "result set", "match", "")) == 25
    assert "Next" in labels(await club.say(last, "help"))


@pytest.mark.parametrize("name", ["@everyone", "**x**", "[a](b)", "<@1> ⟦@&1⟧", "# big", "https://a.example"])
async def test_names_stay_text(club, name):
    await club.start(players=["Ana", name], name=name)
    await club.report("Ana")
    for shown in (*club.posts(), await club.say("Ana", "standings")):
        assert name not in raw(shown).replace("\\" + name, "")
        assert "<@&" not in raw(shown)
    assert name.translate(str.maketrans("⟦⟧", "[]")) in text(club.posts()[-1]).replace("\u200b", "")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"first_date": "2025-03-01 19:00"}, "past"),
        ({"first_date": "soonish"}, "soonish"),
        ({"first_date": "02/03 19:00"}, "could be"),
        ({"time_zone": "Mars/Olympus"}, "Mars/Olympus"),
        ({"rhythm": "whenever"}, "rhythm"),
        ({"rhythm": "every 0 days"}, "1 to 90 days"),
        ({"rounds": 100_000}, "200"),
        ({"pace": "dates"}, "needs first_date"),
        ({"name": "x" * 61}, "1 to 60"),
        ({"league_size": 8}, "no setting"),
        ({"format": "conference", "league_size": 2}, "league_size"),
        ({"format": "conference", "league_size": 10**9}, "league_size"),
        ({"format": "round-robin", "rounds": 3}, "follows from the players"),
    ],
)
async def test_a_bad_event_is_refused_with_the_cause(club, options, cause):
    reply = await club.staff("event create", **{"name": "League", "format": "feeder"} | options)
    assert reply.response.ephemeral
    assert cause in text(reply)
    assert not club.posts()


async def test_missing_permissions_are_named_before_the_event_is_created(club):
    await club.simulation.allow(INVITED & ~discord.Permissions(embed_links=True))
    assert "I need Embed Links" in text(await club.staff("event create", name="League", format="feeder"))
    assert not club.posts()


async def test_an_unexpected_error_is_logged_and_still_answered(club, logged_errors, monkeypatch):
    await club.create(players=0)

    async def broken(*_):
        raise RuntimeError("boom")

    monkeypatch.setattr("league.actions.players.signup._welcome", broken)
    assert "Something went wrong" in text(await club.tap("Ana", club.posts()[0], "Join"))
    assert "boom" in logged_errors.pop()
    assert await club.statuses() == {}
