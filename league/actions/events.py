"""Creating an event, changing its settings, and ending it."""

from dataclasses import dataclass
from typing import Any, Literal
from zoneinfo import ZoneInfo

from engine import by_field
from engine.errors import Refusal
from engine.languages import language
from engine.limits import MAX_LIVE_EVENTS
from engine.messages import Text, listed, plural, say, sentences, some, when, who
from engine.plan import Top
from engine.registry import FORMATS
from engine.setting_effects import caveats, remark
from engine.text import folded
from league import publishing, ready_made
from league import settings as event_settings
from league.actions import dates, places
from league.actions.base import at_stake, check_unmoved, confirm, staff_action, typed_name
from league.actors import Member
from league.common_settings import EventSettings
from league.director import boards, check_in, field, opening, orders, stages
from league.director import matches as match_rows
from league.director.ladder import seasons
from league.ready_made import ReadyMade
from league.scope import Scope
from league.service import Service, conclude
from league.time.calendar import Rhythm
from league.time.rhythm_words import in_words
from league.views import settings as settings_views
from league.views import standings
from league.wording import season_end
from storage import entrants, events, matches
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
        await places.require_not_handed_out(tx, actor.guild_id, new.staff_role_id)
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
        return event_settings.changed(format_name, copied, new.settings)
    base: dict[str, Any] = {"time_zone": _usual_zone(known), "language": new.language}
    base |= event_settings.NEW
    usual = (
        model.settings["pace"] if isinstance(model, ReadyMade) else "dates" if new.first_date else "results"
    )
    base["pace"] = new.settings.get("pace") or usual
    base |= {} if base["pace"] == "dates" else event_settings.EVENING
    base |= {} if event_settings.has_rounds(format_name) else event_settings.ON_A_LADDER
    if isinstance(model, ReadyMade) and model.format == format_name:
        base = event_settings.changed(format_name, base, model.settings)
        for number, own in model.stages.items():
            base = event_settings.changed(format_name, base, own, number)
    elif model:
        shared = set(EventSettings.model_fields) - {"check_in", *publishing.PRIVATE}
        base |= {name: value for name, value in model.settings.items() if name in shared}
    return event_settings.changed(format_name, base, new.settings)


@staff_action
async def change_setting(scope: Scope, name: str, value: str, stage: int = 0) -> Text:
    event, name = scope.event, event_settings.name_of(name)
    if name == "name" and not stage:
        event.name = typed_name(value, MAX_EVENT_NAME)
        await require_free_name(scope.tx, event.guild_id, event.name, event.id)
        scope.stir()
        return scope.log(say("The event is now called {event}.", event=event.name))
    before, was_dated = caveats(settings_views.situation(scope)), scope.dated
    text = await _change(scope, name, value, stage)
    after = settings_views.situation(scope)
    arisen = (caveat for each, caveat in caveats(after).items() if each != name and each not in before)
    rhythm = Rhythm.read(scope.settings.rhythm)
    how_often = in_words(rhythm) if name in ("pace", "rhythm") and scope.dated else ""
    due = await _announce_deadline(scope) if scope.dated and not was_dated else ""
    if name == "season_days" and event.stage:
        due = season_end((await scope.progress()).name, event.next_at)
    return sentences(
        text, how_often, due, remark(name, after), *arisen, _rated(scope) if name == "game" else ""
    )


def _rated(scope: Scope) -> Text:
    if scope.settings.game:
        return say("Its results, past ones too, count for this server's ratings in that game: see /ratings.")
    return say("Its results count for no ratings.") if scope.has_rounds else say("It has ratings of its own.")


async def _announce_deadline(scope: Scope) -> Text:
    """To players whose match opened without one."""
    rows, due = await matches.in_state(scope.tx, scope.event.id, "open"), scope.event.next_at
    if not rows or not due:
        return ""
    text = sentences(
        say("Results are now due {when}.", when=when(due)),
        scope.stage.format.policy(scope.settings.unreported),
    )
    scope.post(
        "notice", text, dict.fromkeys(seat for match in rows for seat in match.seats), claim=scope.date_claim
    )
    return text


@staff_action
async def play_in_one_sitting(scope: Scope) -> None:
    """For an event that got league dates only because its start has a time. The start stays."""
    scope.require_live()
    if scope.event.stage:
        raise Refusal("{event} has begun. Change its pace with /event settings.", event=scope.event.name)
    if scope.dated:
        usual = EventSettings()
        await _change(scope, "pace", "results")
        for name, minutes in event_settings.EVENING.items():
            if getattr(scope.settings, name) == getattr(usual, name):
                await _change(scope, name, str(minutes))


