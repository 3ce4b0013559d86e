"""Faults put into the bot on purpose, to show that the harness notices them."""

from typing import Any
from unittest.mock import patch

import aiosqlite

from bot.rooms.resource_apis import ResourceApi
from league.outbox import delivery as outbox
from league.service import Service
from storage.posts import PostRow
from storage.resources import ResourceRow
from stress.process.options import Sabotage


async def _note_nothing(service: Service, post: PostRow) -> None:
    """So a post that was sent just before a crash is sent again."""


async def _note_as_delivered(service: Service, post: PostRow) -> None:
    """So a post that was about to be sent at a crash never is."""
    await outbox.delivered(service, post, None, post.wanted)


async def _find_nothing(family: ResourceApi, row: ResourceRow) -> int | None:
    """So what was made just before a crash is made again."""
    return None


async def _find_the_latest(family: ResourceApi, row: ResourceRow) -> int | None:
    """So a person's copy is taken for the bot's own."""
    return max(
        (key for key, each in (await family.listing()).items() if row.mark in each["name"]), default=None
    )


def install(sabotage: Sabotage) -> None:
    execute = aiosqlite.Connection.execute_fetchall

    async def never_begin(connection: aiosqlite.Connection, sql: str, *parameters: Any) -> Any:
        """So each statement is committed by itself."""
        return [] if sql == "BEGIN IMMEDIATE" else await execute(connection, sql, *parameters)

    faults: dict[Sabotage, tuple[object, str, object]] = {
        "repeating outbox": (outbox, "note_attempt", _note_nothing),
        "losing outbox": (outbox, "note_attempt", _note_as_delivered),
        "transaction": (aiosqlite.Connection, "execute_fetchall", never_begin),
        "blind reconciler": (ResourceApi, "find", _find_nothing),
        "trusting reconciler": (ResourceApi, "find", _find_the_latest),
    }
    if sabotage:
        owner, name, fault = faults[sabotage]
        patch.object(owner, name, fault).start()
