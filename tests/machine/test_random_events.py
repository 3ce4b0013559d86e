"""Random events keep every invariant, and the invariants catch faults that are planted in the bot."""

from collections import Counter

import pytest

from engine.formats.base import Format
from engine.formats.ladder import limits
from engine.formats.tables.seating import search
from engine.scoring.boards import Boards
from engine.scoring.duel import DuelSettings
from league import publishing, service
from league.access import admission
from league.actions import base, undo
from league.director import advance
from league.director.ladder import challenges
from league.director.matches import absences, deadlines, match_state
from league.director.rounds import closing, jobs, seats
from league.director.teams import boards, incomplete, line_ups
from league.outbox import desk, following
from league.ratings import following as ratings
from league.views import answers
from league.views.public.visit import Visit
from tests.machine import secured
from tests.machine.event import SEATING_STEPS, Breach
from tests.machine.kinds import FOR_PLAYERS, FOR_TEAMS, LADDERS, WITH_A_DESK, play


@pytest.fixture(autouse=True)
def _quick_seating(monkeypatch):
    monkeypatch.setattr(search, "MOST_STEPS", SEATING_STEPS)


@pytest.mark.parametrize("format", FOR_PLAYERS)
def test_any_event_keeps_the_invariants_and_most_reach_their_end(format, logged_errors):
    total = sum((play(format, seed) for seed in range(10)), Counter())
    assert total["winner"] > 5
    assert total["has a second stage"] >= total["second stage"] >= 0.7 * total["has a second stage"]


@pytest.mark.parametrize("format", FOR_TEAMS)
@pytest.mark.more
def test_any_event_for_teams_keeps_the_invariants(format, logged_errors):
    assert sum(play(format, seed)["winner"] for seed in range(3))


@pytest.mark.parametrize("format", LADDERS)
@pytest.mark.more
def test_any_ladder_keeps_the_invariants(format, logged_errors):
    total = sum((play(format, seed) for seed in range(4)), Counter())
    assert total["winner"] and total["matches"] > 20


@pytest.mark.parametrize("format", WITH_A_DESK)
@pytest.mark.more
def test_any_event_with_a_desk_keeps_the_invariants(format, logged_errors):
    total = sum((play(format, seed) for seed in range(3)), Counter())
    assert total["winner"] and total["calls"]


@pytest.mark.parametrize("format", secured.FORMATS)
@pytest.mark.more
def test_what_me_calls_secured_comes_true_whoever_leaves_and_comes_back(format, logged_errors):
    assert sum(play(format, seed, secured.PlayersOnly)["secured"] for seed in range(4))


async def _nothing(*_, **__):
    return False


async def _no_matches(*_):
    return set()


async def _fits(*_):
    return True


def _forgets_the_promise(match, gone):
    match.gone = tuple(seat for seat in match.seats if seat in gone)


PLANTED = {
    "a stale draw is stored": (
        jobs.DrawJob,
        "stands_for",
        lambda self, now: isinstance(now, jobs.DrawJob),
        "swiss",
    ),
    "a correction does not reach the cut": (seats, "_requalify", _nothing, "swiss"),
    "a walkover outlives the absence": (absences, "_is_lifted", _nothing, "round-robin"),
    "a promised win is taken back": (match_state, "note_gone", _forgets_the_promise, "feeder"),
    "a notice outlives its facts": (following, "lapse", _nothing, "feeder"),
    "posts do not follow the facts": (service, "follow_posts", _nothing, "pods"),
    "an old yes answers a new question": (base, "digest", lambda *_: "0", "feeder"),
    "the top seed always wins": (
        Format,
        "winners",
        lambda self, group, table: [table.rows[0].entrant],
        "vtes",
    ),
    "a no-show beats a loser": (DuelSettings, "forfeit_points", 0, "feeder"),
    "an agreed time outlives the deadline": (deadlines, "follow", _nothing, "round-robin"),
    "a round that nobody saw is forfeited": (closing, "unseen_matches", _no_matches, "feeder"),
    "a round opens in a holiday": (advance, "_keeps_holiday", _nothing, "feeder"),
    "undo hands a game to somebody else": (undo, "_players_fit", _fits, "round-robin"),
    "a stand-in does not get the board": (boards, "_reseat", _nothing, "swiss boards"),
    "the board count parts nobody": (Boards, "_lead_by_boards", lambda *_: 0, "knockout boards"),
    "a roster change rewrites who played": (line_ups, "_is_due", lambda match: True, "swiss teams"),
    "an incomplete team is drawn": (incomplete, "in_round", _no_matches, "feeder teams"),
    "a correction does not reach the ratings": (ratings, "_OF_A_GAME", ("settled_at", "id"), "ladder"),
    "two friends can farm": (limits, "may_play_again", lambda *_: None, "ladder"),
    "a challenger can pester": (limits, "may_ask_again", lambda *_: None, "ladder"),
    "a challenge outlives its players' next match": (challenges, "follow", _nothing, "ladder"),
    "an answer goes to its question's new readers": (answers, "narrower", lambda _, now: now, "swiss desk"),
    "an answer changes after the start": (answers, "are_fixed", _nothing, "swiss desk"),
    "nobody needs approval": (admission, "needs_approval", lambda *_: False, "swiss desk"),
    "a page does not follow the facts": (publishing, "_SHOWN", ("events",), "swiss"),
    "a page lacks a round": (Visit, "last_round", _nothing, "feeder"),
    "a call outlives its event": (desk, "_is_over", lambda *_, **__: False, "feeder desk"),
}


@pytest.mark.parametrize("fault", PLANTED)
def test_a_planted_fault_is_caught(fault, monkeypatch, request):
    if not request.config.getoption("--planted"):
        pytest.skip("It is slow: add --planted")
    *target, format = PLANTED[fault]
    monkeypatch.setattr(*target)
    with pytest.raises(Breach) as caught:
        for seed in range(300):
            play(format, seed)
    print(f"{fault}: seed {seed}: {str(caught.value)[:80]}")
