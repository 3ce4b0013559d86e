"""Who has the bye, and who is paired in which score group. Each choice leaves the rest pairable."""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby
from typing import NamedTuple

from engine.formats.swiss.matching import Edge, cheapest
from engine.formats.swiss.wallchart import Player


class ScoreGroup(NamedTuple):
    """The players who are paired among themselves on one score, best first."""

    floaters: list[Player]
    """Moved down from higher scores."""
    residents: list[Player]
    odd: Player | None
    """The one whom the rule for odd players names, if the number was odd. They may have had to stay."""


def rematch_cost(first: Player, second: Player) -> tuple[int, int]:
    """Fewest rematches first; then between those who have met least."""
    times = first.met.get(second.id, 0)
    return (1, times - 1) if times else (0, 0)


def safe_size(players: Sequence[Player]) -> int:
    """Any even number of these players from this size up pairs without a rematch (Dirac's theorem)."""
    return 2 * max((len(player.met) for player in players), default=0) + 2


def _last_first(ranking: Sequence[Player]) -> list[Player]:
    """An unrated player's place says nothing about their strength, so the rated come before them."""
    upwards = ranking[::-1]
    return [p for p in upwards if p.rating is not None] + [p for p in upwards if p.rating is None]


def bye_order(ranking: Sequence[Player]) -> list[Player]:
    """Those who have had least for nothing; of them the lowest score, the rated first, from the bottom."""
    return sorted(_last_first(ranking), key=lambda p: (p.byes, p.unplayed_points, p.score))


def choose_bye(ranking: Sequence[Player]) -> tuple[Player | None, int]:
    """The bye, if the field is odd, and the fewest rematches with which the field can be paired."""
    order = bye_order(ranking)
    due = order[0] if len(order) % 2 else None
    if _pairs_easily([player for player in ranking if player is not due], safe_size(ranking)):
        return due, 0
    size = len(order)
    edges: list[Edge] = [(a, b, (order[b].id in order[a].met, 0)) for a, b in combinations(range(size), 2)]
    if due:
        edges += [(a, size, (0, a)) for a in range(size)]
    pairs = cheapest(size + size % 2, edges) or []
    bye = next((order[a] for a, b in pairs if b == size), None)
    return bye, sum(order[b].id in order[a].met for a, b in pairs if b < size)


def brackets(ranking: Sequence[Player]) -> Iterator[ScoreGroup]:
    """Go down the score groups of an even field, keeping as many in each as can be paired there."""
    safe = safe_size(ranking)
    floaters: list[Player] = []
    done = 0
    for _, group in groupby(ranking, key=lambda player: player.score):
        residents = list(group)
        done += len(residents)
        lower = ranking[done:]
        order = _last_first(residents)
        odd = order[0] if (len(floaters) + len(residents)) % 2 else None
        if _plain(floaters + residents, odd, lower, safe):
            down = {odd} if odd else set()
        else:
            down = _search(floaters, order, lower, safe)
        yield ScoreGroup([p for p in floaters if p not in down], [p for p in residents if p not in down], odd)
        floaters = [player for player in floaters + residents if player in down]


def _pairs_easily(players: Sequence[Player], safe: int) -> bool:
    """True proves that these players can be paired without a rematch; False proves nothing."""
    if len(players) >= safe:
        return True
    left = list(players)
    while left:
        met = left.pop(0).met
        opponent = next((player for player in left if player.id not in met), None)
        if opponent is None:
            return False
        left.remove(opponent)
    return True


def _next_group(lower: Sequence[Player]) -> list[Player]:
    return next((list(group) for _, group in groupby(lower, key=lambda player: player.score)), [])


def _plain(bracket: list[Player], odd: Player | None, lower: Sequence[Player], safe: int) -> bool:
    """Whether it is plain that nobody but the odd player has to move down, and only by one group."""
    if not _pairs_easily([player for player in bracket if player is not odd], safe):
        return False
    following = [odd, *_next_group(lower)] if odd else _next_group(lower)
    paired = len(following) // 2 * 2
    return _pairs_easily(following[:paired], safe) and _pairs_easily(lower[paired - bool(odd) :], safe)


def _search(floaters: list[Player], order: list[Player], lower: Sequence[Player], safe: int) -> set[Player]:
    """Who moves down, by one matching of the bracket with the players below it.

    Beyond a few times the safe size, more players change nothing: they can always be paired with each other.
    """
    inside = order[: _even_cut(len(order), 3 * safe + len(floaters))] + floaters[::-1]
    players = inside + list(lower[: _even_cut(len(lower), 2 * safe)])
    level = {score: index for index, score in enumerate(sorted({p.score for p in players}, reverse=True))}
    levels = [level[player.score] for player in players]
    here, edges = levels[0], []
    for a, b in combinations(range(len(players)), 2):
        if a < len(inside) <= b:
            # Fewest moved; not those already moved; the shortest way; the lowest rated.
            cost = (1, here - levels[a], levels[b] - here, 0, a)
        else:
            # Who moves must not break up the next group.
            cost = (0, 0, 0, int(levels[a] == here + 1 != levels[b]), 0)
        edges.append((a, b, rematch_cost(players[a], players[b]) + cost))
    return {players[a] for a, b in cheapest(len(players), edges) or [] if a < len(inside) <= b}


def _even_cut(size: int, most: int) -> int:
    """About `most` of `size`, leaving an even number."""
    return size if size <= most else most + (size - most) % 2
