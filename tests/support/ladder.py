"""Plays on a ladder through its commands and buttons."""

from tests.support.club import text


async def open_ladder(club, players=(), settings=None, **options):
    return await club.create("ladder", players, settings, **{"name": "Ladder", "first_date": None} | options)


def board(club):
    return club.posts("Ladder · ")[0]


async def find(club, name):
    return await club.tap(name, board(club), "Find a game")


async def challenge(club, name, other):
    return text(await club.say(name, "challenge", player=other))


async def answer(club, name, label="Accept"):
    return text(await club.tap(name, club.posts(f"challenges {name}")[-1], label))


async def meet(club, name, other):
    assert "You have challenged" in (said := await challenge(club, name, other)), said
    assert "is on" in (said := await answer(club, other)), said


async def play(club, winner, loser, label="I won"):
    await meet(club, winner, loser)
    await club.report(winner, label)
    said = text(await club.answer(loser))
    assert "Confirmed" in said, said
    return said


def listed(shown):
    """The names on a board or a list, from the top."""
    return [line.split()[1] for line in text(shown).splitlines() if line.partition(". ")[0].isdigit()]
