"""Reading the file of `/event import`."""

import io
import json
import zipfile
from contextlib import asynccontextmanager

import pytest

from cli.demo.cast import names
from league.access.actors import Member
from league.actions.events import creating, imports
from league.actions.players import signup
from league.files.archive import model, zips
from league.service import Request
from league.workers.pool import WorkerFailed
from tests.support.club import labels, text
from tests.support.playing import boards, evening, exported, play, sign_up, who_in


async def test_an_upload_and_a_draw_do_not_wait_for_each_other(club, workers):
    await sign_up(club, "swiss", 4)
    async with workers.light.turn, workers.heavy.turn:
        assert "This adds 1 player" in text(await club.staff("event import", file=("a.txt", b"Zed")))
    async with workers.uploads.turn:
        await club.staff("round next")
        assert len(await boards(club)) == 2


async def test_a_file_that_hangs_its_worker_gets_an_answer(club, workers, monkeypatch):
    async def hang(*_):
        raise WorkerFailed

    await sign_up(club, "swiss", 0)
    monkeypatch.setattr(workers.uploads, "run", hang)
    assert "could not finish reading" in text(await club.staff("event import", file=("a.txt", b"Zed")))


async def test_an_event_json_without_a_result_of_its_finished_stage_gets_no_preview(club):
    await evening(club, "swiss", 4, {"cut": 2}, rounds=1)
    await play(club)
    await club.staff("round next")
    saved = json.loads((await exported(club))["event.json"])
    saved["stages"][0]["groups"][0]["matches"][0]["result"] = None
    reply = await club.staff("event import", file=("event.json", json.dumps(saved).encode()))
    assert "in stage 1, round 1 is over, but one of its matches has no result" in text(reply)
    assert not labels(reply)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


async def played(club):
    await evening(club, "round-robin", 8)
    await play(club)
    return await exported(club)


async def test_an_export_that_had_to_be_zipped_imports_as_it_is(club, monkeypatch, without_workers):
    plain, before = await played(club), await club.snapshot()
    monkeypatch.setattr(zips, "UPLOAD_LIMIT", len(plain["event.json"]))
    reply = await club.staff("event export")
    assert "/event import takes export.zip" in text(reply)
    data = await reply.response.attachments[0].read()
    assert zipfile.ZipFile(io.BytesIO(data)).read("matches.csv") == plain["matches.csv"]
    await club.staff_sure("event cancel")
    await club.import_file("export.zip", data)
    assert await club.snapshot() == before


async def test_an_export_never_holds_an_event_that_import_would_refuse(club, monkeypatch, without_workers):
    plain = await played(club)
    monkeypatch.setattr(zips, "UPLOAD_LIMIT", len(plain["event.json"]))
    monkeypatch.setattr(zips, "MAX_UNPACKED", len(plain["event.json"]) - 1)
    reply = await club.staff("event export")
    assert "left out event.json" in text(reply) and "cannot be imported" in text(reply)
    names = zipfile.ZipFile(io.BytesIO(await reply.response.attachments[0].read())).namelist()
    assert "standings.csv" in names and "event.json" not in names


async def test_past_the_limit_on_matches_the_standings_are_still_exported(club, monkeypatch, without_workers):
    plain = await played(club)
    monkeypatch.setattr(model, "MAX_MATCHES", 27)
    assert "left out matches.csv and event.json" in text(await club.staff("event export"))
    files = await exported(club)
    assert files["standings.csv"] == plain["standings.csv"] and "event.json" not in files


@pytest.mark.more
async def test_a_zip_as_people_make_it_is_read_or_its_fault_is_named(club):
    saved = (await played(club))["event.json"]
    whole = zipped({"event.json": saved})
    for data, words in (
        (zipped({"export/event.json": saved, "__MACOSX/export/._event.json": b"\0"}), "This creates League"),
        (zipped({"Event (1).JSON": saved}), "This creates League"),
        (zipped({"a/event.json": saved, "b/event.json": saved}), "holds 2 events"),
        (zipped({"event.json": saved}, zipfile.ZIP_BZIP2), "plain zip format"),
        (zipped({"standings.csv": b"rank"}), "has no event.json"),
        (whole[:100] + bytes(50) + whole[150:], "damaged"),
        (whole[:-200], "damaged"),
        (zipped({"event.json": bytes(zips.MAX_UNPACKED + 1)}), "limit of 256 MB"),
    ):
        assert words in text(await club.staff("event import", file=("export.zip", data)))


