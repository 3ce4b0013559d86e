"""The standings' columns explained, each with its rule and one player's sum."""

from collections.abc import Sequence

from bot.screen import NO_BREAK, Screen, paged
from bot.screens.pieces import heading, standings_button
from engine.formats.explaining import Term, Working
from engine.messages import Text, bold, joined, render, say, who
from engine.model import Column, Row
from engine.points import Points
from league.views.standings import Explained

MOST_TERMS = 12


def _term(value: Points, source: Text) -> Text:
    return joined(NO_BREAK, value, joined("", "(", source, ")"))


def _signed(term: Term) -> Text:
    return joined(NO_BREAK, "−" if term.value < 0 else "+", _term(max(term.value, -term.value), term.source))


def _added(terms: Sequence[Term]) -> Text:
    first, *rest = terms
    return joined(" ", _term(*first), *map(_signed, rest))


def _sum(working: Working, value: Points) -> Text:
    if not working.terms:
        return ""
    if working.afterwards:
        return say(
            "{terms}, divided by {n}, {added} = {value}",
            terms=_added(working.terms),
            n=working.divisor,
            added=_signed(Term(working.afterwards, say("from staff"))),
            value=value,
        )
    if working.divisor > 1:
        return say(
            "{terms}, divided by {n} = {value}", terms=_added(working.terms), n=working.divisor, value=value
        )
    return joined(f" ={NO_BREAK}", _added(working.terms), value)


def _column(column: Column, value: Points, working: Working, abbreviated: bool) -> Text:
    left_out = joined(", ", *(_term(*term) for term in working.left_out))
    title = column.heading
    # A picture has room for the short name alone.
    short = (
        joined("", "(", column.short, ")") if abbreviated and render(column.short) != render(title) else ""
    )
    return joined(
        "\n",
        joined(" ", bold(joined(": ", title, value)), short),
        working.rule,
        "" if column.worded else _sum(working, value),
        say("Left out: {terms}.", terms=left_out) if working.left_out else "",
    )


def _notes(view: Explained, row: Row) -> list[Text]:
    found, notes = view.standings, list(view.explanation.notes)
    last = say("Players who are level in all of these are parted by {what}.", what=found.table.last_resort)
    notes.append(view.explanation.last_resort or last)
    if any(entrant.disqualified for entrant in found.group.entrants):
        notes.append(say("The disqualified come last."))
    if row.record and not row.progress:
        notes.append(
            say("The record, {record}, is wins, draws and losses, forfeits included.", record=row.record)
        )
    if any(each.zone for each in found.table.rows):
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
    blocks.append(joined("\n", *_notes(view, row)))
    target = found.event.id, found.group_id
    screen = paged(
        heading(found.event, found.title, say("How it is counted")), blocks, page, "columns", *target
    )
    screen.lines = [joined("\n\n", *screen.lines)]
    screen.buttons.append(standings_button(*target))
    return screen
