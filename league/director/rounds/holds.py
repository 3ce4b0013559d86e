"""When a round is late, staff and the players who wait are told why."""

from engine.formats.base import players
from engine.messages import plural, say, sentences, some, when
from league.director import pacing
from league.director.matches import reminders
from league.outbox.claims import while_same
from league.round_names import round_called
from league.scope import Scope
from storage import entrants, matches, posts
from storage.events import GROUPS, GroupRow, Wait
from storage.match_rows import MatchRow

_NAMED_GROUPS = 3


async def set_wait(scope: Scope, wait: Wait, groups: list[GroupRow], waiting: set[int]) -> list[GroupRow]:
    """Make it those groups that wait for this, and no others. Returns those to which it is new."""
    new = [group for group in groups if group.id in waiting and not group.stopped and group.wait != wait]
    for group in groups:
        if group.wait == wait and group.id not in waiting:
            group.wait = ""
    for group in new:
        group.wait = wait
    await GROUPS.save(scope.tx, *groups)
    return new


async def release(scope: Scope) -> None:
    """In a holiday no date is due, so only a result of an earlier round is still late."""
    groups = await scope.groups()
    if held := {group.id for group in groups if group.wait == "results"}:
        number = (await scope.progress()).round
        rows = await matches.in_state(scope.tx, scope.event.id, "open")
        late = {match.group_id for match in rows if match.round < number and not match.set_aside}
        await set_wait(scope, "results", groups, held & late)


async def note_hold(scope: Scope, groups: list[GroupRow], waiting: list[MatchRow], *, last: bool) -> None:
    """`waiting` are the matches that are overdue, and `last` says that the stage's end waits for them."""
    waiting = [match for match in waiting if last or not match.set_aside]
    new = await set_wait(scope, "results", groups, {match.group_id for match in waiting})
    about = scope.event.stage, await posts.latest_round(scope.tx, scope.event.id)
    if last and waiting and not await posts.exists(scope.tx, scope.event.id, "staff", *about):
        # Fixtures go on past a late result, so a wait that staff knows of has now begun to matter.
        new = [group for group in groups if group.wait == "results"]
    for group in new[:_NAMED_GROUPS]:
        own = [m for m in waiting if m.group_id == group.id]
        drawn = not last and pacing.can_pair_anyway(scope, group)
        number, names = max(match.round for match in own), some([players(m.seats[:2]) for m in own], 8)
        name = await round_called(scope, number)
        text = say("{round} cannot close yet. When it was due, {who} had no result.", round=name, who=names)
        if all(m.board > scope.stage.format.boards and m.deadline and m.deadline > scope.now for m in own):
            until = when(max(m.deadline or scope.now for m in own))
            text = say("{round} waits for a play-off: {who}, by {when}.", round=name, who=names, when=until)
        advice = (
            say("The standings are not final before that. See /event panel.")
            if last
            else say("See /event panel.")
        )
        claim = while_same(GROUPS, group, "wait")
        scope.post(
            "held" if drawn else "staff",
            sentences(scope.log(text), advice),
            about=about if last else (0, 0),
            claim=claim,
        )
    if rest := len(new[_NAMED_GROUPS:]):
        text = plural(
            "{n} more league was late too. See /event panel.",
            "{n} more leagues were late too. See /event panel.",
            rest,
        )
        scope.post("staff", scope.log(text))
    untold = {group.id for group in new if last or not pacing.can_pair_anyway(scope, group)}
    await reminders.call_overdue(scope, [match for match in waiting if match.group_id in untold])
    for group in (group for group in new if group.id not in untold):
        late = say("Round {n} is late: its draw waits for a result of the round before.", n=group.round + 1)
        news = sentences(late, say("Staff has been told."))
        held = groups if pacing.go_together(groups) else [group]
        told = [entrant for each in held for entrant in await entrants.playing_in(scope.tx, each.id)]
        scope.post("notice", news, told, to=scope.channel_for(group), claim=while_same(GROUPS, group, "wait"))
        if held[1:]:
            break


async def note_lost_round(scope: Scope, behind: list[GroupRow], number: int) -> None:
    """For a group whose hold has ended too late to join the others' round."""
    for group in behind:
        if group.wait != "date" and pacing.is_drawn(scope, group) and scope.event.next_at:
            group.wait = "date"
            await GROUPS.save(scope.tx, group)
            text = say(
                "The {league} sits round {n} out: too little of it is left to play in. The next date is {when}.",
                league=group.name,
                n=number,
                when=when(scope.event.next_at),
            )
            told = await entrants.playing_in(scope.tx, group.id)
            scope.post("notice", scope.log(text), told, to=scope.channel_for(group), claim=scope.date_claim)
