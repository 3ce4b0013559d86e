"""An undo takes back the roles that its action gave."""

from tests.support.playing import evening, rule


async def test_the_champions_role_goes_with_the_end_that_is_undone(club, server):
    await evening(club, "swiss", 2, {"champion_role": "yes", "player_role": "yes"})
    await rule(club, "Alba", "Alba won")
    await club.staff_sure("event finish")
    assert server.roles() == {"League champion": {"Alba"}}
    await club.staff_sure("undo")
    assert {name: held for name, held in server.roles().items() if held} == {
        "League player": {"Alba", "Brix"}
    }


async def test_the_divisions_roles_go_with_the_start_that_is_undone(club, server):
    await evening(club, "conference", 7, {"division_roles": "yes"}, league_size=3)
    assert server.roles()["League Division 1"] == {"Alba", "Brix", "Cleo"}
    await club.staff_sure("undo")
    assert not any(server.roles().values())
