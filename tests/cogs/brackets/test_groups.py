"""Groups into playoffs. Seeds follow the alphabet."""

import pytest

from tests.support.club import labels, text
from tests.support.playing import (
    crowned,
    evening,
    exported,
    open_matches,
    reimport,
    rule,
    sign_up,
    weekly,
    who_in,
    wins,
)


async def favourites_win(club):
    await wins(club, *(min(pair.split()) for pair in await open_matches(club)))


async def through_the_groups(club):
    while (await club.event()).stage == 1:
        await favourites_win(club)
        await club.staff("round next")


@pytest.mark.more
async def test_seeds_are_snaked_and_group_mates_are_kept_apart_in_the_playoffs(club):
    await sign_up(club, "round-robin", 9, {"groups": 2})
    assert "Group A: Alba, Dov, Esme, Hugo, Isla\nGroup B: Brix, Cleo, Finn, Gaia" in text(
        await club.staff("event layout")
    )
    await club.staff("round next")
    assert club.pinged(club.posts("Group B · Round 1")[0]) == {"Brix", "Cleo", "Finn", "Gaia"}
    assert "groups are drawn" in text(await club.say("Tove", "join"))
    for _ in range(4):
        await favourites_win(club)
        await club.next_date()
    assert "Group B · Round 3" in text(await club.say("Brix", "pairings"))
    assert "no match left before the cut" in text(await club.say("Brix", "me"))
    other = await club.tap(
        "Brix", await club.tap("Brix", await club.say("Brix", "standings"), "All groups"), "Group A"
    )
    assert "The top 2 of each group go on" in text(other) and "Isla" in text(other)
    await favourites_win(club)
    preview = text(await club.staff("event layout"))
    assert (
        "Alba · 1st in Group A" in preview
        and "Cleo · 2nd in Group B" in preview
        and "Alba vs Cleo" in preview
    )
    await reimport(club)
    await club.staff("round next")
    assert await open_matches(club) == {"Alba Cleo", "Brix Dov"} and not crowned(club)
    assert "you finished 3rd of 5 in Group A" in text(await club.say("Esme", "me"))
    await wins(club, "Alba", "Dov", "Dov")
    await club.next_date()
    assert crowned(club) == ["🏆 Dov wins League!"]


async def test_a_correction_in_a_group_reaches_the_playoffs_and_is_undone(club):
    await evening(club, "round-robin", 6, {"groups": 2, "cut_format": "double-elimination"})
    await through_the_groups(club)
    before = await club.snapshot()
    (match,) = (m for m in await club.every_match() if set(m.names) == {"Dov", "Esme"})
    await rule(club, f"#{match.id}", "Esme won")
    assert await open_matches(club) == {"Alba Cleo", "Brix Esme"}
    await club.staff_sure("undo")
    assert await club.snapshot() == before


async def test_swiss_groups_are_drafted_voided_and_held_together(club):
    await weekly(club, "swiss", 8, {"groups": 2, "drafts": "yes", "unreported": "hold"})
    draft = await club.staff("round draft")
    assert "Group B" in text(draft) and len(who_in(text(draft))) == 8
    assert "different groups" in text(await club.staff("round swap", player="Alba", other="Brix"))
    await club.tap(club.organiser, await club.staff("round swap", player="Brix", other="Cleo"), "Publish")
    await club.set(drafts="no")
    assert "round 1 of every group" in text(await club.staff_sure("round void"))
    assert not await open_matches(club)
    await club.staff("round next")
    await wins(club, "Alba", "Brix", "Cleo")
    await club.next_date()
    assert await open_matches(club) == {"Hugo Dov"} or await open_matches(club) == {"Dov Hugo"}
    assert "It is late" in text(await club.say("Brix", "me"))
    await wins(club, "Dov")
    assert len(await club.games(2)) == 4
    assert "event.trf" not in await exported(club)


