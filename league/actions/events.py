"""Creating an event, changing its settings, and ending it."""

from dataclasses import dataclass, field
from typing import Any, Literal
from zoneinfo import ZoneInfo

from engine.errors import Refusal
from engine.registry import FORMATS
from engine.text import clean, count, listed
from league import settings as event_settings
from league.actions import dates, results, rounds
from league.director import closing
from league.director import field as membership
from league.director import matches as match_rows
from league.scope import Actor, Scope
from league.service import Service, conclude
from league.time.calendar import Rhythm
from league.wording import channel, role, typed_name
from storage import entrants, events, matches
from storage.events import EVENTS, STAGES, EventRow
from storage.matches import MATCHES, ROUNDS
from storage.transaction import Tx

MAX_LIVE_EVENTS = 50
MAX_EVENT_NAME = 60


@dataclass(frozen=True)
class NewEvent:
    name: str
    format: str
    first_date: str | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    staff_role_id: int | None = None
    like: int | None = None
    """An earlier event whose settings to start from."""


async def _known_to_organiser(tx: Tx, actor: Actor) -> list[EventRow]:
    known = await events.of_server(tx, actor.guild_id, 4 * MAX_LIVE_EVENTS)
    if not actor.manages_server and not any(each.staff_role_id in actor.roles for each in known):
        raise Refusal("Only staff can do that: it takes Manage Server, or an event's staff role.")
    return known


async def require_organiser(service: Service, actor: Actor) -> None:
    async with service.database.read() as tx:
        await _known_to_organiser(tx, actor)


async def admit_event(tx: Tx, actor: Actor, typed: str) -> tuple[str, list[EventRow]]:
    """Check that this user may add an event of this name. Returns the name, and the server's events."""
    known = await _known_to_organiser(tx, actor)
    name, live = typed_name(typed, MAX_EVENT_NAME), [each for each in known if each.status == "live"]
    if len(live) >= MAX_LIVE_EVENTS:
        raise Refusal(f"A server can run {MAX_LIVE_EVENTS} events at once. Finish or cancel one first.")
    if any(each.name.casefold() == name.casefold() for each in live):
        raise Refusal(f"{name} is already running here. Choose another name.")
    return name, known


def own_staff_role(actor: Actor, known: list[EventRow]) -> int | None:
    """Without Manage Server, whoever creates an event needs their role to stay its staff."""
    roles = (each.staff_role_id for each in known if each.staff_role_id in actor.roles)
    return None if actor.manages_server else next(roles)


async def create(service: Service, actor: Actor, new: NewEvent) -> int:
    if new.format not in FORMATS:
        raise Refusal(f"The format must be {listed(FORMATS, 'or')}.")
    async with service.database.write() as tx:
        name, known = await admit_event(tx, actor, new.name)
        model = await events.get(tx, actor.guild_id, new.like) if new.like else None
        settings, now = _first_settings(new, model, known), service.now()
        first_at = (
            dates.one_time(new.first_date, ZoneInfo(settings["time_zone"]), now) if new.first_date else None
        )
        if settings["pace"] == "dates" and first_at is None:
            raise Refusal("A league that goes by dates needs first_date, such as fri 19:00.")
        event = EventRow(
            guild_id=actor.guild_id,
            channel_id=actor.channel_id,
            name=name,
            format=new.format,
            settings=settings,
            seed=service.dice.getrandbits(62),
            organiser_id=actor.user_id,
            staff_role_id=new.staff_role_id
            or own_staff_role(actor, known)
            or (model.staff_role_id if model else None),
            first_at=first_at,
            next_at=None if settings["pace"] == "staff" else first_at,
        )
        await EVENTS.add(tx, event)
        scope = Scope(tx, event, actor, now)
        scope.post("card")
        scope.log(f"Staff created {name}.")
        scope.stir()
        await conclude(scope)
    service.stirred = True
    return event.id


def _first_settings(new: NewEvent, model: EventRow | None, known: list[EventRow]) -> dict[str, Any]:
    """What is not given comes from the model event, or else suits a league or an evening."""
    if model and model.format == new.format:
        return event_settings.changed(new.format, model.settings, new.settings)
    base: dict[str, Any] = {"time_zone": known[0].settings["time_zone"]} if known else {}
    base["pace"] = new.settings.get("pace") or ("dates" if new.first_date else "results")
    base |= {} if base["pace"] == "dates" else event_settings.EVENING
    if model:
        shared = set(event_settings.EventSettings.model_fields) - {"rounds", "check_in"}
        base |= {name: value for name, value in model.settings.items() if name in shared}
    return event_settings.changed(new.format, base, new.settings)


