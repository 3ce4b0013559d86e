"""StandingsView, which are always derived from the results."""

from collections import deque
from dataclasses import dataclass, replace
from typing import Any

from engine.formats.base import Format
from engine.model import Group, Row, Stage, Standings
from league.scope import Scope
from storage import events
from storage.events import GroupRow, StageRow

_LARGE = range(200, 10_000)
"""Matches. Fewer are ranked in no time, and more would take too much memory to keep."""
_latest: deque[tuple[object, tuple[Standings, ...]]] = deque(maxlen=6)


@dataclass(frozen=True)
class StandingsView:
    row: GroupRow
    title: str
    group: Group
    table: Standings
    hidden: bool
    """Players may not see it yet."""

    def of(self, entrant_id: int) -> Row | None:
        return next((row for row in self.table.rows if row.entrant == entrant_id), None)


def title_of(stage: StageRow, row: GroupRow) -> str:
    """Such as "Season 2, Division 1"; empty for a plain first stage."""
    return ", ".join(dict.fromkeys(filter(None, (stage.name, row.name))))


def _tables(scope: Scope, stage: Stage) -> tuple[Standings, ...]:
    """When a large round closes, everybody looks at once. The key is the whole input, so nothing goes stale."""
    if sum(len(group.matches) for group in stage.groups) not in _LARGE:
        return scope.format.tables(stage)
    inputs = (scope.event.format, dict(scope.event.settings), stage)
    tables = next((known for key, known in _latest if key == inputs), None)
    if tables is None:
        _latest.appendleft((inputs, tables := scope.format.tables(stage)))
    return tables


async def of_groups(scope: Scope, rows: list[GroupRow]) -> list[StandingsView]:
    """For groups of one stage. Promotion places are right only if whole divisions are given."""
    event, groups = scope.event, await scope.load(rows)
    stage = await events.stage(scope.tx, event.id, rows[0].stage)
    assert stage is not None
    secret = event.status == "live" and not stage.finished
    return [
        StandingsView(
            row,
            title_of(stage, row),
            group,
            table,
            table.hidden and secret,
        )
        for row, group, table in zip(
            rows, groups, _tables(scope, Stage(stage.number, tuple(groups))), strict=True
        )
    ]


async def of_group(scope: Scope, row: GroupRow) -> StandingsView:
    stage = await events.groups(scope.tx, scope.event.id, row.stage) if row.division else [row]
    division = await of_groups(scope, [each for each in stage if each.division == row.division])
    return next(each for each in division if each.row.id == row.id)


def before_round(rules: Format[Any], group: Group, number: int) -> Standings:
    earlier = tuple(match for match in group.matches if match.round < number)
    return rules.standings(replace(group, matches=earlier, round=number - 1))
