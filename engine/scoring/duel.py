"""Two players: points for a win, a draw and a loss, and an optional score."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from pydantic import Field

from engine.errors import Refusal
from engine.formats.explaining import Term, Working
from engine.messages import Text, plural, say, sentences, who
from engine.model import Column, Group, Match, Result
from engine.points import Points, exact
from engine.scoring.base import Entry, Form, Places, Scores, Scoring, Unreported
from engine.settings import Label, Settings, Worth


class DuelSettings(Settings):
    win_points: Worth = Field(2, description="Points for a win")
    draw_points: Worth = Field(1, description="Points for a draw")
    loss_points: Worth = Field(0, description="Points for a loss")
    draws: bool = Field(True, description="Whether a match can be drawn")
    score: Label = Field("", description="The name of the score, such as Goals or KOs; none keeps no score")
    max_score: int = Field(999, ge=1, le=1_000_000, description="The highest score that a player can make")

    @property
    def forfeit_points(self) -> Points:
        """Staying away is never better than losing."""
        points: Points = min(0, self.loss_points)
        return points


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
    def summary(self) -> Text:
        return record_of(self.wins, self.draws, self.losses + self.forfeits, self.byes + self.half_byes)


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


def score_column(label: str) -> Column:
    """The label is the organiser's own word, so it goes before the figure, where it needs no plural."""
    return Column(label[:5], say("{score} made", score=label), label)


def score_working(label: str, matches: Iterable[Match], entrant: int) -> Working:
    terms = []
    for match in matches:
        if match.result and match.result.scores and entrant in match.seats:
            seat = match.seats.index(entrant)
            terms.append(
                Term(match.result.scores[seat], say("against {who}", who=who(match.seats[1 - seat])))
            )
    rule = say(
        "The score made ({score}) in each match, added up. A bye or a forfeit adds nothing.", score=label
    )
    return Working(rule, tuple(terms))


class Duel(Scoring[DuelSettings]):
    @property
    def draws(self) -> bool:
        return self.settings.draws

    def form(self, match: Match) -> Form:
        return Form("scores" if self.settings.score else "winner", self.settings.score, self.draws)

    def result(self, match: Match, entry: Entry, override: bool = False) -> Result:
        # A no-show means the same with a score as without.
        first, second = entry.read(
            match, Entry if None in entry.values.values() else Scores if self.settings.score else Places
        )
        if first is None or second is None:
            return Result((int(first is not None), int(second is not None)))
        if first == second and not self.draws:
            raise Refusal("This match cannot be drawn. Play until it has a winner, then report that.")
        if isinstance(entry, Places):
            return Result((1 + (first > second), 1 + (second > first)))
        highest = self.settings.max_score
        if min(first, second) < 0 or (max(first, second) > highest and not override):
            raise Refusal(
                "{score} must be from 0 to {n}. Please report again.", score=self.settings.score, n=highest
            )
        return Result((1 + (first < second), 1 + (second < first)), (first, second))

    def points(self, match: Match) -> tuple[Points, ...]:
        settings = self.settings
        if match.result is None:
            return ({"bye": settings.win_points, "half-bye": settings.draw_points}.get(match.kind, 0),)
        if match.result.places == (1, 1):
            return (settings.draw_points, settings.draw_points)
        worth = (settings.forfeit_points, settings.win_points, settings.loss_points)
        return tuple(worth[place] for place in match.result.places)

    @cached_property
    def _worth(self) -> tuple[Points, ...]:
        """Of each of a record's `outcomes`."""
        win, draw = self.settings.win_points, self.settings.draw_points
        return win, draw, self.settings.loss_points, self.settings.forfeit_points, win, draw

    def total(self, record: Record) -> Points:
        return exact(sum(n * worth for n, worth in zip(record.outcomes, self._worth, strict=True) if n))

    def working(self, record: Record, byes_rule: Text) -> Working:
        """The `total`, in words."""
        win, draw, loss, forfeit, *_ = self._worth
        rule = say("A win is worth {win} and a loss {loss}.", win=win, loss=loss)
        if self.draws or record.draws:
            rule = say(
                "A win is worth {win}, a draw {draw} and a loss {loss}.", win=win, draw=draw, loss=loss
            )
        forfeits = say("Not showing is worth {n}, and a win by forfeit is a win.", n=forfeit)
        sources = (
            plural("{n} win", "{n} wins", record.wins),
            plural("{n} draw", "{n} draws", record.draws),
            plural("{n} loss", "{n} losses", record.losses),
            plural("{n} forfeit", "{n} forfeits", record.forfeits),
            plural("{n} bye", "{n} byes", record.byes),
            plural("{n} half-point bye", "{n} half-point byes", record.half_byes),
        )
        parts = zip(record.outcomes, self._worth, sources, strict=True)
        terms = tuple(Term(exact(n * worth), source) for n, worth, source in parts if n)
        return Working(sentences(rule, byes_rule, forfeits), terms)

    def unreported(self, match: Match, policy: Unreported) -> Result | None:
        return super().unreported(match, "hold" if policy == "draw" and not self.draws else policy)


class DecisiveDuel(Duel):
    """Somebody has to win."""

    @property
    def draws(self) -> bool:
        return False
