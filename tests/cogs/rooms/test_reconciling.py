"""What holds for rooms, roles and dates alike: ends, undos, imports, and Discord's refusals."""

import asyncio

import pytest
from simcord.enums import ChannelType

from bot.permissions import INVITED, WITH_ROOMS, invite_link
from tests.support.club import labels, text
from tests.support.playing import exported
from tests.support.rooms import EVERYTHING


def picture(server):
    return server.rooms(), server.roles(), server.dates()


def test_the_basic_link_asks_for_nothing_more():
    assert f"permissions={117760 | 1 << 38 | 1 << 51}" in invite_link(1)


async def test_an_event_that_uses_none_of_it_costs_no_row_and_no_request(club, server):
    await club.start("swiss", 4, {"threads": "no"})
    await club.cast.play()
    await club.staff_sure("event finish")
    assert not server.requests() and not club.sql("SELECT * FROM upkeep")


@pytest.mark.parametrize("ending", ["event cancel", "event finish"])
async def test_an_end_removes_them_and_its_undo_brings_them_back(club, server, ending):
    await club.start("swiss", 4, EVERYTHING)
    await club.wait(hours=1)
    before = picture(server)
    assert all(before)
    await club.staff_sure(ending)
    assert server.is_bare()
    await club.undo()
    assert picture(server) == before
    journals = str(club.sql("SELECT changes FROM audit"))
    assert "events" in journals and not any(name in journals for name in ("resources", "upkeep", "obstacles"))


@pytest.mark.parametrize("setting", ["voice_rooms", "player_role", "champion_role", "scheduled_event"])
async def test_undoing_the_setting_removes_what_it_made(club, server, setting):
    await club.start("swiss", 4)
    await club.set(**{setting: "yes"})
    assert not server.is_bare()
    await club.undo()
    assert server.is_bare() and not club.sql("SELECT * FROM resources") + club.sql("SELECT * FROM grants")


async def test_a_restart_asks_discord_for_nothing(club, server):
    await club.start("swiss", 4, EVERYTHING)
    asked = server.requests()
    await club.simulation.restart()
    await server.settle()
    assert server.requests() == asked


async def test_a_large_event_is_worked_out_in_a_worker(club, server, all_large):
    await club.start("swiss", ["Ana", "Bo"], EVERYTHING)
    assert server.rooms() == {"Match 1": {"Ana", "Bo"}} and server.roles()["League player"] == {"Ana", "Bo"}


async def test_an_imported_event_makes_its_own(club, server):
    await club.start("swiss", 4, EVERYTHING)
    await club.wait(hours=1)
    before, rooms = picture(server), list(server.channels())
    preview = await club.staff("event import", file=("event.json", (await exported(club))["event.json"]))
    assert "Imported" in text(await club.tap(club.organiser, preview, labels(preview)[0]))
    assert len(server.channels()) == len(server.roles()) == 4 and len(server.dates()) == 2
    await club.staff_sure("event cancel", event=(await club.event()).name)
    assert picture(server) == before and server.channels() == rooms


async def test_without_the_permissions_staff_is_told_once_and_it_goes_on_when_they_come(club, server):
    await club.simulation.allow(INVITED)
    await club.start("swiss", 4, EVERYTHING)
    await club.cast.play()
    await club.simulation.restart()
    await club.next_date()
    assert (await club.event()).round == 2 and not server.requests()
    for what in (
        "voice rooms without Manage Channels",
        "roles without Manage Roles",
        "without Create Events",
    ):
        assert len(club.posts(what)) == 1
    await server.allow()
    assert len(server.busy_rooms()) == 2 and len(server.roles()["League player"]) == 4 and server.dates()
    assert not club.posts("I cannot look after")


async def test_what_could_not_be_removed_goes_when_the_permission_is_back(club, server):
    await club.start("swiss", 4, EVERYTHING)
    await club.simulation.allow(INVITED)
    await club.staff_sure("event cancel")
    await club.simulation.restart()
    assert server.rooms() and server.roles() and server.dates()
    await server.allow()
    assert server.is_bare()


