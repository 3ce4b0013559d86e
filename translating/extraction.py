"""Everything that can be said in Discord, on a picture or on a page, as a gettext template."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import jinja2
from babel.messages import Catalog
from discord import app_commands
from discord.ext import commands

import cogs
from engine.catalogues import PLACEHOLDER, STOCK
from engine.messages import DELETED
from engine.teams.wording import team_template
from league import ready_made

ROOT = Path(__file__).parent.parent
_SOURCES = ("bot", "cogs", "league", "engine", "pictures", "web", "cli/demo", "translating")
_COMMAND_LINE = (
    "bot/checkup/",
    "bot/environment.py",
    "bot/running.py",
    "cli/demo/command.py",
    "web/listening.py",
)
"""What these say is never shown anywhere else."""
_TEMPLATES = {"say": 1, "plural": 2, "Refusal": 1, "Invalid": 1, "TooFew": 1, "DeadEnd": 1}
_STOCK_NAMES = ("White", "Black", "Home", "Away", "East", "South", "West", "North", DELETED)
_LIMITS = {"Button": {0: 80}, "Field": {1: 45, 2: 100}, "Modal": {1: 45}}
"""The arguments of the screens' parts that Discord shows, and how many characters of each."""


class Found(NamedTuple):
    forms: tuple[str, ...]
    file: str
    note: str = ""
    context: str | None = None


def _limits(tree: ast.AST) -> dict[ast.AST, int]:
    return {
        argument: most[at]
        for call in ast.walk(tree)
        if isinstance(call, ast.Call) and (most := _LIMITS.get(getattr(call.func, "id", "")))
        for at, argument in enumerate(call.args)
        if at in most
    }


def _constants(nodes: list[ast.expr]) -> tuple[str, ...]:
    return tuple(
        each.value for each in nodes if isinstance(each, ast.Constant) and isinstance(each.value, str)
    )


def _in_python(source: str, file: str) -> Iterator[Found]:
    tree = ast.parse(source)
    limits = _limits(tree)
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = getattr(call.func, "id", "")
        if forms := _constants(call.args[: _TEMPLATES.get(name, 0)]):
            yield Found(forms, file, f"At most {limits[call]} characters." if call in limits else "")
        elif name == "Field" and (
            forms := _constants([k.value for k in call.keywords if k.arg == "description"])
        ):
            yield Found(forms, file, "Describes a setting. At most 100 characters.")


def _in_page(source: str, file: str) -> Iterator[Found]:
    for call in jinja2.Environment().parse(source).find_all(jinja2.nodes.Call):
        if size := _TEMPLATES.get(getattr(call.node, "name", "")):
            yield Found(tuple(each.as_const() for each in call.args[:size]), file)


def _in_commands() -> Iterator[Found]:
    modules = (each for each in vars(cogs).values() if getattr(each, "__package__", "") == "cogs")
    for module in modules:
        own = (each for each in vars(module).values() if isinstance(each, commands.CogMeta))
        for command in (each for cog in own for each in cog.__cog_app_commands__):
            within = command.walk_commands() if isinstance(command, app_commands.Group) else ()
            for each in (command, *within):
                for part in (each, *getattr(each, "parameters", ())):
                    what = f"/{each.name}" if part is each else f"the option {part.name} of /{each.name}"
                    yield Found((part.description,), "cogs", f"Describes {what}. At most 100 characters.")


def _ready_made() -> Iterator[Found]:
    for name, event in ready_made.catalogue().items():
        file = f"league/ready_made/{name}.toml"
        yield Found((event.pitch,), file, "At most 80 characters.")
        for question in event.questions:
            yield Found((question.label,), file, "A question at sign-up. At most 30 characters.", STOCK)
    for name in _STOCK_NAMES:
        yield Found((name,), "engine/messages.py", "The name of a side, a seat or a player.", STOCK)


def everything() -> Iterator[Found]:
    for folder in _SOURCES:
        for path in sorted((ROOT / folder).rglob("*")):
            file, read = (
                path.relative_to(ROOT).as_posix(),
                {".py": _in_python, ".html": _in_page}.get(path.suffix),
            )
            if read and not file.startswith(_COMMAND_LINE):
                yield from read(path.read_text(encoding="utf-8"), file)
    yield from _in_commands()
    yield from _ready_made()


def template() -> Catalog:
    catalog = Catalog(
        project="Roundkeeper", version="", header_comment="# Roundkeeper. See docs/languages.md.", fuzzy=False
    )
    for found in everything():
        variants = {found.forms: found.note}
        if found.file != "cogs" and not found.context:
            variants.setdefault(
                tuple(map(team_template, found.forms)), f"In an event for teams. {found.note}".strip()
            )
        for forms, note in variants.items():
            if PLACEHOLDER.sub("", forms[0]):
                # Babel merges a plural with a sentence that has the same English in the singular.
                catalog.add(
                    forms if forms[1:] else forms[0],
                    locations=[(found.file, 0)],
                    auto_comments=[note] if note else [],
                    context=found.context,
                )
    return catalog
