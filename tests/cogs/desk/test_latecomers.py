"""/player seat."""

import re
from datetime import timedelta

import pytest

from bot.permissions import FOR_THREADS, INVITED
from tests.support.club import SIMCORD_WANTS, labels, stamp, text
from tests.support.playing import (
    NAMES,
    be_away,
    boards,
    byes,
    evening,
    everyone,
    exported,
    play,
    reimport,
    rule,
    sheet,
    sign_up,
    table_result,
    trf_players,
    weekly,
    wins,
)
from tests.support.teams import boards_of, found, team_event

STAFF_PACE = {"pace": "staff"}


async def seat(club, player, **options):
    return text(await club.staff("player seat", player=player, **options))


async def arrive(club, name, **options):
    await club.say(name, "join")
    return await seat(club, name, **options)


async def try_undo(club):
    """Returns the question or the refusal."""
    question = await club.staff("undo")
    asked = text(question)
    if labels(question):
        await club.tap(club.organiser, question, labels(question)[0])
    return asked


async def why(club, name):
    return text(await club.say(name, "why"))


def round_post(club, number=1):
    return text(club.posts(f"· Round {number}")[0])


async def test_a_latecomer_plays_the_bye_and_the_bye_is_no_longer_had(club):
    await evening(club, "swiss", 5, STAFF_PACE | {"late_entry_byes": 1}, rounds=3)
    before = await club.games()
    await club.say("Finn", "join")
    assert (await club.points())["Finn"] == 0.5 and (await club.points())["Esme"] == 1
    reply = await seat(club, "Finn")
    assert "Staff seated Finn in round 1. Match 3: " in reply and "Esme no longer has the bye." in reply
    assert club.pinged(club.posts("Staff seated Finn")[0]) == {"Esme", "Finn"}
    *same, new = await club.games()
    assert same == before and set(new.names) == {"Esme", "Finn"}
    assert f"3. {' vs '.join(new.names)}" in round_post(club) and "Bye" not in round_post(club)
    assert (await club.points())["Finn"] == (await club.points())["Esme"] == 0
    assert "in place of that bye" in await why(club, "Esme")
    assert f"You have {['White', 'Black'][new.names.index('Finn')]}" in await why(club, "Finn")
    await club.simulation.restart()
    await play(club)
    assert trf_players(await exported(club))["Esme"].endswith(" 1")
    await club.staff("player drop", player="Finn")
    await club.staff("player adjust", player="Esme", points="-3", reason="So as to be last")
    await club.staff("round next")
    assert await byes(club) == ["Esme"]


@pytest.mark.parametrize("system", ["uschess", "fide"])
async def test_somebody_who_was_away_gets_the_side_that_is_due_and_their_half_point_bye_back(club, system):
    await evening(club, "swiss", 6, STAFF_PACE | {"system": system}, rounds=4)
    white = (await boards(club))[0][0]
    await be_away(club, white, 2)
    await play(club)
    await club.staff("round next")
    (bye,) = await byes(club)
    assert bye in [pair[1] for pair in await boards(club, round=1)]
    reply = await seat(club, white)
    assert f"{white} no longer has a half-point bye." in reply
    assert (await boards(club))[-1] == [bye, white]
    assert "Half-point" not in round_post(club, 2) and not club.posts("gave notice")
    await play(club)
    await be_away(club, white, 3)
    await club.staff("round next")
    assert f"Half-point bye: {white}" in round_post(club, 3)


async def test_a_rematch_is_called_one(club):
    await evening(club, "feeder", 3, STAFF_PACE)
    ((a, b),) = await boards(club)
    await play(club)
    await club.say("Dov", "join")
    await be_away(club, a, 2)
    await club.staff("round draft")
    await club.staff("round bye", player=b)
    await club.tap(club.organiser, await club.staff("round draft"), "Publish")
    assert await byes(club) == [b]
    assert "This is a rematch." in await seat(club, a)
    assert "This is a rematch." in await why(club, b)


