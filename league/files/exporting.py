"""An event as files: standings, roster and matches for a spreadsheet, event.json, and TRF for a Swiss."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from fractions import Fraction
from itertools import groupby

from engine.model import Match, Result
from engine.points import Points, exact
from league.files import archive
from league.scope import Scope
from league.views import standings
from league.views.standings import StandingsView
from storage import entrants, events, matches
from storage.entrants import EntrantRow
from storage.events import GroupRow
from storage.matches import MatchRow


@dataclass(frozen=True)
class Export:
    files: dict[str, bytes]
    standings: list[StandingsView]
    names: dict[int, str]


def _cell(value: object) -> object:
    if isinstance(value, Fraction):
        return f"{float(value):.6f}".rstrip("0").rstrip(".")
    # A spreadsheet would run text that starts like a formula.
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@")) else value


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_cell(value) for value in row] for row in (header, *rows))
    # With the byte-order mark, Excel reads names as UTF-8.
    return text.getvalue().encode("utf-8-sig")


async def export(scope: Scope) -> Export:
    tx, event = scope.tx, scope.event
    people = await entrants.of_event(tx, event.id)
    names = {row.id: row.name for row in people}
    tables: list[StandingsView] = []
    for stage in await events.stages(tx, event.id):
        for _, division in groupby(
            await events.groups(tx, event.id, stage.number), lambda group: group.division
        ):
            tables += await standings.of_groups(scope, list(division))
    files = {
        "standings.csv": _standings(tables, names),
        "roster.csv": _csv(
            ("name", "rating", "discord_id", "status"),
            ((row.name, row.rating, row.user_id and f"<@{row.user_id}>", row.status) for row in people),
        ),
        "matches.csv": _csv(
            ("stage", "group", "round", "match", "seat", "entrant", "kind", "score", "points"),
            (row for each in tables for row in _seats(scope, each, names)),
        ),
        "event.json": (await _archive(scope, people)).model_dump_json().encode(),
    }
    if tables and (trf := scope.rules(tables[0].row).trf(tables[0].group, names, event.name)):
        files["event.trf"] = trf.encode()
    return Export(files, tables, names)


def _standings(tables: list[StandingsView], names: dict[int, str]) -> bytes:
    columns = list(dict.fromkeys(column.name for each in tables for column in each.table.columns))
    rows = []
    for each in tables:
        for row in each.table.rows:
            values = {
                column.name: value for column, value in zip(each.table.columns, row.values, strict=True)
            }
            rows.append(
                (each.row.stage, each.row.name, row.rank, names[row.entrant], *map(values.get, columns))
            )
    return _csv(("stage", "group", "rank", "entrant", *columns), rows)


def _seats(scope: Scope, found: StandingsView, names: dict[int, str]) -> Iterator[Sequence[object]]:
    rules, group = scope.rules(found.row), found.row
    for number, in_round in groupby(found.group.matches, lambda match: match.round):
        for position, match in enumerate(in_round, 1):
            settled = match.result or match.kind != "game"
            points: Sequence[Points | None] = rules.points(match) if settled else [None] * len(match.seats)
            for seat, entrant in enumerate(match.seats):
                score = match.result.scores[seat] if match.result and match.result.scores else None
                place = (group.stage, group.name, number, position, seat + 1)
                yield *place, names[entrant], _kind(match, seat), score, points[seat]


def _kind(match: Match, seat: int) -> str:
    if match.kind != "game":
        return "absent" if match.kind == "absent" else "bye"
    if match.result is None:
        return "open"
    return "played" if match.result.played and match.result.places[seat] else "forfeit"


async def _archive(scope: Scope, people: list[EntrantRow]) -> archive.Archive:
    event, stages = scope.event, []
    for stage in await events.stages(scope.tx, event.id):
        groups = await events.groups(scope.tx, event.id, stage.number)
        stages.append(
            archive.Season(
                name=stage.name,
                rounds=stage.rounds,
                round=event.round if stage.number == event.stage else max(group.round for group in groups),
                finished=stage.finished,
                groups=tuple([await _league(scope, group) for group in groups]),
            )
        )
    players = (
        archive.Player.model_validate(
            vars(row) | {"discord_id": row.user_id, "joined": (row.joined_stage, row.joined_round)}
        )
        for row in people
    )
    return archive.Archive.model_validate(
        vars(event) | {"version": archive.VERSION, "players": tuple(players), "stages": stages}
    )


async def _league(scope: Scope, group: GroupRow) -> archive.League:
    members = [
        {"player": row.entrant_id, "adjustment": _decimal(Fraction(row.adjustment)), "ended_as": row.ended_as}
        for row in await entrants.members(scope.tx, group.id)
    ]
    rounds = [vars(row) for row in await matches.rounds_of(scope.tx, group.id) if row.state != "draft"]
    games = [_game(row) for row in await matches.of_group(scope.tx, group.id) if row.state != "draft"]
    return archive.League.model_validate(
        vars(group) | {"members": members, "rounds": rounds, "matches": games}
    )


def _decimal(value: Points) -> int | float:
    """Scores and adjustments are typed with at most two decimals, so this loses nothing."""
    whole = exact(value)
    return whole if isinstance(whole, int) else float(whole)


def _outcome(result: Result) -> dict[str, object]:
    return asdict(result) | {"scores": [_decimal(score) for score in result.scores]}


def _game(row: MatchRow) -> dict[str, object]:
    return vars(row) | {
        "result": row.result and _outcome(row.result),
        "reports": [(report.by, _outcome(report.result)) for report in row.reports],
        "extended_to": row.deadline if row.extended else None,
    }
