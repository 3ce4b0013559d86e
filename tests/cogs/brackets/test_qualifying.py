"""Who plays in a cut or a final follows from the stage before, until a match that would change is played."""

import json

import pytest

from tests.support.club import labels, text
from tests.support.playing import boards, choose_seats, evening, exported, rounds, rule, table_result


async def to_the_cut(club, cut=4, **settings):
    """Six players finish in the order of the alphabet."""
    await evening(club, "round-robin", 6, settings, cut=cut)
    await rounds(club, 5)


async def esme_beats_dov(club):
    match = next(m for m in await club.every_match() if set(m.names) == {"Dov", "Esme"})
    return await rule(club, f"#{match.id}", "Esme won")


async def test_a_correction_seats_the_cut_anew_and_tells_everybody_concerned(club):
    await to_the_cut(club)
    old, before = await club.say("Dov", "report"), await club.snapshot()
    assert "Semi-final 1 has changed: Alba vs Esme" in text(await esme_beats_dov(club))
    assert await boards(club) == [["Alba", "Esme"], ["Brix", "Cleo"]]
    assert club.pinged(club.posts("That takes Dov out of it")[0]) == {"Alba", "Dov", "Esme"}
    assert "not your match" in text(await club.tap("Dov", old, "I won"))
    await club.staff_sure("undo")
    assert await club.snapshot() == before


async def test_a_played_match_that_does_not_depend_on_it_is_no_obstacle(club):
    await to_the_cut(club)
    await club.beat("Cleo")
    await esme_beats_dov(club)
    await club.beat("Esme")
    assert await boards(club) == [["Esme", "Cleo"]]


@pytest.mark.parametrize("confirmed", [True, False])
async def test_once_it_is_played_staff_hears_what_would_differ_and_can_void_it(club, confirmed):
    await to_the_cut(club)
    await (club.beat("Dov") if confirmed else club.report("Dov"))
    await esme_beats_dov(club)
    await club.wait(minutes=1)
    (told,) = club.posts("the qualifiers would be, in order: Alba, Brix, Cleo and Esme")
    assert club.pinged(told) == {"Organiser"}
    assert set((await boards(club))[0]) == {"Alba", "Dov"}
    await club.staff_sure("round void")
    await club.staff("round next")
    assert await boards(club) == [["Alba", "Esme"], ["Brix", "Cleo"]]


async def test_a_qualifier_who_leaves_forfeits_and_is_not_replaced(club):
    await to_the_cut(club)
    await club.staff("player disqualify", player="Dov")
    await club.wait(minutes=3)
    assert "Alba won by forfeit against Dov" in text(await club.staff("pairings"))


async def test_somebody_who_has_left_is_not_moved_up(club):
    await to_the_cut(club)
    await club.say("Esme", "leave")
    await esme_beats_dov(club)
    assert await boards(club) == [["Alba", "Dov"], ["Brix", "Cleo"]]


async def test_a_substitute_goes_with_the_place_that_they_took(club):
    await to_the_cut(club)
    await club.staff("player replace", player="Brix", name="Kira")
    await club.staff("player replace", player="Dov", name="Lev")
    await esme_beats_dov(club)
    assert await boards(club) == [["Alba", "Esme"], ["Kira", "Cleo"]]


async def test_staffs_own_seeding_stays_until_the_standings_change(club):
    await to_the_cut(club, drafts="yes")
    await club.staff("round swap", player="Cleo", other="Dov")
    await club.set(reminders="no")
    assert "Alba vs Cleo" in text(await club.staff("round draft"))
    await esme_beats_dov(club)
    await club.tap(club.organiser, await club.staff("round draft"), "Publish")
    assert await boards(club) == [["Alba", "Esme"], ["Brix", "Cleo"]]


async def test_an_imported_cut_follows_a_correction_too(club):
    await to_the_cut(club)
    saved = (await exported(club))["event.json"]
    await club.staff_sure("event cancel")
    await club.import_file("event.json", saved)
    await esme_beats_dov(club)
    assert await boards(club) == [["Alba", "Esme"], ["Brix", "Cleo"]]


async def test_a_cut_that_has_begun_is_played_out_when_the_setting_changes(club):
    await to_the_cut(club)
    await club.set(cut=0)
    await rounds(club, 2)
    assert (await club.event()).status == "finished"
    assert list((await club.tables())[""]) == ["Alba", "Brix", "Cleo", "Dov"]


