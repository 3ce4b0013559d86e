"""Standings, and the other views of a group: crosstable, bracket and diamond."""

from bot.screen import NO_BREAK, Button, Screen, action, turn_to
from bot.screens.pieces import heading, standings_button
from engine.diagrams import Crosstable, Tree
from engine.errors import Refusal
from engine.messages import Text, bold, joined, literal, plural, say, sentences, some, who
from engine.model import Column, Row, Standings
from engine.points import Points
from league.views.rounds import MY_PAGE
from league.views.standings import Leagues, SignedUp, Viewed
from pictures import from_views

ROWS_PER_PAGE = 16
MARKS = {"up": "▲", "down": "▼", "": ""}
_SINGULAR: dict[Text, Text] = {say("Pts"): say("Pt"), say("Wins"): say("Win"), say("Rds"): say("Rd")}


def figure(value: Points, column: Column) -> Text:
    return joined(
        NO_BREAK, value, _SINGULAR.get(column.short, column.short) if 0 < value <= 1 else column.short
    )


def row_line(table: Standings, row: Row, *, brief: bool = False, note: Text = "") -> Text:
    first, *rest = map(figure, row.values, table.columns)
    details = [row.record or joined("", *rest[:1])] if brief else [*rest, row.record][:6]
    return joined(
        " · ", joined(" ", f"{row.rank}.", who(row.entrant), MARKS[row.zone], note), bold(first), *details
    )


def _signed_up(view: SignedUp, page: int) -> Screen:
    page, buttons = turn_to(page, -(-len(view.entrants) // 40) or 1, "standings", view.event.id, 0)
    size = plural("{n} player signed up.", "{n} players signed up.", len(view.entrants))
    names = joined(", ", *map(who, view.entrants[page * 40 : (page + 1) * 40]))
    return Screen([sentences(say("Nothing has been played yet."), size), names], heading(view.event), buttons)


def table(view: Viewed | SignedUp, page: int = MY_PAGE) -> Screen:
    if isinstance(view, SignedUp):
        return _signed_up(view, page)
    found, rows = view.standings, view.standings.table.rows
    target = found.event.id, found.group_id
    if page == MY_PAGE:
        page = next((index for index, row in enumerate(rows) if row.entrant == view.me), 0) // ROWS_PER_PAGE
    page, buttons = turn_to(page, -(-len(rows) // ROWS_PER_PAGE) or 1, "standings", *target)
    shown, notes = rows[page * ROWS_PER_PAGE : (page + 1) * ROWS_PER_PAGE], {view.me: say("(you)")}
    notes |= {
        e.id: say("(disqualified)") if e.disqualified else say("(out)")
        for e in found.group.entrants
        if not e.active
    }
    lines = [row_line(found.table, row, note=notes.get(row.entrant, "")) for row in shown]
    lines += (
        ["", say("▲ promotion and ▼ relegation, as things stand.")] if any(row.zone for row in rows) else []
    )
    lines += ["", say("Only staff can see this until the final.")] if found.hidden else []
    match found.rules.diagram(found.group):
        case Crosstable():
            buttons.append(Button(say("Crosstable"), action("crosstable", *target, 0)))
        case Tree():
            buttons.append(Button(say("Bracket"), action("bracket", *target, 0)))
    buttons += [Button(say("All leagues"), action("leagues", *target))] if found.group.division else []
    buttons += [standings_button(found.event.id, view.earlier, say("Earlier rounds"))] if view.earlier else []
    title = heading(found.event, found.title, say("Standings"))
    picture = from_views.standings(found, shown, view.me)
    return Screen(lines or [say("Nobody is in it yet.")], title, buttons, picture=picture if shown else None)


def crosstable(view: Viewed | SignedUp, page: int) -> Screen:
    found = view.standings if isinstance(view, Viewed) else None
    if not found or not isinstance(diagram := found.rules.diagram(found.group), Crosstable):
        raise Refusal("This stage has no crosstable.")
    blocks, target = from_views.crosstables(found, diagram), (found.event.id, found.group_id)
    page, buttons = turn_to(page, len(blocks), "crosstable", *target)
    block, lines = blocks[page], []
    for row, (name, cells) in enumerate(zip(block.names, block.cells, strict=True), block.first_row):
        made = (
            say("{made} vs #{n}", made=cell, n=n) for n, cell in enumerate(cells, block.first_column) if cell
        )
        lines.append(joined(": ", literal(f"{row}. {name}"), joined(", ", *made) or "–"))
    title = heading(found.event, found.title, say("Crosstable"))
    return Screen(lines, title, [*buttons, standings_button(*target)], picture=block)


def bracket(view: Viewed | SignedUp, page: int) -> Screen:
    found = view.standings if isinstance(view, Viewed) else None
    if not found or not isinstance(diagram := found.rules.diagram(found.group), Tree):
        raise Refusal("This stage has no bracket.")
    pieces = from_views.brackets(found.event.name, found.title, diagram)
    target = (found.event.id, found.group_id)
    page, buttons = turn_to(page, len(pieces), "bracket", *target)
    piece, lines = pieces[page], list[Text]()
    for name, known in piece.known():
        lines += [bold(name)] if known else []
        for tie in known:
            a, b = (
                bold(literal(each)) if n == tie.winner else literal(each or "–")
                for n, each in enumerate(tie.names)
            )
            lines.append(joined(" ", say("{a} vs {b}", a=a, b=b), joined("–", *tie.scores)))
    title = heading(found.event, found.title, say("Bracket"))
    return Screen(
        lines or [say("Not reached yet.")], title, [*buttons, standings_button(*target)], picture=piece
    )


def leagues(view: Leagues, group_id: int) -> Screen:
    lines = [*(some(names, 6) for names in view.divisions), ""]
    lines += [say("Your league: {name}.", name=view.mine)] if view.mine else []
    lines.append(say("For another league, use /standings with its league option."))
    title = heading(view.event, view.season, say("Leagues"))
    return Screen(lines, title, [standings_button(view.event.id, group_id)], picture=from_views.diamond(view))
