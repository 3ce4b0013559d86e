"""What follows from who has gone, who is back and who will be away: walkovers, and word to their opponents."""

from collections.abc import Iterable
from datetime import timedelta
from itertools import chain

from engine.formats.base import players
from engine.messages import Text, english, joined, listed, say, sentences, when, who
from engine.plan import Top
from league.director import pacing
from league.director.matches import match_state
from league.director.pacing import eliminates
from league.director.rounds import opening
from league.outbox.claims import while_same
from league.scope import Scope
from league.wording import called, no_longer_playing, summary
from storage import boards, entrants, events, matches
from storage.entrants import PLACEMENTS
from storage.events import GroupRow
from storage.match_rows import MATCHES, MatchRow


async def follow(scope: Scope) -> bool:
    """Returns whether a walkover was given or taken back, or a team on boards has gone or is back."""
    tx, event, at_once = scope.tx, scope.event, pacing.opens_at_once(scope)
    moved = tx.touched("entrants", "status", "away")
    ranked_anew = tx.touched("entrants", "status")
    if tx.touched("rounds", "id") and isinstance(scope.stage.intake, Top):
        # Without a match in the cut, they are ranked by the stage before again.
        ranked_anew = ranked_anew | await entrants.inactive(tx, event.id)
    if ranked_anew and event.stage:
        await _note_disqualifications(scope, ranked_anew)
    if event.status != "live" or not event.stage:
        return False
    rows = await matches.unplayed_of(tx, event.id, moved) if moved else []
    if reseated := tx.touched("matches", "seats", "walkover"):
        rows += await matches.among(tx, event.id, list(reseated))
    reopened = tx.touched("rounds", "state")
    if tx.touched("events", "settings"):
        reopened = reopened | {row.id for row in await matches.rounds_in(tx, event.id, "open")}
    if reopened:
        rows += await matches.walkovers_in(tx, reopened)
    if tx.touched("events", "settings", "status"):
        rows += await matches.in_state(tx, event.id, "open")
    elif at_once:
        rows += await matches.short_of_a_player(tx, event.id)
    if not rows and not moved:
        return False
    if scope.stage.format.boards:
        rows += chain(*(await boards.of_matches(tx, (match.id for match in rows))).values())
    gone, away = await entrants.inactive(tx, event.id), await entrants.absences(tx, event.id)
    groups, changed = {group.id: group for group in await scope.groups()}, False
    for match in {match.id: match for match in rows}.values():
        if match.kind != "game" or match.state == "draft" or match.group_id not in groups:
            continue
        if match.state == "open" and scope.has_boards(match):
            changed |= await _note_team_gone(scope, match, gone)
        elif match.state == "open" or await _is_lifted(scope, match, groups[match.group_id], gone):
            changed |= await _follow_gone(scope, match, gone)
        if not match.result:
            await _follow_away(scope, match, away[event.stage, match.round] - gone)
    if moved:
        await _warn_staff(scope, groups.values())
    return changed


async def _note_team_gone(scope: Scope, match: MatchRow, gone: set[int]) -> bool:
    """Its members concede their boards one by one. Until the last, the team can come back."""
    match.gone = match.conceded = tuple(seat for seat in match.seats if seat in gone)
    if changed := MATCHES.is_changed(match):
        await match_state.save(scope, match)
    return changed


async def _is_lifted(scope: Scope, match: MatchRow, group: GroupRow, gone: set[int]) -> bool:
    """A walkover goes when its absentee is back in time. In a bracket that has moved on, only an undo does that."""
    if not (match.walkover and match.result):
        return False
    back = {seat for seat, place in zip(match.seats, match.result.places, strict=True) if not place} - gone
    moved_on = eliminates(scope) and group.opened > match.round
    if moved_on or pacing.opens_at_once(scope):
        return bool(back - set(match.conceded))
    row = await matches.round_of(scope.tx, match.group_id, match.round)
    return bool(back and row and row.state == "open")


async def revocable(scope: Scope, group: GroupRow) -> list[MatchRow]:
    """The group's walkovers that would go if somebody who has left joined again."""
    rounds = [row.id for row in await matches.rounds_of(scope.tx, group.id) if row.state == "open"]
    rows = await matches.walkovers_in(scope.tx, rounds)
    seated = await entrants.among(scope.tx, group.event_id, {seat for match in rows for seat in match.seats})
    barred = {row.id for row in seated if row.status != "left"}
    return [match for match in rows if await _is_lifted(scope, match, group, barred)]


