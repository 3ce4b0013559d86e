"""Bringing in a roster, or a whole event. An import is all or nothing."""

from engine.errors import Refusal
from engine.messages import Text, plural, say, sentences
from engine.registry import FORMATS
from league import settings as event_settings
from league.actions import events as event_cases
from league.actions.base import staff_action
from league.actors import Member
from league.director import field
from league.director.resuming import resume
from league.files.archive import Archive, is_archive, read_archive
from league.files.coherence import check_archive
from league.files.roster import Roster, read_roster
from league.scope import Scope
from league.service import Service, conclude
from league.views import staff
from league.workers import WorkerFailed
from storage import events
from storage.events import EVENTS, EventRow


def _read(data: bytes) -> Roster | Archive:
    if not is_archive(data):
        return read_roster(data)
    check_archive(saved := read_archive(data))
    return saved


async def read(service: Service, data: bytes) -> Roster | Archive:
    try:
        return await service.workers.uploads.run(_read, data)
    except WorkerFailed as error:
        raise Refusal("I could not finish reading that file. Save only the list, as CSV.") from error


@staff_action
async def import_roster(scope: Scope, roster: Roster) -> Text:
    new = (await staff.sort_roster(scope, roster)).new
    rows = await field.add_entrants(scope, *((each.name, each.discord_id, each.rating) for each in new))
    await field.enter(scope, rows)
    n = sum(row.status == "waiting" for row in rows)
    queued = plural("{n} of them goes to the waiting list.", "{n} of them go to the waiting list.", n)
    text = plural("Staff imported {n} player.", "Staff imported {n} players.", len(rows))
    return scope.log(sentences(text, queued if n else ""))


async def import_event(service: Service, actor: Member, saved: Archive) -> Text:
    if saved.format not in FORMATS:
        raise Refusal(
            "This Roundkeeper has no format “{name}”. Upgrade to import the event.", name=saved.format
        )
    async with service.database.write() as tx:
        running = {
            each.name.casefold()
            for each in await events.of_server(tx, actor.guild_id)
            if each.status == "live"
        }
        free = field.distinct(saved.name, running, event_cases.MAX_EVENT_NAME)
        name, known = await event_cases.admit_event(tx, actor, free)
        event = EventRow(
            guild_id=actor.guild_id,
            channel_id=actor.channel_id,
            name=name,
            format=saved.format,
            settings=event_settings.changed(saved.format, saved.settings, {}),
            seed=saved.seed,
            organiser_id=actor.user_id,
            staff_role_id=event_cases.own_staff_role(actor, known),
            status=saved.status,
            first_at=saved.first_at,
            breaks=saved.breaks,
        )
        await EVENTS.add(tx, event)
        scope = Scope(tx, event, actor, service.now())
        scope.post("card")
        try:
            await resume(scope, saved)
        except (LookupError, ValueError, TypeError, ArithmeticError, AssertionError) as error:
            raise Refusal(
                "This event.json does not hang together: was it edited? Export it again."
            ) from error
        scope.log(say("Staff imported {event}.", event=name))
        scope.stir()
        await conclude(scope)
    return plural(
        "Imported {event}, with {n} player.",
        "Imported {event}, with {n} players.",
        len(saved.players),
        event=name,
    )