async def test_an_event_that_is_created_during_an_import_keeps_its_own_rows(club, workers, monkeypatch):
    saved, before = (await played(club))["event.json"], await club.tables()
    service, staff = club.simulation.service, Member(club.guild.id, 1, "", club.channel.id, True)
    upload, in_steps = await imports.read(service, saved), workers.writing.in_steps

    @asynccontextmanager
    async def overtaken(*job):
        async with in_steps(*job) as step:
            made = await creating.create(service, staff, creating.NewEvent("League (2)", "swiss", None, {}))
            await signup.join(Request(service, staff, made), "Zed", None)
            yield step

    monkeypatch.setattr(workers.writing, "in_steps", overtaken)
    assert "Imported League (3)" in str(await imports.import_event(service, staff, upload))
    assert "Zed" in text(await club.staff("standings", event="League (2)"))
    copy = await club.staff("standings", event="League (3)")
    assert list(*before.values()) == who_in(text(copy))


async def test_a_roster_is_previewed_and_then_imported_whole(club):
    await club.create("swiss", ["Ana"])
    file = f"Entries\r\nPlayer Name;ELO;Discord ID\r\nAna;1500;\r\nZoë;1800;{club.member('Zoe').id}\r\nOld Tom;;\r\n"
    preview = await club.staff("event import", file=("entries.csv", file.encode("cp1252")))
    assert "adds 2 players" in text(preview)
    assert list(await club.statuses()) == ["Ana"]
    await club.tap(club.organiser, preview, "Import")
    assert list(await club.statuses()) == ["Ana", "Zoë", "Old Tom"]
    assert "already in" in text(await club.say("Zoe", "join"))
    pasted = await club.submit(club.organiser, await club.staff("event import"), Players="1. Kim\n2. Lee")
    await club.tap(club.organiser, pasted, "Import")
    assert len(await club.statuses()) == 5


async def test_a_player_imported_by_mention_gets_their_name_before_the_draw(club):
    await club.create(players=["Ana"])
    pasted = await club.submit(
        club.organiser, await club.staff("event import"), Players=club.member("Kim").mention
    )
    await club.tap(club.organiser, pasted, "Import")
    await club.next_date()
    assert await club.seated() == {"Ana", "Kim"}


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", b"name,discord id\nKim,9.12E+17\n", "9.12E+17"),
        ("a.csv", b"x" * (2 * 2**20 + 1), "limit of 2 MB"),
        ("event.json", b'{"version": 99}', "newer Roundkeeper"),
        ("event.json", b'{"version": 1, "name"', "not a whole JSON"),
        ("event.json", b'{"version": 1}', "at name"),
    ],
    ids=["rounded id", "too large", "newer", "cut off", "incomplete"],
)
async def test_a_bad_file_is_refused_with_the_cause(club, name, data, cause):
    await club.create(players=0)
    reply = await club.staff("event import", file=(name, data))
    assert cause in text(reply)
    assert not labels(reply)


async def test_an_event_json_imports_beside_its_original_but_not_once_it_is_broken(club):
    await club.start()
    (file,) = [
        each
        for each in (await club.staff("event export")).response.attachments
        if each.filename == "event.json"
    ]
    preview = await club.staff("event import", file=("event.json", await file.read()))
    assert "Imported League (2)" in text(await club.tap(club.organiser, preview, "Import"))
    saved = json.loads(await file.read()) | {"name": "Copy"}
    saved["stages"][0]["groups"][0]["matches"][0]["seats"][0] = 999
    preview = await club.staff("event import", file=("event.json", json.dumps(saved).encode()))
    assert "does not hang together" in text(preview)
    assert "Copy" not in club.dump()


async def test_a_roster_past_the_formats_limit_imports_nobody(club):
    await club.create("round-robin", 0)
    preview = await club.staff("event import", file=("a.txt", "\n".join(names(65)).encode()))
    assert "64 players at most" in text(preview) and not labels(preview)
    assert await club.statuses() == {}
