"""Bringing in a roster, or a whole event. An import is all or nothing."""

import asyncio
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from engine.errors import Refusal
from engine.messages import Text, plural, say, sentences
from engine.questions import SignUpQuestion
from engine.registry import FORMATS
from engine.teams.wording import for_teams
from engine.text import digest, folded
from league import publishing
from league.access.actors import Member
from league.actions.base import CHANGED, Outdated, aligned
from league.actions.events import creating
from league.actions.players import answers
from league.actions.teams import placing
from league.director.entries import field
from league.director.resuming import resume
from league.files.archive import zips
from league.files.archive.coherence import check_archive
from league.files.archive.model import Archive, Summary, is_archive, read_archive, summary_of
from league.files.reading.decoding import MAX_FILE
from league.files.roster.reader import Roster, read_roster
from league.scope import Scope
from league.service import Changed, Request, Service, bound, conclude
from league.settings import changing
from league.views.staff.imports import Sorted, sort_roster
from league.workers import transactions
from league.workers.parcel import Parcel
from league.workers.pool import WorkerFailed
from storage import events
from storage.events import EVENTS, EventRow
from storage.file import staging
from storage.transaction import Tx

_FEW = 100
"""Players. More are stored by a worker."""
_MANY = 20_000
"""Players and matches. More would keep the workers of large events waiting."""
_SPARE_IDS = 1_000


@dataclass(frozen=True)
class Upload:
    """An event. It is read again when it is imported, since the bot's own process has no room for it."""

    summary: Summary
    data: bytes


def _archive_in(data: bytes) -> Archive:
    return read_archive(data if is_archive(data) else zips.event_in(data))


def _read(data: bytes, zipped: bool, questions: tuple[SignUpQuestion, ...]) -> Roster | Summary:
    if not (zipped or is_archive(data)):
        return read_roster(data, questions)
    check_archive(saved := _archive_in(data))
    return summary_of(saved)


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def is_event(data: bytes, name: str) -> bool:
    """Otherwise it is a roster, which is read with its event's questions."""
    return _is_zip(name) or is_archive(data)


async def questions_of(scope: Scope) -> tuple[SignUpQuestion, ...]:
    scope.require_staff()
    return tuple(scope.event.questions)


async def read(
    service: Service, data: bytes, name: str = "", questions: tuple[SignUpQuestion, ...] = ()
) -> Roster | Upload:
    zipped = _is_zip(name)
    large = zipped or len(data) > MAX_FILE
    try:
        found = await (service.workers.archives if large else service.workers.uploads).run(
            _read, data, zipped, questions
        )
    except WorkerFailed as error:
        advice = say("Ask whoever hosts me for more memory.") if large else say("Save only the list, as CSV.")
        raise Refusal(sentences(say("I could not finish reading that file."), advice)) from error
    return Upload(found, data) if isinstance(found, Summary) else found


@dataclass(frozen=True)
class Entered:
    """What an import of a roster comes to."""

    found: Sorted
    queued: int
    teams: int = 0
    incomplete: tuple[str, ...] = ()
    """Of the teams that are new."""

    @property
    def mark(self) -> str:
        found = self.found
        return digest(found.new, self.queued, *self.incomplete, *found.placed, found.answers, found.replaced)


async def _enter(scope: Scope, roster: Roster) -> Entered:
    found = await sort_roster(scope, roster)
    if scope.settings.teams:
        roster.check_teams()
        rows, new = await placing.import_people(scope, roster, found)
        short = tuple(team.name for team in new if team.short)
        entered = Entered(found, sum(team.status == "waiting" for team in new), len(new), short)
    else:
        rows = await field.add_entrants(scope, *((p.name, p.discord_id, p.rating) for p in found.new))
        await field.enter(scope, rows)
        entered = Entered(found, sum(row.status == "waiting" for row in rows))
    given = {row.id: dict(each.answers) for row, each in zip(rows, found.new, strict=True) if each.answers}
    await answers.keep(scope, given | found.answers)
    return entered


async def preview_roster(request: Request, roster: Roster) -> Entered:
    return await request.rehearse(bound(_enter, roster), large=len(roster.players) > _FEW)


async def import_roster(request: Request, roster: Roster, shown: str = "") -> Text:
    step, large = bound(_import_roster, roster, shown), len(roster.players) > _FEW
    changed: Changed[Text] = await request.change(aligned, step, staff=True, large=large)
    return changed.answer


