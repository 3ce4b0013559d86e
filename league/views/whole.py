"""The whole event, for its export."""

from dataclasses import asdict, dataclass
from fractions import Fraction
from itertools import groupby
from typing import Any

from engine.model import Result
from league.files import archive
from league.files.archive import Archive
from league.files.phrasebook import Phrasebook
from league.scope import Scope
from league.views import standings
from league.views.standings import StandingsView
from storage import entrants, events, matches
from storage.events import GroupRow
from storage.matches import MatchRow


@dataclass(frozen=True)
class Whole:
    archive: Archive
    standings: list[StandingsView]

    @property
    def names(self) -> dict[int, str]:
        return {player.id: player.name for player in self.archive.players}


async def of(scope: Scope) -> Whole:
    scope.require_staff()
    tx, event, book, stages, tables = scope.tx, scope.event, Phrasebook(), [], []
    for stage in await events.stages(tx, event.id):
        progress, groups = await scope.progress(stage.number), await scope.groups(stage.number)
        state = {"round": progress.round, "finished": not progress.running}
        stages.append(
            vars(stage)
            | state
            | book.pack(name=stage.name)
            | {"groups": [await _group(scope, book, g) for g in groups]}
        )
        for _, division in groupby(groups, lambda group: group.division):
            tables += await standings.of_groups(scope, list(division))
    users = {entrant: user for user, entrant in (await entrants.accounts(tx, event.id)).items()}
    players = [
        vars(row) | {"discord_id": users.get(row.id), "joined": (row.joined_stage, row.joined_round)}
        for row in await entrants.of_event(tx, event.id)
    ]
    parts = {
        "version": archive.VERSION,
        "players": players,
        "stages": stages,
        "templates": list(book.templates),
    }
    return Whole(Archive.model_validate(vars(event) | parts), tables)


async def _group(scope: Scope, book: Phrasebook, group: GroupRow) -> dict[str, Any]:
    placed = [
        {"player": row.entrant_id, "adjustment": _decimal(Fraction(row.adjustment)), "ended_as": row.ended_as}
        for row in await entrants.placements(scope.tx, group.id)
    ]
    rounds = [
        vars(r) | book.pack(report=tuple(r.report))
        for r in await matches.rounds_of(scope.tx, group.id)
        if r.state != "draft"
    ]
    games = [_match(book, row) for row in await matches.of_group(scope.tx, group.id) if row.state != "draft"]
    return vars(group) | book.pack(name=group.name) | {"members": placed, "rounds": rounds, "matches": games}


def _decimal(value: int | Fraction) -> int | float:
    """Scores and adjustments are typed with at most two decimals, so this loses nothing."""
    return int(value) if value.denominator == 1 else float(value)


def _result(result: Result) -> dict[str, object]:
    return asdict(result) | {"scores": [_decimal(score) for score in result.scores]}


def _match(book: Phrasebook, row: MatchRow) -> dict[str, Any]:
    return vars(row) | {
        "result": row.result and _result(row.result),
        "reports": [(report.by, _result(report.result)) for report in row.reports],
        "extended_to": row.deadline if row.extended else None,
        **book.pack(label=row.label, reasons=tuple(row.reasons)),
    }
