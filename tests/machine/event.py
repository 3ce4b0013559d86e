"""A random event from sign-up to its end, with mishaps on the way, checked after every step."""

from collections import Counter
from pathlib import Path
from random import Random

from bot.rendering.screen import Screen
from engine.errors import Refusal
from engine.languages import known
from engine.registry import FORMATS
from league import ready_made
from league.actions.events import configuring, creating
from league.actions.players import signup
from league.settings.common import EventSettings
from tests.machine import checks, moves
from tests.machine.model import Ledger
from tests.machine.pages import Viewer
from tests.machine.world import STAFF, World, member
from tests.support import plain_ratings
from tests.support.club import WITH_ROUNDS

_MOST_MISHAPS = 40
SEATING_STEPS = 20_000
"""The quality of a seating is not under test here."""
_MOST_STEPS = 200
_CHOICES = {
    "pace": ["dates", "dates", "results", "results", "staff"],
    "unreported": ["forfeit", "forfeit", "draw", "hold"],
    "drafts": [False, False, False, True],
    "check_in": ["off", "off", "off", "off", "event", "round"],
    "cap": [0, 0, 0, 9],
    "round_minutes": [0, 0, 50],
    "review_minutes": [0, 3, 3],
    "rounds": [2, 3],
    "cut": [4, 4, 4, 2, 0],
    "league_size": [3],
    "seasons": [2],
    "inactive_after": [2, 3],
    "loss_points": [0, 0, -1],
    "system": ["uschess", "uschess", "distance", "fide"],
    "third_place": [False, True],
    "place_points": ["", "15, 5, -5, -15"],
    "pair_by": ["variety", "points"],
    "exact_tables": [False, False, False, True],
    "score": ["", "", "Goals"],
    "results_feed": [False, False, True],
    "side_rule": ["alternate", "alternate", "berger"],
    "best_of": [1, 1, 1, 3],
    "final_best_of": [0, 0, 5],
    "forfeit_score": ["", "", "2-0"],
    "show_up_minutes": [0, 0, 10],
    "final_reset": [True, True, False],
    "cut_format": ["knockout", "knockout", "double-elimination"],
}
"""Short enough to reach the end. A format takes those that it has."""
SIZES = {
    "round-robin": (4, 5),
    "vtes": (6, 7, 8, 9, 11, 12),
    "conference": (8, 9, 10),
    "round-robin groups": (7, 8, 9, 10),
    "swiss groups": (7, 8, 9, 10),
    "magic": (7, 9, 10),
    "commander": (7, 9, 11, 12, 16),
    "riichi": (8, 9, 11),
}
_ALONE = (
    name
    for name, ready in ready_made.catalogue().items()
    if "team_size" not in ready.settings and not ready.questions
)
KINDS = (*WITH_ROUNDS, "round-robin groups", "swiss groups", *_ALONE)


class Breach(AssertionError):
    pass


