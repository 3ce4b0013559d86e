"""What a reply or a post shows, before it is turned into a Discord message."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from engine.limits import MAX_NAME
from engine.messages import ENTRANT, Text, joined, render, say
from league.views.paging import within
from pictures.specs import Picture

PAGE_BUDGET = 3600
"""An embed's description holds 4,096 characters; the rest is room for a heading."""

MOST_BESIDE = 10
"""A message holds 40 components, and a line with its button takes three."""


MOST_BUTTONS = 25

MOST_BOXES, LONGEST_BOX = 5, 4000
"""In a form, and the characters of one."""


@dataclass(frozen=True)
class Button:
    label: Text
    id: str
    """For a link, its address."""
    style: Literal["primary", "secondary", "success", "danger", "link"] = "secondary"


@dataclass(frozen=True)
class Menu:
    id: str
    placeholder: Text
    options: Sequence[tuple[Text, str]]
    """Labels and values."""
    chosen: Sequence[str] | None = None
    """With a list, even an empty one, any number of options can be chosen."""


@dataclass
class Screen:
    lines: list[Text]
    title: Text = ""
    buttons: list[Button] = field(default_factory=list)
    menu: Menu | None = None
    picture: Picture | None = None
    files: dict[str, bytes] = field(default_factory=dict)
    lead: Text = ""
    """Goes before the mentions, where a phone's notification shows it."""
    mentions: Sequence[int] = ()
    """Entrants to notify."""
    calls_staff: bool = False
    calls_judges: bool = False
    """Where they can be notified, they are in place of staff."""
    beside: Mapping[Text, Button] = field(default_factory=dict)
    """A button next to each of these lines."""
    link: str = ""
    """One of the bot's own, to be copied. It goes below the lines of a plain message, and is not escaped."""

    def after(self, line: Text) -> "Screen":
        return replace(self, lines=[line, *self.lines])

    def below(self, outcome: Text) -> "Screen":
        return self.after("").after(outcome)

    def reworded(self, change: Callable[[Text], Text]) -> "Screen":
        options = [(change(label), value) for label, value in self.menu.options] if self.menu else []
        return replace(
            self,
            lines=list(map(change, self.lines)),
            title=change(self.title),
            menu=self.menu and replace(self.menu, options=options),
            beside={change(line): button for line, button in self.beside.items()},
        )


@dataclass(frozen=True)
class Field:
    id: str
    label: Text
    hint: Text = ""
    text: Text = ""
    required: bool = True
    long: bool = False
    options: Sequence[tuple[Text, str]] = ()
    """Labels and values, to choose from instead of typing. `text` is then the value that is chosen at first."""
    file: bool = False
    """It takes an upload."""


@dataclass(frozen=True)
class Modal:
    """A form. It has to be the first answer to a command or a button."""

    id: str
    title: Text
    fields: Sequence[Field]

    def filled(self, boxes: Mapping[str, str]) -> "Modal":
        return replace(self, fields=[replace(f, text=boxes.get(f.id, f.text)) for f in self.fields])


Reply = Screen | Modal | Text


def action(name: str, *arguments: object) -> str:
    """A custom id. These are public: a button keeps working in every later release."""
    return ":".join(("rk", name, *map(str, arguments)))


def parse(custom_id: str) -> tuple[str, list[str]]:
    """Its name and its arguments. A post's key, after #, is neither."""
    name, *arguments = custom_id.partition("#")[0].removeprefix("rk:").split(":")
    return name, arguments


def pages(lines: Sequence[Text], most: int = 20) -> list[list[Text]]:
    """Split lines so that no page can pass Discord's limit, whatever the names turn out to be."""
    found: list[list[Text]] = [[]]
    used = 0
    for text in lines:
        line = render(text)
        cost = len(line) + sum(not c.isalnum() and c != " " for c in line) + 1
        cost += len(ENTRANT.findall(line)) * (2 * MAX_NAME + 2)
        if found[-1] and (used + cost > PAGE_BUDGET or len(found[-1]) == most):
            found.append([])
            used = 0
        found[-1].append(text)
        used += cost
    return found


def turn_to(page: int, total: int, *target: object) -> tuple[int, list[Button]]:
    """The page within range, and the buttons to leave it. `target` is the action, which takes a page last."""
    page = within(page, total)
    steps = {0: say("First"), page - 1: say("Previous")} if page else {}
    if page < total - 1:
        steps |= {total - 1: say("Last"), page + 1: say("Next")}
    name, *arguments = target
    return page, [
        Button(label, action(str(name), *arguments, to))
        for to, label in sorted(steps.items(), key=lambda step: step[0])
    ]


def numbered(title: Text, page: int, total: int) -> Text:
    return joined(" ", title, f"({page + 1}/{total})" if total > 1 else "")


def paged(title: Text, lines: Sequence[Text], page: int, *target: object, most: int = 20) -> Screen:
    split = pages(lines, most)
    page, buttons = turn_to(page, len(split), *target)
    return Screen(split[page], numbered(title, page, len(split)), buttons)
