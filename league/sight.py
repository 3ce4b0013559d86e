"""An event in a channel that a member cannot see is not there for them, unless they run it or play in it."""

from collections.abc import Iterable

from league.actors import Actor, Member
from storage import entrants
from storage.events import EventRow
from storage.transaction import Tx


def is_open_to(
    actor: Member, staff_role_id: int | None, home: Iterable[int | None], others: Iterable[int]
) -> bool:
    """`home` is its channel, and the one above if that is a thread. `others` are those of its divisions."""
    # An archived thread is not known to the bot, but its channel is.
    return (
        actor.is_staff(staff_role_id)
        or all(map(actor.sees, filter(None, home)))
        or any(map(actor.sees, others))
    )


async def is_in_sight(tx: Tx, event: EventRow, actor: Actor) -> bool:
    if not isinstance(actor, Member):
        return True
    if is_open_to(
        actor, event.staff_role_id, (event.channel_id, event.parent_id), dict(event.channels).values()
    ):
        return True
    entrant = await entrants.of_user(tx, event.id, actor.user_id)
    return entrant is not None and entrant.signed_up
