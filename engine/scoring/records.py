"""Each player's tally of wins, draws, losses and scores."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from engine.messages import Text, plural
from engine.model import Group, Match, Result
from engine.points import Points
from engine.scoring.base import Scoring


def record_of(wins: int, draws: int, losses: int, byes: int) -> Text:
    games = f"{wins}–{draws}–{losses}"
    return plural("{record}, {n} bye", "{record}, {n} byes", byes, record=games) if byes else games


@dataclass(slots=True)
class Record:
    """One entrant's results in a group. Wins include those by forfeit."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: int = 0
    byes: int = 0
    half_byes: int = 0
    made: Points = 0
    conceded: Points = 0
    form: str = ""
    opponents: list[int] = field(default_factory=list)
    """One for each match played: a forfeit is no meeting."""

    @property
    def outcomes(self) -> tuple[int, ...]:
        return self.wins, self.draws, self.losses, self.forfeits, self.byes, self.half_byes

    @property
    def matches(self) -> int:
        """A bye that was tallied is one."""
        return sum(self.outcomes)

    @property
    def recent(self) -> str:
        """As much of the form as a row shows."""
        return self.form[-5:]

    def rates(self, points: Points) -> tuple[Points, ...]:
        """These points, the score difference and the score made, for each match."""
        matches = self.matches or 1
        return tuple(Fraction(total, matches) for total in (points, self.made - self.conceded, self.made))

    @property
    def summary(self) -> Text:
        return record_of(self.wins, self.draws, self.losses + self.forfeits, self.byes + self.half_byes)


def records(
    group: Group, matches: Iterable[Match] | None = None, scoring: Scoring[Any] | None = None
) -> dict[int, Record]:
    """Tally the group's matches, or only those given. A bye counts once its round has opened.

    With a `scoring`, forfeits and byes add the score that it gives them.
    """
    tally = {entrant.id: Record() for entrant in group.entrants}
    for match in group.matches if matches is None else matches:
        if match.result is not None:
            scores = match.result.scores or (scoring.scores(match) if scoring else ())
            _add_game(tally, match.seats, match.result, scores)
        elif match.kind in ("bye", "half-bye") and match.round <= group.round:
            record = tally[match.seats[0]]
            record.byes += match.kind == "bye"
            record.half_byes += match.kind == "half-bye"
            record.form += "B"
            record.made += sum(scoring.scores(match)) if scoring else 0
    return tally


def _add_game(
    tally: dict[int, Record], seats: tuple[int, ...], result: Result, scores: tuple[Points, ...]
) -> None:
    for seat in (0, 1):
        record, mine, theirs = tally[seats[seat]], result.places[seat], result.places[1 - seat]
        if not mine:
            record.forfeits += 1
            record.form += "L"
        elif mine == theirs:
            record.draws += 1
            record.form += "D"
        elif mine == 1:
            record.wins += 1
            record.form += "W"
        else:
            record.losses += 1
            record.form += "L"
        if mine and theirs:
            record.opponents.append(seats[1 - seat])
        if scores:
            record.made += scores[seat]
            record.conceded += scores[1 - seat]
