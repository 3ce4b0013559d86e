"""Adding points to a player, or taking some."""

from fractions import Fraction

from engine.errors import Refusal
from engine.messages import Text, plural, say, who
from engine.points import read_points
from engine.text import clean
from league.actions.base import judge_action, with_reason
from league.authority import require_impartial
from league.scope import Scope
from league.views import lookup
from storage import entrants
from storage.entrants import PLACEMENTS

MOST_ADJUSTED = 1000


@judge_action
async def adjust(scope: Scope, typed: str, points: str, reason: str) -> Text:
    if not scope.has_rounds:
        raise Refusal("A ladder has no points to adjust: ratings follow from results. Use /result set.")
    row, amount = await lookup.drawn(scope, typed), read_points(points)
    await require_impartial(scope, [row.id])
    if not amount or not -MOST_ADJUSTED <= amount <= MOST_ADJUSTED or not clean(reason):
        raise Refusal("Give a reason, and up to {n} points to add or take, such as 2 or -1.", n=MOST_ADJUSTED)
    group = await scope.group_of(row.id)
    placed = await entrants.placement(scope.tx, group.id, row.id) if group else None
    if group is None or placed is None:
        raise Refusal("{who} is not in the current standings, so has no points to adjust.", who=who(row.id))
    placed.adjustment = str(Fraction(placed.adjustment) + amount)
    await PLACEMENTS.save(scope.tx, placed)
    text = plural("Staff gave {who} {n} point.", "Staff gave {who} {n} points.", amount, who=who(row.id))
    if amount < 0:
        text = say("Staff took {n} from the points of {who}.", n=-amount, who=who(row.id))
    scope.post("notice", with_reason(text, reason), [row.id], to=scope.channel_for(group), lasting=True)
    return scope.log(with_reason(text, reason))
