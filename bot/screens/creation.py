"""The form that creates an event, and the summary that it ends on."""

from bot.rendering.screen import Button, Field, Modal, Screen, action
from bot.screens.ladder import season_buttons
from engine.languages import ENGLISH, spoken
from engine.messages import Text, bold, plural, say, sentences, when
from engine.registry import FORMATS
from league import ready_made
from league.views.staff.summary import Summary

TIMINGS: dict[str, tuple[Text, dict[str, str]]] = {
    "results": (say("One sitting: as results come in"), {"pace": "results"}),
    "weekly": (say("Every week"), {"pace": "dates", "rhythm": "weekly"}),
    "fortnightly": (say("Every 2 weeks"), {"pace": "dates", "rhythm": "every 2 weeks"}),
    "daily": (say("Every day"), {"pace": "dates", "rhythm": "daily"}),
    "staff": (say("Whenever staff says"), {"pace": "staff"}),
}
"""The form's answers to how often a round opens, each with the settings that it stands for."""


def _kinds() -> list[tuple[Text, str]]:
    ready: list[tuple[Text, str]] = [(ready_made.label(name), name) for name in ready_made.catalogue()]
    return [*ready, *((kind.pitch or kind.title, name) for name, kind in FORMATS.items())]


def form(role: int, with_options: bool, zone: str) -> Modal:
    """A form has only five boxes. So options that were typed go into one, in place of the questions on time."""
    fields = [Field("name", say("Name")), Field("kind", say("How is it played?"), options=_kinds())]
    if with_options:
        hint = say("As you typed them, one on each line.")
        fields.append(Field("options", say("Your options"), hint, required=False, long=True))
    else:
        timings = [(label, key) for key, (label, _) in TIMINGS.items()]
        first = say("Such as fri 19:00. For one sitting you can leave it empty, and start when all are in.")
        fields += [
            Field("timing", say("How often does a round open?"), options=timings),
            Field("first_date", say("When does round 1 open?"), first, required=False),
            Field("time_zone", say("Time zone"), say("A large city near you, such as Paris."), zone, False),
        ]
    return Modal(action("create", role, int(with_options)), say("New event"), fields)


def summary(view: Summary, *, doubtful_dates: bool = False) -> Screen:
    """With `doubtful_dates`, the organiser may not have meant a league."""
    event = view.event
    lines: list[Text] = [
        say("The sign-up card is posted in this channel.")
        if event.has_rounds
        else say("Its board is posted in this channel.")
    ]
    buttons = [
        Button(say("Settings"), action("settings-menu", event.id)),
        Button(say("Panel"), action("panel", event.id)),
    ]
    if view.asks:
        lines.append(view.asks)
        buttons.append(Button(say("Sign-up"), action("sign-up", event.id)))
    if view.lacks_judges:
        lines.append(say("Calls for a judge go to staff, until you name the judges' role with /event staff."))
    if view.remarks:
        lines += ["", bold(say("Please note")), *view.remarks]
    timing = (*_start(view), *_later_rounds(view)) if event.has_rounds else _always_open(view)
    lines += ["", bold(say("When")), *filter(None, timing)]
    buttons += [] if event.has_rounds or view.opens else season_buttons(event.id)
    if (minutes := view.settings.show_up_minutes) and not event.dated:
        lines.append(
            plural(
                "Players have {n} minute to press I'm here for each match.",
                "Players have {n} minutes to press I'm here for each match.",
                minutes,
            )
        )
    if view.opens:
        zone = view.settings.time_zone
        lines.append(say("Dates are in the time zone {zone}; Discord shows them in yours.", zone=zone))
    if doubtful_dates and event.dated and not event.seasons:
        lines.append(say("To play it all on the first date instead, press One sitting."))
        buttons.append(Button(say("One sitting"), action("one-sitting", event.id)))
    lines += ["", bold(say("How this {format} is won", format=view.format)), *view.play]
    if game := view.settings.game:
        lines.append(
            say(
                "Its results count for this server's ratings in {game}. The setting game changes that.",
                game=game,
            )
        )
    if (own := spoken()) not in (event.language, ENGLISH):
        lines.append(
            say(
                "Its posts are in {language}. The setting language changes that.",
                language=event.language.name,
            )
        )
        buttons.append(
            Button(
                say("Post in {language}", language=own.name),
                action("set-setting", event.id, "language", own.code),
            )
        )
    if event.seasons:
        lines.append(say("See the leagues before the start with /event layout."))
    return Screen(lines, say("{event} is ready", event=event.name), buttons)


def _always_open(view: Summary) -> list[Text]:
    return [
        say("The ladder opens {when}.", when=when(view.opens[0]))
        if view.opens
        else say("The ladder is open."),
        say(
            "A season ends when you say so, on a date that you set, or every so many days: see the setting season_days."
        ),
        sentences(view.match_time, view.unreported),
    ]


def _start(view: Summary) -> list[Text]:
    settings = view.settings
    each_round = say("There is a check-in before each round.") if settings.check_in == "round" else ""
    if not view.opens and settings.check_in == "off":
        return [say("Round 1 opens when you use /round next.")]
    if not view.opens:
        return [say("Use /round next to open check-in, and again to draw round 1."), each_round]
    check_in = plural(
        "Check-in opens {n} minute before.", "Check-in opens {n} minutes before.", settings.check_in_minutes
    )
    return [
        say("Round 1 opens {when}.", when=when(view.opens[0])),
        sentences(check_in, each_round) if settings.check_in != "off" else "",
    ]


def _later_rounds(view: Summary) -> list[Text]:
    settings = view.settings
    drafts = say("Each draw waits for staff to publish it.") if view.drafts else ""
    if view.event.dated:
        return [*_league_dates(view), drafts]
    if settings.pace == "staff":
        return [say("Staff opens each later round with /round next."), drafts]
    follows = plural(
        "Each later round opens {n} minute after all results are in.",
        "Each later round opens {n} minutes after all results are in.",
        settings.review_minutes,
    )
    if view.match_by_match:
        follows = say("Each later match opens as soon as its players are known.")
    elif settings.check_in == "round":
        follows = say("Once all results are in, check-in opens for the next round.")
    elif not settings.review_minutes:
        follows = say("Each later round opens as soon as all results are in.")
    return [follows, drafts, say("Staff opens each new season with /round next.") if view.rest else ""]


def _league_dates(view: Summary) -> list[Text]:
    lines: list[Text] = [bold(view.rhythm)]
    lines += [say("Round {n} opens {when}.", n=n, when=when(at)) for n, at in enumerate(view.opens[1:], 2)]
    if view.last_round:
        number, deadline = view.last_round
        lines.append(say("Round {n} closes {when}.", n=number, when=when(deadline)))
    rest = plural(
        "{n} date is left free between seasons.", "{n} dates are left free between seasons.", view.rest
    )
    deadlines = sentences(say("Results are due when the next round opens."), view.unreported)
    return [*lines, rest if view.rest else "", deadlines]
