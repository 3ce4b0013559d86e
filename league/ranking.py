"""A stage's standings from the engine. The latest large ones are remembered."""

from collections import deque

from engine.model import Group, Standings
from league.scope import Scope

_LARGE = range(200, 10_000)
"""Matches. Fewer are ranked in no time, and more would take too much memory to keep."""
_latest: deque[tuple[object, tuple[Standings, ...]]] = deque(maxlen=6)


def ranked(scope: Scope, stage: int, groups: list[Group]) -> tuple[Standings, ...]:
    """When a large round closes, everybody looks at once. The key is the whole input, so nothing goes stale."""
    if scope.event.status != "live":
        groups = [scope.plan.stage(stage).as_ended(group) for group in groups]
    if sum(len(group.matches) for group in groups) not in _LARGE:
        return scope.plan.stage(stage).standings(groups)
    inputs = (scope.event.format, dict(scope.event.settings), stage, groups)
    tables = next((known for key, known in _latest if key == inputs), None)
    if tables is None:
        _latest.appendleft((inputs, tables := scope.plan.stage(stage).standings(groups)))
    return tables
