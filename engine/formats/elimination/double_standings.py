"""The ranking of a double elimination. Those who go out in one round share their place."""

from bisect import bisect_left, bisect_right

from engine.formats.elimination.bracket import OPEN, Bracket, Slot
from engine.messages import Text, say
from engine.model import Column, Entrant, Group, Row, Standings
from engine.scoring.records import records
from engine.standings.survival import FROM_STAFF, HIGHER_SEED, workings
from engine.standings.workings import Explanation

_LIVES = Column(say("Lives"), say("lives left"), say("Lives"), worded=True)
_LASTED = Column(say("Rd"), say("the round of exit"), say("Round of exit"), worded=True)
_RULES = {
    _LIVES: say("Everybody starts with two, and each loss or forfeit costs one."),
    _LASTED: say("The round in which a player went out: later is better. It is 0 for those who have not."),
}
_UNBEATEN, _LOST_ONCE = say("Still in, unbeaten"), say("Still in, lost once")
ENDED: dict[Text, Text] = {_UNBEATEN: say("Unbeaten"), _LOST_ONCE: say("Lost once")}


def decider(bracket: Bracket) -> Slot:
    """The reset if there is one, or else the grand final."""
    *_, final, reset = bracket
    return reset if reset.players else final


def _exits(bracket: Bracket) -> tuple[dict[int, tuple[int, Slot]], set[int], list[int]]:
    """Who is out, with the round that counts and the match; who has lost; and the round of each exit to come."""
    out: dict[int, tuple[int, Slot]] = {}
    beaten, coming, last = set[int](), list[int](), decider(bracket)
    for slot in bracket:
        fatal = slot.side == "losers" or slot is last
        if slot.winner == OPEN:
            if fatal and None not in slot.seats:
                coming.append(slot.round)
        elif slot.winner is None:
            # After a double forfeit on the winners' side, both rank as if they had lost where they would drop.
            number = slot.round if slot.side != "winners" else max(2 * slot.round - 1, 2)
            out |= dict.fromkeys(slot.players, (number, slot))
        elif isinstance(slot.loser, int):
            beaten.add(slot.loser)
            if fatal:
                out[slot.loser] = slot.round, slot
    return out, beaten, coming


class _Ranking:
    """The place of somebody who is out allows for the exits that are still to come, so later games do not move it."""

    def __init__(self, group: Group, bracket: Bracket) -> None:
        self.out, self.beaten, coming = _exits(bracket)
        self.values = {
            e.id: (0, self.out[e.id][0], e.adjustment)
            if e.id in self.out
            else (2 - (e.id in self.beaten) if e.id in bracket.seed else 0, 0, e.adjustment)
            for e in group.entrants
        }
        keys = {
            e.id: (e.disqualified, -lives, -lasted, -points)
            for e, (lives, lasted, points) in zip(group.entrants, self.values.values(), strict=True)
        }
        self.order = sorted(group.entrants, key=lambda e: (keys[e.id], bracket.seed[bracket.holder[e.id]]))
        in_order, worst = [keys[e.id] for e in self.order], len(self.order)
        self.ranks: dict[int, int] = {}
        for e in reversed(self.order):
            rank = 1 + bisect_left(in_order, keys[e.id])
            if e.id in self.out and not e.disqualified:
                rank -= bisect_right(coming, self.out[e.id][0])
            self.ranks[e.id] = worst = min(worst, max(rank, 1))


def place(group: Group, bracket: Bracket, entrant: int) -> int | None:
    return _Ranking(group, bracket).ranks.get(entrant)


def standings(group: Group, bracket: Bracket, *, won: bool) -> Standings:
    ranking, tally = _Ranking(group, bracket), records(group)
    shown = 2 + any(e.adjustment for e in group.entrants)
    rows = (
        Row(
            e.id,
            ranking.ranks[e.id],
            ranking.values[e.id][:shown],
            tally[e.id].summary,
            tally[e.id].recent,
            "",
            _progress(bracket, e, ranking.out.get(e.id), e.id in ranking.beaten, won and not at),
        )
        for at, e in enumerate(ranking.order)
    )
    return Standings((_LIVES, _LASTED, FROM_STAFF)[:shown], tuple(rows), HIGHER_SEED)


def _progress(
    bracket: Bracket, entrant: Entrant, out: tuple[int, Slot] | None, beaten: bool, first: bool
) -> Text:
    if entrant.disqualified:
        return say("Disqualified")
    if first:
        return say("Winner")
    if entrant.id not in bracket.seed:
        return say("Replaced")
    if out and out[1].side not in ("winners", "losers"):
        return say("Lost the grand final")
    if out:
        return say("Out in {match}", match=out[1].label)
    if not entrant.active:
        return say("Withdrew")
    return _LOST_ONCE if beaten else _UNBEATEN


def explain_standings(table: Standings, entrant: int) -> Explanation:
    return Explanation(
        workings(table, entrant, _RULES),
        last_resort=say("Players who are level in all of these share their place."),
    )
