"""An event as a whole: its sign-up card, its calendar, its link, and check-in."""

from datetime import date

from bot.rendering.screen import Button, Menu, Screen, action
from bot.screens.pieces import check_in_button, heading, me_button, page_button, standings_button
from engine.languages import DateStyle
from engine.messages import (
    Text,
    bold,
    day,
    joined,
    plural,
    say,
    sentences,
    when,
    who,
)
from league.publishing import NO_SITE
from league.views.dates import STALLED, Coming, Schedule
from league.views.event import Card, Link
from league.views.posts import CheckIn, PostView
from league.wording import in_round

_WHAT_FOLLOWS = {
    "staff": say("Each later round follows when staff opens it."),
    "results": say("Each later round follows when all results are in."),
    "matches": say("Each later match opens as soon as its players are known."),
}


def calendar_lines(view: Schedule, style: str = "f") -> list[Text]:
    if view.stalled:
        return [STALLED]
    lines = [in_round(each.number, when(each.opens_at, style)) for each in view.coming if each.opens_at]
    if view.pace != "dates":
        lines += [] if lines or view.started else [say("Staff opens round 1.")]
        return [*lines, _WHAT_FOLLOWS[view.pace]] if view.coming else []
    if view.coming and not lines and not view.started:
        lines.append(say("Staff opens round 1, and the rounds then follow {rhythm}.", rhythm=view.rhythm))
    elif view.goes_on:
        lines.append(say("…and so on, {rhythm}.", rhythm=view.rhythm))
    elif view.ends_at:
        lines.append(joined(": ", view.end_name, when(view.ends_at, style)))
    return [*lines, *(say("Holiday: {days}", days=span(*each, "short day")) for each in view.holidays[:3])]


def span(first: date, last: date, style: DateStyle = "day") -> Text:
    return say("{a} to {b}", a=day(first, style), b=day(last, style))


def card(view: Card) -> Screen:
    event, size = view.event, plural("{n} player", "{n} players", view.playing)
    size = say("{n} of {cap} players", n=view.playing, cap=view.cap) if view.cap else size
    lines = [
        joined(" · ", view.format, bold(size), say("{n} waiting", n=view.waiting) if view.waiting else "")
    ]
    buttons = [me_button(event.id), standings_button(event.id)]
    buttons += [Button(say("Teams"), action("teams", event.id, 0))] if event.teams else []
    if not event.live:
        ended = (
            say("This event is finished.") if event.status == "finished" else say("This event is cancelled.")
        )
        return Screen([*lines, ended], event.name, buttons[1:])
    check_ins = {
        "event": say("There is a check-in before the start."),
        "round": say("There is a check-in before each round."),
    }
    lines += [view.now] if view.progress.stage else []
    lines += [
        "",
        *calendar_lines(view.schedule),
        "",
        *filter(None, (*view.rules, check_ins.get(view.check_in))),
    ]
    if not view.joinable:
        return Screen([*lines, say("Sign-up is closed.")], event.name, buttons)
    lines += filter(None, [view.introduction.terms])
    return Screen(lines, event.name, [Button(say("Join"), action("join", event.id), "success"), *buttons])


def link(view: Link) -> Screen:
    event = view.event
    if view.page:
        follow = say("Anybody with this link can follow {event}, with no account:", event=event.name)
        return Screen([follow], buttons=[page_button(view.page)], link=view.page)
    if event.public:
        return Screen([NO_SITE])
    private = say("{event} is private, so it has no web page.", event=event.name)
    if not view.for_staff:
        return Screen([sentences(private, say("Staff can make it public."))])
    offer = say("If you make it public, anybody with the link sees its players and results.")
    publish = Button(say("Make it public"), action("publish-page", event.id), "primary")
    return Screen([sentences(private, offer)], buttons=[publish])


def check_in(post: PostView, view: CheckIn) -> Screen:
    event, title, n = post.event, heading(post.event, say("Check-in")), post.part + 1
    if not view.open:
        return Screen([say("Check-in is closed.")], title, [me_button(event.id)])
    ask = say("Check in for round {n}, until staff opens the round. Whoever does not is left out.", n=n)
    if event.next_at:
        ask = say(
            "Check in for round {n}, until {when}. Whoever does not is left out.",
            n=n,
            when=when(event.next_at),
        )
    lines: list[Text] = [ask, bold(say("{n} of {all} are here.", n=view.here, all=view.playing))]
    return Screen(
        lines, title, [check_in_button(event.id)], lead=say("Time to check in:"), mentions=post.mentions
    )


def away(event_id: int, rounds: dict[Coming, bool], team_id: int = 0) -> Screen:
    options: list[tuple[Text, str]] = []
    for each in rounds:
        dated = each.opens_at and say(
            "Round {n}, from {day}", n=each.number, day=day(each.opens_at.date(), "short day")
        )
        options.append((dated or say("Round {n}", n=each.number), str(each.number)))
    marked = [str(each.number) for each, missed in rounds.items() if missed]
    if team_id:
        target = action("away", event_id, next(iter(rounds)).stage, team_id)
        ask = say(
            "Which rounds will the whole of {team} miss? Untick one to play it after all.", team=who(team_id)
        )
        return Screen([ask], menu=Menu(target, say("Rounds that the team will miss"), options, marked))
    menu = Menu(
        action("away", event_id, next(iter(rounds)).stage), say("Rounds that I will miss"), options, marked
    )
    return Screen([say("Which rounds will you miss? Untick one to play it after all.")], menu=menu)
