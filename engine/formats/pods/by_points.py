"""A round of pods that is seated by points: its tables, the reason for each seat, and the report for staff."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations

from engine.formats.tables.base import NAMED
from engine.formats.tables.seating.reasons import Past, met_before
from engine.formats.tables.seating.rotas import Round
from engine.formats.tables.seating.seat_order import even_seats
from engine.messages import Text, joined, listed, plural, say, sentences, some, stock, who
from engine.model import Pairing
from engine.points import Points, Scale

_ORDER = say(
    "Tables go first by the fewest repeat meetings, then by the lowest points at short tables, then by the "
    "closest points."
)


class ByPoints:
    def __init__(self, points: Mapping[int, Points], played: Sequence[Round], size: int, seed: int) -> None:
        from engine.formats.tables.seating.points_search import search

        scale = Scale(points.values())
        found = search({player: scale.whole(own) for player, own in points.items()}, played, size, seed)
        self.tables = even_seats(found.tables, played)
        self._points, self._as_sorted, self._before = points, found.as_sorted, Past(self.tables, played)
        self._by_lot = not played and len(set(points.values())) == 1

    def games(self, seat_name: Callable[[int, int], str | int]) -> list[Pairing]:
        return [
            Pairing(
                table,
                reasons=tuple(
                    self._reason(table, seat, seat_name(seat, len(table))) for seat in range(len(table))
                ),
            )
            for table in self.tables
        ]

    def _spread(self, table: Sequence[int]) -> Points:
        return max(self._points[player] for player in table) - min(self._points[player] for player in table)

    def _reason(self, table: Sequence[int], seat: int, name: str | int) -> Text:
        place = say("You have seat {n} at a table of {size}.", n=stock(name), size=len(table))
        if self._by_lot:
            return sentences(place, say("Everybody was level, so tables and seats were drawn by lot."))
        player, again = table[seat], self._before.same_seat[table[seat]]
        met = met_before(table, player, self._before)
        unavoidable = say("The search found no seating with fewer repeat meetings in the field as a whole.")
        short = say(
            "Not every table is full, and short ones go to the lowest points that repeat meetings allow."
        )
        seats = plural(
            "You have had this seat {n} time, and no order of this table repeats fewer seats.",
            "You have had this seat {n} times, and no order of this table repeats fewer seats.",
            again,
        )
        return sentences(
            place,
            self._company(table, player),
            short if len(table) < len(self.tables[0]) else "",
            sentences(met, unavoidable) if met else say("You have not met anyone at this table."),
            seats if again else say("You have not had this seat."),
        )

    def _company(self, table: Sequence[int], player: int) -> Text:
        own = self._points[player]
        if not self._spread(table):
            return say("Tables go by points, and at the draw everybody at yours had {n}.", n=own)
        others = (say("{who} {n}", who=who(p), n=self._points[p]) for p in table if p != player)
        why = say("No seating has closer points in the field as a whole.")
        if len(self.tables[0]) > len(self.tables[-1]):
            why = say(
                "With the short tables at the bottom, no seating has closer points in the field as a whole."
            )
        if not self._as_sorted:
            why = say("Avoiding repeat meetings comes before close points.")
        return sentences(
            say("Tables go by points: at the draw you had {n}, {others}.", n=own, others=listed(others)), why
        )

    def report(self) -> list[Text]:
        pairs = [pair for table in self.tables for pair in combinations(table, 2) if self._before.met[pair]]
        spreads = [self._spread(table) for table in self.tables]
        verdict = say("These are the best tables found; they are not proven optimal.")
        if self._as_sorted or len(self.tables) == 1:
            verdict = say("These tables are provably optimal.")
        return [
            _ORDER,
            verdict,
            joined(
                ". ",
                say("Pairs that meet again: {n:,}", n=len(pairs)),
                some([joined("–", *map(who, pair)) for pair in pairs], NAMED),
            ),
            say(
                "Spread of points: {sum} in all, and {most} at the widest table",
                sum=sum(spreads),
                most=max(spreads),
            ),
            say("Players in a seat that they have had: {n:,}", n=len(self._before.same_seat)),
        ]
