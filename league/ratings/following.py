"""Ratings follow the facts. Before each commit, whatever it changes for them is replayed."""

from collections import defaultdict

from engine.text import folded
from league.ratings import replay
from league.scope import Scope
from storage import entrants
from storage.ratings import rated_games, rating_lists, rating_steps

_OF_A_GAME = ("id", "result", "seats", "line_up", "settled_at", "by_policy")


def is_rated(scope: Scope) -> bool:
    return bool(scope.settings.game) or not scope.has_rounds


async def list_of(scope: Scope) -> int | None:
    return await rating_lists.fed_by(scope.tx, scope.event.id) if is_rated(scope) else None


async def follow(scope: Scope) -> None:
    """It can be called any number of times."""
    tx, event = scope.tx, scope.event
    if tx.staged:
        return
    await scope.flush()
    if event.id in tx.touched("events", "id", "settings", "name"):
        await _follow_game(scope)
    if (list_id := await list_of(scope)) is None:
        return
    yields = event.id in tx.touched("events", "status") and event.id in await rating_lists.copies(tx, list_id)
    since = 0 if yields or await _has_other_persons(scope) else await _first_change(scope, list_id)
    if since is not None:
        await _replay(scope, list_id, since)


async def _replay(scope: Scope, list_id: int, since: int) -> None:
    scope.left_to_replay |= not await replay.bring_up_to_date(scope.tx, list_id, since)


async def _follow_game(scope: Scope) -> None:
    """A ladder without a game has a list of its own, under a key that no game can have."""
    tx, event, title = scope.tx, scope.event, scope.settings.game or scope.event.name
    game = folded(scope.settings.game) or f"⟦{event.seed}⟧"
    was, now = await rating_lists.fed_by(tx, event.id), None
    if is_rated(scope):
        now = await rating_lists.join(
            tx, event.guild_id, event.id, game, title, has_board=not scope.has_rounds
        )
    elif was:
        await rating_lists.leave(tx, event.id)
    if now == was:
        return
    if await entrants.any_in(tx, event.id):
        for list_id in filter(None, (was, now)):
            await _replay(scope, list_id, 0)
    elif was:
        await rating_lists.drop_if_unused(tx, was)


async def _has_other_persons(scope: Scope) -> bool:
    """Whether an entrant who was there before may now be somebody else, or has gone."""
    tx, new = scope.tx, scope.tx.added["entrants"]
    if tx.touched("entrants", "id", "same_as") - new:
        return True
    if accounts := tx.touched("members"):
        own = await entrants.accounts_among(tx, accounts)
        if len(own) < len(accounts) or not new.issuperset(own):
            return True
    renamed = tx.touched("entrants", "name") - new
    return bool(renamed and renamed & (await entrants.without_account(tx, scope.event.id)).keys())


async def _first_change(scope: Scope, list_id: int) -> int | None:
    """The second of the earliest game that is not as it was replayed."""
    tx, event_id = scope.tx, scope.event.id
    if not (ids := tx.touched("matches", *_OF_A_GAME)):
        return None
    stored = defaultdict(set)
    for step in await rating_steps.of_matches(tx, list_id, event_id, ids):
        stored[step.at].add((step.match_id, step.entrant_id, step.side, step.place))
    due: dict[int, set[tuple[int, ...]]] = defaultdict(set)
    for game in await rated_games.among(tx, event_id, ids):
        for side, place in enumerate(game.places):
            due[game.at].update((game.match_id, entrant, side, place) for entrant in game.sides[side])
    changed = [at for at in stored.keys() | due.keys() if stored[at] != due[at]]
    if backlog := await rating_lists.backlog(tx, list_id):
        # The steps then say nothing of what a worker has read. A game that is taken back could be any of those.
        undone = (
            tx.touched("matches", "id", "result")
            - tx.added["matches"]
            - {s[0] for d in due.values() for s in d}
        )
        changed += [*due, *([backlog.since] if undone else [])]
    return min(changed, default=None)