async def test_a_swiss_group_that_drops_have_emptied_holds_nobody_up(club):
    await evening(club, "swiss", 6, {"groups": 2}, rounds=3)
    for name in ("Cleo", "Finn"):
        await club.staff("player drop", player=name)
    while (await club.event()).stage == 1:
        await club.cast.play()
        await club.staff_sure("round next")
    assert "Nobody else in your group" in text(await club.say("Brix", "why", round=3))
    assert set((await club.tables())["Playoffs"]) == {"Alba", "Brix", "Dov", "Esme"}


async def test_a_small_field_makes_fewer_groups_and_says_so(club):
    await sign_up(club, "round-robin", 7, {"groups": 4})
    assert "7 players make 2, not 4" in text(await club.staff("event panel"))
    await club.staff("round next")
    assert club.posts("7 players make 2, not 4")
    assert "cannot go on from a field of 7" in text(
        await club.staff("event settings", setting="cut", value="8")
    )
    await through_the_groups(club)
    assert len((await club.tables())["Playoffs"]) == 4


@pytest.mark.parametrize(
    ("settings", "name", "value", "why"),
    [
        ({"groups": 4, "advance": 2}, "cut", 6, "at least 8 players"),
        ({"groups": 4, "advance": 1}, "cut", 9, "a cut of 8 at most"),
        ({"cap": 10}, "groups", 4, "at least 12 players"),
        ({"cap": 8, "groups": 2}, "advance", 5, "10 cannot go on from a field of 8"),
        ({"groups": 2, "advance": 4}, "cap", 7, "8 cannot go on from a field of 7"),
        ({"cut": 2}, "cut_format", "double-elimination", "at least 3 players"),
    ],
)
async def test_a_plan_that_cannot_work_is_refused_when_it_is_entered(club, settings, name, value, why):
    await sign_up(club, "round-robin", 0, settings)
    before = (await club.event()).settings
    assert why in text(await club.staff("event settings", setting=name, value=str(value)))
    assert (await club.event()).settings == before


async def test_an_event_that_is_finished_in_its_groups_crowns_nobody(club):
    await evening(club, "round-robin", 6, {"groups": 2})
    await favourites_win(club)
    question = await club.staff("event finish")
    assert "Nobody wins the event" in text(question)
    await club.tap(club.organiser, question, labels(question)[0])
    assert club.posts("How the groups ended") and not crowned(club)
    assert "You won" not in "".join([text(await club.say(name, "me")) for name in club.players])


async def test_the_layout_says_if_group_mates_meet_at_once(club):
    await evening(club, "round-robin", 7, {"groups": 2})
    await favourites_win(club)
    assert "Two from one group" not in text(await club.staff("event layout"))
    for name in ("Cleo", "Finn", "Gaia"):
        await club.staff_sure("player drop", player=name)
    assert "Two from one group meet in the first round" in text(await club.staff("event layout"))


async def test_staff_is_told_the_name_of_a_playoff_match_and_not_only_its_round(club):
    await evening(club, "round-robin", 6, {"groups": 2})
    await through_the_groups(club)
    preview = text(await club.staff("undo"))
    assert "This takes back: Semi-final 1 and Semi-final 2." in preview and "Round 1 loses" not in preview
    assert "Round 1: Alba vs Cleo · Semi-final 2, Round 2" in text(
        await club.staff("result set", match="Alba")
    )
    await rule(club, "Round 1: Alba vs Cleo · Semi-final 2", "Alba won")
    assert "Semi-final 2 goes back to: Alba vs" in text(await club.staff("undo"))


async def test_a_round_that_no_group_comes_to_is_not_used_up(club):
    await sign_up(club, "swiss", 8, {"groups": 2})
    await club.staff("round next")
    await club.set(check_in="round")
    await favourites_win(club)
    await club.staff("round next")
    await club.answer("Alba", "Check in")
    await club.staff_sure("round next")
    assert len(club.posts("No group has two players for it. The others did not check in.")) == 1
    assert (await club.event()).round == 1
    await club.staff("round next")
    for name in ("Alba", "Dov"):
        await club.answer(name, "Check in")
    await club.staff_sure("round next")
    assert (await club.event()).round == 2 and len(await open_matches(club)) == 1
