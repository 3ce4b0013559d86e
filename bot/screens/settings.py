"""The settings: their groups, one group, one setting to change, and the plain list of them all."""

from bot.rendering.screen import Button, Field, Menu, Modal, Screen, action, paged
from bot.screens.pieces import heading
from engine.messages import Text, bold, joined, say
from league.settings.describing import Setting
from league.views.event import EventView
from league.views.staff.settings import Section, Sections, Shown

_FITS_A_LINE = 100


def _back(event: EventView, *group: str) -> Button:
    return Button(say("Back"), action("settings-menu", event.id, *group))


def _stated(shown: Shown) -> Text:
    return say("{label}: {value}", label=shown.label, value=shown.setting.stated)


def menu(view: Sections, key: str = "") -> Screen:
    """One group. Without a key, or if nothing in that group applies any more, all of them."""
    section = next((each for each in view.sections if each.key == key), None)
    return _section(view.event, section) if section else _overview(view)


def _overview(view: Sections) -> Screen:
    event = view.event
    lines = [
        joined("\n", bold(each.title), joined(" · ", *(shown.label for shown in each.settings)))
        for each in view.sections
    ]
    groups = [(each.title, each.key) for each in view.sections]
    return Screen(
        lines,
        heading(event, say("Settings")),
        [Button(say("All settings"), action("settings", event.id, 0))],
        Menu(action("settings-menu", event.id), say("Choose a group"), groups),
    )


def _section(event: EventView, section: Section) -> Screen:
    locked = say("It cannot change while the stage is being played.")
    lines = [
        joined("\n", bold(_stated(each)), each.setting.description, locked if each.locked else "")
        for each in section.settings
    ]
    options = [(_stated(each), each.setting.name) for each in section.settings if not each.locked]
    choose = Menu(action("setting", event.id), say("Change a setting"), options) if options else None
    return Screen(lines, heading(event, section.title), [_back(event)], choose)


def editor(event: EventView, shown: Shown) -> Screen | Modal:
    setting = shown.setting
    target = ("set-setting", event.id, setting.name)
    if not shown.choices:
        long = setting.is_long or len(setting.value) > _FITS_A_LINE
        text = "" if setting.is_long and setting.value == "none" else setting.value
        box = Field("value", shown.label, setting.description, text, required=not setting.is_long, long=long)
        return Modal(action(*target), event.name, [box])
    lines: list[Text] = [bold(_stated(shown)), setting.description]
    if meanings := [joined(": ", bold(choice), what) for choice, what in shown.choices.items() if what]:
        lines += ["", *meanings]
    lines += ["", shown.idle] if shown.idle else []
    buttons = [
        Button(choice, action(*target, choice), "primary" if choice == setting.value else "secondary")
        for choice in shown.choices
    ]
    return Screen(lines, heading(event, say("Settings")), [*buttons, _back(event, shown.group)])


def after_change(view: Sections, shown: Shown, outcome: Text) -> Screen:
    return menu(view, shown.group).below(outcome)


def all_settings(event: EventView, settings: list[Setting], page: int = 0) -> Screen:
    lines: list[Text] = [
        say("Change any of these with /event settings, and its options setting and value."),
        "",
    ]
    lines += [joined("\n", bold(s.name, ": ", s.stated), s.description) for s in settings]
    screen = paged(heading(event, say("All settings")), lines, page, "settings", event.id, most=40)
    screen.buttons.append(_back(event))
    return screen
