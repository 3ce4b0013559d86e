"""`/ratings`: a game's list, and one player's page."""

from bisect import bisect_left
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from engine.errors import Refusal
from engine.messages import Text
from engine.ratings import Skill
from league.access.actors import Member
from league.service import Service
from league.views.paging import MY_PAGE
from league.views.ratings import lists, rated_players, titles
from league.views.ratings.lists import VisibleList
from storage.ratings import rated_games, rating_lists, rating_pages, rating_steps
from storage.transaction import Tx

PER_PAGE = 16


class Line(NamedTuple):
    rank: int
    entrant: int
    name: str
    skill: Skill
    games: int
    own: bool


@dataclass(frozen=True)
class RatingList:
    game: VisibleList
    lines: list[Line]
    page: int
    size: int
    has_reader: bool
    behind: bool


class PastEvent(NamedTuple):
    name: str
    live: bool
    last_at: datetime
    record: tuple[int, int, int]


@dataclass(frozen=True)
class PlayerPage:
    game: VisibleList
    line: Line
    size: int
    history: list[tuple[datetime, int]]
    events: list[PastEvent]
    titles: list[Text]
    head_to_head: tuple[int, ...]
    """The reader's wins, draws and losses against them. Empty on their own page, and if they are not listed."""
    behind: bool


class Ranking:
    def __init__(self, game: VisibleList, figures: dict[int, int]) -> None:
        self._game, self.persons, self._falling = (
            game,
            list(figures),
            [-figure for figure in figures.values()],
        )

    @classmethod
    async def of(cls, tx: Tx, game: VisibleList) -> "Ranking":
        return cls(game, await rated_players.ranking(tx, game))

    async def lines(self, tx: Tx, persons: list[int], reader: int | None) -> list[Line]:
        """Equal figures share a rank."""
        game = self._game
        known = await rating_pages.known_as(tx, game.list_id, persons, game.seen)
        skills = await rating_steps.skills(tx, game.list_id, persons)
        played = await rating_pages.games(tx, game.list_id, persons, game.seen)
        return [
            Line(
                bisect_left(self._falling, -skills[p].figure) + 1,
                *known[p],
                skills[p],
                played[p],
                p == reader,
            )
            for p in persons
            if p in known
        ]


async def _game(tx: Tx, actor: Member, which: str | int | None) -> VisibleList:
    if isinstance(which, int):
        return await lists.of_event(tx, actor, which)
    return await lists.likeliest(tx, actor, await lists.called(tx, actor, which))


async def listed(service: Service, actor: Member, which: str | int | None, page: int = MY_PAGE) -> RatingList:
    async with service.database.read() as tx:
        game = await _game(tx, actor, which)
        ranking, reader = await Ranking.of(tx, game), await rated_players.of_account(tx, game, actor.user_id)
        persons = ranking.persons
        if page == MY_PAGE:
            page = persons.index(reader) // PER_PAGE if reader in persons else 0
        page = min(max(page, 0), max(len(persons) - 1, 0) // PER_PAGE)
        lines = await ranking.lines(tx, persons[page * PER_PAGE :][:PER_PAGE], reader)
        behind = bool(await rating_lists.backlog(tx, game.list_id))
        return RatingList(game, lines, page, len(persons), reader in persons, behind)


async def page_of(service: Service, actor: Member, which: str | int | None, player: str | int) -> PlayerPage:
    """By what was typed, or by an event and an entrant. Entrant 0 is the reader."""
    async with service.database.read() as tx:
        if isinstance(player, str):
            game, entrant = await rated_players.meant(
                tx, actor, None if which is None else str(which), player
            )
        else:
            game, entrant = await _game(tx, actor, which), player
        ranking, list_id = await Ranking.of(tx, game), game.list_id
        person = reader = await rated_players.of_account(tx, game, actor.user_id)
        if entrant:
            seen = await rating_pages.is_of(tx, entrant, game.seen)
            person = (await rated_games.persons(tx, list_id, [entrant]))[entrant] if seen else None
        if not (person in ranking.persons and (lines := await ranking.lines(tx, [person], reader))):
            if not entrant:
                raise Refusal("You have no rating in {game} yet. One game gives you one.", game=game.title)
            raise Refusal("That player has no rating in {game}. Choose one from the list.", game=game.title)
        history = await rating_pages.history(tx, list_id, person, game.seen)
        played = await rating_pages.appearances(tx, list_id, person, game.seen)
        rivals = reader is not None and reader != person and reader in ranking.persons
        met = await rating_pages.head_to_head(tx, list_id, reader or 0, person, game.seen) if rivals else ()
        behind = bool(await rating_lists.backlog(tx, list_id))
    return PlayerPage(
        game=game,
        line=lines[0],
        size=len(ranking.persons),
        history=[(datetime.fromtimestamp(at, UTC), figure) for at, figure in history],
        events=[
            PastEvent(row.name, row.status == "live", datetime.fromtimestamp(at, UTC), (wins, draws, losses))
            for event_id, _, at, wins, draws, losses in played
            for row in [game.seen[event_id]]
        ],
        titles=await titles.of(
            service, actor.guild_id, [(each.event_id, each.entrant_id) for each in played]
        ),
        head_to_head=met,
        behind=behind,
    )
