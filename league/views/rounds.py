"""A round, or as much of it as fits one message."""

from dataclasses import dataclass, field, replace
from datetime import datetime

from engine.diagrams import Seating, Tree
from engine.errors import Refusal
from engine.messages import Text, joined, say, when
from engine.model import Standings
from league.scope import Scope
from league.views import event, lookup
from league.views import matches as match_views
from league.views.event import EventView
from league.views.matches import MatchView
from league.wording import title_of
from storage import events, matches, posts
from storage.events import GroupRow
from storage.matches import MatchRow, RoundRow

MY_PAGE = -1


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
    """As the round began."""
    unreported: list[Text] = field(default_factory=list)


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
    title = joined(" · ", title_of(stage.name, group.name), count) or say("Round 1")
    shown, league = [match_views.of(rules, row) for row in rows], group.name if group.division else ""
    seated = [(m.label or m.place, m.match) for m in shown if m.kind == "game" and not m.match.choosing]
    legend = rules.legend if any(not match.result for _, match in seated) else ""
    diagram = rules.round_diagram(seated) if seated else None
    view = RoundView(whole, group.id, league, number, title, shown, legend, page, pages, diagram)
    row = await matches.round_of(scope.tx, group.id, number)
    if row is None or row.state != "open" or not whole.live:
        return view
    timers = [row.timer_at for row in rows if row.state == "open"]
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
    group, size = await scope.group(row.group_id), scope.matches_per_post
    rules, last = scope.rules(group), await posts.last_part(scope.tx, row.event_id, row.id)
    rows = await matches.of_round(
        scope.tx, group.id, row.number, part * size + 1, -1 if part == last else size
    )
    view = await of(scope, group, row.number, rows, part, last + 1)
    if part < last or (group.division and row.number == 1):
        return view
    (loaded,) = await scope.load([group])
    if isinstance(diagram := rules.diagram(loaded), Tree):
        return replace(view, diagram=diagram)
    if row.number == 1:
        return view
    earlier = tuple(match for match in loaded.matches if match.round < row.number)
    before = rules.standings(replace(loaded, matches=earlier, round=row.number - 1))
    return view if before.hidden else replace(view, before=before)


async def pairings(
    scope: Scope, which: str | int | None, number: int | None, page: int = MY_PAGE
) -> RoundView:
    group, me, size = await lookup.group(scope, which), await scope.me(), scope.matches_per_post
    if group and not number:
        rounds = [row.number for row in await matches.rounds_of(scope.tx, group.id) if row.state != "draft"]
        number = max(rounds, default=0)
        if group.phase == "playing" and (earliest := await event.earliest_round(scope, number)) < number:
            own = await matches.of_entrant(scope.tx, group.id, me.id) if me else []
            number = next((match.round for match in own if match.state == "open"), earliest)
    if group is None or not number:
        if scope.event.next_at:
            raise Refusal("No round has opened yet. The first opens {when}.", when=when(scope.event.next_at))
        raise Refusal("No round has opened yet.")
    rows = [match for match in await matches.of_round(scope.tx, group.id, number) if match.state != "draft"]
    if not rows:
        raise Refusal("Round {n} has not been drawn.", n=number)
    pages = -(-sum(match.kind == "game" for match in rows) // size) or 1
    if page == MY_PAGE:
        page = next((index for index, match in enumerate(rows) if me and me.id in match.seats), 0) // size
    page = min(max(page, 0), pages - 1)
    view = await of(
        scope,
        group,
        number,
        rows[page * size : None if page == pages - 1 else (page + 1) * size],
        page,
        pages,
    )
    return replace(
        view,
        unreported=[
            match.label or match.number
            for match in _in_order(rows)
            if match.state == "open" and not match.reports
        ],
    )
