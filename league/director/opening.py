"""Starting a stage, and storing and publishing a round."""

from collections import defaultdict
from dataclasses import replace
from datetime import timedelta

from engine.errors import DeadEnd, Refusal
from engine.model import Call, Draw, Layout, Stage
from engine.text import count, listed, who
from league.director import check_in
from league.director import field as membership
from league.director import matches as match_rows
from league.director.jobs import DrawJob, LayoutJob
from league.scope import MENTIONS_PER_POST, Scope
from league.wording import some, when
from storage import entrants, matches
from storage.entrants import ENTRANTS, MEMBERS, MemberRow
from storage.events import GROUPS, STAGES, GroupRow, StageRow
from storage.matches import MATCHES, ROUNDS, MatchRow, RoundRow

_MOVES_PER_POST = 30


async def layout_job(scope: Scope) -> LayoutJob:
    event, groups = scope.event, await scope.groups()
    previous = Stage(event.stage, tuple(await scope.load(groups, as_of_now=True))) if groups else None
    field = await entrants.field(scope.tx, event.id)
    return LayoutJob(event.format, event.settings, previous, field, scope.seed("stage", event.stage + 1))


async def start_stage(scope: Scope, layout: Layout | Refusal) -> None:
    if isinstance(layout, Refusal):
        await put_off(scope, layout)
        return
    tx, event = scope.tx, scope.event
    event.stage, event.round = event.stage + 1, 0
    await STAGES.add(
        tx, StageRow(event_id=event.id, number=event.stage, name=layout.name, rounds=layout.rounds)
    )
    groups = [
        GroupRow(
            event_id=event.id,
            stage=event.stage,
            name=p.name,
            format=p.format,
            division=p.division,
            up=p.up,
            down=p.down,
        )
        for p in layout.groups
    ]
    await GROUPS.add(tx, *groups)
    planned = list(zip(groups, layout.groups, strict=True))
    await MEMBERS.add(
        tx, *(MemberRow(group_id=g.id, entrant_id=e) for g, plan in planned for e in plan.entrants)
    )
    for start in range(0, len(planned), 50):
        fixtures = (
            match_rows.new_rows(scope, group, number, pairings, fixtures=True)
            for group, plan in planned[start : start + 50]
            for number, pairings in enumerate(plan.fixtures, 1)
        )
        await MATCHES.add(tx, *(row for rows in fixtures for row in rows))
    moved, inactive = await entrants.marked(tx, event.id), await entrants.among(tx, event.id, layout.inactive)
    for row in moved:
        row.division = None
    for row in inactive:
        row.status = "left"
    await ENTRANTS.save(tx, *moved, *inactive)
    scope.log(f"{layout.name or event.name} began.")
    _announce(scope, layout)
    await membership.fill_places(scope, checked_in_only=event.checking_in)
    await scope.outdate("card")


def _announce(scope: Scope, layout: Layout) -> None:
    playing = sum(len(plan.entrants) for plan in layout.groups)
    if layout.name or layout.notes:
        scope.post("stage", scope.event.stage, text="\n".join(layout.notes))
    if scope.event.stage == 1 and (warning := scope.format.warning(playing, scope.settings.rounds or None)):
        scope.post("staff", text=warning)
    league_of = {entrant: plan.name for plan in layout.groups for entrant in plan.entrants}
    for direction, heading in (("up", "Promoted"), ("down", "Relegated")):
        movers = [entrant for entrant, zone in layout.moves if zone == direction]
        for start in range(0, len(movers), _MOVES_PER_POST):
            batch, by_league = movers[start : start + _MOVES_PER_POST], defaultdict(list)
            for entrant in batch:
                by_league[league_of[entrant]].append(who(entrant))
            lines = (f"{heading} to {name}: {listed(names)}" for name, names in by_league.items())
            scope.post("notice", text="\n".join(lines), mentions=batch)
    if layout.inactive:
        text = (
            "You forfeited your last matches, so you are left out of the new season. Use /join to come back."
        )
        scope.post("notice", text=text, mentions=layout.inactive)


async def put_off(scope: Scope, refusal: Refusal, *, by_staff: bool = False) -> None:
    """A round that cannot be drawn is tried on the next league date, or when staff says so."""
    event = scope.event
    if not event.forced:
        await check_in.cancel(scope)
    then = "Use /round next to try again, or /event finish."
    if not scope.dated:
        event.next_at, event.paused = None, True
    elif not by_staff:
        if not event.next_at or event.next_at <= scope.now:
            event.next_at = scope.calendar.after(scope.now)
        then = f"I will try again {when(event.next_at)}."
    event.forced = ""
    text = f"The next round cannot open. {refusal} {then}"
    scope.log(text)
    scope.post("staff", text=text)


async def draw_job(scope: Scope, groups: list[GroupRow], number: int) -> DrawJob:
    event = scope.event
    to_draw = [group for group in groups if not scope.rules(group).has_fixtures]
    marked = await entrants.marked(scope.tx, event.id) if to_draw else []
    away = frozenset(row.id for row in marked if (event.stage, number) in row.away)
    checked_in = {row.id for row in marked if row.checked_in}
    by_round = (
        scope.settings.check_in == "round"
        and event.stage == 1
        and (event.checking_in or number == event.round)
    )
    drawn = []
    for row, group in zip(to_draw, await scope.load(to_draw) if to_draw else (), strict=True):
        absent = frozenset(e.id for e in group.entrants if by_round and e.id not in checked_in) - away
        last = await matches.round_of(scope.tx, row.id, row.round)
        call = Call(number, scope.seed("round", event.stage, number), away, absent, row.rematches)
        drawn.append((row.id, replace(group, memo=last.memo if last else ""), call))
    fixed = tuple(group.id for group in groups if scope.rules(group).has_fixtures)
    return DrawJob(event.format, event.settings, number, tuple(drawn), fixed)


