"""A sanctioned VTES event from sign-up to VEKN's report. The expected figures come from the results entered."""

import math
from collections import defaultdict
from fractions import Fraction
from random import Random

import pytest

from bot.permissions import WITH_ROOMS
from cli.demo.cast import names
from tests.support.club import text
from tests.support.decks import deck
from tests.support.desk import appoint, join, send
from tests.support.playing import choose_seats, exported

HALF = Fraction(1, 2)
OUTCOMES = {
    4: [(4, 0, 0, 0), (1, 0, 3, 0), (1 + HALF, 0, HALF, HALF), (HALF,) * 4],
    5: [(5, 0, 0, 0, 0), (3, 0, 0, 0, 2), (1 + HALF, 0, 1 + HALF, 0, HALF), (HALF,) * 5],
}
PLAYERS = [name.replace(" ", "").replace(".", "") for name in names(23)]
IDS = {name: str(1_000_100 + n) for n, name in enumerate(PLAYERS)}


def answers_of(name):
    return {
        "VEKN id": IDS[name],
        "Real name": f"Real{name} van Surname",
        "Decklist": deck(name=f"Card of {name}"),
    }


def table_figures(vps):
    """GW and TP, by section 3.7 of VEKN's tournament rules."""
    awards, order = [60, 48, 36, 24, 12] if len(vps) == 5 else [60, 48, 24, 12], sorted(vps.values())[::-1]
    for name, vp in vps.items():
        shared = [award for award, other in zip(awards, order, strict=True) if other == vp]
        yield name, int(vp >= 2 and vp == order[0] and len(shared) == 1), Fraction(sum(shared), len(shared))


async def play(club, table, dice):
    """One player reports and another confirms."""
    outcome, turn = dice.choice(OUTCOMES[len(table)]), dice.randrange(len(table))
    vps = dict(zip(table, (*outcome[turn:], *outcome[:turn]), strict=True))
    form = await club.say(table[0], "report")
    await club.submit(table[0], form, **{name: float(vp) for name, vp in vps.items()})
    assert "Confirmed" in text(await club.answer(table[1]))
    return vps


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.more
async def test_twenty_three_players_from_sign_up_to_the_report(club, seed):
    dice, (*on_time, late) = Random(seed), PLAYERS
    await club.simulation.allow(WITH_ROOMS)
    await club.staff("event create", name="Praxis", like="vtes-sanctioned")
    await appoint(club, "Judy", "Jules")
    await club.set(voice_rooms="yes")
    short = await join(club, on_time[0], answers_of(on_time[0]) | {"Decklist": deck(library=59)})
    assert "The library has 59 cards" in text(short)
    for name in on_time:
        assert "You are in" in text(await join(club, name, answers_of(name)))
    totals = defaultdict(lambda: [0, 0, 0])

    for number in (1, 2, 3):
        await club.staff("round next")
        if number == 1:
            before = [match.names for match in await club.games()]
            await join(club, late, answers_of(late))
            assert "seated" in text(await club.say("Judy", "player seat", player=late))
            assert [[n for n in match.names if n != late] for match in await club.games()] == before
            await club.simulation.pulse()
            assert "Your voice room: <#" in text(await club.say(late, "me"))
        tables = [match.names for match in await club.games()]
        if number == 1:
            slow, cheat = tables[0][0], tables[1][0]
            await club.answer(tables[0][1], "Call a judge")
            desk = await club.tap("Judy", club.posts("called a judge")[0], "Take the call (judges)")
            form = await club.choose("Judy", desk, slow)
            await send(club, "Judy", form, {"What do you give?": ["warning"], "Reason": "Stalling"})
        if number == 2:
            await club.answer(slow, "Call a judge")
            assert "Stalling" in text(
                await club.tap("Jules", club.posts("called a judge")[0], "Take the call (judges)")
            )
            await club.say("Jules", "player adjust", player=slow, points="-0.5", column="VP", reason="Again")
            totals[slow][1] -= HALF
        for table in tables:
            vps = await play(club, table, dice)
            for name, gw, tp in table_figures(vps):
                totals[name] = [a + b for a, b in zip(totals[name], (gw, vps[name], tp), strict=True)]
        if number == 2:
            await club.say("Jules", "player disqualify", player=cheat, reason="Marked cards")
            await club.simulation.restart()
    assert not club.posts("called a judge") and len(totals) == 23

    await club.staff("round next")
    await choose_seats(club)
    (final,) = await club.games()
    rest = sorted(totals.keys() - {*final.names, cheat}, key=totals.get, reverse=True)
    assert min(totals[name] for name in final.names) >= totals[rest[0]] and cheat not in final.names
    form = await club.say(final.names[0], "report")
    in_final = dict(zip(final.names, (3, 0, 0, 0, 2), strict=True))
    await club.submit(final.names[0], form, **in_final)
    await club.answer(final.names[1])
    await club.staff_sure("round next")
    files = await exported(club)

    head, body = files["vekn-report.txt"].decode().split("¤")
    *fields, end = body.split("§")
    rows = {fields[at + 1].removeprefix("Real"): fields[at : at + 11] for at in range(0, len(fields), 11)}
    assert (head, end, len(rows)) == ("4", "", 23) and next(iter(rows)) == final.names[0]
    weight, level_with_fifth = math.log(23**2) / math.log(15) - 1, min(totals[name] for name in final.names)
    for name, (rank, _, last, city, number, *figures, toss, rating) in rows.items():
        (gw, vp, tp), final_vp = totals[name], in_final.get(name, 0)
        due = 5 + 4 * (vp + final_vp) + 8 * gw
        ranks = [6 + sum(totals[other] > totals[name] for other in rest)]
        if name == cheat:
            ranks, gw, vp, tp, due = [23], 0, 0, 0, 0
        elif name == final.names[0]:
            ranks, due = [1], due + 8 + round(90 * weight)
        elif name in in_final:
            ranks, due = [2], due + round(30 * weight)
        elif totals[name] == level_with_fifth:
            # The toss has parted them.
            ranks = range(6, 6 + sum(totals[other] == level_with_fifth for other in rest))
        assert int(rank) in ranks and (last, city, number) == ("van Surname", "", IDS[name])
        assert (*map(Fraction, figures), int(rating)) == (gw, vp, final_vp, tp, due), name
        tied = (
            name != cheat
            and totals[name] >= level_with_fifth
            and sum(totals[n] == totals[name] for n in totals if n != cheat) > 1
        )
        assert bool(int(toss)) == tied, name
    winners_deck = files["winners-deck.txt"].decode()
    assert f"Card of {final.names[0]}" in winners_deck and "3R+F\n23 players" in winners_deck

    shown = [*map(text, club.posts()), text(await club.staff("event log")), files["standings.csv"].decode()]
    assert not any(word in each for each in shown for word in ("Surname", "Real", "Card of", "Stalling"))
    await club.import_file("event.json", files["event.json"])
    assert (await exported(club))["vekn-report.txt"] == files["vekn-report.txt"]
