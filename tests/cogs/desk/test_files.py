"""Answers through /event import and /event export, and what goes to VEKN."""

import csv
import io
import json

import pytest

from tests.support.club import labels, text
from tests.support.decks import LACKEY
from tests.support.playing import NAMES, choose_seats, exported, reimport, rows_of, table_result
from tests.support.spreadsheets import archon, as_csv, as_workbook

HEADING = ["Nickname", "VEKN id", "Real name", "Decklist"]


async def sanctioned(club):
    assert "is ready" in text(await club.staff("event create", name="Open", like="vtes-sanctioned"))


async def asking(club, *labels, kind="line", seen_by="staff", **options):
    questions = [
        {"key": key, "label": label, "kind": kind, "required": False, "seen_by": seen_by}
        for key, label in enumerate(labels, 1)
    ]
    await club.create("swiss", 0, first_date=None, **options)
    await reimport(
        club, lambda data: json.dumps(json.loads(data) | {"version": 5, "questions": questions}).encode()
    )


async def preview(club, rows):
    return await club.staff("event import", file=("list", rows if isinstance(rows, bytes) else as_csv(rows)))


async def bring(club, rows):
    shown = await preview(club, rows)
    words = text(shown)
    assert "Staff imported" in text(await club.tap(club.organiser, shown, "Import"))
    return words


async def stored(club):
    players = json.loads((await exported(club))["event.json"])["players"]
    return {
        p["name"]: [each["text"] for each in sorted(p.get("answers", ()), key=lambda a: a["question"])]
        for p in players
    }


@pytest.mark.parametrize("as_xlsx", [False, True])
async def test_answers_stay_text_and_come_back_exactly_whatever_their_question_is_called(club, as_xlsx):
    questions = ("Name", "Rating", "Team", "Discord id", "Status")
    await asking(club, *questions, kind="long")
    answers = {
        "Ana": ["=1+1", "007", "1/2", "912345678901234567", "TRUE"],
        "Bo": ["Mar 5", "'tis", "-3", "@all", "'007"],
        "Cy": ["Nickname", "Elo", "Discord", "First name", "Last name"],
        "Di": ['```\n"a", b;\n\nname,rating\n```', "x" * 10_000, "y" * 10_000, "left", "Total"],
    }
    typed = [
        [name, *(f"'{cell}" if cell == "'007" else cell for cell in own)] for name, own in answers.items()
    ]
    await bring(club, [["name", *(f"answer: {each}" for each in questions)], *typed])
    assert await stored(club) == answers
    roster = (await exported(club))["roster.csv"]
    rows = list(csv.reader(io.StringIO(roster.decode("utf-8-sig"))))
    assert [row[4:] for row in rows[1:3]] == [
        [f"'{cell}" for cell in answers[name]] for name in ("Ana", "Bo")
    ]
    await club.staff_sure("undo")
    assert await stored(club) == {}
    assert "Ignored “status”." in await bring(club, as_workbook({"A": rows}) if as_xlsx else roster)
    assert await stored(club) == answers
    assert (await exported(club))["roster.csv"] == roster
    assert "Everyone on that list is already in" in text(await preview(club, roster))


async def test_an_event_without_questions_keeps_its_columns_and_takes_vekns_files_as_plain_rosters(club):
    await club.create("vtes", 0)
    assert "Everybody will see" not in await bring(club, archon([("Ana", "Alpha", "Paris", 1000001)]))
    await bring(club, b"1,Bo,Beta,,1000002,3,\r\n")
    assert rows_of((await exported(club))["roster.csv"]) == [
        {"name": name, "rating": "", "discord_id": "", "status": "active"}
        for name in ("Ana Alpha", "Bo Beta")
    ]
    assert "VEKN" not in (reply := text(await club.staff("event export")))
    assert "private" not in reply


async def test_the_preview_says_what_becomes_public_and_what_is_lacking(club):
    await sanctioned(club)
    shown = await bring(club, archon([("Mary Ann", "Lee", "Paris", 1000001), ("Bo", "Beta", "Lyon", None)]))
    assert "Everybody will see the names from “Player First Name” and “Player Last Name”" in shown
    assert "That makes “Real name” public" in shown
    assert "“VEKN id” from “V:EKN Num.”" in shown
    assert "Ignored “Player Num.”." in shown
    assert "1 on the list has no answer to “VEKN id”" in shown
    assert "2 on the list have no answer to “Decklist”" in shown
    assert await stored(club) == {
        "Mary Ann Lee": ["1000001", "Lee, Mary Ann", "Paris"],
        "Bo Beta": ["Bo Beta", "Lyon"],
    }


async def test_an_import_mends_answers_in_private_and_can_be_undone(club):
    await sanctioned(club)
    await bring(club, [HEADING, ["ana", 1000001, "Ana Alfa"], ["bo", 1000002], ["cy", 1000003]])
    before = await stored(club)
    shown = await bring(
        club, [HEADING, ["Somebody", 1000001, "Ana Alpha"], ["BO", "", "Bo Beta"], ["cy", 1000003]]
    )
    assert "This adds 0 players. It gives answers to ana and bo, who had signed up." in shown
    assert "It replaces the answer to “Real name” of ana." in shown
    assert "left as they are: cy." in shown
    assert await stored(club) == {
        "ana": ["1000001", "Ana Alpha"],
        "bo": ["1000002", "Bo Beta"],
        "cy": ["1000003"],
    }
    seen = [shown, text(await club.staff("event log")), *map(text, club.posts())]
    assert "answers for 2 people" in seen[1]
    seen.append(text(await club.staff_sure("undo")))
    assert not [each for each in seen for secret in ("Alfa", "Alpha", "Beta", "100000") if secret in each]
    assert await stored(club) == before


