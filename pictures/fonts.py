"""The packaged fonts, and text reduced to what they can draw."""

import re
import unicodedata
from functools import cache
from importlib.resources import files
from pathlib import Path

from anyascii import anyascii

from engine.text import clean

# By family, in the order in which they are tried. Heebo is there for Hebrew.
_PACKAGES = {
    "Noto Sans": ("fontpkg_noto_sans", "files/NotoSans[wdth,wght].ttf"),
    "Noto Sans Arabic": ("fontpkg_noto_sans_arabic", "files/NotoSansArabic[wdth,wght].ttf"),
    "Noto Sans Devanagari": ("fontpkg_noto_sans_devanagari", "files/NotoSansDevanagari[wdth,wght].ttf"),
    "Noto Sans Thai": ("fontpkg_noto_sans_thai", "files/NotoSansThai[wdth,wght].ttf"),
    "Heebo": ("fontpkg_heebo", "files/Heebo[wght].ttf"),
    "Noto Sans CJK JP": ("noto_cjk_sans_jp_regular", "NotoSansCJKjp-Regular.otf"),
}
FAMILIES = tuple(_PACKAGES)

# More marks than this on one letter would climb into the next row.
_MOST_MARKS = 3
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RIGHT_TO_LEFT_RUN = re.compile(f"[{_RIGHT_TO_LEFT}](?:[{_RIGHT_TO_LEFT} \u200c\u200d]*[{_RIGHT_TO_LEFT}])?")


def font_files() -> list[Path]:
    return [Path(str(files(package))) / name for package, name in _PACKAGES.values()]


def drawable(text: str) -> str:
    """Letters that no font has are romanised. Such symbols are left out, or named if nothing else is left."""
    if text.isascii() and text.isprintable():
        return text.strip()
    text = clean(text)
    return _covered(text) or _named(text)


def with_ltr_marks(line: str) -> str:
    """A left-to-right mark after each right-to-left name keeps scores and other names in their places."""
    return _RIGHT_TO_LEFT_RUN.sub("\\g<0>\u200e", line)


def _named(text: str) -> str:
    words = " ".join(anyascii(text).replace("_", " ").replace(":", " ").split())
    return f"({words or '?'})" if text else ""


def _covered(text: str) -> str:
    kept = ""
    # A letter and its marks are shaped together, so one font must have them all.
    fonts: list[frozenset[int]] = []
    marks = 0
    for character in text:
        category, code = unicodedata.category(character), ord(character)
        if category == "Cf" or category[0] == "M":
            shared = [font for font in fonts if code in font]
            if shared and marks < _MOST_MARKS:
                kept, fonts, marks = kept + character, shared, marks + 1
            elif not fonts and category[0] == "M":
                kept += anyascii(character)
            continue
        legible = category != "Co" and character not in _BLANKS
        fonts = [font for font in _coverage() if legible and code in font]
        marks = _MOST_MARKS if character == " " else 0
        kept += character if fonts else _substitute(character)
    return " ".join(kept.split())


def _substitute(character: str) -> str:
    if character in _BLANKS:
        return " "
    plain = unicodedata.normalize("NFKC", character)
    if plain != character:
        return _covered(plain)
    return anyascii(character) if unicodedata.category(character)[0] in "LNP" else ""


@cache
def _coverage() -> tuple[frozenset[int], ...]:
    from fontTools.ttLib import TTFont

    covered = []
    for path in font_files():
        with TTFont(path, lazy=True) as font:
            # Numbering the glyphs spares reading their names, which takes most of the time and memory.
            font.setGlyphOrder([str(glyph) for glyph in range(font["maxp"].numGlyphs)])
            covered.append(frozenset(font.getBestCmap()))
    return tuple(covered)
