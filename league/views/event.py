"""An event as a whole."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from engine.languages import ENGLISH, Language
from engine.messages import Text, joined, listed, plural, say, sentences, stock
from engine.model import Progress
from engine.registry import FORMATS
from engine.settings import by_field
from league import publishing
from league.access import admission
from league.director import pacing
from league.director.rounds import check_in
from league.scope import Scope
from league.views import seeding
from league.views.dates import Schedule, schedule
from storage import entrants, matches, teams


@dataclass(frozen=True)
class EventView:
    id: int
    guild_id: int
    name: str
    status: str
    dated: bool
    next_at: datetime | None
    seasons: bool
    teams: bool
    has_rounds: bool
    judge_calls: bool = False
    shares_answers: bool = False
    """Players see some answer of other players."""
    public: bool = False
    language: Language = ENGLISH

    @property
    def live(self) -> bool:
        return self.status == "live"


class Introduction(NamedTuple):
    """What staff has added to a card or a board."""

    description: str
    rules_link: str
    terms: Text
    public_answers: bool
    page: str
    """The link to the event on the web, if it has one."""


@dataclass(frozen=True)
class Card:
    event: EventView
    format: Text
    playing: int
    waiting: int
    cap: int
    progress: Progress
    earliest: int
    """The first round that is still being played."""
    round_names: Text
    """Of the rounds that are being played, where they have names."""
    schedule: Schedule
    rules: list[Text]
    check_in: str
    """What the coming check-ins are for: the event, each round, or off."""
    joinable: bool
    introduction: Introduction

    @property
    def now(self) -> Text:
        """How far it has come, once it has begun."""
        stage = self.progress
        if not stage.running:
            return (
                say("{stage} is over.", stage=stage.name) if stage.name else say("The first stage is over.")
            )
        rounds = say("round {n} of {all}", n=max(stage.round, 1), all=stage.rounds)
        if self.earliest < stage.round:
            rounds = say("rounds {a} to {b} of {all}", a=self.earliest, b=stage.round, all=stage.rounds)
        where = self.round_names or (rounds if stage.rounds > 1 or not stage.name else "")
        return say("Now: {where}.", where=joined(", ", *dict.fromkeys((stage.name, where))))


def of(scope: Scope) -> EventView:
    row = scope.event
    return EventView(
        id=row.id,
        guild_id=row.guild_id,
        name=row.name,
        status=row.status,
        dated=scope.dated,
        next_at=row.next_at,
        seasons=scope.plan.seasons,
        teams=bool(scope.settings.teams),
        has_rounds=scope.has_rounds,
        judge_calls=scope.settings.judge_calls,
        shares_answers=any(each.is_shared for each in row.questions),
        public=scope.settings.public,
        language=scope.language,
    )


async def introduction(scope: Scope) -> Introduction:
    event, settings = scope.event, scope.settings
    asked = say(
        "Joining asks for: {questions}.", questions=listed(stock(each.label) for each in event.questions)
    )
    return Introduction(
        settings.description,
        settings.rules_link,
        sentences(admission.terms(scope), asked if event.questions else ""),
        any(each.seen_by == "public" for each in event.questions),
        await publishing.link(scope),
    )


async def earliest_round(scope: Scope, latest: int) -> int:
    """Where matches open one by one, earlier rounds than the latest may be under way."""
    rounds = await matches.rounds_in(scope.tx, scope.event.id, "open") if pacing.opens_at_once(scope) else []
    return min((row.number for row in rounds), default=latest)


async def card(scope: Scope) -> Card:
    tx, event, settings, progress = scope.tx, scope.event, scope.settings, await scope.progress()
    following = scope.plan.after(max(event.stage, 1))
    earliest = await earliest_round(scope, progress.round)
    to_choose = not event.stage and by_field.steps_of(event.settings, "cut")
    return Card(
        event=of(scope),
        format=FORMATS[event.format].title,
        playing=await entrants.headcount(tx, event.id),
        waiting=0 if await scope.entries_closed() else await entrants.headcount(tx, event.id, "waiting"),
        cap=settings.cap,
        progress=progress,
        earliest=earliest,
        round_names=listed(
            scope.stage.format.round_name(n, progress.rounds)
            for n in range(max(earliest, 1), max(progress.round, 1) + 1)
        ),
        schedule=await schedule(scope, 3),
        rules=[
            await about_teams(scope),
            sentences(_rated(scope), await seeding.in_words(scope, event.stage)),
            scope.stage.format.policy(settings.unreported) if scope.dated else "",
            following.intake.announcement if following else "",
            say("The cut follows from the number of players.") if to_choose else "",
        ],
        check_in=settings.check_in if not event.stage or check_in.each_round(scope) else "off",
        joinable=await scope.sign_up_is_open(),
        introduction=await introduction(scope),
    )


def _rated(scope: Scope) -> Text:
    game = scope.settings.game
    return say("Results count for this server's ratings in {game}.", game=game) if game else ""


async def about_teams(scope: Scope) -> Text:
    if not (size := scope.settings.teams):
        return ""
    forming = (
        await entrants.headcount(scope.tx, scope.event.id, "forming") if await scope.sign_up_is_open() else 0
    )
    alone = len(await teams.without_team(scope.tx, scope.event.id))
    return sentences(
        size.in_words,
        plural("{n} team is still forming.", "{n} teams are still forming.", forming) if forming else "",
        plural("{n} person has no team yet.", "{n} people have no team yet.", alone) if alone else "",
    )


class Link(NamedTuple):
    event: EventView
    page: str
    for_staff: bool


async def link(scope: Scope) -> Link:
    return Link(of(scope), await publishing.link(scope), scope.is_staff)


async def for_staff(scope: Scope) -> EventView:
    """Raises `Refusal` for anybody else."""
    scope.require_staff()
    return of(scope)
