"""What a round leaves in the channel."""

import discord
import pytest

from bot.permissions import INVITED
from cli.demo.cast import names
from tests.support.club import SIMCORD_WANTS, labels, text
from tests.support.playing import boards, evening, play, propose, reimport, rule, weekly


def about(club, *words):
    """The posts other than the card and the rounds."""
    others = (
        post for post in club.posts()[1:] if "My match" not in labels(post) or "· Round" not in text(post)
    )
    return [post for post in others if all(each in text(post) for each in words)]


@pytest.mark.parametrize("format", ["feeder", "round-robin", "swiss", "knockout", "vtes", "pods"])
async def test_a_played_round_of_32_leaves_three_posts_at_most(club, format):
    await club.start(format, 32)
    await club.cast.play(dispute=True)
    _, *left = club.posts()
    assert 1 <= len(left) <= 3, [text(post) for post in left]
    assert text(left[0]).count("✓") == len(await club.games(1))
    assert club.pinged(left[0]) == set(names(32))


@pytest.mark.parametrize(("size", "parts"), [(64, 1), (80, 1), (82, 2)])
async def test_a_round_takes_a_further_post_only_for_players_whom_one_cannot_notify(club, size, parts):
    await club.start(players=size)
    rounds = club.posts("· Round 1 of")
    assert len(rounds) == parts == len(club.posts()) - 1
    assert sorted(name for post in rounds for name in club.pinged(post)) == sorted(names(size))


async def test_a_match_has_one_live_post_which_calls_whoever_has_to_act(club):
    await club.start()
    await propose(club, "Ana", "2026-01-05 19:00")
    (live,) = about(club)
    assert club.pinged(live) == {"Bo"} and labels(live)[0] == "Accept"
    await club.report("Bo")
    (live,) = about(club)
    assert club.pinged(live) == {"Ana"} and labels(live)[0] == "Confirm"
    await club.tap("Ana", live, "Dispute")
    await club.report("Ana")
    await club.report("Bo", "We drew")
    await club.simulation.restart()
    await club.wait(days=2)
    (live,) = about(club, "Ana")
    assert "is disputed" in text(live) and "drew" in text(live)
    assert "Organiser" in club.pinged(live)
    await club.report("Bo", "I lost")
    assert not about(club) and "Ana beat Bo ✓" in text(club.posts("Round 1 of")[0])


async def test_a_withdrawn_report_takes_its_post_along(club):
    await club.start()
    await club.report("Ana")
    await club.answer("Ana", "Withdraw")
    assert not about(club, "reports")


async def test_an_undo_and_an_import_bring_the_live_post_back(club):
    await club.start()
    await club.report("Ana")
    await rule(club, "Ana", "Bo won")
    assert not about(club, "Ana reports")
    await club.staff_sure("undo")
    (live,) = about(club, "Ana reports")
    assert "Bo" in club.pinged(live)
    await reimport(club)
    (live,) = about(club, "Ana reports")
    assert "Confirmed" in text(await club.tap("Bo", live, "Confirm"))


async def test_a_drop_replaces_the_live_post_and_the_round_marks_who_is_out(club):
    await club.start()
    await propose(club, "Ana", "2026-01-05 19:00")
    await club.say("Ana", "leave")
    (live,) = about(club)
    assert "Ana is no longer playing" in text(live) and club.pinged(live) == {"Bo"}
    assert "Accept" not in labels(live)
    assert "Ana vs Bo (Ana is out)" in text(club.posts("Round 1 of")[0])


async def test_the_feed_keeps_a_line_for_each_result_and_follows_a_correction(club):
    await club.start(settings={"results_feed": "yes"})
    await club.beat("Ana")
    await rule(club, "Chidi", "Draw")
    await club.next_date()
    await club.next_date()
    assert len(about(club, "Round 1: ", "✓")) == 2
    await rule(club, f"#{(await club.games(1))[0].id}", "Bo won")
    assert about(club, "Round 1: Bo beat Ana ✓") and not club.posts("Ana beat Bo ✓")


