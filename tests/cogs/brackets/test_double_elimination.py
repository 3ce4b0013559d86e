"""A double elimination through the cogs. Seeds follow the alphabet: Alba 1, Brix 2, Cleo 3, Dov 4, Esme 5."""

import pytest

from tests.support.club import FIRST, WEEK, labels, stamp, text
from tests.support.playing import (
    crowned,
    evening,
    exported,
    open_matches,
    reimport,
    rows_of,
    rule,
    sign_up,
    weekly,
    wins,
)

DOUBLE = "double-elimination"


async def to_the_grand_final(club, start=evening, settings=None):
    """Alba waits unbeaten, and Brix comes from the losers' side."""
    await start(club, DOUBLE, 4, settings)
    for winners in (("Alba", "Brix"), ("Alba", "Cleo"), ("Brix",)):
        await wins(club, *winners)
        if not await open_matches(club) and not await club.next_date():
            await club.staff("round next")
    assert await open_matches(club) == {"Alba Brix"}


async def test_a_loser_plays_on_and_hears_where_and_the_second_loss_gives_a_shared_place(club):
    await evening(club, DOUBLE, 8)
    await wins(club, "Alba")
    told = text(await club.say("Hugo", "me"))
    assert (
        "You lost Winners' quarter-final 1, and play on until you lose again. Next: Losers' top 8, match 1"
        in told
    )
    await wins(club, "Dov")
    assert await open_matches(club) == {"Brix Gaia", "Cleo Finn", "Alba Dov", "Hugo Esme"}
    assert club.pinged(club.posts("· Round 2")[0]) == {"Alba", "Dov", "Esme", "Hugo"}
    assert "You lost Winners' quarter-final 1. Esme lost Winners' quarter-final 2." in text(
        await club.say("Hugo", "why")
    )
    await wins(club, "Esme")
    assert "You are out, in 7th place" in text(await club.say("Hugo", "me"))
    await wins(club, "Brix", "Cleo")
    await club.simulation.restart()
    while still_open := await open_matches(club):
        await wins(club, min(min(still_open).split()))
    await club.next_date()
    assert crowned(club) == ["🏆 Alba wins League!"]
    ranks = {row["entrant"]: int(row["rank"]) for row in rows_of((await exported(club))["standings.csv"])}
    assert [ranks[name] for name in sorted(ranks)] == [1, 2, 3, 4, 5, 5, 7, 7]


async def test_byes_are_never_posted_and_those_who_have_one_are_told_what_comes_next(club):
    await evening(club, DOUBLE, 5)
    assert await open_matches(club) == {"Dov Esme", "Brix Cleo"}
    assert "Next: Winners' semi-final 1" in text(await club.say("Alba", "me"))
    while still_open := await open_matches(club):
        await wins(club, min(min(still_open).split()))
    assert [match.kind for match in await club.every_match()] == ["game"] * 8
    assert not club.posts("Bye:") and not club.posts("has the bye")


@pytest.mark.parametrize(("start", "settings"), [(evening, {}), (weekly, {}), (evening, {"pace": "staff"})])
@pytest.mark.more
async def test_the_grand_final_is_played_again_if_the_losers_champion_wins_it(club, start, settings):
    await to_the_grand_final(club, start, settings)
    await wins(club, "Brix")
    assert "Next: Grand final reset" in text(await club.say("Brix", "me")) or await open_matches(club)
    if not await open_matches(club) and not await club.next_date():
        await club.staff("round next")
    assert club.pinged(club.posts("· Grand final reset")[0]) == {"Alba", "Brix"} and not crowned(club)
    await reimport(club)
    await wins(club, "Brix")
    await club.staff("round next")
    assert crowned(club) == ["🏆 Brix wins League!"]


async def test_without_the_reset_one_grand_final_decides(club):
    await to_the_grand_final(club, settings={"final_reset": "no"})
    await wins(club, "Brix")
    await club.next_date()
    assert crowned(club) == ["🏆 Brix wins League!"]


