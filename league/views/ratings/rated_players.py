"""Which player of which list a member means."""

import re
from collections import Counter
from dataclasses import replace

from engine.errors import Refusal
from engine.limits import MOST_OPTIONS
from engine.messages import some
from engine.text import clean, folded
from league.access.actors import Member
from league.service import Service
from league.views.lookup import MENTION
from league.views.picks import Suggestion
from league.views.ratings import lists
from league.views.ratings.lists import VisibleList
from storage.ratings import rated_games, rating_pages
from storage.transaction import Tx

_GAMES_SEARCHED = 10
_APART = " · "


async def ranking(tx: Tx, game: VisibleList) -> dict[int, int]:
    """Each person's figure, the best first."""
    return dict(await rating_pages.ranking(tx, game.list_id, None if game.whole else game.seen))


async def of_account(tx: Tx, game: VisibleList, user_id: int) -> int | None:
    return (await rated_games.of_accounts(tx, game.list_id, [user_id])).get(user_id)


async def _labels(tx: Tx, game: VisibleList) -> dict[int, tuple[int, str, str]]:
    """For each person: an entrant of theirs, their name, and that with their figure if they have a namesake."""
    figures = await ranking(tx, game)
    known = await rating_pages.known_as(tx, game.list_id, figures, game.seen)
    copies = Counter(folded(name) for _, name in known.values())
    return {
        person: (entrant, name, f"{name} ({figures[person]})" if copies[folded(name)] > 1 else name)
        for person, (entrant, name) in known.items()
    }


async def _in_game(tx: Tx, game: VisibleList, typed: str, *, exactly: bool) -> dict[int, str]:
    """An entrant for each person whom that could be, with their label."""
    if (pick := re.fullmatch(r"#([0-9]{1,18})", typed)) and await rating_pages.is_of(
        tx, int(pick[1]), game.seen
    ):
        return {int(pick[1]): ""}
    labels, text = await _labels(tx, game), folded(clean(typed))
    if mention := MENTION.fullmatch(typed.strip()):
        person = await of_account(tx, game, int(mention[1]))
        return {labels[person][0]: ""} if person in labels else {}
    return {
        entrant: label
        for entrant, name, label in labels.values()
        if text in map(folded, (name, label, label + _APART + game.title))
        or (not exactly and text in folded(name))
    }


async def meant(tx: Tx, actor: Member, which: str | None, typed: str) -> tuple[VisibleList, int]:
    """With an entrant. The player says which game it is, if they have only one."""
    candidates = await lists.called(tx, actor, which)
    for exactly in (True, False):
        found = {game.list_id: await _in_game(tx, game, typed, exactly=exactly) for game in candidates}
        if having := [
            replace(game, entrant=min(found[game.list_id])) for game in candidates if found[game.list_id]
        ]:
            game = await lists.likeliest(tx, actor, having)
            if len(labels := list(found[game.list_id].values())) > 1:
                raise Refusal("That could be {who}. Choose one from the list.", who=some(labels, 5))
            return game, game.entrant
    titles = some([game.title for game in candidates], 5, last="or")
    raise Refusal("That player has no rating in {game}. Choose one from the list.", game=titles)


async def suggest(service: Service, actor: Member, which: str | None, typed: str) -> list[Suggestion]:
    text, found = folded(clean(typed)), list[Suggestion]()
    async with service.database.read() as tx:
        candidates = await lists.called(tx, actor, which)
        for game in candidates[:_GAMES_SEARCHED]:
            ending, labels = (_APART + game.title) * bool(candidates[1:]), (await _labels(tx, game)).values()
            own = [(label + ending, f"#{entrant}") for entrant, name, label in labels if text in folded(name)]
            found += own[: MOST_OPTIONS // min(len(candidates), _GAMES_SEARCHED)]
    return found
