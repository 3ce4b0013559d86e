"""Standings, and the other views of a group: its crosstable, its boards and the diamond."""

from collections.abc import Sequence
from itertools import pairwise

from bot.rendering.screen import MOST_BUTTONS, Button, Menu, Screen, action, turn_to
from bot.screens.pieces import heading, standings_button
from engine.diagrams import Crosstable, Tree
from engine.errors import Refusal
from engine.messages import Text, bold, joined, literal, plural, say, sentences, some, who
from engine.model import Column, Row, Standings
from engine.points import Points
from engine.ratings import PROVISIONAL
from engine.text import NO_BREAK
from league.views.board_tables import BoardTable
from league.views.paging import MY_PAGE, page_count
from league.views.standings import Leagues, SignedUp, StandingsView, Viewed
from pictures import from_views, phone

ROWS_PER_PAGE = phone.STANDINGS_ROWS
MARKS = {"up": "▲", "down": "▼", "": ""}
_SINGULAR: dict[Text, Text] = {say("Pts"): say("Pt")}


def figure(value: Points, column: Column) -> Text:
    if column.label:
        return joined(NO_BREAK, column.label, value)
    return joined(
        NO_BREAK, value, _SINGULAR.get(column.short, column.short) if 0 < value <= 1 else column.short
    )


def _parting(table: Standings, row: Row) -> list[int]:
    """The columns after the first that part the row from the one above it, and from the one below."""
    at = next(index for index, each in enumerate(table.rows) if each.entrant == row.entrant)
    deciding = set()
    for above, below in pairwise(table.rows[max(at - 1, 0) : at + 2]):
        pairs = enumerate(zip(above.values, below.values, strict=True))
        column = next((index for index, (a, b) in pairs if a != b), 0)
        # The disqualified come last whatever their figures.
        if column and above.values[column] > below.values[column] and not table.columns[column].worded:
            deciding.add(column)
    return sorted(deciding)


def row_line(table: Standings, row: Row, *, brief: bool = False, note: Text = "") -> Text:
    name = joined(" ", f"{row.rank}.", who(row.entrant), MARKS[row.zone], note)
    # At tables there is no record, and the second column tells as much as the first.
    always = [1] if table.columns[1:] and not (row.record or row.progress or table.columns[1].worded) else []
    fixed = [n for n, column in enumerate(table.columns) if n and column.always]
    parting = [
        figure(row.values[n], table.columns[n]) for n in sorted({*always, *fixed, *_parting(table, row)})
    ]
    if row.progress:
        return joined(" · ", name, row.progress, *([] if brief else parting))
    details = [row.record or joined("", *parting[:1])] if brief else [row.record, *parting]
    details += [figure(row.values[n], table.columns[n]) for n in fixed if brief and row.record]
    return joined(" · ", name, bold(figure(row.values[0], table.columns[0]), "?" * row.unsure), *details)


def exits(found: StandingsView, rows: Sequence[Row]) -> dict[int, Text]:
    """A note for whoever is no longer playing, unless their row says so."""
    worded = {row.entrant for row in rows if row.progress}
    return {
        each.id: say("(disqualified)") if each.disqualified else say("(out)")
        for each in found.group.entrants
        if not each.active and each.id not in worded
    }


def _signed_up(view: SignedUp, page: int) -> Screen:
    page, buttons = turn_to(page, page_count(len(view.entrants), 40), "standings", view.event.id, 0)
    size = plural("{n} player signed up.", "{n} players signed up.", len(view.entrants))
    names = joined(", ", *map(who, view.entrants[page * 40 : (page + 1) * 40]))
    buttons += [Button(say("All teams"), action("teams", view.event.id, 0))] if view.event.teams else []
    return Screen([sentences(say("Nothing has been played yet."), size), names], heading(view.event), buttons)


def _elsewhere(view: Viewed) -> list[Button]:
    """To the group's diagram, and to the other leagues and stages."""
    found, buttons = view.standings, []
    event_id, target = found.event.id, (found.event.id, found.group_id)
    match found.rules.diagram(found.group):
        case Crosstable():
            buttons.append(Button(say("Crosstable"), action("crosstable", *target, MY_PAGE)))
        case Tree():
            buttons.append(Button(say("Bracket"), action("bracket", *target, MY_PAGE)))
    buttons += [Button(say("Boards"), action("boards", *target, 0, MY_PAGE))] if found.rules.boards else []
    buttons += [Button(say("All leagues"), action("leagues", *target))] if found.group.division else []
    buttons += [Button(say("All groups"), action("leagues", *target))] if found.one_of_groups else []
    for stage, unnamed in ((view.earlier, say("Earlier rounds")), (view.later, say("Later rounds"))):
        buttons += [standings_button(event_id, stage.group_id, stage.name or unnamed)] if stage else []
    return buttons


