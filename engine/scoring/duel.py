"""Two players: points for a win, a draw and a loss, and an optional score."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import Self

from pydantic import Field, field_validator, model_validator

from engine.errors import Invalid, Refusal
from engine.limits import MAX_BEST_OF, MAX_TEAM
from engine.messages import Text, joined, plural, say, sentences, who
from engine.model import POINTS, Column, Match, Result
from engine.points import Points, exact
from engine.scoring.base import Entry, Form, Places, Scores, Scoring, Unreported
from engine.scoring.records import Record
from engine.settings.base import Label, Settings, Worth
from engine.standings.penalties import Penalties
from engine.standings.workings import Term, Working


class DuelSettings(Settings):
    win_points: Worth = Field(2, description="Points for a win")
    draw_points: Worth = Field(1, description="Points for a draw")
    loss_points: Worth = Field(0, description="Points for a loss")
    draws: bool = Field(True, description="Whether a match can be drawn")
    score: Label = Field("", description="The name of the score, such as Goals or KOs; none keeps no score")
    max_score: int = Field(999, ge=1, le=1_000_000, description="The highest score that a player can make")
    best_of: int = Field(1, ge=0, le=MAX_BEST_OF, description="The most games in a match, such as 3")
    forfeit_score: str = Field("", description="The score that a win by forfeit counts as, such as 3-0")
    boards: int = Field(0, ge=0, le=MAX_TEAM, description="Games in a team's match, each between two members")

    @field_validator("best_of")
    @classmethod
    def _at_least_one(cls, games: int) -> int:
        return games or 1

    @field_validator("forfeit_score", mode="before")
    @classmethod
    def _a_win(cls, typed: object) -> str:
        found = re.fullmatch(r"\s*(?:([0-9]{1,7})(?:\s*[-–—:]\s*([0-9]{1,7}))?)?\s*", str(typed))
        won, lost = (int(each or 0) for each in found.groups()) if found else (0, 1)
        if lost and won <= lost:
            raise Invalid("Write the winner's score and then the absentee's, such as 3-0.")
        return f"{won}-{lost}" if won else ""

    @model_validator(mode="after")
    def _forfeit_can_happen(self) -> Self:
        most = self.games_to_win if self.best_of > 1 else self.max_score
        if self.forfeit_score and int(self.forfeit_score.partition("-")[0]) > most:
            raise Invalid(
                "A forfeit would count as {score}, and nobody can make more than {n}. Lower forfeit_score.",
                score=self.forfeit_score,
                n=most,
            )
        return self

    @property
    def games_to_win(self) -> int:
        return self.best_of // 2 + 1

    @property
    def bye_worth(self) -> Points:
        """For teams on boards it is a draw, as in FIDE's C.04.6."""
        points: Points = self.draw_points if self.boards else self.win_points
        return points

    @property
    def forfeit_points(self) -> Points:
        """Staying away is never better than losing."""
        points: Points = min(0, self.loss_points)
        return points


class Duel(Scoring[DuelSettings]):
    points_column = POINTS
    bye_rule = say("A bye counts as a win.")

    @property
    def draws(self) -> bool:
        return self.settings.draws

    @property
    def label(self) -> Text:
        """The name of the score, if one is kept."""
        return self.settings.score

    @cached_property
    def forfeit_score(self) -> tuple[int, ...]:
        """The winner's first; empty if a forfeit has none."""
        typed = self.settings.forfeit_score if self.label else ""
        return tuple(map(int, typed.split("-"))) if typed else ()

    @property
    def is_open_ended(self) -> bool:
        """Whether a match that is played can have any score, and one that is not has none."""
        return not self.forfeit_score

    def scores(self, match: Match) -> tuple[Points, ...]:
        if match.result and match.result.places in ((1, 0), (0, 1)):
            return self.forfeit_score[:: 1 if match.result.places[0] else -1]
        return super().scores(match)

    def games_of(self, match: Match, seat: int) -> tuple[int, int, int]:
        """Won, drawn and lost. The match is one game, and so is a bye."""
        if match.result is None:
            return int(match.kind == "bye"), 0, 0
        mine, theirs = match.result.places[seat], match.result.places[1 - seat]
        return (0, 1, 0) if mine == theirs == 1 else (int(mine == 1), 0, int(mine != 1))

    @property
    def score_column(self) -> Column:
        """The label may be the organiser's own word, so it goes before the figure, where it needs no plural."""
        return Column(
            self.settings.score[:5] or self.label,
            say("{score} made", score=self.label),
            self.label,
            key="score-made",
        )

    @property
    def difference_column(self) -> Column:
        name = say("{score} difference", score=self.label)
        return Column(say("Diff"), name, say("Difference"), key="score-difference")

    def penalise(
        self, tally: Mapping[int, Record], penalties: Penalties, columns: Collection[Column]
    ) -> None:
        """Give records the score and the difference that these columns show, since groups are compared by them."""
        made, lead = (
            penalties.on(column) if column in columns else {}
            for column in (self.score_column, self.difference_column)
        )
        for entrant in {*made, *lead}:
            tally[entrant].made += made.get(entrant, 0)
            tally[entrant].conceded += made.get(entrant, 0) - lead.get(entrant, 0)

    def score_working(self, matches: Iterable[Match], entrant: int) -> Working:
        terms = []
        for match in matches:
            if entrant in match.seats and (scores := self.scores(match)):
                seat = match.seats.index(entrant)
                source = say("against {who}", who=who(match.seats[seat - 1])) if match.result else say("bye")
                terms.append(Term(scores[seat], source))
        unplayed = say("A bye or a forfeit adds nothing.")
        if self.forfeit_score:
            unplayed = say("A win by forfeit counts as {score}.", score=joined("–", *self.forfeit_score))
        rule = say("The score made ({score}) in each match, added up.", score=self.label)
        return Working(sentences(rule, unplayed), tuple(terms))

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
            return ({"bye": settings.bye_worth, "half-bye": settings.draw_points}.get(match.kind, 0),)
        if match.result.places == (1, 1):
            return (settings.draw_points, settings.draw_points)
        worth = (settings.forfeit_points, settings.win_points, settings.loss_points)
        return tuple(worth[place] for place in match.result.places)

    @cached_property
    def _worth(self) -> tuple[Points, ...]:
        """Of each of a record's `outcomes`."""
        win, draw = self.settings.win_points, self.settings.draw_points
        return (
            win,
            draw,
            self.settings.loss_points,
            self.settings.forfeit_points,
            self.settings.bye_worth,
            draw,
        )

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
