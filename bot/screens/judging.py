"""Calls for a judge, the judges' own panel, and players' records."""

from collections.abc import Sequence
from dataclasses import replace

from bot.rendering.screen import Button, Field, Menu, Modal, Screen, action
from bot.screens import answers
from bot.screens.matches import menu_of, settle_button, status_lines
from bot.screens.pieces import heading, players_button
from engine.formats.base import players
from engine.limits import MOST_OPTIONS
from engine.messages import Text, bold, channel, joined, plural, say, some, user, when, who, with_colon
from league.views.event import EventView
from league.views.judging import AtTheDesk, Call, Claimed, Desk, Record, Sanction
from league.views.matches import Some

LEVELS = {"caution": say("Caution"), "warning": say("Warning"), "penalty": say("Penalty")}
MORE_MINUTES = 5
_LISTED, _SANCTIONS_SHOWN = 6, 10


def _where(call: Call) -> Text:
    match = call.match
    return joined(", ", match.name, match.place or players(match.seats))


def _state(call: Call) -> Text:
    if call.judge_id:
        return say("{judge} has taken it.", judge=user(call.judge_id))
    return say("Nobody has taken it yet.")


def call_post(event: EventView, call: Call) -> Screen:
    asks = say("{who} called a judge {when}.", who=who(call.by), when=when(call.at, "R"))
    claim = Button(say("Take the call (judges)"), action("claim", event.id, call.id), "primary")
    return Screen(
        [bold(heading(event, _where(call))), joined(" ", asks, _state(call))],
        buttons=[
            replace(claim, label=say("Open it (judges)"), style="secondary") if call.judge_id else claim
        ],
        calls_staff=True,
        calls_judges=True,
    )


def call_lines(calls: Sequence[Call]) -> list[Text]:
    """Those that nobody has taken come first."""
    first = sorted(calls, key=lambda call: bool(call.judge_id))[:_LISTED]
    lines = [joined(" ", joined(", ", _where(each), when(each.at, "R")), "·", _state(each)) for each in first]
    more = [say("…and {n} more.", n=len(calls) - _LISTED)] if calls[_LISTED:] else []
    return [bold(say("Calls for a judge ({n}):", n=len(calls))), *lines, *more] if calls else []


def unsettled_lines(disputed: Some, unreported: Some) -> list[Text]:
    return [
        joined(
            " ",
            bold(with_colon(title, f" ({total})")),
            some([m.place or players(m.seats) for m in rows], _LISTED, total),
        )
        for title, (rows, total) in ((say("Disputed"), disputed), (say("Unreported"), unreported))
        if rows
    ]


def unseated_lines(entrants: Sequence[int]) -> list[Text]:
    text = say(
        "Came after the draw: {who}. /player seat looks for a place.",
        who=some(list(map(who, entrants)), _LISTED),
    )
    return [text] if entrants else []


def desk(view: Desk, *, calls_first: bool = True) -> Screen:
    event, unsettled = view.event, [*view.disputed.first, *view.unreported.first]
    lines = [
        *call_lines(view.calls),
        *unsettled_lines(view.disputed, view.unreported),
        *unseated_lines(view.unseated),
    ]
    buttons = [Button(say("Refresh"), action("desk", event.id, int(calls_first)))]
    menu = menu_of("settle", unsettled, say("Set a result")) if unsettled else None
    if view.calls and (calls_first or not menu):
        options = [
            (_where(each), str(each.id)) for each in sorted(view.calls, key=lambda c: bool(c.judge_id))
        ]
        buttons += [Button(say("Set a result"), action("desk", event.id, 0))] if menu else []
        menu = Menu(action("claim", event.id), say("Take a call"), options[:MOST_OPTIONS])
    elif view.calls:
        buttons.append(Button(say("Take a call"), action("desk", event.id, 1)))
    return Screen(lines or [say("Nothing needs a judge.")], heading(event, say("Judges")), buttons, menu)


