"""Standings that explain themselves, and the ways from them to other stages and to one's own part."""

import re
from types import SimpleNamespace

import pytest

from bot.rendering.markup import length, markup
from bot.rendering.message import DESCRIPTION_LIMIT
from bot.screens import columns
from engine.formats.swiss.format import Swiss
from engine.formats.swiss.settings import TIEBREAKS, SwissSettings
from engine.limits import MAX_NAME, MAX_ROUNDS
from engine.model import Entrant, Group, Match, Result
from league.views.standings import Explained, StandingsView
from tests.support.club import labels, text
from tests.support.playing import boards, evening, explanation, rule, table_result, who_in

EXPLAIN = "How it is counted"


async def favourites_win(club, rounds):
    for number in range(1, rounds + 1):
        for pair in await boards(club):
            await rule(club, f"R{number} {pair[0]}", f"{min(pair)} won")
        if (await club.event()).round == number and (await club.event()).status == "live":
            await club.staff("round next")


def rows(shown):
    return re.findall(r"^\d+\. .*", text(shown), re.M)


async def test_a_player_reads_their_own_sums_and_goes_back(club):
    await evening(club, "swiss", 4, rounds=2)
    await favourites_win(club, 2)
    table = await club.say("Alba", "standings")
    assert labels(table)[0] == EXPLAIN
    shown = await club.tap("Alba", table, EXPLAIN)
    assert "Solkoff: 2 (Solk)\nThe opponents' points added up.\n1 (Cleo) + 1 (Brix) = 2" in text(shown)
    assert "1 (Brix) = 1\nLeft out: 1 (Cleo)." in text(shown)
    assert "parted by the lot drawn at sign-up" in text(shown)
    assert rows(await club.tap("Alba", shown, "Standings"))[0] == "1. Alba (you) · 2 Pts · 2–0–0"


async def test_a_row_has_only_the_tie_break_that_parts_it_from_a_neighbour(club):
    await evening(club, "swiss", 4, rounds=2)
    await favourites_win(club, 2)
    assert rows(await club.staff("standings")) == [
        "1. Alba · 2 Pts · 2–0–0",
        "2. Brix · 1 Pt · 1–0–1 · Cumulative 2",
        "3. Cleo · 1 Pt · 1–0–1 · Cumulative 1",
        "4. Dov · 0 Pts · 0–0–2",
    ]


async def test_the_name_of_a_score_needs_no_plural(club):
    await evening(club, "round-robin", 2, score="Goals", settings={"win_points": 1, "loss_points": 1})
    await club.submit(club.organiser, await club.staff("result set", match="R1"), Alba=1, Brix=0)
    assert rows(await club.staff("standings"))[0] == "1. Alba · 1 Pt · 1–0–0 · Goals 1"


@pytest.mark.parametrize(
    "format", ["swiss", "round-robin", "feeder", "conference", "pods", "vtes", "knockout"]
)
async def test_an_onlooker_gets_the_sums_of_the_leader(club, format):
    await evening(club, format, 8)
    await club.cast.play()
    leader = who_in(text(await club.say("Tove", "standings")))[0]
    assert f"the sums are those of {leader}" in (words := await explanation(club, "Tove"))
    assert re.search(r"\) = \d", words)


async def test_a_bye_in_a_round_that_nobody_played_is_not_in_the_final_sum(club):
    await evening(club, "feeder", 3)
    (idle,) = {"Alba", "Brix", "Cleo"}.difference(*await boards(club))
    assert "2 (1 bye) = 2" in await explanation(club, idle)
    await club.staff_sure("event finish")
    assert "Points: 0" in (words := await explanation(club, idle)) and "1 bye" not in words


async def test_an_old_button_does_not_explain_standings_that_are_hidden_now(club):
    await evening(club, "vtes", 5)
    (table,) = await boards(club)
    await table_result(club, table, {table[0]: 5})
    shown = await club.say("Alba", "standings")
    await club.set(hide_standings="yes")
    assert text(await club.tap("Alba", shown, EXPLAIN)) == "The standings are hidden until the final."


