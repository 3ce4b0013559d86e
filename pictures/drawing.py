"""Pictures as PNG and an event as PDF. This is heavy work, for the worker process."""

import json
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from engine.languages import spoken
from engine.messages import render, say
from pictures.diamond import outline
from pictures.fonts import FAMILIES, drawable, font_files, with_ltr_marks
from pictures.phone import SMALLEST_TEXT
from pictures.specs import Diamond, Listing, Picture, Standings, StandingsRow

if TYPE_CHECKING:
    import typst

_TEMPLATES = Path(__file__).parent / "templates"
# A picture is 360 points wide. This makes it 900 pixels.
_PIXELS_PER_INCH = 180


def draw(picture: Picture) -> bytes:
    return _compiled(picture, "png")


def _compiled(picture: Picture, kind: Literal["png", "pdf"]) -> bytes:
    inputs = _inputs("", (picture,)) | {"smallest": str(SMALLEST_TEXT)}
    drawn = _compiler("picture.typ").compile(format=kind, ppi=_PIXELS_PER_INCH, sys_inputs=inputs)
    assert isinstance(drawn, bytes), "a picture is one page"
    return drawn


def print_event(title: str, sections: tuple[Picture | Listing, ...]) -> bytes:
    """An A4 document, black on white."""
    pdf = _compiler("event.typ").compile(format="pdf", pdf_tags=False, sys_inputs=_inputs(title, sections))
    assert isinstance(pdf, bytes), "a PDF is one file"
    return pdf


def warm_up() -> None:
    """Load the fonts and templates, so that the first real picture is quick."""
    draw(Standings("Warm-up", "", ("Pts",), (StandingsRow("1", "Aa ع אב क ก 山", ("½",), "WDLB", "up"),)))


@cache
def _compiler(template: str) -> "typst.Compiler":
    import typst

    # Only fonts whose coverage is known, so that every machine draws the same.
    fonts = typst.Fonts(False, False, [path.parent for path in font_files()])
    return typst.Compiler(_TEMPLATES / template, root=_TEMPLATES, font_paths=fonts, ignore_system_fonts=True)


def _inputs(title: str, sections: tuple[Picture | Listing, ...]) -> dict[str, str]:
    described = []
    for section in sections:
        fields = asdict(section)
        if isinstance(section, Diamond):
            fields["divisions"] = outline(section)
        described.append({"kind": type(section).__name__, **fields})
    document = _drawable({"title": title, "fonts": FAMILIES, "sections": described})
    return {"document": json.dumps(document), "words": json.dumps(_words())}


def _words() -> dict[str, str]:
    """Those that the templates have of their own."""
    words = {
        "third": say("Third place"),
        "total": say("Total"),
        "division": say("Division"),
        "mine": say("Your league"),
        "more": say("More leagues in the division"),
        "form": say("Form"),
        "up": say("Going up"),
        "down": say("Going down"),
        "arrows": say("Arrows point from predator to prey."),
        "W": say("W"),
        "D": say("D"),
        "L": say("L"),
        "B": say("B"),
    }
    return {key: render(each) for key, each in words.items()} | {"language": spoken().locale.language}


def _drawable(value: object, field: str = "") -> object:
    if isinstance(value, str):
        if field == "lines":
            # Word by word, so that no name in a line vanishes.
            return with_ltr_marks(" ".join(map(drawable, value.split())))
        return with_ltr_marks(drawable(value)) if field in ("title", "subtitle") else drawable(value)
    if isinstance(value, dict):
        return {key: _drawable(item, key) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_drawable(item, field) for item in value]
    return value