async def test_a_refusal_is_not_repeated_within_the_hour(club, server):
    club.env.inject_error("POST", "/guilds/*/roles", status=403, code=50013, times=2)
    await club.start("swiss", 4, {"player_role": "yes"}, pace="staff", first_date=None)
    for tries in (1, 2):
        await club.wait(minutes=30)
        assert len(server.requests()) == tries and len(club.posts("Discord refused")) == 1
        await club.wait(minutes=31)
    assert len(server.roles()["League player"]) == 4


async def test_refusals_of_many_rooms_stop_after_a_few(club, server):
    await club.start("round-robin", 12, {"voice_rooms": "yes"})
    club.env.inject_error("PATCH", "/channels/" + "?" * len(str(club.channel.id)), status=403, times=None)
    asked = len(server.requests())
    await club.cast.play()
    assert [method for method, _ in server.requests()[asked:]].count("PATCH") == 3


async def test_an_outage_is_waited_out_and_holds_up_no_post(club, server):
    await club.create("swiss", 4, {"voice_rooms": "yes"})
    club.env.inject_error("*", "/guilds/*/channels", status=503, times=3)
    await club.next_date()
    await club.simulation.pulse()
    assert club.posts("Round 1") and len(server.requests()) == 1
    for _ in range(4):
        await club.wait(minutes=1)
    assert len(server.busy_rooms()) == 2 and not club.posts("Discord refused")


async def test_a_server_that_hangs_holds_up_no_other(club, server, monkeypatch):
    bot, stuck = club.simulation.bot, asyncio.Event()
    await club.create("swiss", ["Ana"])
    create = bot.http.create_role

    async def create_role(guild_id, **fields):
        if guild_id == server.guild.id:
            await stuck.wait()
        made = await create(guild_id, **fields)
        stuck.set()
        return made

    guild, channel, organiser = await club.simulation.add_server("Other")
    await organiser.slash(channel, "event create", name="Cup", format="swiss", first_date="2026-01-02 19:00")
    await organiser.slash(channel, "event settings", setting="player_role", value="yes")
    await club.simulation.allow(INVITED)
    await club.set(player_role="yes")
    monkeypatch.setattr(bot.http, "create_role", create_role)
    for each in (club.guild, guild):
        await club.simulation.allow(WITH_ROOMS, each)
    await asyncio.wait_for(club.simulation.pulse(), 30)
    assert server.roles() == {"League player": {"Ana"}}


async def test_near_the_cap_of_channels_some_matches_go_without(club, server):
    fillers = [
        server.backend.create_channel(club.guild.id, f"c{n}", type=ChannelType.TEXT) for n in range(486)
    ]
    await club.start("round-robin", 8, {"voice_rooms": "yes"})
    await club.cast.play()
    await club.next_date()
    assert sorted(server.busy_rooms()) == ["Match 1", "Match 2"] and len(club.posts("limit of 500")) == 1
    for each in fillers[:2]:
        server.backend.delete_channel(each.id)
    await server.settle()
    assert len(server.busy_rooms()) == 4


@pytest.mark.parametrize(
    ("route", "code", "words"),
    [
        ("roles", 30005, "limit of 250"),
        ("scheduled-events", 30038, "limit of 100"),
        ("channels", 30013, "of 500"),
    ],
)
async def test_at_a_cap_the_event_runs_on_and_staff_is_told_once(club, server, route, code, words):
    club.env.inject_error("POST", f"/guilds/*/{route}", status=400, code=code, times=None)
    await club.start("swiss", 4, EVERYTHING)
    await club.cast.play()
    await club.next_date()
    assert (await club.event()).round == 2 and len(club.posts(words)) == 1


async def test_what_people_made_under_the_same_names_is_left_alone(club, server):
    room = server.backend.create_channel(club.guild.id, "Match 1", type=ChannelType.VOICE)
    category = server.backend.create_channel(club.guild.id, "League", type=ChannelType.CATEGORY)
    club.guild.create_role("League player")
    await club.start("swiss", 4, EVERYTHING)
    await club.staff_sure("event cancel")
    assert (server.channels(), server.categories()) == ([room], [category]) and not room.overwrites
    assert server.roles() == {"League player": set()}
