from tests.support.club import text
from tests.support.playing import (
    boards,
    byes,
    crowned,
    evening,
    exported,
    ranking,
    reimport,
    rows_of,
    rule,
    sign_up,
)

COMMANDER = {
    "pair_by": "points",
    "place_points": "5",
    "draw_points": "1",
    "win_rate_breaks_ties": "yes",
    "wins_break_ties": "no",
}


async def game_of(club, name, number=None):
    return next(f"#{match.id}" for match in await club.games(number) if name in match.names)


async def wins(club, *names):
    for name in names:
        assert "Staff set" in text(await rule(club, await game_of(club, name), f"{name} won"))


async def draws(club, table, *survivors):
    form = await club.tap(table[0], await club.say(table[0], "report"), "A tie or a no-show")
    await club.submit(table[0], form, **{name: 1 if name in survivors else 2 for name in table})
    return text(await club.answer(table[1]))


async def to_the_cut(club, players, cut, **settings):
    """Returns the seeds, from 1."""
    await evening(club, "pods", players, COMMANDER | {"cut": cut} | settings, rounds=1)
    await wins(club, *(table[0] for table in await boards(club)))
    await club.next_date()
    return dict(enumerate((await club.tables(stage=1))[""], 1))


async def seats(club, seeds, number):
    seed = {name: place for place, name in seeds.items()}
    return sorted([seed.get(name, name) for name in match.names] for match in await club.games(number))


async def test_a_round_is_seated_by_points_and_why_explains_it(club):
    await evening(club, "pods", 16, COMMANDER, rounds=2)
    *decided, drawn = await boards(club)
    assert "drawn by lot" in text(await club.say(drawn[0], "why"))
    await wins(club, *(table[0] for table in decided))
    await draws(club, drawn, *drawn[2:])
    assert [(await club.points())[name] for name in (decided[0][0], *drawn)] == [5, 0, 0, 1, 1]
    await club.next_date()
    top = (await boards(club))[0]
    assert set(top) - set(drawn[2:]) == {table[0] for table in decided}
    why = text(await club.say(decided[0][0], "why"))
    assert "Tables go by points: at the draw you had 5" in why
    assert "You have not met anyone at this table." in why
    assert "Pairs that meet again: 0" in text(await club.staff("round report"))
    assert (await club.tables())[""][drawn[0]].values == (0, 20)


async def test_a_cut_of_ten_is_played_to_its_winner_across_a_restart_and_an_import(club):
    seeds = await to_the_cut(club, 12, 10)
    assert await seats(club, seeds, 1) == [[3, 6, 7, 10], [4, 5, 8, 9]]
    assert await byes(club) == [seeds[1], seeds[2]]
    assert "You are through to the final." in text(await club.say(seeds[1], "me"))
    assert "straight to the final" in text(await club.say(seeds[1], "why"))
    assert "missed the cut, in 11th place" in text(await club.say(seeds[11], "me"))
    assert club.pinged(club.posts("did not make the cut")[0]) == {seeds[11], seeds[12]}

    await draws(club, [seeds[n] for n in (3, 6, 7, 10)], seeds[6], seeds[10])
    assert "You are out, in 5th place." in text(await club.say(seeds[3], "me"))
    before = await club.tables()
    await club.simulation.restart()
    await reimport(club)
    assert await club.tables() == before
    await wins(club, seeds[9])
    assert await seats(club, seeds, 2) == [[1, 2, 6, 9]]
    assert "You came through Semi-final 2." in text(await club.say(seeds[9], "why"))
    await wins(club, seeds[9])
    await club.next_date()
    assert f"{seeds[9]} wins" in crowned(club)[-1]
    assert list(*(await club.tables()).values()) == [seeds[n] for n in (9, 1, 2, 6, 3, 4, 5, 7, 8, 10)]
    assert len(rows_of((await exported(club))["standings.csv"])) == 22


async def test_a_correction_a_reset_and_their_undo_reach_the_final(club):
    seeds = await to_the_cut(club, 10, 10)
    await wins(club, seeds[3], seeds[4])
    old, semi = await club.say(seeds[1], "report"), await game_of(club, seeds[7], 1)
    await rule(club, semi, f"{seeds[7]} won")
    assert await seats(club, seeds, 2) == [[1, 2, 4, 7]]
    assert "players of this match have changed" in text(await club.tap(seeds[1], old, "I won"))
    await club.staff_sure("undo")
    assert await seats(club, seeds, 2) == [[1, 2, 3, 4]]

    await club.report(seeds[1])
    assert "use /result reset" in text(await rule(club, semi, f"{seeds[7]} won"))
    await club.staff_sure("result reset", match=semi)
    assert await seats(club, seeds, 2) == []
    await club.staff_sure("undo")
    assert await seats(club, seeds, 2) == [[1, 2, 3, 4]]


async def test_a_correction_in_the_rounds_changes_who_qualifies(club):
    seeds = await to_the_cut(club, 8, 4)
    earlier = next(match for match in await club.every_match() if seeds[8] in match.names)
    await rule(club, f"#{earlier.id}", f"{seeds[8]} won")
    assert seeds[8] in (await club.games())[0].names[:2]
    assert (await club.games())[0].names == list((await club.tables(stage=1))[""])[:4]


