"""What follows `/event create`: its form, and its summary."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from discord import Interaction

from bot import permissions
from bot.interactions.inputs import STALE, actor_of, request_for, start_afresh, submitted_boxes
from bot.interactions.locales import of_server
from bot.interactions.options import service_of
from bot.interactions.routing import Cog, on_component
from bot.rendering.screen import Modal, Reply, Screen
from bot.screens import creation as screens
from engine.errors import Refusal
from engine.registry import FORMATS
from engine.text import clean
from league import ready_made
from league.actions.events import configuring, creating
from league.actions.events.creating import NewEvent
from league.service import Request
from league.settings import changing, loading
from league.views.staff import summary


async def _prepare(interaction: Interaction, name: str | None = None) -> str:
    """Refuses whoever may not create an event here. Returns the server's usual time zone."""
    actor = actor_of(interaction)
    permissions.require(interaction.channel, interaction.app_permissions)
    return await creating.prepare(service_of(interaction), actor, name)


async def form_for(interaction: Interaction, new: NewEvent) -> Modal:
    """The form, with all that was typed in it. Nothing is kept in memory."""
    options = ({"first_date": new.first_date} if new.first_date else {}) | new.settings
    with_options = bool(options.keys() - {"first_date", "time_zone"})
    if with_options:
        options = {"options": "\n".join(f"{name}: {value}" for name, value in options.items())}
    form = screens.form(new.staff_role_id or 0, with_options, await _prepare(interaction, new.name))
    start_afresh(interaction)
    return form.filled({"name": new.name, **options})


async def create(interaction: Interaction, new: NewEvent) -> Screen:
    service, actor = service_of(interaction), actor_of(interaction)
    permissions.require(interaction.channel, interaction.app_permissions)
    roles = frozenset(role.id for role in interaction.guild.roles) if interaction.guild else new.roles
    new = replace(new, roles=roles, language=of_server(interaction).code)
    request = await request_for(interaction, await creating.create(service, actor, new))
    view = await request.read(summary.of, new.settings, new.like)
    return screens.summary(view, doubtful_dates=_may_mean_one_sitting(new))


def _may_mean_one_sitting(new: NewEvent) -> bool:
    """Nobody asked for a league. Or it is a kind that is played in an evening, which “every week” may only repeat."""
    if isinstance(new.like, str):
        return bool(ready_made.catalogue()[new.like].settings["pace"] != "dates")
    return not new.like and new.settings.keys().isdisjoint({"pace", "rhythm"})


def _listed_options(box: str) -> dict[str, Any]:
    options = {}
    for line in filter(str.strip, box.splitlines()):
        name, colon, value = line.partition(":")
        if not colon:
            raise Refusal(
                "I cannot read “{line}”. Write one option on each line, such as cap: 16.",
                line=clean(line)[:40],
            )
        options[changing.name_of(name)] = value.strip()
    if "pace" in options:
        options["pace"] = options["pace"].lower()
    return options


def _answered_options(boxes: Mapping[str, str], usual_zone: str) -> dict[str, Any]:
    if boxes.get("timing") not in screens.TIMINGS:
        raise Refusal(STALE)
    options = dict(screens.TIMINGS[boxes["timing"]][1])
    if first_date := boxes.get("first_date", "").strip():
        options["first_date"] = first_date
    elif options["pace"] == "dates" and (
        boxes.get("kind") not in FORMATS or loading.has_rounds(boxes["kind"])
    ):
        raise Refusal("Rounds on fixed dates need a start. Say when round 1 opens, such as fri 19:00.")
    # The box comes filled in, so an untouched one is no choice to remark on.
    if (zone := boxes.get("time_zone", "").strip()) and zone != usual_zone:
        options["time_zone"] = zone
    return options


class Creation(Cog):
    @on_component("create-form", asks=True)
    async def form(self, interaction: Interaction, role: int, with_options: int) -> Reply:
        return screens.form(role, bool(with_options), await _prepare(interaction))

    @on_component("create", again="create-form:{}:{}")
    async def submitted(self, interaction: Interaction, role: int, with_options: int) -> Reply:
        zone, boxes = await _prepare(interaction), submitted_boxes(interaction)
        options = (
            _listed_options(boxes.get("options", "")) if with_options else _answered_options(boxes, zone)
        )
        first_date = options.pop("first_date", None)
        like = ready_made.named(kind := boxes.get("kind", ""))
        new = NewEvent(boxes.get("name", ""), None if like else kind, first_date, options, role or None, like)
        return await create(interaction, new)

    @on_component("one-sitting")
    async def one_sitting(self, event: Request) -> Reply:
        await configuring.play_in_one_sitting(event)
        return screens.summary(await event.read(summary.of))
