from datetime import timedelta

import pytest

from tests.support.club import FIRST, WEEK, labels, raw, stamp, text


async def test_a_score_is_asked_and_echoed_by_name(club):
    await club.start(score="KOs")
    reply = await club.submit("Bo", await club.say("Bo", "report"), Ana=6, Bo=0)
    assert "Ana beat Bo 6–0" in text(reply)
    assert club.pinged(club.posts()[-1]) == {"Ana"}
    await club.answer("Ana")
    assert (await club.tables())[""]["Ana"].values == (2, 6)


@pytest.mark.parametrize(
    ("score", "cause"),
    [("-3", "from 0 to 999"), ("1000", "from 0 to 999"), ("six", "not a number"), ("1e99", "not a number")],
)
async def test_an_impossible_score_changes_nothing(club, score, cause):
    await club.start(score="KOs")
    assert cause in text(await club.submit("Ana", await club.say("Ana", "report"), Ana=score, Bo=0))
    assert not (await club.games())[0].reports


async def test_silence_confirms_at_the_stated_time(club):
    await club.start()
    await club.report("Ana")
    assert stamp(FIRST + timedelta(days=1)) in raw(club.posts()[-1])
    await club.wait(hours=23, minutes=59)
    assert (await club.points())["Ana"] == 0
    await club.wait(minutes=1)
    assert (await club.points())["Ana"] == 2


async def test_a_report_just_before_the_deadline_is_not_lost(club):
    await club.start()
    await club.simulation.jump_to(FIRST + WEEK - timedelta(minutes=1))
    await club.report("Bo")
    await club.next_date()
    assert ((await club.points())["Bo"], (await club.event()).round) == (2, 2)


async def test_two_reports_that_agree_settle_the_match(club):
    await club.start()
    await club.report("Ana")
    assert "Confirmed: Ana beat Bo" in text(await club.report("Bo", "I lost"))


async def test_two_reports_that_differ_are_kept_until_staff_settles_them(club):
    await club.start()
    await club.report("Ana")
    await club.report("Bo")
    (dispute,) = club.posts("is disputed.\n")
    assert "Ana reports: Ana beat Bo.\nBo reports: Bo beat Ana." in text(dispute)
    assert club.pinged(dispute) == {"Ana", "Organiser"}
    await club.next_date()
    assert (await club.event()).round == 1
    assert "still waits for Ana vs Bo" in text(await club.staff("round next"))
    assert "Only staff" in text(await club.tap("Ana", dispute, "Settle (staff)"))
    (choice, *_) = await club.organiser.autocomplete(club.channel, "result set", "match", "")
    assert choice["name"] == "Round 1 (disputed): Ana vs Bo"
    await club.tap(club.organiser, await club.staff("result set", match=choice["value"]), "Bo won")
    assert ((await club.points())["Bo"], (await club.event()).round) == (2, 2)
    assert len((await club.games(1))[0].reports) == 2


async def test_a_reporter_cannot_get_round_a_dispute_by_reporting_again(club):
    await club.start()
    await club.report("Ana")
    await club.answer("Bo", "Dispute")
    await club.report("Ana", "We drew")
    await club.wait(days=3)
    assert (await club.games())[0].result is None
    assert "Confirmed: Ana drew with Bo" in text(await club.report("Bo", "We drew"))


async def test_only_the_opponent_answers_a_report(club):
    await club.start()
    await club.report("Ana")
    post = club.posts()[-1]
    assert "your own report" in text(await club.tap("Ana", post, "Confirm"))
    assert "not your match" in text(await club.tap("Chidi", post, "Confirm"))
    assert "not your match" in text(await club.tap("Outsider", post, "Dispute"))
    assert (await club.games())[0].result is None


async def test_a_stale_button_or_a_double_click_changes_nothing(club):
    await club.start()
    await club.report("Ana")
    seen = await club.say("Bo", "me")
    assert "already reported" in text(await club.report("Ana"))
    await club.report("Ana", "We drew")
    assert "report has changed" in text(await club.tap("Bo", seen, "Confirm"))
    again = await club.say("Bo", "me")
    await club.answer("Bo")
    assert "settled: Ana drew with Bo" in text(await club.tap("Bo", again, "Confirm"))
    assert "already in" in text(await club.tap("Ana", club.posts()[0], "Join"))


async def test_a_form_from_a_closed_round_says_when_it_closed(club):
    await club.start()
    form = await club.say("Ana", "report")
    await club.next_date()
    assert f"Round 1 closed {stamp(FIRST + WEEK)}" in raw(await club.tap("Ana", form, "I won"))
    assert "Report" not in labels(club.posts("Round 1 of")[0])


async def test_another_servers_event_and_match_are_out_of_reach(club):
    await club.start()
    event, match = await club.event(), (await club.games())[0]
    _, channel, boss = await club.simulation.add_server("Elsewhere")
    await boss.slash(channel, "event create", name="Theirs", format="feeder")
    assert "no such event" in text(await boss.slash(channel, "standings", event=f"#{event.id}"))
    assert "no longer exists" in text(await boss.slash(channel, "result set", match=f"#{match.id}"))
    assert "No player" in text(await boss.slash(channel, "player drop", player=f"#{match.seats[0]}"))


async def test_a_staff_role_reaches_staff_commands_without_manage_server(club):
    role = club.guild.create_role("Referees")
    referee = club.guild.add_member(club.env.create_user("Ref"), roles=[role])
    await club.create(staff_role=role)
    assert "Only staff" in text(await club.say("Ana", "round next"))
    assert "Only staff" in text(await club.say("Ana", "event create", name="Mine", format="feeder"))
    assert "Round 1 opened" in text(await referee.slash(club.channel, "round next"))
    # Opened early, the round keeps the deadline that was announced.
    assert (await club.event()).next_at == FIRST + WEEK


async def test_a_name_that_ends_a_sentence_gets_one_full_stop(club):
    await club.start(players=["Ana", "Bo Jr."])
    assert "Ana beat Bo Jr. It stands" in text(await club.report("Ana"))
    assert "Ana beat Bo Jr.\n" in text(club.posts("reports")[0])


async def test_there_is_no_rank_before_the_first_result_and_one_point_is_singular(club):
    await club.start(players=2)
    assert "No results yet" in text(await club.say("Bo", "me"))
    await club.report("Ana", "We drew")
    await club.answer("Bo")
    assert "2nd of 2 · 1 Pt · 0–1–0" in text(await club.say("Bo", "me"))