async def test_two_latecomers_meet_only_when_staff_says_so_and_games_stay_first(club):
    await sign_up(club, "swiss", 6, rounds=3)
    for name in ("Alba", "Brix"):
        await be_away(club, name, 1)
    await club.staff("round next")
    refused = await arrive(club, "Gaia")
    assert "has a bye in round 1. If Alba or Brix is there too, choose them as the match" in refused
    offered = await club.organiser.autocomplete(club.channel, "player seat", "match", "", player="Gaia")
    assert [each["name"] for each in offered] == ["Alba · has no match", "Brix · has no match"]
    before = await club.snapshot()
    assert "Match 3" in await seat(club, "Gaia", match=offered[1]["name"])
    assert [(m.number, m.kind) for m in await club.matches()][2:] == [(3, "game"), (4, "half-bye")]
    await club.undo()
    assert await club.snapshot() == before
    await seat(club, "Gaia", match="Alba")
    await reimport(club)
    await arrive(club, "Hugo", match="Brix")
    assert re.findall(r"^(\d)\. ", "\n".join(await sheet(club)), re.M) == ["1", "2", "3", "4"]
    await reimport(club)
    assert len(await boards(club)) == 4


async def test_a_short_vtes_table_takes_a_fifth_and_an_old_form_is_stale(club):
    await evening(club, "vtes", 9, STAFF_PACE | {"round_minutes": 120})
    full, short = await club.games()
    form = await club.say(short.names[0], "report")
    await club.wait(minutes=5)
    assert "Table 2: " in await arrive(club, "Joss")
    same, joined = await club.games()
    assert same == full and joined.names == [*short.names, "Joss"] and joined.timer_at == short.timer_at
    assert club.pinged(club.posts("Staff seated Joss")[0]) == set(joined.names)
    assert "5. Joss" in round_post(club)
    assert "You have seat 5 at a table of 5." in await why(club, "Joss")
    assert "here after the draw. You have seat 1 at a table of 5. Before that:" in await why(
        club, short.names[0]
    )
    stale = await club.submit(short.names[0], form, **{short.names[0]: 4})
    assert "players of this match have changed" in text(stale)
    assert "No table of round 1 has a free seat" in await arrive(club, "Kira")
    await club.staff("player drop", player="Kira")
    for table in await boards(club):
        await table_result(club, table, {table[-1]: 5})
    assert (await club.points())["Joss"] == 1
    first = await boards(club)
    await club.staff("round next")
    second = await boards(club)
    assert sorted(everyone(second)) == NAMES[:10]
    rings = [{(t[at - 1], t[at]) for t in tables for at in range(5)} for tables in (first, second)]
    assert not rings[0] & rings[1]


async def test_a_stored_plan_for_the_same_field_is_not_used_after_a_sit_out_was_seated(club):
    await evening(club, "vtes", 6, STAFF_PACE, rounds=2)
    (table,) = await boards(club)
    await seat(club, min(set(NAMES[:6]) - set(table)))
    games = []
    while (await club.event()).stage == 1 and (
        open_tables := [m for m in await club.games() if not m.result]
    ):
        games += open_tables[0].names
        await table_result(
            club, open_tables[0].names, {open_tables[0].names[0]: len(open_tables[0].names)}, "table 1"
        )
        await club.staff("round next")
    assert all(games.count(name) >= 2 for name in NAMES[:6])


async def test_whoever_missed_the_check_in_is_seated_and_is_in_the_draw_after_a_void(club):
    await sign_up(club, "pods", 8, {"check_in": "round"})
    await club.staff("round next")
    for name in NAMES[:7]:
        await club.staff("player check-in", player=name)
    await club.staff("round next")
    assert "Not playing: Hugo" in round_post(club)
    offered = await club.organiser.autocomplete(club.channel, "player seat", "match", "", player="Hugo")
    assert [each["name"][:8] for each in offered] == ["Table 2:"]
    await seat(club, "Hugo", match=offered[0]["value"])
    assert "Not playing" not in round_post(club)
    assert "Round 1 goes back to: Hugo sits out." in await try_undo(club)
    assert "Not playing: Hugo" in round_post(club)
    await seat(club, "Hugo", match=offered[0]["name"])
    await club.staff_sure("round void")
    assert "No round is open" in await seat(club, "Hugo")
    await club.staff("round next")
    assert await club.seated() == set(NAMES[:8])


