"""Who is there for a draw, and why the others are left out of it."""

from collections.abc import Iterable

from engine.messages import Series, Text, say
from engine.model import DrawRequest, Entrant, Group, Pairing

_AWAY, _NOT_CHECKED_IN = say("You said that you would be away."), say("You did not check in.")
_SHORT = say("Your team had too few members.")


def present(group: Group, call: DrawRequest) -> list[Entrant]:
    """Those to be paired."""
    return [e for e in group.entrants if e.active and e.id not in call.away and e.id not in call.absent]


def left_out(group: Group, call: DrawRequest) -> list[Pairing]:
    """A seat for each active entrant who misses the round."""
    return [
        Pairing((e.id,), "absent", (_why_left_out(e.id, call),))
        for e in group.entrants
        if e.active and (e.id in call.away or e.id in call.absent)
    ]


def _why_left_out(entrant: int, call: DrawRequest) -> Text:
    return _AWAY if entrant in call.away else _SHORT if entrant in call.short else _NOT_CHECKED_IN


def is_deserted(draws: Iterable[tuple[Group, DrawRequest]]) -> bool:
    """Whether none of these groups has a match to play, only because its players are not there."""
    sizes = [(len(present(group, call)), sum(e.active for e in group.entrants)) for group, call in draws]
    return all(here < 2 for here, _ in sizes) and any(playing >= 2 for _, playing in sizes)


def is_left_out(pairing: Pairing) -> bool:
    """For not being there, and not by turn or by staff. A format may add sentences to that reason."""
    reason = next(iter(pairing.reasons), "")
    opening = reason.items[0] if isinstance(reason, Series) else reason
    return opening in (_AWAY, _NOT_CHECKED_IN, _SHORT)
