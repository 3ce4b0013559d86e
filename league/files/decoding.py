"""Bytes to text, however a person's program saved them."""

import codecs
from pathlib import Path

from engine.errors import Refusal
from engine.messages import Text, say

MAX_FILE = 2 * 2**20

_MARKS = {"utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-16": (codecs.BOM_LE, codecs.BOM_BE)}


def check_size(size: int, limit: int = MAX_FILE) -> None:
    if size > limit:
        raise Refusal("The file is larger than the limit of {mb} MB.", mb=limit // 2**20)


def read_file(path: Path, limit: int = MAX_FILE) -> bytes:
    """Raises `Refusal` if the file cannot be read, or is past the limit."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Refusal("Cannot read {path}: {why}.", path=str(path), why=str(error.strerror)) from None
    check_size(len(data), limit)
    return data


def decode(data: bytes, notes: list[Text] | None = None) -> str:
    """Read UTF-8, UTF-16, UTF-32 or Windows-1252. Lines of the result end in a line feed alone."""
    for encoding in _candidates(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            if encoding == "cp1252" and notes is not None:
                notes.append(say("Read as Windows-1252. If letters look wrong, save it as CSV UTF-8."))
            return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    raise Refusal("This is not a text file. Save it as UTF-8 text and try again.")


def _candidates(data: bytes) -> tuple[str, ...]:
    for encoding, marks in _MARKS.items():
        if data.startswith(marks):
            return (encoding,)
    # Without a mark, UTF-16 shows by the zero half of each ASCII character.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) // 8:
        return ("utf-16-be" if even > odd else "utf-16-le",)
    return ("utf-8", "cp1252")
