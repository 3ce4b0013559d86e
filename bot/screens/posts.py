"""The screen for each kind of post in the outbox."""

from bot.screen import Button, Screen, action
from bot.screens import events, matches, rounds
from bot.screens.pieces import anyway_button, heading, me_button
from engine.formats.base import players
from engine.messages import bold, joined, say, when, who
from league.views.event import Card
from league.views.matches import MatchView
from league.views.posts import AboutMatch, CheckIn, Notice, PostView, StageEnd, StageStart
from league.views.rounds import RoundView


def screen_for(post: PostView) -> Screen | None:
    """None if there is no longer anything to say, and no message to correct."""
    match post.subject:
        case None:
            return (
                Screen([say("{event}: staff withdrew this post.", event=post.event.name)])
                if post.sent
                else None
            )
        case Card():
            screen = events.card(post.subject)
        case CheckIn():
            screen = events.check_in(post, post.subject)
        case StageStart():
            screen = events.stage_start(post, post.subject)
        case StageEnd():
            screen = events.stage_end(post, post.subject)
        case RoundView():
            screen = rounds.posted(post.subject, post.mentions)
        case AboutMatch():
            screen = _about_match(post, post.subject)
        case Notice():
            screen = _notice(post, post.subject)
    # Until the message is known to be there, its first button carries the key by which it can be found.
    if not screen.buttons and not post.sent:
        screen.buttons = [me_button(post.event.id)]
    return screen


def _notice(post: PostView, view: Notice) -> Screen:
    """Plain and not an embed, so that a phone's notification shows the words."""
    event, staff = post.event, post.kind not in ("notice", "reminder", "dm", "lapsed")
    buttons = {
        "notice": [],
        "lapsed": [],
        "held": [Button(say("Panel"), action("panel", event.id)), anyway_button(event.id)],
        "link": [Button(say("Confirm"), action("link", event.id, view.entrant, post.part), "success")],
        "reminder": [Button(say("Report"), action("report", event.id), "primary"), me_button(event.id)],
        "dm": [Button(say("Stop DMs"), action("dms", event.guild_id, 0))],
        "preview": [Button(say("See the leagues"), action("layout", event.id, 0), "primary")],
        "broken": [Button(say("Repair"), action("repair", event.id), "primary")],
    }.get(post.kind, [Button(say("Panel"), action("panel", event.id))])
    if view.undecided:
        buttons = [
            Button(
                say("Allow a rematch"), action("dead-end", event.id, view.undecided, post.part, 1), "primary"
            ),
            Button(say("Finish here"), action("dead-end", event.id, view.undecided, post.part, 0)),
        ]
    title = heading(event, say("For staff") if staff else "")
    mentions = () if post.kind in ("dm", "lapsed") else post.mentions
    return Screen([bold(title), post.text], buttons=buttons, mentions=mentions, calls_staff=staff)


def _about_match(post: PostView, view: AboutMatch) -> Screen:
    match, report = view.match, matches.report_button(post.event.id, view.match.id)
    if post.kind == "choice":
        return _seat_choice(post, view, report)
    screen = Screen(matches.status_lines(match), mentions=post.mentions)
    if match.result:
        screen.mentions = ()
    elif post.kind == "match":
        screen.lines[:0] = [joined(" ", bold(say("Round {n}", n=match.round), ":"), match.line_up)]
        screen.lines += [say("Deadline: {when}.", when=when(match.deadline))] if match.deadline else []
        screen.lines += [say("You play {when}.", when=when(match.agreed_at))] if match.agreed_at else []
        screen.buttons = [report, matches.time_button(match)]
    elif post.kind == "proposal":
        return _proposal(post, match)
    elif match.version != post.part or not match.reports:
        return Screen(
            [say("Round {n}, {who}: this report is out of date.", n=match.round, who=players(match.seats))]
        )
    elif match.disputed_by:
        screen.calls_staff = not view.in_thread
        screen.buttons = [report, Button(say("Settle (staff)"), action("settle", match.event_id, match.id))]
    else:
        screen.buttons = matches.answer_buttons(match)
    return screen


def _proposal(post: PostView, match: MatchView) -> Screen:
    n, names = match.round, players(match.seats)
    if match.version == post.part and match.proposed_at and match.proposed_by:
        text = say(
            "{who} proposes {when} for round {n}.",
            who=who(match.proposed_by),
            when=when(match.proposed_at),
            n=n,
        )
        buttons = [matches.accept_button(match), matches.time_button(match, say("Another time"))]
        return Screen([text], buttons=buttons, mentions=post.mentions)
    if match.agreed_at:
        return Screen(
            [say("Round {n}, {who}: agreed for {when}.", n=n, who=names, when=when(match.agreed_at))]
        )
    return Screen([say("Round {n}, {who}: this proposal is out of date.", n=n, who=names)])


def _seat_choice(post: PostView, view: AboutMatch, report: Button) -> Screen:
    match, choice = view.match, view.choice
    if choice and match.version == post.part:
        target = (match.event_id, match.id, match.version)
        buttons = [
            Button(label, action("seat", *target, n), "primary") for n, label in enumerate(choice.options)
        ]
        text = say("{who}, choose your seat in the final.", who=who(choice.entrant))
        return Screen([text], buttons=buttons, mentions=post.mentions)
    if len(post.mentions) > 1 and not choice:
        text = say("The final is seated, and {who} is drawn to go first.", who=who(match.seats[0]))
        return Screen([text, match.line_up], buttons=[] if match.result else [report], mentions=post.mentions)
    return Screen([say("This choice of seat for {who} is closed.", who=who(post.mentions[0]))])


def thread_title(post: PostView) -> Screen | None:
    """None if the match no longer needs a thread."""
    if not isinstance(post.subject, AboutMatch) or (match := post.subject.match).state != "open":
        return None
    name = joined(", ", say("Round {n}", n=match.round), match.place or players(match.seats))
    return Screen([], joined(" · ", name, post.event.name))