async def test_correcting_the_grand_final_takes_the_reset_back_and_undo_restores_it(club):
    await to_the_grand_final(club)
    await wins(club, "Brix")
    before, final = await club.snapshot(), (await club.games(4))[0]
    assert "Grand final reset is taken back" in text(await rule(club, f"#{final.id}", "Alba won"))
    assert not await open_matches(club)
    await club.staff_sure("undo")
    assert await club.snapshot() == before
    await rule(club, f"#{final.id}", "Alba won")
    await club.next_date()
    assert crowned(club) == ["🏆 Alba wins League!"]


async def to_the_end(club, start=evening, settings=None):
    await to_the_grand_final(club, start, settings)
    await wins(club, "Alba")
    await club.staff("round next")
    assert crowned(club) == ["🏆 Alba wins League!"]
    return f"#{(await club.games(4))[0].id}"


@pytest.mark.parametrize(("start", "settings"), [(evening, {}), (weekly, {}), (evening, {"pace": "staff"})])
async def test_a_grand_final_that_is_corrected_after_the_end_gets_its_reset(club, start, settings):
    assert "League is open again" in text(
        await rule(club, await to_the_end(club, start, settings), "Brix won")
    )
    assert not crowned(club)
    if not await open_matches(club) and not await club.next_date():
        await club.staff("round next")
    await reimport(club)
    await wins(club, "Brix")
    await club.staff("round next")
    assert crowned(club) == ["🏆 Brix wins League!"]


async def test_without_the_reset_a_correction_after_the_end_names_the_other_winner(club):
    await rule(club, await to_the_end(club, settings={"final_reset": "no"}), "Brix won")
    assert crowned(club) == ["🏆 Brix wins League!"]


async def test_a_reset_opens_a_finished_event_again_and_undo_closes_it(club):
    await to_the_end(club)
    before, match = await club.snapshot(), f"#{(await club.games(3))[0].id}"
    assert "use /result reset" in text(await rule(club, match, "Cleo won"))
    assert "That opens League again" in text(await club.staff("result reset", match=match))
    await club.staff_sure("result reset", match=match)
    assert await open_matches(club) == {"Brix Cleo"} and not crowned(club)
    await club.staff_sure("undo")
    assert await club.snapshot() == before and crowned(club) == ["🏆 Alba wins League!"]
    await club.staff_sure("result reset", match=match)
    for winner in ("Cleo", "Cleo", "Cleo"):
        await wins(club, winner)
    await club.next_date()
    assert crowned(club) == ["🏆 Cleo wins League!"]


async def test_an_event_is_not_opened_again_beside_its_namesake(club):
    final, old = await to_the_end(club), await club.event()
    await club.create("feeder", 0, name="League")
    refusal = await club.staff_sure("result reset", match=final, event=f"#{old.id}")
    assert "another of that name is running" in text(refusal) and crowned(club) == ["🏆 Alba wins League!"]


async def test_a_correction_reseats_both_sides_until_one_has_a_result_and_then_a_reset_does(club):
    await evening(club, DOUBLE, 4)
    await wins(club, "Alba", "Brix")
    first = f"#{(await club.games(1))[0].id}"
    await rule(club, first, "Dov won")
    assert await open_matches(club) == {"Dov Brix", "Alba Cleo"}
    await wins(club, "Alba", "Brix")
    assert "use /result reset" in text(await rule(club, first, "Alba won"))
    before, question = await club.snapshot(), await club.staff("result reset", match=first)
    for lost in (
        "Dov beat Alba",
        "Winners' final: Brix beat Dov",
        "semi-final: Alba beat Cleo",
        "final: Dov vs Alba",
    ):
        assert lost in text(question)
    assert await club.snapshot() == before
    await club.tap(club.organiser, question, "Reset it")
    assert await open_matches(club) == {"Alba Dov"}
    assert club.pinged(club.posts("are taken back")[0]) == {"Brix", "Cleo"}
    await club.staff_sure("undo")
    assert await club.snapshot() == before
    await club.staff_sure("result reset", match=first)
    await wins(club, "Alba")
    assert await open_matches(club) == {"Alba Brix", "Dov Cleo"}


async def test_a_reset_is_asked_again_if_it_would_now_remove_more(club):
    await evening(club, "knockout", 4)
    await wins(club, "Alba", "Brix")
    question = await club.staff("result reset", match=f"#{(await club.games(1))[0].id}")
    await wins(club, "Brix")
    again = await club.tap(club.organiser, question, "Reset it")
    assert "has changed since" in text(again) and "Final: Brix beat Alba" in text(again)
    assert "Reset it" in labels(again) and not await open_matches(club)


