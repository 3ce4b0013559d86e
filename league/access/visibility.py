"""An event in a channel that a member cannot see is not there for them, unless they run, judge or play it."""

from league.access.actors import Actor, Member
from storage import entrants
from storage.events import EventRow
from storage.ratings.rating_pages import RatedEvent
from storage.transaction import Tx


def is_open_to(actor: Member, event: EventRow | RatedEvent) -> bool:
    """Leaving aside whether they play in it."""
    if actor.is_staff(event.staff_role_id) or event.judge_role_id in actor.roles:
        return True
    # An archived thread is not known to the bot, but its channel is.
    home = all(map(actor.sees, filter(None, (event.channel_id, event.parent_id))))
    home = actor.channel_id == event.channel_id if event.private_thread else home
    return home or any(map(actor.sees, dict(event.channels).values()))


async def is_in_sight(tx: Tx, event: EventRow, actor: Actor) -> bool:
    if not isinstance(actor, Member) or is_open_to(actor, event):
        return True
    entrant = await entrants.of_user(tx, event.id, actor.user_id)
    return entrant is not None and entrant.signed_up
