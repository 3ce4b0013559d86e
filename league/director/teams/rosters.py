"""What follows from the rosters: each team's captain and rating, and whether it is complete."""

from engine.errors import Refusal
from engine.messages import Text, say, sentences, who
from engine.teams.forming import strength
from engine.teams.size import TeamSize
from league.director.entries import field
from league.director.teams import incomplete
from league.outbox.claims import while_same
from league.scope import Scope
from storage import entrants, matches, teams
from storage.entrants import ENTRANTS, EntrantRow
from storage.teams import INVITATIONS, InvitationRow

_IN_THE_EVENT = ("active", "waiting", "forming")


def have_changed(scope: Scope) -> bool:
    tx = scope.tx
    changed = tx.touched("entrants", "id", "status", "team_id", "captain", "position", "rating", "away")
    return bool(
        changed or tx.touched("invitations") or tx.touched("members") or tx.touched("events", "settings")
    )


async def follow(scope: Scope) -> None:
    tx, event, size = scope.tx, scope.event, scope.settings.teams
    if tx.touched("events", "settings"):
        await _follow_size(scope, size)
    if size and (tx.touched("rounds", "state") or tx.touched("events", "status")):
        await _drop_overtaken(scope)
    if size is None or not have_changed(scope):
        return
    rows = {row.id: row for row in await entrants.of_event(tx, event.id)}
    linked = set((await entrants.accounts(tx, event.id)).values())
    every = [row for row in rows.values() if row.role == "team"]
    rosters: dict[int, list[EntrantRow]] = {team.id: [] for team in every}
    for person in sorted(rows.values(), key=lambda row: (row.position, row.id)):
        if person.team_id:
            rosters[person.team_id].append(person)
    placed, complete = await teams.placed(tx, event.id), []
    for team in every:
        _follow_roster(scope, size, team, rosters[team.id], linked, placed=team.id in placed)
        complete += [team] if team.status == "forming" and not team.short else []
    moved = [team for team in every if ENTRANTS.is_changed(team)]
    await ENTRANTS.save(tx, *rows.values())
    await INVITATIONS.remove(
        tx, *(each for each in await teams.invitations(tx, event.id) if _has_lapsed(each, rows, linked))
    )
    if event.status == "live" and (moved or complete):
        await field.fill_places(scope)
        await _enter(scope, complete)
        scope.stir()


async def _follow_size(scope: Scope, size: TeamSize | None) -> None:
    """Whoever signed up before there were teams is without one, and the other way round."""
    tx, event = scope.tx, scope.event
    if size is None and await teams.count(tx, event.id, "team"):
        raise Refusal(
            "{event} has teams, so it needs team_size. Create another event to play alone.", event=event.name
        )
    if size and (largest := max((await teams.sizes(tx, event.id)).values(), default=0)) > size.most:
        raise Refusal("A team has {n} members, so team_size must allow that many.", n=largest)
    rows = await teams.with_role(tx, event.id, "" if size else "member")
    if rows and event.stage:
        raise Refusal("{event} has begun, so teams cannot be switched on or off.", event=event.name)
    for row in rows:
        row.role, row.seed = "member" if size else "", None
        row.status = "active" if row.status == "waiting" else row.status
    await ENTRANTS.save(tx, *rows)


def _follow_roster(
    scope: Scope,
    size: TeamSize,
    team: EntrantRow,
    roster: list[EntrantRow],
    linked: set[int],
    *,
    placed: bool,
) -> None:
    """The caller saves the rows."""
    gone = [person for person in roster if person.status != "active"]
    for person in gone:
        person.team_id, person.captain = None, False
    roster = [person for person in roster if person.team_id]
    news: list[Text] = [
        say("{who} is no longer in {team}.", who=who(person.id), team=who(team.id)) for person in gone
    ]
    captains = [person for person in roster if person.captain]
    if roster and not captains:
        captains = [next((person for person in roster if person.id in linked), roster[0])]
        news.append(
            scope.log(say("{who} is now the captain of {team}.", who=who(captains[0].id), team=who(team.id)))
        )
    for person in roster:
        person.captain = person is captains[0]
    lacked, team.short = team.short, max(size.least - len(roster), 0)
    if not placed:
        team.rating = strength([person.rating for person in roster], scope.line_up_size)
    if scope.event.status != "live" or team.status not in _IN_THE_EVENT:
        return
    if not roster:
        team.status = "left"
        scope.log(say("{team} has no member left, and is out.", team=who(team.id)))
        return
    if team.short and not placed:
        team.status = "forming"
    if team.short > lacked:
        warning = sentences(*news, incomplete.warning(scope, team))
        scope.post("notice", warning, [team.id], claim=while_same(ENTRANTS, team, "short", "status"))
    elif news:
        scope.post("notice", sentences(*news), [team.id], claim=while_same(ENTRANTS, captains[0], "captain"))


async def _drop_overtaken(scope: Scope) -> None:
    """The invitations that nobody answered before their round closed, their roster was shut, or the event ended."""
    placed = await teams.placed(scope.tx, scope.event.id)
    for each in await teams.invitations(scope.tx, scope.event.id):
        shut = scope.settings.lock_rosters if each.team_id in placed else not scope.takes_entries
        if shut and each.kind != "stand-in":
            await INVITATIONS.remove(scope.tx, each)
            continue
        group = None if each.accepted or not each.round else await scope.group_of(each.team_id)
        row = group and group.stage == each.stage and await matches.round_of(scope.tx, group.id, each.round)
        if (row and row.state == "closed") or (scope.event.status != "live" and not each.accepted):
            await INVITATIONS.remove(scope.tx, each)


def _has_lapsed(invitation: InvitationRow, rows: dict[int, EntrantRow], linked: set[int]) -> bool:
    person, team = rows[invitation.person_id], rows[invitation.team_id]
    own_team = team.id if invitation.kind == "stand-in" else None
    if person.team_id not in (None, own_team):
        return True
    if invitation.accepted:
        return person.status != "active"
    could_come = ("active",) if invitation.kind == "asked" else ("active", "left", "pending")
    return team.status not in _IN_THE_EVENT or person.status not in could_come or person.id not in linked


async def _enter(scope: Scope, complete: list[EntrantRow]) -> None:
    """A team that is complete too late for its format stays out."""
    if not complete or not scope.takes_entries:
        return
    await field.enter(scope, complete)
    if len(complete) == 1:
        for team in complete:
            text: Text = say("{team} is complete, and is in the event.", team=who(team.id))
            if team.status == "waiting":
                text = say(
                    "{team} is complete. The event is full, so it is on the waiting list.", team=who(team.id)
                )
            scope.post("notice", text, [team.id], claim=while_same(ENTRANTS, team, "status", "short"))