async def test_the_card_and_the_open_round_are_pinned_and_no_notice_of_that_is_left(club):
    await club.simulation.allow(INVITED | SIMCORD_WANTS)
    await club.start(rounds=2)
    card, first = club.posts()
    assert set(club.pins()) == {card.id, first.id}
    await club.next_date()
    assert set(club.pins()) == {card.id, club.posts("Round 2 of 2:")[0].id}
    await club.next_date()
    assert not club.pins()
    assert all(
        each.type is discord.MessageType.default
        for each in club.channel.history()
        if not each.flags.ephemeral
    )


async def test_without_the_permission_or_with_a_full_list_nothing_is_pinned_and_nobody_is_bothered(club):
    await club.simulation.allow(
        discord.Permissions(INVITED.value & ~discord.Permissions(pin_messages=True).value)
    )
    await club.start()
    assert not any("/pins/" in each.path for each in club.env.http_requests)
    await club.simulation.allow(INVITED | SIMCORD_WANTS)
    club.env.inject_error("PUT", "/channels/*/messages/pins/*", status=400, code=30003, times=9)
    await club.next_date()
    await club.beat("Ana")
    assert not club.pins() and len(club.posts()) == 3
    assert "✓" in text(club.posts()[-1]) and "undelivered" not in text(await club.staff("event panel"))


async def test_a_small_round_has_a_report_button_beside_each_open_match(club):
    await weekly(club, "swiss", 6)
    (post,) = club.posts("· Round 1 of")
    assert labels(post).count("Report") == 3
    first, second, _ = await boards(club)
    assert f"against {second[1]}" in text(await club.tap(second[0], post, "Report"))
    assert f"{first[0]} won" in labels(await club.tap(club.organiser, post, "Report"))
    assert "You are not in League" in text(await club.tap("Zed", post, "Report"))
    await club.beat(first[0])
    assert labels(post).count("Report") == 2
    await club.next_date()
    assert "Report" not in labels(post) and f"{first[0]} beat" in text(post)


async def test_rulings_share_a_post_that_goes_when_the_next_round_opens(club):
    await club.start()
    for winner in ("Ana", "Chidi"):
        await club.report(winner)
        await club.answer(await club.opponent(winner), "Dispute")
        await rule(club, winner, "Draw")
    (rulings,) = about(club)
    assert text(rulings).count("Staff set") == 2 and club.pinged(rulings) == {"Chidi", "Dara"}
    await club.next_date()
    assert not about(club)


async def test_whoever_a_result_or_the_cut_puts_out_is_told_once(club):
    await evening(club, "swiss", 6, rounds=2, cut=4)
    for _ in range(2):
        await club.cast.play()
        await club.next_date()
    (told,) = club.posts("did not make the cut")
    assert club.pinged(told) == set(await club.statuses()) - await club.seated()
    winner, loser = (await boards(club))[0]
    await club.report(loser, "I lost")
    await club.answer(winner)
    assert club.pinged(club.posts(f"that puts {loser} out")[0]) == {loser}
    await rule(club, f"#{(await club.games())[0].id}", f"{loser} won")
    assert not club.posts(f"that puts {loser} out")


async def test_an_undo_takes_one_ruling_off_the_shared_post_and_a_late_one_outlasts_its_round(club):
    await club.start()
    await club.beat("Ana")
    await club.beat("Chidi")
    await club.wait(days=6, hours=23)
    await rule(club, "Ana", "Bo won")
    await rule(club, "Chidi", "Draw")
    await club.staff_sure("undo")
    await club.next_date()
    (ruling,) = club.posts("Staff set round 1: ")
    assert "Bo beat Ana" in text(ruling) and "Chidi" not in text(ruling)