async def change_setting(service: Service, actor: Actor, event_id: int, name: str, value: str) -> str:
    async with service.write(actor, event_id, staff=True) as scope:
        event, stage, name = scope.event, await scope.stage(), clean(name).lower().replace(" ", "_")
        if name == "name":
            event.name = typed_name(value, MAX_EVENT_NAME)
            text = f"The event is now called {event.name}."
        else:
            event.settings = event_settings.changed(event.format, event.settings, {name: value})
            setting = next(
                (s for s in event_settings.described(event.format, event.settings) if s.name == name), None
            )
            if setting is None or (setting.fixed and stage and not stage.finished):
                raise Refusal(f"The setting {name} cannot change while the stage is being played.")
            scope.reload_settings()
            await _follow_setting(scope, name)
            text = f"The setting {name} is now {setting.value}."
        scope.log(text)
        await scope.outdate_current()
        scope.stir()
        return text


async def _follow_setting(scope: Scope, name: str) -> None:
    event, stage = scope.event, await scope.stage()
    if event.status != "live":
        await scope.outdate("finish")
    elif name == "cap":
        await membership.fill_places(scope)
    elif name == "reminders":
        await match_rows.save(scope, *await matches.in_state(scope.tx, event.id, "open"), posted=False)
    elif name == "rounds" and stage:
        playing = await entrants.headcount(scope.tx, event.id)
        stage.rounds = scope.format.rounds_for(playing, scope.settings.rounds or None)
        if stage.number > 1 or stage.finished or stage.rounds < event.round:
            raise Refusal(
                "It is too late for that number of rounds: more have been played, or they are over."
            )
        await STAGES.save(scope.tx, stage)
    elif name == "pace" and scope.dated:
        event.first_at = event.first_at or scope.now.replace(second=0)
        await dates.move_next_date(scope, event.next_at or scope.calendar.deadline(scope.now))
    elif name == "pace" and (stage or scope.settings.pace == "staff"):
        await dates.move_next_date(scope, None)
    elif name == "rhythm" and event.next_at and not Rhythm.read(scope.settings.rhythm).weekdays:
        event.first_at = event.next_at


async def set_staff_role(service: Service, actor: Actor, event_id: int, role_id: int) -> str:
    async with service.write(actor, event_id, staff=True) as scope:
        scope.event.staff_role_id = role_id
        text = f"The staff role is now {role(role_id)}."
        scope.log(text)
        return text


async def set_channel(
    service: Service, actor: Actor, event_id: int, channel_id: int, division: int | None
) -> str:
    async with service.write(actor, event_id, staff=True) as scope:
        scope.require_live()
        event = scope.event
        if division is None:
            event.channel_id = channel_id
            scope.post("card")
        elif not scope.format.has_divisions:
            raise Refusal("Only a Conference has divisions. Leave the division out.")
        else:
            event.channels = tuple(sorted((dict(event.channels) | {division: channel_id}).items()))
        text = f"{f'Division {division}' if division else event.name} posts in {channel(channel_id)} from now on."
        scope.log(text)
        return text


async def end(
    service: Service,
    actor: Actor,
    event_id: int,
    status: Literal["finished", "cancelled"],
    sure: str | None = None,
) -> str:
    async with service.write(actor, event_id, staff=True) as scope:
        rounds.check_unmoved(scope, sure)
        event, tx = scope.event, scope.tx
        unplayed = [
            *await matches.in_state(tx, event_id, "open"),
            *await matches.in_state(tx, event_id, "fixture"),
        ]
        standing = [match for match in unplayed if match.confirm_at]
        question = f"{'Finish' if status == 'finished' else 'Cancel'} {event.name} now?"
        if without := sum(match.kind == "game" for match in unplayed) - len(standing):
            question += f" That leaves {count(without, 'match', 'matches')} without a result."
        rounds.confirm(scope, sure, question)
        for match in standing:
            await results.confirmed(scope, match, match.reports[0].result)
        await MATCHES.remove(tx, *await matches.in_state(tx, event_id, "draft"))
        await ROUNDS.remove(tx, *await matches.rounds_in(tx, event_id, "draft"))
        await closing.end_event(scope, status, await scope.groups())
        await match_rows.save(scope, *(match for match in unplayed if match.due_at), posted=False)
        await scope.outdate_current()
        return f"{event.name} is {status}. Its standings stay readable, and /undo brings it back."
