"""How many matches of a round go on one page, and in one post."""

from league.outbox.mentions import MENTIONS_PER_ROUND_POST
from league.scope import Scope
from storage.match_rows import RoundRow


def matches_per_page(scope: Scope) -> int:
    """Few enough to read on a phone. Before version 0.4, a round's posts had as many."""
    if boards := scope.stage.format.boards:
        return max(32 // (boards + 1), 1)
    return 5 if max(stage.format.seats for stage in scope.plan.stages) > 2 else 16


def matches_per_post(scope: Scope) -> int:
    """For a round that is drawn now: as many as one post can notify."""
    return MENTIONS_PER_ROUND_POST // (scope.stage.format.seats * scope.team_size)


def post_size(scope: Scope, row: RoundRow) -> int:
    return row.per_post or matches_per_page(scope)
