"""What each post in the outbox shows. It is read anew for every edit, so that it follows the facts."""

from dataclasses import dataclass

from engine.messages import Text, is_deleted
from engine.model import Progress
from league.access.admission import awaiting_approval
from league.director.rounds import check_in
from league.director.rounds.stages import CHAMPIONS_PER_POST
from league.ratings import telling
from league.scope import Scope
from league.views import event, judging, ladder, rounds, standings
from league.views import matches as match_views
from league.views.event import Card, EventView
from league.views.judging import Call
from league.views.ladder import LadderCard
from league.views.matches import MatchView
from league.views.rounds import RoundView
from league.views.standings import Leagues, StandingsView
from storage import audit, entrants, events, matches, posts, resources
from storage import judging as stored_judging
from storage.posts import PostKind, PostRow

_STAFF_IN_A_THREAD = 5
_MOST_PINNED = 8
"""Leagues in one channel. With more, their rounds would bury its other pins."""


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
    goes_on: bool
    """Another stage follows."""


@dataclass(frozen=True)
class AboutMatch:
    match: MatchView
    calls_staff: bool
    """If it is disputed. Otherwise staff has a post of its own."""
    thread_id: int | None


@dataclass(frozen=True)
class Feed:
    """Results that came all at once."""

    matches: list[MatchView]


@dataclass(frozen=True)
class Rated:
    """A ladder's latest results, with what they did to the ratings."""

    lines: list[Text]


@dataclass(frozen=True)
class Notice:
    undecided: int | None = None
    """The group that is at a dead end."""
    entrant: int = 0
    """Whom a member asks to be linked to, or the id of an invitation or a challenge."""


@dataclass(frozen=True)
class Pending:
    """The sign-ups that wait for approval."""

    entrants: list[int]


Subject = (
    Card
    | LadderCard
    | CheckIn
    | StageStart
    | StageEnd
    | RoundView
    | AboutMatch
    | Feed
    | Rated
    | Notice
    | Call
    | Pending
)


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
    pinned: bool
    in_thread: bool
    closes_thread: bool
    """It is the first post of a thread that is done with."""
    nameless: bool = False
    """Its thread was opened for somebody who has deleted their data."""
    judge_role_id: int | None = None


async def of(scope: Scope, post: PostRow) -> PostView:
    needless = post.undone or post.removed or (post.kind == "lapsed" and not post.message_id)
    subject, row = None if needless else await _subject(scope, post), scope.event
    thread = await resources.thread_with_id(scope.tx, row.id, post.channel_id)
    over = not isinstance(subject, AboutMatch) or subject.match.state != "open" or row.status != "live"
    mentions = await _still_cut(scope, post) if post.kind == "cut" else post.mentions
    return PostView(
        event=event.of(scope),
        kind=post.kind,
        part=post.part,
        text=post.text,
        mentions=mentions,
        subject=subject if mentions or post.kind != "cut" else None,
        sent=bool(post.message_id),
        staff_role_id=row.staff_role_id,
        organiser_id=row.organiser_id,
        pinned=await _is_pinned(scope, post, subject),
        in_thread=bool(thread) or bool(row.parent_id and post.channel_id == row.channel_id),
        closes_thread=post.kind == "match" and thread is not None and (over or not thread.wanted),
        nameless=post.kind in ("thread", "match") and await _has_deleted_player(scope, post),
        judge_role_id=row.judge_role_id,
    )


async def _has_deleted_player(scope: Scope, post: PostRow) -> bool:
    found = await entrants.identities(scope.tx, post.guild_id, post.mentions)
    return any(is_deleted(name) and not users for name, users in found.values())


async def known_staff(scope: Scope) -> list[int]:
    acted = await audit.recent_staff(scope.tx, scope.event.id, _STAFF_IN_A_THREAD)
    return list(dict.fromkeys(filter(None, (scope.event.organiser_id, *acted))))[:_STAFF_IN_A_THREAD]


async def _is_pinned(scope: Scope, post: PostRow, subject: Subject | None) -> bool:
    if isinstance(subject, Card | LadderCard):
        return subject.event.live and post.channel_id == scope.event.channel_id
    if not isinstance(subject, RoundView) or not subject.open_id or post.part:
        return False
    if post.channel_id != scope.channel_for(await scope.group(subject.group_id)):
        return False
    return (
        not subject.league
        or sum(scope.channel_for(group) == post.channel_id for group in await scope.groups()) <= _MOST_PINNED
    )


async def _still_cut(scope: Scope, post: PostRow) -> tuple[int, ...]:
    groups = await scope.groups(post.subject)
    if not any(group.opened for group in groups):
        return ()
    through = {
        each
        for row, g in zip(groups, await scope.load(groups), strict=True)
        for each in scope.rules(row).field(g)
    }
    return tuple(each for each in post.mentions if each not in through)


async def _subject(scope: Scope, post: PostRow) -> Subject | None:
    tx, event_id = scope.tx, post.event_id
    match post.kind:
        case "card":
            return await (event.card if scope.has_rounds else ladder.card)(scope)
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
            reopened = scope.event.status == "live" and groups[0].phase != "finished"
            if reopened or await posts.is_repeated(tx, post):
                return None
            own = groups[post.part * CHAMPIONS_PER_POST :][:CHAMPIONS_PER_POST]
            whole = [group for group in groups if own[0].division <= group.division <= own[-1].division]
            ids = {group.id for group in own}
            goes_on = post.subject < scope.event.stage or scope.event.status == "live"
            shown = [each for each in await standings.of_groups(scope, whole) if each.group_id in ids]
            return StageEnd(progress, shown, len(groups) == 1, post.subject == scope.event.stage, goes_on)
        case "round":
            row = await matches.round_by_id(tx, event_id, post.subject)
            return await rounds.posted(scope, row, post.part) if row and row.state != "draft" else None
        case "call":
            call = await stored_judging.call(tx, event_id, post.subject)
            return await judging.shown(scope, call) if call else None
        case "applicants":
            return Pending(waiting) if (waiting := await awaiting_approval(scope)) else None
        case "rated":
            return Rated(lines) if (lines := await telling.posted(scope, post.covers)) else None
        case "feed":
            rows = [row for row in await matches.among(tx, event_id, list(post.covers)) if row.result]
            return Feed([match_views.of(await scope.rules_of(row), row) for row in rows]) if rows else None
        case "report" | "proposal" | "choice" | "news" | "result" | "dispute" | "thread" | "match":
            if (found := await matches.get(tx, event_id, post.subject)) is None:
                return None
            thread = await scope.thread_of(found)
            apart = scope.event.staff_channel_id or thread
            (view,) = await match_views.in_full(scope, [found])
            return AboutMatch(view, post.kind == "dispute" or not apart, thread)
    group = await events.group(tx, event_id, post.subject) if post.kind == "dead-end" else None
    return Notice(group.id if group and group.wait == "dead-end" else None, post.subject)
