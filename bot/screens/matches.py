"""One match: its state in words, and what can be done about it."""

from bot.rendering.screen import Button, Menu, Screen, action
from bot.screens import answers, reporting
from bot.screens.pieces import call_buttons, here_button
from engine.formats.base import players
from engine.limits import MOST_OPTIONS
from engine.messages import Text, bold, channel, joined, listed, say, sentences, user, when, who, with_colon
from league.views.matches import MatchView, OwnMatch
from league.wording import outcome, summary


def status_lines(match: MatchView, *, advice: bool = True) -> list[Text]:
    """Where a match's result stands."""
    if match.result:
        return [joined(" ", joined(": ", match.name, summary(match.match)), "✓")]
    said = [(who(each.by), outcome(match.seats, each.result)) for each in match.reports[:4]]
    if match.disputed_by:
        disputed = bold(say("disputed"))
        return [
            say(
                "{match}, {who}, is {disputed}.",
                match=match.name,
                who=players(match.seats),
                disputed=disputed,
            ),
            *(say("{who} reports: {said}.", who=by, said=result) for by, result in said),
            *([say("Staff will settle it, unless you report the same.")] if advice else []),
        ]
    if said and match.confirm_at:
        by, result = said[0]
        reported = say("{who} reports {match}: {said}.", who=by, match=match.name_within, said=bold(result))
        if not any(match.reports[0].result.places):
            reported = say(
                "{who} reports that {match}, {players}, was {unplayed}.",
                who=by,
                match=match.name_within,
                players=players(match.seats),
                unplayed=bold(say("not played")),
            )
        return [
            reported,
            say("Unless it is disputed, it stands {when}.", when=when(match.confirm_at)),
        ]
    return []


def line_up(match: MatchView) -> Text:
    return joined(" · ", match.line_up, match.form.length)


def state_of(match: MatchView) -> Text:
    """Of one without a result."""
    if any(match.so_far):
        return say("({score} so far)", score=joined("–", *match.so_far))
    return say("(disputed)") if match.disputed_by else say("(reported)") if match.reports else ""


def board_lines(match: MatchView) -> list[Text]:
    """One for each board."""
    return [_board_line(board, is_play_off=board.board > match.form.boards) for board in match.boards]


def how_it_went(match: MatchView) -> list[Text]:
    """The boards of a match that is over, and the tie-break if one decided it."""
    return [*board_lines(match), *filter(None, [match.parted_by])]


def _board_line(board: MatchView, *, is_play_off: bool) -> Text:
    agreed = when(board.agreed_at, "f") if board.agreed_at and not board.reports else ""
    what = summary(board.match) if board.result else joined(" ", board.line_up, state_of(board), agreed)
    return joined(": ", say("Play-off") if is_play_off else say("Board {n}", n=board.board), what)


def show_up_lines(match: MatchView) -> list[Text]:
    if not (match.awaited and match.show_up_at):
        return []
    ask = say(
        "{who}: press I'm here {when} at the latest, or you can lose by forfeit.",
        who=listed(map(who, match.awaited)),
        when=when(match.show_up_at, "R"),
    )
    return [sentences(say("{who} is here.", who=who(match.here[0])) if match.here else "", ask)]


def answer_buttons(match: MatchView) -> list[Button]:
    target = (match.event_id, match.id, match.version)
    return [
        Button(say("Confirm"), action("confirm", *target), "success"),
        Button(say("Dispute"), action("dispute", *target), "danger"),
    ]


def report_button(event_id: int, match_id: int, label: Text = "") -> Button:
    return Button(label or say("Report"), action("form", event_id, match_id), "primary")


def time_button(match: MatchView, label: Text = "") -> Button:
    return Button(label or say("Propose a time"), action("time", match.event_id, match.id))


def settle_button(match: MatchView, label: Text = "") -> Button:
    return Button(label or say("Settle (staff)"), action("settle", match.event_id, match.id))


def menu_of(name: str, matches: list[MatchView], placeholder: Text) -> Menu:
    options = [
        (joined(": ", match.name, players(match.seats)), str(match.id)) for match in matches[:MOST_OPTIONS]
    ]
    return Menu(action(name, matches[0].event_id), placeholder, options)


