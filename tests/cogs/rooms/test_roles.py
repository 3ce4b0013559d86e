"""The roles for players, divisions and the champion."""

from pathlib import Path

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from league.rooms import roles
from tests.support import ladder
from tests.support.club import text
from tests.support.playing import rule
from tests.support.rooms import EVERYTHING

PLAYERS, CHAMPION = {"player_role": "yes"}, {"champion_role": "yes"}


async def test_the_player_role_follows_who_is_playing(club, server):
    await club.create("swiss", ["Ana", "Bo", "Cy"], PLAYERS | {"cap": 2})
    assert server.roles() == {"League player": {"Ana", "Bo"}}
    assert server.role("League player").permissions == 0
    await club.staff_sure("player drop", player="Ana")
    assert server.roles() == {"League player": {"Bo", "Cy"}}
    await club.undo()
    assert server.roles() == {"League player": {"Ana", "Bo"}}


async def test_more_players_than_one_pass_takes_all_get_it(club, server):
    names = [f"Player{n}" for n in range(roles.AT_ONCE + 3)]
    await club.create("feeder", names)
    await club.set(**PLAYERS)
    assert server.roles() == {"League player": set(names)}


async def test_whoever_was_given_the_role_by_hand_keeps_it(club, server):
    await club.create("swiss", ["Ana"], PLAYERS)
    server.backend.add_member_role(club.guild.id, club.member("Fan").id, server.role("League player").id)
    await club.say("Bo", "join")
    assert server.roles() == {"League player": {"Ana", "Bo", "Fan"}}


async def test_somebody_who_has_left_the_server_is_asked_for_once(club, server):
    await club.create("swiss", ["Ana", "Bo"])
    server.backend.remove_member(club.guild.id, gone := club.member("Ana").id)
    await club.set(**PLAYERS)
    await club.say("Cy", "join")
    assert server.roles() == {"League player": {"Bo", "Cy"}}
    assert sum(str(gone) in path for _, path in server.requests()) == 1


async def test_division_roles_and_the_champion_follow_the_seasons(club, server):
    await club.start("conference", 16, CHAMPION | {"division_roles": "yes"}, league_size=4)

    async def by_division():
        found = {}
        for league, rows in (await club.tables()).items():
            found.setdefault(f"League {league.rstrip('AB')}", set()).update(rows)
        return found

    first = await by_division()
    assert server.roles() == first | {"League champion": set()} and "League Feeder" in first
    while (await club.event()).stage == 1:
        await club.cast.play()
        await club.next_date()
    champion = next(iter((await club.tables(1))["Division 1"]))
    assert server.roles() == await by_division() | {"League champion": {champion}}
    assert await by_division() != first


async def test_the_champion_follows_a_correction_and_outlasts_the_event(club, server):
    await club.start("knockout", ["Ana", "Bo"], EVERYTHING)
    (final,) = await club.games()
    await club.beat("Ana")
    await club.next_date()
    assert (await club.event()).status == "finished" and server.roles() == {"League champion": {"Ana"}}
    await rule(club, f"#{final.id}", "Bo won")
    await club.wait(days=400)
    assert server.roles() == {"League champion": {"Bo"}}
    await club.set(champion_role="no")
    assert server.is_bare()


async def test_a_ladders_champion_holds_the_role_until_the_next_season_ends(club, server):
    await ladder.open_ladder(club, ["Ana", "Bo"], CHAMPION)
    await ladder.play(club, "Ana", "Bo")
    assert server.roles() == {"Ladder champion": set()}
    await club.staff_sure("round next")
    assert server.roles() == {"Ladder champion": {"Ana"}}
    await club.wait(days=2)
    await ladder.play(club, "Bo", "Ana")
    assert server.roles() == {"Ladder champion": {"Ana"}}
    await club.staff_sure("round next")
    assert server.roles() == {"Ladder champion": {"Bo"}}


async def test_a_role_that_is_given_permissions_is_not_handed_out(club, server):
    await club.create("swiss", ["Ana", "Bo"], PLAYERS)
    await server.change_role("League player", permissions=discord.Permissions(kick_members=True).value)
    await club.say("Cy", "join")
    await club.staff_sure("player drop", player="Bo")
    assert server.roles() == {"League player": {"Ana"}}
    assert len(club.posts("has been given permissions")) == 1
    await server.change_role("League player", permissions=0)
    assert server.roles() == {"League player": {"Ana", "Cy"}}
    assert not club.posts("has been given permissions")


