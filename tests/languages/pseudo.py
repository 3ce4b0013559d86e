"""A made-up language without a Latin letter, and 40% longer than English. So any Latin word is untranslated."""

import io
import re
from functools import cache
from math import ceil
from string import ascii_lowercase, ascii_uppercase

from babel.messages import Catalog, mofile

from translating.extraction import template

CODE = "ru"
"""So that Babel's lists and dates have no Latin letters either."""
_LETTERS = "абцдефгхижклмнопщрстувшчыз"
_TABLE = str.maketrans(ascii_lowercase + ascii_uppercase, _LETTERS + _LETTERS.upper())


def translated(english):
    pieces = re.split(r"(\{[^}]*\})", english)
    words = "".join(piece if n % 2 else piece.translate(_TABLE) for n, piece in enumerate(pieces))
    return re.sub(
        f"[{_LETTERS}]", lambda at: at[0] + "я" * ceil(0.4 * len(english)), words, count=1, flags=re.I
    )


@cache
def english():
    return [each for each in template() if each.id]


@cache
def compiled():
    catalog = Catalog(locale="de", fuzzy=False)
    for each in english():
        forms = tuple(map(translated, each.id)) if each.pluralizable else translated(each.id)
        catalog.add(each.id, forms, context=each.context)
    mofile.write_mo(data := io.BytesIO(), catalog)
    return data.getvalue()
