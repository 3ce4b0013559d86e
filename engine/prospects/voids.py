"""Under `void_drops`, the matches of a drop who played under half are taken out of the standings."""

from collections import Counter

from engine.formats.base import AnyFormat
from engine.formats.round_robin.format import RoundRobin
from engine.model import Entrant, Group
from engine.prospects.race import open_matches


def voided(rules: AnyFormat, group: Group) -> set[int] | None:
    """The drops whose matches do not count, or None if an open match can still change that."""
    short = {e.id: games for e, games in _short_of_half(rules, group).items() if not e.active}
    left = Counter(seat for match in open_matches(group) for seat in match.seats) if short else {}
    return None if any(left.get(drop, 0) >= games for drop, games in short.items()) else set(short)


def is_voidable(rules: AnyFormat, group: Group) -> bool:
    """Whether a player can change which matches count, just by leaving or by coming back."""
    return any(entrant.active or entrant.left for entrant in _short_of_half(rules, group))


def _short_of_half(rules: AnyFormat, group: Group) -> dict[Entrant, int]:
    return rules.short_of_half(group) if isinstance(rules, RoundRobin) else {}
