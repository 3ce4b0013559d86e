"""The standings' columns explained, each with its rule and one player's sum."""

from bot.rendering.screen import Screen, paged
from bot.screens.pieces import heading, standings_button
from engine.messages import Text, bold, joined, render, say, who
from engine.model import Column
from engine.points import Points
from engine.standings.sums import left_out, sum_in_words
from engine.standings.workings import Working
from league.views.standings import Explained

MOST_TERMS = 12


def _column(column: Column, value: Points, working: Working, abbreviated: bool) -> Text:
    title = column.heading
    # A picture has room for the short name alone.
    short = (
        joined("", "(", column.short, ")") if abbreviated and render(column.short) != render(title) else ""
    )
    return joined(
        "\n",
        joined(" ", bold(joined(": ", title, value)), short),
        working.rule,
        "" if column.worded else sum_in_words(working, value),
        left_out(working),
    )


def _marks(view: Explained) -> list[Text]:
    notes: list[Text] = []
    if (row := view.row).record and not row.progress:
        notes.append(
            say("The record, {record}, is wins, draws and losses, forfeits included.", record=row.record)
        )
    if any(each.zone for each in view.standings.table.rows):
        notes.append(say("▲ marks a promotion place, and ▼ a relegation place."))
    return notes


def explained(view: Explained, page: int) -> Screen:
    found, row = view.standings, view.row
    whose = say("The sums are yours.")
    if not view.own:
        whose = say(
            "You are not in this table, so the sums are those of {who}, at its top.", who=who(row.entrant)
        )
    blocks = [joined(" ", say("The first of these that differs decides who is ahead."), whose)]
    for column, value, working in zip(
        found.table.columns, row.values, view.explanation.workings, strict=True
    ):
        blocks.append(_column(column, value, working.abridged(MOST_TERMS), not row.progress))
    blocks.append(joined("\n", *view.notes, *_marks(view)))
    target = found.event.id, found.group_id
    screen = paged(
        heading(found.event, found.title, say("How it is counted")), blocks, page, "columns", *target
    )
    screen.lines = [joined("\n\n", *screen.lines)]
    screen.buttons.append(standings_button(*target))
    return screen
