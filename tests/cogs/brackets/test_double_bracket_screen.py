"""The Bracket screen of a double elimination. Seeds follow the alphabet."""

from types import SimpleNamespace

import pytest

from bot.rendering.markup import length, markup
from bot.rendering.message import DESCRIPTION_LIMIT
from bot.screens.bracket import _double
from engine.limits import MAX_NAME, MAX_SCORE
from pictures.double_parts import parts
from tests.pictures.doubles import double_tree
from tests.support.club import labels, text
from tests.support.playing import evening, wins


async def opened(club, name):
    return await club.tap(name, await club.say(name, "standings"), "Bracket")


@pytest.mark.pictures
async def test_a_small_bracket_shows_both_sides_at_once_and_no_byes(club):
    await evening(club, "double-elimination", 3)
    assert "Double elimination: League" in club.posts("· Round 1")[0].attachments[0].description
    await wins(club, "Brix")
    shown = await opened(club, "Cleo")
    assert (
        "Winners' side\nWinners' semi-final 2: Brix vs Cleo\nWinners' final: Alba vs Brix\n"
        "Losers' side\nLosers' final: the loser of Winners' final vs Cleo\nFinals\nNot reached yet."
    ) in text(shown)
    assert labels(shown) == ["My path", "Standings"]


async def test_a_larger_one_opens_at_the_readers_side_and_leads_to_the_others(club):
    await evening(club, "double-elimination", 16)
    await wins(club, "Alba")
    loser = (
        text(await club.tap("Alba", await opened(club, "Alba"), "My path")).split("Alba vs ")[1].split()[0]
    )
    shown = await opened(club, loser)
    assert f"Losers' top 16, match 1: {loser} vs the loser of Winners' last 16, match 2" in text(shown)
    assert labels(shown) == ["Previous", "Next", "Winners' side", "Finals", "My path", "Standings"]
    shown = await club.tap(loser, shown, "Winners' side")
    assert f"Winners' last 16, match 1: Alba vs {loser}" in text(shown)
    shown = await club.tap(loser, shown, "Finals")
    assert "Winners' quarter-final 1: Alba vs the winner of Winners' last 16, match 2" in text(shown)
    shown = await club.tap(loser, await club.tap(loser, shown, "Losers' side"), "My path")
    assert [line.split(":")[0] for line in text(shown).splitlines() if " vs " in line] == [
        "Winners' last 16, match 1",
        "Losers' top 16, match 1",
    ]
    assert "Losers' side" in text(await club.tap(loser, shown, "Bracket"))


@pytest.mark.parametrize("players", [16, 128])
def test_every_page_fits_with_the_longest_names_and_no_two_buttons_are_alike(players):
    tree, names = double_tree(players, best=MAX_SCORE), dict.fromkeys(range(1, players + 1), "*" * MAX_NAME)
    found = SimpleNamespace(event=SimpleNamespace(id=1, name="Cup"), group_id=1, title="")
    for page in range(-6, len(parts(tree)) + 1):
        screen = _double(found, tree, 1, page)
        assert 0 < length("\n".join(markup(line, names) for line in screen.lines)) <= DESCRIPTION_LIMIT
        assert len({button.id for button in screen.buttons}) == len(screen.buttons)
