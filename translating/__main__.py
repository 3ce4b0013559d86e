"""Writes the template, and gives each catalogue its new sentences and takes away those that are gone."""

from pathlib import Path

from babel.messages import Catalog, pofile

from engine import catalogues
from translating.extraction import template

TEMPLATE = catalogues.FOLDER / "roundkeeper.pot"


def read(path: Path) -> Catalog:
    with path.open(encoding="utf-8-sig") as file:
        return pofile.read_po(file, abort_invalid=True)


def write(path: Path, catalog: Catalog) -> None:
    with path.open("wb") as file:
        pofile.write_po(file, catalog, width=0, ignore_obsolete=True, include_lineno=False)


def main() -> None:
    wanted = template()
    if TEMPLATE.exists():
        wanted.creation_date = read(TEMPLATE).creation_date
    write(TEMPLATE, wanted)
    for code in catalogues.codes():
        catalog = read(path := catalogues.folder_of(code) / f"{catalogues.FILE}.po")
        catalog.update(wanted, no_fuzzy_matching=True)
        write(path, catalog)
        left = [each for each in catalog if each.id and (each.fuzzy or not all(forms_of(each.string)))]
        print(f"{code}: {len(left)} of {len(catalog)} to translate")


def forms_of(text: object) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, tuple | list) else (str(text or ""),)


if __name__ == "__main__":
    main()
