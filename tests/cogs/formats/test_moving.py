"""`/player move` takes only a division that the next season has."""

from tests.support.club import text


async def move(club, division):
    return text(await club.staff("player move", player="Ana", division=division))


async def place(club):
    lines = text(await club.staff("event layout")).splitlines()
    return next(line.partition(":")[0] for line in lines if "Ana" in line)


async def test_a_division_past_the_feeder_is_refused(club):
    await club.create("conference", 10, league_size=3)
    for division in (4, 99):
        assert "has 2 divisions. Choose 1 to 2, or 3 for the Feeder." in await move(club, division)
    assert "placed" not in text(await club.staff("event log"))
    assert "in division 2" in await move(club, 2)
    assert (await place(club)).startswith("Division 2")


async def test_the_feeder_stays_the_feeder_when_more_join(club):
    await club.create("conference", 7, league_size=3)
    assert "in the Feeder" in await move(club, 2)
    for name in ("Xia", "Yan", "Zoe"):
        await club.say(name, "join")
    assert "Division 2" in text(await club.staff("event layout"))
    assert (await place(club)).startswith("Feeder")


async def test_without_a_league_or_a_next_season_it_says_so(club):
    await club.create("conference", ["Ana"], {"seasons": 1}, league_size=3)
    assert "too few players" in await move(club, 2)
    assert "no effect until" in await move(club, 1)
    await club.say("Bo", "join")
    await club.next_date()
    assert "last season" in await move(club, 1)
