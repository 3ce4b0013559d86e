"""An event as files: standings, roster and matches for a spreadsheet, event.json, and TRF for a Swiss."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import chain, groupby

from engine.languages import ENGLISH, speaking
from engine.messages import Phrase
from engine.model import Match, Result
from engine.points import Points
from engine.scoring.boards import game_points
from engine.teams.line_ups import teams_at
from engine.vekn.report import Submission, Tournament, for_vekn
from league.files.reading.cells import FORMULA_STARTS
from league.files.reading.headings import EXPORTED
from league.files.roster.answer_cells import as_text, heading_for
from league.views.export import Export
from league.views.standings import StandingsView

_MATCH_COLUMNS = (
    "stage",
    "group",
    "round",
    "match",
    "seat",
    "entrant",
    "kind",
    "score",
    "points",
    "drawn_games",
)
"""The last is there only if a game was drawn."""
_LINE_UP_COLUMNS = ("stage", "group", "round", "team", "board", "seat", "player", "kind", "points")


def _cell(value: object) -> object:
    if value is None or type(value) is int:
        return value
    value = str(value) if isinstance(value, Phrase) else value
    if isinstance(value, Fraction):
        return f"{float(value):.6f}".rstrip("0").rstrip(".")
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_cell(value) for value in row] for row in chain([header], rows))
    # With the byte-order mark, Excel reads names as UTF-8.
    return text.getvalue().encode("utf-8-sig")


@speaking(ENGLISH)
def export(whole: Export) -> dict[str, bytes]:
    """Programs read these, so they are the same in every language."""
    names, tables = whole.names, whole.standings
    files = {
        "standings.csv": _standings(tables, names),
        "roster.csv": _roster(whole),
    }
    if not whole.complete:
        return files
    drawn = any(match.result and match.result.drawn for each in tables for match in each.group.matches)
    header = _MATCH_COLUMNS if drawn else _MATCH_COLUMNS[:-1]
    files |= {
        "matches.csv": _csv(
            header,
            (row[: len(header)] for each in tables for row in _seats(each, names)),
        ),
        "event.json": whole.archive.model_dump_json().encode(),
    }
    if whole.has_teams:
        return files | {"line-ups.csv": _csv(_LINE_UP_COLUMNS, _line_ups(whole))}
    return files | {name: trf.encode() for name, trf in _reports(whole) if trf}


def _roster(whole: Export) -> bytes:
    """A team's members are in the order of its line-up, which an import keeps."""
    people = sorted(
        (row for row in whole.archive.players if row.role != "team"),
        key=lambda row: (row.team is None, row.team or 0, row.position if row.team else 0),
    )
    names, width = whole.names, len(EXPORTED) if whole.has_teams else EXPORTED.index("team")
    rows = (
        (
            p.name,
            p.rating,
            p.discord_id and f"<@{p.discord_id}>",
            p.status,
            names.get(p.team or 0),
            "yes" * p.captain,
        )
        for p in people
    )
    questions, answers = whole.questions, whole.answers
    given = ([as_text(answers[p.id].get(each.key, "")) for each in questions] for p in people)
    return _csv(
        (*EXPORTED[:width], *(heading_for(each.label) for each in questions)),
        ((*row[:width], *own) for row, own in zip(rows, given, strict=True)),
    )


@speaking(ENGLISH)
def vekn_files(whole: Export) -> Submission:
    saved, groups = whole.archive, [each.group for each in whole.standings]
    day = next(iter(whole.first.days), None)
    return for_vekn(
        Tournament(
            saved.name,
            saved.status,
            whole.first.rules,
            groups,
            day,
            whole.has_teams,
            whole.questions,
            whole.answers,
            whole.names,
        )
    )


def _line_ups(whole: Export) -> Iterator[Sequence[object]]:
    names, boards = whole.names, whole.first.rules.boards
    for number, stage in enumerate(whole.archive.stages, 1):
        for group, match in ((each, game) for each in stage.groups for game in each.matches):
            place = (number, group.name, match.round)
            absent = (
                [s for s, at in zip(match.seats, match.result.result.places, strict=True) if not at]
                if match.result
                else []
            )
            for team, *people in (side for side in match.line_up if side[0] not in absent):
                yield from ((*place, names[team], None, None, names[person], None, None) for person in people)
            for board, game in enumerate(match.boards, 1):
                played = Match(game.round, game.seats, result=game.result.result if game.result else None)
                points = game_points(played.result) if played.result and board <= boards else (None, None)
                for seat, (team, person) in enumerate(
                    zip(teams_at(match.seats, board, boards), game.seats, strict=True)
                ):
                    name = None if person == team else names[person]
                    yield *place, names[team], board, seat + 1, name, _kind(played, seat), points[seat]


def _reports(whole: Export) -> Iterator[tuple[str, str]]:
    first, group, title = whole.first, whole.first.group, whole.archive.name
    if first.grouped:
        return
    if group.entrants:
        yield "event.trf", first.rules.trf(group, whole.names, title, first.days)
    # Some pairing programs take no unfinished game, and FIDE's rules pair one as a draw.
    drawn = tuple(
        m if m.result or m.kind != "game" else m._replace(result=Result((1, 1))) for m in group.matches
    )
    if drawn != group.matches:
        title = f"{title} (open games as draws: for pairing only)"
        yield (
            "for-pairing.trf",
            first.rules.trf(replace(group, matches=drawn), whole.names, title, first.days),
        )


def _standings(tables: list[StandingsView], names: dict[int, str]) -> bytes:
    columns = list(dict.fromkeys(str(column.name) for each in tables for column in each.table.columns))
    rows = []
    for each in tables:
        for row in each.table.rows:
            values = {
                str(column.name): value for column, value in zip(each.table.columns, row.values, strict=True)
            }
            rows.append((each.stage, each.name, row.rank, names[row.entrant], *map(values.get, columns)))
    return _csv(("stage", "group", "rank", "entrant", *columns), rows)


def _seats(found: StandingsView, names: dict[int, str]) -> Iterator[Sequence[object]]:
    league = str(found.name)
    for number, in_round in groupby(found.group.matches, lambda match: match.round):
        for position, match in enumerate(in_round, 1):
            settled = match.result or match.kind != "game"
            points: Sequence[Points | None] = (
                found.rules.points(match) if settled else [None] * len(match.seats)
            )
            scores = found.rules.for_match(match, found.group.rounds).scoring.scores(match)
            drawn = match.result.drawn if match.result else None
            for seat, entrant in enumerate(match.seats):
                score = scores[seat] if scores and match.result else None
                place = (found.stage, league, number, position, seat + 1)
                yield *place, names[entrant], _kind(match, seat), score, points[seat], drawn


def _kind(match: Match, seat: int) -> str:
    if match.kind != "game":
        return "absent" if match.kind == "absent" else "bye"
    if match.result is None:
        return "open"
    return "played" if match.result.played and match.result.places[seat] else "forfeit"
