"""What only staff may read."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime

from engine.errors import Refusal
from engine.messages import Text, say, sentences
from engine.model import Progress
from league.access.admission import awaiting_approval
from league.director import pacing
from league.round_names import round_called
from league.scope import Scope
from league.views import answers, dates, event, judging, seeding
from league.views import matches as match_views
from league.views.dates import Schedule, schedule
from league.views.event import EventView, for_staff
from league.views.judging import Call
from league.views.matches import Some
from league.views.paging import page_count, within
from storage import audit, entrants, matches, posts, teams

_LOG_PAGE = 10


@dataclass(frozen=True)
class Panel:
    event: EventView
    progress: Progress
    current: Text
    """Which round is being played."""
    schedule: Schedule
    outlook: tuple[int, int, Text] | None
    """Before the start: the players, the rounds that they would play, and what else to know."""
    disputed: Some
    unreported: Some
    unconfirmed: int
    open: int
    links: list[int]
    """The entrants whom a member has asked to be linked to."""
    undelivered: Counter[tuple[int, Text]]
    """By channel and cause."""
    drafts: list[int]
    stopped: bool
    hitch: Text
    """Why the last attempt to open a round failed."""
    held: bool
    """A draw waits for results, and could be made without them."""
    channels: set[int]
    staff_role_id: int | None
    incomplete: list[int]
    without_team: list[int]
    calls: list[Call]
    unseated: list[int]
    obstacles: list[Text]
    """To rooms and roles, as staff was told of them."""
    applicants: list[int]
    unanswered: list[int]
    """Who lacks an answer that is required."""
    judge_role_id: int | None
    required_role_id: int | None


@dataclass(frozen=True)
class Log:
    event: EventView
    page: int
    pages: int
    lines: list[tuple[datetime, int | None, Text]]
    """When, by which user, and what."""


async def panel(scope: Scope) -> Panel:
    whole, tx, row, progress = await for_staff(scope), scope.tx, scope.event, await scope.progress()
    groups = {group.id: group for group in await scope.groups()}
    playing = await entrants.headcount(tx, row.id)
    still_open, disputed = await matches.in_state(tx, row.id, "open"), await matches.disputed(tx, row.id)
    still_open = scope.played(still_open)
    ahead = scope.has_rounds and not row.stage and playing >= scope.plan.fewest
    retrying = say("Discord is not answering, and I keep trying")
    return Panel(
        event=whole,
        progress=progress,
        current=await _current(scope, progress),
        schedule=await schedule(scope, 3),
        outlook=await _outlook(scope, playing) if ahead else None,
        disputed=await match_views.some_of(scope, disputed),
        unreported=await match_views.some_of(scope, [match for match in still_open if not match.reports]),
        unconfirmed=sum(bool(match.confirm_at) for match in still_open),
        open=len(still_open),
        links=[post.subject for post in await posts.of_kind(tx, row.id, "link")],
        undelivered=Counter(
            (post.channel_id, post.detail or retrying) for post in await posts.undelivered(tx, row.id)
        ),
        drafts=sorted({each.number for each in await matches.rounds_in(tx, row.id, "draft")}),
        stopped=whole.live and (bool(row.wait) or any(group.stopped for group in groups.values())),
        hitch=row.hitch,
        held=any(
            g.wait == "results" and g.round < progress.rounds and pacing.can_pair_anyway(scope, g)
            for g in groups.values()
        ),
        channels={row.channel_id, row.staff_channel_id or row.channel_id, *dict(row.channels).values()},
        staff_role_id=row.staff_role_id,
        incomplete=[
            team.id
            for team in await teams.incomplete(tx, row.id)
            if team.status == "active" or scope.takes_entries
        ],
        without_team=[person.id for person in await teams.without_team(tx, row.id)]
        if scope.takes_entries
        else [],
        calls=await judging.calls(scope),
        unseated=await judging.unseated(scope),
        obstacles=[
            post.text
            for post in await posts.standing(tx, row.id, "staff")
            if post.rests_on.startswith("obstacles:")
        ],
        applicants=await awaiting_approval(scope),
        unanswered=await answers.lacking(scope),
        judge_role_id=row.judge_role_id,
        required_role_id=row.required_role_id,
    )


async def _current(scope: Scope, progress: Progress) -> Text:
    earliest = await event.earliest_round(scope, progress.round)
    if not earliest:
        return ""
    if earliest < progress.round:
        return say("{round} is the earliest that is still open.", round=await round_called(scope, earliest))
    return say("{round} is the current one.", round=await round_called(scope, earliest))


async def _outlook(scope: Scope, playing: int) -> tuple[int, int, Text]:
    _, plan = await scope.as_fitted()
    chosen, usual = (
        stage.intake.announcement if (stage := each.after(1)) else "" for each in (plan, scope.plan)
    )
    chosen = "" if chosen == usual else chosen
    return (
        playing,
        plan.stage(1).rounds_for(playing),
        sentences(chosen, plan.warning(playing), await seeding.in_words(scope, 0)),
    )


async def holidays(scope: Scope) -> tuple[EventView, list[tuple[date, date]]]:
    return await for_staff(scope), dates.holidays(scope)


async def log(scope: Scope, page: int) -> Log:
    whole, pages = await for_staff(scope), page_count(await audit.length(scope.tx, scope.event.id), _LOG_PAGE)
    page = within(page, pages)
    rows = await audit.latest(scope.tx, whole.id, page * _LOG_PAGE, _LOG_PAGE)
    return Log(whole, page, pages, [(row.at, row.user_id, row.text) for row in rows])


async def draw_reports(scope: Scope) -> tuple[EventView, list[tuple[int, int, tuple[Text, ...]]]]:
    """For the latest draw of each group: the round, the seed and the report."""
    whole = await for_staff(scope)
    scope.require_rounds()
    drawn = (group for group in await scope.groups() if pacing.is_drawn(scope, group))
    latest = [(group, row) for group in drawn for row in (await matches.rounds_of(scope.tx, group.id))[-1:]]
    if not latest:
        raise Refusal("No round has been drawn in this stage.")
    return whole, [
        (row.number, row.seed, (*[group.name] * bool(latest[1:]), *row.report)) for group, row in latest
    ]
