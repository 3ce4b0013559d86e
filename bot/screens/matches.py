"""One match: its state in words, and what can be done about it."""

from bot.screen import Button, Menu, Screen, action
from bot.screens import forms
from engine.formats.base import players
from engine.messages import Text, bold, channel, joined, say, when, who
from league.views.matches import MatchView, OwnMatch
from league.wording import in_round, outcome, summary


def status_lines(match: MatchView, *, advice: bool = True) -> list[Text]:
    """Where a match's result stands."""
    if match.result:
        return [joined(" ", in_round(match.round, summary(match.match)), "✓")]
    said = [(who(each.by), outcome(match.seats, each.result)) for each in match.reports[:4]]
    if match.disputed_by:
        return [
            say(
                "Round {n}, {who}, is {disputed}.",
                n=match.round,
                who=players(match.seats),
                disputed=bold(say("disputed")),
            ),
            *(say("{who} reports: {said}.", who=by, said=result) for by, result in said),
            *([say("Staff will settle it with /result set, unless you report the same.")] if advice else []),
        ]
    if said and match.confirm_at:
        return [
            say("{who} reports round {n}: {said}.", who=said[0][0], n=match.round, said=bold(said[0][1])),
            say("Unless it is disputed, it stands {when}.", when=when(match.confirm_at)),
        ]
    return []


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


def accept_button(match: MatchView) -> Button:
    assert match.proposed_at is not None
    return Button(
        say("Accept"),
        action("accept", match.event_id, match.id, int(match.proposed_at.timestamp())),
        "success",
    )


def menu_of(name: str, matches: list[MatchView], placeholder: Text) -> Menu:
    options = [(in_round(match.round, players(match.seats)), str(match.id)) for match in matches[:25]]
    return Menu(action(name, matches[0].event_id), placeholder, options)


def own(view: OwnMatch) -> Screen:
    match = view.match
    name = bold(
        joined(
            ", ", say("Round {n}", n=match.round), "" if match.state == "done" else match.label or match.place
        ),
        ":",
    )
    if match.kind != "game" or match.result:
        return Screen([joined(" ", name, summary(match.match))])
    lines = [joined(" ", name, match.line_up), *filter(None, [view.role])]
    lines += [say("Your thread: {thread}", thread=channel(view.thread_id))] if view.thread_id else []
    if view.deadline:
        lines.append(
            say("Deadline: {when}, {left}.", when=when(view.deadline), left=when(view.deadline, "R"))
        )
    if not view.event.live:
        return Screen(lines)
    lines += [say("Time is called {when}.", when=when(match.timer_at, "R"))] if match.timer_at else []
    if match.reports:
        lines, buttons = [*lines, *status_lines(match)], answer_buttons(match)
        if view.me in (match.disputed_by, *(each.by for each in match.reports)):
            withdraw = Button(say("Withdraw"), action("withdraw", match.event_id, match.id, match.version))
            buttons = [report_button(match.event_id, match.id, say("Report again")), withdraw]
        elif match.disputed_by:
            buttons = [report_button(match.event_id, match.id)]
        if not view.can_arrange:
            return Screen(lines, buttons=buttons)
    else:
        lines += [say("You play {when}.", when=when(match.agreed_at))] if match.agreed_at else []
        lines += filter(None, [view.absence])
        buttons = [report_button(match.event_id, match.id)]
    if match.proposed_at and match.proposed_by:
        lines.append(say("{who} proposes {when}.", who=who(match.proposed_by), when=when(match.proposed_at)))
        buttons += [accept_button(match)] if match.proposed_by != view.me else []
    return Screen(
        lines, buttons=[*buttons, time_button(match), *([] if match.reports else forms.no_show_button(view))]
    )
