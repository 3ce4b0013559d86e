"""A stage's standings from the engine. The latest large ones are remembered."""

from collections import deque

from engine.model import Group, Standings
from engine.standings.penalties import with_penalties
from engine.standings.workings import Explanation
from league.scope import Scope

_LARGE = range(200, 250_000)
"""Matches. Fewer are ranked in no time, and more would take too much memory to keep."""
_latest: deque[tuple[object, tuple[Standings, ...]]] = deque(maxlen=6)


def ranked(scope: Scope, stage: int, groups: list[Group]) -> tuple[Standings, ...]:
    tables = _remembered(scope, stage, [counted(scope, stage, group) for group in groups])
    if scope.event.status == "live":
        return tables
    rules = scope.plan.stage(stage).rules
    return tuple(rules(group.format).closed(table) for group, table in zip(groups, tables, strict=True))


def explained(scope: Scope, stage: int, group: Group, table: Standings, entrant: int) -> Explanation:
    """For a table that `ranked` gave."""
    rules = scope.plan.stage(stage).rules(group.format)
    return with_penalties(rules.explain(counted(scope, stage, group), table, entrant), group, table, entrant)


def counted(scope: Scope, stage: int, group: Group) -> Group:
    """With the matches that its standings count."""
    return group if scope.event.status == "live" else scope.plan.stage(stage).as_ended(group)


def _remembered(scope: Scope, stage: int, groups: list[Group]) -> tuple[Standings, ...]:
    """When a large round closes, everybody looks at once. The key is the whole input, so nothing goes stale."""
    if sum(len(group.matches) for group in groups) not in _LARGE:
        return scope.plan.stage(stage).standings(groups)
    inputs = (scope.event.format, dict(scope.event.settings), stage, groups)
    tables = next((known for key, known in _latest if key == inputs), None)
    if tables is None:
        _latest.appendleft((inputs, tables := scope.plan.stage(stage).standings(groups)))
    return tables
