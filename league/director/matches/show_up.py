"""The time in which the players of a match have to say that they are here, and what follows when it is up."""

from datetime import timedelta

from engine.formats.base import players
from engine.messages import say, sentences, some, who
from engine.model import Result
from league.director.matches import match_state
from league.scope import Scope
from league.wording import called, outcome
from storage import entrants, matches
from storage.match_rows import MatchRow


async def follow(scope: Scope) -> None:
    """It does not run for a name without an account, who cannot press, or once the settings no longer ask for it."""
    tx, event = scope.tx, scope.event
    if tx.touched("events", "settings", "stage") or tx.touched("members"):
        rows = await matches.showing_up(tx, event.id)
    elif scope.settings.show_up_minutes:
        rows = await matches.showing_up(tx, event.id, tx.touched("matches", "show_up_at", "id"))
    else:
        return
    for match in await _needless(scope, rows):
        match.show_up_at = None
        await match_state.save(scope, match)


async def _needless(scope: Scope, rows: list[MatchRow]) -> list[MatchRow]:
    seated = {seat for match in rows for seat in match.seats}
    known = await entrants.identities(scope.tx, scope.event.guild_id, seated)
    return [
        match
        for match in rows
        if not (match_state.needs_showing_up(scope, match) and all(known[seat][1] for seat in match.seats))
    ]


async def can_run_again(scope: Scope, match: MatchRow) -> bool:
    """Whether its time ran out with nobody here."""
    return not match.here and not await _needless(scope, [match])


async def give_time_again(scope: Scope) -> None:
    """After an undo, which can bring back a time that has passed, or that of a match which is over."""
    for match in await matches.among(scope.tx, scope.event.id, list(scope.tx.touched("matches"))):
        if match.show_up_at and (match.show_up_at <= scope.now or match.result):
            match_state.start_show_up(scope, match)
            await match_state.save(scope, match)


async def close(scope: Scope, due: list[MatchRow], unseen: set[int]) -> list[tuple[MatchRow, Result]]:
    """For matches whose time is up. Returns the forfeits. Nobody forfeits a match that they were not shown."""
    span, forfeits, deserted = timedelta(minutes=scope.settings.show_up_minutes), [], []
    for match in due:
        match.show_up_at = None
        if match.id in unseen:
            match.show_up_at = scope.now + span
        elif match.agreed_at and match.agreed_at + span > scope.now:
            match.show_up_at = match.agreed_at + span
        elif match.here:
            forfeits.append((match, Result(tuple(int(seat in match.here) for seat in match.seats))))
        else:
            deserted.append(players(match.seats))
    await match_state.save(scope, *due)
    if deserted:
        text = scope.log(say("Neither player pressed I'm here in time: {who}.", who=some(deserted, 8)))
        scope.post(
            "staff",
            sentences(text, say("Give them more time with /round extend, or settle it from the panel.")),
        )
    return forfeits


async def announce(scope: Scope, match: MatchRow) -> None:
    """Of a forfeit that has been given."""
    assert match.result is not None
    text = say(
        "{match}: {who} did not press I'm here in time, so {said}.",
        match=called(scope.stage.format, match),
        who=who(match.seats[match.result.places.index(0)]),
        said=outcome(match.seats, match.result),
    )
    await scope.post_about(match, "news", match.seats, scope.log(text))
