"""The colours of a game that is added to a round after its draw. They go by the rule of the event's system."""

from collections.abc import Callable

from engine.formats.swiss.colours import OTHER, due, third_running
from engine.formats.swiss.dutch import preference
from engine.formats.swiss.wallchart import Player
from engine.messages import Text, say, who


def dutch_colour(higher: Player, lower: Player, toss: str) -> str:
    """The higher ranked player's, by FIDE's E.1 to E.4. It is `toss` if neither has played."""
    first, second = preference(higher), preference(lower)
    if first != second or not first:
        return first or OTHER.get(second, toss)
    if _strength(higher) != _strength(lower):
        return first if _strength(higher) > _strength(lower) else OTHER[first]
    played = (reversed(player.colours.replace("x", "")) for player in (higher, lower))
    return next((theirs for own, theirs in zip(*played, strict=False) if own != theirs), first)


def _strength(player: Player) -> tuple[bool, int]:
    """Whether the preference is absolute, and the difference between the colours."""
    imbalance = due(player.colours).imbalance
    return imbalance > 1 or any(third_running(player.colours, colour) for colour in OTHER), imbalance


def side_reason(
    me: Player, other: Player, colour: str, names: dict[str, str], wish: Callable[[Player], str]
) -> Text:
    side, mine, theirs = names[colour], wish(me), wish(other)
    if not mine and not theirs:
        return say(
            "You have {side}: neither of you is due a side, so it follows from the first round's toss.",
            side=side,
        )
    if mine == colour != theirs:
        return say("You have {side}, which you are due.", side=side)
    if mine == colour:
        return say("You have {side}: you are both due it, and your claim comes first.", side=side)
    if mine:
        return say(
            "You have {side}: you are both due the other, and the claim of {who} comes first.",
            side=side,
            who=who(other.id),
        )
    return say(
        "You have {side}: you are due neither side, and {who} is due the other.", side=side, who=who(other.id)
    )
