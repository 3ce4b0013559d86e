"""A round: as it is posted, as `/pairings` shows it, and as a draft."""

from datetime import datetime
from itertools import zip_longest

from bot.rendering.screen import MOST_BESIDE, Button, Screen, action, numbered, paged, turn_to
from bot.screens import matches
from bot.screens.pieces import call_buttons, heading, here_button, me_button, standings_button
from bot.screens.standings import MARKS, row_line
from engine.diagrams import Seating, Tree
from engine.messages import Text, bold, joined, listed, plural, say, some, when, who, with_colon
from engine.model import GroupLayout, Layout
from league.views.event import EventView
from league.views.matches import MatchView
from league.views.paging import MY_PAGE
from league.views.rounds import RoundView
from league.views.staff.previews import Draft
from league.wording import summary
from pictures import from_views
from pictures.specs import Picture

_MOST_NAMED = 4
_WITHOUT_GAME = {"bye": say("Bye"), "half-bye": say("Half-point bye"), "absent": say("Not playing")}


def _own_time(view: RoundView, match: MatchView) -> Text:
    """For a match that does not end with the rest of its round."""
    if match.state != "open" or not view.event.live:
        return ""
    if match.extended and match.deadline and match.deadline != view.deadline:
        return say("(until {when})", when=when(match.deadline, "f"))
    return (
        say("(time is called {when})", when=when(match.timer_at, "R"))
        if match.timer_at not in (None, view.timer_at) and match.timer_at
        else ""
    )


def _length(view: RoundView) -> Text:
    """If every match that is still to be played has the same."""
    lengths = {match.form.length for match in _played(view) if match.kind == "game" and not match.result}
    return lengths.pop() if len(lengths) == 1 else ""


def _show_up_at(view: RoundView) -> datetime | None:
    """Likewise."""
    moments = {match.show_up_at for match in _played(view) if match.awaited and view.event.live}
    return moments.pop() if len(moments) == 1 else None


def _awaited(view: RoundView, match: MatchView) -> Text:
    if not (match.awaited and match.show_up_at and view.event.live):
        return ""
    names = listed(map(who, match.awaited))
    if not _show_up_at(view):
        return say("(waiting for {who} until {when})", who=names, when=when(match.show_up_at, "t"))
    return say("(waiting for {who})", who=names) if match.here else ""


def _game_line(view: RoundView, match: MatchView) -> Text:
    state = matches.state_of(match)
    gone = [who(seat) for seat in match.gone]
    out = plural("({who} is out)", "({who} are out)", len(gone), who=listed(gone)) if gone else ""
    line_up = match.line_up if _length(view) else matches.line_up(match)
    text = (
        joined(" ", summary(match.match), "✓")
        if match.result
        else joined(" ", line_up, state, out, _own_time(view, match), _awaited(view, match))
    )
    if match.place:
        return joined("\n", bold(match.label or match.place), text)
    head = bold(with_colon(match.label)) if match.label else bold(match.number, ".")
    boards = (
        joined(
            " ",
            line,
            _own_time(view, board) if board.deadline != match.deadline else "",
            _awaited(view, board),
        )
        for line, board in zip(matches.board_lines(match), match.boards, strict=True)
    )
    return joined("\n", joined(" ", head, bold(text) if match.boards else text), *boards, match.parted_by)


def _played(view: RoundView) -> list[MatchView]:
    """A team match is there by its boards."""
    return [each for match in view.matches for each in match.boards or [match]]


def _lines(view: RoundView) -> list[Text]:
    lines = [
        *filter(None, [joined(" · ", view.legend, _length(view))]),
        *(_game_line(view, match) for match in view.matches if match.kind == "game"),
    ]
    for kind, title in _WITHOUT_GAME.items():
        if names := [who(match.seats[0]) for match in view.matches if match.kind == kind]:
            lines.append(joined(": ", title, some(names, 10)))
    clock: list[Text] = (
        [say("Time is called {when}.", when=when(view.timer_at, "R"))] if view.timer_at else []
    )
    if moment := _show_up_at(view):
        clock.append(
            say("Press I'm here {when} at the latest, or you can lose by forfeit.", when=when(moment, "R"))
        )
    if view.deadline:
        clock.append(joined("", bold(say("Deadline:")), " ", when(view.deadline), ". ", view.policy))
    return [*lines, "", *clock] if clock else lines


def _picture(view: RoundView) -> Picture | None:
    if isinstance(view.diagram, Tree):
        return from_views.round_bracket(view.event.name, view.title, view.diagram, view.number, view.me)
    if isinstance(view.diagram, Seating):
        return from_views.round_tables(view.event.name, view.title, view.diagram, view.me)
    return None


def _reports(view: RoundView, games: list[MatchView]) -> dict[Text, Button]:
    """A Report button for the line of each of these that can be reported."""
    return {
        _game_line(view, match): Button(
            say("Report"), action("report", view.event.id, view.open_id, match.id), "primary"
        )
        for match in games
        if view.open_id and match.state == "open" and not match.choice
    }


