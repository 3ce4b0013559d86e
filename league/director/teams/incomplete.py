"""Teams with too few members: they are warned, and are left out of the draw."""

from datetime import datetime, timedelta

from engine.messages import Text, plural, say, sentences, some, when, who
from engine.model import Progress
from league.director.pacing import can_pair_anyway
from league.scope import Scope
from storage import posts, teams
from storage.entrants import ENTRANTS, EntrantRow

_LEAD_IN_A_LEAGUE, _LEAD_IN_A_SITTING = timedelta(days=1), timedelta(hours=1)
_NAMED = 20


def warning(scope: Scope, team: EntrantRow) -> Text:
    lacks = plural(
        "{team} needs {n} more member.", "{team} needs {n} more members.", team.short, team=who(team.id)
    )
    if team.status == "forming" and not scope.takes_entries:
        return say("Play has begun without {team}, and no team can be added now.", team=who(team.id))
    if team.status == "forming":
        place = say("Until then it holds no place in the event.") if scope.settings.cap else ""
        until = (
            say("It is not drawn until it is complete.")
            if scope.has_rounds
            else say("It plays once it is complete.")
        )
        return sentences(lacks, until, _now_or_never(scope), place)
    if not scope.has_rounds:
        return sentences(lacks, say("It gets no new match until it is complete."))
    if scope.stage.can_be_missed:
        return sentences(
            lacks, say("It sits out each round for which it is not complete, stand-ins included.")
        )
    if scope.plan.seasons:
        return sentences(
            lacks, say("Until it is complete, it is left out of the Feeder's draws and of a new season.")
        )
    return sentences(lacks, say("Its matches go ahead with those that it has."))


def _now_or_never(scope: Scope) -> Text:
    return "" if scope.stage.takes_late_entries else say("No team can be added after the start.")


async def in_round(scope: Scope, number: int) -> frozenset[int]:
    """The teams that are playing, and that lack a member for this round of the stage, even with their stand-ins."""
    if not scope.settings.teams:
        return frozenset()
    tx, event = scope.tx, scope.event
    short = {team.id: team.short for team in await teams.incomplete(tx, event.id) if team.status == "active"}
    rosters = await teams.rosters(tx, short)
    stand_ins = await teams.stand_ins(tx, event.id, event.stage, number)

    def extra(team: int) -> int:
        own = {person.id for person in rosters[team]}
        return sum(own.isdisjoint((each.regular_id, each.person_id)) for each in stand_ins[team])

    return frozenset(team for team, lacks in short.items() if lacks > extra(team))


def warn_at(scope: Scope, progress: Progress) -> datetime | None:
    start = scope.event.next_at if scope.settings.teams and (scope.dated or not progress.stage) else None
    return start and start - (_LEAD_IN_A_LEAGUE if scope.dated else _LEAD_IN_A_SITTING)


async def warn(scope: Scope, progress: Progress) -> None:
    """Once before each date."""
    date, moment = scope.event.next_at, warn_at(scope, progress)
    if not (date and moment and moment <= scope.now < date) or not (short := await _at_risk(scope, progress)):
        return
    await scope.flush()
    if not await posts.exists(scope.tx, scope.event.id, "notice", 0, mark := int(date.timestamp())):
        text = say(
            "A team that still has too few members {when} is not drawn. That could be {teams}. See /team.",
            when=when(date),
            teams=some(list(map(who, short)), _NAMED, last="or"),
        )
        for_good = _now_or_never(scope)
        scope.post("notice", sentences(text, for_good), short, about=(0, mark), claim=scope.date_claim)
        if for_good:
            later = say("/round postpone gives them more time.")
            scope.post("staff", sentences(await not_ready(scope), for_good, later), claim=scope.date_claim)


async def _at_risk(scope: Scope, progress: Progress) -> list[int]:
    if not progress.stage or (scope.plan.seasons and not progress.running):
        return [team.id for team in await teams.incomplete(scope.tx, scope.event.id)]
    coming = (
        await in_round(scope, progress.round + 1) if progress.running and not progress.in_last_round else ()
    )
    return [
        team
        for team in sorted(coming)
        if (group := await scope.group_of(team)) and can_pair_anyway(scope, group)
    ]


async def not_ready(scope: Scope) -> Text:
    """For staff, who is about to begin the event."""
    if not scope.settings.teams or scope.event.stage:
        return ""
    short = [who(team.id) for team in await teams.incomplete(scope.tx, scope.event.id)]
    alone = [who(person.id) for person in await teams.without_team(scope.tx, scope.event.id)]
    return sentences(
        say("Incomplete: {teams}.", teams=some(short, _NAMED)) if short else "",
        say("Without a team: {who}. /event panel can form teams of them.", who=some(alone)) if alone else "",
    )


async def leave_out_of_season(scope: Scope) -> None:
    """Once it is complete, such a team comes in as a late entry."""
    rows = [team for team in await teams.incomplete(scope.tx, scope.event.id) if team.status == "active"]
    for team in rows:
        team.status = "forming"
    await ENTRANTS.save(scope.tx, *rows)


async def tell_who_is_left_out(scope: Scope) -> None:
    """At the start of the event, or of a season."""
    if short := [team.id for team in await teams.incomplete(scope.tx, scope.event.id)]:
        text = scope.log(
            say("Not drawn, for having too few members: {teams}.", teams=some(list(map(who, short))))
        )
        then = say("A team comes in once it is complete.") if await scope.sign_up_is_open() else ""
        scope.post("notice", sentences(text, then), short)
    alone = await teams.without_team(scope.tx, scope.event.id) if scope.event.stage <= 1 else []
    standing_in = {
        each.person_id for each in await teams.invitations(scope.tx, scope.event.id) if each.accepted
    }
    if told := [person.id for person in alone if person.id not in standing_in]:
        then = say("A team can still take you in: see /team.")
        then = (
            say("The rosters are locked, but staff can put you in one.")
            if scope.settings.lock_rosters
            else then
        )
        scope.post("notice", sentences(say("Play has begun, and you had no team."), then), told)
