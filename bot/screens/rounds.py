"""A round: as it is posted, as `/pairings` shows it, and as a draft."""

from collections.abc import Sequence

from bot.screen import NO_BREAK, Button, Screen, action, paged, turn_to
from bot.screens import pictures
from bot.screens.standings import MY_PAGE, heading, me_button, row_line, standings_button
from engine.errors import Refusal
from engine.model import Layout
from engine.text import count, who
from league.actions.rounds import Draft
from league.director.matches import matches_per_post
from league.scope import Scope
from league.views import standings
from league.wording import bold, outcome, players, some, when
from pictures.specs import Tables
from storage import events, matches, posts
from storage.events import GroupRow
from storage.matches import MatchRow, RoundRow
from storage.posts import PostRow

_TOP = 8


def seating(scope: Scope, match: MatchRow) -> str:
    """The players in seat order. With predator and prey, each points at their prey."""
    if match.choosing:
        return f"{players(match.seats)}: the seats are being chosen"
    if scope.format.has_prey:
        seats = (f"{seat}.{NO_BREAK}{who(entrant)}" for seat, entrant in enumerate(match.seats, 1))
        return f"{NO_BREAK}→ ".join(seats) + f"{NO_BREAK}→{NO_BREAK}1"
    return players(match.seats)


def _game_line(scope: Scope, match: MatchRow) -> str:
    state = " (disputed)" if match.disputed_by else " (reported)" if match.reports else ""
    text = f"{outcome(match.seats, match.result)} ✓" if match.result else seating(scope, match) + state
    if scope.format.at_tables:
        return f"{bold(match.label or f'Table {match.number}')}\n{text}"
    return f"{bold(match.label + ':' if match.label else f'{match.number}.')} {text}"


def match_lines(scope: Scope, group: GroupRow, rows: Sequence[MatchRow]) -> list[str]:
    lines = [_game_line(scope, match) for match in rows if match.kind == "game"]
    for kind, title in (("bye", "Bye"), ("half-bye", "Half-point bye"), ("absent", "Not playing")):
        if names := [who(match.seats[0]) for match in rows if match.kind == kind]:
            lines.append(f"{title}: {some(names, 4 if scope.format.at_tables else 5)}")
    if (sides := scope.rules(group).sides) and any(m.kind == "game" and not m.result for m in rows):
        lines.insert(0, f"{sides[0]} vs {sides[1]}")
    if scope.format.has_prey and any(m.kind == "game" and not m.result and not m.choosing for m in rows):
        lines.insert(0, "In seat order: predator → prey.")
    return lines


async def _title(scope: Scope, group: GroupRow, number: int) -> str:
    stage = await events.stage(scope.tx, scope.event.id, group.stage)
    assert stage is not None
    round_name = f"Round {number} of {stage.rounds}" if stage.rounds > 1 else ""
    return " · ".join(filter(None, (standings.title_of(stage, group), round_name))) or "Round 1"


def _clock_lines(scope: Scope, group: GroupRow, row: RoundRow | None) -> list[str]:
    event = scope.event
    if row is None or row.state != "open" or event.status != "live" or row.number != event.round:
        return []
    lines = [f"Time is called {when(event.timer_at, 'R')}."] if event.timer_at else []
    if scope.dated and event.next_at:
        lines.append(f"{bold('Deadline:')} {when(event.next_at)}. {scope.policy_under(scope.rules(group))}")
    return ["", *lines] if lines else []


def _tables_picture(scope: Scope, title: str, rows: Sequence[MatchRow]) -> Tables | None:
    games = [(match.number, match.match) for match in rows if match.kind == "game" and not match.choosing]
    return pictures.tables(scope, title, games) if scope.format.at_tables and games else None


def player_buttons(event_id: int, group_id: int = 0) -> list[Button]:
    return [
        Button("Report", action("report", event_id), "primary"),
        me_button(event_id),
        standings_button(event_id, group_id),
    ]


