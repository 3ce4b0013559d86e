"""A real name as one answer, and as the first and last name that VEKN keeps."""

import re

_SUFFIX = re.compile(r"[js]r\.?|i{2,3}|iv", re.I)


def first_and_last(name: str) -> tuple[str, str]:
    """The first word is the first name, unless it is written "Last, First". One name is a first name."""
    last, _, first = (part.strip() for part in name.rpartition(","))
    if last and first and not _SUFFIX.fullmatch(first):
        return first, last
    first, _, last = name.strip(" ,").partition(" ")
    return first, last


def as_one(first: str, last: str) -> str:
    """What `first_and_last` parts in the same place."""
    plain = f"{first} {last}".strip()
    return plain if not (first and last) or first_and_last(plain) == (first, last) else f"{last}, {first}"
