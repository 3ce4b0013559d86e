"""The files of `/event export`."""

from tests.support.club import raw
from tests.support.playing import boards, evening, exported, play, ranking, rows_of, sign_up, trf_players
from tests.support.trf import read_by_gacrux


async def test_an_export_of_many_leagues_fits_ten_attachments(club):
    await club.create("conference", 0, league_size=3)
    roster = "\n".join(f"Member {letter}{n}" for letter in "abcd" for n in range(10))
    await club.import_file("all.txt", roster.encode())
    await club.next_date()
    files = await exported(club)
    assert len(files) <= 10 < len({row["group"] for row in rows_of(files["standings.csv"])})


async def test_the_trf_has_u_for_the_bye_and_the_ranks(club):
    await evening(club, "swiss", 5)
    await play(club, max)
    lines = trf_players(await exported(club))
    assert lines["Esme"].endswith("0000 - U")
    assert sorted(lines, key=lambda name: int(lines[name][85:89])) == await ranking(club)


async def test_gacrux_takes_the_trf_from_sign_up_to_the_end_of_the_cut(club):
    async def report(players, rounds):
        text = (await exported(club))["event.trf"].decode()
        event = read_by_gacrux(text)
        assert (len(event["competitors"]), len(event.get("rounds", ()))) == (players, rounds)
        assert "### FIDE would still need the city (022)" in text
        return text

    await sign_up(club, "swiss", 7, {"win_points": 3, "draw_points": 1, "cut": 2}, rounds=2)
    assert "need the dates" in await report(7, 0)
    await club.staff("round next")
    assert (await report(7, 1)).count("need the result of") == 3
    await club.say("Hugo", "join")
    await play(club)
    await club.staff_sure("player drop", player="Finn")
    await club.staff("round next")
    assert "\n052 " not in await report(8, 2)
    await play(club)
    await club.staff("round next")
    assert len(await boards(club)) == 1
    during = await report(8, 2)
    assert "\n042 2026/01/" in during and "\n052 2026/01/" in during
    await play(club)
    assert await report(8, 2) == during


async def test_open_games_are_draws_only_in_a_second_trf_for_pairing_programs(club):
    await evening(club, "swiss", 4)
    files = await exported(club)
    assert {line[-1] for line in trf_players(files).values()} == {"?"}
    assert {line[-1] for line in trf_players({"event.trf": files["for-pairing.trf"]}).values()} == {"="}
    await play(club)
    assert "for-pairing.trf" not in await exported(club)


async def test_importing_the_trf_points_to_the_file_that_can_be_imported(club):
    await evening(club, "swiss", 4)
    report = (await exported(club))["event.trf"]
    refusal = await club.staff("event import", file=("event.trf", report))
    assert "This is a TRF report" in raw(refusal)
