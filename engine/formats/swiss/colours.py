"""What a history of colours entitles a player to. A history has W, B or x (unplayed) for each round."""

from functools import lru_cache
from typing import Literal, NamedTuple

OTHER = {"W": "B", "B": "W"}
_MIRROR = str.maketrans("WB", "BW")

Stake = Literal["alternate", "equalise", "three running"]
"""What is lost if a player does not get the due colour."""

# Bill Smythe's values for giving White, shortest history first.
_ALTERNATING = {"WB": 80, "WBWB": 80, "BWWB": 50, "WBWBWB": 80, "BWWBWB": 60, "WBBWWB": 40}
_EQUALISING = {"B": 200, "BWB": 200, "BBW": 160, "BWBWB": 200, "BWBBW": 170, "BBWBW": 140}
_VERY_BAD = {"WBB": 1200, "WWBB": 800, "WBWWBB": 800, "WWBBWB": 600}
_LISTED = _ALTERNATING | _EQUALISING | _VERY_BAD


class Due(NamedTuple):
    colour: str
    """W, B, or empty for a player who has not played."""
    stake: Stake
    imbalance: int
    claim: tuple[int, ...]
    """Greater is stronger, among histories of one length."""
    value: int
    """What the due colour is worth on Smythe's scale, in rating points."""


@lru_cache(maxsize=8192)
def due(history: str) -> Due:
    """The colour that equalises, else the opposite of the last."""
    played = history.replace("x", "")
    if not played:
        return Due("", "alternate", 0, (), 0)
    lead = played.count("W") - played.count("B")
    colour = OTHER[played[-1]] if not lead else "W" if lead < 0 else "B"
    running = played.endswith(OTHER[colour] * 2)
    claim = (abs(lead), *((colour, "x", OTHER[colour]).index(each) for each in reversed(history)))
    column = _VERY_BAD if running or abs(lead) > 1 else _EQUALISING if lead else _ALTERNATING
    value = _value(played if colour == "W" else played.translate(_MIRROR), column)
    stake: Stake = "three running" if running else "equalise" if lead else "alternate"
    return Due(colour, stake, abs(lead), claim, value)


def _value(played: str, column: dict[str, int]) -> int:
    """A history that Smythe does not list takes the value of the one in its column that ends most like it."""
    if played in _LISTED:
        return _LISTED[played]
    nearest = max(column, key=lambda listed: sum(played.endswith(listed[i:]) for i in range(len(listed))))
    return column[nearest]


def third_running(history: str, colour: str) -> bool:
    return history.replace("x", "").endswith(colour * 2)
