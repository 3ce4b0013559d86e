"""What the formats at multiplayer tables share: a seating for the coming rounds."""

import hashlib
import json
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from engine.diagrams import Seating
from engine.formats.attendance import left_out, present
from engine.formats.base import Format, J, S
from engine.formats.tables.seating.criteria import SAME_PREY, Rules, Tally
from engine.formats.tables.seating.reasons import Past, repeats_in, seat_reason
from engine.formats.tables.seating.report import report, verdict
from engine.formats.tables.seating.rotas import Rota, Round, split
from engine.messages import Text, listed, plural, say, sentences, who
from engine.model import Draw, DrawRequest, Group, Match, Pairing

DEFAULT_GAMES = 3
NAMED = 12
"""How many names a list in the staff's report holds."""


def seated_rounds(group: Group, before: int) -> list[Round]:
    """The tables of earlier rounds, as they were seated."""
    rounds = defaultdict(list)
    for match in group.matches:
        if match.kind == "game" and match.round < before:
            rounds[match.round].append(match.seats)
    return [tuple(tables) for tables in rounds.values()]


def look_ahead(players: int) -> int:
    """How many rounds are planned together. More would spread the search's steps too thinly."""
    return max(4, min(10, 1200 // players))


class _Memo(NamedTuple):
    basis: str
    """A digest of everything that the plan was made for."""
    rounds: Sequence[Round]
    optimal: bool


def _basis(played: Sequence[Round], *conditions: object) -> str:
    return hashlib.sha256(repr(([sorted(tables) for tables in played], conditions)).encode()).hexdigest()[:24]


def _recall(memo: str, basis: str, rotas: Sequence[Rota]) -> _Memo | None:
    """The stored plan, if it was made for just this and seats the right players next."""
    stored = _Memo(*json.loads(memo)) if memo else None
    if stored is None or stored.basis != basis or not stored.rounds:
        return None
    rounds = [tuple(map(tuple, tables)) for tables in stored.rounds]
    seated = {player for table in rounds[0] for player in table}
    # Where several rotas are fair, the stored one is among them. A single one may hang on results.
    if len(rotas[0][0]) != len(seated) or (len(rotas) == 1 and set(rotas[0][0]) != seated):
        return None
    return stored._replace(rounds=rounds)


class AtTables(Format[S, J]):
    def is_heavy(self, group: Group) -> bool:
        return True

    def place(self, number: int) -> Text:
        return say("Table {n}", n=number)

    def seat_name(self, seat: int, size: int) -> str | int:
        return seat + 1

    def round_diagram(self, tables: Sequence[tuple[Text, Match]]) -> Seating | None:
        return Seating(tuple((label, match.seats) for label, match in tables), self.ring)


class SeatedInRounds(AtTables[S, J]):
    @property
    @abstractmethod
    def criteria(self) -> Rules: ...

    @abstractmethod
    def _rotas(self, group: Group, call: DrawRequest, field: list[int], played: list[Round]) -> list[Rota]:
        """The fair ways to fill this round and those after it."""

    @abstractmethod
    def _sit_outs(self, group: Group, field: list[int], out: list[int], played: list[Round]) -> list[Pairing]:
        """A seat with its reason for each of those who are present and have no table."""

    def _notes(self, group: Group, played: list[Round]) -> dict[int, Text]:
        """What to tell a player if they have a seat in this round."""
        return {}

    def draw(self, group: Group, call: DrawRequest) -> Draw:
        from engine.formats.tables.seating.bounds import plain_bounds
        from engine.formats.tables.seating.search import plan

        field = sorted(entrant.id for entrant in present(group, call))
        self.need(len(field))
        rules, played = self.criteria, seated_rounds(group, call.round)
        rotas = [rota[: look_ahead(len(field))] for rota in self._rotas(group, call, field, played)]
        conditions = (field, sorted(call.away), rules, group.rounds)
        memo = _recall(group.memo, _basis(played, call.round, *conditions), rotas)
        if memo is None:
            found = plan(played, rotas, rules, call.seed)
            memo = _Memo("", found.rounds, found.optimal)

        tables, *later = memo.rounds
        whole = [*played, *memo.rounds]
        notes = self._notes(group, played)
        before, planned = Past(tables, played), Tally(whole, rules)
        games = [
            Pairing(
                table,
                reasons=tuple(
                    sentences(
                        seat_reason(table, s, self.seat_name(s, len(table)), before, planned, memo.optimal),
                        notes.get(player, ""),
                    )
                    for s, player in enumerate(table)
                ),
            )
            for table in tables
        ]
        out = sorted(set(field).difference(*tables))
        last = call.round + len(later)
        lines = (
            say("The figures cover rounds 1 to {n}, as planned.", n=last)
            if later
            else plural("The figures cover round {n}.", "The figures cover rounds 1 to {n}.", last),
            *verdict(planned, memo.optimal, plain_bounds(whole, rules)[SAME_PREY], bool(played)),
            *([say("Sitting out this round: {players}.", players=listed(map(who, out)))] if out else []),
            *report(planned, NAMED),
        )
        kept = _Memo(_basis([*played, tables], call.round + 1, *conditions), later, memo.optimal)
        return Draw(
            (*games, *self._sit_outs(group, field, out, played), *left_out(group, call)),
            lines,
            json.dumps(kept, separators=(",", ":")),
        )

    def check(self, group: Group, pairings: Sequence[Pairing]) -> list[Text]:
        """Repeats are listed too, even those that no seating could avoid."""
        faults = super().check(group, pairings)
        tables = tuple(pairing.seats for pairing in pairings if pairing.kind == "game")
        sizes = sorted(map(len, tables), reverse=True)
        wrong: list[Text] = [
            say(
                "Table {n} has {seats} seats; it must have from {fewest} to {most}.",
                n=number,
                seats=len(table),
                fewest=self.fewest,
                most=self.seats,
            )
            for number, table in enumerate(tables, 1)
            if not self.fewest <= len(table) <= self.seats
        ]
        if tables and not wrong and tuple(sizes) != (due := split(sum(sizes), self.seats)):
            split_up = listed(
                say("{n} of {size}", n=due.count(size), size=size) for size in dict.fromkeys(due)
            )
            wrong.append(say("The tables for {n} players should be {tables}.", n=sum(sizes), tables=split_up))
        return [*faults, *wrong, *repeats_in(tables, seated_rounds(group, group.round + 1), self.criteria)]
