"""Which victory points a game of VTES can end with."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache

from engine.errors import Refusal
from engine.messages import Text, joined, say, sentences, who
from engine.points import Points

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
    for seat, vp in zip(players, vps, strict=True):
        if not 0 <= vp <= most or vp.denominator > 2:
            fault = say("{a} cannot have {x} VP: VPs go from 0 to {n} in halves.", a=who(seat), x=vp, n=most)
            raise Refusal(sentences(fault, say("Please report again.")))


def check_outcome(players: Sequence[int], vps: Sequence[Points], withdrawals: bool) -> None:
    """Raises `Refusal`, with the reason, unless a game between these players in this order can end so."""
    halves = tuple(int(vp * 2) for vp in vps)
    if halves not in outcomes(len(halves), withdrawals):
        fault = _fault(players, halves, withdrawals)
        advice = say("Check them. Staff can accept them all the same, by giving a reason.")
        raise Refusal(sentences(say("No game can end with these VPs."), fault, advice))


def _fault(players: Sequence[int], halves: Halves, withdrawals: bool) -> Text:
    n, vps = len(halves), Fraction(sum(halves), 2)
    odd = [who(player) for player, half in zip(players, halves, strict=True) if half % 2]
    if vps > n:
        return say("They add up to {vps}, and a table of {n} offers {n}.", vps=vps, n=n)
    if halves in outcomes(n, True):
        return say("It would take a withdrawal, which this event does not allow.")
    if not odd and vps < n:
        return say("They add up to {vps}, and a game without half points gives out all {n}.", vps=vps, n=n)
    if not odd and max(halves) < 4:
        return say("The last survivor has at least 2, one for the last prey and one for surviving.")
    if len(odd) == 1 and not withdrawals:
        return say("Only {who} has a half point, and a time-out leaves at least two alive.", who=odd[0])
    # Every player without a half point was ousted or survived alone, which gave somebody one VP.
    if vps != (due := n - Fraction(len(odd), 2)):
        rule = say("With {some} of {n} on a half point they must make {due}.", some=len(odd), n=n, due=due)
        return sentences(say("They add up to {vps}.", vps=vps), rule)
    ring = joined(" → ", *map(who, players))
    return say("A VP comes from ousting your own prey, and no order of ousts gives these to {all}.", all=ring)
