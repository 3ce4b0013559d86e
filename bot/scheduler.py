"""APScheduler calls the bot's pulse, and the daily chores. All dates live in the database, none here."""

import asyncio
import logging
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from apscheduler.triggers.interval import IntervalTrigger

from bot.client import Roundkeeper
from engine.errors import Refusal
from league import housekeeping
from league.actions import privacy
from storage.file.backups import back_up_daily

log = logging.getLogger(__name__)

PULSE_SECONDS = 2.0


class _Every(IntervalTrigger):  # type: ignore[misc]
    """APScheduler lists every run that it has missed: after a jump of years, more than memory holds."""

    def get_next_fire_time(self, previous_fire_time: datetime | None, now: datetime) -> datetime:
        following: datetime = now + self.interval
        return following


class Scheduler:
    def __init__(
        self, bot: Roundkeeper, pulse_seconds: float = PULSE_SECONDS, *, simulated: bool = False
    ) -> None:
        """A `simulated` clock jumps, and that is no outage."""
        self._simulated = simulated
        self._bot = bot
        self._pulse_seconds = pulse_seconds
        # By default a job that is one second late is dropped.
        defaults = {"misfire_grace_time": None, "coalesce": True}
        self._jobs = AsyncIOScheduler(timezone=UTC, job_defaults=defaults)

    def start(self) -> None:
        soon = datetime.now(UTC) + timedelta(seconds=self._pulse_seconds)
        self._jobs.add_job(self._pulse, _Every(seconds=self._pulse_seconds, timezone=UTC))
        self._jobs.add_job(self._start_chores, _Every(hours=1, timezone=UTC), next_run_time=soon)
        if not self._simulated:
            self._bot.reach.expect_beats()
        self._jobs.start()
        self._watch_clock()

    def stop(self) -> None:
        self._watch.cancel()
        self._jobs.shutdown(wait=False)

    def _watch_clock(self) -> None:
        """APScheduler waits by the wall clock: if that is set back, its jobs would sleep as long."""
        now = datetime.now(UTC)
        for job in self._jobs.get_jobs():
            if job.next_run_time - now > 2 * job.trigger.interval:
                job.modify(next_run_time=now)
        self._jobs.wakeup()
        self._watch = asyncio.get_running_loop().call_later(2 * self._pulse_seconds, self._watch_clock)

    async def _pulse(self) -> None:
        # As a task of its own, a pulse that waits for a large draw does not hold back the next.
        self._bot.spawn(self._beat())
        if self._bot.reach.every_shard and not self._bot.sender.stalled:
            with suppress(OSError):
                Path(f"{self._bot.service.database.path}.alive").touch()

    async def _beat(self) -> None:
        # Until Discord has answered the login, nothing has checked the clock.
        if self._bot.user:
            await self._bot.reach.beat()
            await self._bot.pulse()

    async def _start_chores(self) -> None:
        self._bot.spawn(self._chores())

    async def _chores(self) -> None:
        service = self._bot.service
        await privacy.clear_traces(service)
        try:
            await asyncio.to_thread(back_up_daily, service.database.path, service.now())
        except Refusal as refusal:
            log.error("%s", refusal)
        if self._bot.is_ready():
            await housekeeping.note_servers(service, [guild.id for guild in self._bot.guilds], complete=False)
            await housekeeping.erase_departed(service)
            await self._bot.command_sync.try_again()
            await housekeeping.prune(service)
