"""Answering the event's questions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.errors import Refusal
from engine.messages import Text, joined, listed, say, stock, who
from engine.questions import SignUpQuestion, read_answer
from league.actions.base import action
from league.scope import Scope
from league.views import answers as views
from storage import answers, judging
from storage.answers import ANSWERS, AnswerRow
from storage.entrants import EntrantRow
from storage.judging import SANCTIONS

Given = Mapping[int, str]
"""Answers that have been read, by the key of their question. An empty one takes the earlier away."""


class Typed(NamedTuple):
    """A form as it was sent. A question that it leaves out keeps its answer."""

    texts: Mapping[int, str]
    mark: str


async def keep(scope: Scope, given: Mapping[int, Given], *, own: bool = False) -> bool:
    """`given` is by entrant. Returns whether anything changed.

    Only by saving their `own` answer again does somebody show it to the readers that its question has now.
    """
    audiences = {question.key: question.seen_by for question in scope.event.questions}
    stored = {(row.entrant_id, row.question): row for row in await answers.of_entrants(scope.tx, given)}
    old, new = list[AnswerRow](), list[AnswerRow]()
    for entrant, texts in given.items():
        for key, text in texts.items():
            row = AnswerRow(
                event_id=scope.event.id, entrant_id=entrant, question=key, seen_by=audiences[key], text=text
            )
            was = stored.get((entrant, key))
            if was is None or was.text != text or (own and was.seen_by != row.seen_by):
                old += [was] if was else []
                new += [row] if text else []
    await ANSWERS.remove(scope.tx, *old)
    await ANSWERS.add(scope.tx, *new)
    return bool(old or new)


async def _read(scope: Scope, row: EntrantRow, question: SignUpQuestion, typed: str) -> str:
    text = read_answer(question, typed)
    if question.kind != "vekn-id":
        return text
    if await answers.givers(scope.tx, row.event_id, question.key, text) - {row.id}:
        raise Refusal(
            "Somebody in {event} has that “{question}” already. "
            "If it is yours, ask staff to link you to that entry, and then try again.",
            event=scope.event.name,
            question=question.label,
        )
    return text


async def take(
    scope: Scope, row: EntrantRow, questions: Sequence[SignUpQuestion], typed: Typed, *, own: bool
) -> bool:
    """All or none. Only staff can leave a required one without. Returns whether anything changed."""
    if typed.mark != views.mark_of(scope):
        raise Refusal("Staff has changed the questions since you opened the form. Look at them again.")
    was, given, faults = await views.stored(scope, row), dict[int, str](), list[Text]()
    for question in (each for each in questions if each.key in typed.texts):
        try:
            given[question.key] = await _read(scope, row, question, typed.texts[question.key])
        except Refusal as fault:
            faults.append(fault.message)
    asked = [
        each for each in questions if each.required and (each.key in given or each.key not in typed.texts)
    ]
    if own and (empty := [stock(each.label) for each in asked if not (was | given).get(each.key)]):
        faults.append(say("An answer is needed for: {questions}.", questions=listed(empty)))
    if faults:
        raise Refusal(joined("\n", *faults))
    return await keep(scope, {row.id: given}, own=own)


@action
async def change(scope: Scope, entrant_id: int, typed: Typed) -> Text:
    """One's own, or by staff anybody's. That can be undone."""
    form, row = await views.to_change(scope, entrant_id), await views.person(scope, entrant_id)
    if form.by_staff:
        scope.tx.journal = []
    if any(each.key in typed.texts and each not in form.questions for each in scope.event.questions):
        raise Refusal("Play has begun since you opened the form, so nothing was changed.")
    # A form for one file says nothing of the other questions.
    asked = [each for each in form.questions if each.key in typed.texts]
    if not await take(scope, row, asked, typed, own=not form.by_staff):
        return say("Nothing was changed.")
    if form.by_staff:
        return scope.log(say("Staff changed the answers of {who}.", who=who(row.id)))
    scope.log(say("{who} changed their answers.", who=who(row.id)))
    return say("Your answers are saved.")


async def absorb(scope: Scope, keeper: EntrantRow, other: EntrantRow) -> None:
    """Before a second entry is removed, its answers and its record go to the first. The later answer counts."""
    tx, ids = scope.tx, [keeper.id, other.id]
    given, got = await answers.of_entrants(tx, ids), await judging.sanctions_of(tx, [other.id])
    latest = {row.question: row for row in given}
    moved = [row for row in latest.values() if row.entrant_id == other.id]
    await ANSWERS.remove(tx, *(row for row in given if row in moved or row is not latest[row.question]))
    await SANCTIONS.remove(tx, *got)
    await ANSWERS.add(tx, *(replace(row, entrant_id=keeper.id) for row in moved))
    await SANCTIONS.add(tx, *(replace(row, entrant_id=keeper.id) for row in got))
    keys = {row.question for row in given if row.text != latest[row.question].text}
    if differing := [stock(each.label) for each in scope.event.questions if each.key in keys]:
        scope.log(
            say(
                "The entries differed in: {questions}. The later answer is kept.", questions=listed(differing)
            )
        )
