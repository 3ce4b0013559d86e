"""Where the beaten of each winners' round go on the losers' side."""

MASKS = {
    3: (0, 1, 0),
    4: (0, 2, 0, 0),
    5: (0, 2, 2, 0, 0),
    6: (0, 14, 4, 1, 1, 0),
    7: (0, 7, 10, 6, 1, 1, 0),
    8: (0, 16, 12, 8, 6, 0, 1, 0),
    9: (0, 16, 16, 12, 8, 6, 0, 1, 0),
    10: (0, 128, 80, 48, 28, 2, 2, 2, 0, 0),
}
"""By the number of winners' rounds, a mask for each: the loser of its match i takes slot i XOR the mask.

No masks give a full sheet fewer rematches (benchmarks/rematches.py).
They must never change, since a running bracket is worked out from them each time.
"""


def masks(rounds: int) -> tuple[int, ...]:
    return MASKS.get(rounds, (0,) * rounds)
