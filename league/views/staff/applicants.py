"""The sign-ups that wait for approval, as staff goes through them."""

from dataclasses import dataclass

from engine.text import digest
from league.access.admission import awaiting_approval
from league.scope import Scope
from league.views import answers
from league.views.answers import OfPlayer
from league.views.event import EventView, for_staff
from storage import entrants


@dataclass(frozen=True)
class Applicants:
    event: EventView
    waiting: list[int]
    mark: str
    shown: OfPlayer | None
    user_id: int = 0
    rating: int | None = None


def mark_of(waiting: list[int]) -> str:
    return digest(waiting)


async def of(scope: Scope, entrant_id: int = 0) -> Applicants:
    """With the answers of this one, or else of the first."""
    whole = await for_staff(scope)
    waiting = await awaiting_approval(scope)
    if not waiting:
        return Applicants(whole, [], "", None)
    row = await answers.person(scope, entrant_id if entrant_id in waiting else waiting[0])
    user_id = next((each.user_id for each in await entrants.members(scope.tx, row.id)), 0)
    return Applicants(
        whole, waiting, mark_of(waiting), await answers.of_player(scope, row.id), user_id, row.rating
    )