async def store_round(scope: Scope, job: DrawJob, draws: list[Draw | Refusal]) -> None:
    """Store every draw, and publish the round unless staff is to see it first."""
    event, groups = scope.event, {group.id: group for group in await scope.groups()}
    rounds: list[RoundRow] = []
    for (group_id, _, call), draw in zip(job.drawn, draws, strict=True):
        group = groups[group_id]
        if isinstance(draw, DeadEnd):
            group.paused, event.forced = True, ""
            await GROUPS.save(scope.tx, group)
            scope.log(str(draw))
            scope.post("dead-end", group.id, part=job.round, text=str(draw))
        elif isinstance(draw, Refusal):
            # A voided round goes back to waiting for staff, or it would be tried again at once.
            group.paused = job.round == event.round
            await put_off(scope, draw, by_staff=group.paused)
            await GROUPS.save(scope.tx, group)
        else:
            await MATCHES.add(
                scope.tx, *match_rows.new_rows(scope, group, job.round, draw.pairings, fixtures=False)
            )
            rounds.append(_round(scope, group_id, job.round, call.seed, draw))
    if rounds and (scope.settings.drafts or event.forced == "draft"):
        await ROUNDS.add(scope.tx, *rounds)
        scope.log(f"Round {job.round} is drafted.")
        event.forced = ""
    elif rounds := rounds + [_round(scope, group_id, job.round, 0, Draw(())) for group_id in job.fixed]:
        await ROUNDS.add(scope.tx, *rounds)
        await publish(scope, rounds)


def _round(scope: Scope, group_id: int, number: int, seed: int, draw: Draw) -> RoundRow:
    return RoundRow(
        event_id=scope.event.id,
        group_id=group_id,
        number=number,
        state="draft",
        seed=seed,
        report=draw.report,
        memo=draw.memo,
    )


async def _set_clock(scope: Scope, number: int) -> None:
    event, now = scope.event, scope.now
    planned = max(now, event.next_at or now)
    if not scope.dated:
        event.next_at = None
    elif number > event.round:
        # Opened early, a round keeps the deadline that was announced for it.
        event.next_at = scope.calendar.deadline(planned)
    elif not await matches.rounds_in(scope.tx, event.id, "open"):
        event.next_at = max(planned, scope.calendar.deadline(now))
    await check_in.cancel(scope)
    minutes = scope.settings.round_minutes
    event.timer_at = now + timedelta(minutes=minutes) if minutes else None
    event.round, event.forced, event.held = number, "", ""


async def publish(scope: Scope, rounds: list[RoundRow]) -> None:
    """Open drafted rounds, all of one number, and queue their posts."""
    tx, event, number = scope.tx, scope.event, rounds[0].number
    await _set_clock(scope, number)
    groups, gone = {group.id: group for group in await scope.groups()}, await entrants.inactive(tx, event.id)
    away = {row.id for row in await entrants.marked(tx, event.id) if (event.stage, number) in row.away}
    opened = await matches.of_rounds(tx, [row.group_id for row in rounds], number)
    by_group: dict[int, list[MatchRow]] = defaultdict(list)
    for match in opened:
        _open(scope, match, gone)
        by_group[match.group_id].append(match)
    await match_rows.save(scope, *opened, posted=False)
    for row in rounds:
        group = groups[row.group_id]
        row.state, group.round, group.rematches = "open", number, False
        post_round(scope, group, row, by_group[group.id], gone | away)
    await ROUNDS.save(tx, *rounds)
    await GROUPS.save(tx, *groups.values())
    for match in (match for match in opened if match.state == "open"):
        await _post_match(scope, groups[match.group_id], match, away)
    games = count(sum(match.kind == "game" for match in opened), "match", "matches")
    scope.log(f"Round {number} opened with {games}.")
    await scope.outdate("card")
    scope.stir()


def _open(scope: Scope, match: MatchRow, gone: set[int]) -> None:
    match.opened_at = scope.now
    if not match.extended:
        match.deadline = scope.event.next_at
    if match.kind != "game":
        match.state = "done"
    elif match.state != "done":
        match.state = "open"
        if forfeit := match_rows.walkover(match, gone):
            match_rows.settle(scope, match, forfeit)


def post_round(scope: Scope, group: GroupRow, row: RoundRow, own: list[MatchRow], quiet: set[int]) -> None:
    """A post for each few games, which notifies their players. The last one also names the byes."""
    size, place = match_rows.matches_per_post(scope), scope.channel_for(group)
    starts = range(0, sum(match.kind == "game" for match in own) or min(len(own), 1), size)
    for part, start in enumerate(starts):
        listed_here = own[start:] if start == starts[-1] else own[start : start + size]
        told = [seat for match in listed_here for seat in match.seats if seat not in quiet]
        scope.post("round", row.id, part=part, mentions=told[:MENTIONS_PER_POST], channel_id=place)
        if rest := told[MENTIONS_PER_POST:]:
            scope.post(
                "notice", text=f"You have no match in round {row.number}.", mentions=rest, channel_id=place
            )


async def _post_match(scope: Scope, group: GroupRow, match: MatchRow, away: set[int]) -> None:
    if scope.settings.threads:
        scope.post("thread", match.id, mentions=match.seats, channel_id=scope.channel_for(group))
    await membership.ask_for_seat(scope, group, match)
    if missing := [who(seat) for seat in match.seats if seat in away]:
        text = (
            f"{some(missing)} gave notice of being away for round {match.round}. Staff can extend the match."
        )
        await scope.post_about(match, "notice", match.seats, text)
