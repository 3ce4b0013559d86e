"""Each open match has a voice room, for its players and the judges."""

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import ChannelType, OverwriteType

from tests.support import ladder, teams
from tests.support.club import WITH_ROUNDS, text
from tests.support.playing import rule
from tests.support.rooms import EVERYTHING

ROOMS = {"voice_rooms": "yes"}


def by_number(matches, word="Match"):
    return {f"{word} {match.number}": set(match.names) for match in matches}


@pytest.mark.parametrize("format", WITH_ROUNDS)
async def test_every_open_match_has_its_room_until_the_event_ends(club, server, format):
    await club.start(format, 8, EVERYTHING)
    for _ in range(3):
        playing, rooms = await server.open_matches(), server.busy_rooms()
        assert {await server.shown_for(match): set(match.names) for match in playing} == rooms
        assert len(playing) == len(rooms) and (playing or (await club.event()).round > 1)
        await club.cast.play()
        await club.next_date()
    if (await club.event()).status == "live":
        await club.staff_sure("event finish")
    assert not (server.channels() or server.categories() or server.dates())
    assert set(server.roles()) <= {"League champion"}


async def test_the_next_round_takes_the_same_rooms_without_a_new_name(club, server):
    await club.start("vtes", 9, ROOMS)
    assert server.rooms() == by_number(await club.games(), "Table")
    first, asked = [room.id for room in server.channels()], len(club.env.backend.http_requests)
    await club.cast.play()
    await club.next_date()
    assert (await club.event()).round == 2 and server.rooms() == by_number(await club.games(), "Table")
    assert [room.id for room in server.channels()] == first
    edits = [
        each.json
        for each in club.env.backend.http_requests[asked:]
        if each.path in (f"/channels/{n}" for n in first)
    ]
    assert edits and not any("name" in each for each in edits)
    assert [each.name for each in server.categories()] == ["League"]


async def test_a_room_does_not_wait_for_the_limit_on_new_names(club, server, monkeypatch):
    http = club.simulation.bot.http
    edit = http.edit_channel

    async def limited(channel_id, **changes):
        if "name" in changes:
            raise discord.RateLimited(600)
        return await edit(channel_id, **changes)

    monkeypatch.setattr(http, "edit_channel", limited)
    await club.start("round-robin", 4, ROOMS)
    await club.next_date()
    for match in await club.games():
        name = await server.shown_for(match)
        assert name.startswith(f"Match {match.number} · ") and server.rooms()[name] == set(match.names)
    monkeypatch.setattr(http, "edit_channel", edit)
    await club.next_date()
    assert server.rooms() == by_number(await club.games())


async def test_a_room_closes_with_its_result_and_opens_again_with_an_undo(club, server):
    await club.start("swiss", 4, ROOMS)
    first, second = await club.games()
    await rule(club, f"#{first.id}", f"{first.names[0]} won")
    assert server.rooms() == {"Match 1": set(), "Match 2": set(second.names)}
    assert await server.shown_for((await club.games())[0]) is None
    await club.undo()
    assert server.rooms() == by_number([first, second])


async def test_a_match_that_outlasts_its_round_keeps_its_room(club, server):
    await club.start("round-robin", 4, ROOMS)
    late = (await club.games())[0]
    await club.staff_sure("round extend", match=f"#{late.id}", until="2026-01-14 19:00")
    await club.next_date()
    first, second = await club.games(2)
    expected = {"Match 1": late, "Match 1 (2)": first, "Match 2": second}
    assert server.rooms() == {name: set(match.names) for name, match in expected.items()}


async def test_a_bracket_reuses_rooms_as_its_matches_open_one_by_one(club, server):
    await club.start("knockout", 8, ROOMS, pace="results", first_date=None)
    before = server.rooms()
    assert sorted(before) == ["Room A", "Room B", "Room C", "Room D"]
    winners = [min(before[name]) for name in ("Room C", "Room D")]
    for name in winners:
        await club.beat(name)
    await club.wait(minutes=10)
    assert server.rooms() == before | {"Room C": set(winners), "Room D": set()}


async def test_rooms_of_several_leagues_have_their_names(club, server):
    await club.start("conference", 12, ROOMS, league_size=4)
    assert {"Division 1 · Match 1", "Division 1 · Match 2", "Feeder · Match 1"} <= server.rooms().keys()
    assert len(server.busy_rooms()) == 6


async def test_the_rooms_of_a_stage_go_when_the_cut_begins(club, server):
    await club.start("swiss", 8, ROOMS, rounds=1, cut=2)
    await club.cast.play()
    await club.next_date()
    (final,) = await server.open_matches()
    assert server.rooms() == {"Room A": set(final.names)}


async def test_a_ladders_matches_take_turns_in_its_rooms(club, server):
    await ladder.open_ladder(club, ["Ana", "Bo", "Cy", "Di"], ROOMS)
    await ladder.play(club, "Ana", "Bo")
    await ladder.meet(club, "Cy", "Di")
    assert server.rooms() == {"Room A": {"Cy", "Di"}}