@pytest.mark.parametrize(("allowed", "handed_out"), [("send_messages", True), ("manage_messages", False)])
async def test_a_channel_may_let_the_role_in_but_not_moderate(club, server, allowed, handed_out):
    await club.create("swiss", 0, PLAYERS)
    bits = discord.Permissions(view_channel=True, **{allowed: True}).value
    overwrite = Overwrite(
        target_id=server.role("League player").id, type=OverwriteType.ROLE, allow=bits, deny=0
    )
    server.backend.set_overwrite(club.channel.id, overwrite)
    await server.settle()
    await club.say("Ana", "join")
    assert bool(server.roles()["League player"]) == handed_out != bool(club.posts("given permissions"))


async def test_a_role_above_the_bots_waits_without_a_request(club, server):
    await club.create("swiss", ["Ana"], PLAYERS)
    position, asked = server.role("League player").position, len(server.requests())
    await server.change_role("League player", position=50)
    await club.say("Bo", "join")
    assert len(server.requests()) == asked and len(club.posts("is not below mine")) == 1
    await server.change_role("League player", position=position)
    assert server.roles() == {"League player": {"Ana", "Bo"}}


async def test_a_deleted_role_comes_back_only_at_staffs_word(club, server):
    await club.create("swiss", ["Ana"], PLAYERS)
    server.backend.delete_role(club.guild.id, server.role("League player").id)
    await server.settle()
    await club.say("Bo", "join")
    assert not server.roles() and len(club.posts("switch player_role off and on")) == 1
    await club.set(player_role="no")
    await club.set(player_role="yes")
    assert server.roles() == {"League player": {"Ana", "Bo"}} and not club.posts("was deleted")


async def test_roles_follow_the_events_name(club, server):
    await club.start("swiss", ["Ana", "Bo"], EVERYTHING)
    await club.staff("event settings", setting="name", value="Cup")
    assert server.roles() == {"Cup player": {"Ana", "Bo"}, "Cup champion": set()}
    assert [each.name for each in server.categories()] == ["Cup"]


def is_stored(club, name):
    path, user = club.simulation.service.database.path, club.member(name).id
    files = b"".join(file.read_bytes() for file in (path, Path(f"{path}-wal")))
    return str(user) in club.dump() or user.to_bytes(8) in files


async def test_privacy_takes_roles_and_rooms_off_and_leaves_no_id(club, server):
    await club.start("vtes", 5, EVERYTHING)
    name, *rest = (await club.games())[0].names
    assert is_stored(club, name)
    await club.delete_data(name)
    assert server.roles()["League player"] == server.rooms()["Table 1"] == set(rest)
    assert not is_stored(club, name)


async def test_privacy_keeps_a_champions_id_only_until_the_role_can_be_taken(club, server):
    await club.start("knockout", ["Ana", "Bo"], CHAMPION)
    await club.beat("Ana")
    await club.next_date()
    await server.allow(manage_roles=False)
    assert "only until I have taken off the roles" in text(await club.delete_data("Ana"))
    assert is_stored(club, "Ana")
    await server.allow()
    assert server.is_bare() and not is_stored(club, "Ana")


async def test_a_role_that_is_handed_out_cannot_be_made_staff(club, server):
    await club.create("swiss", 2, {"player_role": "yes"})
    await club.simulation.pulse()
    role = next(each for each in club.guild.roles.values() if each.name == "League player")
    for command, options in (
        ("event staff", {"role": role}),
        ("event staff", {"judges": role}),
        ("event create", {"name": "Other", "format": "swiss", "staff_role": role}),
    ):
        assert "I hand that role out" in text(await club.staff(command, **options))
    assert "nobody could join" in text(await club.staff("event sign-up", role=role))


async def test_the_notice_and_the_panel_name_just_the_permission_that_is_missing(club, server):
    await server.allow(speak=False)
    await club.create("swiss", 2, {"voice_rooms": "yes"})
    await club.simulation.pulse()
    assert club.posts("without Speak.") and "without Speak." in text(await club.staff("event panel"))
    await server.allow()
    await club.simulation.pulse()
    assert "Speak" not in text(await club.staff("event panel"))
