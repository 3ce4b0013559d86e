"""Nobody is treated unfairly."""

from collections import Counter
from datetime import UTC, datetime

import pytest

from tests.support.club import FIRST, WEEK, raw, stamp, text
from tests.support.playing import NAMES, boards, byes, evening, points, propose, ranking, sign_up, weekly


async def test_a_drop_from_eleven_vtes_players_leaves_everybody_with_three_games(club):
    await evening(club, "vtes", 11)
    gone = (await boards(club))[0][0]
    for number in range(4):
        await club.cast.play()
        if not number:
            await club.say(gone, "leave")
        await club.next_date()
    games = Counter(
        name for match in await club.every_match(1) if match.kind == "game" for name in match.names
    )
    assert games == dict.fromkeys(NAMES[:11], 3) | {gone: 1}
    assert not club.posts("No seating gives")


async def test_staff_hears_before_the_draw_that_a_drop_makes_the_games_unequal_and_can_add_a_round(club):
    await evening(club, "vtes", 12)
    await club.cast.play()
    await club.say("Alba", "leave")
    assert "2 of them will have fewer" in text(club.posts("No seating gives")[0]) and not club.posts(
        "Round 2 of"
    )
    await club.set(rounds=3)
    for _ in range(3):
        await club.next_date()
        await club.cast.play()
    games = Counter(
        name for match in await club.every_match(1) if match.kind == "game" for name in match.names
    )
    assert games == dict.fromkeys(NAMES[1:12], 3) | {"Alba": 1}


@pytest.mark.parametrize("signed_up", [7, 10])
async def test_seven_who_check_in_for_a_vtes_league_fill_a_table_of_five(club, signed_up):
    await sign_up(club, "vtes", signed_up, check_in="round", rounds=4)
    for _ in range(2):
        await club.staff("round next")
        for name in NAMES[:7]:
            await club.answer(name, "Check in")
        reply = await club.staff("round next")
        assert list(map(len, await boards(club))) == [5]
        assert ("for not checking in: Hugo, Isla and Joss" in text(reply)) == (signed_up == 10)
        await club.cast.play()


async def test_a_no_show_without_an_agreed_time_is_asked_about_and_waits_for_the_deadline(club):
    await weekly(club, "feeder", 2)
    question = await club.report("Alba", "Brix did not show")
    assert "only at the deadline" in text(question) and not club.posts("reports round")
    await club.tap("Alba", question, "Yes, report it")
    await club.staff("round postpone", to="2026-01-12 19:00")
    await club.simulation.jump_to(datetime(2026, 1, 12, 18, tzinfo=UTC))
    assert (await points(club))["Alba"] == 0
    await club.next_date()
    assert (await points(club))["Alba"] == 2


async def test_who_ignores_a_proposal_cannot_claim_a_no_show(club):
    await weekly(club, "feeder", 2)
    await propose(club, "Brix", "2026-01-06 20:00")
    assert "has had no answer" in text(await club.report("Alba", "Brix did not show"))


async def test_agreeing_on_a_time_ends_a_no_show_claim(club):
    await weekly(club, "feeder", 2)
    await club.claim_no_show("Brix")
    await propose(club, "Brix", "2026-01-06 20:00")
    await club.answer("Alba", "Accept")
    await club.next_date()
    assert (await points(club))["Alba"] == 0


async def test_a_report_can_be_withdrawn_and_its_confirm_button_dies(club):
    await weekly(club, "feeder", 2)
    await club.report("Alba")
    stale = await club.say("Brix", "me")
    await club.answer("Alba", "Withdraw")
    assert club.pinged(club.posts("withdrew what they said")[0]) == {"Brix"}
    assert "has changed" in text(await club.tap("Brix", stale, "Confirm"))
    await club.wait(days=2)
    assert set((await points(club)).values()) == {0}


@pytest.mark.parametrize(("who", "winner"), [("Alba", "Brix"), ("Brix", "Alba")])
async def test_withdrawing_from_a_dispute_leaves_the_other_report_to_stand(club, who, winner):
    await weekly(club, "feeder", 2)
    await club.report("Alba")
    await club.report("Brix")
    await club.answer(who, "Withdraw")
    await club.wait(days=1)
    assert await points(club) == {winner: 2, who: 0}