async def test_a_team_match_has_one_room_for_members_and_stand_ins(club, server):
    await teams.team_event(club, "round-robin", 2, 2, ROOMS | {"player_role": "yes"}, boards=2)
    await club.next_date()
    everybody = {"Rook1", "Rook2", "Pawn1", "Pawn2"}
    assert server.rooms() == {"Match 1": everybody}
    await teams.stand_in(club, "Rook", "Sam", "Rook2")
    assert server.rooms() == {"Match 1": everybody | {"Sam"}}
    assert server.roles() == {"League player": everybody | {"Sam"}}
    assert {await server.shown_for(board) for board in await teams.boards_of(club, "Rooks")} == {"Match 1"}


async def test_players_without_an_account_are_skipped(club, server):
    await club.create("swiss", ["Ana"], ROOMS)
    for name in ("Guest", "Visitor", "Caller"):
        await club.staff("player add", name=name)
    await club.next_date()
    assert list(server.rooms().values()) == [{"Ana"}]


async def test_a_room_follows_a_drop_and_a_substitute(club, server):
    await club.start("vtes", 5, ROOMS)
    dropped, replaced, *rest = (await club.games())[0].names
    await club.staff_sure("player replace", player=replaced, member=club.member("Sub"))
    assert server.rooms() == {"Table 1": {dropped, "Sub", *rest}}
    await club.staff_sure("player drop", player=dropped)
    assert server.rooms() == {"Table 1": {"Sub", *rest}}


async def test_a_room_follows_a_correction_that_changes_its_seats(club, server):
    await club.start("knockout", 4, ROOMS)
    first, second = await club.games()
    for match in (first, second):
        await club.beat(match.names[0])
    await club.next_date()
    await rule(club, f"#{first.id}", f"{first.names[1]} won")
    assert list(server.busy_rooms().values()) == [{first.names[1], second.names[0]}]


async def test_a_void_closes_the_rooms(club, server):
    await club.start("swiss", 4, ROOMS)
    await club.staff_sure("round void")
    assert server.rooms() == {"Match 1": set(), "Match 2": set()}
    await club.staff_sure("round next")
    assert server.rooms() == by_number(await club.games())


async def test_rooms_follow_the_judges_role(club, server):
    old, new = (club.guild.create_role(name) for name in ("Old judges", "New judges"))
    for name, role in (("Olga", old), ("Nina", new)):
        club.guild.add_member(club.env.create_user(name), roles=[role])
    await club.start("swiss", ["Ana", "Bo"], ROOMS)
    await club.staff("event staff", judges=old)
    assert server.rooms() == {"Match 1": {"Ana", "Bo", "Olga"}}
    await club.staff("event staff", judges=new)
    assert server.rooms() == {"Match 1": {"Ana", "Bo", "Nina"}}


async def test_what_staff_sets_for_a_role_in_a_room_stays(club, server):
    await club.start("round-robin", 4, ROOMS)
    muted, room = club.guild.create_role("Muted"), server.room("Match 1")
    theirs = Overwrite(target_id=muted.id, type=OverwriteType.ROLE, allow=0, deny=1 << 21 | 1 << 9)
    server.backend.set_overwrite(room.id, theirs)
    asked = len(server.requests())
    await club.next_date()
    assert server.rooms() == by_number(await club.games()) and theirs in room.overwrites
    # The bot lacks Video, so Discord could refuse a request that names it.
    assert ("PATCH", f"/channels/{room.id}") not in server.requests()[asked:]


async def test_a_deleted_room_comes_back_only_for_another_match(club, server):
    await club.start("round-robin", 4, ROOMS)
    server.backend.delete_channel(server.room("Match 1").id)
    await server.settle()
    await club.simulation.restart()
    await server.settle()
    assert list(server.rooms()) == ["Match 2"] and await server.shown_for((await club.games())[0]) is None
    await club.next_date()
    assert server.rooms() == by_number(await club.games())


async def test_a_category_that_holds_somebodys_channel_is_left_to_them(club, server):
    await club.start("swiss", 4, ROOMS)
    (category,) = server.categories()
    theirs = server.backend.create_channel(
        club.guild.id, "Match 1", type=ChannelType.VOICE, parent_id=category.id
    )
    assert "cancelled" in text(await club.staff_sure("event cancel"))
    assert server.channels() == [theirs] and server.categories() == [category]


async def test_more_than_fifty_rooms_take_a_second_category(club, server):
    await club.start("feeder", [f"Player{n}" for n in range(104)], ROOMS)
    assert server.rooms() == by_number(await club.games())
    sizes = {c.name: sum(room.parent_id == c.id for room in server.channels()) for c in server.categories()}
    assert sizes == {"League": 50, "League (2)": 2}
    await club.set(voice_rooms="no")
    assert server.is_bare()
