"""Ready-made events. Each is a file in this folder, with a format and its settings as an organiser would type them."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from pydantic import BaseModel

from engine.messages import Message, Text, as_typed, joined
from engine.questions import SignUpQuestion
from engine.text import clean, folded


class ReadyMade(BaseModel):
    pitch: str
    """What it is, in one line of a menu."""
    format: str
    settings: dict[str, Any]
    stages: dict[int, dict[str, Any]] = {}
    """The settings that a stage has of its own."""
    questions: tuple[SignUpQuestion, ...] = ()


@cache
def catalogue() -> dict[str, ReadyMade]:
    found = sorted((each for each in files(__package__).iterdir() if each.name.endswith(".toml")), key=str)
    return {
        file.name.removesuffix(".toml"): ReadyMade.model_validate(
            tomllib.loads(file.read_text(encoding="utf-8"))
        )
        for file in found
    }


def label(name: str) -> Text:
    return joined(": ", name, Message(catalogue()[name].pitch))


def named(typed: str) -> str | None:
    """By its name or its label, however that is capitalised."""
    text = folded(clean(typed))
    return next(
        (
            name
            for name in catalogue()
            if name == text.replace(" ", "-") or text in map(folded, as_typed(label(name)))
        ),
        None,
    )
