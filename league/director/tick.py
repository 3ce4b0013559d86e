"""The scheduler's one job. It can be called at any time and any number of times."""

import asyncio
import logging
from contextlib import suppress
from datetime import timedelta

from league.director.advance import advance
from league.scope import Actor
from league.service import Service
from league.workers import WorkerFailed
from storage import events
from storage.database import NotSaved

log = logging.getLogger(__name__)

RETRY = timedelta(minutes=1)


async def tick(service: Service) -> None:
    """Advance every event that is due. One that fails, or is slow, holds up no other."""
    now, service.stirred = service.now(), False
    async with service.database.read() as tx:
        due = await events.due(tx, now)
    service.failed = {event_id: at for event_id, at in service.failed.items() if abs(now - at) < RETRY}
    await asyncio.gather(
        *(
            _serve(service, Actor(guild_id), event_id)
            for guild_id, event_id in due
            if event_id not in service.failed
        )
    )


async def _serve(service: Service, scheduler: Actor, event_id: int) -> None:
    turn = service.turn(event_id)
    if turn.locked():
        return
    async with turn:
        try:
            await advance(service, scheduler, event_id)
        except NotSaved as error:
            log.error("Event %d could not be saved, and will be tried again: %s", event_id, error)
            service.failed[event_id] = service.now()
        except Exception as error:
            log.exception("Event %d could not advance, and will be tried again", event_id)
            service.failed[event_id] = service.now()
            with suppress(NotSaved):
                await _tell_staff(service, scheduler, event_id, error)


async def _tell_staff(service: Service, scheduler: Actor, event_id: int, error: Exception) -> None:
    async with service.write(scheduler, event_id) as scope:
        if scope.event.held != "failed":
            scope.event.held = "failed"
            cause = "The draw did not finish" if isinstance(error, WorkerFailed) else "Something went wrong"
            scope.post(
                "staff", text=f"{cause}, so the next round is late. Nothing was lost, and I keep trying."
            )
