"""The export's files, with the standings as a picture and the event as a PDF."""

import io
import logging
import zipfile
from dataclasses import replace
from itertools import groupby

from engine.diagrams import Crosstable, Tree
from engine.errors import Refusal
from engine.messages import render, say
from league.files.exporting import export
from league.views.whole import Whole
from league.wording import summary
from league.workers import Worker
from pictures import from_views, specs
from pictures.drawing import draw, print_event

log = logging.getLogger(__name__)

UPLOAD_LIMIT = 10 * 2**20 - 2**16
PDF_ROWS = 2_000
"""Beyond this a PDF takes more memory than a small server has."""
_PICTURE_ROWS = 30

Section = specs.Picture | specs.Listing


def _sections(whole: Whole) -> tuple[specs.Standings, list[Section]]:
    """The latest stage first. Standings go before results, in case the PDF has to be cut."""
    latest_first = sorted(whole.standings, key=lambda each: -each.stage)
    if not latest_first:
        signed_up = [specs.StandingsRow("–", name, ("0",)) for name in whole.names.values()][:PDF_ROWS]
        nothing, points = render(say("Nothing has been played yet")), render(say("Pts"))
        empty = specs.Standings(whole.archive.name, nothing, (points,), tuple(signed_up))
        return replace(empty, rows=empty.rows[:_PICTURE_ROWS]), [empty]
    sections: list[Section] = []
    room = PDF_ROWS
    for found in latest_first:
        if room > 0 and found.table.rows:
            sections.append(from_views.standings(found, found.table.rows[:room], printed=True))
            if isinstance(diagram := found.rules.diagram(found.group), Tree):
                sections += from_views.printed_brackets(found.event.name, found.title, diagram)[-5:]
            elif isinstance(diagram, Crosstable) and len(latest_first) <= 20:
                sections += from_views.printed_crosstables(found, diagram)
        room -= len(found.table.rows)
    for found in latest_first:
        for number, played in groupby(found.group.matches, lambda match: match.round):
            lines = tuple(render(summary(match)) for match in played)
            if room > 0:
                sections.append(
                    specs.Listing(render(say("Round {n}", n=number)), render(found.title), lines[:room])
                )
            room -= len(lines)
    if room < 0:
        rest = render(say("The CSV files hold the rest of this event."))
        sections.append(specs.Listing(render(say("Cut short")), "", (rest,)))
    return from_views.standings(latest_first[0], latest_first[0].table.rows[:_PICTURE_ROWS]), sections


async def export_files(whole: Whole, worker: Worker) -> dict[str, bytes]:
    files, (top, sections) = export(whole), _sections(whole)
    top, printed = specs.with_names((top, tuple(sections)), whole.names)
    try:
        files["standings.png"] = await worker.run(draw, top)
        files["event.pdf"] = await worker.run(print_event, whole.archive.name, printed)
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
