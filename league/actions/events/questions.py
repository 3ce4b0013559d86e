"""What staff asks of those who sign up: questions, and a role."""

from dataclasses import replace

from engine.errors import Refusal
from engine.limits import MAX_LABEL
from engine.messages import Text, Value, plural, say, sentences
from engine.questions import SignUpQuestion, narrower
from engine.text import clean, folded
from league.actions.base import staff_action
from league.scope import Scope
from league.views.staff import questions
from storage import answers, resources


async def _checked(scope: Scope, question: SignUpQuestion) -> SignUpQuestion:
    question = replace(question, label=clean(question.label))
    if not 1 <= len(question.label) <= MAX_LABEL:
        raise Refusal("A question must have 1 to {n} characters: Discord's forms hold no more.", n=MAX_LABEL)
    others = [each for each in scope.event.questions if each.key != question.key]
    if any(folded(each.label) == folded(question.label) for each in others):
        raise Refusal("{event} asks “{question}” already.", event=scope.event.name, question=question.label)
    if question.kind not in ("line", "long") and any(each.kind == question.kind for each in others):
        raise Refusal("Another question asks for that kind of answer, and the report takes only one.")
    return question


async def _still_to_answer(scope: Scope, question: SignUpQuestion) -> Text:
    answered = await answers.answered_by(scope.tx, scope.event.id, question.key)
    n = len(set(await answers.people(scope.tx, scope.event.id)) - answered) if question.required else 0
    text = plural(
        "{n} who has signed up has no answer to it. They stay in, and /me asks for it.",
        "{n} who have signed up have no answer to it. They stay in, and /me asks for it.",
        n,
    )
    return text if n else ""


@staff_action
async def add(scope: Scope, question: SignUpQuestion) -> Text:
    scope.require_live()
    event = scope.event
    questions.require_room(scope)
    used = [await answers.highest_key(scope.tx, event.id), *(each.key for each in event.questions)]
    question = await _checked(scope, replace(question, key=max(used) + 1))
    event.questions = (*event.questions, question)
    text = scope.log(say("Staff added the question “{question}”.", question=question.label))
    return sentences(text, await _still_to_answer(scope, question))


@staff_action
async def change(scope: Scope, question: SignUpQuestion) -> Text:
    """Without a label it is removed."""
    event, was = scope.event, questions.by_key(scope, question.key)
    answered = await answers.answered_by(scope.tx, event.id, was.key)
    if not clean(question.label):
        event.questions = tuple(each for each in event.questions if each != was)
        text = scope.log(say("Staff removed the question “{question}”.", question=was.label))
        return sentences(
            text,
            say("Without it, the export has no report for VEKN.") if was.kind == "vekn-id" else "",
            say("Nobody sees its answers now. /undo brings them back.") if answered else "",
        )
    question = await _checked(scope, question)
    if question == was:
        return say("Nothing was changed.")
    if answered and question.kind != was.kind:
        raise Refusal("It has answers, so their kind cannot change. Remove the question, and add another.")
    event.questions = tuple(question if each == was else each for each in event.questions)
    text = say("Staff changed the question “{question}”.", question=question.label)
    if reworded := question.label != was.label:
        text = say(
            "Staff changed the question “{was}” to “{question}”.", was=was.label, question=question.label
        )
    stay = say("Its answers stay with it. To ask something else, remove it and add another.")
    wider = answered and narrower(was.seen_by, question.seen_by) != question.seen_by
    kept = say("The answers so far stay as private as they were, until their players answer anew.")
    return sentences(
        scope.log(text),
        stay if reworded and answered else "",
        kept if wider else "",
        await _still_to_answer(scope, question),
    )


@staff_action
async def require_role(scope: Scope, role_id: int) -> Text:
    """0 for none."""
    scope.require_live()
    own = await resources.reconciled(scope.tx, scope.event.id)
    if any(row.discord_id == role_id for row in own):
        raise Refusal(
            "I give that role only to those who are in this event, so nobody could join. Choose another."
        )
    scope.event.required_role_id = role_id or None
    if not role_id:
        return scope.log(say("No role is needed to join."))
    text = scope.log(say("It takes the role {role} to join.", role=Value("role", role_id)))
    return sentences(text, say("Those who have signed up stay in."))
