"""Questions at sign-up, and who sees their answers."""

import json

import pytest

from tests.support.club import boxes, filled, labels, text
from tests.support.decks import deck
from tests.support.desk import appoint, ask, change, files_of, join, my_answers, reword, send
from tests.support.playing import exported


async def three_audiences(club, players=("Ana", "Bo", "Cy", "Di")):
    await club.create("swiss", (), first_date=None)
    for label, seen_by in (("Club", "public"), ("Tag", "opponents"), ("Phone", "staff")):
        await ask(club, label, seen_by=seen_by)
    for name in players:
        await join(club, name, {label: f"{label.lower()}-of-{name}" for label in ("Club", "Tag", "Phone")})


async def seen_by(club, name):
    """Everything that the list, each page of answers and /me show them."""
    listed = await club.tap(name, club.posts("Swiss")[0], "Players")
    shown = [text(listed), text(await club.say(name, "me"))]
    for each in ("Ana", "Bo", "Cy", "Di"):
        again = await club.tap(name, club.posts("Swiss")[0], "Players")
        if each in text(again):
            shown.append(text(await club.choose(name, again, each)))
    return {word for word in " ".join(shown).split() if "-of-" in word}


async def test_an_event_without_questions_shows_nothing_of_them(club):
    await club.start("swiss")
    assert labels(club.posts("Swiss")[0]) == ["Join", "My match", "Standings"]
    assert not {"My answers", "Players", "Call a judge"} & set(labels(await club.say("Ana", "me")))
    assert json.loads((await exported(club))["event.json"])["version"] == 2


async def test_the_card_has_the_description_the_rules_and_what_joining_takes(club):
    await club.create(
        "swiss",
        0,
        {"description": "Bring **dice**.\n@everyone welcome", "rules_link": "https://example.org/r?a=1"},
    )
    await ask(club, "Game id")
    (card,) = club.posts("Bring")
    assert text(card).split("\n")[1:3] == ["Bring **dice**.", "@\u200beveryone welcome"]
    assert "Joining asks for: Game id." in text(card)
    assert "https://example.org/r?a=1" in repr(card.components)


@pytest.mark.parametrize("link", ["example.org", "javascript:alert(1)", "https://a b.org", "https://rules"])
async def test_a_link_that_discord_would_refuse_is_refused(club, link):
    await club.create("swiss", 0)
    assert "whole address" in text(await club.staff("event settings", setting="rules_link", value=link))


async def test_each_reader_sees_the_answers_that_are_for_them(club):
    await three_audiences(club)
    public = {f"club-of-{name}" for name in ("Ana", "Bo", "Cy", "Di")}
    own = {"tag-of-Ana", "phone-of-Ana"}
    assert await seen_by(club, "Ana") == public | own
    await club.staff("round next")
    opponent = await club.opponent("Ana")
    assert await seen_by(club, "Ana") == public | own | {f"tag-of-{opponent}"}
    assert f"{opponent} · Club: club-of-{opponent} · Tag: tag-of-{opponent}" in text(
        await club.say("Ana", "me")
    )
    assert await seen_by(club, "Outsider") == public
    await appoint(club, "Judy", "Ana")
    assert await seen_by(club, "Judy") == public | {each.replace("club", "tag") for each in public}
    assert await seen_by(club, "Ana") == public | own | {f"tag-of-{opponent}"}
    assert "phone-of-Bo" not in text(await club.say("Judy", "player show", player="Bo"))
    assert "phone-of-Bo" in text(await club.staff("player show", player="Bo"))
    await club.beat("Ana")
    await club.say("Ana", "leave")
    assert (await seen_by(club, "Ana")) - own == public - {"club-of-Ana"}
    everywhere = [*map(text, club.posts()), text(await club.staff("event log"))]
    assert not any("-of-" in each for each in everywhere)


async def test_opening_a_question_to_more_readers_leaves_earlier_answers_as_they_were(club):
    await three_audiences(club)
    assert "stay as private as they were" in text(await reword(club, "Phone", seen_by="public"))
    form = await club.tap(club.organiser, await club.staff("player show", player="Cy"), "Change answers")
    await send(club, club.organiser, form, {"Club": "club-of-nobody"})
    form = await club.tap("Bo", await my_answers(club, "Bo"), "Change answers")
    assert list(filled(form)) == ["Club", "Tag"]
    await send(club, "Bo", form, {"Phone": "phone-of-Bo"})
    assert {each for each in await seen_by(club, "Outsider") if "phone" in each} == {"phone-of-Bo"}


