"""A large event is worked on in other processes, and must behave as a small one does."""

import asyncio
import os

import pytest

from engine.errors import Refusal
from league import service
from league.access.actors import Member, System
from league.scope import Scope
from league.service import Request
from league.workers.pool import WorkerFailed
from tests.stress import dying
from tests.support.club import WITH_ROUNDS, labels, text
from tests.support.playing import evening, sign_up


async def request_of(club, actor=None):
    event = await club.event()
    return Request(club.simulation.service, actor or System(event.guild_id), event.id)


async def crowd(club, format, players, **options):
    await club.create(format, ["Alba"], first_date=None, **options)
    roster = "\n".join(f"Player {n}" for n in range(players - 1)).encode()
    await club.import_file("a.txt", roster)


async def answers(club):
    asked = [await club.say("Alba", command) for command in ("me", "standings", "pairings", "why")]
    asked += [await club.staff(command) for command in ("event panel", "event log", "undo", "round next")]
    return [(text(each), labels(each)) for each in asked]


@pytest.mark.parametrize("format", WITH_ROUNDS)
async def test_a_worker_gives_the_same_answers(club, format, request):
    await evening(club, format, 8)
    small = await answers(club)
    request.getfixturevalue("all_large")
    assert await answers(club) == small


@pytest.mark.parametrize("format", ["feeder", "conference"])
@pytest.mark.more
async def test_the_bots_own_process_never_ranks_a_large_event(club, format, monkeypatch):
    await crowd(club, format, service.LARGE_FIELD + 2)
    loaded, load = [], Scope.load

    async def noting(scope, groups, **options):
        loaded.append(await load(scope, groups, **options))
        return loaded[-1]

    monkeypatch.setattr(Scope, "load", noting)
    assert "If it began now" in text(await club.staff("event layout"))
    assert "Round 1 opened" in text(await club.staff("round next"))
    await club.report("Alba")
    await answers(club)
    assert "Round 2 opened" in text(await club.staff_sure("round next"))
    assert "Staff undid" in text(await club.staff_sure("undo"))
    assert not loaded


async def test_a_form_does_not_wait_for_a_worker(club, workers):
    await crowd(club, "feeder", service.LARGE_FIELD + 2)
    await club.staff("round next")
    for _ in range(workers.reading.most):
        await workers.reading.turn.acquire()
    assert "I won" in labels(await club.say("Alba", "report"))


async def test_a_large_event_in_a_hidden_channel_stays_hidden(club, all_large):
    await evening(club, "swiss", 4)
    stranger = Member(club.guild.id, 999, sees=lambda channel: False)
    request = await request_of(club, stranger)
    for attempt in (request.read(Scope.groups), request.change(Scope.groups)):
        with pytest.raises(Refusal, match="cannot see"):
            await attempt


async def test_a_seasons_fixtures_are_undone_from_a_small_journal(club):
    await crowd(club, "conference", 200, league_size=32)
    await club.staff("round next")
    ((fixtures,),), ((journal,),) = (
        club.sql("SELECT count(*) FROM matches"),
        club.sql("SELECT max(length(changes)) FROM audit"),
    )
    assert fixtures > 2_500 and journal < 60 * fixtures
    ((second,),) = club.sql("SELECT count(*) FROM matches WHERE round = 2")
    question = await club.staff("undo")
    assert f"Round 2 loses {second} matches" in text(question)
    await club.tap(club.organiser, question, "Undo it")
    assert club.sql("SELECT count(*) FROM matches") == [(0,)]


async def test_the_start_is_not_undone_once_a_later_fixture_has_a_report(club):
    await evening(club, "round-robin", 4)
    await club.report("Alba", round=3)
    assert "cannot be undone" in text(await club.staff("undo"))
    assert club.sql("SELECT count(*) FROM matches") == [(6,)]


async def test_a_worker_that_dies_in_its_transaction_has_saved_nothing(club, all_large):
    await sign_up(club, "swiss", 2)
    with pytest.raises(WorkerFailed):
        await (await request_of(club)).change(dying.rename_and_die)
    assert (await club.event()).name == "League"
    assert "You are in" in text(await club.say("Cleo", "join"))


async def test_a_worker_that_dies_after_its_commit_is_not_called_unsaved_or_run_again(club, all_large):
    await sign_up(club, "swiss", 2)
    with pytest.raises(Refusal, match="That was saved"):
        await (await request_of(club)).change(dying.rename_and_die_in_the_answer)
    assert (await club.event()).name == "League!"


async def test_a_slow_draw_holds_up_no_other_servers(club, tmp_path):
    await sign_up(club, "swiss", 4)
    own, go = await request_of(club), tmp_path / "go"
    slow = [asyncio.create_task(own.draw(True, dying.wait_for, go)) for _ in range(8)]
    other = Request(own.service, System(club.guild.id + 1), 0)
    try:
        async with asyncio.timeout(60):
            assert await other.draw(True, os.getpid)
        assert not any(each.done() for each in slow)
    finally:
        go.touch()
        await asyncio.gather(*slow)
