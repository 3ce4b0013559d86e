"""Making an event public, its link, and ending it."""

import re
from types import SimpleNamespace

import pytest

from cli.demo.reading import walk
from league import publishing
from tests.support.club import labels, text
from tests.support.desk import ask, give_role
from tests.support.playing import evening, exported


def card_link(club):
    buttons = walk(club.posts("League")[0].components)
    return next((each["url"] for each in buttons if each.get("label") == "Web page"), None)


async def test_an_event_is_private_until_staff_says_otherwise(club, site):
    await club.create()
    assert card_link(club) is None
    asked = await club.say("Ana", "event link")
    assert text(asked) == "League is private, so it has no web page. Staff can make it public."
    assert not labels(asked)
    made = await club.tap(club.organiser, await club.staff("event link"), "Make it public")
    site.link = text(made).splitlines()[-1]
    assert re.fullmatch(rf"{site.url}/e/[0-9a-f]{{32}}", site.link)
    assert card_link(club) == site.link == text(await club.say("Ana", "event link")).splitlines()[-1]
    assert "Ana Bo Chidi Dara" in await site.words()


async def test_turning_it_off_ends_every_page_and_on_again_gives_another_address(club, site):
    await club.start()
    first = await site.publish()
    known = await site.everything()
    await club.set(public="no")
    assert {await site.status(path) for path in known} == {404} and card_link(club) is None
    assert await site.publish() != first and await site.status() == 200
    site.link = first
    assert await site.status() == 404


async def test_an_undo_takes_the_address_away_and_gives_the_same_one_back(club, site):
    await club.create()
    link = await site.publish()
    await club.set(public="no")
    await club.undo()
    assert await site.status() == 200 and card_link(club) == link
    await club.undo()
    assert await site.status() == 404 and card_link(club) is None


async def test_the_address_outlasts_a_restart_a_new_name_and_the_end(club, site):
    await club.start()
    await site.publish()
    await club.simulation.restart()
    await club.staff("event settings", setting="name", value="Winter League")
    await club.staff_sure("event finish")
    assert (await site.data())["event"] | {"now": ""} == {
        "name": "Winter League", "format": "feeder", "status": "finished", "teams": False, "size": 4, "now": ""
    }  # fmt: skip
    await club.set(public="no")
    assert await site.status() == 404


async def test_an_old_button_keeps_the_address(club, site):
    await club.create()
    offer = await club.staff("event link")
    link = await site.publish()
    assert link in text(await club.tap(club.organiser, offer, "Make it public"))


async def test_without_an_address_for_the_host_nobody_is_given_a_link(club):
    await club.create()
    said = text(await club.staff("event settings", setting="public", value="yes"))
    assert "has set no address for web pages" in said and card_link(club) is None
    assert "has set no address" in text(await club.say("Ana", "event link"))
    for url in ("https://a.example/rk", "https://b.example"):
        await publishing.set_site(club.simulation.service.database, url)
        await club.simulation.pulse()
        assert card_link(club).startswith(f"{url}/e/")


async def test_a_copy_and_an_import_are_private(club, site):
    await evening(club, "swiss", 4, game="Chess")
    await site.publish()
    await club.set(public_ratings="yes")
    saved = (await exported(club))["event.json"]
    assert site.link[-32:].encode() not in saved
    await club.staff("event create", name="Copy", like="League")
    assert "is private" in text(await club.staff("event link", event="Copy"))
    preview = await club.staff("event import", file=("event.json", saved))
    assert "The copy is private" in text(preview)
    await club.tap(club.organiser, preview, "Import")
    event = await club.event()
    assert (event.address, event.settings["public"], event.settings["public_ratings"]) == (None, False, False)
    assert await site.status() == 200


async def test_ratings_take_manage_server_and_do_not_pass_to_another_game(club, site):
    role = club.guild.create_role("Stewards")
    await evening(club, "swiss", 4, game="Chess", staff_role=role)
    await give_role(club, "Sam", role)
    await site.publish()
    winner = await club.beat("Alba") and "Alba"
    assert "Manage Server" in text(
        await club.say("Sam", "event settings", setting="public_ratings", value="yes")
    )
    assert await site.status("ratings") == 404
    await club.set(public_ratings="yes")
    assert [row["name"] for row in (await site.data("ratings"))["rows"]] == [
        winner,
        await club.opponent(winner),
    ]
    await club.say("Sam", "event settings", setting="game", value="Go")
    assert await site.status("ratings") == 404


async def test_the_ratings_follow_the_games_of_another_event(club, site):
    await club.create("swiss", 0, name="Shown", game="Chess")
    await site.publish()
    await club.set(public_ratings="yes")
    assert (await site.data("ratings"))["rows"] == []
    await club.staff_sure("event cancel")
    await evening(club, "swiss", 4, game="Chess", name="Secret Cup")
    await site.get("ratings.json")
    await club.beat("Alba")
    assert (await site.data("ratings"))["rows"][0]["name"] == "Alba"
    assert "Secret Cup" not in await site.all_text()


@pytest.mark.parametrize("large", [False, True])
async def test_a_result_and_its_correction_and_their_undo_reach_the_pages(club, site, large, request):
    async def winners():
        matches = (await site.data("round/1"))["round"]["matches"]
        return [s["player"]["name"] for m in matches for s in m["seats"] if s["outcome"] == "win"]

    if large:
        request.getfixturevalue("all_large")
    await evening(club, "swiss", 4)
    await site.publish()
    await club.report("Alba")
    assert await winners() == [] and "Reported" in await site.words("round/1")
    await club.answer(other := await club.opponent("Alba"))
    assert await winners() == ["Alba"]
    await club.tap(club.organiser, await club.staff("result set", match="Alba"), f"{other} won")
    assert await winners() == [other]
    await club.undo()
    assert await winners() == ["Alba"]


async def test_staff_and_players_are_told_which_answers_go_on_the_web(club, site):
    async def hint():
        return (await club.say("Ana", "join")).modal["components"][0]["description"]

    await club.create(players=0)
    await ask(club, "Club", seen_by="public")
    assert await hint() == "Everybody sees it."
    made = await club.tap(club.organiser, await club.staff("event link"), "Make it public")
    assert "They also see the answers to: Club." in text(made)
    assert await hint() == "Everybody sees it, also on the web."


async def test_staff_without_manage_server_has_no_other_way_to_show_the_ratings(club, site):
    role = club.guild.create_role("Stewards")
    await club.create(game="Chess", staff_role=role)
    await give_role(club, "Sam", role)
    await site.publish()
    await club.set(public_ratings="yes", public="no")
    assert "takes Manage Server" in text(await club.say("Sam", "undo"))
    said = text(await club.say("Sam", "event settings", setting="public", value="yes"))
    site.link = text(await club.staff("event link")).splitlines()[-1]
    assert "public_ratings is no" in said and [await site.status(), await site.status("ratings")] == [
        200,
        404,
    ]


async def test_an_address_of_digits_is_not_taken_for_a_discord_id(club, site, monkeypatch):
    monkeypatch.setattr(publishing, "secrets", SimpleNamespace(token_hex=lambda _: "1" * 32))
    await club.start("knockout")
    await site.publish()
    assert {"players/1", "players/1/calendar.ics", "players/1.json"} <= set(await site.everything())
    assert "…" not in "".join(re.findall('href="[^"]*', await site.all_text()))


async def test_one_stage_alone_cannot_be_public(club, site):
    await club.create("swiss", cut=2)
    said = text(await club.staff("event settings", setting="public", value="yes", stage="2"))
    assert "is now" not in said and (await club.event()).address is None
