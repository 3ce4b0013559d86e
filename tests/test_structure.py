"""Rules about the source that import-linter cannot hold."""

import ast
import re
from pathlib import Path

import pytest

from engine.catalogues import PLACEHOLDER
from engine.registry import FORMATS

ROOT = Path(__file__).parent.parent
PACKAGES = ("engine", "storage", "league", "pictures", "web", "bot", "cogs", "cli")
SOURCE = {
    file.relative_to(ROOT).as_posix(): file.read_text(encoding="utf-8")
    for package in PACKAGES
    for file in (ROOT / package).rglob("*.py")
}
PROGRESS = {"stage", "round", "phase", "wait", "request", "next_at", "checking_in", "rematches", "qualifiers"}
TEMPLATES = {"say": 1, "plural": 2, "Refusal": 1, "Invalid": 1, "TooFew": 1, "DeadEnd": 1}


def template_faults(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and (name := getattr(node.func, "id", "")) in TEMPLATES:
            templates, given = node.args[: TEMPLATES[name]], {each.arg for each in node.keywords}
            if all(isinstance(each, ast.Constant) for each in templates):
                used = {found[1] for each in templates for found in PLACEHOLDER.finditer(each.value)}
                if used - ({"n"} if name == "plural" else set()) != given:
                    yield node.lineno
            elif name in ("say", "plural") or given or isinstance(templates[0], ast.JoinedStr | ast.BinOp):
                yield node.lineno


def progress_writes(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and node.attr in PROGRESS:
            yield node.lineno


def questions_about_the_format(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Compare):
            words = {each.value for each in ast.walk(node) if isinstance(each, ast.Constant)}
            stage = getattr(node.left, "attr", "") == "stage" and isinstance(node.ops[0], ast.Eq)
            if words & {*FORMATS, "vtes-final"} or (
                stage and getattr(node.comparators[0], "value", 0) in (1, 2)
            ):
                yield node.lineno


def found(check, keep):
    return [f"{name}:{line}" for name, source in SOURCE.items() if keep(name) for line in check(source)]


def test_every_template_is_a_constant_with_just_its_arguments():
    assert not found(template_faults, lambda name: name != "engine/errors.py")


def test_only_the_director_writes_progress():
    assert not found(progress_writes, lambda name: not name.startswith("league/director/"))


def test_nothing_above_the_engine_asks_which_format_it_has():
    # Version 1 of event.json is translated by what its formats were.
    assert not found(
        questions_about_the_format,
        lambda name: not name.startswith(("engine/", "league/files/archive/model.py")),
    )
    readers = {name for name, source in SOURCE.items() if re.search(r"(?<!director)\.pacing", source)}
    assert {name for name in readers if not name.startswith("engine")} == {"league/director/pacing.py"}


@pytest.mark.parametrize(
    ("check", "source"),
    [
        (template_faults, 'say(f"Round {n}")'),
        (template_faults, 'Refusal("Round {n} " + rest)'),
        (template_faults, 'say("Round {n}", number=1)'),
        (template_faults, 'plural("{n} bye", "{n} byes for {who}", 2)'),
        (progress_writes, 'group.round, group.phase = 1, "playing"'),
        (questions_about_the_format, 'event.format in ("swiss", "pods")'),
        (questions_about_the_format, "event.stage == 1"),
    ],
)
def test_each_check_finds_what_it_is_for(check, source):
    assert list(check(source))
