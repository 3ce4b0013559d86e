"""Reading the file of `/event import`."""

import json

from league.workers import WorkerFailed
from tests.club import labels, text
from tests.evening import boards, evening, exported, play, sign_up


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
