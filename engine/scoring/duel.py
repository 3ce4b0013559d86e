"""What the formats for two players share: points for a win, a draw and a loss, and an optional score."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from pydantic import Field

from engine.errors import Refusal
from engine.formats.base import Format, Unreported
from engine.model import Form, Group, Match, Result
from engine.points import Points, exact
from engine.settings import Label, Settings, Worth
from engine.text import count


class DuelSettings(Settings):
    win_points: Worth = Field(2, description="Points for a win")
    draw_points: Worth = Field(1, description="Points for a draw")
    loss_points: Worth = Field(0, description="Points for a loss")
    draws: bool = Field(True, description="Whether a match can be drawn")
    score: Label = Field("", description="The name of the score, such as Goals or KOs; none keeps no score")
    max_score: int = Field(999, ge=1, le=1_000_000, description="The highest score that a player can make")


D = TypeVar("D", bound=DuelSettings, covariant=True)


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

    def points(self, settings: DuelSettings) -> Points:
        total: Points = (
            (self.wins + self.byes) * settings.win_points
            + (self.draws + self.half_byes) * settings.draw_points
            + self.losses * settings.loss_points
        )
        return exact(total)

    def __str__(self) -> str:
        byes = self.byes + self.half_byes
        return f"{self.wins}–{self.draws}–{self.losses + self.forfeits}" + (
            f", {count(byes, 'bye')}" if byes else ""
        )


def records(group: Group, matches: Iterable[Match] | None = None) -> dict[int, Record]:
    """Tally the group's matches, or only those given. A bye counts once its round has opened."""
    tally = {entrant.id: Record() for entrant in group.entrants}
    for match in group.matches if matches is None else matches:
        if match.result is not None:
            _add_game(tally, match.seats, match.result)
        elif match.kind in ("bye", "half-bye") and match.round <= group.round:
            record = tally[match.seats[0]]
            record.byes += match.kind == "bye"
            record.half_byes += match.kind == "half-bye"
            record.form += "B"
    return tally


def _add_game(tally: dict[int, Record], seats: tuple[int, ...], result: Result) -> None:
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
        if result.scores:
            record.made += result.scores[seat]
            record.conceded += result.scores[1 - seat]


class Duel(Format[D]):
    @property
    def draws(self) -> bool:
        return self.settings.draws

    def result_form(self, match: Match) -> Form:
        return Form("scores" if self.settings.score else "winner", self.settings.score, self.draws)

    def score(self, match: Match, values: Sequence[Points | None], override: bool = False) -> Result:
        first, second = values
        if first is None or second is None:
            return Result((int(first is not None), int(second is not None)))
        if first == second and not self.draws:
            raise Refusal("This match cannot be drawn. Play until it has a winner, then report that.")
        if not self.settings.score:
            return Result((1 + (first > second), 1 + (second > first)))
        highest = self.settings.max_score
        if min(first, second) < 0 or (max(first, second) > highest and not override):
            raise Refusal(f"{self.settings.score} must be from 0 to {highest}. Please report again.")
        return Result((1 + (first < second), 1 + (second < first)), (first, second))

    def points(self, match: Match) -> tuple[Points, ...]:
        settings = self.settings
        if match.result is None:
            return ({"bye": settings.win_points, "half-bye": settings.draw_points}.get(match.kind, 0),)
        if match.result.places == (1, 1):
            return (settings.draw_points, settings.draw_points)
        return tuple((0, settings.win_points, settings.loss_points)[place] for place in match.result.places)

    def unreported(self, match: Match, policy: Unreported) -> Result | None:
        return super().unreported(match, "hold" if policy == "draw" and not self.draws else policy)
