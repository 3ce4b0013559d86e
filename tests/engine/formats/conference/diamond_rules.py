"""The diamond's properties, as the manual states them."""

from itertools import pairwise


def check_diamond(widths):
    levels = [*widths, 1]
    widest = levels.index(max(levels))
    assert levels[0] == 1
    assert levels[:widest] == sorted(levels[:widest])
    assert levels[widest:] == sorted(levels[widest:], reverse=True)
    assert all(0.5 <= below / above <= 2 for above, below in pairwise(levels))