async def test_no_ruling_is_pushed_out_by_later_ones(club):
    await club.start(players=40)
    for match in await club.games():
        await rule(club, f"#{match.id}", "Double forfeit")
    assert "".join(map(text, about(club))).count("Staff set") == 20 > 4 * len(about(club))


async def test_results_that_a_deadline_gives_share_a_post_in_the_feed_which_follows_corrections(club):
    await club.start(settings={"results_feed": "yes"})
    await club.next_date()
    (both,) = about(club, "Round 1: ")
    assert text(both).count("not played") == 2
    await rule(club, "R1 Chidi", "Chidi won")
    assert text(both).count("not played") == 1 and "Chidi beat Dara" in text(both)


async def test_a_shared_post_in_the_feed_loses_a_walkover_whose_absentee_is_back(club):
    await weekly(club, "swiss", 6, {"drafts": "yes", "results_feed": "yes"})
    for name in ("Alba", "Brix"):
        await club.say(name, "leave")
    await club.tap(club.organiser, await club.staff("round draft"), "Publish")
    assert about(club, "by forfeit against Alba", "by forfeit against Brix")
    await club.say("Alba", "join")
    assert about(club, "by forfeit against Brix") and not club.posts("by forfeit against Alba")


async def test_whoever_staff_drops_is_told_and_the_reason_stays_in_the_log(club):
    await club.start()
    await club.staff("player drop", player="Ana", reason="rude")
    assert club.pinged(club.posts("Staff dropped Ana.")[0]) == {"Ana"}
    await club.staff_sure("undo")
    assert len(about(club, "Staff dropped Ana.")) == len(about(club, "Staff undid")) == 1
    assert not club.posts("rude") and "rude" in text(await club.staff("event log"))


async def test_a_void_shows_on_the_card_and_its_notice_goes_with_the_new_draw(club):
    await club.start()
    await club.staff_sure("round void")
    assert "waits for a result, or for staff" in text(club.posts()[0]) and "Round 2:" not in text(
        club.posts()[0]
    )
    await club.staff("round next")
    assert not club.posts("Wait for the new draw") and "Round 2:" in text(club.posts()[0])


async def test_a_result_that_was_late_before_calls_staff_and_its_players_again_at_the_last_deadline(club):
    await weekly(club, "round-robin", 4, unreported="hold")
    await club.beat("Alba")
    for _ in range(2):
        await club.next_date()
        for match in await club.games():
            await rule(club, f"#{match.id}", "Draw")
    await club.next_date()
    await club.wait(days=3)
    (call,) = club.posts("The standings are not final")
    assert club.pinged(call) == {"Organiser"}
    assert club.pinged(club.posts("your result is still needed")[0]) == {"Brix", "Cleo"}


async def test_a_swiss_card_names_no_end_before_its_rounds_are_known(club):
    await club.create("swiss", 2)
    assert "and so on" in text(club.posts()[0]) and "Last deadline" not in text(club.posts()[0])


async def test_players_hear_of_a_deadline_that_a_change_of_pace_gives_their_match(club):
    await evening(club, "feeder", 4)
    assert "Results are now due" in text(await club.staff("event settings", setting="pace", value="dates"))
    assert len(club.pinged(club.posts("Results are now due")[0])) == 4


async def test_a_check_in_goes_when_it_closes(club):
    await evening(club, "feeder", 4, check_in="round")
    for name in await club.statuses():
        await club.tap(name, club.posts("Check-in")[0], "Check in")
    await club.staff("round next")
    assert await club.games() and not club.posts("Check-in")


async def test_a_round_whose_matches_are_all_seated_anew_keeps_its_one_post(club):
    await evening(club, "knockout", 8, {"pace": "staff"})
    await play(club)
    await club.staff("player drop", player="Dov")
    await club.staff("round next")
    await play(club)
    await club.staff("round next")
    await rule(club, "R1 Alba", "Hugo won")
    (final,) = club.posts("· Final")
    assert "Hugo vs Brix" in text(final)
