import pytest

from engine.errors import Invalid
from engine.messages import joined, plural, render, say
from engine.teams.size import TeamSize
from engine.teams.wording import for_teams


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (plural("{n} player", "{n} players", 1), "1 team"),
        (say("It takes {what}.", what=plural("{n} player", "{n} players", 3)), "It takes 3 teams."),
        (say("Players who are level share their place."), "Teams that are level share their place."),
        (say("Use /player add for 2 players."), "Use /player add for 2 teams."),
        (
            joined(" ", "8 players", say("{player} sits out", player="2 players")),
            "8 players 2 players sits out",
        ),
        (plural("This adds {n} player.", "This adds {n} players.", 9), "This adds 9 players."),
        (say("A player deleted their data."), "A player deleted their data."),
    ],
)
def test_entrants_are_called_teams_and_people_and_names_are_left_alone(text, said):
    assert render(for_teams(text)) == said


@pytest.mark.parametrize(
    ("typed", "size"),
    [
        ("5", (5, 5)),
        (" 5 - 7", (5, 7)),
        ("5–7", (5, 7)),
        ("1 to 3", (1, 3)),
        ("16", (16, 16)),
        ("", None),
        ("1", None),
    ],
)
def test_a_size_is_a_number_or_a_range(typed, size):
    assert TeamSize.read(typed) == size


@pytest.mark.parametrize("typed", ["17", "7-5", "0-3", "five", "5v5", "1-1", "-2", "2.5"])
def test_any_other_size_is_refused(typed):
    with pytest.raises(Invalid, match="from 2 to 16"):
        TeamSize.read(typed)
