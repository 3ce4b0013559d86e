"""Where two features meet, nothing is lost and nothing stalls."""

from datetime import timedelta

import pytest

from cli.demo.cast import names
from tests.support.club import FIRST, WEEK, labels, text


async def final_of_five(club):
    await club.start("vtes", 8, first_date=None, rounds=1)
    await club.cast.play()
    await club.next_date()
    while posts := club.posts(", choose your seat"):
        await club.tap(club.organiser, posts[0], labels(posts[0])[0])
    return (await club.games())[0].names


async def test_a_finalist_who_leaves_does_not_restart_a_final_that_is_under_way(club):
    seated = await final_of_five(club)
    await club.say(seated[4], "leave")
    await club.submit(seated[0], await club.say(seated[0], "report"), **dict.fromkeys(seated, 0.5))
    await club.staff("player drop", player=seated[3])
    (final,) = await club.games()
    assert (final.names, len(final.reports)) == (seated, 1)


async def test_a_reported_knockout_match_keeps_its_players(club):
    await club.start("knockout", 4)
    loser = await club.opponent("Ana")
    await club.report("Ana")
    await club.staff("player replace", player=loser, name="Sub")
    await club.wait(days=1)
    assert club.posts(f"Ana beat {loser} ✓")


async def test_a_draft_that_is_published_again_after_an_undo_keeps_the_calendar(club):
    await club.start(settings={"drafts": "yes"})
    assert club.pinged(club.posts("its draft waits for you")[0]) == {"Organiser"}
    await club.staff("round next")
    await club.staff_sure("undo")
    await club.staff("round next")
    await club.next_date()
    assert "Draft of round 2" in text(await club.staff("round draft"))
    assert [text(post).count("Round 2 is due") for post in club.posts("its draft waits for you")] == [1]


@pytest.mark.parametrize("command", ["round postpone", "round void"])
async def test_an_undo_that_restores_a_passed_deadline_forfeits_nothing(club, command):
    await club.start()
    await club.staff_sure(command)
    await club.simulation.jump_to(FIRST + WEEK + timedelta(days=1))
    assert "No round closes" in text(await club.staff("undo"))
    await club.staff_sure("undo")
    await club.wait(days=1)
    assert [match.result for match in await club.games(1)] == [None, None]
    await club.staff("round postpone")
    await club.next_date()
    assert (await club.event()).round == 2


async def test_a_match_that_is_open_again_stops_the_review_window(club):
    await club.start(first_date=None)
    await club.beat("Ana")
    await club.tap(club.organiser, await club.staff("result set", match="Dara"), "Draw")
    await club.staff_sure("undo")
    await club.wait(hours=1)
    assert ((await club.event()).round, (await club.games())[1].result) == (1, None)


async def test_a_substitute_does_not_lift_a_disqualification(club):
    await club.start()
    await club.beat("Ana")
    await club.staff("player disqualify", player="Ana")
    await club.staff("player replace", player="Ana", name="Sub")
    assert list(await club.points())[-1] == "Ana"


async def test_a_disqualification_leaves_earlier_seasons_alone(club):
    await club.start("conference", 7, league_size=3)
    while (await club.event()).stage == 1:
        await club.cast.play()
        await club.next_date()
    past = await club.tables(stage=1)
    await club.staff("player disqualify", player=next(iter(past["Division 1"])))
    assert await club.tables(stage=1) == past


async def test_nobody_is_a_no_show_for_a_round_to_come_or_for_their_time_away(club):
    await club.start("round-robin", 6, {"no_show_limit": 2})
    form = await club.say("Ana", "report", round=3)
    assert "nobody is a no-show yet" in text(await club.tap("Ana", form, labels(form)[-1]))
    await club.say("Bo", "leave")
    await club.next_date()
    await club.say("Bo", "join")
    await club.next_date()
    await club.claim_no_show("Bo")
    await club.wait(days=1)
    assert (await club.statuses())["Bo"] == "active"


async def test_a_substitute_can_be_swapped_in_a_knockouts_draft(club):
    await club.start("knockout", 4, {"drafts": "yes"})
    top, *_, bottom = await club.points()
    await club.staff("player replace", player=bottom, name="Sub")
    await club.staff("round swap", player="Sub", other=top)
    await club.staff("round next")
    assert (await club.games())[0].names == ["Sub", top]


async def test_a_draft_says_what_has_changed_since_and_does_nothing_in_public(club):
    await club.create(rounds=1)
    await club.staff("round draft")
    await club.say("Emil", "join")
    await club.member("Ana").select((await club.say("Ana", "away")).response, ["1"])
    shown = text(await club.staff("round draft"))
    assert "Ana will be away" in shown
    assert "Emil has joined since" in shown
    assert len(club.posts()) == 1
    await club.staff("round next")
    await club.cast.play()
    assert "no round left to draft" in text(await club.staff("round draft"))


async def test_a_start_that_was_put_off_takes_a_new_date(club):
    await club.start(players=1, pace="results")
    await club.say("Bo", "join")
    await club.staff("round postpone", to="2026-01-02 20:00")
    await club.next_date()
    assert (await club.event()).round == 1


async def test_a_short_delay_keeps_the_check_ins(club):
    await club.create(check_in="event")
    await club.simulation.jump_to(FIRST - timedelta(minutes=30))
    for name in names(4):
        await club.tap(name, club.posts("Check in for")[0], "Check in")
    await club.staff("round postpone", to="2026-01-02 19:15")
    await club.next_date()
    assert await club.seated() == set(names(4))
    assert (await club.event()).next_at == FIRST + WEEK + timedelta(minutes=15)


async def test_a_round_voided_during_the_next_check_in_is_drawn_with_its_own_players(club):
    await club.create(first_date=None, check_in="round")
    await club.staff("round next")
    await club.cast.play()
    await club.staff("round next")
    await club.cast.play()
    await club.staff_sure("round void")
    await club.staff("round next")
    assert ((await club.event()).round, await club.seated()) == (1, set(names(4)))


async def test_a_divisions_deleted_channel_is_repaired_before_the_season(club):
    await club.create("conference")
    premier = club.guild.create_text_channel("premier")
    await club.staff("event channel", channel=premier, division=1)
    club.env.backend.delete_channel(premier.id)
    await club.simulation.pulse()
    assert "Division 1 now posts" in text(await club.tap(club.organiser, club.posts("Repair")[0], "Repair"))


async def test_staff_is_asked_which_event_even_if_they_play_in_one(club):
    await club.create(name="Spring")
    await club.staff("join")
    await club.create(name="Summer")
    assert "Which event?" in text(await club.staff("round next"))
