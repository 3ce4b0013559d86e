"""An event's settings, as staff browses them."""

from dataclasses import dataclass

from engine.errors import Refusal
from engine.messages import Text, say
from engine.settings.effects import Setup, why_idle
from engine.settings.menu import GROUPS, OTHER, group_of, meaning
from league.scope import Scope
from league.settings import changing, describing
from league.settings.describing import Setting
from league.views.event import EventView, for_staff


@dataclass(frozen=True)
class Shown:
    setting: Setting
    label: Text
    group: str
    locked: bool
    """It cannot change until the stage is over."""
    idle: Text
    """Why it has no effect, if it has none."""
    choices: dict[str, Text]
    """Those that this event can take, each with its meaning if that needs saying."""


@dataclass(frozen=True)
class Section:
    key: str
    title: Text
    settings: list[Shown]


@dataclass(frozen=True)
class Sections:
    event: EventView
    sections: list[Section]
    """Only the settings that apply, and only the groups that have one."""


def locked(name: str) -> Refusal:
    return Refusal("The setting {name} cannot change while the stage is being played.", name=name)


def situation(scope: Scope) -> Setup:
    event = scope.event
    # At pace staff a first date is stored, but opens nothing.
    timed = bool(event.next_at if scope.settings.pace == "staff" else event.first_at)
    return Setup(changing.changed(event.format, event.settings, {}), scope.plan, event.stage, timed)


async def all_settings(scope: Scope) -> tuple[EventView, list[Setting]]:
    return await for_staff(scope), describing.described(scope.event.format, scope.event.settings)


async def sections(scope: Scope) -> Sections:
    event, every = await _every(scope)
    found = []
    for group in (*GROUPS, OTHER):
        own = [every[name] for name in group.labels or every if name in every]
        if shown := [each for each in own if each.group == group.key and not each.idle]:
            found.append(Section(group.key, group.title, shown))
    return Sections(event, found)


async def stages(scope: Scope) -> list[tuple[int, Text]]:
    """Those that can have a setting of their own, each with its name."""
    scope.require_staff()
    first, *later = scope.plan.stages
    return (
        [
            (1, say("the groups") if first.intake.takes_seeds else say("the rounds")),
            (2, say("the cut or the playoffs")),
        ]
        if later
        else []
    )


async def to_change(scope: Scope, name: str) -> tuple[EventView, Shown]:
    """Raises `Refusal` if there is no such setting, or it cannot change now."""
    event, every = await _every(scope)
    if (shown := every.get(changing.name_of(name))) is None:
        raise Refusal("{event} has no such setting. Use /event settings to see them.", event=event.name)
    if shown.locked:
        raise locked(shown.setting.name)
    return event, shown


async def _every(scope: Scope) -> tuple[EventView, dict[str, Shown]]:
    event, known = await all_settings(scope)
    now, running = situation(scope), (await scope.progress()).running
    every = {}
    for each in (Setting("name", say("What the event is called"), event.name, (), False), *known):
        group = group_of(each.name)
        every[each.name] = Shown(
            each,
            group.labels.get(each.name, each.name),
            group.key,
            each.fixed and running,
            why_idle(each.name, now),
            {c: meaning(each.name, c) for c in each.choices if _takes(scope, each.name, c)},
        )
    return event, every


def _takes(scope: Scope, name: str, choice: str) -> bool:
    try:
        changing.changed(scope.event.format, scope.event.settings, {name: choice})
    except Refusal:
        return False
    return True
