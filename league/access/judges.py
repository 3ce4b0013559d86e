"""Judges. They settle, extend and penalise, and configure nothing. Staff can do all that they can."""

from collections.abc import Collection

from engine.errors import Refusal
from league.access.actors import Member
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


async def is_impartial(scope: Scope, entrant_ids: Collection[int]) -> bool:
    """A judge who plays too is not, towards their own side and those whom they are playing or met in this round.

    Staff is trusted, since it may have nobody else.
    """
    if scope.is_staff or (me := await scope.me()) is None:
        return True
    group = await scope.group_of(me.id)
    own = await matches.of_entrant(scope.tx, group.id, me.id) if group else []
    latest = max((match.round for match in own if match.state == "done"), default=0)
    fresh = latest if group and scope.has_rounds and latest >= group.round else None
    involved = {me.id, *(seat for m in own if m.state == "open" or m.round == fresh for seat in m.seats)}
    rows = await entrants.among(scope.tx, scope.event.id, entrant_ids)
    return not any(involved & {row.id, row.team_id} for row in rows)


async def require_impartial(scope: Scope, entrant_ids: Collection[int]) -> None:
    require_judge(scope)
    if not await is_impartial(scope, entrant_ids):
        raise Refusal(
            "A judge cannot rule on their own match, or on those in it. Ask another judge, or staff."
        )
