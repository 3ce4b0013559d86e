"""An event's sign-up, as staff sets it up."""

from dataclasses import dataclass

from engine.errors import Refusal
from engine.limits import MAX_QUESTIONS
from engine.messages import Text
from engine.questions import SignUpQuestion
from league.access import admission
from league.scope import Scope
from league.views.event import EventView, for_staff


@dataclass(frozen=True)
class SetUp:
    event: EventView
    terms: Text
    questions: tuple[SignUpQuestion, ...]
    pending: int


async def of(scope: Scope) -> SetUp:
    whole = await for_staff(scope)
    pending = await admission.awaiting_approval(scope)
    return SetUp(whole, admission.terms(scope), scope.event.questions, len(pending))


def require_room(scope: Scope) -> None:
    if len(scope.event.questions) >= MAX_QUESTIONS:
        raise Refusal("An event can ask {n} questions. Remove one first.", n=MAX_QUESTIONS)


def by_key(scope: Scope, key: int) -> SignUpQuestion:
    for question in scope.event.questions:
        if question.key == key:
            return question
    raise Refusal("That question has been removed. See /event sign-up.")


async def to_edit(scope: Scope, key: int) -> tuple[EventView, SignUpQuestion]:
    """0 is a new one."""
    whole = await for_staff(scope)
    if key:
        return whole, by_key(scope, key)
    scope.require_live()
    require_room(scope)
    return whole, SignUpQuestion(0, "", required=True)
