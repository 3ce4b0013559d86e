"""Who is in a Conference's next season, and in which division."""

from collections import Counter

from tests.support.club import text
from tests.support.playing import NAMES, crowned, exported, ranking, rows_of, weekly


async def test_a_new_season_has_exact_league_sizes(club):
    await weekly(club, "conference", 16, {"no_show_limit": 0}, league_size=4, unreported="draw")
    for name in ("Alba", "Esme", "Finn"):
        await club.say(name, "leave")
    await club.next_date()
    for name in NAMES[16:]:
        await club.say(name, "join")
    for _ in range(3):
        await club.next_date()
    sizes = Counter(
        row["group"] for row in rows_of((await exported(club))["standings.csv"]) if row["stage"] == "2"
    )
    feeder = sizes.pop("Feeder")
    assert set(sizes.values()) == {4} and feeder + sizes.total() == 17


async def test_a_ban_in_the_break_reaches_the_next_season(club):
    await weekly(club, "conference", 12, league_size=4, unreported="draw")
    for _ in range(3):
        await club.next_date()
    banned = (await ranking(club, league="Season 1, Division 2"))[0]
    await club.staff("player disqualify", player=banned)
    assert "Ask staff" in text(await club.say(banned, "join"))
    await club.next_date()
    rows = [row for row in rows_of((await exported(club))["standings.csv"]) if row["stage"] == "2"]
    assert sorted(row["entrant"] for row in rows) == sorted(set(NAMES[:12]) - {banned})
    assert banned not in "".join(crowned(club))


async def test_a_conference_that_is_given_its_last_season_during_the_break_ends(club):
    await club.start("conference", 7, league_size=3)
    for _ in range(3):
        await club.cast.play()
        await club.next_date()
    await club.set(seasons=1)
    await club.next_date()
    assert ((await club.event()).status, (await club.event()).stage) == ("finished", 1)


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