def offers(match: MatchView, *, answerable: bool = True) -> Screen:
    """The times that are proposed, each with its button."""
    if not match.offers or not match.proposed_by:
        return Screen([])
    by, name = who(match.proposed_by), match.name_within
    accept = [
        Button(say("Accept"), action("accept", match.event_id, match.id, int(each.timestamp())), "success")
        for each in (match.offers if answerable else ())
    ]
    if len(match.offers) == 1:
        text = say("{who} proposes {when} for {match}.", who=by, when=when(match.offers[0]), match=name)
        return Screen([text], buttons=accept)
    times: list[Text] = [when(each) for each in match.offers]
    head = say("{who} proposes one of these times for {match}:", who=by, match=name)
    return Screen([head, *times], beside=dict(zip(times, accept, strict=False)))


def seat_choice(match: MatchView, *, answerable: bool = True) -> Screen:
    if not match.choice:
        return Screen([])
    chooser, target = who(match.choice.entrant), (match.event_id, match.id, match.version)
    if not answerable:
        return Screen([say("It is {who}'s turn to choose a seat.", who=chooser)])
    buttons = [
        Button(label, action("seat", *target, n), "primary") for n, label in enumerate(match.choice.options)
    ]
    return Screen([say("{who}, choose your seat in the final.", who=chooser)], buttons=buttons)


def own(view: OwnMatch) -> Screen:
    screen = _own(view)
    screen.lines += [say("Your voice room: {room}", room=channel(view.room_id))] if view.room_id else []
    screen.lines += answers.in_brief(view.answers)
    if view.judge_id:
        screen.lines.append(say("{judge} has taken the call to your match.", judge=user(view.judge_id)))
    elif view.called:
        screen.lines.append(say("A judge has been called."))
    elif view.match.state == "open":
        screen.buttons += call_buttons(view.event, view.match.id)
    return screen


def _own(view: OwnMatch) -> Screen:
    """What they have to do next is the first button."""
    match = view.match
    where = "" if match.state == "done" else match.label or match.place
    name = bold(with_colon(joined(", ", *dict.fromkeys((match.name, where)))))
    if match.kind != "game" or match.result:
        return Screen([joined(" ", name, summary(match.match)), *how_it_went(match)])
    if match.form.boards:
        head = joined(" ", name, match.line_up, state_of(match))
        thread = say("Your thread: {thread}", thread=channel(view.thread_id)) if view.thread_id else ""
        return Screen([head, *filter(None, (view.role, thread)), *board_lines(match)])
    lines = [joined(" ", name, line_up(match)), *filter(None, [view.role])]
    if not view.event.live:
        return Screen([*lines, say("It has no result.")])
    lines += view.line_ups
    if view.thread_id and not match.board:
        lines.append(say("Your thread: {thread}", thread=channel(view.thread_id)))
    if view.deadline and view.overdue:
        lines.append(say("The deadline has passed, and the result is still needed."))
    elif view.deadline:
        lines.append(
            say("Deadline: {when}, {left}.", when=when(view.deadline), left=when(view.deadline, "R"))
        )
    lines += [say("Time is called {when}.", when=when(match.timer_at, "R"))] if match.timer_at else []
    if view.left_to_others and not match.choice:
        agreed = [say("You play {when}.", when=when(match.agreed_at))] if match.agreed_at else []
        lines += [*(status_lines(match) or agreed), *show_up_lines(match), view.left_to_others]
        return Screen(lines, buttons=[here_button(match.event_id)] if view.me in match.awaited else [])
    if match.choice:
        choice = seat_choice(match, answerable=match.choice.entrant == view.me)
        return Screen([*lines, *choice.lines], buttons=[*choice.buttons, time_button(match)])
    times = offers(match, answerable=match.proposed_by != view.me) if view.can_arrange else Screen([])
    arrange = [time_button(match)] if view.can_arrange and not view.overdue else []
    if match.reports:
        lines, buttons = [*lines, *status_lines(match)], [*_answers(view), *times.buttons, *arrange]
    else:
        lines += [say("You play {when}.", when=when(match.agreed_at))] if match.agreed_at else []
        lines += [*filter(None, [view.absence]), *show_up_lines(match)]
        buttons = [
            *([here_button(match.event_id)] if view.me in match.awaited else []),
            *times.buttons,
            report_button(match.event_id, match.id),
            *arrange,
            *reporting.no_show_button(view),
        ]
    return Screen([*lines, *times.lines], buttons=buttons, beside=times.beside)


def _answers(view: OwnMatch) -> list[Button]:
    match = view.match
    withdraw = Button(say("Withdraw"), action("withdraw", match.event_id, match.id, match.version))
    if any(report.by == view.me for report in match.reports):
        return [report_button(match.event_id, match.id, say("Report again")), withdraw]
    if match.disputed_by:
        return [
            report_button(match.event_id, match.id),
            *([withdraw] if match.disputed_by == view.me else []),
        ]
    return answer_buttons(match)
