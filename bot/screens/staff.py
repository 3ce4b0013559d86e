"""What only staff sees: the panel, the holidays and the log."""

from datetime import date

from bot.rendering.screen import Button, Menu, Screen, action, turn_to
from bot.screens import judging
from bot.screens.events import calendar_lines, span
from bot.screens.ladder import season_buttons
from bot.screens.matches import menu_of
from bot.screens.pieces import anyway_button, heading
from bot.screens.questions import review_button
from bot.screens.teams import form_button
from engine.limits import MOST_OPTIONS
from engine.messages import (
    ENTRANT,
    Text,
    bold,
    channel,
    joined,
    literal,
    plural,
    render,
    say,
    sentences,
    some,
    user,
    when,
    who,
    with_colon,
)
from engine.teams.wording import for_teams
from league.views.event import EventView
from league.views.staff.panel import Log, Panel
from league.wording import season_end

_LISTED = 6
HOLIDAY_KEY = 10**7
"""A holiday is known by the ordinals of its first day, times this, and of its last."""


def _attention(view: Panel) -> list[Text]:
    lines: list[Text] = []
    if view.outlook:
        playing, rounds, warning = view.outlook
        length = plural(
            "With {p} players it will have {n} round.",
            "With {p} players it will have {n} rounds.",
            rounds,
            p=playing,
        )
        lines += filter(None, ("" if view.event.seasons else length, warning))
    lines += [*judging.call_lines(view.calls), *judging.unsettled_lines(view.disputed, view.unreported)]
    lines += [*judging.unseated_lines(view.unseated), *view.obstacles[:3]]
    if n := view.unconfirmed:
        reports = plural(
            "{n} report, which silence will confirm", "{n} reports, which silence will confirm", n
        )
        lines.append(joined(" ", bold(say("Unconfirmed:")), reports))
    for (place, why), n in view.undelivered.most_common(_LISTED):
        posts = plural("{n} post for {to}: {why}", "{n} posts for {to}: {why}", n, to=channel(place), why=why)
        lines.append(joined(" ", bold(say("Undelivered:")), posts))
    for title, ids in (
        (say("Incomplete"), view.incomplete),
        (say("Without a team"), view.without_team),
        (say("Waiting for approval"), view.applicants),
        (say("Lacking an answer"), view.unanswered),
    ):
        if ids and view.event.live:
            lines.append(
                joined(" ", bold(with_colon(title, f" ({len(ids)})")), some(list(map(who, ids)), _LISTED))
            )
    if view.links:
        names = some(list(map(who, view.links)), _LISTED)
        lines.append(
            say(
                "A member asks to be linked to {who}. Confirm it on its post, or use /player edit.", who=names
            )
        )
    lines += [say("The draft of round {n} waits for you.", n=number) for number in view.drafts]
    lines += [sentences(bold(say("The next round could not open.")), view.hitch)] if view.hitch else []
    lines += [say("The next draw waits for a result. Settle it, or pair anyway.")] if view.held else []
    if view.stopped and not view.event.has_rounds:
        return [
            *lines,
            say("An undo has brought back a date that has passed. Nothing happens on it until you say so."),
        ]
    return [*lines, say("Nothing is drawn until you press Next round.")] if view.stopped else lines


def panel(view: Panel, roles: set[int], usable: set[int]) -> Screen:
    event, lost = view.event, list[Text]()
    for role, text in (
        (view.staff_role_id, say("The staff role was deleted.")),
        (view.judge_role_id, say("The judge role was deleted.")),
        (view.required_role_id, say("The role that it takes to join was deleted.")),
    ):
        lost += [text] if role and role not in roles else []
    lost += [say("I cannot use one of its channels.")] if view.channels - usable else []
    lines = [*_attention(view), *lost] or [say("Nothing needs your attention.")]
    buttons = [Button(say("Undo"), action("undo", event.id)), Button(say("Log"), action("log", event.id, 0))]
    if event.live and not event.has_rounds:
        lines += ["", season_end(view.progress.name, event.next_at)]
        step = Button(
            say("End the season") if view.progress.stage else say("Open it now"),
            action("end-season", event.id),
        )
        buttons += [*(season_buttons(event.id) if view.progress.stage else ()), step]
        buttons += [form_button(event.id)] if view.without_team else []
    elif event.live:
        lines += ["", *filter(None, [view.current]), *calendar_lines(view.schedule)]
        step = Button(say("Next round"), action("next", event.id, view.progress.next_mark), "primary")
        buttons.insert(
            0, Button(say("See the draft"), action("draft", event.id, 0), "primary") if view.drafts else step
        )
        buttons += [anyway_button(event.id)] if view.held else []
        buttons += [form_button(event.id)] if view.without_team else []
        buttons += [Button(say("Finish the event"), action("end", event.id, 1))] if view.hitch else []
        buttons += [Button(say("Holidays"), action("holidays", event.id))] if view.schedule.holidays else []
        buttons += [Button(say("Next layout"), action("layout", event.id, 0))] if event.seasons else []
    else:
        lines += ["", say("To run it again, use /event create with like: {event}", event=event.name)]
    buttons += [Button(say("Take a call"), action("desk", event.id, 1), "primary")] if view.calls else []
    buttons += [review_button(event.id)] if view.applicants else []
    if view.undelivered or lost:
        buttons.insert(0, Button(say("Repair"), action("repair", event.id), "danger"))
    unsettled = [*view.disputed.first, *view.unreported.first]
    refresh = Button(say("Refresh"), action("panel", event.id))
    menu = menu_of("settle", unsettled, say("Set a result")) if unsettled else None
    return Screen(lines, heading(event, say("Panel")), [*buttons, refresh], menu)


def holidays(event: EventView, spans: list[tuple[date, date]]) -> Screen:
    options = [
        (span(first, last), str(first.toordinal() * HOLIDAY_KEY + last.toordinal())) for first, last in spans
    ]
    menu = (
        Menu(action("no-holiday", event.id), say("Remove a holiday"), options[:MOST_OPTIONS])
        if spans
        else None
    )
    lines = [label for label, _ in options] or [say("There is none. Add one with /round holiday.")]
    return Screen(lines, heading(event, say("Holidays")), menu=menu)


def log(view: Log) -> Screen:
    lines = []
    for at, user_id, text in view.lines:
        # Cut between words, so that no token is cut in two.
        words = render(for_teams(text) if view.event.teams else text)
        words = words if len(words) <= 300 else words[:300].rpartition(" ")[0] + "…"
        # What a player did begins with their name, but what a member did may begin with their team's.
        author = user(user_id) if user_id and (view.event.teams or not ENTRANT.match(words)) else ""
        lines.append(joined("", when(at, "f"), " ", author, "\n", literal(words)))
    title = heading(view.event, say("Log ({n}/{all})", n=view.page + 1, all=view.pages))
    return Screen(lines, title, turn_to(view.page, view.pages, "log", view.event.id)[1])
