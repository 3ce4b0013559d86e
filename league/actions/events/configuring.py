"""Changing an event's settings, and what follows from that."""

from engine.errors import Refusal
from engine.messages import Text, say, sentences, when
from engine.plan import Top
from engine.settings import by_field
from engine.settings.effects import caveats, remark
from league import publishing
from league.actions.base import staff_action, typed_name
from league.actions.events.creating import MAX_EVENT_NAME, require_free_name
from league.director import pacing
from league.director.dates import set_date
from league.director.entries import field
from league.director.ladder import seasons
from league.director.matches import match_state
from league.director.rounds import check_in, opening
from league.scope import Scope
from league.settings import changing, describing, loading
from league.settings.common import EventSettings
from league.time.rhythm import Rhythm, in_words
from league.views.staff import settings as settings_views
from league.wording import season_end
from storage import entrants, matches


@staff_action
async def change_setting(scope: Scope, name: str, value: str, stage: int = 0) -> Text:
    event, name = scope.event, changing.name_of(name)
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
        for name, minutes in loading.EVENING_DEFAULTS.items():
            if getattr(scope.settings, name) == getattr(usual, name):
                await _change(scope, name, str(minutes))


async def _change(scope: Scope, name: str, value: str, stage: int = 0) -> Text:
    event, was = scope.event, scope.stage
    earlier = event.settings
    stored = changing.changed(event.format, event.settings, {name: value}, stage)
    event.settings = stored if event.stage else by_field.unfitted(stored)
    setting = next(s for s in describing.described(event.format, event.settings) if s.name == name)
    scope.reload_settings()
    if (setting.fixed and (await scope.progress()).running) or (
        event.stage and scope.stage.format.name != was.format.name
    ):
        raise settings_views.locked(name)
    if name in loading.WITHOUT_ROUNDS and not scope.has_rounds:
        raise Refusal(remark(name, settings_views.situation(scope)))
    if event.stage and scope.stage.format.boards != was.format.boards and await _has_begun(scope):
        raise Refusal("{event} has begun, so the number of boards cannot change.", event=event.name)
    if name == "level_match" and scope.stage.format.boards and event.stage and pacing.eliminates(scope):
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
        before, after = (describing.described(event.format, each) for each in (earlier, event.settings))
        for old, new in zip(before, after, strict=True):
            if new.name != name and new.value != old.value:
                text = sentences(text, say("With that, {name} is {value}.", name=new.name, value=new.value))
    text = sentences(scope.log(text), await publishing.follow_setting(scope, name, earlier))
    if isinstance(was.intake, Top) and scope.stage.intake != was.intake:
        text = sentences(text, say("The stage that has begun keeps its number of players."))
    elif (
        event.stage
        and name != "cap"
        and changing.reshapes([name])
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
        await match_state.save(scope, *await matches.in_state(scope.tx, event.id, "open"), posted=False)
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
        await set_date(scope, seasons.end_after(scope, scope.now), resume=True)
    elif name == "check_in" and scope.settings.check_in == "off":
        await check_in.cancel(scope)
    elif name == "pace" and scope.dated:
        event.first_at = event.first_at or scope.now.replace(second=0)
        await set_date(scope, event.next_at or scope.calendar.deadline(scope.now))
    elif name == "pace" and (event.stage or scope.settings.pace == "staff"):
        await set_date(scope, None)
    elif name == "rhythm" and event.next_at and not Rhythm.read(scope.settings.rhythm).weekdays:
        event.first_at = event.next_at
