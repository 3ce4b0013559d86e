"""A round and a match, as they are stored."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from engine.messages import Text
from engine.model import Kind, Match, Pairing, Report, Result
from engine.points import Points
from storage.rows import Mapper, Stored

BOARD_NUMBERS = 100
"""Board 3 of match 2 has the number -203, so whatever lists a round from number 1 passes it over."""


@dataclass(kw_only=True)
class RoundRow(Stored):
    event_id: int
    group_id: int
    number: int
    state: Literal["draft", "open", "closed"] = "draft"
    seed: int
    report: Iterable[Text] = ()
    memo: str = ""
    closed_at: datetime | None = None
    basis: str = ""
    """A digest of the results from which a draft was drawn."""
    per_post: int = 0
    """How many games each of its posts lists. It is 0 if it was drawn before version 0.4."""
    listed_days: int = 0
    """A ladder's `inactive_days` when its season ended, so that a later change leaves its winner."""


@dataclass(kw_only=True)
class MatchRow(Stored):
    event_id: int
    group_id: int
    round: int
    number: int
    kind: Kind
    seats: tuple[int, ...]
    key: str
    label: Text = ""
    choosing: int = 0
    state: Literal["draft", "fixture", "open", "done"]
    """A fixture's round has not opened yet. A match is done once it has a result, or if it needs none."""
    result: Result | None = None
    reports: tuple[Report, ...] = ()
    """Each player's latest report. They stay when the match is settled."""
    disputed_by: int | None = None
    version: int = 0
    """Rises with each report, so that nobody confirms one that they have not seen."""
    confirm_at: datetime | None = None
    opened_at: datetime | None = None
    deadline: datetime | None = None
    extended: bool = False
    proposed_by: int | None = None
    proposed_at: datetime | None = None
    alternatives: tuple[datetime, ...] = ()
    """Further times that were offered with it."""
    agreed_at: datetime | None = None
    timer_at: datetime | None = None
    late_at: datetime | None = None
    """When staff is called, if it has no report by then."""
    here: tuple[int, ...] = ()
    show_up_at: datetime | None = None
    """Who has said that they are here, and until when the others can."""
    gone: tuple[int, ...] = ()
    away: tuple[int, ...] = ()
    """Who is no longer playing, and who gave notice for its round, as its players were last told."""
    conceded: tuple[int, ...] = ()
    """Who has been gone while it was open. Even if they are back, it is their forfeit if nobody reports it."""
    walkover: bool = False
    """Its result was given ahead of the deadline, for want of a player."""
    by_policy: bool = False
    """Nobody reported it, and the policy made it a draw."""
    set_aside: bool = False
    """Staff let later rounds be drawn without its result."""
    settled_at: datetime | None = None
    """When it first had a result."""
    reminded: tuple[str, ...] = ()
    due_at: datetime | None = None
    """When the scheduler next has to look at it."""
    reasons: Iterable[Text] = ()
    parent_id: int | None = None
    board: int = 0
    teams: tuple[int, ...] = ()
    """A board has the id of its team match, its own number there, and the team of each seat."""
    so_far: tuple[Points, ...] = ()
    """The game points of a team match, once one of its boards has been reported."""
    line_up: tuple[tuple[int, ...], ...] | None = None
    """Of a team match without boards: each team, followed by those who play for it."""

    @property
    def begun(self) -> bool:
        """Its players have said how it went, or some of it."""
        return bool(self.reports or self.so_far)

    @property
    def listed_at(self) -> int:
        """The number under which its round lists it."""
        return -self.number // BOARD_NUMBERS if self.board else self.number

    def number_of_board(self, board: int) -> int:
        return -(self.number * BOARD_NUMBERS + board)

    @property
    def is_empty(self) -> bool:
        """For a board: a team has nobody on it, and so has the seat itself."""
        return not set(self.seats).isdisjoint(self.teams)

    @property
    def match(self) -> Match:
        return Match(
            self.round,
            self.seats,
            self.kind,
            self.result,
            self.key,
            self.id,
            self.choosing,
            self.begun,
        )

    @property
    def offers(self) -> tuple[datetime, ...]:
        """The times that wait for an answer."""
        return (self.proposed_at, *self.alternatives) if self.proposed_at else ()

    def offer(self, by: int | None, moments: Iterable[datetime]) -> None:
        times = sorted(set(moments))
        self.proposed_by, self.proposed_at = (by, times[0]) if times else (None, None)
        self.alternatives = tuple(times[1:])

    def keep_offers(self, moments: Iterable[datetime]) -> None:
        """The others lapse. Who proposed them is kept: they still have had no answer."""
        by = self.proposed_by
        self.offer(by, moments)
        self.proposed_by = by

    @property
    def pairing(self) -> Pairing:
        """It has its reason only if that tells why somebody does not play."""
        reasons = tuple(self.reasons) if self.kind == "absent" else ()
        return Pairing(self.seats, self.kind, reasons, self.label, self.choosing, self.key)


ROUNDS = Mapper("rounds", RoundRow)
MATCHES = Mapper("matches", MatchRow)
