"""Users' own text, and numbers as they are shown."""

import hashlib
import unicodedata
from fractions import Fraction

NO_BREAK = "\u00a0"
BRACKETS = str.maketrans("⟦⟧", "[]")
# Joiners shape emoji and Indic and Arabic script; other format characters only hide or reverse text.
_JOINERS = "\u200c\u200d"


def clean(typed: str) -> str:
    """A user's text on one line, without invisible characters or anything that reads as a token."""
    line = " ".join(typed.translate(BRACKETS).split())
    if not line.isprintable():
        line = "".join(c for c in line if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join(unicodedata.normalize("NFC", line).split())


def clean_lines(typed: str) -> str:
    """As `clean`, but it keeps its lines."""
    return "\n".join(map(clean, typed.splitlines())).strip("\n")


def folded(name: str) -> str:
    """Names that give the same are one name to a reader."""
    return " ".join(name.replace("\u200c", "").replace("\u200d", "").split()).casefold()


def unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)).casefold()


def isolated(name: str) -> str:
    """A right-to-left name would otherwise swap places with the score beside it."""
    if not name.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in name):
        return f"\u2068{name}\u2069"
    return name


def number(value: int | Fraction | float) -> str:
    """3, 2½, or at most three decimals."""
    if value == int(value):
        return str(int(value))
    if value * 2 == int(value * 2):
        return f"{'-' if value < 0 else ''}{abs(int(value)) or ''}½"
    return f"{float(value):.3f}".rstrip("0").rstrip(".")


def digest(*facts: object) -> str:
    """Short enough for a button's id."""
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]
