"""The compiled core of the search: simulated annealing over seats. Importing this loads numba.

Weights only steer the walk. The figures themselves are kept exactly, and the best seating is chosen by
comparing them strictly in order.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.formats.tables.seating.compiling import GOLDEN, LUCK, UPHILL, compiled, inlined, mixed, whole
from engine.formats.tables.seating.criteria import (
    ALWAYS_MEET,
    FIFTH,
    FIFTH_SEAT,
    MEETINGS,
    PREDATOR,
    SAME_KIND,
    SAME_POSITION,
    SAME_PREY,
    SAME_SEAT,
    TOLERANCE,
    TRANSFERS,
    VPS,
)

Array = NDArray[Any]

EMPTY = 2**32 - 1
# A pair has a counter for each of its five relative positions, then these.
ADJACENT, APART = 5, 6
UNIT = 720_720
"""Means are summed as whole multiples of 1/UNIT, so they cannot drift. It is exact up to 16 games."""


class Room(NamedTuple):
    """A seating being searched. Its slots are every seat of every round, played rounds first.

    Numba's cache names this class, and a cache left by an earlier version fails to load if the name is gone.
    """

    player: Array
    """For each slot."""
    layout: Array
    """For each slot: its table's first slot and size, then its round's."""
    first_free: int
    rounds: int
    positions: Array
    """By table size, seat and other seat."""
    met: Array
    """By player and other player. Those who play no more are left out: they are numbered last."""
    pairs: Array
    """Likewise, then by counter. Only pairs that have met need it, so in a large field it is seldom read."""
    reunions: Array
    """Each player's meetings with somebody they have met already."""
    seats: Array
    """By player and seat."""
    per_game: Array
    """One over each player's number of games."""
    totals: Array
    """Each player's VPs, then each player's transfers."""
    sums: Array
    """For VPs and for transfers: the sum of the players' means, and of their squares."""
    repeat_cost: Array
    meeting_cost: Array
    """What one more adds, by how many there have been."""
    figures: Array
    """The nine criteria; a deviation is held as the sum of squared distances from the mean."""
    order: Array
    moves: Array
    """Space to spell out one move."""
    trail: Array
    """Space for the slots changed since the best seating, so that the next best need not be copied whole."""
    best: Array
    best_figures: Array


@inlined
def _player(room: Room, slot: int) -> int:
    return whole(room.player[slot])


@inlined
def _table(room: Room, slot: int) -> tuple[int, int]:
    return whole(room.layout[slot, 0]), whole(room.layout[slot, 1])


@inlined
def _kind(place: int) -> int:
    return ADJACENT if place <= PREDATOR else APART


@inlined
def _count_total(room: Room, player: int, which: int, criterion: int, amount: int) -> None:
    unit = UNIT * room.per_game[player]
    before = int(room.totals[which, player] * unit + 0.5)
    room.totals[which, player] += amount
    after = int(room.totals[which, player] * unit + 0.5)
    room.sums[which, 0] += after - before
    room.sums[which, 1] += after * after - before * before
    total = float(room.sums[which, 0])
    room.figures[criterion] = (room.sums[which, 1] - total * total / room.per_game.size) / (UNIT * UNIT)


@inlined
def _put(room: Room, slot: int, newcomer: int) -> None:
    """Seat a player in an empty slot, or empty a slot, and keep every count up to date."""
    leaving = int(newcomer == EMPTY)
    player = _player(room, slot) if leaving else newcomer
    room.player[slot] = newcomer
    sign = 1 - 2 * leaving
    first, size = _table(room, slot)
    seat, figures, pairs = slot - first, room.figures, room.pairs

    cost = sign * room.repeat_cost[room.seats[player, seat] - leaving]
    room.seats[player, seat] += sign
    figures[SAME_SEAT] += cost
    figures[FIFTH_SEAT] += cost * (seat == FIFTH)
    for which in range(2):
        amount = min(seat + 1, 4) if which else size
        _count_total(room, player, which, TRANSFERS if which else VPS, sign * amount)

    for other_seat in range(size):
        other = _player(room, first + other_seat)
        if other_seat == seat or other == EMPTY or max(player, other) >= len(pairs):
            continue
        place = room.positions[size, seat, other_seat]
        kind = _kind(place)
        met = room.met[player, other] - leaving
        cost = sign * room.repeat_cost[pairs[player, other, place] - leaving]
        figures[SAME_POSITION] += cost
        figures[SAME_PREY] += cost * (kind == ADJACENT)
        figures[SAME_KIND] += sign * room.repeat_cost[pairs[player, other, kind] - leaving]
        figures[MEETINGS] += sign * room.meeting_cost[met]
        figures[ALWAYS_MEET] += sign * (met > 0 and met == room.rounds - 1)
        pairs[player, other, place] += sign
        pairs[other, player, room.positions[size, other_seat, seat]] += sign
        pairs[player, other, kind] += sign
        pairs[other, player, kind] += sign
        room.met[player, other] += sign
        room.met[other, player] += sign
        room.reunions[player] += sign * (met > 0)
        room.reunions[other] += sign * (met > 0)