async def test_an_undo_does_not_publish_what_was_answered_in_private(club):
    await three_audiences(club)
    await reword(club, "Club", seen_by="staff")
    await change(club, "Ana", {"Club": "secret-of-Ana"})
    await club.staff_sure("undo")
    listed = text(await club.tap("Bo", club.posts("Swiss")[0], "Players"))
    assert "club-of-Cy" in listed and "secret" not in listed


async def test_a_form_that_was_opened_before_its_readers_changed_is_not_taken(club):
    await three_audiences(club, players=())
    form = await club.say("Ana", "join")
    await reword(club, "Phone", seen_by="public")
    refused = await send(club, "Ana", form, {"Club": "a", "Tag": "b", "Phone": "c"})
    assert "changed the questions" in text(refused) and await club.statuses() == {}
    again = await club.tap("Ana", refused, "Try again")
    assert filled(again) == {"Club": "a", "Tag": "b", "Phone": "c"}
    assert again.modal["components"][2]["description"] == "Everybody sees it."


async def test_an_answer_past_its_limit_is_refused_and_what_was_typed_is_kept(club):
    await three_audiences(club, players=())
    typed = {"Club": "x" * 101, "Tag": "y" * 100, "Phone": " "}
    refused = await join(club, "Ana", typed, rating=1800)
    assert "“Club” takes 100 characters at most, and this has 101." in text(refused)
    assert "An answer is needed for: Phone." in text(refused) and "yyy" not in text(refused)
    assert await club.statuses() == {}
    again = await club.tap("Ana", refused, "Try again")
    assert filled(again) == typed
    assert "You are in League" in text(await send(club, "Ana", again, {"Club": "x", "Phone": "1"}))
    assert json.loads((await exported(club))["event.json"])["players"][0]["rating"] == 1800


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
async def test_a_long_answer_can_be_a_file(club, encoding):
    await club.create("swiss", 0)
    await ask(club, "Deck", "long")
    written = "\n".join(f"{n} Élodie's café, deuxième édition" for n in range(200))
    file = ("deck.txt", written.replace("\n", "\r\n").encode(encoding))
    assert "You are in" in text(await join(club, "Ana", {"Deck": "replaced", "Deck, as a file": file}))
    # No box can hold it, and leaving that empty keeps it.
    assert "Nothing was changed." in text(await change(club, "Ana", {}))
    assert await files_of(await my_answers(club, "Ana")) == [f"{written}\n"]


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"x" * 10_001, "10,000 characters at most"),
        (b"x" * 80_001, "too large"),
        (b"\x89PNG\0\0\0\x1a\xff", "not a text file"),
        (b" \n", "empty"),
    ],
    ids=["long", "huge", "picture", "empty"],
)
async def test_a_file_that_is_no_answer_is_refused_with_the_cause(club, data, why):
    await club.create("swiss", 0)
    await ask(club, "Deck", "long")
    await ask(club, "Club")
    refused = await join(club, "Ana", {"Club": "North", "Deck, as a file": ("deck.txt", data)})
    assert why in text(refused)
    again = await club.tap("Ana", refused, "Try again")
    assert filled(again) == {"Club": "North"}
    assert "You are in" in text(await send(club, "Ana", again, {"Deck": "Short"}))


async def test_with_five_questions_a_file_has_a_form_of_its_own(club):
    await club.create("swiss", 0)
    for label in "ABCD":
        await ask(club, label)
    assert "Add a question" not in labels(await ask(club, "Deck", "long"))
    refused = await join(club, "Ana", dict(zip("ABCD", "1234", strict=True)))
    form = await club.tap("Ana", refused, "Deck, as a file")
    assert "You are in" in text(await send(club, "Ana", form, {"Deck, as a file": ("d.txt", b"60 Islands")}))
    shown = await my_answers(club, "Ana")
    assert "D: 4" in text(shown) and await files_of(shown) == ["60 Islands\n"]