async def test_a_table_plays_on_after_a_drop_and_a_substitute_takes_a_waiting_seed(club):
    seeds = await to_the_cut(club, 12, 10)
    await club.staff_sure("player drop", player=seeds[3])
    assert club.posts(f"{seeds[3]} is no longer playing. Play without them.")
    await club.staff_sure("player replace", player=seeds[1], member=club.member(seeds[11]))
    await wins(club, seeds[6], seeds[4])
    assert await seats(club, seeds, 2) == [[11, 2, 4, 6]]


async def test_a_cut_that_the_field_no_longer_fills_becomes_the_next_smaller(club):
    await evening(club, "pods", 13, COMMANDER | {"cut": 13}, rounds=1)
    tables = await boards(club)
    await club.staff_sure("player drop", player=tables[0][-1])
    said = "12 players are too few for a cut of 13, so the top 10 go on."
    assert len(club.posts(said)) == 1
    await wins(club, *(table[0] for table in tables))
    preview = text(await club.staff("event layout"))
    assert said in preview and "Semi-final 2: " in preview
    await club.next_date()
    assert "Top 10" in text(club.posts(said)[-1])
    assert len(await club.seated()) == 10


async def test_staff_sees_each_round_of_the_cut_first_and_can_swap_seeds(club):
    await evening(club, "pods", 10, COMMANDER | {"cut": 10, "pace": "staff"}, rounds=1)
    await wins(club, *(table[0] for table in await boards(club)))
    seeds = dict(enumerate(await ranking(club), 1))
    await club.set(drafts="yes")
    await club.staff_sure("round next")
    await club.staff("round swap", player=seeds[2], other=seeds[3])
    await club.staff_sure("round next")
    assert await seats(club, seeds, 1) == [[2, 6, 7, 10], [4, 5, 8, 9]]
    await wins(club, seeds[2], seeds[4])
    await club.staff_sure("round next")
    assert await seats(club, seeds, 2) == []
    await club.staff_sure("round next")
    assert await seats(club, seeds, 2) == [[1, 3, 2, 4]]


async def test_a_cut_that_cannot_work_is_refused(club):
    await sign_up(club, "pods", 0, {"cap": 12})
    assert "4, 10, 13 or 16" in text(await club.staff("event settings", setting="cut", value="8"))
    assert "a field of 12" in text(await club.staff("event settings", setting="cut", value="16"))
    await club.set(cut=10)
    assert "tables of 4" in text(await club.staff("event settings", setting="table_size", value="3"))


async def test_the_field_chooses_the_cut(club):
    await evening(club, "pods", 9, COMMANDER | {"cut_by_field": "8: 4, 30: 10"}, rounds=1)
    await wins(club, *(table[0] for table in await boards(club)))
    await club.next_date()
    assert [(str(match.label), len(match.seats)) for match in await club.games()] == [("Final", 4)]


async def test_players_cannot_give_the_final_to_somebody_who_has_left(club):
    seeds = await to_the_cut(club, 8, 4)
    await club.say(seeds[1], "leave")
    assert "no longer playing, so nothing was saved" in text(await club.report(seeds[2], f"{seeds[1]} won"))
    form = await club.tap(seeds[2], await club.say(seeds[2], "report"), "A tie or a no-show")
    assert "No longer playing" in form.modal["components"][0]["description"]
    assert "1 is first" in form.modal["components"][1]["description"]
    level = {seeds[n]: 1 for n in range(1, 5)}
    assert "nothing was saved" in text(await club.submit(seeds[2], form, **level))
    form = await club.tap(seeds[2], await club.say(seeds[2], "report"), "A tie or a no-show")
    await club.submit(seeds[2], form, **level | {seeds[1]: "-"})
    await club.answer(seeds[3])
    await club.next_date()
    assert crowned(club) == [f"🏆 {seeds[2]} wins League!"]


async def test_if_the_winner_is_disqualified_the_next_is_called_the_winner(club):
    seeds = await to_the_cut(club, 8, 4)
    await wins(club, seeds[1])
    await club.staff_sure("player disqualify", player=seeds[1])
    await club.next_date()
    assert f"{seeds[2]} · Winner" in text(club.posts(f"{seeds[2]} wins")[0])


async def test_voiding_a_final_names_it(club):
    await to_the_cut(club, 8, 4)
    assert "Final), and with it" in text(await club.staff("round void"))


async def test_the_report_on_a_draw_says_that_staff_has_changed_it(club):
    await sign_up(club, "pods", 8, COMMANDER | {"drafts": "yes"})
    await club.staff("round next")
    for _ in range(2):
        await club.staff("round swap", player="Alba", other="Brix")
    assert text(await club.staff("round report")).count("Staff changed this draw by hand") == 1
    for _ in range(2):
        await club.staff_sure("undo")
    assert "by hand" not in text(await club.staff("round report"))


async def test_a_draft_is_not_published_over_somebody_who_has_checked_in_since(club):
    await sign_up(club, "pods", 5, COMMANDER | {"drafts": "yes", "check_in": "round"})
    await club.staff("round next")
    for name in ("Alba", "Brix", "Cleo", "Dov"):
        await club.answer(name, "Check in")
    assert "Not playing: Esme" in text(await club.staff("round next"))
    await club.answer("Esme", "Check in")
    again = await club.staff("round next")
    assert "Esme can play after all" in text(again) and not await club.games()
    assert "Not playing: Esme" not in text(await club.tap(club.organiser, again, "Draw again"))
