"""`/me`, and every other reply that says what comes next."""

import pytest

from league.views import prospects
from league.workers.pool import WorkerFailed
from tests.support.club import labels, text
from tests.support.playing import (
    be_away,
    boards,
    evening,
    play,
    propose,
    reimport,
    rounds,
    rule,
    sign_up,
    table_result,
    weekly,
)


async def state(club, name):
    return text(await club.say(name, "me")).splitlines()[1]


async def first_button(club, name):
    return labels(await club.say(name, "me"))[0]


async def test_the_state_and_the_first_button_follow_a_match(club):
    await sign_up(club, "feeder", 4, first_date="2026-01-02 19:00", rounds=2)
    assert (await state(club, "Alba")).startswith("You are waiting for the start. It opens <t:")
    await club.next_date()
    other = await club.opponent("Alba")
    assert (await state(club, "Alba"), await first_button(club, "Alba")) == ("You are playing.", "Report")
    assert {"Away", "Leave", "Pairings"} < set(labels(await club.say("Alba", "me")))
    await propose(club, other, "2026-01-05 19:00")
    assert await first_button(club, "Alba") == "Accept"
    await club.report(other)
    assert (await state(club, "Alba"), await first_button(club, "Alba")) == (
        "A report waits for your answer.",
        "Confirm",
    )
    assert await state(club, other) == "You are waiting for Alba to confirm your report."
    await club.answer("Alba", "Dispute")
    assert await state(club, "Alba") == "You are waiting for staff to settle your match."
    assert await first_button(club, "Alba") == "Report"
    await rule(club, "Alba", "Alba won")
    assert (await state(club, "Alba")).startswith("You are waiting for round 2. It opens <t:")
    await club.next_date()
    await club.beat("Alba")
    assert (await state(club, "Alba")).startswith("You have no match left.")
    assert "Away" not in labels(await club.say("Alba", "me"))
    await club.next_date()
    assert await state(club, "Alba") == "League is finished. 🏆 You won League!"


async def test_a_knockouts_loser_reads_that_they_are_out_in_every_reply(club):
    await weekly(club, "knockout", 8)
    await club.report("Alba")
    assert "You are out" in text(await club.answer("Hugo"))
    assert await state(club, "Hugo") == "You are out, in 5th to 8th place."
    assert (await state(club, "Alba")).startswith("You are through. Next: Semi-finals.")
    for command in ("join", "away", "report"):
        assert "You are out" in text(await club.say("Hugo", command)), command
    assert not {"Away", "Leave", "Report"} & set(labels(await club.say("Hugo", "me")))
    await rounds(club, 1)
    assert await state(club, "Hugo") == "You are out, in 8th place."
    await rule(club, f"#{(await club.games(1))[0].id}", "Hugo won")
    assert (await state(club, "Hugo"), (await state(club, "Alba"))[:11]) == (
        "You are playing.",
        "You are out",
    )
    await club.staff_sure("undo")
    await reimport(club)
    assert await state(club, "Hugo") == "You are out, in 8th place."


async def test_a_winner_who_has_nobody_left_to_play_is_not_told_that_they_are_out(club):
    await weekly(club, "knockout", 4)
    await rule(club, "Brix", "Double forfeit")
    await rule(club, "Alba", "Alba won")
    assert "nobody is left for you to play" in await state(club, "Alba")
    assert not club.posts("puts Alba")


async def test_after_a_cut_every_stage_is_in_reach(club):
    await weekly(club, "swiss", 8, rounds=2, cut=2)
    await rounds(club, 2)
    assert await state(club, "Hugo") == "You are out: you missed the cut, in 8th place of 8."
    assert "Final" in text(await club.say("Alba", "me")) and "Round 1:" not in text(
        await club.say("Alba", "me")
    )
    assert "Before the cut: 8th of 8" in text(await club.say("Hugo", "me"))
    assert "Round 1 of 2" in text(await club.say("Alba", "pairings", round=1))
    final = await club.say("Hugo", "pairings")
    assert "Final: " in text(final) and "Round 2 of 2" in text(await club.tap("Hugo", final, "Round before"))
    assert "Round 1: " in text(await club.say("Alba", "why", round=1))
    assert "Round 2: " in text(await club.say("Hugo", "why"))
    why = await club.say("Alba", "why")
    earliest = f"{(await club.every_match(1))[0].id}"
    assert "Round 1: Alba beat" in text(await club.member("Alba").select(why.response, [earliest]))
    assert "Hugo (you)" in text(await club.say("Hugo", "standings"))


