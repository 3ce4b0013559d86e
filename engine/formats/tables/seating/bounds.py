"""Figures that no seating can beat, for the search to stop at and for the report to cite.

A seating that meets them all is optimal. They depend only on who plays and on the table sizes.
"""

from collections.abc import Sequence
from itertools import combinations
from math import ceil, comb, sqrt

import numpy as np

from engine.formats.tables.seating import criteria
from engine.formats.tables.seating.criteria import MEETINGS, TRANSFERS, VPS, Figures, Rules, transfers
from engine.formats.tables.seating.rotas import Round, games_played


def _clashes(items: int, boxes: int) -> int:
    """The fewest pairs of items that share a box."""
    if not items:
        return 0
    each, fuller = divmod(items, boxes)
    return boxes * comb(each, 2) + fuller * each


def _repeats(items: int, boxes: int, costs: Sequence[int], most: int) -> int:
    """The least that repeats cost when items go into boxes that hold at most `most`."""
    if items <= boxes:
        return 0
    # A plain count is least when the surplus is heaped up, the other when it is spread.
    return ceil((items - boxes) / (most - 1)) if costs[-1] == 1 else _clashes(items, boxes)


def _deviation(total: int, squares: int, players: int, games: int) -> float:
    return sqrt(players * squares - total * total) / (players * games)


def _level_squares(total: int, players: int) -> int:
    """The sum of squares when every player has the floor or the ceiling of the mean."""
    return 2 * _clashes(total, players) + total


def _seat_counts(rounds: Sequence[Round]) -> list[int]:
    """How often each seat is filled."""
    sizes = [len(table) for tables in rounds for table in tables]
    return [sum(size > seat for size in sizes) for seat in range(max(sizes))]


def _all_transfers(seats: Sequence[int]) -> int:
    return sum(times * transfers(seat) for seat, times in enumerate(seats))


def _transfer_squares(seats: Sequence[int], games: int) -> int:
    """The least sum of squared transfer totals if nobody repeats a seat, or 0 if somebody must.

    Players are shared out among the sets of seats that one can have. That is a linear programme so
    small that every vertex can be tried.
    """
    used = [seat for seat, times in enumerate(seats) if times]
    hands = list(combinations(used, games))
    if len(hands) < len(used):
        return 0
    holds = np.array([[seat in hand for seat in used] for hand in hands], float)
    squares = np.array([sum(map(transfers, hand)) ** 2 for hand in hands])
    bases = np.array(list(combinations(range(len(hands)), len(used))))
    bases = bases[np.abs(np.linalg.det(holds[bases])) > 0.5]
    shares = np.linalg.solve(holds[bases].transpose(0, 2, 1), np.array([seats[seat] for seat in used], float))
    costs = (shares * squares[bases]).sum(axis=1)[(shares > -1e-6).all(axis=1)]
    return ceil(costs.min() - 1e-6) if costs.size else 0


def _meetings_and_vps(sizes: Sequence[int], rounds: int, vps_first: bool) -> tuple[int, float]:
    """For the same players and table sizes in every round: the sum of m(m−1)/2, and the VP deviation.

    Both follow from how many players are at a larger table in both of two rounds: the fewer, the more
    even the VPs, but the more must crowd from the few larger tables into the few smaller ones.
    """
    players, round_pairs = sum(sizes), comb(rounds, 2)
    large = sizes.count(max(sizes))
    small, at_large = len(sizes) - large, large * max(sizes)

    def crowding(stay: int) -> int:
        return (
            _clashes(stay, large * large)
            + 2 * _clashes(at_large - stay, large * small)
            + _clashes(players - 2 * at_large + stay, small * small)
        )

    def figures(stays: int) -> tuple[int, float]:
        each, more = divmod(stays, round_pairs)
        meetings = (round_pairs - more) * crowding(each) + (more * crowding(each + 1) if more else 0)
        return meetings, _deviation(at_large * rounds, 2 * stays + at_large * rounds, players, rounds)

    fewest = _clashes(at_large * rounds, players)
    if vps_first:
        return figures(fewest)
    # Crowding is convex, so its least value lies at the start or where every pair of rounds is alike.
    alike = range(ceil(fewest / round_pairs) * round_pairs, at_large * round_pairs + 1, round_pairs)
    return min(map(figures, (fewest, *alike)))


def plain_bounds(rounds: Sequence[Round], rules: Rules) -> Figures:
    """Bounds by counting alone. Each holds whatever the other figures are."""
    games = games_played(rounds)
    players, most = len(games), max(games.values())
    sizes = [len(table) for tables in rounds for table in tables]
    seats = _seat_counts(rounds)
    costs = rules.repeat_costs(criteria.SAME_SEAT, len(rounds))
    pairs, meetings = comb(players, 2), sum(comb(size, 2) for size in sizes)

    bounds: list[float] = [0] * 9
    bounds[MEETINGS] = _repeats(meetings, pairs, rules.repeat_costs(MEETINGS, len(rounds)), most)
    bounds[criteria.SAME_SEAT] = sum(_repeats(times, players, costs, most) for times in seats)
    bounds[criteria.FIFTH_SEAT] = _repeats(sum(size > criteria.FIFTH for size in sizes), players, costs, most)
    bounds[criteria.SAME_KIND] = _repeats(sum(sizes), pairs, costs, most)
    # Four players have twelve ordered pairs, but any three rings of four repeat two of them.
    rings = 2 if (players, len(rounds)) == (4, 3) else _repeats(sum(sizes), 2 * pairs, costs, most)
    bounds[criteria.SAME_PREY] = bounds[criteria.SAME_POSITION] = rings
    if min(games.values()) == most:
        vps = sum(size * size for size in sizes)
        for criterion, total in ((VPS, vps), (TRANSFERS, _all_transfers(seats))):
            bounds[criterion] = _deviation(total, _level_squares(total, players), players, most)
    return tuple(bounds)


def lower_bounds(rounds: Sequence[Round], rules: Rules) -> Figures:
    """Sharper bounds, each of which holds once those before it in the order are met."""
    bounds = list(plain_bounds(rounds, rules))
    games = games_played(rounds)
    players, most = len(games), max(games.values())
    if min(games.values()) < most:
        return tuple(bounds)

    if rules.preying and not bounds[criteria.SAME_SEAT]:
        seats = _seat_counts(rounds)
        total = _all_transfers(seats)
        squares = max(_level_squares(total, players), _transfer_squares(seats, most))
        # A number and its square are both odd or both even.
        bounds[TRANSFERS] = _deviation(total, squares + (squares - total) % 2, players, most)

    sizes = sorted(map(len, rounds[0]))
    alike = all(sorted(map(len, tables)) == sizes for tables in rounds)
    if alike and most == len(rounds) > 1 and sizes[-1] - sizes[0] <= 1:
        # Over two rounds, criterion 2 is the same count as criterion 4, and it comes before the VPs.
        twins = rules.preying and most == 2
        vps_first = rules.order.index(VPS) < rules.order.index(MEETINGS) and not twins
        meetings, deviation = _meetings_and_vps(sizes, most, vps_first)
        always = meetings if twins else _clashes(players, len(sizes) ** most)
        bounds[criteria.ALWAYS_MEET] = always
        if rules.preying and most == 3:
            # A pair that meets three times counts once here, not three times.
            meetings -= 2 * always
        if meetings >= bounds[MEETINGS]:
            bounds[MEETINGS], bounds[VPS] = meetings, deviation
    return tuple(bounds)
