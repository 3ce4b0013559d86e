"""Who belongs at each table of a cut of pods, worked out from the seeds and the results."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.formats.snake import snake
from engine.messages import Text, say
from engine.model import Group, Match
from engine.scoring.pods import CUT_TABLE, CUTS, SMALLEST_POD

FINAL, SEMI_FINALS = say("Final"), say("Semi-finals")


def fitting_cut(players: int) -> int:
    """The largest cut that so many can fill."""
    return max((cut for cut in CUTS if cut <= players), default=players)


def smaller_cut(cut: int, players: int) -> Text:
    """What becomes of a cut that has too few players, if it has."""
    if not SMALLEST_POD <= players < cut:
        return ""
    return say(
        "{n} players are too few for a cut of {cut}, so the top {fit} go on.",
        n=players,
        cut=cut,
        fit=fitting_cut(players),
    )


def first_round(cut: int) -> list[tuple[int, ...]]:
    """By seed: those who wait for the final, each alone, then the snaked tables. Empty if the final is all."""
    if cut <= CUT_TABLE:
        return []
    tables = (cut - CUT_TABLE) // (CUT_TABLE - 1)
    waiting = CUT_TABLE - tables
    snaked = snake(range(waiting + 1, waiting + 1 + tables * CUT_TABLE), tables)
    return [*((seed,) for seed in range(1, waiting + 1)), *map(tuple, snaked)]


class Table(NamedTuple):
    key: str
    round: int
    label: Text
    players: tuple[int, ...]
    """The better seed first. One alone has a bye. A final has none until all are known."""
    match: Match | None
    """As stored, once it is drawn."""
    places: dict[int, int] | None
    """Of those who played. None while it is undecided."""

    @property
    def winner(self) -> int | None:
        """Of those who share first place, the better seed."""
        return next((player for player in self.players if (self.places or {}).get(player) == 1), None)


class CutSheet:
    """Every player here is the present holder of a seed: a substitute stands for the one they replaced."""

    def __init__(self, group: Group) -> None:
        self.holder = group.holders
        lines = list(dict.fromkeys(self.holder.values()))
        self.seed = {player: seed for seed, player in enumerate(lines, 1)}
        self._stored = {match.key: match for match in group.matches}
        self.semi_finals: list[Table] = []
        cut, played = fitting_cut(len(lines)), 0
        for seeds in first_round(cut):
            played += len(seeds) > 1
            key, label = f"S{played}", say("Semi-final {n}", n=played)
            if len(seeds) == 1:
                key, label = f"W{seeds[0]}", SEMI_FINALS
            self.semi_finals.append(self._table(key, 1, label, tuple(lines[seed - 1] for seed in seeds)))
        self.open = [table for table in self.semi_finals if table.places is None]
        winners = {table.winner for table in self.semi_finals}
        self.finalists = tuple(p for p in lines[:cut] if p in winners or not self.semi_finals)
        """Those who are known."""
        self.final = Table("F", 2, FINAL, (), self._stored.get("F"), None)
        if not self.open:
            self.final = self._table("F", 2 if self.semi_finals else 1, FINAL, self.finalists)

    def __iter__(self) -> Iterator[Table]:
        return iter((*self.semi_finals, self.final))

    def is_in(self, player: int) -> bool:
        """Whether they have a table to play."""
        waits = player in self.finalists and self.final.places is None
        return waits or any(player in table.players for table in self.open)

    def _table(self, key: str, number: int, label: Text, players: tuple[int, ...]) -> Table:
        match, places = self._stored.get(key), None
        if len(players) < 2:
            places = dict.fromkeys(players, 1)
        elif match and match.result:
            seated = [self.holder.get(seat, seat) for seat in match.seats]
            if set(seated) == set(players):
                places = {p: place for p, place in zip(seated, match.result.places, strict=True) if place}
        return Table(key, number, label, players, match, places)
