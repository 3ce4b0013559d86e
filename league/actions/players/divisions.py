"""Choosing a player's division for the next season."""

from engine.errors import Refusal, TooFew
from engine.messages import Text, plural, say, sentences, who
from engine.model import Layout
from league.actions.base import staff_action
from league.scope import Scope
from league.service import Request
from league.views import lookup
from league.views.event import EventView
from league.views.staff import previews
from storage.entrants import ENTRANTS

BELOW_ALL_DIVISIONS = 100
"""Means the Feeder, however many divisions later sign-ups add."""


async def move(request: Request, typed: str, division: int) -> Text:
    """The number after the lowest division's is the Feeder."""
    await request.read(_require_season_to_come)
    # The layout is worked out in a worker, and so not while the database is held.
    try:
        divisions = await previews.next_layout(request, _divisions)
    except TooFew:
        divisions = 0
    return await _place(request, typed, division, divisions)


def _divisions(_: EventView, layout: Layout) -> int:
    return max(group.division for group in layout.groups) - 1


async def _require_season_to_come(scope: Scope) -> None:
    scope.require_staff()
    scope.require_live()
    scope.stage.intake.require_divisions()
    if scope.plan.after(scope.event.stage) is None:
        raise Refusal("This is the last season, so there is none to move anybody in.")


@staff_action
async def _place(scope: Scope, typed: str, division: int, divisions: int) -> Text:
    await _require_season_to_come(scope)
    row = await lookup.drawn(scope, typed)
    if row.status != "active":
        raise Refusal("{who} is not playing. Use /player restore first.", who=who(row.id))
    if division > divisions + 1:
        raise _no_such_division(divisions)
    to_feeder = 0 < divisions < division
    row.division = BELOW_ALL_DIVISIONS if to_feeder else division
    await ENTRANTS.save(scope.tx, row)
    if to_feeder:
        return scope.log(say("Staff placed {who} in the Feeder for the next season.", who=who(row.id)))
    text = say("Staff placed {who} in division {n} for the next season.", who=who(row.id), n=division)
    too_few = say("That has no effect until there are enough players for a league.")
    return sentences(scope.log(text), "" if divisions else too_few)


def _no_such_division(divisions: int) -> Refusal:
    if not divisions:
        return Refusal("There are too few players for a league so far, so everybody plays in the Feeder.")
    return Refusal(
        plural(
            "As things stand, the next season has {n} division. Choose 1, or {feeder} for the Feeder.",
            "As things stand, the next season has {n} divisions. Choose 1 to {n}, or {feeder} for the Feeder.",
            divisions,
            feeder=divisions + 1,
        )
    )
