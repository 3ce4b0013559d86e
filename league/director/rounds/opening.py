"""Opening a round or a single match."""

from collections import defaultdict
from datetime import datetime, timedelta

from engine.messages import joined, plural, say, sentences, some, when, who
from engine.model import Draw, Pairing
from league.director.matches import match_state
from league.director.pacing import go_together, is_drawn, opens_at_once
from league.director.rounds import check_in
from league.outbox.claims import while_same
from league.outbox.mentions import MENTIONS_PER_ROUND_POST
from league.outbox.post_sizes import matches_per_post, post_size
from league.round_names import round_called
from league.scope import Scope
from league.wording import called, summary
from storage import entrants, events, matches, posts, teams
from storage.events import GROUPS, STAGES, GroupRow
from storage.match_rows import MATCHES, ROUNDS, MatchRow, RoundRow

_AFTER_TIME = timedelta(minutes=15)
_LONG_FOR_TWO, _LONG_FOR_A_TABLE = timedelta(hours=1), timedelta(hours=3)


async def set_rounds(scope: Scope, rounds: int) -> None:
    stage = await events.stage(scope.tx, scope.event.id, scope.event.stage)
    stage.rounds = rounds
    await STAGES.save(scope.tx, stage)


async def idle(scope: Scope, groups: list[GroupRow]) -> list[GroupRow]:
    """Groups that could open a round."""
    free = [group for group in groups if not group.stopped and group.phase != "finished"]
    busy = {group.id for group in free if group.phase == "playing" and is_drawn(scope, group)}
    busy -= await matches.carried_groups(scope.tx, scope.event.id) if busy else set()
    return [] if busy and go_together(groups) else [group for group in free if group.id not in busy]


async def away_for(scope: Scope, number: int) -> frozenset[int]:
    return frozenset((await entrants.absences(scope.tx, scope.event.id))[scope.event.stage, number])


def new_round(scope: Scope, group_id: int, number: int, seed: int, draw: Draw) -> RoundRow:
    return RoundRow(
        event_id=scope.event.id,
        group_id=group_id,
        number=number,
        seed=seed,
        report=draw.report,
        memo=draw.memo,
        per_post=matches_per_post(scope),
    )


async def _set_date(scope: Scope, number: int) -> None:
    event, now = scope.event, scope.now
    planned = max(now, event.next_at or now)
    if scope.dated and not event.first_at:
        event.first_at = planned = planned.replace(second=0)
    if not scope.dated:
        event.next_at = None
    elif number > (await scope.progress()).round:
        # Opened early, a round keeps the deadline that was announced for it.
        event.next_at = scope.calendar.deadline(planned)
    elif not await matches.rounds_in(scope.tx, event.id, "open"):
        event.next_at = max(planned, scope.calendar.deadline(now))
    await check_in.cancel(scope)
    event.request = event.wait = event.hitch = ""


async def publish(scope: Scope, number: int, drawn: list[RoundRow]) -> None:
    """Open drawn rounds, and with them that round of every group that has fixtures, and queue their posts."""
    tx = scope.tx
    await _set_date(scope, number)
    groups = {group.id: group for group in await scope.groups()}
    fixed = [
        new_round(scope, g.id, number, 0, Draw(()))
        for g in groups.values()
        if g.round < number and not is_drawn(scope, g)
    ]
    await ROUNDS.add(tx, *fixed)
    if number > max(group.round for group in groups.values()):
        await _note_missed(scope, [g for g in groups.values() if g.round < number - 1], number - 1)
    rounds, gone = [*drawn, *fixed], await entrants.inactive(tx, scope.event.id)
    opened = await matches.of_rounds(tx, [row.group_id for row in rounds], number)
    away = await away_for(scope, number)
    by_group: dict[int, list[MatchRow]] = defaultdict(list)
    for match in opened:
        _open(scope, match, gone, away)
        by_group[match.group_id].append(match)
    await match_state.save(scope, *opened, posted=False)
    for row in rounds:
        group = groups[row.group_id]
        row.state = "open"
        # In a bracket, a later round may have opened first.
        group.round = max(number, group.opened)
        group.phase = "playing"
        group.wait = ""
        group.rematches = False
        post_round(scope, group, row, by_group[group.id], gone | away)
    await ROUNDS.save(tx, *rounds)
    await GROUPS.save(tx, *groups.values())
    for match in opened:
        await _post_match(scope, groups[match.group_id], match)
    games = sum(match.kind == "game" for match in opened)
    name = await round_called(scope, number)
    scope.log(plural("{round} opened with {n} match.", "{round} opened with {n} matches.", games, round=name))
    await scope.outdate("card")
    scope.stir()


async def _note_missed(scope: Scope, groups: list[GroupRow], number: int) -> None:
    """For groups that were held up for the whole of a round, unless they have been told."""
    for group in groups:
        if group.division and is_drawn(scope, group) and group.wait != "date":
            text = say(
                "The {league} has missed round {n}, because its draw was held up.",
                league=group.name,
                n=number,
            )
            scope.post(
                "notice",
                scope.log(text),
                await entrants.playing_in(scope.tx, group.id),
                to=scope.channel_for(group),
            )