async def test_me_shows_an_early_report_and_what_being_away_gives(club):
    await weekly(club, "round-robin", 4)
    await club.report("Alba", round=3)
    assert "Alba reports round 3" in text(await club.say("Alba", "me"))
    await club.staff_sure("event cancel")
    await weekly(club, "swiss", 4, name="Open", first_date="2026-01-09 19:00", rounds=3)
    await be_away(club, "Alba", 2)
    assert "half-point bye" in text(await club.say("Alba", "me"))


async def test_leaving_from_me_asks_first_and_offers_the_way_back(club):
    await weekly(club, "feeder", 4)
    question = await club.answer("Alba", "Leave")
    assert (await club.statuses())["Alba"] == "active"
    await club.tap("Alba", question, labels(question)[0])
    assert await state(club, "Alba") == "You are no longer playing. /join brings you back."
    await club.answer("Alba", "Join again")
    assert await state(club, "Alba") == "You are playing."


async def test_near_the_end_me_says_what_i_need_and_follows_a_correction(club):
    await weekly(club, "round-robin", 4)
    assert "What you need" not in text(await club.say("Alba", "me"))
    await rounds(club, 2)
    assert await club.opponent("Alba") == "Brix"
    assert "A win secures first place." in text(await club.say("Alba", "me"))
    await club.beat("Alba")
    await club.simulation.restart()
    assert "You have secured first place" in text(await club.say("Alba", "me"))
    await rule(club, "R3 Alba", "Brix won")
    assert "You have secured first place" in text(await club.say("Brix", "me"))
    assert "You have secured first place" not in text(await club.say("Alba", "me"))
    await club.set(prospects="no")
    assert "What you need" not in text(await club.say("Brix", "me"))


