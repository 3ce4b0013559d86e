"""Judges. They settle, extend and penalise, and configure nothing. Staff can do all that they can."""

from collections.abc import Collection

from engine.errors import Refusal
from league.actors import Member
from league.scope import Scope
from storage import entrants, matches


def is_judge(scope: Scope) -> bool:
    actor = scope.actor
    return scope.is_staff or (isinstance(actor, Member) and scope.event.judge_role_id in actor.roles)


def require_judge(scope: Scope) -> None:
    if scope.event.judge_role_id and not is_judge(scope):
        raise Refusal("Only staff and judges can do that.")
    if not is_judge(scope):
        scope.require_staff()


async def is_party_to(scope: Scope, entrant_ids: Collection[int]) -> bool:
    """Whether the user, or their team, is among these."""
    return any(row and row.id in entrant_ids for row in (await scope.person(), await scope.me()))


async def require_impartial(scope: Scope, entrant_ids: Collection[int]) -> None:
    """A judge who plays too rules neither on their own side, nor on whomever they are playing now.

    Staff is trusted with that, since it may have nobody else.
    """
    require_judge(scope)
    if scope.is_staff or (me := await scope.me()) is None:
        return
    own = await matches.unplayed_of(scope.tx, scope.event.id, [me.id])
    involved = {me.id, *(seat for match in own if match.state == "open" for seat in match.seats)}
    rows = await entrants.among(scope.tx, scope.event.id, entrant_ids)
    if any(involved & {row.id, row.team_id} for row in rows):
        raise Refusal(
            "A judge cannot rule on their own match, or on those in it. Ask another judge, or staff."
        )
