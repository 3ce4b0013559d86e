"""One event on a real SQLite file, with the real cogs behind its buttons and a channel that only remembers."""

import asyncio
import inspect
import sqlite3
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import partial
from random import Random
from types import SimpleNamespace

from bot.rendering.screen import Screen
from bot.screens import posts as post_screens
from cogs import (
    draws,
    judging,
    ladder,
    match_times,
    me,
    organiser,
    panel,
    players,
    results,
    signup,
    standings,
    teams,
)
from engine.errors import Refusal
from engine.messages import render
from league.access.actors import Member, Public
from league.director.tick import tick
from league.outbox import delivery
from league.service import Request, Service
from league.views import posts as post_views
from storage import posts
from storage.database import Database
from tests.machine.facts import Facts

STAFF = Member(1, 1, "Staff", 10, manages_server=True)
_COGS = (
    draws.Draws, match_times.MatchTimes, organiser.Organiser, players.Players, results.Results, signup.Signup,
    standings.Standings, me.Me, panel.Panel, teams.Teams, ladder.Ladder, judging.Judging,
)  # fmt: skip


def member(user_id):
    return Member(1, user_id, f"Player {user_id}", 10)


def words(shown):
    return "\n".join(map(render, (shown.title, *shown.lines))) if isinstance(shown, Screen) else render(shown)


async def _nothing(*_):
    pass


async def _directly(job, *arguments):
    return job(*arguments)


def _send(steps, value):
    try:
        return steps.send(value)
    except StopIteration as end:
        return end.value


class InProcess:
    """Stands in for the workers. Each is called once: `meanwhile` while a job is out, `before_storing` within one."""

    def __init__(self):
        self.meanwhile = self.before_storing = None
        self.prospects = SimpleNamespace(jobs=0, run=_directly)
        self.writing = self.archives = self
        self.ratings, self._rating = SimpleNamespace(in_steps=self._in_turn), asyncio.Lock()

    def draws(self, heavy):
        return self

    @asynccontextmanager
    async def in_steps(self, job, *arguments):
        """On a thread, since the job runs a loop of its own."""
        steps = job(*arguments)
        await asyncio.to_thread(next, steps)
        race, self.before_storing = self.before_storing, None
        if race:
            await race()
        yield partial(asyncio.to_thread, _send, steps)

    @asynccontextmanager
    async def _in_turn(self, job, *arguments):
        """Ratings have one process, so two lists are never replayed at once."""
        async with self._rating, self.in_steps(job, *arguments) as step:
            yield step

    async def run(self, job, *arguments):
        answer, race, self.meanwhile = job(*arguments), self.meanwhile, None
        if race:
            await race()
        return answer


class World:
    def __init__(self, path, seed):
        self.path, self.now, self.workers = path, datetime(2026, 1, 1, tzinfo=UTC), InProcess()
        self.event, self.seed, self.online = 1, seed, True
        self.read_facts = Facts
        self.channel = {}
        """What each post shows, by its id."""
        self.pinged = set()

    async def open(self):
        self.service = Service(Database(self.path), self.workers, lambda: self.now, Random(self.seed))
        await self.service.database.open()
        # No power is cut here, and waiting for the disk would take most of the time, also outside pytest.
        self.service.database._writer.direct.execute("PRAGMA synchronous = OFF")
        self.connection = sqlite3.connect(self.path)
        bot = SimpleNamespace(service=self.service, actions={}, roll_call=SimpleNamespace(of_event=_nothing))
        self.draws, *_ = cogs = [cog(bot) for cog in _COGS]
        self.handlers = {
            method.__dict__["action"][0]: getattr(cog, name)
            for cog in cogs
            for name, method in vars(type(cog)).items()
            if inspect.isfunction(method) and "action" in method.__dict__
        }

    async def close(self):
        self.connection.close()
        await self.service.database.close()

    def facts(self):
        return self.read_facts(self.connection)

    def request(self, actor=STAFF):
        return Request(self.service, actor, self.event)

    def can_press(self, custom_id):
        """Some need a real interaction. Their use cases are moves of their own."""
        handler = self.handlers.get(custom_id.split(":")[1])
        return handler and "interaction" not in handler.__code__.co_varnames[:2]

    async def press(self, actor, custom_id):
        """Raises `Refusal`."""
        _, name, _, *arguments = custom_id.split(":")
        handler = self.handlers[name]
        kinds = list(handler.__annotations__.values())[1:]
        typed = (int(word) if kind is int else word for word, kind in zip(arguments, kinds, strict=False))
        return await handler(self.request(actor), *typed)

    async def look(self, actor, name, *arguments):
        """What a button answers, be it a refusal."""
        try:
            return await self.press(actor, ":".join(map(str, ("rk", name, self.event, *arguments))))
        except Refusal as refusal:
            return refusal.message

    async def settle(self):
        """Do what the scheduler and the sender would. Returns the screens that went out."""
        await tick(self.service)
        assert not self.service.failed, "the tick failed"
        sent = []
        while self.online and (pending := await self.posts("shown < wanted AND problem = ''")):
            for post, screen in pending:
                if not screen and (post.message_id or post.removed):
                    self.channel.pop(post.id, None)
                    await delivery.deleted(self.service, post)
                    continue
                if screen:
                    self.pinged.update(() if post.message_id else screen.mentions)
                    self.channel[post.id] = SimpleNamespace(post=post, screen=screen, text=words(screen))
                    sent.append(screen)
                    post.tried_at = self.now
                await delivery.delivered(
                    self.service, post, post.id if screen else post.message_id, post.wanted
                )
        return sent

    async def posts(self, condition):
        """Each with what it would show now."""
        if not self.connection.execute(f"SELECT 1 FROM posts WHERE {condition}").fetchone():
            return []
        async with self.request(Public(1)).reading() as scope:
            rows = await posts.POSTS.select(scope.tx, f"WHERE {condition} ORDER BY id")
            return [(row, post_screens.screen_for(await post_views.of(scope, row))) for row in rows]
