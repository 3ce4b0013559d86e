"""The export's files, with the standings as a picture and the event as a PDF."""

import asyncio
import logging
from dataclasses import dataclass, replace
from itertools import groupby

from engine.diagrams import Crosstable, Tree
from engine.languages import Language, speaking, spoken
from engine.messages import Text, render, say
from league.files.archive import zips
from league.files.exporting import export, vekn_files
from league.views.export import Export
from league.wording import summary
from league.workers.pool import Workers
from pictures import from_views, specs
from pictures.drawing import draw, print_event

log = logging.getLogger(__name__)

PDF_ROWS = 2_000
"""Beyond this a PDF takes more memory than a small server has."""
_PICTURE_ROWS = 30
_CROSSTABLE_CELLS = 8_200
"""Twenty leagues of 20, or two of 64."""
_QUICK_ROWS = 200

Section = specs.Picture | specs.Listing


def _sections(whole: Export) -> tuple[specs.Standings, list[Section]]:
    """The latest stage first. Standings go before results, in case the PDF has to be cut."""
    latest_first = sorted(whole.standings, key=lambda each: -each.stage)
    if not latest_first:
        names = [each.name for each in whole.archive.players if each.role != "member"][:PDF_ROWS]
        signed_up = [specs.StandingsRow("–", name, ("0",)) for name in names]
        nothing, points = render(say("Nothing has been played yet")), render(say("Pts"))
        who = render(say("Team") if whole.has_teams else say("Player"))
        empty = specs.Standings(whole.archive.name, nothing, (points,), tuple(signed_up), who)
        return replace(empty, rows=empty.rows[:_PICTURE_ROWS]), [empty]
    sections: list[Section] = []
    room = PDF_ROWS
    crosstables = (
        len(latest_first) <= 20
        and sum(len(each.table.rows) ** 2 for each in latest_first) <= _CROSSTABLE_CELLS
    )
    for found in latest_first:
        if room > 0 and found.table.rows:
            sections.append(from_views.standings(found, found.table.rows[:room], printed=True))
            if isinstance(diagram := found.rules.diagram(found.group), Tree):
                sections += from_views.printed_brackets(found.event.name, found.title, diagram)
            elif isinstance(diagram, Crosstable) and crosstables:
                sections += from_views.printed_crosstables(found, diagram)
        room -= len(found.table.rows)
    for found in latest_first:
        for number, played in groupby(found.group.matches, lambda match: match.round):
            lines = tuple(render(summary(match)) for match in played)
            if room > 0:
                name = say("Round {n}", n=number) if found.event.has_rounds else say("Matches")
                sections.append(specs.Listing(render(name), render(found.title), lines[:room]))
            room -= len(lines)
    if room < 0:
        rest = render(say("The CSV files hold the rest of this event."))
        sections.append(specs.Listing(render(say("Cut short")), "", (rest,)))
    return from_views.standings(latest_first[0], latest_first[0].table.rows[:_PICTURE_ROWS]), sections


@dataclass(frozen=True)
class Prepared:
    """An export, with its pictures still to be drawn."""

    title: str
    files: zips.Files
    names: list[str]
    """Of the files, zipped or not."""
    left_out: list[str]
    top: specs.Standings
    sections: tuple[Section, ...]
    quick: bool
    """Its PDF keeps no other picture waiting."""
    private: bool
    """It holds answers that not everybody may see."""
    notes: list[Text]
    """On what is to go to VEKN."""
    language: Language


def prepare(whole: Export, html: bytes, *, for_upload: bool = True) -> Prepared:
    files, (top, sections) = export(whole) | {"event.html": html}, _sections(whole)
    for_vekn = vekn_files(whole)
    files |= {name: text.encode() for name, text in for_vekn.files.items()}
    top, printed = specs.with_names((top, tuple(sections)), whole.names)
    packed, left_out = zips.for_upload(files) if for_upload else (files, [])
    rows = len(whole.names) + sum(len(each.group.matches) for each in whole.standings)
    left_out += [] if whole.complete else ["matches.csv", zips.EVENT]
    return Prepared(
        title=whole.archive.name,
        files=packed,
        names=[n for n in files if n not in left_out],
        left_out=left_out,
        top=top,
        sections=printed,
        quick=rows <= _QUICK_ROWS,
        private=whole.has_private_answers,
        notes=for_vekn.notes,
        language=spoken(),
    )


async def with_pictures(prepared: Prepared, workers: Workers) -> zips.Files:
    pictures, worker = {}, workers.pictures if prepared.quick else workers.reading
    try:
        with speaking(prepared.language):
            pictures["standings.png"] = await worker.run(draw, prepared.top)
            pictures["event.pdf"] = await worker.run(print_event, prepared.title, prepared.sections)
    except Exception:
        log.exception("The export goes without its pictures")
    return await asyncio.to_thread(zips.with_more, prepared.files, pictures)
