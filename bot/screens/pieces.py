"""Headings and buttons that many screens share."""

from bot.rendering.screen import Button, Screen, action
from engine.messages import Text, joined, say
from engine.text import isolated
from league.views.event import EventView, Introduction
from league.views.paging import MY_PAGE

NEVER_MIND = Button(say("Never mind"), action("never-mind"))


def heading(event: EventView, *parts: Text) -> Text:
    return joined(
        " · ", *(isolated(part) if isinstance(part, str) else part for part in (event.name, *parts))
    )


def me_button(event_id: int, label: Text = "") -> Button:
    return Button(label or say("My match"), action("me", event_id, 0))


def standings_button(event_id: int, group_id: int = 0, label: Text = "") -> Button:
    """Opens at the reader's place. Without a group, in their own."""
    return Button(label or say("Standings"), action("standings", event_id, group_id, MY_PAGE))


def check_in_button(event_id: int) -> Button:
    return Button(say("Check in"), action("check-in", event_id), "success")


def here_button(event_id: int) -> Button:
    return Button(say("I'm here"), action("here", event_id), "success")


def anyway_button(event_id: int) -> Button:
    return Button(say("Pair anyway"), action("anyway", event_id))


def ratings_button(event_id: int) -> Button:
    return Button(say("My rating"), action("rating-page", event_id, 0, 0))


def dms_button(event: EventView, wanted: bool) -> Button:
    label = say("Stop DMs") if wanted else say("Remind me by DM")
    return Button(label, action("dms", event.guild_id, int(not wanted)))


def players_button(event_id: int) -> Button:
    return Button(say("Players"), action("entries", event_id, 0))


def page_button(link: str) -> Button:
    return Button(say("Web page"), link, "link")


def call_buttons(event: EventView, match_id: int = 0) -> list[Button]:
    """Without a match, it is for the reader's own."""
    wanted = event.judge_calls and event.live
    return [Button(say("Call a judge"), action("call", event.id, match_id))] if wanted else []


def introduced(screen: Screen, event: EventView, about: Introduction) -> Screen:
    """A card or a board, with the organiser's own words and links."""
    screen.lines[:0] = [about.description, ""] if about.description else []
    screen.buttons += [players_button(event.id)] if about.public_answers else []
    screen.buttons += [Button(say("Rules"), about.rules_link, "link")] if about.rules_link else []
    screen.buttons += [page_button(about.page)] if about.page else []
    return screen


def confirmation(question: Text | list[Text], yes: Text, name: str, *arguments: object) -> Screen:
    """`name` and `arguments` are those of the button that says yes."""
    lines = question if isinstance(question, list) else [question]
    return Screen(lines, buttons=[Button(yes, action(name, *arguments), "danger"), NEVER_MIND])
