"""Whatever is done to the results of several events, their ratings are those of a fresh replay."""

import json
from contextlib import suppress
from datetime import timedelta
from random import Random

import pytest

from engine.errors import Refusal
from engine.scoring.base import Places
from league.actions import privacy, rounds, undo
from league.actions.base import NeedsConfirmation
from league.actions.events import configuring, creating
from league.actions.matches import results
from league.actions.players import identities, managing
from league.director.tick import tick
from league.ratings import replay
from league.service import Request
from tests.machine.world import STAFF, World, member
from tests.support import plain_ratings

GAMES = ("Chess", "chess", "Go", "")
USERS = range(100, 108)
KINDS = (("swiss", {}), ("round-robin", {}), ("pods", {}), ("knockout", {}), ("feeder", {"team_size": "2"}))


class Server:
    def __init__(self, world, dice):
        self.world, self.dice, self.events = world, dice, []

    def request(self, event=None):
        return Request(self.world.service, STAFF, event or self.dice.choice(self.events))

    def pick(self, sql):
        rows = self.world.connection.execute(sql).fetchall()
        return self.dice.choice(rows) if rows else None

    async def new_event(self):
        format, settings = self.dice.choice(KINDS)
        settings = settings | {"game": self.dice.choice(GAMES), "pace": "staff", "unreported": "draw"}
        new = creating.NewEvent(f"Event {len(self.events)}", format, None, settings)
        self.events.append(event := await creating.create(self.world.service, STAFF, new))
        for place, user in enumerate(self.dice.sample(USERS, 6)):
            team = f"Team {place // 2}" if "team_size" in settings else None
            await managing.add(
                self.request(event), f"Name {user}", self.dice.choice([user, user, None]), None, team
            )
        await self.next_round(event)

    async def next_round(self, event=None):
        await self.sure(lambda request, seen: rounds.next_round(request, seen=seen, sure=bool(seen)), event)

    async def sure(self, case, event=None):
        request = self.request(event)
        try:
            await case(request, None)
        except NeedsConfirmation as question:
            await case(request, question.sure)

    async def set_result(self, state="open"):
        if found := self.pick(
            f"SELECT event_id, id, seats FROM matches WHERE kind = 'game' AND state = '{state}'"
        ):
            seats = json.loads(found[2])
            places = self.dice.sample(range(1, len(seats) + 1), len(seats))
            places = self.dice.choice([places, places, places, [1] * len(seats), [1, None, *places[2:]]])
            await results.set_result(
                self.request(found[0]), found[1], Places(dict(zip(seats, places, strict=True)))
            )

    async def correct(self):
        await self.set_result("done")

    async def void(self):
        await self.sure(rounds.void)

    async def undo(self):
        request = self.request()
        await undo.undo(request, (await undo.preview(request)).audit_id)

    async def name_the_game(self):
        await configuring.change_setting(self.request(), "game", self.dice.choice(GAMES) or "none")

    async def edit(self):
        event, name = self.pick("SELECT event_id, name FROM entrants")
        user = self.dice.choice(USERS)
        await managing.edit(
            self.request(event), name, *self.dice.choice([(None, user), (f"NAME {user}", None)]), None
        )

    async def merge(self):
        event, name = self.pick("SELECT event_id, name FROM entrants")
        await identities.merge(self.request(event), name, f"Name {self.dice.choice(USERS)}")

    async def forget(self):
        await privacy.forget(self.world.service, member(self.dice.choice(USERS)))

    async def anything(self):
        moves = [*[self.set_result] * 12, *[self.correct] * 5, *[self.undo] * 3, *[self.next_round] * 3]
        moves += [self.void, self.name_the_game, self.edit, self.merge, self.forget]
        self.world.now += timedelta(seconds=self.dice.choice([0, 1, 1, 3600]))
        with suppress(Refusal):
            await self.dice.choice(moves)()


@pytest.mark.parametrize("few_games", [200, 3], ids=["at once", "in a worker"])
@pytest.mark.parametrize("seed", range(6))
async def test_ratings_after_any_changes_are_those_of_a_fresh_replay(
    seed, few_games, tmp_path, monkeypatch, logged_errors
):
    monkeypatch.setattr(replay, "FEW_GAMES", few_games)
    world = World(tmp_path / "ratings.db", seed)
    await world.open()
    server, seen = Server(world, dice := Random(seed)), set()

    async def while_it_rates():
        for _ in range(dice.randrange(4)):
            await server.anything()

    try:
        for step in range(150):
            await (server.anything() if step % 40 else server.new_event())
            world.workers.before_storing = while_it_rates if dice.random() < 0.5 else None
            await tick(world.service)
            world.workers.before_storing = None
            await tick(world.service)
            due = plain_ratings.replayed(world.connection)
            assert plain_ratings.stored(world.connection) == due
            seen.add(repr(due))
    finally:
        await world.close()
    assert len(seen) > 20
