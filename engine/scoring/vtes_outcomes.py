"""Which victory points a game of VTES can end with."""

from collections.abc import Iterator, Sequence
from functools import cache

from engine.errors import Refusal
from engine.points import Points
from engine.text import number, who

Halves = tuple[int, ...]
"""VPs by seat, doubled."""


def _paid(halves: Halves, seat: int, amount: int) -> Halves:
    return (*halves[:seat], halves[seat] + amount, *halves[seat + 1 :])


def _endings(alive: tuple[int, ...], halves: Halves, withdrawals: bool) -> Iterator[Halves]:
    if len(alive) == 1:
        yield _paid(halves, alive[0], 2)
        return
    yield tuple(had + (seat in alive) for seat, had in enumerate(halves))
    for index, seat in enumerate(alive):
        rest = alive[:index] + alive[index + 1 :]
        yield from _endings(rest, _paid(halves, alive[index - 1], 2), withdrawals)
        if withdrawals:
            yield from _endings(rest, _paid(halves, seat, 1), withdrawals)


@cache
def outcomes(seats: int, withdrawals: bool) -> frozenset[Halves]:
    """Every way to end: by ousting, by the clock, and by withdrawing if that is allowed."""
    return frozenset(_endings(tuple(range(seats)), (0,) * seats, withdrawals))


def check_range(players: Sequence[int], vps: Sequence[Points], most: int) -> None:
    for player, vp in zip(players, vps, strict=True):
        if not 0 <= vp <= most or vp.denominator > 2:
            raise Refusal(
                f"{who(player)} cannot have {number(vp)} VP: VPs go from 0 to {most} in halves. "
                "Please report again."
            )


def check_outcome(players: Sequence[int], vps: Sequence[Points], withdrawals: bool) -> None:
    """Raises `Refusal`, with the reason, unless a game between these players in this order can end so."""
    halves = tuple(int(vp * 2) for vp in vps)
    if halves not in outcomes(len(halves), withdrawals):
        raise Refusal(
            f"No game can end with these VPs: {_fault(players, halves, withdrawals)}. "
            "Check them and report again, or ask staff to override."
        )


def _fault(players: Sequence[int], halves: Halves, withdrawals: bool) -> str:
    seats, total = len(halves), sum(halves)
    added = f"they add up to {number(total / 2)}"
    odd = [seat for seat in range(seats) if halves[seat] % 2]
    if total > 2 * seats:
        return f"{added}, and a table of {seats} offers {seats}"
    if halves in outcomes(seats, True):
        return "it would take a withdrawal, which this event does not allow"
    if not odd and total < 2 * seats:
        return f"{added}, and a game without half points gives out all {seats}"
    if not odd and max(halves) < 4:
        return "the last survivor has at least 2, one for the last prey and one for surviving"
    if len(odd) == 1 and not withdrawals:
        return f"only {who(players[odd[0]])} has a half point, and a time-out leaves at least two alive"
    # Every player without a half point was ousted or survived alone, which gave somebody one VP.
    if total != (due := 2 * seats - len(odd)):
        return f"{added}, and with {len(odd)} of {seats} on a half point they must make {number(due / 2)}"
    order = " → ".join(map(who, players))
    return f"a VP comes from ousting your own prey, and no order of ousts gives these to {order}"
