"""A screen as a Discord message, and a question as a modal."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import discord

from bot.markup import clip, markup, plain
from bot.screen import Question, Screen
from engine import messages
from engine.messages import ENTRANT, Text
from league.service import Service
from league.views import lookup
from pictures.alt_text import alt_text
from pictures.specs import Picture, with_names

Identities = Mapping[int, tuple[str, list[int]]]

COLOUR = discord.Colour(0x2E8B77)
CONTENT_LIMIT, DESCRIPTION_LIMIT, TITLE_LIMIT = 2000, 4096, 256


async def identify(service: Service, guild_id: int, shown: Screen | Question) -> Identities:
    """The entrants that a screen names, as far as they belong to this server."""
    texts: list[Text] = [shown.title]
    if isinstance(shown, Question):
        texts += (text for field in shown.fields for text in (field.label, field.text))
    else:
        texts += (
            *shown.lines,
            shown.lead,
            *map(messages.who, shown.mentions),
            messages.literal(repr(shown.picture)),
        )
        texts += (
            *(each.label for each in shown.buttons),
            *(label for label, _ in (shown.menu.options if shown.menu else ())),
        )
    ids = set(map(int, ENTRANT.findall("".join(map(messages.render, texts)))))
    return await lookup.identities(service, guild_id, ids) if ids else {}


def names_of(who: Identities) -> dict[int, str]:
    return {entrant: name for entrant, (name, _) in who.items()}


@dataclass
class Outgoing:
    """What `send` and `edit` are given."""

    content: str | None
    embed: discord.Embed | None
    view: discord.ui.View | None
    files: list[discord.File]
    allowed_mentions: discord.AllowedMentions
    picture: Picture | None

    @property
    def shows(self) -> tuple[object, ...]:
        """All that a reader sees of it."""
        return (
            self.content,
            self.embed and self.embed.to_dict(),
            self.view and self.view.to_components(),
            self.picture,
        )

    def attach(self, png: bytes) -> None:
        assert self.embed is not None and self.picture is not None
        self.files.append(discord.File(io.BytesIO(png), "picture.png", description=alt_text(self.picture)))
        self.embed.set_image(url="attachment://picture.png")

    def for_sending(self) -> dict[str, Any]:
        parts = {"content": self.content, "embed": self.embed, "view": self.view, "files": self.files}
        return {name: part for name, part in parts.items() if part} | {
            "allowed_mentions": self.allowed_mentions
        }

    def for_editing(self) -> dict[str, Any]:
        parts = {"content": self.content, "embed": self.embed, "view": self.view, "attachments": self.files}
        return parts | {"allowed_mentions": self.allowed_mentions}


def render(
    screen: Screen, who: Identities, *, key: str = "", staff: discord.Object | None = None
) -> Outgoing:
    """A post's `key` rides on its first button, where the channel's history keeps it."""
    names = names_of(who)
    users = [
        discord.Object(user) for entrant in screen.mentions if entrant in who for user in who[entrant][1]
    ]
    roles = []
    if screen.calls_staff and staff:
        if staff.type is discord.Role:
            roles.append(staff)
        elif staff not in users:
            users.append(staff)
    pings = " ".join([*(f"<@&{role.id}>" for role in roles), *(f"<@{user.id}>" for user in users)])
    body = markup(messages.Series("\n", tuple(screen.lines)), names)
    content, embed = "\n".join(filter(None, (body, pings))), None
    if screen.title or clip(content, CONTENT_LIMIT) != content:
        content = f"{markup(screen.lead, names)} {pings}".strip() if pings else ""
        title = clip(markup(screen.title, names), TITLE_LIMIT)
        embed = discord.Embed(title=title or None, description=clip(body, DESCRIPTION_LIMIT), colour=COLOUR)
    return Outgoing(
        content or None,
        embed,
        _view(screen, names, key),
        [discord.File(io.BytesIO(data), name) for name, data in screen.files.items()],
        discord.AllowedMentions(everyone=False, users=users, roles=roles, replied_user=False),
        screen.picture and with_names(screen.picture, names),
    )


def _view(screen: Screen, names: Mapping[int, str], key: str) -> discord.ui.View | None:
    if not screen.buttons and not screen.menu:
        return None
    view = discord.ui.View(timeout=None)
    if menu := screen.menu:
        options = [
            discord.SelectOption(
                label=plain(label, names, 100), value=value, default=value in (menu.chosen or ())
            )
            for label, value in menu.options
        ]
        least, most = (1, 1) if menu.chosen is None else (0, len(options))
        view.add_item(
            discord.ui.Select(
                custom_id=menu.id,
                placeholder=plain(menu.placeholder, names, 100),
                options=options,
                min_values=least,
                max_values=most,
                # Discord refuses a required menu that may be left empty.
                required=bool(least),
            )
        )
    for index, button in enumerate(screen.buttons):
        custom_id = f"{button.id}#{key}" if key and not index else button.id
        style = discord.ButtonStyle[button.style]
        view.add_item(
            discord.ui.Button(label=plain(button.label, names, 80), custom_id=custom_id, style=style)
        )
    # Clicks are routed by custom id. A stopped view is not kept in memory by discord.py.
    view.stop()
    return view


def modal(question: Question, who: Identities) -> discord.ui.Modal:
    names = names_of(who)
    form = discord.ui.Modal(title=plain(question.title, names, 45), custom_id=question.id)
    for field in question.fields:
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=field.id,
            style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
            default=plain(field.text, names, 4000) or None,
            required=field.required,
            max_length=4000 if field.long else 200,
        )
        hint = plain(field.hint, names, 100) or None
        form.add_item(discord.ui.Label(text=plain(field.label, names, 45), description=hint, component=box))
    form.stop()
    return form