async def _change(scope: Scope, name: str, value: str, stage: int = 0) -> Text:
    event, was = scope.event, scope.stage
    earlier = event.settings
    stored = event_settings.changed(event.format, event.settings, {name: value}, stage)
    event.settings = stored if event.stage else by_field.unfitted(stored)
    setting = next(s for s in event_settings.described(event.format, event.settings) if s.name == name)
    scope.reload_settings()
    if (setting.fixed and (await scope.progress()).running) or (
        event.stage and scope.stage.format.name != was.format.name
    ):
        raise settings_views.locked(name)
    if name in event_settings.WITHOUT_ROUNDS and not scope.has_rounds:
        raise Refusal(remark(name, settings_views.situation(scope)))
    if event.stage and scope.stage.format.boards != was.format.boards and await _has_begun(scope):
        raise Refusal("{event} has begun, so the number of boards cannot change.", event=event.name)
    if name == "level_match" and scope.stage.format.boards and event.stage and opening.eliminates(scope):
        raise Refusal("The bracket has begun, so level_match cannot change.")
    text: Text = say("The setting {name} is now {value}.", name=name, value=setting.value)
    if setting.is_long:
        text = (
            say("The setting {name} is now as the card shows it.", name=name)
            if event.settings[name]
            else text
        )
    if stage:
        own = dict(setting.exceptions).get(stage, setting.value)
        text = say("In stage {n}, the setting {name} is now {value}.", n=stage, name=name, value=own)
    if name == "boards":
        before, after = (event_settings.described(event.format, each) for each in (earlier, event.settings))
        for old, new in zip(before, after, strict=True):
            if new.name != name and new.value != old.value:
                text = sentences(text, say("With that, {name} is {value}.", name=new.name, value=new.value))
    text = sentences(scope.log(text), await publishing.follow_setting(scope, name, earlier))
    if isinstance(was.intake, Top) and scope.stage.intake != was.intake:
        text = sentences(text, say("The stage that has begun keeps its number of players."))
    elif (
        event.stage
        and name != "cap"
        and event_settings.reshapes([name])
        and (following := scope.plan.after(event.stage))
    ):
        following.intake.check_field(playing := await entrants.headcount(scope.tx, event.id))
        text = sentences(text, following.intake.warning(playing) if isinstance(following.intake, Top) else "")
    if event.status == "live" or (name == "rounds" and event.stage):
        await _follow_setting(scope, name)
    scope.stir()
    return text


async def _has_begun(scope: Scope) -> bool:
    """A ladder is open from the moment that it is made."""
    return scope.has_rounds or bool(await matches.count(scope.tx, scope.event.id))


async def _follow_setting(scope: Scope, name: str) -> None:
    event, progress = scope.event, await scope.progress()
    if name == "cap":
        await field.fill_places(scope)
    elif name == "reminders":
        await match_rows.save(scope, *await matches.in_state(scope.tx, event.id, "open"), posted=False)
    elif name == "rounds" and event.stage:
        rounds = scope.stage.rounds_for(await entrants.headcount(scope.tx, event.id))
        running = progress.running and event.status == "live"
        if not (running and scope.stage.can_be_missed) or rounds < progress.round:
            raise Refusal(
                "It is too late for that number of rounds: more have been played, or they are over."
            )
        await opening.set_rounds(scope, rounds)
        if rounds == progress.round:
            await check_in.cancel(scope)
    elif name == "season_days" and event.stage:
        await orders.set_date(scope, seasons.end_after(scope, scope.now), resume=True)
    elif name == "check_in" and scope.settings.check_in == "off":
        await check_in.cancel(scope)
    elif name == "pace" and scope.dated:
        event.first_at = event.first_at or scope.now.replace(second=0)
        await orders.set_date(scope, event.next_at or scope.calendar.deadline(scope.now))
    elif name == "pace" and (event.stage or scope.settings.pace == "staff"):
        await orders.set_date(scope, None)
    elif name == "rhythm" and event.next_at and not Rhythm.read(scope.settings.rhythm).weekdays:
        event.first_at = event.next_at


@staff_action
async def end(scope: Scope, status: Literal["finished", "cancelled"], sure: str | None = None) -> Text:
    await check_unmoved(scope, sure)
    tx, event = scope.tx, scope.event
    unplayed = [
        *await matches.in_state(tx, event.id, "open"),
        *await matches.in_state(tx, event.id, "fixture"),
    ]
    standing = [match for match in unplayed if match.confirm_at]
    question = say("Finish {event} now?", event=event.name)
    if status == "cancelled":
        question = say("Cancel {event} now?", event=event.name)
    decided = {match.id for match in standing}
    n = len(
        {
            m.parent_id or m.id
            for m in unplayed
            if m.kind == "game" and m.id not in decided and not (m.state == "open" and scope.has_boards(m))
        }
    )
    lost = plural("That leaves {n} match without a result.", "That leaves {n} matches without a result.", n)
    stand = plural(
        "{n} report that is not confirmed will stand.",
        "{n} reports that are not confirmed will stand.",
        len(standing),
    )
    facts = at_stake(unplayed)
    await field.let_stand(scope, *((match, match.reports[0].result) for match in standing))
    await boards.follow(scope)
    text = await stages.end_event(scope, status)
    crown = await _who_wins(scope) if status == "finished" and event.stage else ""
    # Asked last, so that it can say who wins. Until the yes, all this is rolled back.
    await confirm(
        scope, sure, sentences(question, lost if n else "", stand if standing else "", crown), *facts
    )
    rest = [*await matches.in_state(tx, event.id, "open"), *await matches.in_state(tx, event.id, "fixture")]
    await match_rows.save(scope, *(match for match in rest if match.due_at or match.state == "open"))
    return sentences(text, say("Its standings stay readable, and /undo brings it back."))


async def _who_wins(scope: Scope) -> Text:
    tables = await standings.of_groups(scope, await scope.groups())
    won = [entrant for table in tables for entrant in table.winners]
    if not won:
        listless = say("Nobody wins it, since nobody is on the list.")
        return (
            say("Nobody wins, because what would decide it has no result.") if scope.has_rounds else listless
        )
    if not scope.has_rounds:
        return say("{who} wins {stage}.", who=who(won[0]), stage=tables[0].title)
    if tables[0].one_of_groups:
        return say("Nobody wins the event, because the playoffs have not been played.")
    if len(tables) > 1:
        return say("The leaders win their leagues: {who}.", who=some(list(map(who, won)), 5))
    first, *rest = tables[0].table.rows
    if level := [who(row.entrant) for row in rest if row.values == first.values and row.rank > 1]:
        return say(
            "{who} is level with {others} on everything, and wins by {what}.",
            who=who(first.entrant),
            others=some(level, 3),
            what=tables[0].table.last_resort,
        )
    return say("{who} leads, and wins.", who=listed(map(who, won)))