async def test_answers_are_fixed_once_the_first_round_opens(club):
    await three_audiences(club)
    assert "saved" in text(await change(club, "Ana", {"Tag": "second"}))
    late = await club.tap("Ana", await my_answers(club, "Ana"), "Change answers")
    await club.staff("round next")
    refused = await send(club, "Ana", late, {"Tag": "third"})
    assert "only staff can change your answers" in text(refused) and "third" in (await files_of(refused))[0]
    await club.say("Ana", "leave")
    assert "You are in" in text(await club.say("Ana", "join"))
    shown = await my_answers(club, "Ana")
    assert "Tag: second" in text(shown) and not labels(shown)
    form = await club.tap(club.organiser, await club.staff("player show", player="Ana"), "Change answers")
    await send(club, club.organiser, form, {"Tag": "by staff"})
    assert "Tag: by staff" in text(await my_answers(club, "Ana"))
    await club.staff_sure("undo")
    assert "Tag: second" in text(await my_answers(club, "Ana"))


async def test_whoever_lacks_an_answer_is_asked_for_it_and_can_give_it_after_the_start(club):
    await club.start("swiss", first_date=None)
    assert "4 who have signed up have no answer" in text(await ask(club, "Tag"))
    assert "An answer is still needed for: Tag." in text(await club.say("Ana", "me"))
    await change(club, "Ana", {"Tag": "late"})
    assert "still needed" not in text(await club.say("Ana", "me"))
    assert "Lacking an answer (3): Bo, Chidi and Dara" in text(await club.staff("event panel"))


async def test_answers_are_offered_again_but_not_to_more_readers(club):
    await three_audiences(club, players=("Ana",))
    await club.staff_sure("event cancel")
    await club.staff("event create", name="Next", like="League")
    await reword(club, "Tag", seen_by="public")
    assert filled(await club.say("Ana", "join")) == {"Club": "club-of-Ana", "Phone": "phone-of-Ana"}
    assert filled(await club.say("Bo", "join")) == {}


async def test_a_question_that_is_removed_takes_its_answers_out_of_sight_until_an_undo(club):
    await three_audiences(club)
    await reword(club, "Phone", label="")
    await ask(club, "Shoe size", seen_by="public")
    assert b"phone-of" not in (await exported(club))["event.json"]
    assert "phone-of" not in text(await club.staff("player show", player="Ana"))
    await club.staff_sure("undo")
    await club.staff_sure("undo")
    assert "Phone: phone-of-Ana" in text(await club.staff("player show", player="Ana"))


async def test_a_question_that_cannot_be_asked_is_refused(club):
    await three_audiences(club)
    assert "asks “club” already" in text(await ask(club, "club"))
    assert "1 to 45 characters" in text(await ask(club, "?" * 46))
    assert "cannot change" in text(await reword(club, "Tag", kind="long"))


async def test_two_players_cannot_have_one_vekn_id(club):
    await club.create("vtes", 0)
    await ask(club, "VEKN id", "vekn-id")
    assert "seven digits" in text(await join(club, "Ana", {"VEKN id": "12345"}))
    await join(club, "Ana", {"VEKN id": "#1000001"})
    refused = text(await join(club, "Bo", {"VEKN id": "1000001"}))
    assert "has that “VEKN id” already" in refused and "Ana" not in refused


async def test_privacy_deletes_answers_wherever_they_were_kept(club):
    await three_audiences(club)
    form = await club.tap(club.organiser, await club.staff("player show", player="Ana"), "Change answers")
    await send(club, club.organiser, form, {"Phone": "mended-of-Ana"})
    await club.staff("player warn", player="Ana", reason="rude-of-Ana")
    await reword(club, "Tag", label="")
    await club.delete_data("Ana")
    for _ in range(3):
        assert "of-Ana" not in club.dump()
        assert "Staff undid" in text(await club.staff_sure("undo"))
    assert "of-Ana" not in club.dump() and "phone-of-Bo" in club.dump()
    assert filled(await club.say("Ana", "join")) == {}


async def test_questions_and_answers_survive_a_restart_and_an_export(club):
    await three_audiences(club)
    form = await club.say("Eve", "join")
    await club.simulation.restart()
    await send(club, "Eve", form, {"Club": "c", "Tag": "t", "Phone": "p"})
    saved = (await exported(club))["event.json"]
    await club.staff_sure("event cancel")
    await club.import_file("event.json", saved)
    assert "Phone: p" in text(await my_answers(club, "Eve"))
    assert list(boxes(await club.say("Finn", "join"))) == ["Club", "Tag", "Phone"]
    before, after = json.loads(saved), json.loads((await exported(club))["event.json"])
    assert before["version"] == 5
    assert [each["answers"] for each in before["players"]] == [each["answers"] for each in after["players"]]


