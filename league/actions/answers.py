"""Storing answers to the event's questions."""

from collections.abc import Mapping

from league.scope import Scope
from storage import answers
from storage.answers import ANSWERS, AnswerRow

Given = Mapping[int, str]
"""Answers that have been read, by the key of their question. An empty one takes the earlier away."""


async def keep(scope: Scope, given: Mapping[int, Given]) -> bool:
    """`given` is by entrant. Returns whether anything changed."""
    audiences = {question.key: question.seen_by for question in scope.event.questions}
    stored = {(row.entrant_id, row.question): row for row in await answers.of_entrants(scope.tx, given)}
    old, new = list[AnswerRow](), list[AnswerRow]()
    for entrant, own in given.items():
        for key, text in own.items():
            row = AnswerRow(
                event_id=scope.event.id, entrant_id=entrant, question=key, seen_by=audiences[key], text=text
            )
            was = stored.get((entrant, key))
            if was is None or (was.text, was.seen_by) != (text, row.seen_by):
                old += [was] if was else []
                new += [row] if text else []
    await ANSWERS.remove(scope.tx, *old)
    await ANSWERS.add(scope.tx, *new)
    return bool(old or new)
