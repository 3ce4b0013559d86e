"""A server's rating lists as one member may see them: without the events that are out of their sight."""

from dataclasses import dataclass, field, replace
from functools import cache

from engine.errors import Refusal
from engine.messages import say, some
from engine.text import clean, folded
from league.access.actors import Member
from league.access.visibility import is_open_to
from league.service import Service
from league.views.picks import new_or_known
from storage import entrants
from storage.ratings import rated_games, rating_pages
from storage.ratings.rating_pages import RatedEvent
from storage.transaction import Tx


@dataclass
class VisibleList:
    list_id: int
    title: str
    event_id: int
    """Buttons name a list by one of its events, whose id lasts."""
    own_list: bool
    """It is that of a ladder without a game."""
    seen: dict[int, RatedEvent] = field(default_factory=dict)
    whole: bool = True
    """They can see all its events."""
    entrant: int = 0
    """The player whom they have asked for."""


class WhichGame(Refusal):
    def __init__(self, games: list[VisibleList]) -> None:
        names = some([each.title for each in games])
        super().__init__(say("Which game? Use the game option to choose from {names}.", names=names))
        self.games = games


async def in_sight(tx: Tx, actor: Member) -> list[VisibleList]:
    actor, found, hidden = replace(actor, sees=cache(actor.sees)), dict[int, VisibleList](), set[int]()
    playing = await entrants.events_played_in(tx, actor.user_id)
    for row in await rating_pages.events_of(tx, actor.guild_id):
        if row.id in playing or is_open_to(actor, row):
            found.setdefault(row.list_id, VisibleList(row.list_id, row.title, row.id, row.own_list)).seen[
                row.id
            ] = row
        else:
            hidden.add(row.list_id)
    return [replace(game, whole=game.list_id not in hidden) for game in found.values()]


async def of_event(tx: Tx, actor: Member, event_id: int) -> VisibleList:
    for game in await in_sight(tx, actor):
        if event_id in game.seen:
            return replace(game, event_id=event_id)
    raise Refusal("That event feeds no ratings that you can see. Use /ratings again.")


async def called(tx: Tx, actor: Member, typed: str | None) -> list[VisibleList]:
    """Those that it could be, or without a name all. Raises `Refusal` for none."""
    if not (games := await in_sight(tx, actor)):
        raise Refusal(
            "There are no ratings here yet. Staff can give any event, even a past one, the setting game."
        )
    text = folded(clean(typed or ""))
    if fitting := [g for g in games if folded(g.title) == text] or [
        g for g in games if text in folded(g.title)
    ]:
        return fitting
    raise Refusal(
        "This server has no ratings in that game. It has {names}.", names=some([g.title for g in games])
    )


async def likeliest(tx: Tx, actor: Member, games: list[VisibleList]) -> VisibleList:
    """This channel's, or the only one, or the member's only one. Raises `WhichGame`."""
    places = (actor.channel_id, actor.parent_id)
    here = [(game, row) for game in games for row in game.seen.values() if row.channel_id in places]
    live = [game for game, row in here if row.status == "live"] or [game for game, _ in here]
    games = list({game.list_id: game for game in live}.values()) or games
    own = [game for game in games if await rated_games.of_accounts(tx, game.list_id, [actor.user_id])]
    if games[1:] and len(own) != 1:
        raise WhichGame(games)
    return (own or games)[0]


async def suggest(service: Service, actor: Member, typed: str) -> list[str]:
    async with service.database.read() as tx:
        return [
            game.title for game in await in_sight(tx, actor) if folded(clean(typed)) in folded(game.title)
        ]


async def to_name(service: Service, actor: Member, typed: str) -> list[str]:
    """For an event's setting."""
    async with service.database.read() as tx:
        known = [game.title for game in await in_sight(tx, actor) if not game.own_list]
    return new_or_known(typed, known)
