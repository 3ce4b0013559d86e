"""A screen as a Discord message, and a question as a modal."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import discord

from bot.rendering import components
from bot.rendering.markup import clip, fitted, length, markup, plain
from bot.rendering.screen import LONGEST_BOX, Field, Modal, Screen
from engine import messages
from engine.messages import ENTRANT, Text
from league.outbox.mentions import MENTIONS_PER_ROUND_POST
from league.service import Service
from league.views import lookup
from pictures.alt_text import alt_text
from pictures.specs import Picture, with_names

Identities = Mapping[int, tuple[str, list[int]]]

CONTENT_LIMIT, DESCRIPTION_LIMIT, TITLE_LIMIT = 2000, 4096, 256
_PICTURE = "picture.png"


async def identify(service: Service, guild_id: int, shown: Screen | Modal) -> Identities:
    """The entrants that a screen names, as far as they belong to this server."""
    texts: list[Text] = [shown.title]
    if isinstance(shown, Modal):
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
    view: discord.ui.View | components.Layout | None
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

    @property
    def laid_out(self) -> bool:
        return isinstance(self.view, components.Layout)

    def attach(self, png: bytes) -> None:
        assert self.picture is not None
        description, address = alt_text(self.picture), f"attachment://{_PICTURE}"
        self.files.append(discord.File(io.BytesIO(png), _PICTURE, description=description))
        if isinstance(self.view, components.Layout):
            self.view.show(address, description)
        else:
            assert self.embed is not None
            self.embed.set_image(url=address)

    def for_sending(self) -> dict[str, Any]:
        parts = {"content": self.content, "embed": self.embed, "view": self.view, "files": self.files}
        return {name: part for name, part in parts.items() if part} | {
            "allowed_mentions": self.allowed_mentions
        }

    def for_editing(self) -> dict[str, Any]:
        parts = {"content": self.content, "embed": self.embed, "view": self.view, "attachments": self.files}
        return parts | {"allowed_mentions": self.allowed_mentions}


def render(
    screen: Screen,
    who: Identities,
    *,
    key: str = "",
    staff: discord.Object | None = None,
    laid_out: bool = False,
) -> Outgoing:
    """A post's `key` rides on its first button, where the channel's history keeps it.

    A message that has once been `laid_out` in components can never have content or an embed again.
    """
    names = names_of(who)
    # Somebody can be there for a team and for a board, and a team can have grown since the post was queued.
    told = dict.fromkeys(user for entrant in screen.mentions if entrant in who for user in who[entrant][1])
    users = [discord.Object(user) for user in told][:MENTIONS_PER_ROUND_POST]
    roles = []
    if screen.calls_staff and staff:
        if staff.type is discord.Role:
            roles.append(staff)
        elif staff not in users:
            users.append(staff)
    pings = " ".join([*(f"<@&{role.id}>" for role in roles), *(f"<@{user.id}>" for user in users)])
    lead = clip(markup(screen.lead, names), max(CONTENT_LIMIT - length(pings) - 1, 2))
    lead = f"{lead} {pings}".strip() if pings else ""
    title, lines = clip(markup(screen.title, names), TITLE_LIMIT), messages.Series("\n", tuple(screen.lines))
    message = Outgoing(
        None,
        None,
        None,
        [discord.File(io.BytesIO(data), name) for name, data in screen.files.items()],
        discord.AllowedMentions(everyone=False, users=users, roles=roles, replied_user=False),
        screen.picture and with_names(screen.picture, names),
    )
    if laid_out or screen.beside:
        message.view = components.Layout(screen, names, key, lead, title)
        return message
    message.view = components.controls(screen, names, key)
    content = "\n".join(filter(None, (markup(lines, names), screen.link, pings)))
    if screen.title or length(content) > CONTENT_LIMIT:
        body, content = markup(lines, fitted(lines, names, DESCRIPTION_LIMIT)), lead
        message.embed = discord.Embed(
            title=title or None, description=clip(body, DESCRIPTION_LIMIT), colour=components.COLOUR
        )
    message.content = content or None
    return message


def modal(question: Modal, who: Identities) -> discord.ui.Modal:
    names = names_of(who)
    form = discord.ui.Modal(title=plain(question.title, names, 45), custom_id=question.id)
    for field in question.fields:
        label, hint = plain(field.label, names, 45), plain(field.hint, names, 100) or None
        form.add_item(discord.ui.Label(text=label, description=hint, component=_box(field, names)))
    form.stop()
    return form


def _box(field: Field, names: Mapping[int, str]) -> discord.ui.Item[discord.ui.Modal]:
    if field.file:
        return discord.ui.FileUpload(
            custom_id=field.id, required=field.required, min_values=int(field.required)
        )
    if field.options:
        options = components.options(field.options, [messages.render(field.text)], names)
        return discord.ui.Select(
            custom_id=field.id, options=options, min_values=int(field.required), required=field.required
        )
    most = LONGEST_BOX if field.long else 200
    return discord.ui.TextInput(
        custom_id=field.id,
        style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
        default=plain(field.text, names, most) or None,
        required=field.required,
        max_length=most,
    )