async def test_a_table_that_is_full_has_reported_or_is_settled_is_refused(club):
    await evening(club, "pods", 10, STAFF_PACE)
    _, second, third = await boards(club)
    await club.say("Kira", "join")
    await club.submit(
        second[0], await club.say(second[0], "report"), **{n: p for p, n in enumerate(second, 1)}
    )
    await table_result(club, third, {name: place for place, name in enumerate(third, 1)})
    before = await club.snapshot()
    for match, words in (
        ("table 1", "That table is full."),
        (second[1], "That table has reported"),
        ("3", "That table has its result"),
        ("table 9", "Round 1 has no match 9."),
        ("Kira", "choose somebody other than Kira"),
        ("Nobody", "No player here is called"),
    ):
        assert words in await seat(club, "Kira", match=match)
    assert "Kira can play from the next round" in await seat(club, "Kira")
    assert await club.snapshot() == before


async def test_who_cannot_be_seated_is_told_what_to_do(club):
    await sign_up(club, "swiss", 3, STAFF_PACE, rounds=2)
    assert "No round is open for Alba" in await seat(club, "Alba")
    await club.staff("round next")
    assert "needs /join, or staff's /player add" in await seat(club, "Dov")
    assert "Alba already has a match in round 1." in await seat(club, "Alba")
    assert "seat a latecomer against them" in await seat(club, "Cleo")
    await club.say("Dov", "join")
    assert "Only staff" in text(await club.say("Dov", "player seat", player="Dov"))
    assert "has its two players" in await seat(club, "Dov", match="Alba")
    await club.staff("player drop", player="Dov")
    assert "/player restore" in await seat(club, "Dov")
    await club.staff("player restore", player="Dov")
    await play(club)
    assert "It is too late to join round 1. Dov waits for the next draw." in await seat(club, "Dov")


@pytest.mark.parametrize(
    ("format", "words"),
    [
        ("round-robin", "Every fixture is set from the start"),
        ("knockout", "The results decide who plays"),
        ("double-elimination", "/player replace"),
        ("ladder", "/challenge"),
    ],
)
async def test_formats_without_a_draw_say_why_not(club, format, words):
    await club.start(format, 5)
    assert words in await seat(club, "Ana") and words in await seat(club, "Stranger")


async def test_in_a_conference_only_the_feeder_has_a_place(club):
    await weekly(club, "conference", 13, {"league_size": 3})
    assert "Every fixture is set" in await seat(club, "Alba")
    await club.say("Orla", "join")
    assert "is in another group" in await arrive(club, "Nils", match="Alba")
    assert "Staff seated Nils" in await seat(club, "Nils", match="Orla")


async def test_in_a_league_it_has_the_rounds_deadline(club):
    await weekly(club, "feeder", 3)
    await club.wait(days=5)
    deadline = (await club.event()).next_at
    assert f"The deadline is that of the round, {stamp(deadline)}." in await arrive(club, "Dov")
    await club.next_date()
    assert (await club.event()).round == 2 and (await club.games(1))[-1].result.places == (0, 0)


async def test_a_new_game_has_its_own_timer_and_time_to_show_up(club):
    await evening(club, "swiss", 3, {"round_minutes": 50, "show_up_minutes": 10}, rounds=2)
    await club.wait(minutes=8)
    reply = await arrive(club, "Dov")
    assert (
        f"Time is called {stamp(club.env.now() + timedelta(minutes=50), 'R')}" in reply
        and "I'm here" in reply
    )
    await club.tap("Dov", club.posts("Staff seated Dov")[0], "I'm here")
    await club.wait(minutes=9)
    assert not (await club.games())[-1].result
    await club.wait(minutes=1)
    assert (await club.points())["Dov"] == 1 and (await club.points())["Cleo"] == 0


