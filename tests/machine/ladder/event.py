"""A random ladder, with mishaps on the way, checked after every step."""

from datetime import timedelta
from functools import partial
from itertools import permutations

from engine.errors import Refusal
from engine.scoring.base import Places
from league.actions import privacy, undo
from league.actions.events import configuring, creating
from league.actions.ladder import challenges, seasons
from league.actions.matches import extensions, results
from league.actions.players import managing, signup
from league.director import outages
from tests.machine import checks as common
from tests.machine.event import RandomEvent
from tests.machine.ladder import checks
from tests.machine.moves import host
from tests.machine.moves.acting import do, some_entry
from tests.machine.world import STAFF, member, words
from tests.support import plain_ratings

KINDS = ("ladder", "ladder teams", "ladder boards")
_STEPS = 120
_CHOICES = {
    "game": ["", "Chess"],
    "unreported": ["forfeit", "forfeit", "draw", "hold"],
    "best_of": [1, 1, 3],
    "daily_limit": [1, 3],
    "inactive_days": [2, 28],
    "season_days": [0, 0, 5],
    "results_feed": [False, True],
    "cap": [0, 0, 5],
}


class LadderEvent(RandomEvent):
    async def play(self):
        world, self.asked, self.played = self.world, {}, set()
        await world.open()
        try:
            await self._create()
            await self._publish_some()
            moves = [move for move, weight in _MOVES.items() for _ in range(weight)]
            for _ in range(_STEPS):
                await self.step(self.dice.choice(moves))
            await self.step(host.export_and_import)
            await self.step(finish)
            await self.step(host.export_and_import)
            self.require(
                [each async for each in common.posts_are_current(world, len(world.channel), self.dice)]
            )
        except Exception as error:
            error.add_note("\n".join([f"In {self.format} with seed {self.seed}:", *self.story]))
            raise
        finally:
            await world.close()
        self.counts["matches"] = sum(bool(match.result) for match in self.facts.matches.values())
        self.counts["winner"] = any("🏆" in each.text for each in world.channel.values())
        return self.counts

    async def _create(self):
        chosen = {name: self.dice.choice(values) for name, values in _CHOICES.items()}
        chosen |= {"team_size": "2-3"} if self.format != "ladder" else {}
        chosen |= {"boards": 2} if self.format == "ladder boards" else {}
        self.story.append(str(new := creating.NewEvent("RandomEvent", "ladder", None, chosen)))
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
        self.require([each async for each in common.posts_are_current(world, 3, self.dice)])
        user = self.somebody()
        shown = words(self.remember(await world.look(user, "me", 0), user))
        self.require([f"/me speaks of a round: {shown}"] * ("ound " in shown))

    async def step(self, move):
        """Time alone can make something overdue, so every step is checked."""
        await super().step(move)
        self.require(checks.nothing_waits_for_ever(self.world, self.facts))
        self.require(checks.one_match_each(self.world, self.facts))


async def find_game(season):
    user = season.somebody()
    await do(season, user, challenges.find_game, user.name)


async def challenge(season):
    user = season.somebody()
    await do(season, user, challenges.challenge, user.name, season.name())


async def meet(season):
    """Two who are free challenge each other. Chance alone makes too few matches."""
    busy = {seat for match in season.facts.matches.values() if match.state == "open" for seat in match.seats}
    playing = (row for row in season.facts.entrants.values() if row.status == "active" and not row.short)
    free = [row for row in playing if not row.team_id and row.id not in busy]
    for one, other in permutations(season.dice.sample(free, 2) if free[1:] else (), 2):
        user = season.player_of(one.id)
        await do(season, user, challenges.challenge, user.name, other.name)


async def answer(season):
    for key, *parties in checks.rows(
        season.world, "SELECT id, by_id, to_id FROM challenges WHERE state = 'open' AND to_id"
    ):
        by = season.player_of(parties[season.dice.random() < 0.9])
        await do(season, by, partial(challenges.answer, yes=season.dice.random() < 0.7), key)


async def pause(season):
    await do(season, season.somebody(), partial(challenges.pause, paused=season.dice.random() < 0.3))