def table(view: Viewed | SignedUp, page: int = MY_PAGE) -> Screen:
    if isinstance(view, SignedUp):
        return _signed_up(view, page)
    found, rows = view.standings, view.standings.table.rows
    target = found.event.id, found.group_id
    if page == MY_PAGE:
        page = next((index for index, row in enumerate(rows) if row.entrant == view.me), 0) // ROWS_PER_PAGE
    page, buttons = turn_to(page, page_count(len(rows), ROWS_PER_PAGE), "standings", *target)
    shown = rows[page * ROWS_PER_PAGE : (page + 1) * ROWS_PER_PAGE]
    notes = {view.me or 0: say("(you)")} | exits(found, shown)
    lines = [row_line(found.table, row, note=notes.get(row.entrant, "")) for row in shown]
    lines += ["", found.about_zones] if any(row.zone for row in rows) else []
    lines += ["", PROVISIONAL] if any(row.unsure for row in shown) else []
    lines += ["", found.onward] if found.onward else []
    lines += ["", say("Only staff can see this until the final.")] if found.hidden else []
    explain = [Button(say("How it is counted"), action("columns", *target, 0))] if rows else []
    buttons = [*explain, *buttons, *_elsewhere(view)]
    title = heading(found.event, found.title, say("Standings"))
    picture = from_views.standings(found, shown, view.me)
    nobody = say("Nobody is in it yet.") if found.event.has_rounds else say("Nobody is on the list.")
    return Screen(lines or [nobody], title, buttons, picture=picture if shown else None)


def crosstable(view: Viewed | SignedUp, page: int) -> Screen:
    found, me = (view.standings, view.me) if isinstance(view, Viewed) else (None, None)
    if not found or not isinstance(diagram := found.rules.diagram(found.group), Crosstable):
        raise Refusal("This stage has no crosstable.")
    blocks, target = from_views.crosstables(found, diagram, me), (found.event.id, found.group_id)
    if page == MY_PAGE:
        page = next((index for index, block in enumerate(blocks) if block.marked >= 0), 0)
    page, buttons = turn_to(page, len(blocks), "crosstable", *target)
    block, lines = blocks[page], []
    for row, (name, cells) in enumerate(zip(block.names, block.cells, strict=True), block.first_row):
        made = (
            say("{made} vs #{n}", made=cell, n=n) for n, cell in enumerate(cells, block.first_column) if cell
        )
        you = say("(you)") if row - block.first_row == block.marked else ""
        lines.append(joined(": ", joined(" ", literal(f"{row}. {name}"), you), joined(", ", *made) or "–"))
    if from_views.adds_up_legs(diagram):
        lines += ["", say("Where a pair has met more than twice, their results are added up.")]
    title = heading(found.event, found.title, say("Crosstable"))
    return Screen(lines, title, [*buttons, standings_button(*target)], picture=block)


def board_table(view: BoardTable, page: int) -> Screen:
    event, rows = view.event, view.rows
    if page == MY_PAGE:
        page = next((index for index, row in enumerate(rows) if row.person == view.me), 0) // ROWS_PER_PAGE
    page, buttons = turn_to(
        page, page_count(len(rows), ROWS_PER_PAGE), "boards", event.id, view.group_id, view.board
    )
    lines = [
        joined(
            " · ",
            joined(" ", f"{row.rank}.", who(row.person), say("(you)") if row.person == view.me else ""),
            who(row.team),
            bold(say("{points} of {games}", points=row.points, games=row.games)),
            row.record,
        )
        for row in rows[page * ROWS_PER_PAGE : (page + 1) * ROWS_PER_PAGE]
    ]
    rule = say("By points on this board, then by the fewest games. A forfeit counts as a game.")
    others = [(say("Board {n}", n=n), str(n)) for n in range(1, view.boards + 1) if n != view.board]
    return Screen(
        [*lines, "", rule] if lines else [say("No game on this board has a result yet.")],
        heading(event, view.title, say("Board {n}", n=view.board)),
        [*buttons, standings_button(event.id, view.group_id)],
        Menu(action("boards", event.id, view.group_id), say("Another board"), others) if others else None,
    )


def _groups(view: Leagues) -> Screen:
    named = list(zip(view.groups, view.divisions[0], strict=True))
    lines: list[Text] = [say("You are in {group}.", group=view.mine)] if view.mine else []
    lines.append(say("Choose a group, or use /standings with its league option."))
    buttons = [standings_button(view.event.id, group, name) for group, name in named[:MOST_BUTTONS]]
    return Screen(lines, heading(view.event, say("Groups")), buttons)


def leagues(view: Leagues, group_id: int) -> Screen:
    if view.groups:
        return _groups(view)
    lines = [*(some(names, 6) for names in view.divisions), ""]
    lines += [say("Your league: {name}.", name=view.mine)] if view.mine else []
    lines.append(say("For another league, use /standings with its league option."))
    title = heading(view.event, view.season, say("Leagues"))
    return Screen(lines, title, [standings_button(view.event.id, group_id)], picture=from_views.diamond(view))
