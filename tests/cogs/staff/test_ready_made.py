"""Ready-made events: one command sets each up, and the field chooses the rest."""

from itertools import chain

import pytest

from cli.demo.script import Script
from league import ready_made
from storage import boards
from tests.support.club import WEEK, text
from tests.support.playing import NAMES, be_away, crowned, reimport


async def create(club, like, players, **options):
    reply = await club.staff("event create", name="Friday", like=like, **options)
    for name in NAMES[:players]:
        await club.say(name, "join")
    return text(reply)


@pytest.mark.parametrize("name", ready_made.catalogue())
@pytest.mark.more
async def test_each_plays_to_its_end_with_a_drop_a_no_show_and_a_correction(club, name):
    await Script(club.simulation, name, None, seed=3).play_through(lambda _: None)
    event = await club.event()
    rows = [match for n in range(event.stage) for match in await club.every_match(n + 1)]
    async with club.simulation.service.database.read() as tx:
        rows += chain(*(await boards.of_matches(tx, [match.id for match in rows])).values())
    results = [match.result for match in rows if match.result]
    assert any(0 in result.places for result in results) and "left" in (await club.statuses()).values()
    assert "It was: {said}" in club.dump() and len(crowned(club)) == 1


@pytest.mark.parametrize(("players", "rounds", "cut"), [(8, 3, 0), (9, 5, 4), (17, 5, 8)])
async def test_magic_takes_its_rounds_and_cut_from_the_field(club, players, rounds, cut):
    summary = await create(club, "magic", players)
    assert "4 with 9 players or more and 8 with 17" in summary and "Matches are best of 3" in summary
    panel = text(await club.staff("event panel"))
    assert f"it will have {rounds} rounds" in panel and (f"The top {cut} go on" in panel) == bool(cut)
    await reimport(club)
    await club.staff("round next")
    assert club.posts(f"Round 1 of {rounds}") and (await club.event()).settings["cut"] == cut
    await club.staff_sure("undo")
    assert (await club.event()).settings["cut"] == 0


async def test_what_the_organiser_gives_wins_and_a_copy_chooses_anew(club):
    await create(club, "Magic", 9, rounds=1)
    await club.staff("round next")
    assert (await club.games())[0].timer_at
    await club.cast.play()
    await club.next_date()
    assert [(match.label != "", match.timer_at) for match in await club.games()] == [(True, None)] * 2
    await club.staff("event create", name="Saturday", like="Friday")
    settings = (await club.event()).settings
    assert (settings["rounds"], settings["cut"], settings["cut_by_field"]) == (1, 0, ["9: 4", "17: 8"])


async def test_a_chess_league_needs_no_date_and_then_goes_by_the_week(club):
    assert "Round 1 opens when you use /round next" in await create(club, "chess-league", 9)
    assert "the rounds then follow weekly" in text(club.posts()[0])
    await club.wait(days=2, minutes=30)
    began = club.env.now().replace(second=0, microsecond=0)
    await club.staff("round next")
    await club.cast.play()
    await club.say("Tove", "join")
    await be_away(club, "Alba", 2)
    assert await club.next_date() == began + WEEK
    assert [match.names for match in await club.matches() if match.kind == "half-bye"] == [["Alba"]]
    assert (await club.tables())[""]["Tove"].form.startswith("B")
    assert (await club.event()).next_at == began + 2 * WEEK


async def test_the_form_and_the_suggestions_offer_them_first(club):
    names = list(ready_made.catalogue())
    form = await club.staff("event create", name="Friday")
    kinds = next(
        box["component"] for box in form.modal["components"] if box["component"]["custom_id"] == "kind"
    )
    assert [option["value"] for option in kinds["options"]][: len(names)] == names
    await club.organiser.submit_modal(form, {"name": "Friday", "kind": ["fighting"], "timing": ["results"]})
    assert ((await club.event()).format, (await club.event()).settings["best_of"]) == (
        "double-elimination",
        3,
    )
    offered = await club.organiser.autocomplete(club.channel, "event create", "like", "")
    assert [each["value"] for each in offered[:-1]] == names and offered[-1]["name"] == "Friday"


async def test_a_servers_own_event_of_that_name_comes_first(club):
    await club.create("feeder", 0, name="Magic")
    await create(club, "magic", 0, first_date="2026-01-09 19:00")
    assert (await club.event()).format == "feeder"
    await club.staff("event create", name="Cards", like=str(ready_made.label("magic")))
    assert (await club.event()).format == "swiss"
    assert "team-chess or vtes-sanctioned" in text(
        await club.staff("event create", name="Dice", like="yahtzee")
    )


async def test_in_groups_the_rounds_go_by_a_groups_size_and_the_panel_names_the_cut(club):
    await create(club, "magic", 9)
    await club.set(groups=3, cut_format="Double elimination")
    assert (await club.event()).settings["cut_format"] == "double-elimination"
    panel = text(await club.staff("event panel"))
    assert "it will have 2 rounds" in panel and "4" in panel and "rematches" not in panel


async def test_riichi_for_three_spreads_the_uma_and_closing_a_round_names_its_cost(club):
    assert "the uma adds 30, 0 and -30" in await create(club, "riichi", 3, table_size=3)
    await club.staff("round next")
    assert "That is -60 points each" in text(await club.staff("round next"))


async def test_commander_says_how_to_report_a_draw_and_which_step_is_wrong(club):
    assert "A round lasts 80 minutes" in await create(club, "commander", 4)
    refusal = await club.staff("event settings", setting="cut_by_field", value="9: 8")
    assert "The step for 9 players does not work. Only a cut of" in text(refusal)
    await club.staff("round next")
    for typed, said in (("draw", "all who drew have 1"), (1, " drew. It stands")):
        form = await club.tap("Alba", await club.say("Alba", "report"), "A tie or a no-show")
        assert said in text(await club.submit("Alba", form, **dict.fromkeys(NAMES[:4], typed)))
