"""What every action goes through: one transaction, in which it changes facts and the director follows them."""

import inspect
import re
from collections.abc import Awaitable, Callable, Iterable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from engine.errors import Refusal
from engine.limits import MAX_REASON
from engine.messages import Message, Series, Text, joined, say, sentences
from engine.text import clean, digest
from league.access.judges import require_judge
from league.director.align import align
from league.scope import Scope
from league.service import Changed, Request, Step, bound
from storage.match_rows import MatchRow

P = ParamSpec("P")
T = TypeVar("T")
ActionBody = Callable[Concatenate[Scope, P], Awaitable[T]]
Action = Callable[Concatenate[Request, P], Awaitable[T]]


def action(change: ActionBody[P, T], *, staff: bool = False, judges: bool = False) -> Action[P, T]:
    @wraps(change)
    async def act(request: Request, /, *arguments: P.args, **options: P.kwargs) -> T:
        # The name of `change` is now this wrapper's, so only the wrapper can be sent to a worker.
        step = bound(_unwrapped, act, *arguments, **options)
        changed: Changed[T] = await request.change(_judged if judges else aligned, step, staff=staff)
        return changed.answer

    return act


async def _unwrapped(scope: Scope, act: Callable[..., Awaitable[T]], /, *arguments: Any, **options: Any) -> T:
    answer: T = await inspect.unwrap(act)(scope, *arguments, **options)
    return answer


async def aligned(scope: Scope, step: Step[T]) -> T:
    answer = await step(scope)
    await align(scope)
    return answer


async def _judged(scope: Scope, step: Step[T]) -> T:
    require_judge(scope)
    scope.tx.journal = []
    return await aligned(scope, step)


def judge_action(change: ActionBody[P, T]) -> Action[P, T]:
    """For judges and staff. It can be undone."""
    return action(change, judges=True)


def staff_action(change: ActionBody[P, T]) -> Action[P, T]:
    """It is refused to anybody else, and can be undone."""
    return action(change, staff=True)


CHANGED = say("This has changed since you were asked, so nothing was done yet.")


class Outdated(Refusal):
    """What the user was shown has changed, so they have to see it again."""


class NeedsConfirmation(Refusal):
    """Nothing was changed yet. Ask again with `sure`, which marks how far the event had come and what was shown."""

    sure = ""


def mark_of(*shown: object) -> str:
    """A time such as "in 3 minutes" moves with the clock, and so is left out."""
    return digest(*(re.sub(r"⟦t:\d+:R⟧", "", str(each)) for each in shown))


async def confirm(scope: Scope, sure: str | None, question: Text, *facts: object, suffix: str = "") -> None:
    """A yes holds for the question and the facts that it was given to. Those of older releases say neither."""
    shown = mark_of(question, *facts)
    if sure is None or sure.partition("~")[2] not in ("", shown):
        unsure = NeedsConfirmation(sentences(CHANGED if sure else "", question))
        unsure.sure = f"{(await scope.progress()).mark}{suffix}~{shown}"
        raise unsure


async def check_unmoved(scope: Scope, seen: str | None, suffix: str = "") -> None:
    scope.require_live()
    if seen is not None and seen.partition("~")[0] != (await scope.progress()).mark + suffix:
        raise Refusal("The event has moved on since you were asked, so nothing was done.")


def at_stake(rows: Iterable[MatchRow]) -> list[object]:
    """The facts of a question about these matches."""
    return [(m.id, m.seats, m.result, m.reports, m.disputed_by, *m.so_far) for m in rows]


def typed_name(typed: str, most: int) -> str:
    name = clean(typed)
    if not 1 <= len(name) <= most:
        raise Refusal("A name must have 1 to {n} characters.", n=most)
    return name


def with_reason(text: Text, typed: str) -> Text:
    return sentences(text, say("Reason: {reason}", reason=clean(typed)[:MAX_REASON]) if clean(typed) else "")


def without_reason(text: Text) -> Text:
    """For the channel: the reason for a drop was given to the log alone."""
    match text:
        case Message(_, (("reason", _),)):
            return ""
        case Message(template, arguments, many):
            return Message(template, tuple((name, without_reason(each)) for name, each in arguments), many)
        case Series(joint, items):
            return joined(joint, *map(without_reason, items))
    return text
