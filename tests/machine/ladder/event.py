"""A random ladder, with mishaps on the way, checked after every step."""

from league.actions.events import creating
from league.actions.players import managing
from tests.machine import checks as common
from tests.machine.event import RandomEvent
from tests.machine.ladder import checks, moves
from tests.machine.moves import host
from tests.machine.world import STAFF, member, words
from tests.support import plain_ratings

KINDS = ("ladder", "ladder teams", "ladder boards")
_STEPS = 120


class LadderEvent(RandomEvent):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.asked, self.played = {}, set()

    async def _steps(self):
        for _ in range(_STEPS):
            await self.step(moves.MOVES.pick(self.dice))
        await self.step(host.export_and_import)
        await self.step(moves.finish)

    def _count(self):
        self.counts["matches"] = sum(bool(match.result) for match in self.facts.matches.values())
        self.counts["winner"] = any("🏆" in each.text for each in self.world.channel.values())

    async def _create(self):
        chosen = {name: self.dice.choice(values) for name, values in moves.CHOICES.items()}
        chosen |= {"team_size": "2-3"} if self.format != "ladder" else {}
        chosen |= {"boards": 2} if self.format == "ladder boards" else {}
        self.story.append(str(new := creating.NewEvent("Random event", "ladder", None, chosen)))
        await creating.create(self.world.service, STAFF, new)
        self.users = range(100, 106 if self.format == "ladder" else 110)
        for user in self.users:
            team = f"Team {user // 2}" if "team_size" in chosen else None
            await managing.add(self.world.request(), member(user).name, user, None, team)
        await self.world.settle()
        self.facts = self.world.facts()

    def somebody(self):
        return member(self.dice.choice(self.users))

    def name(self):
        return self.dice.choice(list(self.facts.entrants.values())).name

    def some_match(self, *states):
        with_boards = {match.parent_id for match in self.facts.matches.values()}
        rows = [m for m in self.facts.matches.values() if m.state in states and m.id not in with_boards]
        return self.dice.choice(rows) if rows else None

    def player_of(self, seat):
        own = [
            key
            for key, row in self.facts.entrants.items()
            if seat in (key, row.team_id) and key in self.facts.users
        ]
        return member(self.facts.users[self.dice.choice(own)]) if own else self.somebody()

    async def _check(self, before, latest, facts, *, online):
        world = self.world
        self.require(plain_ratings.breaches(world.connection))
        self.require(checks.one_match_each(world, facts))
        self.require(checks.nobody_is_pestered(world, self.asked))
        self.require(checks.nobody_farms(world, before, facts))
        self.require(checks.nothing_waits_for_ever(world, facts))
        self.require(checks.channel_is_quiet(world, facts))
        reported = {m.id for m in facts.matches.values() if m.reports}
        self.require(f"match {key} is lost" for key in self.played - facts.matches.keys())
        self.played |= reported
        (board,) = (each.text for each in world.channel.values() if each.post.kind == "card")
        self.require(checks.board_is_true(world, facts, board))
        await self.require_async(common.posts_are_current(world, 3, self.dice))
        user = self.somebody()
        shown = words(self.remember(await world.look(user, "me", 0), user))
        self.expect("ound " not in shown, f"/me speaks of a round: {shown}")

    async def step(self, move):
        """Time alone can make something overdue, so every step is checked."""
        await super().step(move)
        self.require(checks.nothing_waits_for_ever(self.world, self.facts))
        self.require(checks.one_match_each(self.world, self.facts))