async def test_every_way_into_a_team_asks_the_questions(club):
    await club.create("swiss", 0, team_size="2")
    await ask(club, "Tag", seen_by="opponents")
    assert "founded Owls" in text(await join(club, "Ana", {"Tag": "a"}, team="Owls"))
    await club.say("Ana", "team", invite=club.member("Bo"))
    (invitation,) = club.posts("invites")
    first = await club.tap("Bo", invitation, "Accept")
    assert "Join League first" in text(first)
    await send(club, "Bo", await club.tap("Bo", first, "Join"), {"Tag": "b"})
    assert "Bo has joined Owls" in text(await club.tap("Bo", invitation, "Accept"))
    assert "Join League first" in text(await club.tap("Cy", await club.say("Cy", "team"), "Found a team"))
    for name in ("Cy", "Di"):
        await join(club, name, {"Tag": name.lower()})
        await club.staff("player add", member=club.member(name), team="Bats")
    await club.next_date()
    mine = text(await club.say("Bo", "me"))
    assert "Cy · Tag: cy" in mine and "Di · Tag: di" in mine and "Tag: a" not in mine


async def test_a_ladder_asks_before_the_first_game_and_answers_can_always_change(club):
    await club.create("ladder", 0, first_date=None)
    await ask(club, "Tag", seen_by="opponents")
    assert "Join League first" in text(await club.tap("Ana", club.posts("Ladder")[0], "Find a game"))
    for name in ("Ana", "Bo"):
        await join(club, name, {"Tag": "old"})
        await club.tap(name, club.posts("Ladder")[0], "Find a game")
    await change(club, "Bo", {"Tag": "new"})
    assert "Bo · Tag: new" in text(await club.say("Ana", "me"))


async def test_a_large_event_asks_and_lists_as_well(club, all_large):
    await three_audiences(club, players=("Ana", "Bo"))
    assert "Bo · Club: club-of-Bo" in text(await club.tap("Ana", club.posts("Swiss")[0], "Players"))
    assert "saved" in text(await change(club, "Ana", {"Tag": "new"}))


async def test_an_answer_can_be_for_judges_and_staff(club):
    await three_audiences(club, players=())
    await reword(club, "Phone", seen_by="judges")
    for name in ("Ana", "Bo", "Cy", "Di"):
        await join(club, name, {"Club": "c", "Tag": "t", "Phone": f"phone-of-{name}"})
    await appoint(club, "Judy", "Ana")
    await club.staff("round next")
    assert len(await seen_by(club, "Judy")) == 4 and await seen_by(club, "Ana") == {"phone-of-Ana"}


async def test_a_rating_is_kept_with_a_refused_form_whichever_way_they_come_back(club):
    await three_audiences(club, players=())
    await join(club, "Ana", {"Club": "x" * 101, "Tag": "t", "Phone": "p"}, rating=1700)
    await send(club, "Ana", await club.tap("Ana", club.posts("Swiss")[0], "Join"), {"Club": "x"})
    assert json.loads((await exported(club))["event.json"])["players"][0]["rating"] == 1700


async def test_whoever_is_linked_to_an_imported_entry_keeps_what_they_typed(club):
    await club.staff("event create", name="Open", like="vtes-sanctioned")
    listed = await club.staff("event import", file=("list.csv", b"Name,VEKN id\nBea,1000051"))
    await club.tap(club.organiser, listed, "Import")
    refused = await join(club, "bea_x", {"VEKN id": "1000051", "Real name": "Bea X", "Decklist": deck()})
    assert "ask staff to link you" in text(refused)
    await club.staff("player edit", player="Bea", member=club.member("bea_x"))
    assert "saved" in text(await send(club, "bea_x", await club.tap("bea_x", refused, "Try again")))
    assert await files_of(await my_answers(club, "bea_x")) == [f"{deck()}\n"]


async def test_a_team_that_cannot_be_had_is_refused_before_the_form(club):
    await club.create("swiss", 0, team_size="2")
    await ask(club, "Tag")
    await join(club, "Ana", {"Tag": "a"})
    assert "the name of a person here" in text(await club.say("Bo", "join", team="Ana"))


async def test_an_optional_file_that_the_form_had_no_room_for_is_offered_on_joining(club):
    await club.create("swiss", 0)
    for label in "ABCD":
        await ask(club, label, required=False)
    await ask(club, "Deck", "long", required=False)
    assert labels(await join(club, "Ana", {})) == ["Deck, as a file"]
    assert labels(await join(club, "Bo", {"Deck": "typed"})) == []