async def test_a_correction_reaches_a_final_table_that_is_seated_and_unplayed(club):
    await evening(club, "vtes", 8, rounds=1)
    tables = await club.games()
    for table in tables:
        await table_result(club, table.names, {table.names[0]: 4})
    await club.next_date()
    await choose_seats(club)
    (finalists,) = await boards(club)
    table, outsider = next((t, name) for t in tables for name in t.names if name not in finalists)
    await table_result(club, table.names, {outsider: 4}, f"#{table.id}")
    (final,) = await club.games()
    assert outsider in final.names
    assert final.choosing == 4
    assert club.posts(", choose your seat")


async def test_a_correction_is_not_undone_once_the_new_qualifier_has_played(club):
    await to_the_cut(club)
    await esme_beats_dov(club)
    await club.beat("Esme")
    assert "cannot be undone" in text(await club.staff("undo"))


async def test_a_cut_is_voided_round_by_round_back_to_the_match_that_would_change(club):
    await to_the_cut(club)
    await club.beat("Alba")
    await club.beat("Brix")
    await esme_beats_dov(club)
    for number in (2, 1):
        assert f"Voided round {number}" in text(await club.staff_sure("round void"))
    await club.staff("round next")
    assert await boards(club) == [["Alba", "Esme"], ["Brix", "Cleo"]]


EDITS = {
    "no rounds": lambda stages: stages[1]["groups"][0].update(rounds=[]),
    "a stage twice": lambda stages: stages.append(stages[1]),
    "a group twice": lambda stages: stages[1]["groups"].append(stages[1]["groups"][0]),
    "a far round": lambda stages: stages[1]["groups"][0]["matches"][0].update(round=7),
    "more rounds": lambda stages: stages[1].update(rounds=5),
    "an unknown key": lambda stages: stages[1]["groups"][0]["matches"][0].update(key="9.9"),
    "nobody": lambda stages: stages[1]["groups"][0].update(members=[], matches=[], rounds=[]),
}


async def test_a_cut_that_was_edited_out_of_shape_is_not_imported(club):
    await to_the_cut(club)
    saved = (await exported(club))["event.json"]
    for name, edit in EDITS.items():
        edit((document := json.loads(saved))["stages"])
        preview = await club.staff("event import", file=("event.json", json.dumps(document).encode()))
        if name in ("more rounds", "an unknown key"):
            preview = await club.tap(club.organiser, preview, "Import")
        assert "does not hang together" in text(preview), name


async def test_who_only_moves_to_another_match_is_not_told_that_they_are_out(club):
    await to_the_cut(club)
    match = next(m for m in await club.every_match() if set(m.names) == {"Cleo", "Dov"})
    await rule(club, f"#{match.id}", "Dov won")
    assert await boards(club) == [["Alba", "Cleo"], ["Brix", "Dov"]]
    assert len(club.posts("has changed")) == 2
    assert not club.posts("out of it")


@pytest.mark.parametrize("mishap", ["correction", "drop"])
async def test_after_an_undo_whoever_was_to_choose_a_seat_is_asked_again(club, mishap):
    await evening(club, "vtes", 8, rounds=1)
    tables = await club.games()
    for table in tables:
        await table_result(club, table.names, {table.names[0]: 4})
    await club.next_date()
    (finalists,), (asking,) = await boards(club), club.posts(", choose your seat")
    await club.tap(club.organiser, asking, labels(asking)[0])
    (asking,) = club.posts(", choose your seat")
    chooser = club.pinged(asking)
    if mishap == "drop":
        await club.staff("player drop", player=finalists[0])
    else:
        table, outsider = next((t, name) for t in tables for name in t.names if name not in finalists)
        await table_result(club, table.names, {outsider: 4}, f"#{table.id}")
    await club.staff_sure("undo")
    await club.wait(minutes=1)
    (asking,) = club.posts(", choose your seat")
    assert club.pinged(asking) >= chooser and f"{min(chooser)}, choose" in text(asking)
    await choose_seats(club)
    (final,) = await club.games()
    assert (set(final.names), final.choosing) == (set(finalists), 0)


async def test_a_forfeited_match_that_is_seated_anew_is_not_on_again(club):
    await to_the_cut(club)
    await club.staff("player disqualify", player="Dov")
    await club.wait(minutes=3)
    await esme_beats_dov(club)
    await club.wait(minutes=1)
    assert await boards(club) == [["Alba", "Esme"], ["Brix", "Cleo"]]
    assert not club.posts("on again")


async def test_staff_is_told_that_a_cut_that_has_begun_keeps_its_size(club):
    await to_the_cut(club)
    assert "keeps its number" in text(await club.staff("event settings", setting="cut", value="2"))
    assert "keeps its" not in text(await club.staff("event settings", setting="third_place", value="yes"))
