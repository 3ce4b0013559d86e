"""What becomes of challenges and of the queue: they make matches, lapse, or are overtaken."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from engine.formats.base import players
from engine.formats.ladder import limits
from engine.formats.ladder.format import match_name
from engine.formats.ladder.queue import Seeker, pair_queue
from engine.messages import Text, say, sentences, when, who
from league.director.ladder import rules
from league.director.matches import match_state
from league.director.rounds import opening
from league.outbox.claims import while_same
from league.scope import Scope
from storage import challenges, entrants, ladder_matches
from storage.challenges import CHALLENGES, ChallengeRow
from storage.match_rows import MATCHES, MatchRow


@contextmanager
def _unrecorded(scope: Scope) -> Iterator[None]:
    """An undo does not bring a challenge back: its players have moved on."""
    journal, scope.tx.journal = scope.tx.journal, None
    try:
        yield
    finally:
        scope.tx.journal = journal


async def end(scope: Scope, row: ChallengeRow, state: limits.State) -> None:
    """Only challenges are remembered, and not places in the queue."""
    row.state, row.ends_at = state, min(row.ends_at, scope.now)
    with _unrecorded(scope):
        await (CHALLENGES.save if row.to_id else CHALLENGES.remove)(scope.tx, row)


def announce(scope: Scope, row: ChallengeRow) -> None:
    assert row.to_id is not None
    text = say(
        "{a} challenges {b}. It lapses {when}.",
        a=who(row.by_id),
        b=who(row.to_id),
        when=when(row.ends_at, "R"),
    )
    scope.post("challenge", text, [row.to_id], about=(row.id, 0), claim=while_same(CHALLENGES, row, "state"))


def is_on(match: MatchRow) -> Text:
    return say("{match} is on: {players}.", match=match.label, players=players(match.seats))


async def announce_match(scope: Scope, match: MatchRow) -> None:
    ahead = match.deadline if match.deadline and match.deadline > scope.now else None
    text = sentences(is_on(match), say("Play and report it by {when}.", when=when(ahead)) if ahead else "")
    told = (seat for seat in match.seats if seat not in match.gone)
    await scope.post_about(match, "news", told, text, while_same(MATCHES, match, "seats", "deadline"))


async def open_match(scope: Scope, seats: tuple[int, int], reasons: tuple[Text, Text]) -> MatchRow:
    (group,), number = await scope.groups(), await ladder_matches.last_key(scope.tx, scope.event.id) + 1
    match = MatchRow(
        event_id=scope.event.id,
        group_id=group.id,
        round=1,
        number=number,
        key=f"1.{number}",
        kind="game",
        seats=seats,
        label=match_name(number),
        reasons=reasons,
        state="open",
        opened_at=scope.now,
        deadline=rules.ladder_deadline(scope),
    )
    opening.start_timer(scope, match)
    match_state.set_due(scope, match)
    await MATCHES.add(scope.tx, match)
    scope.log(is_on(match))
    await announce_match(scope, match)
    await match_state.ask_for_thread(scope, match)
    await follow(scope)
    return match


async def follow(scope: Scope) -> None:
    """Those go whose players can no longer play each other."""
    tx, event = scope.tx, scope.event
    if not (rows := await challenges.still_open(tx, event.id)):
        return
    busy = set(await ladder_matches.busy(tx, event.id))
    involved = await entrants.among(
        tx, event.id, {each for row in rows for each in (row.by_id, row.to_id or 0)}
    )
    free = {e.id: e for e in involved if e.status == "active" and not e.short and e.id not in busy}
    for row in rows:
        if event.status != "live" or (row.to_id and row.to_id not in free):
            await end(scope, row, "overtaken")
            if row.to_id and row.by_id in free and event.status == "live":
                text = say("Your challenge is off: {who} can no longer take it.", who=who(row.to_id))
                scope.post("notice", text, [row.by_id])
        elif row.by_id not in free:
            # Leaving and joining again must not be a way to ask again.
            left = any(each.id == row.by_id and each.status == "left" for each in involved)
            await end(scope, row, "withdrawn" if left else "overtaken")


async def lapse(scope: Scope) -> None:
    for row in await challenges.still_open(scope.tx, scope.event.id):
        if row.ends_at <= scope.now:
            await end(scope, row, "lapsed")
            text: Text = say(
                "I found no game for {who}. Press Find a game to look again.", who=who(row.by_id)
            )
            if row.to_id:
                text = say("The challenge of {a} to {b} has lapsed.", a=who(row.by_id), b=who(row.to_id))
            scope.post("notice", text, [row.by_id])
    await challenges.drop_old(scope.tx, scope.event.id, scope.now - limits.REMEMBERED)


async def waits(scope: Scope, entrant_ids: list[int]) -> dict[frozenset[int], datetime]:
    """Those two of these who have played each other enough for now, and until when."""
    played = await ladder_matches.between(scope.tx, entrant_ids, scope.now - limits.WEEK)
    most = rules.of(scope)
    until = {pair: limits.may_play_again(own, most.settings.daily_limit) for pair, own in played.items()}
    return {pair: moment for pair, moment in until.items() if moment and moment > scope.now}


async def to_leave_alone(scope: Scope, challenger: int) -> dict[int, datetime]:
    """Those whom they have challenged in vain, and until when they cannot again."""
    ended: dict[int, list[tuple[limits.State, datetime]]] = defaultdict(list)
    for row in await challenges.made_by(scope.tx, challenger):
        ended[row.to_id or 0] += [(row.state, row.ends_at)] if row.state != "open" else []
    until = {other: limits.may_ask_again(own) for other, own in ended.items()}
    return {other: moment for other, moment in until.items() if moment and moment > scope.now}


async def pair_the_queue(scope: Scope) -> datetime | None:
    """Returns when two of the rest would fit."""
    tx, event_id = scope.tx, scope.event.id
    rows = {
        r.by_id: r for r in await challenges.still_open(tx, event_id) if not r.to_id and r.ends_at > scope.now
    }
    if len(rows) < 2:
        return None
    skills, seekers = await rules.skills_now(scope, rows), []
    for entrant, row in rows.items():
        last = await ladder_matches.latest_of(tx, event_id, entrant, 1)
        other = next((seat for match in last for seat in match.seats if seat != entrant), None)
        seekers.append(
            Seeker(entrant, skills[entrant].figure, int((scope.now - row.made_at).total_seconds()), other)
        )
    pairs, again_in = pair_queue(seekers, await waits(scope, list(rows)))
    for one, other_one in pairs:
        await open_match(scope, (one.id, other_one.id), (_found(one, other_one), _found(other_one, one)))
    return None if again_in is None else scope.now + timedelta(seconds=again_in)


def _found(own: Seeker, other: Seeker) -> Text:
    return say(
        "You both pressed Find a game, and {who} was the nearest in rating who could play you: {theirs} to your {own}.",
        who=who(other.id),
        theirs=other.rating,
        own=own.rating,
    )