async def _follow_gone(scope: Scope, match: MatchRow, gone: set[int]) -> bool:
    before, were_gone, was_due = match.result, match.gone, match.deadline
    match_state.unsettle(match)
    match.conceded = () if scope.has_boards(match) else match.conceded
    match_state.note_gone(match, gone)
    forfeit = match_state.walkover(match, gone)
    if forfeit or match.proposed_by in gone:
        match.offer(None, ())
    if not scope.has_deadlines:
        # With no round's end to wait for, a player who has gone gets the time for review to come back.
        due = was_due or scope.now + timedelta(minutes=scope.settings.review_minutes)
        match.deadline = due if forfeit and pacing.opens_at_once(scope) and not scope.event.wait else None
    if (
        forfeit
        and scope.has_rounds
        and (before or (not scope.dated and match.deadline and match.deadline <= scope.now))
    ):
        match_state.settle(scope, match, forfeit, walkover=True)
    if (match.result, match.gone, match.deadline) == (before, were_gone, was_due):
        await MATCHES.save(scope.tx, match)
        return False
    # The round may have been about to close without it.
    scope.stir()
    if before:
        opening.start_timer(scope, match)
        # Its round's date may have moved while it was settled.
        current = match.round == (await scope.progress()).round and not match.extended
        if scope.dated and not match.result and (current or not match.deadline):
            match.deadline = scope.event.next_at
    await match_state.save(scope, match)
    if not match.reports and (text := _news(scope, match, [seat for seat in were_gone if seat not in gone])):
        told = (
            match.seats
            if match.result or match.deadline != was_due
            else [seat for seat in match.seats if seat not in gone]
        )
        claim = while_same(MATCHES, match, "seats", "gone", "conceded", "opened_at")
        await scope.post_about(match, "news", told, joined(": ", match.label, text), claim)
    return match.result != before


def _news(scope: Scope, match: MatchRow, back: list[int]) -> Text:
    """Nothing if there is nobody to tell."""
    names, playing = listed(map(who, match.gone)), len(match.seats) - len(match.gone)
    if match.result:
        return scope.log(joined("", summary(match.match), "."))
    if playing < 2 and match.deadline and not scope.dated:
        left = when(match.deadline, "R")
        return say(
            "Without {who}, it is forfeited {when}, unless a result is reported.", who=names, when=left
        )
    if playing < 2:
        text = sentences(
            no_longer_playing(match.gone), say("Unless you report a result, you win by forfeit.")
        )
        return text if playing else ""
    if match.gone:
        return sentences(no_longer_playing(match.gone), say("Play without them."))
    promised = match_state.walkover(match, set(match.conceded))
    kept = (
        [who(s) for s, place in zip(match.seats, promised.places, strict=True) if place] if promised else []
    )
    again = say(
        "{match}, {who}, is on again.", match=called(scope.stage.format, match), who=players(match.seats)
    )
    scope.log(again)
    return sentences(
        say("The match is on again.") if match.label else again,
        say("{who} is back.", who=listed(map(who, back))) if back else "",
        say("If it is not played, the walkover that {who} was promised stands.", who=kept[0]) if kept else "",
    )


async def _follow_away(scope: Scope, match: MatchRow, away: set[int]) -> None:
    were, match.away = match.away, tuple(seat for seat in match.seats if seat in away)
    if match.away == were:
        return
    await MATCHES.save(scope.tx, match)
    if match.away:
        await opening.announce_away(scope, match)
        return
    back = await entrants.among(scope.tx, match.event_id, set(were) & set(match.seats))
    if playing := [row.id for row in back if row.status == "active"]:
        text = say("{who} can play round {n} after all.", who=listed(map(who, playing)), n=match.round)
        claim = while_same(MATCHES, match, "seats", "away")
        await scope.post_about(match, "news", set(match.seats) - set(playing), text, claim)


async def _note_disqualifications(scope: Scope, ids: set[int]) -> None:
    """A stage that has ended keeps who was in it, but a disqualification reaches the last one that ranks them."""
    for row in await entrants.among(scope.tx, scope.event.id, ids):
        group = await last_ranking(scope, row.id)
        placed = (
            await entrants.placement(scope.tx, group.id, row.id)
            if group and group.phase == "finished"
            else None
        )
        if placed and "disqualified" in (row.status, placed.ended_as):
            placed.ended_as = row.status
            await PLACEMENTS.save(scope.tx, placed)


async def last_ranking(scope: Scope, entrant: int) -> GroupRow | None:
    """Their group in this stage or, if they missed its cut, in the stage before. A past season is history."""
    groups = await events.groups_of(scope.tx, entrant)
    if not groups or not isinstance(scope.stage.intake, Top):
        return groups[-1] if groups and groups[-1].stage == scope.event.stage else None
    seated = groups[-1].stage == scope.event.stage and scope.stage.intake.places is not None
    return groups[-1] if seated or await matches.of_entrant(scope.tx, groups[-1].id, entrant) else groups[0]


async def _warn_staff(scope: Scope, groups: Iterable[GroupRow]) -> None:
    """Two at a table always get equal games, so only larger ones are loaded to ask."""
    if scope.settings.check_in != "round":
        for row in groups:
            rules = scope.rules(row)
            if (
                rules.seats > 2
                and row.phase != "finished"
                and (text := rules.outlook(await scope.load_one(row)))
            ):
                await scope.post_once("outlook", text, scope.seed("outlook", english(text)))