@pytest.mark.parametrize("size", [200, 202])
@pytest.mark.more
async def test_in_a_large_field_what_i_need_waits_for_a_tap(club, size):
    await club.start("swiss", size, {"cut": size // 2 + 10}, rounds=1)
    shown = await club.say("Ana", "me")
    assert ("What do I need?" in labels(shown)) == (size > 200) == ("What you need" not in text(shown))


async def test_the_button_for_what_i_need_answers_for_the_present(club, monkeypatch):
    monkeypatch.setattr(prospects, "MOST_UNASKED", 3)

    async def asked(name):
        return text(await club.tap(name, await club.say(name, "me"), "What do I need?"))

    await weekly(club, "round-robin", 4)
    assert "What do I need?" not in labels(await club.say("Alba", "me"))
    await rounds(club, 2)
    assert "A win secures first place" in await asked("Alba")
    old = await club.say("Alba", "me")
    await club.set(prospects="no")
    assert "What you need" not in text(await club.tap("Alba", old, "What do I need?"))


async def test_an_old_button_for_what_i_need_follows_a_restart_a_correction_an_undo_and_a_drop(
    club, monkeypatch
):
    monkeypatch.setattr(prospects, "MOST_UNASKED", 3)
    await weekly(club, "round-robin", 4)
    await rounds(club, 2)
    old = [await club.say("Alba", "me") for _ in range(4)]

    async def asked():
        return text(await club.tap("Alba", old.pop(), "What do I need?"))

    await club.beat("Alba")
    await club.simulation.restart()
    assert "You have secured first place" in await asked()
    await rule(club, "R3 Alba", "Brix won")
    assert "You have secured first place" not in await asked()
    await club.staff_sure("undo")
    assert "You have secured first place" in await asked()
    await club.staff("player drop", player="Alba")
    assert "What you need" not in await asked()


async def test_the_button_for_what_i_need_says_so_when_nothing_is_proven(club, monkeypatch):
    monkeypatch.setattr(prospects, "MOST_UNASKED", 3)
    await evening(club, "swiss", 16, rounds=2)
    assert "I can prove nothing yet" in text(
        await club.tap("Alba", await club.say("Alba", "me"), "What do I need?")
    )


@pytest.mark.parametrize("hidden", [False, True])
async def test_what_i_need_keeps_hidden_standings_hidden(club, hidden):
    await evening(club, "vtes", 10, {"hide_standings": "yes"} if hidden else {}, rounds=1)
    table, _ = await boards(club)
    await table_result(club, table, {table[0]: 5})
    assert ("the final" in text(await club.say(table[0], "me")).partition("What you need")[2]) != hidden


async def test_me_answers_without_it_when_its_worker_fails_or_is_crowded(
    club, workers, monkeypatch, logged_errors
):
    async def fail(*_):
        raise WorkerFailed

    await weekly(club, "round-robin", 4)
    await rounds(club, 2)
    with monkeypatch.context() as patch:
        patch.setattr(workers.prospects, "jobs", 99)
        crowded = await club.say("Alba", "me")
    monkeypatch.setattr(workers.prospects, "run", fail)
    for reply in (crowded, await club.say("Alba", "me")):
        assert "cannot work that out just now" in text(reply) and labels(reply)[0] == "Report"
    assert "could not be worked out" in logged_errors.pop()


async def test_a_conference_tells_its_promotions_as_the_season_ends(club):
    await weekly(club, "conference", 9, league_size=3)
    while not club.posts("Champions"):
        await club.cast.play()
        await club.next_date()
    zones = {name: row.zone for table in (await club.tables()).values() for name, row in table.items()}
    assert (await club.event()).stage == 1
    assert club.pinged(club.posts("Champions")[0]) >= {name for name, zone in zones.items() if zone}
    promoted = next(name for name, zone in zones.items() if zone == "up")
    assert (await state(club, promoted)).startswith("You ended the season in a promotion place.")


@pytest.mark.parametrize(("format", "open"), [("feeder", True), ("round-robin", False), ("knockout", False)])
async def test_a_latecomer_is_sent_to_join_only_where_that_works(club, format, open):
    await weekly(club, format, 4)
    assert ("Use /join" in text(await club.say("Tove", "me"))) == open
    assert ("You are in League" in text(await club.say("Tove", "join"))) == open


async def test_nothing_is_secured_by_a_forfeit_that_a_return_would_lift(club):
    await weekly(club, "round-robin", 4)
    await rounds(club, 1)
    await play(club)
    await club.say("Alba", "leave")
    await club.next_date()
    assert (
        await state(club, "Brix") == "Round 3 is forfeited, unless Alba comes back before the round closes."
    )
    assert "have secured" not in text(await club.say("Brix", "me"))
    await club.answer("Alba", "Join again")
    await club.beat("Alba")
    assert "You have secured first place" in text(await club.say("Alba", "me"))


async def test_a_final_that_can_be_on_again_crowns_nobody(club):
    await weekly(club, "knockout", 4)
    await play(club)
    assert "until the round of your next match has closed" in text(await club.say("Brix", "leave"))
    await club.next_date()
    assert await state(club, "Alba") == "Final is forfeited, unless Brix comes back before the round closes."
    await club.answer("Brix", "Join again")
    assert club.posts("Final: The match is on again.")


async def test_a_return_takes_back_the_word_that_all_results_are_in(club):
    await evening(club, "swiss", 4, rounds=2)
    await club.beat("Brix")
    await club.say("Cleo", "leave")
    await club.wait(minutes=1)
    assert club.posts("No more results")
    await club.say("Cleo", "join")
    assert not club.posts("No more results") and "1 more match" in await state(club, "Brix")
    assert "If staff closes the round without a result, Alba wins" in text(await club.say("Alba", "me"))


async def test_me_keeps_track_of_a_match_that_is_played_early(club):
    await weekly(club, "round-robin", 4)
    await play(club)
    early = next(match for match in await club.games(2) if "Alba" in match.names)
    (other,) = set(early.names) - {"Alba"}
    picked = await club.member(other).select((await club.say(other, "me")).response, [str(early.id)])
    await club.submit(
        other, await club.tap(other, picked, "Propose a time"), when="2026-01-05 19:00", zone="UTC"
    )
    assert await state(club, "Alba") == "A proposal waits for your answer."
    await club.answer("Alba", "Accept")
    assert await state(club, "Alba") == "You are waiting for your next match, <t:1767639600:F>."
    await club.report(other, round=2)
    assert await state(club, "Alba") == "A report waits for your answer."


async def test_who_will_be_away_is_not_waiting_for_that_round_nor_told_what_a_win_gives(club):
    await weekly(club, "feeder", 4, rounds=3)
    await rounds(club, 1)
    await be_away(club, "Alba", 3)
    await play(club)
    assert await state(club, "Alba") == "You are away for the rest of the rounds."
    assert "What you need" not in text(await club.say("Alba", "me"))


async def test_who_has_left_a_full_event_is_told_of_the_waiting_list(club):
    await sign_up(club, "feeder", 5, cap=4)
    await club.say("Alba", "leave")
    assert "puts you on the waiting list" in await state(club, "Alba")
