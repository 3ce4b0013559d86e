"""One person is one player, and the one that was meant."""

import discord
import pytest

from league.access.actors import Member
from league.actions.events import creating, ending
from league.service import Request
from tests.support.club import raw, text
from tests.support.playing import NAMES, points, reimport, rule, sign_up, weekly


async def listed(club, format="swiss"):
    await club.create(format, 0, first_date=None)
    await club.import_file("a.txt", b"Alba\nBrix\nCleo\nDov")


@pytest.mark.parametrize("begun", [False, True])
async def test_a_member_who_is_on_the_list_is_linked_once_staff_confirms(club, begun):
    await listed(club, "knockout")
    if begun:
        await club.staff("round next")
    await club.tap("Brix", await club.say("Brix", "join"), "That is me")
    (request,) = club.posts("says that they are Brix")
    assert club.pinged(request) == {"Organiser"}
    assert "Only staff" in text(await club.tap("Brix", request, "Confirm"))
    await club.simulation.restart()
    await club.tap(club.organiser, request, "Confirm")
    assert club.pinged(club.posts("has confirmed")[0]) == {"Brix"} and not club.posts("says that they are")
    assert "already in" in text(await club.say("Brix", "join")) and len(await club.statuses()) == 4
    await club.staff_sure("undo")
    assert "You are not in" in text(await club.say("Brix", "me"))


async def test_staff_is_told_of_a_namesake_too(club):
    await listed(club)
    assert "/player edit" in text(await club.staff("player add", member=club.member("Brix")))


async def test_two_entries_are_merged_before_the_start_and_that_can_be_undone(club):
    await listed(club)
    await club.tap("Brix", await club.say("Brix", "join", rating=1700), "I am somebody else")
    assert "/player merge" in text(await club.staff("player edit", player="Brix", member=club.member("Brix")))
    before = await club.statuses()
    await club.staff("player merge", player="Brix", other="Brix (2)")
    assert list(await club.statuses()) == NAMES[:4] and "· Brix\n" in text(await club.say("Brix", "me"))
    await club.staff_sure("undo")
    assert await club.statuses() == before and "Brix (2)" in text(await club.say("Brix", "me"))


async def test_a_merge_adds_up_the_results_of_different_rounds(club):
    await listed(club)
    await club.staff("round next")
    await rule(club, "R1 Brix", "Brix won")
    await club.staff("player drop", player="Brix")
    await club.say("Tove", "join")
    await club.staff_sure("round next")
    await rule(club, "R2 Tove", "Tove won")
    await club.staff("player merge", player="Brix", other="Tove")
    assert (await club.statuses())["Brix"] == "active"
    await club.staff_sure("undo")
    assert (await points(club))["Tove"] == 1
    await club.staff("player merge", player="Brix", other="Tove")
    await reimport(club)
    assert await points(club) == {"Brix": 2, "Alba": 0, "Cleo": 0, "Dov": 0}


async def test_a_merge_reaches_the_open_match_and_the_reasons_of_its_draw(club):
    await listed(club)
    await club.staff("round next")
    await club.staff("player drop", player="Brix")
    for name in ("Tove", "Sami"):
        await club.say(name, "join")
    await club.staff("player drop", player="Dov")
    await club.staff_sure("round next")
    other = await club.opponent("Tove")
    await club.staff("player merge", player="Brix", other="Tove")
    (notice,) = club.posts("merged two entries of Brix")
    assert other in text(notice) and "Tove" in club.pinged(notice)
    assert "Brix is your natural opponent" in text(await club.staff("why", player=other))


async def test_an_event_can_be_imported_after_a_merge_with_somebody_whom_a_draw_named(club):
    await listed(club, "vtes")
    for name in NAMES[4:7]:
        await club.staff("player add", name=name)
    await club.staff("round next")
    resting = min(set(NAMES[:7]) - await club.seated())
    await club.staff("player add", name="Tove")
    await club.staff("player drop", player=resting)
    await club.cast.play()
    await club.staff_sure("round next")
    await club.staff("player merge", player="Tove", other=resting)
    assert resting not in await club.statuses()
    await reimport(club)


async def test_a_merge_puts_nobody_in_two_leagues(club):
    await club.create("conference", 0, {"league_size": 3})
    for place, name in enumerate(NAMES[:8]):
        await club.staff("player add", name=name, rating=2000 - place)
    await club.next_date()
    assert "keeps its results" in text(await club.staff("player merge", player="Alba", other="Hugo"))
    await reimport(club)


async def test_two_entries_that_sit_in_one_round_become_one_player_from_the_next(club):
    await listed(club)
    await club.tap("Brix", await club.say("Brix", "join"), "I am somebody else")
    await club.staff("round next")
    assert "/round void" in text(await club.staff("player merge", player="Brix", other="Brix (2)"))
    await club.staff_sure("round void")
    await club.staff("round next")
    assert await club.seated() == set(NAMES[:4]) and "Round 1" in text(await club.say("Brix", "me"))


async def test_two_people_with_accounts_are_not_merged(club):
    await sign_up(club, "swiss", 4)
    assert "two people" in text(await club.staff("player merge", player="Alba", other="Brix"))


