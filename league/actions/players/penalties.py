"""Adding points to a player, or taking some, in any column of the standings."""

from fractions import Fraction

from engine.errors import Refusal
from engine.limits import MAX_REASON
from engine.messages import Text, joined, plural, render, say, sentences, who
from engine.model import ADJUSTED, Column
from engine.plan import Top
from engine.points import Points, read_points
from engine.standings.columns import columns_of, named
from engine.standings.penalties import added_up
from engine.text import clean
from league.access.judges import require_impartial
from league.actions.base import judge_action, with_reason
from league.scope import Scope
from league.views import lookup, standings
from storage import entrants, events
from storage.entrants import PLACEMENTS, PlacementRow
from storage.events import GroupRow
from storage.judging import SANCTIONS, SanctionRow

MOST_ADJUSTED = 1000


@judge_action
async def adjust(scope: Scope, typed: str, points: str, reason: str, column: str = "") -> Text:
    """Without a `column`, it goes to whichever is first."""
    if not scope.has_rounds:
        raise Refusal("A ladder has no points to adjust: ratings follow from results. Use /result set.")
    row, amount = await lookup.drawn(scope, typed), read_points(points)
    await require_impartial(scope, [row.id])
    if not amount or not -MOST_ADJUSTED <= amount <= MOST_ADJUSTED or not clean(reason):
        raise Refusal("Give a reason, and up to {n} points to add or take, such as 2 or -1.", n=MOST_ADJUSTED)
    in_cut = isinstance(scope.stage.intake, Top)
    group = await (_ranking(scope, row.id) if in_cut else scope.group_of(row.id))
    group = group if group and (clean(column) or group.stage == scope.event.stage) else None
    placed = await entrants.placement(scope.tx, group.id, row.id) if group else None
    if not group or not placed:
        raise Refusal("{who} is not in the current standings, so has no points to adjust.", who=who(row.id))
    columns = columns_of(scope.rules(group))
    chosen = named(columns, column) if clean(column) else None
    if chosen and chosen.key != ADJUSTED:
        _add_penalties(placed, [(chosen.key, amount)])
    else:
        placed.adjustment = str(Fraction(placed.adjustment) + amount)
    await PLACEMENTS.save(scope.tx, placed)
    text = _in_column(row.id, amount, chosen) if chosen else _in_first(row.id, amount, columns[0])
    if group.stage < scope.event.stage:
        text = sentences(text, say("That is in the standings before the cut."))
    if amount < 0 and scope.settings.judge_calls:
        what = joined(", ", joined(" ", amount, (chosen or columns[0]).name), clean(reason))
        noted = render(what, scope.language)[:MAX_REASON]
        entry = SanctionRow(
            event_id=row.event_id, entrant_id=row.id, level="penalty", reason=noted, at=scope.now
        )
        await SANCTIONS.add(scope.tx, entry)
    scope.post("notice", with_reason(text, reason), [row.id], to=scope.channel_for(group), lasting=True)
    return scope.log(with_reason(text, reason))


async def _ranking(scope: Scope, entrant_id: int) -> GroupRow | None:
    """Their group in this stage or, if they missed its cut, in the one before. A final's reserves have no row in it."""
    earliest = scope.event.stage - 1
    for group in reversed(await events.groups_of(scope.tx, entrant_id)):
        if group.stage >= earliest and (await standings.of_group(scope, group)).row_of(entrant_id):
            return group
    return None


def combine(kept: PlacementRow, other: PlacementRow) -> None:
    """For two entries that become one. The caller saves the first."""
    kept.adjustment = str(Fraction(kept.adjustment) + Fraction(other.adjustment))
    _add_penalties(kept, [(key, Fraction(amount)) for key, amount in other.penalties])


def _add_penalties(placed: PlacementRow, more: list[tuple[str, Points]]) -> None:
    had = [(key, Fraction(amount)) for key, amount in placed.penalties]
    placed.penalties = tuple((key, str(total)) for key, total in added_up([*had, *more]))


def _in_column(entrant: int, amount: Points, column: Column) -> Text:
    if amount < 0:
        return say("Staff took {n} from {who}'s {column}.", n=-amount, who=who(entrant), column=column.name)
    return say("Staff added {n} to {who}'s {column}.", n=amount, who=who(entrant), column=column.name)


def _in_first(entrant: int, amount: Points, first: Column) -> Text:
    text = plural("Staff gave {who} {n} point.", "Staff gave {who} {n} points.", amount, who=who(entrant))
    if amount < 0:
        text = say("Staff took {n} from the points of {who}.", n=-amount, who=who(entrant))
    if first.key in ("", ADJUSTED):
        return text
    return sentences(text, say("It counts in the first column, which is {column}.", column=first.name))
