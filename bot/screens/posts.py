"""The screen for each kind of post in the outbox."""

from dataclasses import replace

from bot.rendering.screen import Button, Screen, action
from bot.screens import events, judging, ladder, live, matches, questions, rounds, stages, teams
from bot.screens.pieces import anyway_button, heading, introduced, me_button
from engine.languages import speaking
from engine.messages import bold, say
from engine.teams.wording import for_teams
from league.views.event import Card
from league.views.judging import Call
from league.views.ladder import LadderCard
from league.views.posts import (
    AboutMatch,
    CheckIn,
    Feed,
    Notice,
    Pending,
    PostView,
    Rated,
    StageEnd,
    StageStart,
)
from league.views.rounds import RoundView


def screen_for(post: PostView) -> Screen | None:
    """None if there is no longer anything to say, so that any message goes."""
    match post.subject:
        case None:
            # These can come back with an undo, and keep their place in the channel.
            kept = post.sent and post.kind in ("round", "stage", "finish", "match")
            kept &= post.event.has_rounds or post.kind == "match"
            return (
                Screen([say("{event}: staff withdrew this post.", event=post.event.name)]) if kept else None
            )
        case Card():
            screen = introduced(events.card(post.subject), post.event, post.subject.introduction)
        case LadderCard():
            screen = introduced(ladder.card(post.subject), post.event, post.subject.introduction)
        case CheckIn():
            screen = events.check_in(post, post.subject)
        case StageStart():
            screen = stages.stage_start(post, post.subject)
        case StageEnd():
            screen = stages.stage_end(post, post.subject)
        case RoundView():
            screen = rounds.posted(post.subject, post.mentions)
        case AboutMatch():
            screen = live.screen_for(post, post.subject)
        case Feed():
            screen = Screen([line for each in post.subject.matches for line in matches.status_lines(each)])
        case Rated():
            screen = Screen(post.subject.lines, buttons=[me_button(post.event.id)], mentions=post.mentions)
        case Call():
            screen = judging.call_post(post.event, post.subject)
        case Pending():
            screen = questions.pending(post.event, post.subject)
        case Notice():
            screen = _notice(post, post.subject)
    # Until the message is known to be there, its first button carries the key by which it can be found.
    if not screen.buttons and not post.sent:
        screen.buttons = [me_button(post.event.id)]
    return screen.reworded(for_teams) if post.event.teams else screen


def with_screen(post: PostView) -> tuple[PostView, Screen | None]:
    """A stage's standings can be too large to leave a worker, and only the screen needs them."""
    with speaking(post.event.language):
        return replace(post, subject=None) if isinstance(post.subject, StageEnd) else post, screen_for(post)


def _notice(post: PostView, view: Notice) -> Screen:
    """Plain and not an embed, so that a phone's notification shows the words."""
    event = post.event
    staff = post.kind not in (
        "notice",
        "reminder",
        "ruling",
        "cut",
        "dm",
        "lapsed",
        "invitation",
        "challenge",
    )
    buttons = {
        "notice": [],
        "lapsed": [],
        "ruling": [me_button(event.id)],
        "cut": [me_button(event.id, say("My place"))],
        "held": [Button(say("Panel"), action("panel", event.id)), anyway_button(event.id)],
        "link": [Button(say("Confirm"), action("link", event.id, view.entrant, post.part), "success")],
        "invitation": teams.answer_buttons(event.id, view.entrant),
        "challenge": ladder.answer_buttons(event.id, view.entrant),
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