async def test_a_name_like_a_pick_means_that_player_and_the_pick_still_means_the_other(club):
    await club.start(players=["Ana", "Bo", "Cy", "#1"])
    (pick,) = await club.organiser.autocomplete(club.channel, "player drop", "player", "Ana")
    assert "#1" in text(await club.staff("result set", match="#1")) and "Ana" not in text(
        await club.staff("result set", match="#1")
    )
    await club.staff("player disqualify", player="#1")
    await club.staff("player drop", player=pick["value"])
    assert await club.statuses() == {"Ana": "dropped", "Bo": "active", "Cy": "active", "#1": "disqualified"}


async def test_an_event_named_like_a_pick_is_that_event(club):
    await club.create(name="First", players=0)
    await club.create(name="#1", players=0)
    assert "You are in #1" in text(await club.say("Ana", "join", event="#1"))


async def test_staff_can_set_a_table_whose_player_has_an_invisible_mark_in_their_name(club):
    await club.start("vtes", ["Ana \u200f K", "Bo", "Cy", "Di", "Ed"])
    form = await club.staff("result set", match="Bo")
    lines = "\n".join(f"{line}0.5" for line in form.modal["components"][0]["component"]["value"].split("\n"))
    assert "Staff set" in text(await club.organiser.submit_modal(form, {"lines": lines}))
    assert "already in" in text(await club.staff("player add", name="ana\u200d k"))


async def test_two_live_events_cannot_get_one_name_by_renaming_or_by_undo(club):
    await club.create(name="A", players=0)
    await club.create(name="B", players=0)
    assert "already running" in text(await club.staff("event settings", setting="name", value="a", event="B"))
    await club.staff_sure("event cancel", event="A")
    await club.create(name="A", players=0)
    assert "already running" in text(await club.staff("undo", event="A (cancelled)"))


async def test_undo_does_not_bring_back_a_name_that_has_been_taken(club):
    await listed(club)
    await club.staff("player edit", player="Brix", name="Bee")
    await club.say("Brix", "join")
    assert "cannot be undone" in text(await club.staff("undo"))


async def test_a_submitted_label_names_its_event(club):
    await club.create(name="Cup A", players=["Ann", "Bo"])
    await club.create(name="Cup B", players=["Ann", "Bo"])
    offers = await club.organiser.autocomplete(club.channel, "player drop", "player", "Ann")
    assert "Staff dropped Ann" in text(await club.staff("player drop", player="Cup A · Ann"))
    assert "Cup A · Ann" in [offer["name"] for offer in offers]
    assert (await club.statuses())["Ann"] == "active"


async def test_an_event_in_a_hidden_channel_is_not_there_for_outsiders(club):
    sees = discord.PermissionOverwrite(view_channel=True)
    rules = {club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    rules |= dict.fromkeys((club.organiser, club.guild.roles["Roundkeeper"], club.member("Alba")), sees)
    secret = club.guild.create_text_channel("secret", overwrites=rules)
    await club.env.settle()
    await club.organiser.slash(secret, "event create", name="Mods only", format="feeder")
    for command, options in (
        ("join", {}),
        ("standings", {"event": "#1"}),
        ("pairings", {"event": "Mods"}),
        ("help", {}),
    ):
        assert "Mods only" not in text(await club.say("Tove", command, **options))
    assert not await club.member("Tove").autocomplete(club.channel, "join", "event", "")
    assert "You are in Mods only" in text(await club.say("Alba", "join"))


async def test_deleting_ones_data_lifts_no_ban_and_leaves_staff_its_undo(club):
    await weekly(club, "feeder", 4)
    await club.staff("player edit", player="Alba", name="Alba Secret", rating=1987)
    await club.staff("player disqualify", player="Alba")
    await club.delete_data("Alba")
    assert "You were disqualified" in text(await club.say("Alba", "join"))
    assert not [each for each in ("Alba", "1987,", str(club.member("Alba").id)) if each in club.dump()]
    assert "Staff undid" in text(await club.staff_sure("undo"))
    assert (await club.statuses())["Deleted player"] == "left"
    assert "You are in" in text(await club.say("Alba", "join"))


async def test_a_ban_outlasts_deleted_data_and_an_import(club):
    await weekly(club, "feeder", 4)
    await club.staff("player disqualify", player="Alba")
    await club.delete_data("Alba")
    await reimport(club)
    assert "You were disqualified" in text(await club.say("Alba", "join"))


async def test_deleting_ones_data_takes_a_request_for_a_link_along(club):
    await listed(club)
    await club.tap("Brix", await club.say("Brix", "join"), "That is me")
    await club.delete_data("Brix")
    assert str(club.member("Brix").id) not in club.dump()


async def test_an_old_event_can_still_be_found(club):
    await club.start(name="Grand Final")
    await club.staff_sure("event finish")
    service, staff = club.simulation.service, Member(club.guild.id, 1, "Staff", club.channel.id, True)
    for number in range(201):
        event = await creating.create(service, staff, creating.NewEvent(f"Blitz {number}", "swiss", None, {}))
        await ending.end(Request(service, staff, event), "finished", "0.0")
    (offer,) = await club.organiser.autocomplete(club.channel, "standings", "event", "Grand")
    for typed in ("Grand Final", offer["value"], offer["name"]):
        assert "Grand Final · Standings" in text(await club.staff("standings", event=typed))


async def test_a_typed_token_stays_text(club):
    await club.start(score="Goals")
    other = await club.opponent("Ana")
    reply = await club.submit("Ana", await club.say("Ana", "report"), **{"Ana": "⟦@&1⟧ {n}", other: 0})
    assert "“[@&1] {n}” is not a number" in text(reply)
    assert "<@&1>" not in raw(reply)
