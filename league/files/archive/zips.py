"""An export as Discord will carry it, and the event.json out of such a zip."""

import io
import re
import zipfile
import zlib

from engine.errors import Refusal
from league.files.reading.decoding import check_size

UPLOAD_LIMIT = 10 * 2**20 - 2**16
MAX_UNPACKED = 256 * 2**20
EVENT = "event.json"
_EVENT_NAME = re.compile(r"(^|/)event[^/]*\.json$", re.IGNORECASE)
"""A browser numbers a second download."""

Files = dict[str, bytes]


def for_upload(files: Files) -> tuple[Files, list[str]]:
    """As they are, or else in one zip, or else in two. Returns also the names of those that fit in none."""
    if sum(map(len, files.values())) <= UPLOAD_LIMIT:
        return files, []
    sizes = {name: len(_zipped({name: data})) for name, data in files.items() if len(data) <= MAX_UNPACKED}
    zips: dict[str, Files] = {"export.zip": {}, "more.zip": {}}
    for name in sorted(sizes, key=lambda name: (name != EVENT, sizes[name])):
        for held in zips.values():
            if sum(sizes[each] for each in (*held, name)) <= UPLOAD_LIMIT:
                held[name] = files[name]
                break
    left_out = [name for name in files if all(name not in held for held in zips.values())]
    return {name: _zipped(held) for name, held in zips.items() if held}, left_out


def with_more(upload: Files, more: Files) -> Files:
    """They go into the zip, if there is one with room."""
    if "export.zip" in upload and len(data := _zipped(more, upload["export.zip"])) <= UPLOAD_LIMIT:
        return upload | {"export.zip": data}
    return upload | more


def _zipped(files: Files, onto: bytes = b"") -> bytes:
    packed = io.BytesIO(onto)
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def event_in(data: bytes) -> bytes:
    """A zip's event.json, which may be in a folder. Raises `Refusal`."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            found = [each for each in archive.infolist() if _EVENT_NAME.search(each.filename)]
            if not found:
                raise Refusal(
                    "This zip has no event.json. For a roster, unzip it and import the list itself."
                )
            if found[1:]:
                raise Refusal("This zip holds {n} events. Import one event.json at a time.", n=len(found))
            check_size(found[0].file_size, MAX_UNPACKED)
            if found[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Refusal("This zip is packed in a way that I do not read. Use the plain zip format.")
            with archive.open(found[0]) as file:
                return file.read(MAX_UNPACKED)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise Refusal("This zip is damaged, or has a password. Export the event again.") from None
