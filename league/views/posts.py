"""What each post in the outbox shows. It is read anew for every edit, so that it follows the facts."""

from dataclasses import dataclass

from engine.messages import Text
from engine.model import Choice, Progress
from league.director import check_in
from league.director.stages import CHAMPIONS_PER_POST
from league.scope import Scope
from league.views import event, rounds, standings
from league.views import matches as match_views
from league.views.event import Card, EventView
from league.views.matches import MatchView
from league.views.rounds import RoundView
from league.views.standings import Leagues, StandingsView
from storage import entrants, events, matches
from storage.posts import PostKind, PostRow


@dataclass(frozen=True)
class CheckIn:
    open: bool
    here: int
    playing: int


@dataclass(frozen=True)
class StageStart:
    rounds: int
    leagues: Leagues


@dataclass(frozen=True)
class StageEnd:
    progress: Progress
    standings: list[StandingsView]
    alone: bool
    """The stage has one group."""
    latest: bool


@dataclass(frozen=True)
class AboutMatch:
    match: MatchView
    choice: Choice | None
    in_thread: bool


@dataclass(frozen=True)
class Notice:
    undecided: int | None = None
    """The group that is at a dead end."""
    entrant: int = 0
    """Whom a member asks to be linked to."""


Subject = Card | CheckIn | StageStart | StageEnd | RoundView | AboutMatch | Notice


@dataclass(frozen=True)
class PostView:
    event: EventView
    kind: PostKind
    part: int
    text: Text
    mentions: tuple[int, ...]
    subject: Subject | None
    """None if there is no longer anything to say."""
    sent: bool
    staff_role_id: int | None
    organiser_id: int | None


async def of(scope: Scope, post: PostRow) -> PostView:
    needless = post.undone or (post.kind == "lapsed" and not post.message_id)
    subject = None if needless else await _subject(scope, post)
    staff = (scope.event.staff_role_id, scope.event.organiser_id)
    return PostView(
        event.of(scope),
        post.kind,
        post.part,
        post.text,
        post.mentions,
        subject,
        bool(post.message_id),
        *staff,
    )


async def _subject(scope: Scope, post: PostRow) -> Subject | None:
    tx, event_id = scope.tx, post.event_id
    match post.kind:
        case "card":
            return await event.card(scope)
        case "check-in":
            current = scope.event.checking_in and (post.subject, post.part) == await check_in.subject(scope)
            here = len(await entrants.present(tx, event_id))
            return CheckIn(current, here, await entrants.headcount(tx, event_id))
        case "stage" | "finish":
            progress, groups = await scope.progress(post.subject), await scope.groups(post.subject)
            if not groups:
                return None
            if post.kind == "stage":
                return StageStart(progress.rounds, await standings.leagues(scope, groups[0].id))
            shown = await standings.of_groups(
                scope, groups[post.part * CHAMPIONS_PER_POST :][:CHAMPIONS_PER_POST]
            )
            return StageEnd(progress, shown, len(groups) == 1, post.subject == scope.event.stage)
        case "round":
            row = await matches.round_by_id(tx, event_id, post.subject)
            return await rounds.posted(scope, row, post.part) if row and row.state != "draft" else None
        case "report" | "proposal" | "choice" | "thread" | "match":
            if (found := await matches.get(tx, event_id, post.subject)) is None:
                return None
            rules = await scope.rules_of(found)
            return AboutMatch(
                match_views.of(rules, found), rules.choice(found.match), bool(await scope.thread_of(found))
            )
    group = await events.group(tx, event_id, post.subject) if post.kind == "dead-end" else None
    return Notice(group.id if group and group.wait == "dead-end" else None, post.subject)
