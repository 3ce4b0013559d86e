"""Replaying a list's games from some second on. What came before it stands, so a new result is a short replay."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from engine.ratings import NEWCOMER, Skill, rate
from storage.ratings import rated_games, rating_lists, rating_steps
from storage.ratings.rated_games import Game
from storage.ratings.rating_steps import Step
from storage.transaction import Tx

FEW_GAMES = 200
"""More are left to a worker."""
_FEW_STEPS = 10 * FEW_GAMES


class Replayed(NamedTuple):
    list_id: int
    since: int
    steps: list[Step]


async def work_out(tx: Tx, list_id: int, since: int) -> Replayed:
    """It only reads."""
    games = await rated_games.since(tx, list_id, since)
    entrants = {entrant for game in games for side in game.sides for entrant in side}
    persons = await rated_games.persons(tx, list_id, entrants)
    skills = await rating_steps.skills(tx, list_id, set(persons.values()), since)
    return Replayed(
        list_id, since, [step for game in games for step in _play(list_id, game, persons, skills)]
    )


def _play(list_id: int, game: Game, persons: Mapping[int, int], skills: dict[int, Skill]) -> Iterator[Step]:
    sides = [[persons.get(entrant, -entrant) for entrant in side] for side in game.sides]
    after, best = rate(skills, sides, game.places), min(game.places)
    # Somebody who has changed teams during a match can be on both sides of it.
    if len(after) < sum(map(len, sides)):
        return
    first: Literal["W", "D"] = "W" if game.places.count(best) == 1 else "D"
    for side, place in enumerate(game.places):
        for entrant, person in zip(game.sides[side], sides[side], strict=True):
            was, now = skills.get(person, NEWCOMER).figure, after[person].figure
            skills[person] = after[person]
            outcome = first if place == best else "L"
            about = game.match_id, list_id, person, game.at, game.event_id, entrant
            yield Step(*about, side, place, outcome, *after[person], now, now - was)


async def store(tx: Tx, replayed: Replayed) -> None:
    await rating_steps.replace(tx, *replayed)
    await rating_lists.outdate_boards(tx, replayed.list_id, replayed.since)
    await rating_lists.drop_if_unused(tx, replayed.list_id)


async def _is_short(tx: Tx, list_id: int, since: int) -> bool:
    return not (
        await rated_games.more_than(tx, list_id, since, FEW_GAMES)
        or await rating_steps.more_than(tx, list_id, since, _FEW_STEPS)
    )


async def bring_up_to_date(tx: Tx, list_id: int, since: int) -> bool:
    """After a change to what was settled at that second or later. Returns False if it is left to a worker."""
    if await rating_lists.backlog(tx, list_id) or not await _is_short(tx, list_id, since):
        await rating_lists.fall_behind(tx, list_id, since)
        await rating_lists.outdate_boards(tx, list_id, rating_steps.END_OF_TIME)
        return False
    await store(tx, await work_out(tx, list_id, since))
    return True
