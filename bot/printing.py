"""The export's files, with the standings as a picture and the event as a PDF."""

import io
import logging
import zipfile
from itertools import groupby

from bot.markup import plain
from bot.rendering import with_text
from bot.screens import pictures
from engine.errors import Refusal
from league.files.exporting import Export, export
from league.scope import Actor, Scope
from league.service import Service
from league.wording import summary
from pictures import specs
from pictures.drawing import draw, print_event

log = logging.getLogger(__name__)

UPLOAD_LIMIT = 10 * 2**20 - 2**16
PDF_ROWS = 2_000
"""Beyond this a PDF takes more memory than a small server has."""
_PICTURE_ROWS = 30

Section = specs.Picture | specs.Listing


def _sections(scope: Scope, exported: Export) -> tuple[specs.Standings, list[Section]]:
    """The latest stage first. Standings go before results, in case the PDF has to be cut."""
    latest_first = sorted(exported.standings, key=lambda each: -each.row.stage)
    if not latest_first:
        signed_up = [specs.StandingsRow("–", name, ("0",)) for name in exported.names.values()][:PDF_ROWS]
        empty = specs.Standings(scope.event.name, "Nothing has been played yet", ("Pts",), tuple(signed_up))
        return specs.Standings(empty.title, empty.subtitle, empty.columns, empty.rows[:_PICTURE_ROWS]), [
            empty
        ]
    sections: list[Section] = []
    room = PDF_ROWS
    for found in latest_first:
        if room > 0 and found.table.rows:
            sections.append(pictures.standings(scope, found, found.table.rows[:room]))
            rules = scope.rules(found.row)
            sections += pictures.brackets(scope, found.title, rules.bracket(found.group))[-5:]
            sections += (
                pictures.crosstables(scope, found) if rules.has_fixtures and len(latest_first) <= 20 else []
            )
        room -= len(found.table.rows)
    for found in latest_first:
        for number, played in groupby(found.group.matches, lambda match: match.round):
            lines = tuple(map(summary, played))
            if room > 0:
                sections.append(specs.Listing(f"Round {number}", found.title, lines[:room]))
            room -= len(lines)
    if room < 0:
        sections.append(specs.Listing("Cut short", "", ("The CSV files hold the rest of this event.",)))
    return pictures.standings(scope, latest_first[0], latest_first[0].table.rows[:_PICTURE_ROWS]), sections


async def export_files(service: Service, actor: Actor, event_id: int) -> dict[str, bytes]:
    async with service.read(actor, event_id, staff=True) as scope:
        exported = await export(scope)
        top, sections = _sections(scope, exported)
    top, printed = with_text((top, tuple(sections)), lambda text: plain(text, exported.names))
    files = dict(exported.files)
    try:
        files["standings.png"] = await service.workers.pictures.run(draw, top)
        files["event.pdf"] = await service.workers.pictures.run(print_event, scope.event.name, printed)
    except Exception:
        log.exception("The export goes without its pictures")
    return files


def for_upload(files: dict[str, bytes]) -> dict[str, bytes]:
    """As they are if Discord takes them, or else zipped."""
    if sum(map(len, files.values())) <= UPLOAD_LIMIT:
        return files
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    if packed.tell() > UPLOAD_LIMIT:
        raise Refusal(
            "This event is too large for Discord's 10 MB, even zipped. Ask whoever hosts me for a backup."
        )
    return {"export.zip": packed.getvalue()}