async def play(season):
    if match := season.some_match("open"):
        entry = (
            await some_entry(season, match)
            if season.dice.random() < 0.9
            else Places(dict.fromkeys(match.seats))
        )
        for seat in season.dice.sample(match.seats, season.dice.choice([1, 2, 2, 2])):
            await do(season, season.player_of(seat), results.report, match.id, entry)


async def dispute(season):
    if match := season.some_match("open"):
        case = season.dice.choice([results.dispute, results.withdraw])
        await do(season, season.player_of(season.dice.choice(match.seats)), case, match.id, match.version)


async def rule(season):
    if match := season.some_match("open", "done"):
        await do(season, STAFF, results.set_result, match.id, await some_entry(season, match))


async def extend(season):
    if match := season.some_match("open"):
        await do(season, STAFF, extensions.extend, f"#{match.id}", None, 600)


async def take_back(season):
    try:
        preview = await undo.preview(season.world.request())
    except Refusal:
        return
    await do(season, STAFF, undo.undo, preview.audit_id, preview.mark)


async def come_or_go(season):
    user = season.somebody()
    if season.dice.random() < 0.4:
        await do(season, user, signup.leave)
    elif season.format == "ladder":
        await do(season, user, signup.join, user.name)
    else:
        await do(
            season,
            STAFF,
            managing.add,
            user.name,
            user.user_id,
            None,
            f"Team {season.dice.choice(season.users) // 2}",
        )


async def remove_or_restore(season):
    if season.dice.random() < 0.3:
        await do(
            season, STAFF, managing.remove, season.name(), season.dice.choice(["dropped", "disqualified"]), ""
        )
    for row in season.facts.entrants.values():
        if row.status in ("dropped", "disqualified") and season.dice.random() < 0.5:
            await do(season, STAFF, managing.restore, row.name)


async def forget(season):
    before = sorted(
        skill for own in plain_ratings.stored(season.world.connection).values() for skill in own.values()
    )
    await privacy.forget(season.world.service, season.somebody())
    await season.world.settle()
    after = sorted(
        skill for own in plain_ratings.stored(season.world.connection).values() for skill in own.values()
    )
    season.require(["/privacy has moved a rating"] * (before != after))


async def end_season(season):
    if season.dice.random() < 0.5:
        await do(season, STAFF, seasons.end_on, f"{season.world.now + timedelta(days=2):%Y-%m-%d %H:%M}")
    else:
        await _confirmed(season, "end-season")
        # Games of one second have no order of play, and nobody has one in each of two seasons within it.
        season.world.now += timedelta(seconds=1)


async def finish(season):
    await _confirmed(season, "end", 1)


async def _confirmed(season, *button):
    question = await season.world.look(STAFF, *button)
    await season.attempt(STAFF, season.world.press(STAFF, question.buttons[0].id))


async def change_setting(season):
    name = season.dice.choice(list(_CHOICES))
    await do(
        season, STAFF, configuring.change_setting, name, str(season.dice.choice(_CHOICES[name])) or "none"
    )


async def old_button(season):
    if season.buttons:
        actor, custom_id, _ = season.dice.choice(season.buttons)
        season.story.append(f"  {actor.name}: {custom_id}")
        await season.attempt(actor, season.world.press(actor, custom_id))


async def time_passes(season):
    season.world.now += timedelta(minutes=season.dice.choice([1, 4, 4, 45, 180, 1500, 3000]))


async def out_of_reach(season):
    since = season.world.now
    season.world.now += timedelta(hours=season.dice.choice([0.1, 2, 60]))
    await outages.make_up_for(season.world.service, STAFF.guild_id, since)


_MOVES = {
    find_game: 14, challenge: 10, answer: 10, play: 22, time_passes: 12, dispute: 3, rule: 6, take_back: 5,
    come_or_go: 4, old_button: 6, end_season: 2, change_setting: 2, remove_or_restore: 2, pause: 1, extend: 1,
    meet: 16, forget: 1, out_of_reach: 1, host.restart: 1, host.chores: 1,
}  # fmt: skip
