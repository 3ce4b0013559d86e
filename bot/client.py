"""The Discord client: it loads the cogs, syncs commands, and runs the work that nobody waits for."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

import discord
from discord.ext import commands

from bot.api.buckets import LONGEST_WAIT, Buckets
from bot.api.uploads import Uploads
from bot.command_sync import CommandSync
from bot.delivery.sender import Sender
from bot.interactions.cooldown import Cooldown
from bot.interactions.locales import Descriptions
from bot.interactions.refused_forms import RefusedForms
from bot.permissions import invite_link
from bot.reach import Reach
from bot.rendering.screen import parse
from bot.roll_call import RollCall
from bot.rooms.reconciler import Reconciler
from engine.languages import ENGLISH, speaking
from league.director.tick import tick
from league.service import Service
from pictures.cache import PictureCache

log = logging.getLogger(__name__)


class Roundkeeper(commands.AutoShardedBot):
    def __init__(self, service: Service, *, shard_count: int | None = None) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=discord.app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=discord.app_commands.AppCommandContext(
                guild=True, dm_channel=False, private_channel=False
            ),
            max_messages=None,
            max_ratelimit_timeout=LONGEST_WAIT,
            shard_count=service.shards.count if service.shards else shard_count,
            shard_ids=list(service.shards.ids) if service.shards else None,  # type: ignore[arg-type]
        )
        self.service = service
        self.pictures = PictureCache(service.workers.pictures)
        self.reach = Reach(self)
        self.buckets = Buckets()
        self.uploads = Uploads()
        self.sender = Sender(self)
        self.reconciler = Reconciler(self)
        self.roll_call = RollCall(self)
        self.command_sync = CommandSync(self)
        self.cooldown = Cooldown()
        self.refused_forms = RefusedForms()
        self.actions: dict[str, Callable[[discord.Interaction, list[str]], Awaitable[None]]] = {}
        """The handlers of buttons, menus and forms, by the name in their custom id."""
        self.stopping = self._stopped = False
        self._tasks: set[asyncio.Task[Any]] = set()

    async def load_commands(self) -> None:
        await self.load_extension("cogs")
        await self.tree.set_translator(Descriptions())

    async def setup_hook(self) -> None:
        await self.load_commands()
        await self.command_sync.sync()
        log.info("Invite the bot with %s", invite_link(self.application_id or 0))
        log.info("To allow match threads too, use %s", invite_link(self.application_id or 0, threads=True))
        log.info("For threads, rooms and roles, use %s", invite_link(self.application_id or 0, rooms=True))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        custom_id = str(dict(interaction.data or {}).get("custom_id", ""))
        if custom_id:
            name, arguments = parse(custom_id)
            await self.actions.get(name, self.actions["stale"])(interaction, arguments)

    async def pulse(self) -> None:
        """What the scheduler calls: deliver what waits, and advance what is due."""
        if not self.stopping:
            await self.reach.catch_up()
            await self.sender.look()
            await self.roll_call.before_draws()
            await self.advance()

    def follow_up(self) -> None:
        """After a command: send its posts now, and not at the next pulse."""
        self.spawn(self.advance() if self.service.stirred else self._deliver())

    async def advance(self) -> None:
        """Advance the events that are due, and send what follows."""
        self.spawn(self.sender.look())
        await tick(self.service, self._must_wait)
        await self._deliver()

    async def _deliver(self) -> None:
        await self.sender.look()
        await self.reconciler.look()

    def _must_wait(self, guild_id: int, event_id: int) -> bool:
        return self.stopping or self.reach.holds(guild_id) or self.roll_call.holds(event_id)

    def spawn(self, work: Coroutine[Any, Any, Any]) -> None:
        """After a stop the work is dropped: the database is about to close."""
        if self._stopped:
            work.close()
        else:
            # It is nobody's reply, so it does not take on the language of whoever set it off.
            with speaking(ENGLISH):
                self.track(asyncio.create_task(work))

    def track(self, task: asyncio.Task[Any]) -> None:
        """Have a clean stop wait for this task, and log its failure."""
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("Background work failed", exc_info=error)

    async def idle(self) -> None:
        """Wait until no work is left."""
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def wind_down(self, patience: float) -> None:
        """Let work in hand finish. What is cut short was not committed, or is still in the outbox."""
        self.stopping = True
        try:
            await asyncio.wait_for(self.idle(), patience)
        except TimeoutError:
            while self._tasks:
                for task in self._tasks:
                    task.cancel()
                await asyncio.wait(self._tasks)
        self._stopped = True
