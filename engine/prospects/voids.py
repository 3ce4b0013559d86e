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
    """Those who have played under half of their fixtures, and how many more it would take."""
    if not isinstance(rules, RoundRobin) or not rules.settings.void_drops:
        return {}
    due = Counter(seat for match in group.matches if match.kind == "game" for seat in match.seats)
    played = Counter(seat for m in group.matches if m.result and m.result.played for seat in m.seats)
    short = {
        e: (due[e.id] + 1) // 2 - played[e.id] for e in group.entrants if not (e.replaced or e.replaced_by)
    }
    return {entrant: games for entrant, games in short.items() if games > 0}
