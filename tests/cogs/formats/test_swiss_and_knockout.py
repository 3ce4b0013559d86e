import pytest

from cli.demo.cast import names
from tests.support.club import labels, text


async def rated(club, format, players, settings=None, **options):
    await club.create(format, 0, settings, first_date=None, **options)
    for place, name in reversed(list(enumerate(names(players)))):
        await club.say(name, "join", rating=2000 - 50 * place)
    await club.staff("round next")


async def favourites_win(club):
    for match in await club.games():
        await club.beat(min(match.names))
    await club.next_date()


@pytest.mark.parametrize("system", ["uschess", "sliding", "distance", "fide"])
async def test_the_top_half_meets_the_bottom_half_and_the_lowest_has_the_bye(club, system):
    await rated(club, "swiss", 7, {"system": system})
    boards = [sorted(match.names) for match in await club.matches()]
    assert boards == [["Ana", "Dara"], ["Bo", "Emil"], ["Chidi", "Farah"], ["Goran"]]
    white = (await club.games())[0].names[0]
    assert "You are White" in text(await club.say(white, "me"))
    assert "White" in text(await club.say(white, "why"))
    assert "bye" in text(await club.say("Goran", "why")).split("\n", 2)[2]


async def test_the_unrated_are_not_seeded_by_sign_up(club):
    await club.start("swiss", 16, first_date=None)
    by_sign_up = [{a, b} for a, b in zip(names(8), names(16)[8:], strict=True)]
    assert [set(match.names) for match in await club.games()] != by_sign_up


async def test_a_requested_bye_is_worth_half_a_point(club):
    await club.create("swiss", 7)
    await club.member("Ana").select((await club.say("Ana", "away")).response, ["1"])
    await club.next_date()
    assert (await club.points())["Ana"] == 0.5


@pytest.mark.parametrize(
    ("choice", "status", "reached"), [("Allow a rematch", "live", 4), ("Finish here", "finished", 3)]
)
async def test_at_a_dead_end_staff_chooses(club, choice, status, reached):
    await club.create("swiss", 4, first_date=None, rounds=5)
    assert "rematch" in text(await club.staff("event panel"))
    await club.staff("round next")
    for _ in range(3):
        await favourites_win(club)
    await club.wait(days=9)
    (post,) = [each for each in club.posts() if choice in labels(each)]
    assert ((await club.event()).status, (await club.event()).round) == ("live", 3)
    assert "Only staff" in text(await club.tap("Ana", post, choice))
    await club.tap(club.organiser, post, choice)
    assert ((await club.event()).status, (await club.event()).round) == (status, reached)
    assert not [each for each in club.posts() if choice in labels(each)]


@pytest.mark.parametrize("format", ["swiss", "round-robin"])
async def test_a_cut_follows_the_standings(club, format):
    await rated(club, format, 6, cut=4)
    while (await club.event()).stage == 1:
        await favourites_win(club)
    top = list(next(iter((await club.tables(stage=1)).values())))
    assert [set(match.names) for match in await club.games()] == [{top[0], top[3]}, {top[1], top[2]}]
    await club.say("Zed", "join")
    assert "Zed" not in await club.statuses()
    await favourites_win(club)
    await favourites_win(club)
    assert "Ana wins League!" in text(club.posts()[-1])


@pytest.mark.pictures
async def test_a_knockout_gives_byes_to_the_top_seeds_and_locks_what_was_built_on(club):
    await rated(club, "knockout", 6, {"third_place": "yes"})
    assert {match.names[0] for match in await club.matches() if match.kind == "bye"} == {"Ana", "Bo"}
    assert "We drew" not in labels(await club.say("Dara", "report"))
    await favourites_win(club)
    assert await club.opponent("Ana") == "Dara"
    await club.tap(club.organiser, await club.staff("result set", match="R1 Emil"), "Emil won")
    assert await club.opponent("Ana") == "Emil"
    await club.beat("Ana")
    refused = await club.tap(club.organiser, await club.staff("result set", match="R1 Emil"), "Dara won")
    assert "already has a result" in text(refused)
    await club.beat("Bo")
    assert {str(match.label): set(match.names) for match in await club.games()} == {
        "Final": {"Ana", "Bo"},
        "Third place": {"Chidi", "Emil"},
    }
    assert "Final\nAna vs Bo" in text(await club.tap("Ana", await club.say("Ana", "standings"), "Bracket"))


async def test_a_swap_in_a_knockouts_first_draft_swaps_the_seeds(club):
    await rated(club, "knockout", 4, {"drafts": "yes"})
    await club.tap(club.organiser, await club.staff("round swap", player="Bo", other="Dara"), "Publish")
    assert await club.opponent("Ana") == "Bo"
    await favourites_win(club)
    assert "the bracket decides" in text(await club.staff("round swap", player="Ana", other="Chidi"))


async def test_the_card_announces_the_cut_and_the_check_in_until_they_are_past(club):
    created = await club.create("swiss", 6, first_date=None, cut=4, check_in="event")
    assert "to open check-in, and again" in text(created)
    assert "The top 4 go on to a knockout.\nThere is a check-in" in text(club.posts()[0])
    await club.staff("round next")
    await club.cast.play()
    await club.staff("round next")
    assert "The top 4" in text(club.posts()[0])
    assert "check-in" not in text(club.posts()[0])


async def test_a_swiss_record_shows_the_bye_behind_the_points(club):
    await club.start("swiss", 3)
    (bye,) = (match.names[0] for match in await club.matches() if match.kind == "bye")
    assert str((await club.tables())[""][bye].record) == "0–0–0, 1 bye"
