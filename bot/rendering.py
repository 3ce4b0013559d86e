"""A screen as a Discord message, and a question as a modal."""

import io
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, TypeVar

import discord

from bot.markup import clip, markup, plain
from bot.screen import Question, Screen
from engine.text import ENTRANT
from league.service import Service
from pictures.specs import Picture, alt_text
from storage import entrants

T = TypeVar("T")
Identities = Mapping[int, tuple[str, int | None]]

COLOUR = discord.Colour(0x2E8B77)
CONTENT_LIMIT, DESCRIPTION_LIMIT, TITLE_LIMIT = 2000, 4096, 256


def with_text(value: T, change: Callable[[str], str]) -> T:
    """A copy of nested dataclasses and tuples with every string changed."""
    changed: Any = value
    if isinstance(value, str):
        changed = change(value)
    elif isinstance(value, tuple):
        changed = tuple(with_text(item, change) for item in value)
    elif is_dataclass(value) and not isinstance(value, type):
        changed = replace(value, **{f.name: with_text(getattr(value, f.name), change) for f in fields(value)})
    result: T = changed
    return result


async def identify(service: Service, guild_id: int, shown: Screen | Question) -> Identities:
    """The entrants that a screen names, as far as they belong to this server."""
    ids = set(
        map(int, ENTRANT.findall(repr(replace(shown, files={}) if isinstance(shown, Screen) else shown)))
    )
    ids.update(shown.mentions if isinstance(shown, Screen) else ())
    if not ids:
        return {}
    async with service.database.read() as tx:
        return await entrants.identities(tx, guild_id, ids)


def names_of(who: Identities) -> dict[int, str]:
    return {entrant: name for entrant, (name, _) in who.items()}


@dataclass
class Message:
    """What `send` and `edit` are given."""

    content: str | None
    embed: discord.Embed | None
    view: discord.ui.View | None
    files: list[discord.File]
    allowed_mentions: discord.AllowedMentions
    picture: Picture | None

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


def render(screen: Screen, who: Identities, *, key: str = "", staff: discord.Object | None = None) -> Message:
    """A post's `key` rides on its first button, where the channel's history keeps it."""
    names = names_of(who)
    users = [discord.Object(user) for entrant in screen.mentions if (user := who.get(entrant, ("", None))[1])]
    roles = []
    if screen.calls_staff and staff:
        if staff.type is discord.Role:
            roles.append(staff)
        elif staff not in users:
            users.append(staff)
    pings = " ".join([*(f"<@&{role.id}>" for role in roles), *(f"<@{user.id}>" for user in users)])
    body = markup("\n".join(screen.lines), names)
    content, embed = "\n".join(filter(None, (body, pings))), None
    if screen.title or clip(content, CONTENT_LIMIT) != content:
        content = f"{markup(screen.lead, names)} {pings}".strip() if pings else ""
        title = clip(markup(screen.title, names), TITLE_LIMIT)
        embed = discord.Embed(title=title or None, description=clip(body, DESCRIPTION_LIMIT), colour=COLOUR)
    return Message(
        content or None,
        embed,
        _view(screen, names, key),
        [discord.File(io.BytesIO(data), name) for name, data in screen.files.items()],
        discord.AllowedMentions(everyone=False, users=users, roles=roles, replied_user=False),
        screen.picture and with_text(screen.picture, lambda text: plain(text, names)),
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
                placeholder=menu.placeholder,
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
            default=plain(field.text, names) or None,
            required=field.required,
            max_length=4000 if field.long else 200,
        )
        hint = plain(field.hint, names, 100) or None
        form.add_item(discord.ui.Label(text=plain(field.label, names, 45), description=hint, component=box))
    form.stop()
    return form
