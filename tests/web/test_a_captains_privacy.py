from tests.support.club import text
from tests.support.teams import play_boards, roster, team_event


async def test_a_rated_captain_who_deletes_their_data_leaves_every_page_and_the_team_plays_on(club, site):
    await team_event(club, "swiss", "2-3", 2, members=3, boards=2, game="Chess")
    await site.publish()
    await club.set(public_ratings="yes")
    await club.next_date()
    await play_boards(club, "Rooks", "WW")
    before, points = await site.words("ratings"), await club.points()
    assert "Rook1" in before
    figure = text(await club.say("Pawn1", "ratings", player="Pawn1")).splitlines()[1]
    await club.delete_data("Rook1")
    everything = await site.all_text() + "".join(map(text, club.posts())) + club.dump()
    assert "Rook1" not in everything and str(club.member("Rook1").id) not in everything
    assert await club.points() == points and await roster(club, "Rooks") == ["Rook2", "Rook3"]
    assert "Rook2 · 2198 · captain" in text(await club.say("Rook3", "team"))
    assert figure.split("·")[0] in text(await club.say("Pawn1", "ratings", player="Pawn1"))
