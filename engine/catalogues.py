"""gettext catalogues. Whatever is missing or broken in one is said in English."""

import io
import logging
import re
import zlib
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from babel import localedata

FOLDER = Path(__file__).parent / "locales"
FILE = "LC_MESSAGES/roundkeeper"
PLACEHOLDER = re.compile(r"\{(\w+)(:,)?\}")
"""With the comma, a whole number's digits are grouped."""

STOCK = "name"
"""The context of the names that settings and ready-made events come with, such as White."""

log = logging.getLogger(__name__)


@lru_cache(maxsize=4096)
def is_sound(translation: str, *templates: str) -> bool:
    """It has the placeholders of the English, nothing that reads as one or as a token, and a likely length.

    Of a plural's placeholders, it can leave out those that one of the two does.
    """
    if len(translation) > 3 * max(map(len, templates)) + 60:
        return False
    own, *theirs = (set(PLACEHOLDER.findall(each)) for each in (translation, *templates))
    strays = set(PLACEHOLDER.sub("", translation)) & set("{}⟦⟧")
    return bool(translation.strip()) and not strays and set.intersection(*theirs) <= own <= set.union(*theirs)


class _Missing(NullTranslations):
    """So that a missing plural differs from one that is spelt as the English is."""

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return ""


class Catalogue:
    def __init__(self, data: bytes = b"") -> None:
        """From what a .mo holds."""
        self._words = GNUTranslations(io.BytesIO(data)) if data else NullTranslations()
        self._words.add_fallback(_Missing())

    def said(self, template: str) -> str:
        # gettext keeps its header under the empty text.
        found = template and self._words.gettext(template)
        return found if found == template or is_sound(found, template) else template

    def counted(self, one: str, many: str, n: int, *, exactly: bool) -> str:
        """Unless the amount is `exactly` n, it only takes the same form."""
        english = one if exactly and n == 1 else many
        try:
            found = self._words.ngettext(one, many, n)
            if "{n" in english and "{n" not in found:
                # French has 0 and 1½ in the singular, and "one game" would not be true of them.
                found = self._words.ngettext(one, many, 2)
        except ArithmeticError:
            return english
        return found if is_sound(found, one, many) else english

    def stock(self, name: str) -> str:
        found = name and self._words.pgettext(STOCK, name)
        return found if found == name or is_sound(found, "") else name


def codes() -> list[str]:
    folders = {file.parents[1].name for file in FOLDER.glob(f"*/{FILE}.[mp]o")}
    for name in (unknown := {name for name in folders if not localedata.exists(name)}):
        log.warning("%s is left out: its name is no locale, such as it or pt_BR.", FOLDER / name)
    return sorted(name.replace("_", "-") for name in folders - unknown)


def folder_of(code: str) -> Path:
    return FOLDER / code.replace("-", "_")


def _file_of(code: str) -> Path:
    """A wheel has the .mo. A checkout has the .po in its place, so that nothing there is ever stale."""
    source = folder_of(code) / f"{FILE}.po"
    return source if source.exists() else source.with_suffix(".mo")


def marks() -> dict[str, int]:
    """Each changes when a translation does."""
    return {code: zlib.crc32(_file_of(code).read_bytes()) for code in codes()}


def compiled(source: Path) -> bytes:
    from babel.messages import mofile, pofile

    with source.open(encoding="utf-8-sig") as file:
        catalog = pofile.read_po(file, abort_invalid=True)
    # Babel would fill these with the English, which then goes by the other language's plural rule.
    for each in [each for each in catalog if each.pluralizable and not all(each.string or ())]:
        catalog.delete(each.id, each.context)
    mofile.write_mo(result := io.BytesIO(), catalog)
    return result.getvalue()


@cache
def load(code: str) -> Catalogue:
    if code not in codes():
        return Catalogue()
    try:
        file = _file_of(code)
        return Catalogue(compiled(file) if file.suffix == ".po" else file.read_bytes())
    except Exception as error:
        log.warning("The translations for %s cannot be read, so it is said in English: %s", code, error)
        return Catalogue()