async def _import_roster(scope: Scope, roster: Roster, shown: str) -> Text:
    entered = await _enter(scope, roster)
    if shown not in ("", entered.mark):
        raise Outdated(CHANGED)
    queued = plural(
        "{n} of them goes to the waiting list.", "{n} of them go to the waiting list.", entered.queued
    )
    text: Text = plural("Staff imported {n} player.", "Staff imported {n} players.", len(entered.found.new))
    if answered := len(entered.found.answers):
        mended = plural(
            "Staff imported answers for {n} person who had signed up.",
            "Staff imported answers for {n} people who had signed up.",
            answered,
        )
        text = sentences(text if entered.found.new else "", mended)
    if placed := len(entered.found.placed):
        text = sentences(
            text,
            plural("{n} who had signed up has a team now.", "{n} who had signed up have a team now.", placed),
        )
    if entered.teams:
        text = sentences(text, plural("That makes {n} new team.", "That makes {n} new teams.", entered.teams))
    return scope.log(sentences(text, queued if entered.queued else ""))


async def import_event(service: Service, actor: Member, upload: Upload) -> Text:
    size = upload.summary.entrants + upload.summary.matches
    async with service.database.write() as tx:
        await _admit(tx, actor, upload.summary.name)
        # A match can have a few posts, and a round without matches is a row too.
        reserved = await staging.reserve(
            tx, 4 * size + _SPARE_IDS, events=1, entrants=upload.summary.entrants
        )
    built = Parcel(upload.data, partial(_build, actor, service.now(), reserved))
    worker = service.workers.archives if size > _MANY else service.workers.writing
    name = await transactions.write(service.database, worker, service.now, _move_in, actor, built)
    service.stirred = True
    text = plural(
        "Imported {event}, with {n} player.",
        "Imported {event}, with {n} players.",
        upload.summary.players,
        event=name,
    )
    return for_teams(text) if upload.summary.teams else text


async def _admit(tx: Tx, actor: Member, wanted: str) -> tuple[str, int | None]:
    """The name and the staff role that the event gets."""
    running = {
        folded(name) for _, name, status in await events.directory(tx, actor.guild_id) if status == "live"
    }
    name, known = await creating.admit_event(
        tx, actor, field.distinct(wanted, running, creating.MAX_EVENT_NAME)
    )
    return name, creating.own_staff_role(actor, known)


def _build(
    actor: Member, now: datetime, reserved: staging.Reservation, data: bytes
) -> tuple[EventRow, bytes]:
    saved = _archive_in(data)
    with staging.staging(reserved) as staged:
        return asyncio.run(_resumed(staged.tx, actor, now, saved)), staged.image()


async def _resumed(tx: Tx, actor: Member, now: datetime, saved: Archive) -> EventRow:
    if saved.format not in FORMATS:
        raise Refusal(
            "This Roundkeeper has no format “{name}”. Upgrade to import the event.", name=saved.format
        )
    event = EventRow(
        guild_id=actor.guild_id,
        channel_id=actor.channel_id,
        parent_id=actor.parent_id,
        private_thread=actor.in_private_thread,
        name=saved.name,
        format=saved.format,
        settings=changing.changed(saved.format, saved.settings | publishing.PRIVATE, {}),
        seed=saved.seed,
        organiser_id=actor.user_id,
        status=saved.status,
        first_at=saved.first_at,
        breaks=saved.breaks,
    )
    await EVENTS.add(tx, event)
    scope = Scope(tx, event, actor, now)
    scope.post("card")
    try:
        await resume(scope, saved)
    except (LookupError, ValueError, TypeError, ArithmeticError, AssertionError) as error:
        raise Refusal("This event.json does not hang together: was it edited? Export it again.") from error
    scope.stir()
    await conclude(scope)
    return event


async def _move_in(tx: Tx, now: datetime, actor: Member, built: Parcel[tuple[EventRow, bytes]]) -> str:
    event, image = built.value
    event.name, event.staff_role_id = await _admit(tx, actor, event.name)
    await staging.move_in(tx, image)
    scope = Scope(tx, event, actor, now)
    tx.touch("events", ["id"], event.id)
    scope.log(say("Staff imported {event}.", event=event.name))
    await conclude(scope)
    return event.name
