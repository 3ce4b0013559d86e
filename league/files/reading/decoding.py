"""Bytes to text, however a person's program saved them."""

from pathlib import Path

import chardet

from engine.errors import Refusal
from engine.messages import Text, say

MAX_FILE = 2 * 2**20

# Left to choose among all encodings, a detector misreads short lists of names.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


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
    # DOS programs end a file with Ctrl-Z.
    found = chardet.detect(
        data.rstrip(b"\x1a"), max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False
    )["encoding"]
    try:
        if found is None or "\0" in (text := data.decode(found)):
            raise UnicodeError
    except UnicodeError:
        raise Refusal("This is not a text file. Save it as UTF-8 text and try again.") from None
    if found == "cp1252" and notes is not None:
        notes.append(say("Read as Windows-1252. If letters look wrong, save it as CSV UTF-8."))
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