async def round_post(scope: Scope, post: PostRow) -> Screen | None:
    tx, event = scope.tx, scope.event
    row = await matches.round_by_id(tx, event.id, post.subject)
    if row is None or row.state == "draft":
        return None
    group, size, last = (
        await scope.group(row.group_id),
        matches_per_post(scope),
        await posts.last_part(tx, event.id, row.id),
    )
    rows = await matches.of_round(
        tx, group.id, row.number, post.part * size + 1, -1 if post.part == last else size
    )
    title, rules = await _title(scope, group, row.number), scope.rules(group)
    screen = Screen(
        [*match_lines(scope, group, rows), *_clock_lines(scope, group, row)],
        heading(scope, title) + (f" ({post.part + 1}/{last + 1})" if last else ""),
        player_buttons(event.id, group.id),
        lead=f"{group.name}, round {row.number}:" if group.division else f"{title}:",
        mentions=post.mentions,
        picture=_tables_picture(scope, title, rows),
    )
    if row.state == "open" and event.status == "live":
        screen.buttons[0] = Button("Report", action("report", event.id, row.id), "primary")
    else:
        del screen.buttons[0]
    if post.part == last and not (rules.has_fixtures and row.number == 1):
        (loaded,) = await scope.load([group])
        if ties := rules.bracket(loaded):
            start = max(0, min(row.number - 1, len(ties) - 3))
            pieces = pictures.brackets(scope, title, ties, start)
            screen.picture = pieces[0] if len(pieces) == 1 else None
        elif row.number > 1 and not (table := standings.before_round(rules, loaded, row.number)).hidden:
            top = table.rows[: 5 if scope.format.at_tables else _TOP]
            screen.lines += ["", bold(f"Standings after round {row.number - 1}")]
            screen.lines += [row_line(table, each, brief=True) for each in top]
    return screen


async def pairings(scope: Scope, group: GroupRow | None, number: int | None, page: int = MY_PAGE) -> Screen:
    event = scope.event
    if group is None or not (number := number or group.round):
        raise Refusal(
            "No round has opened yet." + (f" The first opens {when(event.next_at)}." if event.next_at else "")
        )
    rows = [match for match in await matches.of_round(scope.tx, group.id, number) if match.state != "draft"]
    if not rows:
        raise Refusal(f"Round {number} has not been drawn.")
    size, me = matches_per_post(scope), await scope.me()
    total = -(-sum(match.kind == "game" for match in rows) // size) or 1
    if page == MY_PAGE:
        page = next((index for index, match in enumerate(rows) if me and me.id in match.seats), 0) // size
    page, buttons = turn_to(page, total, "pairings", event.id, group.id, number)
    shown = rows[page * size : None if page == total - 1 else (page + 1) * size]
    title, row = await _title(scope, group, number), await matches.round_of(scope.tx, group.id, number)
    lines = [*match_lines(scope, group, shown), *_clock_lines(scope, group, row)]
    if playing := [str(match.number) for match in rows if match.state == "open" and not match.reports]:
        lines.append(f"Still to report: {some(playing, 30)}.")
    return Screen(lines, heading(scope, title), buttons, picture=_tables_picture(scope, title, shown))


async def draft(scope: Scope, found: Draft, faults: list[str], page: int = 0) -> Screen:
    group, event_id = await scope.group(found.round.group_id), scope.event.id
    lines = [bold("Rules that this draw breaks"), *faults] if faults else ["This draw breaks no rule."]
    lines += ["", *match_lines(scope, group, found.matches), "", "Change it with /round swap or /round bye."]
    screen = paged(
        heading(scope, f"Draft of round {found.round.number}"), lines, page, "draft", event_id, most=30
    )
    screen.buttons += [
        Button("Publish", action("publish", event_id, found.round.id), "success"),
        Button("Draw again", action("redraw", event_id, found.round.id)),
    ]
    return screen


async def draw_report(scope: Scope, page: int = 0) -> Screen:
    lines = []
    for group in await scope.groups():
        if not scope.rules(group).has_fixtures:
            for row in (await matches.rounds_of(scope.tx, group.id))[-1:]:
                lines += [bold(f"Round {row.number}, drawn with seed {row.seed}"), *row.report]
    if not lines:
        raise Refusal("No round has been drawn in this stage.")
    return paged(heading(scope, "Report on the draw"), lines, page, "draw-report", scope.event.id, most=40)


def layout(scope: Scope, planned: Layout, page: int = 0) -> Screen:
    moves = {entrant: {"up": " ▲", "down": " ▼"}.get(zone, "") for entrant, zone in planned.moves}
    lines = [f"If it began now: {count(planned.rounds, 'round')}.", *planned.notes]
    for plan in planned.groups:
        names = [who(entrant) + moves.get(entrant, "") for entrant in plan.entrants]
        title = bold(f"{plan.name or 'Players'}:")
        lines += [
            f"{title} {', '.join(names[start : start + 20])}" for start in range(0, len(names) or 1, 20)
        ]
    if planned.inactive:
        lines.append(f"Left out as inactive: {some(list(map(who, planned.inactive)))}.")
    if scope.format.has_divisions:
        lines.append("Move someone with /player move.")
    return paged(
        heading(scope, f"Preview of {planned.name or 'the start'}"), lines, page, "layout", scope.event.id
    )
