"""A round, or as much of it as fits one message."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import datetime

from engine.diagrams import Seating, Tree
from engine.errors import Refusal
from engine.messages import Text, joined, say, when
from engine.model import Standings
from league.outbox.post_sizes import matches_per_page, post_size
from league.scope import Scope
from league.views import event, lookup
from league.views import matches as match_views
from league.views.event import EventView
from league.views.matches import MatchView
from league.views.paging import MY_PAGE, page_count, within
from league.wording import is_named, title_of
from storage import events, matches, posts
from storage.events import GroupRow
from storage.match_rows import MatchRow, RoundRow

_TOP_ROWS = 20


@dataclass(frozen=True)
class RoundView:
    event: EventView
    group_id: int
    league: Text
    """The name of the group, if it is one of several."""
    number: int
    title: Text
    matches: list[MatchView]
    legend: Text
    page: int
    pages: int
    diagram: Seating | Tree | None
    open_id: int | None = None
    """The round's id, while results can be reported."""
    timer_at: datetime | None = None
    deadline: datetime | None = None
    policy: Text = ""
    before: Standings | None = None
    """The top of them, as the round began."""
    out: Collection[int] = ()
    """Who in those standings is no longer playing."""
    few: bool = False
    """Its post can have a button beside each match. That of an earlier release has not."""
    unreported: list[MatchView] = field(default_factory=list)
    me: int | None = None
    earlier: tuple[int, int] | None = None
    later: tuple[int, int] | None = None
    """The group and number of the rounds next to it, in whichever stage."""


def _in_order(rows: list[MatchRow]) -> list[MatchRow]:
    """Matches that opened one by one are numbered in that order, and their keys are in the bracket's."""
    return sorted(rows, key=lambda row: (len(row.key), row.key))


async def of(
    scope: Scope, group: GroupRow, number: int, rows: list[MatchRow], page: int = 0, pages: int = 1
) -> RoundView:
    rows = _in_order(rows)
    rules = scope.rules(group)
    whole = event.of(scope)
    stage = await events.stage(scope.tx, group.event_id, group.stage)
    count = say("Round {n} of {all}", n=number, all=stage.rounds) if stage.rounds > 1 else ""
    parts = dict.fromkeys((title_of(stage.name, group.name), rules.round_name(number, stage.rounds) or count))
    title = joined(" · ", *parts) or say("Round 1")
    shown = await match_views.in_full(scope, rows)
    league = group.name if group.division or await scope.is_one_of_groups(group) else ""
    seated = [(m.label or m.place, m.match) for m in shown if m.kind == "game" and not m.match.choosing]
    legend = rules.legend if any(not match.result for _, match in seated) else ""
    diagram = rules.round_diagram(seated) if seated else None
    view = RoundView(
        event=whole,
        group_id=group.id,
        league=league,
        number=number,
        title=title,
        matches=shown,
        legend=legend,
        page=page,
        pages=pages,
        diagram=diagram,
    )
    row = await matches.round_of(scope.tx, group.id, number)
    if row is None or row.state != "open" or not whole.live:
        return view
    timers = [m.timer_at for match in shown for m in match.boards or [match] if m.state == "open"]
    # A timer that only some of the matches have stands beside each of them.
    timer = timers[0] if len(set(timers)) == 1 else None
    current = number == group.round == (await scope.progress()).round
    deadline = whole.next_at if scope.dated and current else None
    return replace(
        view,
        open_id=row.id,
        timer_at=timer,
        deadline=deadline,
        policy=rules.policy(scope.settings.unreported),
    )


async def posted(scope: Scope, row: RoundRow, part: int) -> RoundView:
    """The last part lists all the rest, and shows where the group stands."""
    group, size = await scope.group(row.group_id), post_size(scope, row)
    rules, last = scope.rules(group), await posts.last_part(scope.tx, row.event_id, row.id)
    rows = await matches.of_round(
        scope.tx, group.id, row.number, part * size + 1, -1 if part == last else size
    )
    view = replace(
        await of(scope, group, row.number, rows, part, last + 1), few=bool(row.per_post) and not last
    )
    if part < last or (view.league and row.number == 1):
        return view
    loaded = await scope.load_one(group)
    if isinstance(diagram := rules.diagram(loaded), Tree):
        return replace(view, diagram=diagram)
    if row.number == 1:
        return view
    earlier = tuple(match for match in loaded.matches if match.round < row.number)
    before = rules.standings(replace(loaded, matches=earlier, round=row.number - 1, finished=False))
    if before.hidden:
        return view
    top = replace(before, rows=before.rows[:_TOP_ROWS])
    return replace(view, before=top, out={e.id for e in loaded.entrants if not e.active})


