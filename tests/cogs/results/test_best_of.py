"""Matches of several games, and forfeits that have a score."""

import pytest

from tests.support.club import labels, text
from tests.support.playing import evening, exported, reimport, rows_of, rule, sign_up

THREE = {"best_of": 3}


async def settle(club, name, label):
    other = await club.opponent(name)
    await club.report(name, label)
    return text(await club.answer(other))


async def test_a_bracket_offers_just_the_scores_that_can_happen_and_the_final_has_its_own(club):
    await evening(club, "knockout", 4, THREE | {"final_best_of": 5, "third_place": "yes"})
    assert "Best of 3" in text(club.posts("· Semi-finals")[0])
    offered = labels(await club.say("Dov", "report"))
    assert offered == ["I won 2–0", "I won 2–1", "I lost 1–2", "I lost 0–2", "Alba did not show"]
    assert "Alba beat Dov 2–1" in await settle(club, "Dov", "I lost 1–2")
    await settle(club, "Brix", "I won 2–0")
    post = text(club.posts("· Final")[0])
    assert "Alba vs Brix · Best of 5" in post and "Dov vs Cleo · Best of 3" in post
    assert "Brix beat Alba 3–2" in await settle(club, "Brix", "I won 3–2")


async def test_where_draws_are_allowed_a_match_can_end_short_or_with_drawn_games(club):
    await evening(club, "swiss", 4, THREE | {"sides": "none"})
    assert {"I won 1–0", "We drew 1–1", "We drew 1–1–1", "We drew 0–0"} < set(
        labels(await club.say("Alba", "report"))
    )
    assert "drew with Cleo 1–1–1" in await settle(club, "Alba", "We drew 1–1–1")
    await club.submit("Dov", await club.report("Dov", "Another score"), Dov=2, Brix=0, drawn=1)
    assert "Dov beat Brix 2–0–1" in text(await club.answer("Brix"))
    before = await club.snapshot()
    await reimport(club)
    assert await club.snapshot() == before
    assert {row["drawn_games"] for row in rows_of((await exported(club))["matches.csv"])} == {"1"}
    shown = text(await club.tap("Dov", await club.say("Dov", "standings"), "How it is counted"))
    assert "77.778 (games: 2 won, 1 drawn, 0 lost)" in shown


@pytest.mark.parametrize(
    ("alba", "cleo", "why"), [(2, 2, "won 2 games"), (3, 0, "won 2 games"), (1.5, 0, "whole")]
)
async def test_an_impossible_score_is_refused_with_the_reason_and_can_be_typed_again(club, alba, cleo, why):
    await evening(club, "swiss", 4, THREE)
    reply = await club.submit("Alba", await club.report("Alba", "Another score"), Alba=alba, Cleo=cleo)
    assert why in text(reply) and "Try again" in labels(reply)
    assert not any(match.reports for match in await club.games())


async def test_staff_picks_a_score_and_with_a_reason_can_set_one_that_ended_short(club):
    await evening(club, "knockout", 2, THREE)
    assert "Brix beat Alba 2–1" in text(await rule(club, "Alba", "Brix won 2–1"))
    form = await rule(club, "Alba", "Another score")
    assert "no draws here" in text(await club.submit(club.organiser, form, Alba=1, Brix=0))
    form = await rule(club, "Alba", "Another score")
    assert "Alba beat Brix 1–0" in text(await club.submit(club.organiser, form, Alba=1, Brix=0, reason="Ill"))


@pytest.mark.parametrize(
    ("first", "then", "label"), [(1, 3, "I won"), (3, 1, "I won 2–0"), (3, 5, "I won 2–0")]
)
async def test_a_button_that_was_made_for_another_length_saves_nothing(club, first, then, label):
    await evening(club, "knockout", 2, {"best_of": first})
    old = await club.say("Alba", "report")
    await club.set(best_of=then)
    assert "Reported" not in text(await club.tap("Alba", old, label))
    assert not (await club.games())[0].reports