async def add_matches(scope: Scope, group: GroupRow, number: int, pairings: list[Pairing]) -> None:
    """Open matches whose players have become known, without waiting for the rest of their round."""
    tx = scope.tx
    row, there = await matches.round_of(tx, group.id, number), await matches.last_number(tx, group.id, number)
    new = match_state.new_rows(scope, group, number, pairings, first=there + 1)
    await MATCHES.add(tx, *new)
    if row is None:
        row = new_round(scope, group.id, number, scope.seed("round", group.stage, number), Draw(()))
        await ROUNDS.add(tx, row)
        await publish(scope, number, [row])
        return
    await _set_date(scope, number)
    await scope.flush()
    gone = await entrants.inactive(tx, scope.event.id)
    last = await posts.last_part(tx, scope.event.id, row.id)
    # A correction may have emptied a round that has its post.
    posted = bool(there) or await posts.exists(tx, scope.event.id, "round", row.id, last, still=True)
    for part in range(last + posted, (new[-1].number - 1) // post_size(scope, row) + 1):
        await scope.outdate("round", row.id)
        scope.post("round", about=(row.id, part), to=scope.channel_for(group))
    away = await away_for(scope, number)
    for match in new:
        _open(scope, match, gone, away)
        await match_state.save(scope, match)
        text = scope.log(joined("", joined(": ", match.label, summary(match.match)), "."))
        if match.state == "open":
            timer = say("Time is called {when}.", when=when(match.timer_at, "R")) if match.timer_at else ""
            text = sentences(
                say("{match} is ready: {players}.", match=match.label, players=summary(match.match)), timer
            )
        # An edit of the round's post notifies nobody.
        told = (seat for seat in match.seats if seat not in gone)
        await scope.post_about(match, "news", told, text, while_same(MATCHES, match, "seats"))
        await _post_match(scope, group, match)


async def restore_round(scope: Scope, group: GroupRow, number: int) -> None:
    """The opening of a round was undone, and other matches have joined it since."""
    row = new_round(scope, group.id, number, scope.seed("round", group.stage, number), Draw(()))
    row.state, group.round = "open", max(group.round, number)
    await ROUNDS.add(scope.tx, row)
    await GROUPS.save(scope.tx, group)
    own = await matches.of_round(scope.tx, group.id, number)
    post_round(scope, group, row, own, {seat for match in own for seat in match.seats})


def _open(scope: Scope, match: MatchRow, gone: set[int], away: frozenset[int]) -> None:
    match.opened_at, match.gone, match.conceded = scope.now, (), ()
    if not match.extended:
        match.deadline = scope.event.next_at
        if match.deadline and match.kind == "game" and match.deadline < (fair := scope.fair_deadline):
            # It opens behind the rest of its round.
            match.deadline, match.extended = fair, True
    if match.kind != "game":
        match.state = "done"
    elif match.state != "done":
        match.state, match.away = "open", tuple(seat for seat in match.seats if seat in away - gone)
        start_timer(scope, match)
        forfeit_if_abandoned(scope, match, gone)


def start_timer(scope: Scope, match: MatchRow) -> None:
    if match.state == "open":
        minutes = scope.settings.round_minutes
        set_timer(scope, match, scope.now + timedelta(minutes=minutes) if minutes else None)
        match_state.start_show_up(scope, match)


def set_timer(scope: Scope, match: MatchRow, moment: datetime | None) -> None:
    """Where nothing else would end the wait for a result, staff is called some time after."""
    if scope.has_boards(match):
        return
    match.timer_at, match.late_at = moment, None
    if moment and not scope.dated:
        match.late_at = moment + _AFTER_TIME
    elif scope.settings.pace == "results" and scope.has_rounds:
        match.late_at = scope.now + (_LONG_FOR_A_TABLE if len(match.seats) > 2 else _LONG_FOR_TWO)


def forfeit_if_abandoned(scope: Scope, match: MatchRow, gone: set[int]) -> None:
    """Where matches open one by one, a player who has gone first gets the time for review to come back."""
    if match.state == "open" and not opens_at_once(scope):
        match_state.note_gone(match, gone)
        if forfeit := match_state.walkover(match, gone):
            match_state.settle(scope, match, forfeit, walkover=True)


def post_round(scope: Scope, group: GroupRow, row: RoundRow, own: list[MatchRow], quiet: set[int]) -> None:
    """One post, which notifies the players, or more if it cannot. The last one also names the byes."""
    if not scope.has_rounds:
        return
    size, place = post_size(scope, row), scope.channel_for(group)
    starts = range(0, sum(match.kind == "game" for match in own) or min(len(own), 1), size)
    for part, start in enumerate(starts):
        listed_here = own[start:] if start == starts[-1] else own[start : start + size]
        told = [seat for match in listed_here for seat in match.seats if seat not in quiet]
        room = MENTIONS_PER_ROUND_POST // scope.team_size
        scope.post("round", "", told[:room], about=(row.id, part), to=place)
        if rest := told[room:]:
            scope.post("notice", say("You have no match in round {n}.", n=row.number), rest, to=place)


async def _post_match(scope: Scope, group: GroupRow, match: MatchRow) -> None:
    if match.state != "open":
        return
    await match_state.ask_for_thread(scope, match)
    await match_state.ask_for_seat(scope, group, match)
    if match.away:
        await announce_away(scope, match)


async def announce_away(scope: Scope, match: MatchRow) -> None:
    names, told = some(list(map(who, match.away))), set(match.seats) - set(match.away)
    text = say("{who} will be away for round {n}. You can play that match early.", who=names, n=match.round)
    if scope.has_boards(match):
        text = say("{who} will be away for round {n}.", who=names, n=match.round)
    if match.state == "open":
        told = set(match.seats)
        text = say(
            "{who} gave notice of being away for {round}. Staff can extend the match.",
            who=names,
            round=called(scope.stage.format, match, first=False),
        )
    if match.board and scope.settings.stand_ins:
        for team in (team for seat, team in zip(match.seats, match.teams, strict=True) if seat in match.away):
            told.update(await teams.to_tell(scope.tx, team))
        text = say(
            "{who} gave notice of being away for {round}. Their captain can name a stand-in, with /team.",
            who=names,
            round=called(scope.stage.format, match, first=False),
        )
    await scope.post_about(match, "news", sorted(told), text, while_same(MATCHES, match, "seats", "away"))
