"""`/ratings`: a game's list, and one player's page."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from engine.errors import Refusal
from engine.messages import Text, some
from engine.ratings import Skill
from engine.text import clean, folded
from league.actors import Member
from league.service import Service
from league.views import games, titles
from league.views.games import Game
from league.views.rounds import MY_PAGE
from storage import rated_games, rating_lists, rating_pages, rating_steps
from storage.transaction import Tx

PER_PAGE = 16
_SUGGESTIONS = 25


class Line(NamedTuple):
    rank: int
    entrant: int
    skill: Skill
    games: int
    own: bool


@dataclass(frozen=True)
class RatingList:
    game: Game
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
    game: Game
    line: Line
    size: int
    history: list[tuple[datetime, int]]
    events: list[PastEvent]
    titles: list[Text]
    head_to_head: tuple[int, ...]
    """The reader's wins, draws and losses against them. Empty on their own page, and if they are not listed."""
    behind: bool


class _Ranking:
    def __init__(self, rows: list[tuple[int, int]]) -> None:
        self.persons, self._falling = [person for person, _ in rows], [-figure for _, figure in rows]

    @classmethod
    async def of(cls, tx: Tx, game: Game) -> "_Ranking":
        return cls(await rating_pages.ranking(tx, game.list_id, None if game.whole else game.seen))

    async def lines(self, tx: Tx, game: Game, persons: list[int], reader: int | None) -> list[Line]:
        """Equal figures share a rank."""
        known = await rating_pages.known_as(tx, game.list_id, persons, game.seen)
        skills = await rating_steps.skills(tx, game.list_id, persons)
        played = await rating_pages.games(tx, game.list_id, persons, game.seen)
        return [
            Line(
                bisect_left(self._falling, -skills[p].figure) + 1,
                known[p][0],
                skills[p],
                played[p],
                p == reader,
            )
            for p in persons
            if p in known
        ]


async def _reader(tx: Tx, actor: Member, game: Game) -> int | None:
    return (await rated_games.of_accounts(tx, game.list_id, [actor.user_id])).get(actor.user_id)


async def listed(service: Service, actor: Member, which: str | int | None, page: int = MY_PAGE) -> RatingList:
    async with service.database.read() as tx:
        game = await games.meant(tx, actor, which)
        ranking, reader = await _Ranking.of(tx, game), await _reader(tx, actor, game)
        persons = ranking.persons
        if page == MY_PAGE:
            page = persons.index(reader) // PER_PAGE if reader in persons else 0
        page = min(max(page, 0), max(len(persons) - 1, 0) // PER_PAGE)
        lines = await ranking.lines(tx, game, persons[page * PER_PAGE :][:PER_PAGE], reader)
        behind = bool(await rating_lists.backlog(tx, game.list_id))
        return RatingList(game, lines, page, len(persons), reader in persons, behind)


async def _names(tx: Tx, game: Game, ranking: _Ranking) -> dict[int, tuple[int, str]]:
    return await rating_pages.known_as(tx, game.list_id, ranking.persons, game.seen)


async def _person(tx: Tx, actor: Member, game: Game, ranking: _Ranking, player: str | int) -> int | None:
    """By an entrant, a mention or a name. 0 is the reader."""
    if not player:
        return await _reader(tx, actor, game)
    if isinstance(player, int) or re.fullmatch(r"#[0-9]{1,18}", player):
        entrant = player if isinstance(player, int) else int(player[1:])
        if await rating_pages.is_of(tx, entrant, game.seen):
            return (await rated_games.persons(tx, game.list_id, [entrant]))[entrant]
    if mention := re.fullmatch(r"<@!?([0-9]{1,18}|[1-8][0-9]{18})>", str(player).strip()):
        return (await rated_games.of_accounts(tx, game.list_id, [int(mention[1])])).get(int(mention[1]))
    text, known = (
        folded(clean(str(player))),
        await _names(tx, game, ranking) if isinstance(player, str) else {},
    )
    named = [person for person, (_, name) in known.items() if folded(name) == text]
    named = named or [person for person, (_, name) in known.items() if text in folded(name)]
    if named[1:]:
        raise Refusal(
            "That could be {who}. Choose one from the list.", who=some([known[p][1] for p in named], 5)
        )
    return next(iter(named), None)


async def page_of(service: Service, actor: Member, which: str | int | None, player: str | int) -> PlayerPage:
    async with service.database.read() as tx:
        game = await games.meant(tx, actor, which)
        ranking, reader, list_id = await _Ranking.of(tx, game), await _reader(tx, actor, game), game.list_id
        person = await _person(tx, actor, game, ranking, player)
        if not (person in ranking.persons and (lines := await ranking.lines(tx, game, [person], reader))):
            if not player:
                raise Refusal("You have no rating in {game} yet. One game gives you one.", game=game.title)
            raise Refusal("That player has no rating in {game}. Choose one from the list.", game=game.title)
        history = await rating_pages.history(tx, list_id, person, game.seen)
        played = await rating_pages.appearances(tx, list_id, person, game.seen)
        rivals = reader is not None and reader != person and reader in ranking.persons
        met = await rating_pages.head_to_head(tx, list_id, reader or 0, person, game.seen) if rivals else ()
        behind = bool(await rating_lists.backlog(tx, list_id))
    return PlayerPage(
        game,
        lines[0],
        len(ranking.persons),
        [(datetime.fromtimestamp(at, UTC), figure) for at, figure in history],
        [
            PastEvent(row.name, row.status == "live", datetime.fromtimestamp(at, UTC), (wins, draws, losses))
            for event_id, _, at, wins, draws, losses in played
            for row in [game.seen[event_id]]
        ],
        await titles.of(service, actor.guild_id, [(each.event_id, each.entrant_id) for each in played]),
        met,
        behind,
    )


async def suggest_players(
    service: Service, actor: Member, which: str | None, typed: str
) -> list[tuple[str, str]]:
    async with service.database.read() as tx:
        game = await games.meant(tx, actor, which)
        known = await _names(tx, game, await _Ranking.of(tx, game))
    text = folded(clean(typed))
    return [(name, f"#{entrant}") for entrant, name in known.values() if text in folded(name)][:_SUGGESTIONS]
