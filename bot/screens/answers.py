"""The form for an event's questions, and the answers as their readers see them."""

import re
from collections.abc import Mapping, Sequence

from bot.rendering.screen import (
    LONGEST_BOX,
    MOST_BOXES,
    Button,
    Field,
    Menu,
    Modal,
    Screen,
    action,
    numbered,
    turn_to,
)
from bot.screens.pieces import heading
from engine.messages import Text, bold, joined, listed, say, sentences, stock, who
from engine.questions import Audience, SignUpQuestion
from engine.text import isolated
from league.views.answers import Answer, Everybody, Form, OfPlayer

SEEN_BY: dict[Audience, Text] = {
    "public": say("Everybody sees it."),
    "opponents": say("Opponents and judges see it."),
    "judges": say("Only judges and staff see it."),
    "staff": say("Only staff sees it."),
}
_HOW: dict[str, Text] = {
    "vekn-id": say("Seven digits."),
    "real-name": say("First name, then last name."),
}
_IN_A_LIST = 40
"""Characters of an answer, so that a page of them fits."""
_BOX = re.compile(r"(text|kept|file)-([0-9]{1,6})")


def box_of(field_id: str) -> tuple[str, int] | None:
    """What a box of the form holds, and for which question. One that is `kept` changes nothing if it is empty."""
    found = _BOX.fullmatch(field_id)
    return (found[1], int(found[2])) if found else None


def _files_fit(questions: Sequence[SignUpQuestion]) -> bool:
    return len(questions) + sum(each.is_long for each in questions) <= MOST_BOXES


def _readers(view: Form, question: SignUpQuestion) -> Text:
    on_the_web = view.event.public and question.seen_by == "public"
    return say("Everybody sees it, also on the web.") if on_the_web else SEEN_BY[question.seen_by]


def _text_box(view: Form, question: SignUpQuestion, text: str) -> Field:
    seen_by = _readers(view, question)
    if not question.is_long:
        hint = sentences(_HOW.get(question.kind, ""), seen_by)
        required = question.required and not view.by_staff
        return Field(f"text-{question.key}", stock(question.label), hint, text, required)
    if len(text) > LONGEST_BOX:
        hint = sentences(say("Too long to show. Leave it empty to keep it."), seen_by)
        return Field(f"kept-{question.key}", stock(question.label), hint, required=False, long=True)
    how = (
        say("Paste it, or send a file below.")
        if _files_fit(view.questions)
        else say("Paste it, or send a file afterwards.")
    )
    return Field(
        f"text-{question.key}",
        stock(question.label),
        sentences(how, seen_by),
        text,
        required=False,
        long=True,
    )


def _file_box(view: Form, question: SignUpQuestion, *, alone: bool) -> Field:
    hint = sentences(
        say("A text file."), _readers(view, question) if alone else say("It replaces the text above.")
    )
    label = say("{question}, as a file", question=question.label[:30])
    return Field(f"file-{question.key}", label, hint, required=alone, file=True)


def form(view: Form, typed: Mapping[int, str], rating: int = 0, file_for: int = 0) -> Modal:
    """`typed` is what they had written when it was last refused. With `file_for`, it takes just that file."""
    fields = [
        _file_box(view, each, alone=True) for each in view.questions if each.is_long and each.key == file_for
    ]
    for question in () if fields else view.questions:
        fields.append(_text_box(view, question, typed.get(question.key, view.filled.get(question.key, ""))))
        fields += (
            [_file_box(view, question, alone=False)]
            if question.is_long and _files_fit(view.questions)
            else []
        )
    title = who(view.entrant) if view.by_staff else view.event.name
    return Modal(action("set-answers", view.event.id, view.entrant, rating, view.mark), title, fields)


def _file_buttons(questions: Sequence[SignUpQuestion], *target: int) -> list[Button]:
    """Where the form has no room for files."""
    return [
        Button(say("{question}, as a file", question=each.label), action("answers-form", *target, each.key))
        for each in questions
        if each.is_long and not _files_fit(questions)
    ]


def refused(view: Form, why: Text, rating: int) -> Screen:
    target = view.event.id, view.entrant, rating
    outcome = say("Nothing was changed.") if view.entrant else say("You have not joined yet.")
    return Screen(
        [why, sentences(outcome, say("What you wrote is kept for half an hour, unless I restart."))],
        buttons=[
            Button(say("Try again"), action("answers-form", *target), "primary"),
            *_file_buttons(view.questions, *target),
        ],
    )


def handed_back(why: Text, typed: Mapping[int, str]) -> Screen:
    """Where no form can open again."""
    written = "\n\n".join(filter(str.strip, typed.values()))
    if not written:
        return Screen([why])
    return Screen([why, say("Here is what you wrote.")], files={"not-saved.txt": f"{written}\n".encode()})


def joined_by_form(screen: Screen, view: OfPlayer) -> Screen:
    """With a button for each file that the form had no room for, and that is still to come."""
    given = {answer.question for answer in view.answers}
    target = view.event.id, view.entrant, 0
    due = {action("answers-form", *target, each.key) for each in view.changeable if each not in given}
    screen.buttons[:0] = [each for each in _file_buttons(view.changeable, *target) if each.id in due]
    return screen


def _line(answer: Answer, most: int | None = None) -> Text:
    if answer.question.is_long:
        return say("{question}: given", question=answer.question.label)
    text = answer.text if most is None or len(answer.text) <= most else f"{answer.text[: most - 1]}…"
    return joined(": ", stock(isolated(answer.question.label)), isolated(text))


def in_brief(people: Mapping[int, list[Answer]], most: int | None = None) -> list[Text]:
    return [
        joined(" · ", bold(who(each)), *(_line(a, most) for a in given)) for each, given in people.items()
    ]


def _file_name(question: SignUpQuestion) -> str:
    words = re.findall(r"[a-z0-9]+", question.label.lower())
    return f"{'-'.join([*words, str(question.key)])}.txt"


def still_needed(missing: Sequence[SignUpQuestion]) -> list[Text]:
    text = say(
        "An answer is still needed for: {questions}.", questions=listed(stock(each.label) for each in missing)
    )
    return [bold(text)] if missing else []


def of_player(view: OfPlayer) -> Screen:
    """A long answer is a file."""
    lines, files = list[Text](), dict[str, bytes]()
    for answer in view.answers:
        question = answer.question
        if question.is_long:
            files[name := _file_name(question)] = f"{answer.text}\n".encode()
            lines.append(say("{question}: in {file}", question=question.label, file=name))
        else:
            lines.append(_line(answer))
    lines += still_needed(view.missing)
    target = view.event.id, view.entrant, 0
    change = Button(
        say("Change answers") if view.answers else say("Answer"), action("answers-form", *target), "primary"
    )
    buttons = [change, *_file_buttons(view.changeable, *target)] if view.changeable else []
    title = heading(view.event, say("Your answers") if view.own else who(view.entrant))
    return Screen(lines or [say("There is no answer to show.")], title, buttons, files=files)


def everybody(view: Everybody) -> Screen:
    _, buttons = turn_to(view.page, view.pages, "entries", view.event.id)
    options: list[tuple[Text, str]] = [(who(each), str(each)) for each, given in view.people.items() if given]
    menu = (
        Menu(action("answers", view.event.id), say("See a player's answers in full"), options)
        if options
        else None
    )
    lines = in_brief(view.people, _IN_A_LIST) or [say("Nobody has signed up yet.")]
    return Screen(lines, numbered(heading(view.event, say("Players")), view.page, view.pages), buttons, menu)
