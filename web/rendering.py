"""A page as HTML or as JSON."""

import base64
import hashlib
import json
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from math import cos, sin, tau
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape

from engine.messages import Text, joined, ordinal, plural, say
from engine.ratings import PROVISIONAL
from engine.text import digest
from league.views.public.visit import Visit
from web import bracket_layout, navigation, paths
from web.documents.page import Data, Page, document
from web.words import Words

_THEMES = 6


def _static(*names: str) -> Markup:
    return Markup("".join((files("web") / "static" / name).read_text(encoding="utf-8") for name in names))


_STYLE, _SCRIPT = _static("base.css", "content.css", "overlay.css", "print.css"), _static("refresh.js")


def _source(inline: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"


STILL = f"default-src 'none'; style-src {_source(_STYLE)}; img-src data:; base-uri 'none'; form-action 'none'"
LIVE = f"{STILL}; script-src {_source(_SCRIPT)}; connect-src 'self'"
"""The content security policies of a saved page, and of one that refreshes itself."""


@pass_context
def _printed(context: Context, value: object) -> object:
    words: Words = context["words"]
    return words.html(value)


@pass_context
def _plain(context: Context, text: Text) -> str:
    words: Words = context["words"]
    return words.plain(text)


def _on_ring(turns: float, radius: int) -> str:
    """Clockwise from the top."""
    return f"translate({radius * sin(turns * tau):.1f} {-radius * cos(turns * tau):.1f})"


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("web"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_printed,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters["plain"] = _plain
    templates.globals |= {each.__name__: each for each in (say, plural, joined, ordinal)}
    templates.globals |= {"layout": bracket_layout, "on_ring": _on_ring, "PROVISIONAL": PROVISIONAL}
    templates.globals |= {"STYLE": _STYLE, "SCRIPT": _SCRIPT, "STILL": STILL}
    return templates


def warm_up() -> None:
    for name in _templates().list_templates():
        _templates().get_template(name)


def words_of(visit: Visit) -> Words:
    return Words(visit.names, visit.zone, visit.event.teams)


def fill(template: str, visit: Visit, href: Callable[[str], str | None], **given: Any) -> bytes:
    """`href` gives the link to a path, or None if it cannot be reached from here."""

    def page_of(player: Data) -> str | None:
        person = visit.people.get(player["id"])
        return person and href(f"{'teams' if person.is_team else 'players'}/{person.id}")

    shared = {
        "words": words_of(visit),
        "language": visit.event.language.code,
        "href": href,
        "page_of": page_of,
        "card": visit.card,
        "has_begun": visit.has_begun,
        "theme": int(digest(visit.event.name), 16) % _THEMES,
    }
    return _templates().get_template(template).render(shared | given).encode()


async def as_html(visit: Visit, path: str) -> bytes:
    """Links are relative, so they work behind any proxy."""
    page = await paths.page_at(visit, path)
    root = "../" * len(path.split("/") if path else ()) + str(visit.address)

    def href(target: str) -> str:
        """As markup, or an address with many digits in a row would be taken for an id."""
        return escape(f"{root}/{target}" if target else root)

    return fill(
        "overlay.html" if page.kind == "overlay" else "page.html",
        visit,
        href,
        is_served=True,
        doc=document(visit, page),
        title=page.title,
        here=path.partition("/page/")[0],
        as_data=href(path) + ".json",
        links=await navigation.around(visit, page),
    )


def as_json(visit: Visit, page: Page) -> bytes:
    data = words_of(visit).json(document(visit, page))
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()
