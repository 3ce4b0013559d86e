"""Creating an event."""

from dataclasses import dataclass
from typing import Any
from zoneinfo import ZoneInfo

from engine.errors import Refusal
from engine.languages import language
from engine.limits import MAX_LIVE_EVENTS
from engine.messages import listed, say
from engine.registry import FORMATS
from engine.settings import by_field
from engine.text import folded
from league import publishing, ready_made
from league.access.actors import Member
from league.actions.base import typed_name
from league.actions.events import channels_and_roles, dates
from league.director.ladder import seasons
from league.ready_made import ReadyMade
from league.scope import Scope
from league.service import Service, conclude
from league.settings import changing, loading
from league.settings.common import EventSettings
from storage import events
from storage.events import EVENTS, EventRow
from storage.transaction import Tx

MAX_EVENT_NAME = 60


@dataclass(frozen=True)
class NewEvent:
    name: str
    format: str | None
    """None takes that of the model event."""
    first_date: str | None
    settings: dict[str, Any]
    staff_role_id: int | None = None
    like: int | str | None = None
    """Whose settings to start from: the id of an earlier event, or the name of a ready-made one."""
    roles: frozenset[int] = frozenset()
    """Those that the server has. One that was deleted is not copied."""
    language: str = "en"
    """The server's."""


async def _known_to_organiser(tx: Tx, actor: Member) -> list[EventRow]:
    known = await events.of_server(tx, actor.guild_id, 4 * MAX_LIVE_EVENTS)
    if not actor.manages_server and not any(actor.is_staff(each.staff_role_id) for each in known):
        raise Refusal("Only staff can do that: it takes Manage Server, or an event's staff role.")
    return known


async def require_organiser(service: Service, actor: Member) -> None:
    async with service.database.read() as tx:
        await _known_to_organiser(tx, actor)


async def prepare(service: Service, actor: Member, name: str | None) -> str:
    """Refuse now what would be refused after a form was filled in. Returns the time zone that an event would get."""
    async with service.database.read() as tx:
        if name is None:
            return _usual_zone(await _known_to_organiser(tx, actor))
        return _usual_zone((await admit_event(tx, actor, name))[1])


def _usual_zone(known: list[EventRow]) -> str:
    return str(known[0].settings["time_zone"]) if known else EventSettings().time_zone


async def admit_event(tx: Tx, actor: Member, typed: str) -> tuple[str, list[EventRow]]:
    """Check that this user may add an event of this name. Returns the name, and the server's events."""
    known = await _known_to_organiser(tx, actor)
    name, live = typed_name(typed, MAX_EVENT_NAME), [each for each in known if each.status == "live"]
    if len(live) >= MAX_LIVE_EVENTS:
        raise Refusal("A server can run {n} events at once. Finish or cancel one first.", n=MAX_LIVE_EVENTS)
    await require_free_name(tx, actor.guild_id, name)
    return name, known


async def require_free_name(tx: Tx, guild_id: int, name: str, own_id: int = 0) -> None:
    for event_id, other, status in await events.directory(tx, guild_id):
        if status == "live" and event_id != own_id and folded(other) == folded(name):
            raise Refusal("{event} is already running here. Choose another name.", event=name)


def own_staff_role(actor: Member, known: list[EventRow]) -> int | None:
    """Without Manage Server, whoever creates an event needs their role to stay its staff."""
    roles = (each.staff_role_id for each in known if each.staff_role_id in actor.roles)
    return None if actor.manages_server else next(roles)


async def create(service: Service, actor: Member, new: NewEvent) -> int:
    async with service.database.write() as tx:
        name, known = await admit_event(tx, actor, new.name)
        await channels_and_roles.require_not_handed_out(tx, actor.guild_id, new.staff_role_id)
        model = await events.get(tx, actor.guild_id, new.like) if isinstance(new.like, int) else None
        ready = ready_made.catalogue()[new.like] if isinstance(new.like, str) else None
        pattern = model or ready
        format_name = new.format or (pattern.format if pattern else "")
        if format_name not in FORMATS:
            raise Refusal("The format must be {names}.", names=listed(FORMATS, "or"))
        settings, now = _first_settings(format_name, new, pattern, known), service.now()
        place = ZoneInfo(settings["time_zone"]), now, language(settings["language"])
        first_at = dates.one_time(new.first_date, *place) if new.first_date else None
        if settings["pace"] == "dates" and first_at is None and not ready:
            raise Refusal("A league that goes by dates needs first_date, such as fri 19:00.")
        event = EventRow(
            guild_id=actor.guild_id,
            channel_id=actor.channel_id,
            parent_id=actor.parent_id,
            private_thread=actor.in_private_thread,
            name=name,
            format=format_name,
            settings=settings,
            seed=service.dice.getrandbits(62),
            organiser_id=actor.user_id,
            staff_role_id=new.staff_role_id
            or own_staff_role(actor, known)
            or (model.staff_role_id if model else None),
            judge_role_id=model.judge_role_id if model and model.judge_role_id in new.roles else None,
            required_role_id=model.required_role_id
            if model and model.required_role_id in new.roles
            else None,
            questions=pattern.questions if pattern else (),
            staff_channel_id=model.staff_channel_id
            if model and model.staff_channel_id != actor.channel_id
            else None,
            first_at=first_at,
            next_at=None if settings["pace"] == "staff" else first_at,
        )
        await EVENTS.add(tx, event)
        scope = Scope(tx, event, actor, now)
        scope.post("card")
        scope.log(say("Staff created {event}.", event=name))
        for setting in publishing.PRIVATE:
            await publishing.follow_setting(scope, setting, settings)
        if not scope.has_rounds:
            await seasons.begin_if_due(scope)
        scope.stir()
        await conclude(scope)
    service.stirred = True
    return event.id


def _first_settings(
    format_name: str, new: NewEvent, model: EventRow | ReadyMade | None, known: list[EventRow]
) -> dict[str, Any]:
    """What is not given comes from the model event, or else suits a league or an evening."""
    if isinstance(model, EventRow) and model.format == format_name:
        copied = {"language": new.language} | by_field.unfitted(model.settings) | publishing.PRIVATE
        return changing.changed(format_name, copied, new.settings)
    base: dict[str, Any] = {"time_zone": _usual_zone(known), "language": new.language}
    base |= loading.DEFAULTS
    usual = (
        model.settings["pace"] if isinstance(model, ReadyMade) else "dates" if new.first_date else "results"
    )
    base["pace"] = new.settings.get("pace") or usual
    base |= {} if base["pace"] == "dates" else loading.EVENING_DEFAULTS
    base |= {} if loading.has_rounds(format_name) else loading.LADDER_DEFAULTS
    if isinstance(model, ReadyMade) and model.format == format_name:
        base = changing.changed(format_name, base, model.settings)
        for number, own in model.stages.items():
            base = changing.changed(format_name, base, own, number)
    elif model:
        shared = set(EventSettings.model_fields) - {"check_in", *publishing.PRIVATE}
        base |= {name: value for name, value in model.settings.items() if name in shared}
    return changing.changed(format_name, base, new.settings)