def posted(view: RoundView, mentions: tuple[int, ...]) -> Screen:
    event, lines = view.event, _lines(view)
    if table := view.before:
        lines += ["", bold(say("Standings after round {n}", n=view.number - 1))]
        lines += [
            row_line(table, row, brief=True, note=say("(out)") if row.entrant in view.out else "")
            for row in table.rows[: 5 if view.diagram else 8]
        ]
    games = [match for match in view.matches if match.kind == "game"]
    beside = _reports(view, games) if view.few and len(games) <= MOST_BESIDE else {}
    report = Button(say("Report"), action("report", event.id, view.open_id), "primary")
    buttons = [report] if view.open_id and not beside and any(not match.result for match in games) else []
    buttons[:0] = (
        [here_button(event.id)] if view.open_id and any(match.awaited for match in _played(view)) else []
    )
    buttons += [me_button(event.id), standings_button(event.id, view.group_id)]
    buttons += call_buttons(event) if view.open_id else []
    lead = with_colon(
        say("{league}, round {n}", league=view.league, n=view.number) if view.league else view.title
    )
    title = numbered(heading(event, view.title), view.page, view.pages)
    return Screen(lines, title, buttons, lead=lead, mentions=mentions, picture=_picture(view), beside=beside)


def _unreported(rest: list[MatchView]) -> list[Text]:
    if len(rest) > _MOST_NAMED:
        return [say("{n} matches are still to be reported.", n=len(rest))]
    which = listed(match.label or match.place or say("match {n}", n=match.number) for match in rest)
    named = plural(
        "{n} match is still to be reported: {which}.",
        "{n} matches are still to be reported: {which}.",
        len(rest),
        which=which,
    )
    return [named] if rest else []


def pairings(view: RoundView) -> Screen:
    event = view.event
    _, buttons = turn_to(view.page, view.pages, "pairings", event.id, view.group_id, view.number)
    for label, other in ((say("Round before"), view.earlier), (say("Round after"), view.later)):
        buttons += [Button(label, action("pairings", event.id, *other, MY_PAGE))] if other else []
    beside = _reports(view, [match for match in view.matches if view.me in match.seats])
    return Screen(
        [*_lines(view), *_unreported(view.unreported)],
        heading(event, view.title),
        buttons,
        picture=_picture(view),
        beside=beside,
    )


def draft(view: Draft, page: int = 0) -> Screen:
    event, title = view.rounds[0].event, say("Draft of round {n}", n=view.rounds[0].number)
    lines: list[Text] = (
        [bold(say("Rules that this draw breaks")), *view.faults]
        if view.faults
        else [say("This draw breaks no rule.")]
    )
    for each in view.rounds:
        lines += ["", *([bold(each.league)] if view.rounds[1:] else []), *_lines(each)]
    lines += [joined(": ", _WITHOUT_GAME["bye"], some(list(map(who, view.byes)), 10))] if view.byes else []
    lines += ["", say("Change it with /round swap or /round bye.")]
    screen = paged(heading(event, title), lines, page, "draft", event.id, most=30)
    screen.buttons.append(Button(say("Publish"), action("publish", event.id, view.id, view.mark), "success"))
    screen.buttons.append(Button(say("Draw again"), action("redraw", event.id, view.id)))
    return screen


def draw_reports(event: EventView, draws: list[tuple[int, int, tuple[Text, ...]]], page: int = 0) -> Screen:
    lines: list[Text] = []
    for number, seed, report in draws:
        lines += [bold(say("Round {n}, drawn with seed {seed}", n=number, seed=seed)), *report]
    return paged(heading(event, say("Report on the draw")), lines, page, "draw-report", event.id, most=40)


def _seeds(group: GroupLayout) -> list[Text]:
    return [
        joined(" · ", joined(" ", f"{seed}.", who(entrant)), origin)
        for seed, (entrant, origin) in enumerate(zip_longest(group.entrants, group.origins, fillvalue=""), 1)
        if isinstance(entrant, int)
    ]


def layout(event: EventView, planned: Layout, page: int = 0) -> Screen:
    advice = say("Give somebody another seed with /player seed.") if planned.takes_seeds else ""
    moves = dict(planned.moves)
    lines = [
        plural("If it began now: {n} round.", "If it began now: {n} rounds.", planned.rounds),
        *planned.notes,
    ]
    for group in planned.groups:
        if group.seeded:
            lines += ["", bold(say("Seeds")), *_seeds(group)]
            continue
        names = [joined(" ", who(entrant), MARKS[moves.get(entrant, "")]) for entrant in group.entrants]
        names, reserves = names[: group.seats], names[group.seats or len(names) :]
        title = bold(with_colon(group.name or say("Players")))
        lines += [joined(" ", title, joined(", ", *names[n : n + 20])) for n in range(0, len(names) or 1, 20)]
        lines += [say("Reserves, in order: {who}.", who=some(reserves, 5))] if reserves else []
    lines += ["", bold(say("First matches")), *planned.first_matches] if planned.first_matches else []
    if planned.inactive:
        lines.append(say("Left out as inactive: {who}.", who=some(list(map(who, planned.inactive)))))
    lines += [say("Move someone with /player move.")] if event.seasons else []
    lines += ["", advice] if advice else []
    preview = say("Preview of {stage}", stage=planned.name) if planned.name else say("Preview of the start")
    return paged(heading(event, preview), lines, page, "layout", event.id, most=40)
