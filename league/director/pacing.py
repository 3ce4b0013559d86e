"""What follows from a format's pacing."""

from league.scope import Scope
from storage.events import GroupRow


def is_drawn(scope: Scope, group: GroupRow) -> bool:
    """Whether its rounds hang on earlier results. If not, a late result holds nobody up."""
    return scope.rules(group).is_drawn


def can_pair_anyway(scope: Scope, group: GroupRow) -> bool:
    """Whether its next round can be drawn while a result is missing."""
    return scope.rules(group).pacing == "lock-step"


def eliminates(scope: Scope) -> bool:
    """Whether a player's stage can be over before its last round."""
    return scope.stage.format.pacing == "when ready"


def opens_at_once(scope: Scope) -> bool:
    """Whether a match opens as soon as its players are known. A round that staff is to see first opens whole."""
    return eliminates(scope) and scope.settings.pace == "results" and not scope.settings.drafts


def go_together(groups: list[GroupRow]) -> bool:
    """A league of a division can fall behind the others, and a group before playoffs cannot."""
    return not any(group.division for group in groups)
