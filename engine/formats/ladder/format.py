"""A ladder's settings, its standings, and who wins a season."""

from dataclasses import replace

from pydantic import Field

from engine.formats.base import Format
from engine.limits import MAX_ENTRANTS
from engine.messages import Text, plural, say, sentences
from engine.model import Column, Group, Layout, Row, Standings
from engine.plan import Intake, Plan, SoFar, Stage
from engine.ratings import PROVISIONAL
from engine.scoring.base import Unreported
from engine.scoring.best_of import duel
from engine.scoring.duel import Duel, DuelSettings
from engine.scoring.records import records
from engine.standings.workings import Explanation, Working

OPPONENTS_TO_WIN = 3
_RATING = Column(say("Rtg"), say("rating"), say("Rating"))
_WINS = Column(say("Wins"), say("wins"), say("Wins"))


class LadderSettings(DuelSettings):
    inactive_days: int = Field(
        28, ge=1, le=366, description="Days without a game until a player is off the list"
    )
    daily_limit: int = Field(
        3, ge=1, le=50, description="Most games between the same two in a day; a week has twice that"
    )
    challenge_hours: int = Field(24, ge=1, le=24 * 14, description="How long a challenge waits for an answer")
    match_hours: int = Field(48, ge=1, le=24 * 28, description="How long two players have to play and report")
    queue_minutes: int = Field(30, ge=1, le=24 * 60, description="How long Find a game keeps looking")
    season_days: int = Field(
        0, ge=0, le=366, description="The length of each season; 0 if it has no set length"
    )


def match_name(number: int) -> Text:
    return say("Match {n}", n=number)


class Ladder(Format[LadderSettings, Duel]):
    """A season has one round, which holds all its matches. An entrant has a rating only while they are listed."""

    name = "ladder"
    pacing = "on demand"
    scored_by = staticmethod(duel)
    most = MAX_ENTRANTS

    def rounds_for(self, players: int) -> int:
        return 1

    def need(self, players: int) -> None:
        """It opens empty."""

    def round_name(self, number: int, rounds: int) -> Text:
        return say("Matches")

    def standings(self, group: Group) -> Standings:
        # A match that was called off is nobody's loss.
        tally = records(
            group, (match for match in group.matches if match.result and any(match.result.places))
        )
        listed = [(e.id, (e.rating, tally[e.id].wins)) for e in group.entrants if e.active and e.rating]
        listed.sort(key=lambda each: (-each[1][0], -each[1][1], each[0]))
        rows = (
            Row(key, rank, values, tally[key].summary, tally[key].recent, unsure=key in group.provisional)
            for rank, (key, values) in enumerate(listed, 1)
        )
        return Standings((_RATING, _WINS), tuple(rows), say("the earlier sign-up"))

    def winners(self, group: Group, table: Standings) -> list[int]:
        """Beating one friend again and again does not win it, unless nobody has beaten more."""
        beaten: dict[int, set[int]] = {row.entrant: set() for row in table.rows}
        for match in group.matches:
            if match.result and match.result.played and match.winner in beaten:
                beaten[match.winner].update(seat for seat in match.seats if seat != match.winner)
        needed = min(OPPONENTS_TO_WIN, max(map(len, beaten.values()), default=0))
        return [entrant for entrant, others in beaten.items() if len(others) >= needed][:1]

    def explain(self, group: Group, table: Standings, entrant: int) -> Explanation:
        rating = say(
            "It rises with a win and falls with a loss, and more so the less that was expected. "
            "Forfeits do not count. /ratings shows how it has moved."
        )
        of_team = say("A team has the mean of those who played its latest match.")
        wins = say("Those of this season, forfeits included.")
        return Explanation(
            (Working(sentences(rating, PROVISIONAL, of_team if group.of_teams else "")), Working(wins)),
            notes=(self.listing, HOW_IT_IS_WON),
        )

    @property
    def listing(self) -> Text:
        return plural(
            "The list has those who have played in this season, within the last {n} day.",
            "The list has those who have played in this season, within the last {n} days.",
            self.settings.inactive_days,
        )

    @property
    def time_to_play(self) -> Text:
        return plural("A match has {n} hour.", "A match has {n} hours.", self.settings.match_hours)

    def policy(self, policy: Unreported) -> Text:
        if (result := self._by_default(policy)) is None:
            return say("After that, an unreported match waits for staff.")
        if result.played:
            return say("After that, an unreported match is a draw that moves no rating.")
        return say("After that, an unreported match counts as not played.")


HOW_IT_IS_WON = say(
    "A season goes to the highest on the list who has beaten {n} different opponents in it, "
    "or as many as anybody has.",
    n=OPPONENTS_TO_WIN,
)


class _Seasons(Intake):
    def lay_out(self, stage: Stage, so_far: SoFar, seed: int) -> Layout:
        return replace(super().lay_out(stage, so_far, seed), name=say("Season {n}", n=so_far.stages + 1))


def plan(settings: LadderSettings) -> Plan:
    return Plan((Stage(_Seasons(), Ladder(settings)),), None)


def summary(settings: LadderSettings, plan: Plan) -> list[Text]:
    rules = Ladder(settings)
    limit = plural(
        "The same two can play {n} game a day, and {week} a week.",
        "The same two can play {n} games a day, and {week} a week.",
        settings.daily_limit,
        week=2 * settings.daily_limit,
    )
    return [
        sentences(say("Players press Find a game, or /challenge each other."), limit),
        sentences(say("They are ranked by rating."), rules.listing),
        HOW_IT_IS_WON,
    ]
