"""New events are seeded by the server's ratings, or by typed ones, and never by both."""

import pytest

from league import ready_made
from league.ratings import replay
from tests.support.club import text
from tests.support.ladder import open_ladder, play
from tests.support.playing import exported

BY_RATING = ["Dee", "Cy", "Bo", "Ana"]


@pytest.fixture
async def rated(club):
    await open_ladder(club, sorted(BY_RATING), game="Chess")
    for pair in (("Bo", "Ana"), ("Cy", "Ana"), ("Cy", "Bo"), ("Dee", "Ana"), ("Dee", "Bo"), ("Dee", "Cy")):
        await play(club, *pair)
        await club.wait(minutes=1)
    await club.staff_sure("event finish")
    return club


async def seeds(club):
    lines = text(await club.staff("event layout")).splitlines()
    return [line.split()[1] for line in lines if line.partition(". ")[0].isdigit()]


async def engine_ratings(club):
    async def query(scope, called):
        (group,) = await scope.load(await scope.groups())
        return {called[each.id]: each.rating for each in group.entrants}

    return await club._read(query)


def card(club):
    return text(club.posts("Results count for")[-1])


async def test_a_bracket_is_seeded_by_the_list_until_somebody_has_a_typed_rating(rated):
    await rated.create("knockout", ["New", *sorted(BY_RATING)], game="Chess")
    assert await seeds(rated) == [*BY_RATING, "New"] and "goes by this server's ratings" in card(rated)
    await rated.say("Ana", "join", rating=900)
    assert (await seeds(rated))[0] == "Ana" and "goes by typed ratings" in card(rated)
    await rated.next_date()
    assert await engine_ratings(rated) == dict.fromkeys([*BY_RATING, "New"]) | {"Ana": 900}
    assert "by this server's ratings. For Ana that is 900" in text(await rated.say("Ana", "why"))


async def test_staff_can_choose_the_scale_and_a_typed_rating_is_kept(rated):
    await rated.create("knockout", sorted(BY_RATING), {"seed_by": "server"}, game="Chess")
    await rated.say("Ana", "join", rating=2900)
    assert await seeds(rated) == BY_RATING
    await rated.next_date()
    assert "no effect" in text(await rated.staff("player edit", player="Bo", rating=2800))
    assert (
        b"Ana,2900" in (await exported(rated))["roster.csv"]
        and max((await engine_ratings(rated)).values()) < 2000
    )


async def test_a_swiss_keeps_the_ratings_of_its_start_and_a_late_entry_gets_the_same_scale(rated):
    figures = await rated.points()
    await rated.start("swiss", ["Ana", "Bo", "Cy", "New"], game="Chess")
    await rated.cast.play()
    await rated.say("Dee", "join", rating=3000)
    await rated.say("Late", "join", rating=3000)
    assert await engine_ratings(rated) == figures | {"New": None, "Late": None}
    assert f"For Cy that is {figures['Cy']}" in text(await rated.say("Cy", "why"))
    assert "as they stood at the start" in card(rated)


@pytest.mark.parametrize("typed", [None, 900])
async def test_among_newcomers_the_first_rating_to_come_decides_the_scale(rated, typed):
    figure = (await rated.points())["Dee"]
    await rated.start("swiss", ["New1", "New2"], game="Chess")
    if typed:
        assert "no effect" not in text(await rated.staff("player edit", player="New1", rating=typed))
    await rated.say("Dee", "join")
    await rated.say("Late", "join", rating=2000)
    found = {name: rating for name, rating in (await engine_ratings(rated)).items() if rating}
    assert found == ({"New1": 900, "Late": 2000} if typed else {"Dee": figure})


async def test_why_names_staffs_seed_and_is_silent_on_ratings_in_a_cut(rated):
    await rated.create("round-robin", BY_RATING, {"groups": 2, "advance": 1}, first_date=None, game="Chess")
    await rated.staff("player seed", player="Ana", seed=1)
    await rated.staff("round next")
    assert "staff gave Ana a seed" in text(await rated.say("Ana", "why"))
    for _ in range(3):
        await rated.cast.play()
        await rated.staff("round next")
    assert "Final" in text(await rated.say("Ana", "pairings"))
    assert "Seeding" not in text(await rated.say((await rated.games())[0].names[0], "why")) + card(rated)


async def test_a_start_that_is_undone_leaves_nobody_seeded(rated):
    await rated.start("swiss", BY_RATING, first_date=None, game="Chess")
    await rated.staff_sure("undo")
    await rated.say("Ana", "join", rating=900)
    await rated.staff("round next")
    assert await engine_ratings(rated) == dict.fromkeys(BY_RATING) | {"Ana": 900}


async def test_a_start_waits_for_a_replay(rated, monkeypatch):
    await rated.staff("event settings", setting="game", value="Go")
    await rated.create("swiss", BY_RATING, game="Chess", first_date=None)
    monkeypatch.setattr(replay, "FEW_GAMES", 1)
    with monkeypatch.context() as patch:
        patch.setattr("league.director.tick._replay", _nothing)
        await rated.staff("event settings", setting="game", value="Chess", event="Ladder")
        await rated.staff("round next")
    assert all((await engine_ratings(rated)).values())


async def _nothing(*_):
    pass


def test_every_ready_made_event_names_its_game():
    assert all(each.settings["game"] for each in ready_made.catalogue().values())
