"""What all formats share whose matches follow from the seeds and the results."""

from collections.abc import Iterable, Sequence

from engine.messages import Text, listed, say, who
from engine.model import Group, Match, Pairing, Standings


def with_seeds_swapped(group: Group, one: int, other: int) -> list[int]:
    """The entrants' new order. A substitute has the seed of the player whom they replaced."""
    lines = group.lines
    a, b = (next(at for at, line in enumerate(lines) if each in line) for each in (one, other))
    lines[a], lines[b] = lines[b], lines[a]
    return [each for line in lines for each in line]


def in_play(group: Group) -> set[int]:
    """Those who are playing, in person or through a substitute."""
    active = {entrant.id for entrant in group.entrants if entrant.active}
    return {player for player, holder in group.holders.items() if holder in active}


def was_played(match: Match, playing: set[int]) -> bool:
    """A walkover against those who have gone or no longer qualify follows from the seats, as a bye does."""
    if match.reported or match.result is None:
        return match.reported
    absent = set(match.seats).difference(match.came)
    return match.result.played or bool(absent & playing)


def misdrawn(due: Iterable[tuple[Text, Sequence[int]]], pairings: Sequence[Pairing]) -> list[Text]:
    """A fault for each match that is due, given by its label and players, and is not among the pairings."""
    drawn = {frozenset(pairing.seats) for pairing in pairings}
    return [
        say("{match} belongs to {who}.", match=label, who=listed(map(who, players)))
        for label, players in due
        if frozenset(players) not in drawn
    ]


def anybody_came(group: Group) -> bool:
    """Not everything was a bye, or a forfeit of all."""
    return any(match.result and match.came for match in group.matches)


def first_unless_barred(group: Group, table: Standings) -> list[int]:
    """The winner of a final or, if they are disqualified, whoever ranks first then."""
    return [row.entrant for row in table.rows[:1] if row.entrant not in group.disqualified]
