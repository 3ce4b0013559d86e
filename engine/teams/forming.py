"""Making teams of even strength from people who signed up alone."""

import heapq
from collections.abc import Sequence
from itertools import count
from statistics import median_low

from engine.model import Entrant
from engine.teams.size import TeamSize

_MOST_STEPS = 400_000


def strength(ratings: Sequence[int | None], playing: int) -> int | None:
    """A team's rating: the mean of its best `playing` members who have one."""
    best = sorted(filter(None, ratings), reverse=True)[:playing]
    return (2 * sum(best) + len(best)) // (2 * len(best)) if best else None


def form_teams(people: Sequence[Entrant], size: TeamSize, boards: int = 0) -> list[list[int]]:
    """As many as there are people for, each with its strongest first. `people` are in the order of sign-up.

    The latest sign-ups are substitutes, or are left over. The unrated count as the median.
    """
    playing = max(size.least, boards)
    if not (teams := len(people) // playing):
        return []
    usual = median_low([each.rating for each in people if each.rating] or [0])
    rating = {each.id: each.rating or usual for each in people}
    best_first = sorted(people[: teams * playing], key=lambda each: (-rating[each.id], each.lot, each.id))
    # Each team gets one of every tier, so that the boards are even too.
    tiers = [[each.id for each in best_first[at : at + teams]] for at in range(0, teams * playing, teams)]
    made = _differenced(tiers, rating)
    _even_out(made, rating)
    made.sort(key=lambda team: sum(map(rating.__getitem__, team)))
    for at, substitute in enumerate(people[teams * playing : teams * size.most]):
        made[at % teams].append(substitute.id)
    return made


def _differenced(tiers: list[list[int]], rating: dict[int, int]) -> list[list[int]]:
    """The balanced largest differencing method: the two most uneven parts join, strong to weak."""

    def total(team: list[int]) -> int:
        return sum(map(rating.__getitem__, team))

    def entry(teams: list[list[int]]) -> tuple[int, int, list[list[int]]]:
        teams.sort(key=total)
        return total(teams[0]) - total(teams[-1]), next(order), teams

    order = count()
    parts = [entry([[each] for each in tier]) for tier in tiers]
    heapq.heapify(parts)
    while len(parts) > 1:
        one, other = heapq.heappop(parts)[2], heapq.heappop(parts)[2]
        heapq.heappush(parts, entry([a + b for a, b in zip(one, reversed(other), strict=True)]))
    tier_of = {each: at for at, tier in enumerate(tiers) for each in tier}
    return [sorted(team, key=tier_of.__getitem__) for team in parts[0][2]]


def _even_out(teams: list[list[int]], rating: dict[int, int]) -> None:
    """Swap two of one tier, between the strongest or the weakest team and another, while that brings them closer."""
    totals = [sum(map(rating.__getitem__, team)) for team in teams]
    numbers, tiers = range(len(teams)), range(len(teams[0]))
    for _ in range(_MOST_STEPS // (len(numbers) * len(tiers)) + 1):
        gain, a, b, tier, shift = max(
            (shift * (totals[a] - totals[b] - shift), a, b, tier, shift)
            for a in (max(numbers, key=totals.__getitem__), min(numbers, key=totals.__getitem__))
            for b in numbers
            for tier in tiers
            for shift in [rating[teams[a][tier]] - rating[teams[b][tier]]]
        )
        if gain <= 0:
            return
        teams[a][tier], teams[b][tier] = teams[b][tier], teams[a][tier]
        totals[a] -= shift
        totals[b] += shift
