"""Where a latecomer can sit once a round is drawn: at a short table, against the bye, or against another."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from engine.errors import Refusal
from engine.formats.base import AnyFormat
from engine.formats.swiss.format import Swiss
from engine.formats.tables.seating.criteria import ring
from engine.formats.vtes.format import Vtes
from engine.messages import Text, listed, plural, say, sentences, some, stock, who
from engine.model import Group, Match

_NOT_DRAWN = {
    "fixtures": say("Every fixture is set from the start, so there is no seat to add."),
    "when ready": say("The results decide who plays in this stage, so there is no seat to add."),
}
_NAMED = 5


class Place(NamedTuple):
    seats: tuple[int, ...]
    """With the latecomer."""
    table: Match | None = None
    """The game that they join. Without one, a new game takes the place of any bye or absence of its players."""
    met: tuple[int, ...] = ()
    """Whom they meet again, once for each earlier meeting."""
    same_prey: tuple[tuple[int, int], ...] = ()
    """The predators and prey that their seat brings together again."""
    sides: tuple[Text, ...] = ()
    """For each seat, why it has its side."""


def require_draws(rules: AnyFormat) -> None:
    """Raises `Refusal` unless each round is drawn from whoever is there."""
    if rules.pacing == "on demand":
        raise Refusal("A ladder has no rounds, so nobody is late. They can use /challenge at any time.")
    if why := _NOT_DRAWN.get(rules.pacing):
        raise Refusal(sentences(why, say("Staff can give them somebody's place with /player replace.")))


class Latecomer:
    """An active entrant, and the places that the group's latest round has for them. Raises `Refusal`."""

    def __init__(self, rules: AnyFormat, group: Group, entrant: int) -> None:
        require_draws(rules)
        self._rules, self._group, self.id = rules, group, entrant
        self._round = [match for match in group.matches if match.round == group.round]
        self._seated = {s: m for m in self._round if m.kind in ("game", "bye") for s in m.seats}
        self._active = {each.id for each in group.entrants if each.active}
        self._earlier = [m for m in group.matches if m.round < group.round and m.kind == "game"]
        self._played = [match.came for match in self._earlier if entrant in match.came]
        self._met = Counter(other for came in self._played for other in came if other != entrant)
        if (own := self._seated.get(entrant)) and own.kind == "game":
            raise Refusal("{who} already has a match in round {n}.", who=who(entrant), n=group.round)
        if own:
            advice = say("To give them a game, seat a latecomer against them.") if rules.seats == 2 else ""
            bye = say("{who} has a bye in round {n}, so is no latecomer.", who=who(entrant), n=group.round)
            raise Refusal(sentences(bye, advice))

    def places(self) -> list[Place]:
        """The fairest first. Others without a match may not be there, so they are never chosen unasked."""
        if self._rules.seats == 2:
            byes = (m.seats[0] for m in self._round if m.kind == "bye" and m.seats[0] in self._active)
            found = [self._against(each) for each in byes]
        else:
            found = [self._at(m) for m in reversed(self._round) if m.kind == "game" and not self._fault(m)]
        return sorted(found, key=lambda place: (len(place.same_prey), len(place.met), len(place.seats)))

    def others(self) -> list[int]:
        """Those without a match, against whom they could be seated."""
        return sorted(self._active - self._seated.keys() - {self.id}) if self._rules.seats == 2 else []

    def fairest(self) -> Place:
        if places := self.places():
            return places[0]
        n, others = self._group.round, [who(each) for each in self.others()]
        lack = say("No table of round {n} has a free seat and is still being played.", n=n)
        if self._rules.seats == 2:
            lack = say("Nobody who is still playing has a bye in round {n}.", n=n)
        pair = say(
            "If {who} is there too, choose them as the match to pair the two.",
            who=some(others, _NAMED, last="or"),
        )
        wait = say(
            "{who} can play from the next round, or staff can draw this one again after /round void.",
            who=who(self.id),
        )
        if n >= self._group.rounds:
            wait = say(
                "It is the last round. To take {who} in, staff can draw it again after /round void.",
                who=who(self.id),
            )
        raise Refusal(sentences(lack, pair if others else "", wait))

    def beside(self, other: int) -> Place:
        """At this entrant's table, or against them."""
        match = self._seated.get(other)
        if match and match.kind == "game":
            return self.at(match)
        if other == self.id:
            raise Refusal("As the match, choose somebody other than {who}, or leave it out.", who=who(other))
        if other not in self._active:
            raise Refusal(
                "{who} is not playing, or is in another group. Choose from the list.", who=who(other)
            )
        if self._rules.seats > 2:
            raise Refusal("{who} has no table in this round. Choose one from the list.", who=who(other))
        return self._against(other)

    def at(self, match: Match) -> Place:
        if match.kind != "game":
            return self.beside(match.seats[0])
        if fault := self._fault(match):
            raise Refusal(sentences(fault, say("Leave the match out, and I look for a place.")))
        return self._at(match)

    def _fault(self, match: Match) -> Text:
        if len(match.seats) >= self._rules.seats:
            return say("That table is full.") if match.seats[2:] else say("That match has its two players.")
        if match.result:
            return say("That table has its result, so nobody can join it.")
        if match.reported:
            return say("That table has reported, so nobody can join it.")
        if len(self._active.intersection(match.seats)) < 2:
            return say("Too few of that table's players are left for a game.")
        return ""

    def _again(self, others: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(other for other in others for _ in range(self._met[other]))

    def _against(self, other: int) -> Place:
        if isinstance(self._rules, Swiss):
            game = self._rules.late_game(self._group, other, self.id)
            return Place(game.seats, met=self._again((other,)), sides=game.reasons)
        return Place((other, self.id), met=self._again((other,)))

    def _at(self, table: Match) -> Place:
        """The last seat, which moves nobody. In a ring, the latest that repeats the fewest predators and prey."""
        seats, met = table.seats, self._again(table.seats)
        if not self._rules.ring:
            return Place((*seats, self.id), table, met)
        before = {pair for came in self._played for pair in ring(came) if self.id in pair}
        orders = ((*seats[:at], self.id, *seats[at:]) for at in range(len(seats), 0, -1))
        ways = (Place(order, table, met, self._repeats(order, before)) for order in orders)
        return min(ways, key=lambda way: len(way.same_prey))

    def _repeats(self, order: tuple[int, ...], before: set[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
        return tuple(pair for pair in ring([s for s in order if s in self._active]) if pair in before)

    def caveats(self, place: Place) -> Text:
        """What is less than fair about it."""
        me, met = who(self.id), [who(each) for each in dict.fromkeys(place.met)]
        again = say("{who} has already met {others}.", who=me, others=listed(met)) if met else ""
        if met and not place.table:
            again = say("This is a rematch.")
        preys = (say("{a} preys on {b} again.", a=who(a), b=who(b)) for a, b in place.same_prey)
        return sentences(again, *preys, self._extra_game())

    def _extra_game(self) -> Text:
        if not isinstance(self._rules, Vtes):
            return ""
        games = self._rules.games(self._group)
        if sum(self.id in match.seats for match in self._earlier) < games:
            return ""
        return plural(
            "{who} has had their {n} game, so this one does not count for them.",
            "{who} has had their {n} games, so this one does not count for them.",
            games,
            who=who(self.id),
        )

    def reasons(self, place: Place, drawn: dict[int, Text], *, chosen: bool) -> tuple[Text, ...]:
        """For each seat. `drawn` has those that the table had, and `chosen` says that staff named the place."""
        if place.table:
            return tuple(self._at_table(place, drawn, chosen=chosen))
        me, other = who(self.id), next(seat for seat in place.seats if seat != self.id)
        why = say("Neither {a} nor {b} had a match after the draw, so staff paired them.", a=me, b=who(other))
        if other in self._seated:
            why = say(
                "{a} had no match after the draw, so staff paired them with {b}, in place of that bye.",
                a=me,
                b=who(other),
            )
        return tuple(sentences(why, self.caveats(place), side) for side in place.sides or ("", ""))

    def _at_table(self, place: Place, drawn: dict[int, Text], *, chosen: bool) -> Iterator[Text]:
        size, how = len(place.seats), say("Of the free seats, it repeats the fewest meetings.")
        if isinstance(self._rules, Vtes):
            how = say(
                "Of the free seats, it repeats the fewest predators and prey, and then the fewest meetings."
            )
        for at, player in enumerate(place.seats):
            name = self._rules.seat_name(at, size) or at + 1
            seat = say("You have seat {n} at a table of {size}.", n=stock(name), size=size)
            if player == self.id:
                late = say("You had no match after the draw, so staff seated you here.")
                yield sentences(late, seat, "" if chosen else how, self.caveats(place))
            else:
                late = say("Staff seated {who} here after the draw.", who=who(self.id))
                was = say("Before that: {reason}", reason=drawn[player]) if drawn.get(player) else ""
                yield sentences(late, seat, was)
