"""Players who leave, are dropped or come back in the middle of an event."""

from datetime import timedelta

import pytest

from tests.support.club import FIRST, WEEK, text
from tests.support.playing import (
    NAMES,
    SYSTEMS,
    boards,
    byes,
    evening,
    everyone,
    exported,
    play,
    points,
    ranking,
    rounds,
    sheet,
    sign_up,
    trf_players,
    weekly,
)


@pytest.mark.parametrize("system", SYSTEMS)
async def test_a_draw_counts_after_a_drop_and_a_restart(club, system):
    await evening(club, "swiss", 6, {"system": system})
    stays, goes = (await boards(club))[0]
    await club.report(stays, "We drew")
    await club.answer(goes)
    await club.staff("player drop", player=goes)
    await club.simulation.restart()
    await play(club)
    assert (await points(club))[stays] == (await points(club))[goes] == 0.5
    await club.next_date()
    seated = [name for pair in await boards(club) for name in pair] + await byes(club)
    assert sorted(seated) == sorted(set(NAMES[:6]) - {goes})


@pytest.mark.parametrize("format", ["swiss", "feeder", "pods", "vtes"])
async def test_nobody_is_paired_once_everybody_has_left(club, format):
    await weekly(club, format, 4, rounds=3)
    for name in NAMES[:4]:
        await club.say(name, "leave")
    await club.next_date()
    assert not club.posts("Round 2 of")
    assert club.posts("The next round cannot open")


@pytest.mark.parametrize("format", ["swiss", "knockout"])
async def test_the_round_closes_when_a_player_quits_the_server(club, format):
    await weekly(club, format, 4)
    await club.beat("Alba")
    quitter, left = next(pair for pair in await boards(club) if "Alba" not in pair)
    club.env.backend.remove_member(club.guild.id, club.member(quitter).id)
    await club.simulation.jump_to(FIRST + WEEK - timedelta(minutes=30))
    await club.next_date()
    assert (await club.event()).round == 2 and {"Alba", left} in map(set, await boards(club))


async def test_leaving_and_coming_back_earns_nothing(club):
    await evening(club, "swiss", 6, {"late_entry_byes": 2}, rounds=3)
    await play(club)
    await club.say("Finn", "leave")
    await club.next_date()
    await club.say("Finn", "join")
    await rounds(club, 1)
    assert (await points(club))["Finn"] == 0


@pytest.mark.parametrize("format", ["swiss", "knockout", "round-robin"])
async def test_both_opponents_drop(club, format):
    await evening(club, format, 8)
    gone = (await boards(club))[1]
    await club.staff("player drop", player=gone[0])
    await club.staff("player disqualify", player=gone[1])
    for pair in await boards(club):
        if pair != gone:
            await club.beat(min(pair))
    await club.wait(minutes=4)
    assert (await club.event()).round == 2
    assert [(await club.points())[name] for name in gone] == [0, 0]


async def test_an_early_drop_counts_for_nobody(club):
    await evening(club, "round-robin", 4, {"void_drops": "yes"})
    await play(club, max)
    await club.staff("player drop", player="Dov")
    await club.next_date()
    for _ in range(2):
        await play(club, max)
        await club.next_date()
    assert await points(club) == {"Cleo": 4, "Brix": 2, "Alba": 0, "Dov": 0}


async def test_a_player_dropped_by_mistake_gets_a_board_again(club):
    await evening(club, "swiss", 6)
    await play(club)
    await club.staff("player drop", player="Esme")
    await club.next_date()
    await club.staff("player restore", player="Esme")
    await club.staff_sure("round void")
    await club.staff("round next")
    assert sorted(everyone(await boards(club))) == NAMES[:6]


async def test_a_drop_after_the_draft_leaves_no_live_board(club):
    await sign_up(club, "swiss", 4)
    await club.staff("round draft")
    await club.staff("player drop", player="Cleo")
    assert "Cleo is no longer playing" in text(await club.staff("event panel")) + text(
        await club.staff("round swap", player="Brix", other="Alba")
    )
    await club.staff("round next")
    assert any("won by forfeit against Cleo" in line for line in await sheet(club))


async def test_who_withdraws_before_the_start_is_not_listed(club):
    await sign_up(club, "swiss", 5)
    await club.say("Alba", "leave")
    await club.staff("round next")
    assert "Alba" not in await ranking(club) and "Alba" not in trf_players(await exported(club))
