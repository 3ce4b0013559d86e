"""A screen's buttons and menu, and a whole screen in Discord's layout components."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

import discord
from discord import ui

from bot.rendering.markup import clip, fitted, length, markup, plain
from bot.rendering.screen import Button, Menu, Screen
from engine.messages import Series, Text

Names = Mapping[int, str]

COLOUR = discord.Colour(0x2E8B77)
_TEXT_LIMIT = 4000
_IN_A_ROW = 5


def options(
    offered: Sequence[tuple[Text, str]], chosen: Collection[str], names: Names
) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(label=plain(label, names, 100), value=value, default=value in chosen)
        for label, value in offered
    ]


def _menu(menu: Menu, names: Names) -> ui.Select[Any]:
    least, most = (1, 1) if menu.chosen is None else (0, len(menu.options))
    return ui.Select(
        custom_id=menu.id,
        placeholder=plain(menu.placeholder, names, 100),
        options=options(menu.options, menu.chosen or (), names),
        min_values=least,
        max_values=most,
        # Discord refuses a required menu that may be left empty.
        required=bool(least),
    )


def _button(button: Button, names: Names, key: str = "") -> ui.Button[Any]:
    if button.style == "link":
        return ui.Button(label=plain(button.label, names, 80), url=button.id)
    custom_id, style = f"{button.id}#{key}" if key else button.id, discord.ButtonStyle[button.style]
    return ui.Button(label=plain(button.label, names, 80), custom_id=custom_id, style=style)


def _rows(screen: Screen, names: Names, key: str) -> Iterator[Sequence[ui.Item[Any]]]:
    """What to do next comes first, so a menu follows the buttons if the first of them stands out."""
    buttons = [_button(each, names, "" if n else key) for n, each in enumerate(screen.buttons)]
    rows: list[Sequence[ui.Item[Any]]] = [
        buttons[n : n + _IN_A_ROW] for n in range(0, len(buttons), _IN_A_ROW)
    ]
    if screen.menu:
        urgent = screen.buttons and screen.buttons[0].style != "secondary"
        rows.insert(len(rows) if urgent else 0, [_menu(screen.menu, names)])
    return iter(rows)


def controls(screen: Screen, names: Names, key: str) -> ui.View | None:
    view = ui.View(timeout=None)
    for number, row in enumerate(_rows(screen, names, key)):
        for item in row:
            item.row = number
            view.add_item(item)
    # Clicks are routed by custom id. A stopped view is not kept in memory by discord.py.
    view.stop()
    return view if view.children else None


class Layout(ui.LayoutView):
    """Only here can a button stand beside a line."""

    def __init__(self, screen: Screen, names: Names, key: str, lead: str, title: str) -> None:
        super().__init__(timeout=None)
        head = [f"**{title}**"] if title else []
        room = _TEXT_LIMIT - length("\n".join([lead, *head])) - 1
        short = fitted(Series("\n", tuple(screen.lines)), names, room)
        self._box: ui.Container[Any] = ui.Container(accent_colour=COLOUR)
        for button, lines in groupby(screen.lines, screen.beside.get):
            text = clip(markup(Series("\n", tuple(lines)), short), max(room, 2))
            room -= length(text)
            if button:
                self._write(head)
                self._box.add_item(ui.Section(text, accessory=_button(button, names)))
            else:
                self._write([*head, text])
            head = []
        self._write(head)
        for name in screen.files:
            self._box.add_item(ui.File(f"attachment://{name}"))
        if lead:
            self.add_item(ui.TextDisplay(lead))
        self.add_item(self._box)
        for row in _rows(screen, names, key):
            self.add_item(ui.ActionRow(*row))
        self.stop()

    def _write(self, lines: list[str]) -> None:
        if text := "\n".join(lines).strip():
            self._box.add_item(ui.TextDisplay(text))

    def show(self, address: str, description: str) -> None:
        self._box.add_item(
            ui.MediaGallery(discord.MediaGalleryItem(address, description=clip(description, 256)))
        )