async def test_two_people_never_get_one_vekn_id_but_two_ids_can_be_swapped(club):
    await sanctioned(club)
    ana, heading = club.member("ana").id, ["Name", "VEKN id", "Discord id"]
    await bring(club, [heading, ["ana", 1000001, f"<@{ana}>"], ["bo", 1000002]])
    for rows, cause in (
        ([["cy", 1000003], ["bo", 1000001]], "Row 3: bo is given the VEKN id that ana has"),
        ([["cy", 1000001, f"<@{ana + 1}>"]], "Row 2: cy is given the VEKN id that ana has"),
        ([["bo"], ["Bo Beta", 1000002]], "Rows 2 and 3: these are all bo"),
    ):
        refused = await preview(club, [heading, *rows])
        assert cause in text(refused)
        assert not labels(refused)
    await bring(club, [heading, ["ana", 1000002], ["bo", 1000001]])
    assert await stored(club) == {"ana": ["1000002"], "bo": ["1000001"]}


async def test_a_preview_is_shown_again_once_the_answers_that_it_replaces_have_changed(club):
    await sanctioned(club)
    await bring(club, b"ana")
    await bring(club, b"Nickname,Real name\nana,Ana Alpha")
    shown = await preview(club, b"Nickname,Real name\nana,Ana Beta")
    await club.staff_sure("undo")
    again = text(await club.tap(club.organiser, shown, "Import"))
    assert "has changed since you were asked" in again
    assert "replaces" not in again


async def test_members_of_teams_have_answers(club):
    await asking(club, "Team", "Handle", seen_by="public", settings={"team_size": 2})
    rows = [
        ["Name", "Team", "answer: Team", "Handle"],
        ["Ana", "Owls", "Ajax", "a1"],
        ["Bo", "Owls", "", "b2"],
    ]
    assert "Everybody can see the answers to “Team” and “Handle”" in await bring(club, rows)
    await bring(club, [rows[0], ["Bo", "Owls", "PSV"]])
    roster = rows_of((await exported(club))["roster.csv"])
    assert [(row["team"], row["answer: Team"], row["answer: Handle"]) for row in roster] == [
        ("Owls", "Ajax", "'a1"),
        ("Owls", "PSV", "'b2"),
    ]
    assert "private" not in text(await club.staff("event export"))


async def test_a_sanctioned_event_from_its_roster_to_its_report(club):
    await sanctioned(club)
    await club.set(rounds=2)
    rows = [
        [name, 1000000 + n, f"{name} Real", LACKEY, f"<@{club.member(name).id}>"]
        for n, name in enumerate(NAMES[:5])
    ]
    rows[4][1] = ""
    await bring(club, [[*HEADING, "Discord id"], *rows])
    assert "come once the event is finished" in text(await club.staff("event export"))
    assert "vekn-report.txt" not in await exported(club)
    for sweeper in ("Alba", "Alba", "Brix"):
        await club.staff_sure("round next")
        await choose_seats(club)
        offers = await club.organiser.autocomplete(club.channel, "result set", "match", "")
        await table_result(club, (await club.games())[0].names, {sweeper: 5}, offers[0]["value"])
    if (await club.event()).status == "live":
        await club.staff_sure("round next")
    reply, files = text(await club.staff("event export")), await exported(club)
    # With five players the bonuses are 17 and 6, and those who share the last four places get 30 TP.
    winner = "3¤1§Brix§Real§§1000001§0§0.0§5.0§60§"
    assert files["vekn-report.txt"].decode().startswith(winner)
    assert "§50§2§Alba§Real§§1000000§2§10.0§0.0§120§0§67§" in files["vekn-report.txt"].decode()
    assert "\nJanuary 1st 2026\n2R+F\n5 players\nBrix Real\n" in files["winners-deck.txt"].decode()
    assert "no VEKN id for Esme" in reply
    assert "hold private answers" in reply
    assert not [post for post in club.posts() if "Real" in text(post).replace("Real name", "")]
    await club.tap(club.organiser, await preview(club, files["event.json"]), "Import")
    assert (await club.event()).status == "finished"
    copy = await club.staff("event export", event=f"#{(await club.event()).id}")
    again = {each.filename: await each.read() for each in copy.response.attachments}
    assert again["vekn-report.txt"] == files["vekn-report.txt"]


async def test_a_member_who_was_imported_twice_keeps_the_answers_of_both_entries(club):
    await asking(club, "Club", "Town", settings={"team_size": 2})
    await bring(club, b"Name,Club,Town\nAna,Owls,\nAnna,Larks,Lyon")
    await club.staff_sure("player merge", player="Ana", other="Anna")
    assert await stored(club) == {"Ana": ["Larks", "Lyon"]}


async def test_a_final_without_a_result_gives_no_winners_deck(club):
    await sanctioned(club)
    await club.set(rounds=1)
    await bring(
        club, [HEADING, *([name, 1000001 + n, f"{name} X", LACKEY] for n, name in enumerate(NAMES[:5]))]
    )
    await club.staff("round next")
    await table_result(club, NAMES[:5], {NAMES[0]: 5})
    await club.staff("round next")
    await club.staff_sure("event finish")
    reply = await club.staff("event export")
    assert "since the final has no result" in text(reply)
    assert "winners-deck.txt" not in [each.filename for each in reply.response.attachments]