@pytest.mark.parametrize(("format", "size", "threads"), [("swiss", 3, 2), ("pods", 3, 1)])
async def test_the_latecomer_is_in_the_thread_of_their_match(club, format, size, threads):
    await club.simulation.allow(INVITED | FOR_THREADS | SIMCORD_WANTS)
    await weekly(club, format, size, {"threads": "yes"})
    await arrive(club, "Dov")
    assert len(club.channel.threads) == threads
    thread = club.env.backend.get_channel(max(each.id for each in club.channel.threads))
    assert club.member("Dov").id in thread.thread_members


@pytest.mark.parametrize(("format", "size"), [("swiss", 5), ("pods", 7)])
async def test_it_is_undone_until_it_has_been_played(club, format, size):
    await evening(club, format, size, STAFF_PACE)
    await club.say("Hugo", "join")
    before, posted = await club.snapshot(), round_post(club)
    await seat(club, "Hugo")
    players = set((await boards(club))[-1])
    await club.undo()
    assert await club.snapshot() == before and round_post(club) == posted
    assert club.pinged(club.posts("Staff undid this")[0]) == players
    await seat(club, "Hugo")
    form = await club.say("Hugo", "report")
    if form.modal:
        await club.submit("Hugo", form, **{name: place for place, name in enumerate(players, 1)})
    else:
        await club.tap("Hugo", form, "I won")
    assert "cannot be undone" in await try_undo(club)


async def test_a_latecomer_who_is_dropped_forfeits_like_anybody(club):
    await evening(club, "swiss", 3, STAFF_PACE, rounds=2)
    await arrive(club, "Dov")
    await club.staff("player drop", player="Dov")
    await wins(club, "Alba")
    await club.staff_sure("round next")
    late = (await club.games(1))[-1]
    assert dict(zip(late.names, late.result.places, strict=True)) == {"Cleo": 1, "Dov": 0}


async def test_a_team_gets_its_boards_once_it_is_complete(club):
    await team_event(club, "swiss", 2, 3, {"boards": 2})
    await club.next_date()
    await found(club, "Wolf", 1)
    assert "once it is complete" in await seat(club, "Wolfs")
    await found(club, "Bear", 2)
    assert "Kings no longer has the bye" in await seat(club, "Bears")
    assert club.pinged(club.posts("Staff seated Bears")[0]) == {"King1", "King2", "Bear1", "Bear2"}
    assert [set(b.names) for b in await boards_of(club, "Bears")] == [{"King1", "Bear1"}, {"King2", "Bear2"}]
    await club.undo()
    assert await byes(club) == [] and "Bye: Kings" in round_post(club) and "Bear1" not in round_post(club)
    await seat(club, "Bears")
    await club.report("Bear1")
    assert "cannot be undone" in await try_undo(club)


async def test_a_judge_seats_and_penalises_others_but_not_at_their_own_table(club):
    role = club.guild.create_role("Judges")
    club.players["Alba"] = club.guild.add_member(club.env.create_user("Alba"), roles=[role])
    await evening(club, "pods", 6)
    await club.staff("event staff", judges=role)
    own, other = sorted(await boards(club), key=lambda table: "Alba" not in table)
    await club.say("Gaia", "join")
    assert "cannot rule on their own" in text(
        await club.say("Alba", "player seat", player="Gaia", match=own[0])
    )
    assert "Staff seated Gaia" in text(await club.say("Alba", "player seat", player="Gaia", match=other[0]))
    penalty = {"points": "-1", "reason": "Late", "column": "wins"}
    assert "Gaia's outright wins" in text(await club.say("Alba", "player adjust", player="Gaia", **penalty))
    assert "cannot rule on their own" in text(
        await club.say("Alba", "player adjust", player="Alba", **penalty)
    )


async def test_a_large_event_seats_in_a_worker(club, all_large):
    await evening(club, "swiss", 3)
    assert "Staff seated Dov" in await arrive(club, "Dov")
    await rule(club, "R1 Dov", "Dov won")
    assert (await club.points())["Dov"] == 1
