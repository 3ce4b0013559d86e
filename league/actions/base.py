"""What every action goes through: one transaction, in which it changes facts and the director follows them."""

from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec, TypeVar

from engine.errors import Refusal
from engine.messages import Text, say, sentences
from engine.text import clean
from league.director import seats
from league.scope import Scope
from league.service import Request

P = ParamSpec("P")
T = TypeVar("T")
Change = Callable[Concatenate[Scope, P], Awaitable[T]]
Action = Callable[Concatenate[Request, P], Awaitable[T]]


def action(change: Change[P, T], *, staff: bool = False) -> Action[P, T]:
    async def act(request: Request, /, *arguments: P.args, **options: P.kwargs) -> T:
        async with request.write(staff=staff) as scope:
            answer = await change(scope, *arguments, **options)
            await seats.align(scope)
        return answer

    return act


def staff_action(change: Change[P, T]) -> Action[P, T]:
    """It is refused to anybody else, and can be undone."""
    return action(change, staff=True)


class NeedsConfirmation(Refusal):
    """Nothing was changed yet. Ask again with `sure`, which marks how far the event had come."""

    sure = ""


async def confirm(scope: Scope, sure: str | None, question: Text, suffix: str = "") -> None:
    if sure is None:
        unsure = NeedsConfirmation(question)
        unsure.sure = (await scope.progress()).mark + suffix
        raise unsure


async def check_unmoved(scope: Scope, seen: str | None, suffix: str = "") -> None:
    scope.require_live()
    if seen not in (None, (await scope.progress()).mark + suffix):
        raise Refusal("The event has moved on since you were asked, so nothing was done.")


def typed_name(typed: str, most: int) -> str:
    name = clean(typed)
    if not 1 <= len(name) <= most:
        raise Refusal("A name must have 1 to {n} characters.", n=most)
    return name


def with_reason(text: Text, typed: str) -> Text:
    return sentences(text, say("Reason: {reason}", reason=clean(typed)[:200]) if clean(typed) else "")
