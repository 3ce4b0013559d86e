"""A match's own posts: the live one, the first of its thread, and its line in the feed of results."""

from bot.rendering.screen import Button, Screen
from bot.screens import matches
from bot.screens.pieces import call_buttons, here_button
from engine.formats.base import players
from engine.messages import ENTRANT, Text, bold, joined, render, say, when, who, with_colon
from league.views.matches import MatchView
from league.views.posts import AboutMatch, PostView


def screen_for(post: PostView, view: AboutMatch) -> Screen:
    match = view.match
    if match.result or match.kind != "game":
        lines = matches.status_lines(match) or [joined(": ", match.name, match.line_up)]
        return Screen([*lines, *matches.how_it_went(match)])
    if post.kind == "dispute":
        lines = [
            bold(joined(" · ", post.event.name, say("For staff"))),
            *matches.status_lines(match, advice=False),
        ]
        return Screen(lines, buttons=[matches.settle_button(match, say("Settle"))], calls_staff=True)
    screen = _opening(post, match) if post.kind == "match" else _live(post, view)
    screen.mentions = post.mentions
    screen.buttons += call_buttons(post.event, match.id) if screen.buttons and match.state == "open" else []
    return screen


def _line_up(match: MatchView) -> Text:
    return joined(" ", bold(with_colon(match.name)), matches.line_up(match))


def _opening(post: PostView, match: MatchView) -> Screen:
    if post.closes_thread:
        return Screen([say("{match}: this thread is no longer in use.", match=match.name)])
    lines = [_line_up(match), *matches.board_lines(match)]
    lines += [say("Deadline: {when}.", when=when(match.deadline))] if match.deadline else []
    lines += [say("You play {when}.", when=when(match.agreed_at))] if match.agreed_at else []
    buttons = [*_here(match), matches.report_button(match.event_id, match.id), matches.time_button(match)]
    return Screen([*lines, *matches.show_up_lines(match)], buttons=buttons)


def _live(post: PostView, view: AboutMatch) -> Screen:
    """Its news, if it has any, and then whatever the match waits for."""
    match, news = view.match, [post.text] if post.text else []
    report = matches.report_button(match.event_id, match.id)
    if match.choice:
        choice = matches.seat_choice(match)
        return Screen([*news, *choice.lines], buttons=choice.buttons)
    if match.disputed_by:
        lines = [*news, *matches.status_lines(match)]
        buttons = [report, matches.settle_button(match, say("Settle (judges)") if post.judge_role_id else "")]
        return Screen(
            lines, buttons=buttons, calls_staff=view.calls_staff and post.kind == "report", calls_judges=True
        )
    times = matches.offers(match)
    lines, buttons = [*news, *matches.status_lines(match), *times.lines], [*times.buttons]
    buttons += [matches.time_button(match, say("Another time"))] if times.lines else []
    buttons += [report] if times.lines and not match.reports else []
    if match.reports:
        buttons[:0] = matches.answer_buttons(match)
    elif post.kind == "choice":
        lines += [
            say("The final is seated, and {who} is drawn to go first.", who=who(match.seats[0])),
            match.line_up,
        ]
    elif not times.lines and not {*map(str, match.seats)} <= {*ENTRANT.findall(render(post.text))}:
        lines.append(_line_up(match))
    elif match.form.length:
        lines.append(joined("", match.form.length, "."))
    lines += matches.board_lines(match)
    buttons = [*_here(match), *(buttons or [report, matches.time_button(match)])]
    return Screen([*lines, *matches.show_up_lines(match)], buttons=buttons, beside=times.beside)


def _here(match: MatchView) -> list[Button]:
    return [here_button(match.event_id)] if any(each.awaited for each in (match, *match.boards)) else []


def thread_title(post: PostView) -> Screen | None:
    """None if the match no longer needs a thread."""
    if not isinstance(post.subject, AboutMatch) or (match := post.subject.match).state != "open":
        return None
    name = joined(", ", match.name, match.place or players(match.seats))
    title = nameless_title(post) if post.nameless else joined(" · ", name, post.event.name)
    return Screen([], title, mentions=match.seats)


def nameless_title(post: PostView) -> Text:
    if not isinstance(post.subject, AboutMatch):
        return post.event.name
    return joined(" · ", joined(", ", post.subject.match.name, post.subject.match.place), post.event.name)
