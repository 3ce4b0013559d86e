"""The scheduler's one job. It can be called at any time and any number of times."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from engine.messages import say
from league.access.actors import System
from league.director.advance import advance
from league.ratings.catching_up import catch_up
from league.service import Request, Service
from league.workers.pool import WorkerFailed
from storage import events
from storage.database import NotSaved
from storage.ratings import rating_lists

log = logging.getLogger(__name__)

RETRY = timedelta(minutes=1)


async def tick(service: Service, must_wait: Callable[[int, int], bool] = lambda guild, event: False) -> None:
    """Advance every event that is due and need not wait. One that fails, or is slow, holds up no other."""
    now = service.now()
    service.stirred = False
    async with service.database.read() as tx:
        due, behind = await events.due(tx, now), await rating_lists.behind(tx)
    service.failed = {key: at for key, at in service.failed.items() if abs(now - at) < RETRY}
    ready = [
        (guild, event)
        for guild, event in due
        if ("event", event) not in service.failed and not must_wait(guild, event)
    ]
    await asyncio.gather(
        *(_serve(Request(service, System(guild), event)) for guild, event in ready),
        *(
            _replay(service, each)
            for guild, each in behind
            if ("ratings", each) not in service.failed and not must_wait(guild, 0)
        ),
    )


async def _replay(service: Service, list_id: int) -> None:
    if service.lane("ratings", list_id).locked():
        return
    try:
        await catch_up(service, list_id)
    except Exception:
        log.exception("Rating list %d could not be replayed, and will be tried again", list_id)
        service.failed["ratings", list_id] = service.now()


async def _serve(request: Request) -> None:
    service, _, event_id = request
    turn = service.turn(event_id)
    if turn.locked():
        return
    async with turn:
        try:
            await advance(request)
        except NotSaved as error:
            log.error("Event %d could not be saved, and will be tried again: %s", event_id, error)
            service.failed["event", event_id] = service.now()
        except Exception as error:
            log.exception("Event %d could not advance, and will be tried again", event_id)
            service.failed["event", event_id] = service.now()
            with suppress(NotSaved):
                await _tell_staff(request, error)


async def _tell_staff(request: Request, error: Exception) -> None:
    async with request.write() as scope:
        text = say("Something went wrong, so the next round is late. Nothing was lost, and I keep trying.")
        if isinstance(error, WorkerFailed):
            text = say(
                "The draw did not finish, so the next round is late. Nothing was lost, and I keep trying."
            )
        await scope.post_once("failure", text)