@compiled
def reseat(room: Room, moves: Array, count: int) -> None:
    """Carry out the first moves: each is a slot and its new player."""
    for step in range(2 * count):
        slot = moves[step - count * (step >= count), 0]
        if step >= count or room.player[slot] != EMPTY:
            _put(room, slot, EMPTY if step < count else moves[step - count, 1])


@inlined
def _ahead(order: Array, figures: Array, others: Array) -> bool:
    for index in range(order.size):
        difference = figures[order[index]] - others[order[index]]
        if abs(difference) > TOLERANCE:
            return bool(difference < 0)
    return False


@inlined
def _position_price(room: Room, weights: Array, player: int, other: int, place: int, own: int) -> float:
    """What a pair's relative position costs. `own` is 1 if they hold it now, and so are counted already."""
    kind = _kind(place)
    weight = weights[SAME_POSITION] + weights[SAME_PREY] * (kind == ADJACENT)
    return float(weight * room.repeat_cost[room.pairs[player, other, place] - own])


@inlined
def _table_price(room: Room, weights: Array, player: int, slot: int, own: int) -> float:
    """What a player's pairs cost in a slot: their own if `own` is 1, else one at another table."""
    first, size = _table(room, slot)
    price = 0.0
    if own and not room.reunions[player]:
        return price
    for other_slot in range(first, first + size):
        other = _player(room, other_slot)
        met = room.met[player, other] - own
        if met > 0 and other_slot != slot:
            place = room.positions[size, slot - first, other_slot - first]
            price += (
                weights[MEETINGS] * room.meeting_cost[met]
                + weights[ALWAYS_MEET] * (met == room.rounds - 1)
                + weights[SAME_KIND] * room.repeat_cost[room.pairs[player, other, _kind(place)] - own]
                + _position_price(room, weights, player, other, place, own)
            )
    return price


@inlined
def _turn_price(room: Room, weights: Array, player: int, other: int, old: int, new: int) -> float:
    """The change when a pair stays at its table in another relative position."""
    if old == new or room.met[player, other] == 1:
        return 0.0
    price = _position_price(room, weights, player, other, new, 0)
    price -= _position_price(room, weights, player, other, old, 1)
    if _kind(old) != _kind(new):
        counts = room.pairs[player, other]
        price += weights[SAME_KIND] * (
            room.repeat_cost[counts[_kind(new)]] - room.repeat_cost[counts[_kind(old)] - 1]
        )
    return price


@inlined
def _seat_price(room: Room, weights: Array, player: int, old: int, new: int) -> float:
    if old == new:
        return 0.0
    gained = room.repeat_cost[room.seats[player, new]]
    lost = room.repeat_cost[room.seats[player, old] - 1]
    fifth = gained * (new == FIFTH) - lost * (old == FIFTH)
    return float(weights[SAME_SEAT] * (gained - lost) + weights[FIFTH_SEAT] * fifth)


@inlined
def _spread_change(room: Room, which: int, player: int, amount: int) -> float:
    """How a player's squared distance from the present mean changes with their total."""
    mean = room.sums[which, 0] / (UNIT * room.per_game.size)
    step = amount * room.per_game[player]
    return float(step * (2 * (room.totals[which, player] * room.per_game[player] - mean) + step))


@inlined
def _trade_change(room: Room, which: int, a: int, b: int, amount: int) -> float:
    """How the spread changes when `a` takes an amount from `b`; unequal games also move the mean."""
    if not amount:
        return 0.0
    shift = amount * (room.per_game[a] - room.per_game[b])
    change = _spread_change(room, which, a, amount) + _spread_change(room, which, b, -amount)
    return float(change - shift * shift / room.per_game.size)