async def test_a_knockout_says_how_far_each_got(club):
    await evening(club, "knockout", 5)
    await favourites_win(club, 2)
    assert [row.split(" · ", 1)[1] for row in rows(await club.staff("standings"))] == [
        *["Still in"] * 2,
        *["Out in the semi-finals"] * 2,
        "Out in the quarter-finals",
    ]
    await rule(club, "R3 Alba", "Brix won")
    assert rows(await club.staff("standings"))[:2] == ["1. Brix · Winner", "2. Alba · Lost the final"]


async def test_nobody_is_still_in_a_knockout_that_was_ended_early(club):
    await evening(club, "knockout", 2)
    await club.staff_sure("event finish")
    assert rows(await club.staff("standings")) == ["1. Alba · Unbeaten", "2. Brix · Unbeaten"]


async def test_who_missed_the_cut_lands_on_their_own_place_and_can_go_on_and_back(club):
    await evening(club, "swiss", 4, {"cut": 2}, rounds=2)
    await favourites_win(club, 2)
    own = await club.say("Dov", "standings")
    assert rows(own)[3].startswith("4. Dov (you)")
    cut = await club.tap("Dov", own, "Top 2")
    assert rows(cut) == ["1. Alba · Still in", "2. Brix · Still in"]
    assert len(rows(await club.tap("Dov", cut, "Earlier rounds"))) == 4


async def test_an_earlier_season_opens_at_ones_own_league_and_is_settled(club):
    await club.start("conference", 12, {"league_size": 4, "break_dates": 0})
    name = list((await club.tables())["Feeder"])[-1]
    while (await club.event()).stage == 1:
        await club.cast.play()
        await club.next_date()
    now = await club.say(name, "standings")
    assert "as things stand" in text(now)
    before = await club.tap(name, now, "Season 1")
    assert "(you)" in text(before) and "▲" in text(before) and "as things stand" not in text(before)
    assert "Season 2" in labels(before)


async def test_a_large_bracket_opens_at_ones_own_part(club):
    await evening(club, "knockout", 16)
    for name, other_half in (("Alba", "Brix"), ("Brix", "Alba")):
        shown = who_in(text(await club.tap(name, await club.say(name, "standings"), "Bracket")))
        assert name in shown and other_half not in shown


async def test_a_large_crosstable_opens_at_ones_own_row(club):
    await evening(club, "round-robin", 14)
    last = who_in(text(await club.staff("standings")))[-1]
    shown = await club.tap(last, await club.say(last, "standings"), "Crosstable")
    assert rows(shown)[-1].startswith(f"14. {last} (you)") and len(rows(shown)) == 7


def test_the_longest_sums_with_the_longest_names_fit_their_pages():
    rules, entrants = Swiss(SwissSettings(tiebreaks=TIEBREAKS)), tuple(map(Entrant, range(1, MAX_ROUNDS + 2)))
    matches = tuple(Match(n, (1, n + 1), result=Result((1, 2))) for n in range(1, MAX_ROUNDS + 1))
    group = Group("swiss", entrants, matches, MAX_ROUNDS, MAX_ROUNDS)
    table, names = rules.standings(group), {entrant.id: "*" * MAX_NAME for entrant in entrants}
    found = StandingsView(SimpleNamespace(id=1, name="Cup"), 1, 1, "", "", rules, group, table, False)
    view = Explained(found, table.rows[0], True, rules.explain(group, table, 1))
    pages = {markup(columns.explained(view, page).lines[0], names) for page in range(12)}
    assert max(map(length, pages)) <= DESCRIPTION_LIMIT
    assert sum(page.count("**") for page in pages) == 2 * len(table.columns)
    assert any(f"({MAX_ROUNDS - 11} others together)" in page for page in pages)
