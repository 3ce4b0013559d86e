"""Sign-up as staff sees it: its terms and questions, and those who wait for approval."""

from dataclasses import replace

from bot.rendering.screen import Button, Field, Menu, Modal, Screen, action
from bot.screens import answers
from bot.screens.pieces import heading
from engine.limits import MAX_QUESTIONS, MOST_OPTIONS
from engine.messages import Text, bold, joined, plural, say, sentences, some, stock, user, who
from engine.questions import Audience, Kind, SignUpQuestion
from league.views.event import EventView
from league.views.posts import Pending
from league.views.staff.applicants import Applicants
from league.views.staff.questions import SetUp

KINDS: dict[Kind, Text] = {
    "line": say("One line, such as a game id or a club"),
    "long": say("A long text or a file, such as a decklist"),
    "vekn-id": say("A VEKN id"),
    "real-name": say("A real name, for VEKN's report"),
    "vtes-deck": say("A VTES decklist, whose size is checked"),
}
AUDIENCES: dict[Audience, Text] = {
    "staff": say("Only staff"),
    "judges": say("Judges and staff"),
    "opponents": say("Opponents, judges and staff"),
    "public": say("Everybody"),
}
_NAMED = 10


def review_button(event_id: int) -> Button:
    return Button(say("Review sign-ups"), action("applicants", event_id, 0), "primary")


def _stated(question: SignUpQuestion) -> Text:
    needed = say("Required.") if question.required else say("Optional.")
    kind = joined("", KINDS[question.kind], ".")
    return joined(
        "\n", bold(stock(question.label)), sentences(kind, needed, answers.SEEN_BY[question.seen_by])
    )


def set_up(view: SetUp) -> Screen:
    event = view.event
    lines = [view.terms or say("Anybody can join."), ""]
    lines += list(map(_stated, view.questions)) or [say("Joining asks no questions.")]
    lines += ["", say("Rating limits, approval and the close of entries are under Settings.")]
    buttons = [review_button(event.id)] if view.pending and event.live else []
    if event.live and len(view.questions) < MAX_QUESTIONS:
        buttons.append(Button(say("Add a question"), action("question-form", event.id, 0), "primary"))
    buttons += [Button(say("Answers"), action("entries", event.id, 0))] if view.questions else []
    buttons.append(Button(say("Settings"), action("settings-menu", event.id, "players")))
    options: list[tuple[Text, str]] = [(stock(each.label), str(each.key)) for each in view.questions]
    menu = (
        Menu(action("question-form", event.id), say("Change or remove a question"), options)
        if options
        else None
    )
    return Screen(lines, heading(event, say("Sign-up")), buttons, menu)


def form(event: EventView, question: SignUpQuestion) -> Modal:
    hint = say("Leave it empty to remove the question.") if question.key else say("Such as Game id, or Club.")
    needed: list[tuple[Text, str]] = [(say("Required"), "yes"), (say("Optional"), "no")]
    fields = [
        Field("label", say("Question"), hint, question.label, required=not question.key),
        Field("kind", say("The answer is"), text=question.kind, options=[(v, k) for k, v in KINDS.items()]),
        Field("required", say("To join, it is"), text="yes" if question.required else "no", options=needed),
        Field(
            "seen_by",
            say("Who sees the answer"),
            text=question.seen_by,
            options=[(v, k) for k, v in AUDIENCES.items()],
        ),
    ]
    return Modal(action("set-question", event.id, question.key), event.name, fields)


def _waiting(entrants: list[int]) -> Text:
    names = some([who(each) for each in entrants[:_NAMED]], _NAMED, len(entrants))
    return plural(
        "{n} sign-up waits for approval: {who}.",
        "{n} sign-ups wait for approval: {who}.",
        len(entrants),
        who=names,
    )


def pending(event: EventView, view: Pending) -> Screen:
    lines: list[Text] = [bold(heading(event, say("For staff"))), _waiting(view.entrants)]
    return Screen(lines, buttons=[review_button(event.id)], calls_staff=True)


def applicants(view: Applicants) -> Screen:
    event, title = view.event, heading(view.event, say("Sign-ups"))
    if view.shown is None:
        return Screen([say("No sign-up waits for approval.")], title)
    entrant, given = view.shown.entrant, answers.of_player(view.shown)
    rating = say("Rating {n}", n=view.rating) if view.rating else ""
    lines = [
        _waiting(view.waiting),
        "",
        joined(" · ", bold(who(entrant)), user(view.user_id) if view.user_id else "", rating),
    ]
    lines += given.lines if view.shown.answers or view.shown.missing else []
    buttons = [
        Button(say("Approve {who}", who=who(entrant)), action("approve", event.id, entrant, 1), "success"),
        Button(say("Turn down"), action("approve", event.id, entrant, 0), "danger"),
    ]
    if not view.waiting[1:]:
        return replace(given, lines=lines, title=title, buttons=buttons)
    buttons.append(
        Button(say("Approve all {n}", n=len(view.waiting)), action("approve-all", event.id, view.mark))
    )
    others: list[tuple[Text, str]] = [(who(each), str(each)) for each in view.waiting if each != entrant]
    menu = Menu(action("applicants", event.id), say("Look at another"), others[:MOST_OPTIONS])
    return Screen(lines, title, buttons, menu, files=given.files)