def sanction_lines(sanctions: Sequence[Sanction]) -> list[Text]:
    """The latest, if there are many."""
    lines = [
        joined(
            ": ",
            joined(" · ", bold(LEVELS[each.level]), who(each.entrant_id), when(each.at, "f")),
            each.reason,
        )
        for each in sanctions[-_SANCTIONS_SHOWN:]
    ]
    n = len(sanctions) - _SANCTIONS_SHOWN
    return [
        *([plural("{n} earlier one is not shown.", "{n} earlier ones are not shown.", n)] if n > 0 else []),
        *lines,
    ]


def claimed(view: Claimed) -> Screen:
    event, call, match = view.event, view.call, view.call.match
    lines = [
        say("You have the call of {who}.", who=who(call.by)),
        match.line_up,
        *status_lines(match, advice=False),
    ]
    lines += [say("Their voice room: {room}", room=channel(view.room_id))] if view.room_id else []
    lines += [say("Time is called {when}.", when=when(match.timer_at, "R"))] if match.timer_at else []
    lines += ["", *(sanction_lines(view.sanctions) or [say("Nobody here has had a caution or a warning.")])]
    buttons = [
        Button(say("Done"), action("call-done", event.id, call.id), "success"),
        settle_button(match, say("Set the result")),
    ]
    if match.timer_at and not match.deadline and not match.result:
        more = say("{n} more minutes", n=MORE_MINUTES)
        buttons.append(Button(more, action("more-time", event.id, call.id)))
    options: list[tuple[Text, str]] = [(who(each), str(each)) for each in view.people[:MOST_OPTIONS]]
    menu = Menu(action("warn-form", event.id), say("Give a caution or a warning"), options)
    return Screen(lines, heading(event, _where(call)), buttons, menu)


def taken(event_id: int, call_id: int, judge_id: int) -> Screen:
    text = say("{judge} has taken this call.", judge=user(judge_id))
    return Screen([text], buttons=[Button(say("Take it over"), action("claim", event_id, call_id, 1))])


def warn_form(event: EventView, entrant: int) -> Modal:
    levels = [(label, level) for level, label in LEVELS.items() if level != "penalty"]
    fields = [
        Field("level", say("What do you give?"), text="caution", options=levels),
        Field("reason", say("Reason"), say("They see it, and so do judges and staff.")),
    ]
    return Modal(action("warn", event.id, entrant), who(entrant), fields)


def record(view: Record) -> Screen:
    player = view.player
    screen = answers.of_player(player)
    given = [*screen.lines, ""] if player.answers or player.missing else []
    screen.lines = [*given, *(sanction_lines(view.sanctions) or [say("No caution and no warning.")])]
    if view.disqualified:
        screen.lines.insert(0, bold(say("Disqualified.")))
    own = [each for each in view.sanctions if each.entrant_id == player.entrant][-MOST_OPTIONS:]
    options = [(joined(": ", LEVELS[each.level], each.reason), str(each.id)) for each in own]
    screen.menu = (
        Menu(action("unwarn", player.event.id, player.entrant), say("Take one back"), options)
        if own
        else None
    )
    if player.event.live and not player.own:
        screen.buttons.append(
            Button(say("Caution or warn"), action("warn-form", player.event.id, player.entrant))
        )
    return screen


def own_lines(view: AtTheDesk) -> list[Text]:
    """For `/me`."""
    late = (
        [say("You came after the draw. A judge may still find you a seat in this round.")]
        if view.unseated
        else []
    )
    lines = [*late, *answers.still_needed(view.missing), *sanction_lines(view.sanctions)]
    return ["", *lines] if lines else []


def own_buttons(event: EventView, view: AtTheDesk) -> list[Button]:
    mine = Button(
        say("My answers"), action("answers", event.id, 0), "primary" if view.missing else "secondary"
    )
    buttons = [mine] if view.has_questions else []
    return [*buttons, players_button(event.id)] if event.shares_answers else buttons
