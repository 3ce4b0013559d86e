"""A format that the product knows nothing of, with a scoring and a second stage, played through the cogs."""

import sys

import pytest
from pydantic import Field

from engine.formats.attendance import left_out, present
from engine.formats.base import Format
from engine.formats.elimination.knockout import Knockout
from engine.formats.elimination.settings import KnockoutSettings
from engine.messages import say
from engine.model import BY_LOT, POINTS, Draw, Pairing, Result, Row, Standings
from engine.plan import Intake, Plan, Stage, Top
from engine.registry import FORMATS, FormatChoice
from engine.scoring.base import Form, Scores, Scoring
from engine.settings.base import RoundsSettings
from tests.support.club import text
from tests.support.playing import crowned, exported


class RaceSettings(RoundsSettings):
    prize: int = Field(5, description="Points for the quickest")


class Quickest(Scoring):
    def form(self, match):
        return Form("scores", say("Seconds"))

    def result(self, match, entry, override=False):
        times = entry.read(match, Scores)
        return Result(tuple(1 + sum(other < time for other in times) for time in times), tuple(times))

    def points(self, match):
        return tuple(self.settings.prize * (place == 1) for place in match.result.places)


class Heats(Format):
    """Threes, in an order that turns by one each round."""

    name = "heats"
    scored_by = Quickest
    fewest = seats = 3

    def rounds_for(self, players):
        return self.settings.rounds or 2

    def draw(self, group, call):
        field = [entrant.id for entrant in present(group, call)]
        field = field[call.round - 1 :] + field[: call.round - 1]
        why = (say("Heats turn by one each round."),) * 3
        heats = (Pairing(tuple(field[n : n + 3]), reasons=why) for n in range(0, len(field), 3))
        return Draw((*heats, *left_out(group, call)))

    def standings(self, group):
        points = {entrant.id: entrant.adjustment for entrant in group.entrants}
        for match in (match for match in group.matches if match.result):
            for seat, earned in zip(match.seats, self.points(match), strict=True):
                points[seat] += earned
        ranking = sorted(points, key=lambda entrant: -points[entrant])
        return Standings((POINTS,), tuple(Row(e, n, (points[e],)) for n, e in enumerate(ranking, 1)), BY_LOT)


def plan(settings):
    final = Stage(Top(2, say("The best two race off.")), Knockout(KnockoutSettings()))
    return Plan((Stage(Intake(), Heats(settings)), final), 2)


@pytest.fixture(autouse=True)
def _offered(monkeypatch):
    monkeypatch.setitem(FORMATS, "heats", FormatChoice(say("Heats"), RaceSettings, plan))
    # The choices of /event create are made when its module is imported.
    sys.modules.pop("cogs.organiser", None)
    yield
    sys.modules.pop("cogs.organiser", None)


async def race(club, quickest):
    for match in await club.games():
        first, second, _ = match.names
        times = {name: 50 + quickest.index(name) for name in match.names}
        await club.submit(first, await club.say(first, "report"), **times)
        assert "Confirmed" in text(await club.answer(second))
    await club.next_date()


async def test_it_plays_from_sign_up_to_the_winner(without_workers, club):
    order = ["Farah", "Bo", "Ana", "Chidi", "Dara", "Emil"]
    await club.start("heats", 6, {"prize": 7}, first_date=None)
    assert "Heats · 6 players" in text(club.posts()[0])
    assert "The best two race off." in text(club.posts()[0])
    assert "Heats turn by one" in text(await club.say("Ana", "why"))
    await race(club, order)
    await race(club, order)
    first_stage = (await club.tables(1))[""]
    assert [(name, row.values[0]) for name, row in first_stage.items()][:3] == [
        ("Bo", 14),
        ("Farah", 14),
        ("Ana", 0),
    ]
    await club.simulation.restart()
    assert await club.beat("Farah") == "Bo"
    await club.next_date()
    assert crowned(club) == ["🏆 Farah wins League!"]

    files = await exported(club)
    await club.import_file("event.json", files["event.json"])
    assert (await club.tables(1))[""] == first_stage
