"""The files of `/event export`."""

from tests.evening import evening, exported, play, ranking, rows_of, trf_players


async def test_an_export_of_many_leagues_fits_ten_attachments(club):
    await club.create("conference", 0, league_size=3)
    roster = "\n".join(f"Member {letter}{n}" for letter in "abcd" for n in range(10))
    await club.tap(
        club.organiser, await club.staff("event import", file=("all.txt", roster.encode())), "Import"
    )
    await club.next_date()
    files = await exported(club)
    assert len(files) <= 10 < len({row["group"] for row in rows_of(files["standings.csv"])})


async def test_the_trf_has_u_for_the_bye_and_the_ranks(club):
    await evening(club, "swiss", 5)
    await play(club, max)
    lines = trf_players(await exported(club))
    assert lines["Esme"].endswith("0000 - U")
    assert sorted(lines, key=lambda name: int(lines[name][85:89])) == await ranking(club)