async def test_a_game_begins_an_hour_before_the_deadline_at_the_latest(club):
    await weekly(club, "feeder", 2)
    for late in ("19:00", "18:01"):
        assert "before the deadline" in text(await propose(club, "Alba", f"2026-01-09 {late}"))
    assert "You proposed" in text(await propose(club, "Alba", "2026-01-09 18:00"))


async def test_a_conferences_feeder_starts_in_the_order_of_the_layout(club):
    await club.create("conference", 0, league_size=4)
    for place, name in reversed(list(enumerate(NAMES[:9]))):
        await club.say(name, "join", rating=2200 - 40 * place)
    await club.next_date()
    assert await byes(club, league="Feeder") == ["Isla"]
    assert (await ranking(club, league="Feeder"))[1:] == NAMES[4:8]


async def test_a_held_round_does_not_close_in_a_holiday(club):
    await weekly(club, "feeder", 4)
    await club.staff("round holiday", first_day="10 jan", last_day="20 jan")
    await club.staff("round extend", match="Alba", until="2026-01-12 19:00")
    for _ in range(13):
        await club.wait(days=1)
    assert not club.posts("Round 2 of") and stamp(FIRST + 3 * WEEK) in raw(
        club.posts("during the holiday")[0]
    )
    await club.next_date()
    assert club.posts("Round 2 of")


async def test_a_date_is_not_moved_into_a_holiday_until_that_is_removed(club):
    await weekly(club, "feeder", 2)
    await club.staff("round holiday", first_day="10 jan", last_day="20 jan")
    assert "is in a holiday" in text(await club.staff("round postpone", to="12 jan"))
    assert club.posts("Holiday: Sat 10 Jan to Tue 20 Jan")
    listed = await club.tap(club.organiser, await club.staff("event panel"), "Holidays")
    (option,) = listed.response.components[0]["components"][0]["options"]
    assert option["label"] == "10 January 2026 to 20 January 2026"
    assert "called off" in text(await club.organiser.select(listed.response, [option["value"]]))
    assert not club.posts("Holiday:") and not club.posts("No round opens or closes from")
    assert "has moved" in text(await club.staff("round postpone", to="12 jan"))


async def test_a_day_that_has_just_passed_is_not_taken_for_next_years(club):
    await weekly(club, "feeder", 2)
    for command, options in (
        ("holiday", {"first_day": "1 jan", "last_day": "20 jan"}),
        ("postpone", {"to": "1 jan"}),
    ):
        assert "write it like 2027-01-01" in text(await club.staff(f"round {command}", **options))


@pytest.mark.parametrize(("days", "won"), [(1, 0), (6.5, 2)])
async def test_a_proposal_in_good_time_ends_a_no_show_claim(club, days, won):
    await weekly(club, "feeder", 2)
    await club.claim_no_show("Brix")
    await club.wait(days=days)
    await propose(club, "Brix", "2026-01-09 17:00")
    await club.next_date()
    assert (await points(club))["Alba"] == won


async def test_who_left_and_came_back_cannot_claim_a_no_show_without_an_agreed_time(club):
    await weekly(club, "feeder", 2)
    await club.say("Alba", "leave")
    await club.say("Alba", "join")
    assert "only after an agreed time" in text(await club.report("Alba", "Brix did not show"))


async def test_next_round_asks_before_it_leaves_most_players_out_of_a_round(club):
    await sign_up(club, "swiss", 6, check_in="round")
    await club.staff("round next")
    for name in NAMES[:2]:
        await club.answer(name, "Check in")
    assert "Not checked in: Cleo, Dov, Esme and Finn" in text(await club.staff("round next"))
    assert not club.posts("Round 1 of")


async def test_whoever_left_behind_a_claim_has_conceded_once_a_proposal_ends_it(club):
    await weekly(club, "round-robin", 2, unreported="draw")
    await club.claim_no_show("Brix")
    await club.say("Alba", "leave")
    await propose(club, "Brix", "sun 19:00")
    await club.say("Alba", "join")
    await club.next_date()
    assert await club.points() == {"Alba": 0, "Brix": 2}
