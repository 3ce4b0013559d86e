"""The posts of calls for a judge, and of sign-ups that wait for approval."""

from league.scope import Scope


async def follow(scope: Scope) -> None:
    pass