async def numbered_round(scope: Scope, path: list[GroupRow], number: int) -> tuple[GroupRow, int]:
    """The round that a number means, in the last of these groups. Those of a cut count on from the stage before."""
    if len(path) < 2 or not is_named(scope.rules(path[-1])):
        return path[-1], number
    before = (await scope.progress(path[-2].stage)).rounds
    return (path[-2], number) if number <= before else (path[-1], number - before)


async def _in_stage(scope: Scope, stage: int, me: int | None) -> GroupRow | None:
    """The reader's group, or else the top one."""
    own = [group for group in await events.groups_of(scope.tx, me) if group.stage == stage] if me else []
    return next(iter(own or await events.groups(scope.tx, scope.event.id, stage)), None)


async def _last_shown(scope: Scope, group: GroupRow) -> int:
    """With its fixtures."""
    return group.opened if scope.rules(group).is_drawn else await matches.last_round(scope.tx, group.id)


async def _neighbours(
    scope: Scope, group: GroupRow, number: int, me: int | None
) -> dict[str, tuple[int, int]]:
    found = {}
    if number > 1:
        found["earlier"] = group.id, number - 1
    elif (other := await _in_stage(scope, group.stage - 1, me)) and other.opened:
        found["earlier"] = other.id, other.opened
    if number < await _last_shown(scope, group):
        found["later"] = group.id, number + 1
    elif (other := await _in_stage(scope, group.stage + 1, me)) and other.opened:
        found["later"] = other.id, 1
    return found


async def _current(scope: Scope, group: GroupRow, me: int | None) -> int:
    rounds = [row.number for row in await matches.rounds_of(scope.tx, group.id) if row.state != "draft"]
    # The smaller of two groups has fewer rounds.
    number = min(max(rounds, default=0), await matches.last_round(scope.tx, group.id))
    if group.phase == "playing" and (earliest := await event.earliest_round(scope, number)) < number:
        own = await matches.of_entrant(scope.tx, group.id, me) if me else []
        return next((match.round for match in own if match.state == "open"), earliest)
    return number


async def pairings(
    scope: Scope, which: str | int | None, asked: int | None, page: int = MY_PAGE
) -> RoundView:
    scope.require_rounds()
    group, entrant, size = await lookup.group(scope, which), await scope.me(), matches_per_page(scope)
    me, number = entrant.id if entrant else None, asked or 0
    before = await _in_stage(scope, group.stage - 1, me) if group and not which else None
    if group and before and not group.opened and not asked:
        group = before
    elif group and before and asked:
        group, number = await numbered_round(scope, [before, group], asked)
    if group is None or not (number := number or await _current(scope, group, me)):
        if scope.event.next_at:
            raise Refusal("No round has opened yet. The first opens {when}.", when=when(scope.event.next_at))
        raise Refusal("No round has opened yet.")
    rows = [match for match in await matches.of_round(scope.tx, group.id, number) if match.state != "draft"]
    if not rows:
        raise Refusal("Round {n} has not been drawn.", n=asked or number)
    pages = page_count(sum(match.kind == "game" for match in rows), size)
    if page == MY_PAGE:
        page = next((index for index, match in enumerate(rows) if me in match.seats), 0) // size
    page = within(page, pages)
    shown = rows[page * size : None if page == pages - 1 else (page + 1) * size]
    view, rules = await of(scope, group, number, shown, page, pages), scope.rules(group)
    if is_named(rules) and isinstance(diagram := rules.diagram(await scope.load_one(group)), Tree):
        view = replace(view, diagram=diagram)
    silent = (m for m in _in_order(rows) if m.state == "open" and not m.reports and view.event.live)
    earlier, later = map((await _neighbours(scope, group, number, me)).get, ("earlier", "later"))
    return replace(
        view, unreported=[match_views.of(rules, m) for m in silent], me=me, earlier=earlier, later=later
    )