@pytest.mark.parametrize(
    ("format", "why"), [("swiss", "Only a match of a bracket"), (DOUBLE, "has no result")]
)
async def test_a_reset_needs_a_bracket_and_a_result(club, format, why):
    await evening(club, format, 4)
    assert why in text(await club.staff("result reset", match="Alba"))


async def test_a_drop_forfeits_on_both_sides(club):
    await evening(club, DOUBLE, 4)
    await club.staff("player drop", player="Dov")
    await wins(club, "Brix")
    for _ in range(2):
        await club.wait(minutes=4)
    assert [m.result.places for m in await club.every_match() if "Dov" in m.names] == [(1, 0), (0, 1)]
    await wins(club, "Alba")
    assert await open_matches(club) == {"Brix Cleo"}


async def test_staff_previews_and_changes_the_seeding(club):
    await sign_up(club, DOUBLE, 5)
    await club.staff("player seed", player="Dov", seed=1)
    preview = await club.tap(
        club.organiser, await club.staff("player seed", player="Esme", seed=1), "See the seeding"
    )
    assert "1. Esme\n2. Dov\n3. Alba\n4. Brix\n5. Cleo" in text(preview)
    assert "Winners' quarter-final 2: Brix vs Cleo" in text(preview)
    assert "lowest seed is 5" in text(await club.staff("player seed", player="Alba", seed=6))
    await club.staff("player seed", player="Dov", seed=0)
    await club.staff_sure("undo")
    await reimport(club)
    await club.staff("round next")
    assert await open_matches(club) == {"Brix Cleo", "Dov Alba"}
    assert "has begun" in text(await club.staff("player seed", player="Alba", seed=1))


async def test_it_follows_a_swiss_as_its_cut_and_tells_only_those_who_missed_it(club):
    await evening(club, "swiss", 7, {"cut_format": DOUBLE}, rounds=1, cut=5)
    await club.cast.play()
    await club.next_date()
    (bracket,) = (await club.tables()).values()
    assert club.pinged(club.posts("You did not make the cut")[0]) == set(club.players) - set(bracket)
    assert "cannot change" in text(await club.staff("event settings", setting="cut_format", value="knockout"))
    while await open_matches(club):
        await club.cast.play()
    await club.next_date()
    assert len(await club.every_match(2)) in (8, 9) and crowned(club)


async def test_in_a_league_the_unbeaten_finalist_is_told_the_week_of_the_grand_final(club):
    await weekly(club, DOUBLE, 4)
    await wins(club, "Alba", "Brix")
    await club.next_date()
    await wins(club, "Alba")
    assert f"Next: Grand final. It is in round 4, from {stamp(FIRST + 3 * WEEK)}" in text(
        await club.say("Alba", "me")
    )
    assert f"Next: Losers' final. It opens {stamp(FIRST + 2 * WEEK)}" in text(await club.say("Brix", "me"))


async def test_a_draft_names_the_byes_and_staff_can_swap_them(club):
    await sign_up(club, "double-elimination", 6, {"drafts": "yes"})
    assert "Bye: Alba and Brix" in text(await club.staff("round next"))
    assert "Bye: Finn and Brix" in text(await club.staff("round swap", player="Alba", other="Finn"))
    assert "Bye: Dov and Brix" in text(await club.staff("round bye", player="Dov"))
    await club.staff_sure("undo")
    await club.staff("round next")
    assert await open_matches(club) == {"Dov Esme", "Cleo Alba"}


async def test_staff_finds_a_match_by_its_name_and_extends_the_open_one(club):
    await to_the_grand_final(club, weekly)
    assert "What is the result?" in text(await club.staff("result set", match="grand final"))
    assert "now has until" in text(await club.staff("round extend", match="Alba", minutes=60))


async def test_a_substitute_is_not_told_that_they_lost_an_earlier_match(club):
    await evening(club, "double-elimination", 4)
    await wins(club, "Alba")
    await club.staff("player replace", player="Dov", member=club.member("Tove"))
    assert "The place that you took lost Winners' semi-final 1" in text(await club.say("Tove", "me"))