class RandomEvent:
    def __init__(self, format, seed, folder):
        self.format, self.seed, self.dice = format, seed, Random(f"{format} {seed}")
        self.world, self.ledger = World(Path(folder) / "event.db", seed), Ledger()
        self.story, self.counts, self.viewer = [], Counter(), Viewer(self.world)
        self.pending = 0
        """Steps until the latest question is answered."""
        self.buttons = []
        """Every one that anybody was shown, with who may press it and the words above it."""

    async def play(self):
        world, dice = self.world, self.dice
        await world.open()
        try:
            await self._create()
            await self._publish_some()
            await self._steps()
            await self.step(moves.host.export_and_import)
            await self.require_async(checks.posts_are_current(world, len(world.channel), dice))
        except Exception as error:
            error.add_note("\n".join([f"In {self.format} with seed {self.seed}:", *self.story]))
            raise
        finally:
            await world.close()
        self._count()
        return self.counts

    async def _steps(self):
        for _ in range(_MOST_STEPS):
            troubled = self.counts["mishaps"] < _MOST_MISHAPS and self.dice.random() < (
                0.85 if self.facts.event.stage else 0.3
            )
            if not self.facts.live and not (troubled and self.dice.random() < 0.8):
                break
            self.counts["mishaps"] += troubled
            self.pending -= 1
            move = self.next_move(troubled)
            await self.step(move if self.pending else moves.players.answer_late)
        self.expect(not self.facts.live, "staff who follow the panel cannot end the event")

    def _count(self):
        self.counts["second stage"] = self.facts.event.stage > 1
        self.counts["has a second stage"] = any(
            self.facts.settings.get(name) for name in ("cut", "groups", "final", "seasons")
        )
        self.counts["winner"] = self.facts.event.status == "finished" and any(
            "🏆" in each.text for each in self.world.channel.values()
        )

    async def _publish_some(self):
        if self.seed % 3 == 1:
            await configuring.change_setting(self.world.request(), "public", "yes")
        if self.seed % 3:
            await configuring.change_setting(
                self.world.request(), "language", Random(self.seed).choice([*known()])
            )
        self.facts = self.world.facts()

    def next_move(self, troubled):
        return moves.MISHAPS.pick(self.dice) if troubled else moves.carry_on

    def _new_event(self, kind):
        dice, format = self.dice, kind.removesuffix(" groups")
        if format in ready_made.catalogue():
            few = {"rounds": dice.choice([2, 3])} if format != "fighting" else {}
            if format == "commander":
                few |= dice.choice([{}, {"cut": 10}, {"cut": 13}])
            return creating.NewEvent(
                "Random event", None, dice.choice([None, "2026-01-02 19:00"]), few, like=format
            )
        fields = EventSettings.model_fields | FORMATS[format].settings.model_fields
        chosen = {name: dice.choice(values) for name, values in _CHOICES.items() if name in fields}
        if chosen["check_in"] == "round" and "rounds" not in fields:
            chosen["check_in"] = "event"
        if format != kind:
            chosen |= {"groups": dice.choice([2, 2, 3]), "cut": dice.choice([0, 4]), "advance": 0}
        if chosen.get("cut") == 2 and (format == "pods" or chosen["cut_format"] != "knockout"):
            chosen["cut"] = 4
        chosen["game"] = "Chess" * (self.seed % 2)
        return creating.NewEvent("Random event", format, "2026-01-02 19:00", chosen)

    async def _create(self):
        world, dice, new = self.world, self.dice, self._new_event(self.format)
        self.story.append(str(new))
        await creating.create(world.service, STAFF, new)
        for user in range(100, 100 + dice.choice(SIZES.get(self.format, (5, 6, 7, 8, 9)))):
            await signup.join(
                world.request(member(user)), member(user).name, dice.choice([None, 1000 + user])
            )
        await world.settle()
        self.facts = world.facts()

    def require(self, breaches):
        for breach in breaches:
            raise Breach(breach)

    async def require_async(self, breaches):
        self.require([breach async for breach in breaches])

    def expect(self, holds, otherwise):
        if not holds:
            raise Breach(otherwise)

    def remember(self, shown, *actors):
        if isinstance(shown, Screen):
            for button in (*shown.buttons, *shown.beside.values()):
                if self.world.can_press(button.id):
                    self.buttons.append((self.dice.choice(actors), button.id, shown))
        return shown

    async def attempt(self, actor, work):
        """The answer, or None after a refusal."""
        self.actors.add(actor.user_id)
        try:
            return self.remember(await work, actor) or True
        except Refusal as refusal:
            self.story.append(f"    refused: {refusal.message}")
            return None

    async def step(self, move):
        world, before, self.actors, self.by_hand = self.world, self.facts, set(), False
        was_online, world.pinged = world.online, set()
        self.story.append(f"{world.now:%d %b %H:%M} {move.__name__}")
        self.counts["steps"] += 1
        await move(self)
        sent = await world.settle()
        world.workers.meanwhile = None
        # A move that lets time pass more than once has looked at the facts in between.
        latest, facts = self.facts, world.facts()
        self.facts = facts
        for screen in sent:
            users = [facts.users[each] for each in screen.mentions if each in facts.users]
            self.remember(screen, STAFF, *map(member, users))
        if facts.raw != before.raw or sent:
            await self._check(before, latest, facts, online=was_online and world.online)
        self.require(await self.viewer.breaches(facts))
        self.counts["pages read"] = self.viewer.pages_read

    async def _check(self, before, latest, facts, *, online):
        world, now = self.world, int(self.world.now.timestamp())
        self.require(checks.rounds_are_whole(facts))
        self.require(self.ledger.breaches(facts))
        if facts.settings["game"] and facts.raw["matches"] != before.raw["matches"]:
            self.require(plain_ratings.breaches(world.connection))
        self.require(checks.walkovers_follow(facts, now))
        self.require(checks.no_shows_are_dealt_with(latest, facts, now, by_time=not self.actors))
        self.require(checks.groups_keep_in_step(facts))
        if any(facts.raw[table] != before.raw[table] for table in ("matches", "entrants", "placements")) or (
            facts.settings != before.settings
        ):
            views = await checks.tables(world.request())
            self.require(checks.standings_follow(facts, views))
            self.require(checks.qualifiers_follow(facts, views, world))
        if not self.by_hand:
            self.require(checks.holidays_are_kept(latest, facts, now))
            self.require(checks.draws_take_the_present_field(before, facts))
        if not online:
            return
        acting = {entrant for entrant, user in facts.users.items() if user in self.actors}
        self.require(checks.changes_are_announced(before, facts, world.pinged | acting))
        self.require(checks.notices_are_true(facts, world, now))
        self.require(checks.channel_is_quiet(facts, world, now))
        self.require(checks.trophies_are_earned(facts, world))
        await self.require_async(checks.event_moves(facts, world, now))
        await self.require_async(checks.posts_are_current(world, 3, self.dice))
        if facts.users:
            entrant = self.dice.choice(list(facts.users))
            screen, wrong = await checks.me_is_true(facts, world, entrant)
            self.remember(screen, member(facts.users[entrant]))
            self.require(wrong)
