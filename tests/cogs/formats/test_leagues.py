from collections import Counter
from itertools import combinations

import pytest

from cli.demo.cast import names
from tests.support.club import FIRST, WEEK, labels, raw, stamp, text


@pytest.mark.pictures
async def test_a_round_robin_shows_the_whole_season_and_takes_an_early_result(club):
    await club.start("round-robin", 5, {"sides": "Home, Away", "courts": "North, South"})
    season = [match for number in range(1, 6) for match in await club.games(number)]
    assert sorted(sorted(match.names) for match in season) == [
        list(pair) for pair in combinations(names(5), 2)
    ]
    assert "Home vs Away\nNorth:" in text(club.posts("Round 1 of 5")[0])
    winner, loser = season[-1].names
    mine = text(await club.say(winner, "me"))
    assert all(part in mine for part in (*names(5), stamp(FIRST + 4 * WEEK, "d")))
    await club.report(winner, round=5)
    await club.tap(loser, club.posts()[-1], "Confirm")
    assert (await club.points())[winner] == 2
    assert "2 v" in text(await club.tap(winner, await club.say(winner, "standings"), "Crosstable"))
    for _ in range(4):
        await club.next_date()
    assert f"{winner} beat {loser}" in text(club.posts("Round 5 of 5")[0])


async def test_a_round_robin_takes_no_late_entry_and_a_drop_forfeits_its_fixtures(club):
    await club.start("round-robin", 4)
    await club.say("Emil", "join")
    assert "Emil" not in await club.statuses()
    fixtures = [[match.names for match in await club.games(number)] for number in (1, 2, 3)]
    await club.staff("player drop", player="Ana")
    await club.next_date()
    assert [[match.names for match in await club.games(number)] for number in (1, 2, 3)] == fixtures
    assert "won by forfeit against Ana" in text(club.posts("Round 2 of 3")[0])


@pytest.mark.more
async def test_three_seasons_of_sixty_run_on_the_scheduler_alone(club):
    await club.create("conference", 60, {"seasons": 3}, league_size=4)
    staff_commands = sum(each.user_id == club.organiser.id for each in club.env.backend.interactions.values())
    await club.next_date()
    marks = None
    for season in (1, 2, 3):
        tables = await club.tables()
        assert Counter(map(len, tables.values())) == {4: 15}
        division = {name: league.rstrip("ABCDEFGH") for league, rows in tables.items() for name in rows}
        assert sorted(division) == sorted(names(60))
        if marks:
            moved = {name for name in division if division[name] != marks[name][0]}
            assert moved == {name for name, (_, zone) in marks.items() if zone}
            assert moved <= set().union(
                *map(club.pinged, club.posts("Promoted to") + club.posts("Relegated to"))
            )
        for _ in range(3):
            await club.cast.play()
            await club.next_date()
        marks = {
            name: (division[name], row.zone)
            for rows in (await club.tables()).values()
            for name, row in rows.items()
        }
        assert text(club.posts(f"Season {season} · Champions")[0]).count("🏆") == 15
        await club.next_date()
    assert (await club.event()).status == "finished"
    assert (
        sum(each.user_id == club.organiser.id for each in club.env.backend.interactions.values())
        == staff_commands
    )
    path = text(await club.say("Ana", "me"))
    assert all(f"Season {season}" in path for season in (1, 2, 3))
    (past,) = await club.member("Ana").autocomplete(
        club.channel, "standings", "league", "season 1, division 1"
    )
    assert "Season 1, Division 1" in text(await club.say("Ana", "standings", league=past["value"]))


async def test_staff_previews_the_layout_and_moves_someone(club):
    await club.create("conference", 12, league_size=4)
    await club.wait(hours=19)
    (offer,) = club.posts("The season starts")
    assert "Only staff" in text(await club.tap("Ana", offer, "See the leagues"))
    lines = text(await club.tap(club.organiser, offer, "See the leagues")).splitlines()
    lowest = next(line for line in lines if line.startswith("Feeder")).split(", ")[-1]
    await club.staff("player move", player=lowest, division=1)
    top = next(
        line for line in text(await club.staff("event layout")).splitlines() if line.startswith("Division 1")
    )
    await club.next_date()
    assert lowest in top
    assert set((await club.tables())["Division 1"]) == set(top.removeprefix("Division 1: ").split(", "))


