"""What every format does: it pairs one group, and ranks it. Its scoring judges each match."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from copy import copy
from dataclasses import replace
from datetime import date
from operator import mul
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

from engine.diagrams import Crosstable, Seating, Tree
from engine.errors import Refusal, TooFew
from engine.formats.attendance import is_left_out
from engine.limits import MAX_FIELD
from engine.messages import Text, joined, say, stock, who
from engine.model import (
    Choice,
    Draw,
    DrawRequest,
    Entrant,
    Group,
    GroupLayout,
    Layout,
    Match,
    Pairing,
    Reseating,
    Result,
    Standings,
)
from engine.points import Points
from engine.scoring.base import Entry, Scoring, Unreported
from engine.scoring.boards import Boards
from engine.settings.base import Settings
from engine.standings.workings import Explanation, Working

S = TypeVar("S", bound=Settings, covariant=True)
J = TypeVar("J", bound=Scoring[Any], covariant=True)

Pacing = Literal["lock-step", "fixtures", "when ready", "on demand"]
"""A round is drawn from whoever is present once the last is over; or every match is known from the start; or
each match is known as soon as those before it have a result; or there are no rounds, and players make matches."""

LIGHT_FIELD = 40
_ON_A_BOARD = {
    "hold": say("An unreported board waits for staff."),
    "draw": say("An unreported board counts as a draw."),
    "forfeit": say("An unreported board is a double forfeit."),
}


class Format(ABC, Generic[S, J]):
    name: ClassVar[str]
    """As groups store it."""
    pacing: ClassVar[Pacing] = "lock-step"
    fewest: ClassVar[int] = 2
    most: ClassVar[int] = MAX_FIELD
    goes_by_rating: ClassVar[bool] = False
    """Its draws do, whatever the order of its entrants."""
    ring: ClassVar[bool] = False
    """Each seat of a table points at the next."""
    ended: ClassVar[Mapping[Text, Text]] = {}
    """What a row says in place of each progress that speaks of more to play."""
    scored_by: Callable[[Any], J]
    """Its usual scoring, unless a plan gives it another."""

    def __init__(self, settings: S, scoring: J | None = None) -> None:
        self.settings = settings
        self.scoring = scoring or self.scored_by(settings)

    # Starting a group

    @abstractmethod
    def rounds_for(self, players: int) -> int: ...

    def warning(self, players: int) -> Text:
        """What the organiser should know about this many rounds for this field."""
        return ""

    def lay_out(self, entrants: Sequence[int], seed: int) -> Layout:
        """One group of these entrants, in this order. Raises `TooFew`."""
        self.need(len(entrants))
        return Layout(self.rounds_for(len(entrants)), (GroupLayout(self.name, tuple(entrants)),))

    def admit(self) -> None:
        """Raises `Refusal` if a group that has begun takes nobody more."""

    def need(self, players: int) -> None:
        if players < self.fewest:
            raise TooFew(
                "It takes at least {least} players, and there are {n}.", least=self.fewest, n=players
            )

    # Pairing and ranking it

    def draw(self, group: Group, call: DrawRequest) -> Draw:
        """Draw a round. It runs in the worker. Raises `TooFew` or `DeadEnd`."""
        raise Refusal("This format is not drawn round by round.")

    @property
    def is_drawn(self) -> bool:
        """Whether a match exists only once its round does."""
        return self.pacing != "fixtures"

    @property
    def has_rounds(self) -> bool:
        return self.pacing != "on demand"

    def is_heavy(self, group: Group) -> bool:
        """Whether drawing it would keep small draws waiting."""
        return len(group.entrants) > LIGHT_FIELD

    def check(self, group: Group, pairings: Sequence[Pairing]) -> list[Text]:
        """Every rule that a draw for the group's next round breaks, be it made by hand."""
        seated = Counter(seat for pairing in pairings for seat in pairing.seats)
        return [say("{who} is seated twice.", who=who(entrant)) for entrant, n in seated.items() if n > 1]

    def overtaken(self, group: Group, call: DrawRequest, pairings: Sequence[Pairing]) -> list[Text]:
        """Whom a draft would wrong, since they have joined or changed their plans after it was drawn."""
        seated = {seat: pairing.kind for pairing in pairings for seat in pairing.seats}
        free = [e.id for e in group.entrants if e.active and self.pacing == "lock-step"]
        away = [each for each in free if each in call.away and seated.get(each) == "game"]
        short = [who(each) for each in free if each in call.short and seated.get(each) == "game"]
        new = [who(each) for each in free if each not in seated]
        missing = {pairing.seats[0] for pairing in pairings if is_left_out(pairing)} - call.away - call.absent
        back = [who(each) for each in free if each in missing]
        return [
            *(say("{who} will be away.", who=who(each)) for each in away),
            *(say("{who} has too few members now.", who=each) for each in short),
            *(say("{who} has joined since, and is left out until you draw again.", who=each) for each in new),
            *(
                say("{who} can play after all, and is left out until you draw again.", who=each)
                for each in back
            ),
        ]

    def unseated_byes(self, group: Group) -> list[int]:
        """Who has a bye in the next round that is no pairing of its draw."""
        return []

    def swap_seeds(self, group: Group, one: int, other: int) -> list[int] | None:
        """The entrants' order once staff swaps two in the next round, if it decides the draw. Raises `Refusal`."""
        return None

    def reseat(self, group: Group, *, anew: bool = False) -> list[Reseating]:
        """The matches that are not as the facts would have them. With `anew`, the entrants' order has changed.

        Raises `Refusal` if one that has been played would have to change.
        """
        return []

    def rounds_now(self, group: Group) -> int:
        """How many rounds the group has, where its results can call for one more."""
        return group.rounds

    def dependants(self, group: Group, match: Match) -> list[Match]:
        """The matches that are seated by the result of this one, directly or not. Raises `Refusal`."""
        raise Refusal("Only a match of a bracket can be reset. Correct this one with /result set.")

    def field(self, group: Group) -> set[int]:
        """Once a cut has begun: who is in it, even if they have yet to get a match."""
        return {seat for match in group.matches for seat in match.seats}

    def way_on(self, group: Group, entrant: int) -> Text:
        """For somebody between two matches that follow from results: what comes next."""
        last = max((match.round for match in group.matches if entrant in match.seats), default=group.round)
        return say("You are through. Next: {round}.", round=self.round_name(last + 1, group.rounds))

    def next_round_for(self, group: Group, entrant: int) -> int:
        """The round of the match that `way_on` names."""
        return group.round + 1

    def is_over_for(self, group: Group, entrant: int) -> bool:
        """Whether the results leave them no match to play, however many rounds are to come."""
        return False

    def places_left(self, group: Group, entrant: int) -> tuple[int, int] | None:
        """Once it is over for them: the best and the worst place that they can end in. None if they have none here."""
        return None

    @abstractmethod
    def standings(self, group: Group) -> Standings:
        """Rank everybody in the group. The disqualified come last."""

    def blank_standings(self) -> Standings:
        """Those of a made-up group, for what does not hang on results: the columns, and whether they are hidden."""
        # A bracket shows staff's points only once somebody has any.
        entrants = tuple(Entrant(n, adjustment=1) for n in range(1, self.fewest + 1))
        return self.standings(Group(self.name, entrants))

    def rates(self, group: Group) -> dict[int, tuple[Points, ...]]:
        """What compares each entrant with those of other groups, which may have played more."""
        return {}

    def explain(self, group: Group, table: Standings, entrant: int) -> Explanation:
        """The rule of each column of the group's table, with the sum of somebody who has a row in it."""
        return Explanation((Working(say("More is better.")),) * len(table.columns))

    def closed(self, table: Standings) -> Standings:
        """The table as it reads once the event has ended, whatever was still to be played."""
        if not self.ended:
            return table
        rows = (row._replace(progress=self.ended.get(row.progress, row.progress)) for row in table.rows)
        return replace(table, rows=tuple(rows))

    def winners(self, group: Group, table: Standings) -> list[int]:
        """Who wins the group if it ends as it is: not on byes alone, nor while the top two have a dispute."""
        top = {row.entrant for row in table.rows[:2]}
        if any(
            match.reported and not match.result and top.intersection(match.seats) for match in group.matches
        ):
            return []
        came = {seat for match in group.matches if match.result for seat in match.came}
        able = came - group.disqualified
        return [row.entrant for row in table.rows if row.rank == 1 and row.entrant in able]

    def outlook(self, group: Group) -> Text:
        """What staff should know of the rounds to come, now that the field is as it is."""
        return ""

    def diagram(self, group: Group) -> Tree | Crosstable | None:
        return None

    def round_diagram(self, tables: Sequence[tuple[Text, Match]]) -> Seating | None:
        return None

    def trf(self, group: Group, names: Mapping[int, str], title: str, days: Sequence[date] = ()) -> str:
        """The group as a FIDE tournament report file, if the format has one.

        `days` has the day of each round with matches, and then the last day if the group has finished.
        """
        return ""

    # One match

    def for_match(self, match: Match, rounds: int) -> Self:
        """The rules of this match in a stage of so many rounds: a final may have its own."""
        return self

    def for_board(self, *, play_off: bool) -> "AnyFormat":
        """The rules of one game of a match between teams."""
        assert isinstance(self.scoring, Boards)
        rules: AnyFormat = copy(self)
        rules.scoring = self.scoring.play_off if play_off and self.scoring.play_off else self.scoring.game
        return rules

    @property
    def boards(self) -> int:
        """How many games a match is made of, each between two members; 0 if it is reported as a whole."""
        return self.scoring.settings.boards if isinstance(self.scoring, Boards) else 0

    def result(self, match: Match, entry: Entry, override: bool = False) -> Result:
        return self.scoring.result(match, entry, override)

    def check_report(self, match: Match, result: Result, gone: Collection[int]) -> None:
        """Raises `Refusal` if only staff may give this result, once these players have gone."""

    def points(self, match: Match) -> tuple[Points, ...]:
        return self.scoring.points(match)

    def unreported(self, match: Match, policy: Unreported) -> Result | None:
        return self.scoring.unreported(match, policy)

    def by_policy(self, match: Match, policy: Unreported, gone: Collection[int]) -> Result | None:
        """As `unreported`, but whoever has gone has no share in a table's draw."""
        result = self.unreported(match, policy)
        if result is None:
            return None
        here = [seat not in gone for seat in match.seats]
        return Result(tuple(map(mul, result.places, here)), tuple(map(mul, result.scores, here)))

    def choice(self, match: Match) -> Choice | None:
        """The seat that has to be chosen before this match can be played."""
        return None

    def choose(self, match: Match, option: int, seed: int) -> Match:
        """The match after `choice` was answered. Raises `Refusal`."""
        raise Refusal("There is no seat to choose in this match.")

    # In words

    @property
    def seats(self) -> int:
        """The most that one match has."""
        return 2

    @property
    def sides(self) -> tuple[str, ...]:
        """The names of the two seats, if they differ."""
        return ()

    def seat_name(self, seat: int, size: int) -> str | int:
        """`seat` is counted from 0. Empty where the seats do not differ."""
        return self.sides[seat] if self.sides else ""

    @property
    def legend(self) -> Text:
        """How to read a line-up."""
        if self.sides and self.boards:
            return say("The first team is {side} on the odd boards.", side=self.sides[0])
        return say("{a} vs {b}", a=stock(self.sides[0]), b=stock(self.sides[1])) if self.sides else ""

    def round_name(self, number: int, rounds: int) -> Text:
        """Such as Semi-finals, where a round is not known by its number."""
        return ""

    def place(self, number: int) -> Text:
        """Where a match without a label is played."""
        return ""

    def line_up(self, match: Match) -> Text:
        return players(match.seats)

    def role(self, match: Match, seat: int) -> Text:
        if self.sides and self.boards:
            return say("Your team is {side} on the odd boards.", side=self.sides[seat])
        return say("You are {side}.", side=self.sides[seat]) if self.sides else ""

    @property
    def absence(self) -> Text:
        """What comes of giving notice for a round."""
        if self.pacing == "lock-step":
            return say("You will not be paired then.")
        return say("If you have a fixed opponent then, they will be told.")

    @property
    def time_to_play(self) -> Text:
        """Where no round gives a match its deadline."""
        return ""

    def _by_default(self, policy: Unreported) -> Result | None:
        """What the policy makes of any unreported match or, for teams on boards, of one board."""
        rules = self.for_board(play_off=False) if self.boards else self
        return rules.unreported(Match(1, tuple(range(self.seats))), policy)

    def policy(self, policy: Unreported) -> Text:
        result = self._by_default(policy)
        if self.boards:
            return _ON_A_BOARD["hold" if result is None else policy]
        if result is None:
            return say("An unreported match waits for staff.")
        if any(result.places):
            return say("An unreported match counts as a draw.")
        if self.seats > 2:
            return say("An unreported match is a forfeit for all.")
        return say("An unreported match is a double forfeit.")


AnyFormat = Format[Settings, Scoring[Settings]]


def players(seats: Sequence[int]) -> Text:
    return (
        say("{a} vs {b}", a=who(seats[0]), b=who(seats[1]))
        if len(seats) == 2
        else joined(", ", *map(who, seats))
    )


def seeded(entrants: Sequence[Entrant]) -> list[Entrant]:
    """Best first: by rating, then the unrated; the lot parts equals, never the sign-up."""
    return sorted(entrants, key=lambda e: (e.rating is None, -(e.rating or 0), e.lot, e.id))
