"""Faults put into the bot on purpose, to show that the harness notices them."""

from typing import Any

import aiosqlite

from league.outbox import delivery as outbox
from league.service import Service
from storage.posts import PostRow
from stress.plan import Sabotage


async def _note_nothing(service: Service, post: PostRow) -> None:
    """So a post that was sent just before a crash is sent again."""


async def _note_as_delivered(service: Service, post: PostRow) -> None:
    """So a post that was about to be sent at a crash never is."""
    await outbox.delivered(service, post, None, post.wanted)


def install(sabotage: Sabotage) -> None:
    execute = aiosqlite.Connection.execute_fetchall

    async def never_begin(connection: aiosqlite.Connection, sql: str, *parameters: Any) -> Any:
        """So each statement is committed by itself."""
        return [] if sql == "BEGIN IMMEDIATE" else await execute(connection, sql, *parameters)

    if sabotage:
        setattr(
            *{
                "repeating outbox": (outbox, "note_attempt", _note_nothing),
                "losing outbox": (outbox, "note_attempt", _note_as_delivered),
                "transaction": (aiosqlite.Connection, "execute_fetchall", never_begin),
            }[sabotage]
        )
