"""Those who forfeited the end of a season are left out of the next, unless they say that they are back."""

from engine.messages import say
from league.director.entries import field
from league.scope import Scope
from storage.entrants import EntrantRow
from storage.events import GroupRow

WARNING = say(
    "You forfeited your last matches, so you will be left out of the next season. To stay in, use /join."
)


async def among(scope: Scope, groups: list[GroupRow]) -> list[int]:
    """Between two seasons: who is still in these groups, and would be left out now."""
    following = scope.plan.after(scope.event.stage)
    if not (following and scope.plan.seasons and groups and groups[0].phase == "finished"):
        return []
    loaded = await scope.load(groups, as_of_now=True)
    idle = following.intake.inactive(following, loaded)
    return [each.id for group in loaded for each in group.entrants if each.active and each.id in idle]


async def threatens(scope: Scope, row: EntrantRow) -> bool:
    group = await scope.group_of(row.id) if scope.plan.seasons else None
    return group is not None and row.id in await among(scope, [group])


async def keep_in(scope: Scope, row: EntrantRow) -> bool:
    """Returns whether they needed it."""
    if needed := await threatens(scope, row):
        await field.enter(scope, [row], past_cap=True)
    return needed