async def test_a_stage_has_its_own_length_until_the_setting_is_given_for_all(club):
    await sign_up(club, "swiss", 4, rounds=1, cut=2)
    reply = await club.staff("event settings", setting="best_of", value="5", stage="2")
    assert "In stage 2, the setting best_of is now 5" in text(reply)
    await club.staff("round next")
    await club.cast.play()
    await reimport(club)
    await club.staff("round next")
    finalist = (await club.games())[0].names[0]
    assert "I won 3–2" in labels(await club.say(finalist, "report"))
    await club.set(best_of=3)
    assert "I won 2–1" in labels(await club.say(finalist, "report"))
    await club.staff_sure("undo")
    assert "I won 3–2" in labels(await club.say(finalist, "report"))


@pytest.mark.parametrize(
    ("format", "options", "why"),
    [
        ("knockout", {"setting": "best_of", "value": "3", "stage": "2"}, "no other stage"),
        ("swiss", {"setting": "cap", "value": "8", "stage": "2"}, "cannot have its own cap"),
        ("swiss", {"setting": "best_of", "value": "3", "stage": "third"}, "no such stage"),
        ("swiss", {"setting": "best_of", "stage": "2"}, "give the setting and its value"),
        ("swiss", {"setting": "forfeit_score", "value": "3-0"}, "nobody can make more than 2"),
        ("swiss", {"setting": "forfeit_score", "value": "0-2"}, "the winner's score and then"),
    ],
)
async def test_a_setting_that_cannot_work_is_refused(club, format, options, why):
    await sign_up(club, format, 0, THREE)
    before = (await club.event()).settings
    assert why in text(await club.staff("event settings", **options))
    assert (await club.event()).settings == before


async def test_an_even_length_takes_a_game_more_in_a_bracket_and_says_so(club):
    await evening(club, "knockout", 2)
    assert "played as a best of 3" in text(await club.staff("event settings", setting="best_of", value="2"))
    assert "I won 2–1" in labels(await club.say("Alba", "report"))


async def test_a_forfeit_counts_with_its_score_also_if_that_is_set_later(club):
    await evening(club, "round-robin", 2, score="Goals")
    await club.submit(club.organiser, await club.staff("result set", match="Alba"), Alba="-", Brix=0)

    async def goals():
        return {name: row.values[1:3] for name, row in (await club.tables())[""].items()}

    assert await goals() == {"Brix": (0, 0), "Alba": (0, 0)}
    await club.set(forfeit_score="3–0")
    assert await goals() == {"Brix": (3, 3), "Alba": (0, -3)}
    assert {r["entrant"]: r["score"] for r in rows_of((await exported(club))["matches.csv"])} == {
        "Brix": "3",
        "Alba": "0",
    }


async def test_one_table_gets_more_time_under_a_round_timer(club):
    await evening(club, "swiss", 4, {"round_minutes": 50})
    await club.staff("round extend", match="table 2", minutes=7)
    first, second = await club.games()
    assert (second.timer_at - first.timer_at).total_seconds() == 7 * 60
    assert "Give either" in text(await club.staff("round extend", match="table 2"))
    await club.wait(minutes=50)
    assert club.pinged(club.posts("Time is up")[0]) == set(first.names)


async def test_the_notice_of_an_undo_keeps_a_score_of_nought(club):
    await evening(club, "knockout", 2, {"best_of": 3})
    await rule(club, "Alba", "Alba won 2–0")
    await rule(club, "Alba", "Alba won 2–1")
    await club.staff_sure("undo")
    assert "It was: Alba beat Brix 2–0." in text(club.posts("Staff undid this")[0])


async def test_staff_is_told_that_a_result_goes_to_a_cancelled_event(club):
    await evening(club, "knockout", 2, {"best_of": 3})
    form = await club.staff("result set", match="Alba")
    await club.staff_sure("event cancel")
    assert "League is cancelled, so" in text(await club.tap(club.organiser, form, "Alba won 2–0"))


async def test_the_post_of_an_open_match_follows_a_change_of_its_length(club):
    await evening(club, "knockout", 8, {"best_of": 3})
    for name in ("Alba", "Dov", "Brix", "Cleo"):
        await rule(club, name, f"{name} won 2–0")
    await club.set(best_of=5)
    assert "Best of 5." in text(club.posts("Semi-final 2 is ready")[0])
    await club.staff_sure("undo")
    assert "Best of 3." in text(club.posts("Semi-final 2 is ready")[0])
