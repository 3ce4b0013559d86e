"""StandingsView, and the other views of a group: crosstable, bracket and diamond."""

from bot.markup import isolated
from bot.screen import NO_BREAK, Button, Screen, action, turn_to
from bot.screens import pictures
from engine.errors import Refusal
from engine.model import Column, Row, Standings
from engine.points import Points
from engine.text import count, number, who
from league.scope import Scope
from league.views import standings
from league.views.standings import StandingsView
from league.wording import bold, some
from storage import entrants, events
from storage.events import GroupRow

ROWS_PER_PAGE = 16
MY_PAGE = -1
HIDDEN = "The standings are hidden until the final."
_MARKS = {"up": " ▲", "down": " ▼", "": ""}
_SINGULAR = {"Pts": "Pt", "Wins": "Win", "Rds": "Rd"}


def heading(scope: Scope, *parts: str) -> str:
    return " · ".join(map(isolated, filter(None, (scope.event.name, *parts))))


def me_button(event_id: int) -> Button:
    return Button("My match", action("me", event_id, 0))


def standings_button(event_id: int, group_id: int = 0, label: str = "Standings") -> Button:
    """Opens at the reader's place. Without a group, in their own."""
    return Button(label, action("standings", event_id, group_id, MY_PAGE))


def figure(value: Points, column: Column) -> str:
    unit = _SINGULAR.get(column.short, column.short) if 0 < value <= 1 else column.short
    return f"{number(value)}{NO_BREAK}{unit}"


def row_line(table: Standings, row: Row, *, brief: bool = False, note: str = "") -> str:
    first, *rest = map(figure, row.values, table.columns)
    details = [row.record or "".join(rest[:1])] if brief else [*rest, row.record][:6]
    return " · ".join(
        filter(None, (f"{row.rank}. {who(row.entrant)}{_MARKS[row.zone]}{note}", bold(first), *details))
    )


async def _visible(scope: Scope, group: GroupRow) -> StandingsView:
    found = await standings.of_group(scope, group)
    if found.hidden and not scope.actor.is_staff(scope.event):
        raise Refusal(HIDDEN)
    return found


async def _signed_up(scope: Scope, page: int) -> Screen:
    field = await entrants.field(scope.tx, scope.event.id)
    page, buttons = turn_to(page, -(-len(field) // 40) or 1, "standings", scope.event.id, 0)
    names = ", ".join(who(each.id) for each in field[page * 40 : (page + 1) * 40])
    return Screen(
        [f"Nothing has been played yet. {count(len(field), 'player')} signed up.", names],
        heading(scope),
        buttons,
    )


async def table(scope: Scope, group: GroupRow | None, page: int = MY_PAGE) -> Screen:
    if group is None:
        return await _signed_up(scope, page)
    found, me, event_id = await _visible(scope, group), await scope.me(), scope.event.id
    rows, mine = found.table.rows, me.id if me else None
    if page == MY_PAGE:
        page = next((index for index, row in enumerate(rows) if row.entrant == mine), 0) // ROWS_PER_PAGE
    page, buttons = turn_to(page, -(-len(rows) // ROWS_PER_PAGE) or 1, "standings", event_id, group.id)
    shown = rows[page * ROWS_PER_PAGE : (page + 1) * ROWS_PER_PAGE]
    notes = {
        e.id: " (disqualified)" if e.disqualified else " (out)" for e in found.group.entrants if not e.active
    }
    lines = [
        row_line(found.table, row, note=notes.get(row.entrant, " (you)" if row.entrant == mine else ""))
        for row in shown
    ]
    if any(row.zone for row in rows):
        lines += ["", "▲ promotion and ▼ relegation, as things stand."]
    if found.hidden:
        lines += ["", "Only staff can see this until the final."]
    rules = scope.rules(group)
    if rules.has_fixtures:
        buttons.append(Button("Crosstable", action("crosstable", event_id, group.id, 0)))
    if rules.bracket(found.group):
        buttons.append(Button("Bracket", action("bracket", event_id, group.id, 0)))
    if group.division:
        buttons.append(Button("All leagues", action("leagues", event_id, group.id)))
    elif group.stage > 1:
        for earlier in (await events.groups(scope.tx, event_id, group.stage - 1))[:1]:
            buttons.append(standings_button(event_id, earlier.id, "Earlier rounds"))
    picture = pictures.standings(scope, found, shown, mine) if shown else None
    return Screen(
        lines or ["Nobody is in it yet."], heading(scope, found.title, "Standings"), buttons, picture=picture
    )


async def crosstable(scope: Scope, group: GroupRow, page: int) -> Screen:
    found = await _visible(scope, group)
    blocks = pictures.crosstables(scope, found)
    if not blocks:
        raise Refusal("Nobody is in this league yet.")
    page, buttons = turn_to(page, len(blocks), "crosstable", scope.event.id, group.id)
    block = blocks[page]
    lines = [
        f"{row}. {name}: "
        + (", ".join(f"{cell} vs #{n}" for n, cell in enumerate(cells, block.first_column) if cell) or "–")
        for row, (name, cells) in enumerate(zip(block.names, block.cells, strict=True), block.first_row)
    ]
    return Screen(
        lines,
        heading(scope, found.title, "Crosstable"),
        [*buttons, standings_button(scope.event.id, group.id)],
        picture=block,
    )


async def bracket(scope: Scope, group: GroupRow, page: int) -> Screen:
    found = await _visible(scope, group)
    pieces = pictures.brackets(scope, found.title, scope.rules(group).bracket(found.group))
    if not pieces:
        raise Refusal("This stage has no bracket.")
    page, buttons = turn_to(page, len(pieces), "bracket", scope.event.id, group.id)
    piece, lines = pieces[page], []
    for title, ties in (*zip(piece.headings, piece.rounds, strict=True), ("Third place", [piece.third])):
        known = [tie for tie in ties if tie and any(tie.names)]
        lines += [bold(title)] if known else []
        for tie in known:
            names = (bold(name) if seat == tie.winner else name or "–" for seat, name in enumerate(tie.names))
            lines.append(" vs ".join(names) + (f" {'–'.join(tie.scores)}" if any(tie.scores) else ""))
    return Screen(
        lines or ["Not reached yet."],
        heading(scope, found.title, "Bracket"),
        [*buttons, standings_button(scope.event.id, group.id)],
        picture=piece,
    )


async def leagues(scope: Scope, group: GroupRow) -> Screen:
    stage = await events.stage(scope.tx, scope.event.id, group.stage)
    season, me = stage.name if stage else "", await scope.me()
    own = (
        [each.name for each in await events.groups_of(scope.tx, me.id) if each.stage == group.stage]
        if me
        else []
    )
    picture = pictures.diamond(
        scope, season, await events.groups(scope.tx, scope.event.id, group.stage), "".join(own)
    )
    lines = [some(list(names), 6) for names in picture.divisions]
    lines += [
        "",
        *(f"Your league: {name}." for name in own),
        "For another league, use /standings with its league option.",
    ]
    return Screen(
        lines,
        heading(scope, season, "Leagues"),
        [standings_button(scope.event.id, group.id)],
        picture=picture,
    )