@inlined
def _swap_fits(room: Room, weights: Array, one: int, two: int, allowed: float) -> bool:
    """Whether exchanging two slots' players costs no more than allowed."""
    a, b = _player(room, one), _player(room, two)
    first, size = _table(room, one)
    other_first, other_size = _table(room, two)
    seat_a, seat_b = one - first, two - other_first
    price = _seat_price(room, weights, a, seat_a, seat_b) + _seat_price(room, weights, b, seat_b, seat_a)
    price += weights[TRANSFERS] * _trade_change(room, 1, a, b, min(seat_b, 3) - min(seat_a, 3))
    if first == other_first:
        places = room.positions[size]
        price += _turn_price(room, weights, a, b, places[seat_a, seat_b], places[seat_b, seat_a])
        for seat in range(size):
            if seat != seat_a and seat != seat_b:
                other = _player(room, first + seat)
                price += _turn_price(room, weights, a, other, places[seat_a, seat], places[seat_b, seat])
                price += _turn_price(room, weights, b, other, places[seat_b, seat], places[seat_a, seat])
        return bool(price <= allowed)
    price += weights[VPS] * _trade_change(room, 0, a, b, other_size - size)
    price -= _table_price(room, weights, a, one, 1) + _table_price(room, weights, b, two, 1)
    # The new tables can only add to the price, so most moves are turned down before both are looked at.
    if price > allowed:
        return False
    price += _table_price(room, weights, a, two, 0)
    return bool(price <= allowed and price + _table_price(room, weights, b, one, 0) <= allowed)


@inlined
def _rotation_price(room: Room, weights: Array, first: int, size: int, turn: int) -> float:
    """The change when a whole table moves round, which keeps every relative position."""
    price = shift = 0.0
    for seat in range(size):
        player = _player(room, first + seat)
        new = seat + turn - size * (seat + turn >= size)
        amount = min(new, 3) - min(seat, 3)
        price += _seat_price(room, weights, player, seat, new)
        price += weights[TRANSFERS] * _spread_change(room, 1, player, amount)
        shift += amount * room.per_game[player]
    return float(price - weights[TRANSFERS] * shift * shift / room.per_game.size)


@compiled
def anneal(room: Room, weights: Array, temperatures: Array, steps: int, goal: Array, seed: int) -> bool:
    """Take `steps` at each temperature, noting the best seating. Returns early and True at the goal."""
    state = np.uint64(seed)
    free, moves = room.player.size - room.first_free, room.moves
    changed = free
    for stage in range(temperatures.size):
        for _ in range(steps):
            # One draw is cut up into the slot, the partner, the kind of move and the luck.
            state += GOLDEN
            bits = mixed(state)
            one = room.first_free + (((bits >> 40) & 0xFFFFFF) * free >> 24)
            pick, move = (bits >> 16) & 0xFFFFFF, (bits >> 12) & 15
            allowed = temperatures[stage] * UPHILL[bits & (LUCK - 1)]
            first, size = _table(room, one)
            if move == 0:
                turn = 1 + (pick * (size - 1) >> 24)
                if _rotation_price(room, weights, first, size, turn) > allowed:
                    continue
                for seat in range(size):
                    moves[seat, 0] = first + (seat + turn) % size
                    moves[seat, 1] = room.player[first + seat]
                count = size
            else:
                if move > 3:
                    first, size = whole(room.layout[one, 2]), whole(room.layout[one, 3])
                two = first + (pick * (size - 1) >> 24)
                two += two >= one
                if not _swap_fits(room, weights, one, two, allowed):
                    continue
                moves[0, 0], moves[0, 1] = one, room.player[two]
                moves[1, 0], moves[1, 1] = two, room.player[one]
                count = 2
            reseat(room, moves, count)
            for index in range(min(count, free - changed)):
                room.trail[changed] = moves[index, 0]
                changed += 1
            if _ahead(room.order, room.figures, room.best_figures):
                for index in range(changed):
                    slot = room.first_free + index if changed == free else room.trail[index]
                    room.best[slot] = room.player[slot]
                changed = 0
                for criterion in range(9):
                    room.best_figures[criterion] = room.figures[criterion]
                if not _ahead(room.order, goal, room.figures):
                    return True
    return False
