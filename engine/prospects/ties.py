"""Who goes first of two players who end on the same total."""

from collections.abc import Iterable, Sequence

from engine.points import Points
from engine.prospects.race import Future

Lead = tuple[Points | float, Points | float]
"""The least and the most by which a rival leads the player on one tie-break."""


class Ties:
    """Knows nothing, which is right where ties cannot occur or cannot be foreseen."""

    def ahead(self, rival: int, future: Future) -> bool | None:
        """Whether the rival goes first if they end level, or None if that is open. The player's games are settled."""
        return None

    def hinge_on(self, rivals: Sequence[int], future: Future) -> Iterable[int]:
        """The players whose games can decide the ties with these rivals."""
        return ()

    def ranking(self, future: Future) -> list[int] | None:
        """The last resort, once all those games are settled: everybody in order, if that can be known."""
        return None


def decide(leads: Iterable[Lead]) -> bool | None:
    """Whether the rival goes first, by tie-breaks in their order. The last one is never level."""
    ahead = behind = False
    for least, most in leads:
        ahead |= most > 0
        behind |= least < 0
        if ahead and behind:
            return None
        if least > 0 or most < 0:
            break
    return ahead