@pytest.mark.pictures
async def test_a_newcomer_enters_the_feeder_and_standings_open_on_my_league(club):
    await club.start("conference", 12, league_size=4)
    await club.say("Zed", "join")
    await club.next_date()
    assert "Zed" in club.pinged(club.posts("Feeder · Round 2")[0])
    someone = next(iter((await club.tables())["Division 2"]))
    shown = await club.say(someone, "standings")
    assert all(part in text(shown) for part in ("Division 2", "▲", "▼", "(you)"))
    assert "Your league: Division 2" in text(await club.tap(someone, shown, "All leagues"))


async def test_a_late_result_in_one_league_holds_up_no_other(club):
    await club.start("conference", 12, league_size=4, unreported="hold")
    await club.next_date()
    assert club.posts("Division 1 · Round 2")
    assert not club.posts("Feeder · Round 2")
    for name in list((await club.tables())["Feeder"])[::2]:
        await club.tap(club.organiser, await club.staff("result set", match=f"R1 {name}"), "Draw")
    assert stamp(FIRST + 2 * WEEK) in raw(club.posts("Feeder · Round 2")[0])


async def test_without_dates_a_report_in_a_league_that_is_behind_has_its_time_to_be_answered(club):
    await club.start("conference", 12, league_size=4, unreported="hold", first_date=None)
    await club.staff_sure("round next")
    name = next(iter((await club.tables())["Feeder"]))
    await club.report(name)
    await club.set(reminders="no")
    assert "to confirm your report" in text(await club.say(name, "me"))
    await club.wait(minutes=10)
    assert "to confirm your report" not in text(await club.say(name, "me"))


async def test_a_division_posts_in_its_own_channel(club):
    await club.create("conference", 12, league_size=4)
    premier = club.guild.create_text_channel("premier")
    await club.staff("event channel", channel=premier, division=1)
    await club.next_date()
    (post,) = club.posts(channel=premier)
    assert club.pinged(post) == set((await club.tables())["Division 1"])
    assert not club.posts("Division 1 · Round")


async def test_the_break_lets_players_opt_out_and_drops_the_inactive(club):
    await club.start("conference", 12, {"no_show_limit": 0}, league_size=4)
    ghost = club.players[next(iter((await club.tables())["Division 1"]))]
    for _ in range(3):
        for match in await club.games():
            if ghost.name in match.names:
                await club.claim_no_show(ghost.name)
        club.cast.members.pop(ghost.id, None)
        await club.cast.play()
        await club.next_date()
    assert stamp(FIRST + 4 * WEEK) in raw(club.posts("Champions")[0])
    leaver = next(iter((await club.tables())["Division 2"]))
    past = await club.tables()
    await club.say(leaver, "leave")
    await club.next_date()
    assert await club.seated() == set(names(12)) - {ghost.name, leaver}
    assert club.pinged(club.posts("left out of the new season")[0]) == {ghost.name}
    assert await club.tables(stage=1) == past


async def test_too_few_for_a_league_gives_a_feeder_alone_and_says_so(club):
    await club.start("conference", 6)
    assert list(await club.tables()) == ["Feeder"]
    assert "Feeder" in text(club.posts("Start of Season 1")[0])
    assert "Join" in labels(club.posts()[0])


async def test_a_league_by_berger_tables_gives_each_their_number_and_everybody_meets(club):
    await club.start("round-robin", 6, {"side_rule": "berger", "sides": "White, Black"})
    assert "Berger" in text(await club.say("Ana", "why"))
    fixtures = [match.names for match in await club.every_match()]
    number = dict(zip((name for pair in fixtures[:3] for name in pair), (1, 6, 2, 5, 3, 4), strict=True))
    assert (
        " ".join(f"{number[a]}{number[b]}" for a, b in fixtures)
        == "16 25 34 64 53 12 26 31 45 65 14 23 36 42 51"
    )
