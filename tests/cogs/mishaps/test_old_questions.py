"""A button, a form or a question does what it showed, or asks again."""

import pytest

from tests.support.club import labels, text
from tests.support.playing import crowned, evening, play, rule, sign_up, weekly

AGAIN = "has changed since you were asked"


async def test_an_old_publish_shows_who_has_come_and_gone(club):
    await sign_up(club, "swiss", 4)
    draft = await club.staff("round draft")
    await club.staff("player drop", player="Cleo")
    await club.staff("player add", name="Tove")
    again = await club.tap(club.organiser, draft, "Publish")
    assert "Cleo is no longer playing" in text(again) and "Tove has joined" in text(again)
    assert not club.posts("Round 1 of")
    await club.tap(club.organiser, await club.tap(club.organiser, again, "Draw again"), "Publish")
    assert await club.seated() == {"Alba", "Brix", "Dov", "Tove"}


async def test_an_old_publish_does_not_publish_somebody_elses_swap(club):
    await sign_up(club, "swiss", 4)
    draft = await club.staff("round draft")
    await club.staff("round swap", player="Alba", other="Brix")
    assert "Nothing was published" in text(await club.tap(club.organiser, draft, "Publish"))


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("player edit", {"player": "Dov", "rating": 2400}),
        ("event settings", {"setting": "win_points", "value": "3"}),
    ],
)
async def test_an_old_publish_asks_again_once_the_draft_is_judged_by_something_else(club, command, options):
    await sign_up(club, "swiss", 5)
    draft = await club.staff("round draft")
    await club.staff(command, **options)
    again = await club.tap(club.organiser, draft, "Publish")
    assert "Nothing was published" in text(again)
    await club.tap(club.organiser, again, "Publish")
    assert club.posts("Round 1 of")


async def test_round_next_shows_a_draft_that_a_correction_has_overtaken_before_it_publishes(club):
    await evening(club, "swiss", 4, pace="staff")
    await play(club)
    await club.staff("round draft")
    await rule(club, "R1 Dov", "Dov won")
    assert "A result or a score has changed" in text(await club.staff("round next"))
    assert not club.posts("Round 2 of")
    await club.staff("round next")
    assert club.posts("Round 2 of")


async def test_an_import_that_would_be_refused_has_no_preview(club):
    await weekly(club, "round-robin", 4)
    reply = await club.staff("event import", file=("a.txt", b"Tove\nSami"))
    assert "nobody can join" in text(reply) and not labels(reply)


async def test_an_import_shows_the_waiting_list_and_asks_again_if_that_changes(club):
    await sign_up(club, "feeder", 2, cap=4)
    preview = await club.staff("event import", file=("a.txt", b"Tove\nSami\nRhea"))
    assert "1 of them goes to the waiting list" in text(preview) and len(await club.statuses()) == 2
    await club.say("Quade", "join")
    again = await club.tap(club.organiser, preview, "Import")
    assert AGAIN in text(again) and "2 of them go" in text(again)
    assert "imported 3" in text(await club.tap(club.organiser, again, "Import"))


async def test_a_yes_to_void_does_not_take_a_result_that_came_in_since(club):
    await weekly(club, "feeder", 4)
    question = await club.staff("round void")
    await club.beat("Alba")
    again = await club.tap(club.organiser, question, "Void the round")
    assert AGAIN in text(again) and "1 result" in text(again)
    assert "Voided" in text(await club.tap(club.organiser, again, "Void the round"))


async def test_a_yes_to_close_does_not_let_a_report_stand_that_came_in_since(club):
    await weekly(club, "feeder", 4)
    question = await club.staff("round next")
    await club.report("Alba")
    await club.simulation.restart()
    assert AGAIN in text(await club.tap(club.organiser, question, "Close the round"))


async def test_a_yes_to_finish_does_not_crown_somebody_else(club):
    await weekly(club, "feeder", 2)
    await club.beat("Alba")
    question = await club.staff("event finish")
    assert "Alba leads" in text(question)
    await rule(club, "R1", "Brix won")
    again = await club.tap(club.organiser, question, "Yes, end it")
    assert "Brix leads" in text(again) and not crowned(club)


async def test_a_yes_to_undo_asks_again_if_it_would_now_do_more(club):
    await evening(club, "knockout", 4)
    await club.staff("player drop", player="Dov")
    question = await club.staff("undo")
    await club.wait(minutes=5)
    again = await club.tap(club.organiser, question, "Undo it")
    assert AGAIN in text(again) and "Alba vs Dov, without a result" in text(again)


async def test_an_away_menu_of_last_season_marks_no_round_of_this_one(club):
    await weekly(club, "conference", 8, league_size=4, unreported="draw")
    menu = await club.say("Alba", "away")
    for _ in range(4):
        await club.next_date()
    assert "Use /away again" in text(await club.member("Alba").select(menu.response, ["3"]))


async def test_a_yes_to_closing_a_round_does_not_open_a_check_in(club):
    await evening(club, "swiss", 4)
    question = await club.staff("round next")
    await club.set(check_in="round")
    assert AGAIN in text(await club.tap(club.organiser, question, labels(question)[0]))
    assert not club.posts("Check in for")


async def test_next_round_draws_a_voided_round_once_however_often_it_is_pressed(club):
    await evening(club, "swiss", 4, {"pace": "staff"})
    await club.staff_sure("round void")
    one, other = [await club.staff("event panel") for _ in range(2)]
    await club.tap(club.organiser, one, "Next round")
    await play(club)
    assert "has moved on" in text(await club.tap(club.organiser, other, "Next round"))


async def test_a_winner_button_is_never_read_as_a_score(club):
    await club.start()
    (match, _), mine = await club.games(), await club.say("Ana", "report")
    staffs = await club.staff("result set", match=f"#{match.id}")
    await club.set(score="Goals")
    assert "nothing was saved" in text(await club.tap("Ana", mine, "I won"))
    assert "nothing was saved" in text(await club.tap(club.organiser, staffs, f"{match.names[0]} won"))
    assert not any(each.reports or each.result for each in await club.games())
    assert "won by forfeit" in text(await club.tap(club.organiser, staffs, f"{match.names[0]} by forfeit"))


async def test_a_typed_score_is_never_read_as_places(club):
    await club.start(score="Goals")
    form, other = await club.say("Ana", "report"), await club.opponent("Ana")
    await club.set(score="none")
    assert "nothing was saved" in text(await club.submit("Ana", form, **{"Ana": 5, other: 0}))
    assert not any(each.reports for each in await club.games())
