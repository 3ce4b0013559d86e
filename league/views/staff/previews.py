"""A draft and the next layout, for staff. A worker finishes each, and makes its screen: they can be large."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from engine.errors import Refusal
from engine.formats.base import AnyFormat
from engine.messages import Text, plural
from engine.model import Group, Layout, Pairing
from league.director.rounds import drafts, drawing, stages
from league.director.rounds.jobs import LayoutJob
from league.scope import Scope
from league.service import Request
from league.views import rounds
from league.views.event import EventView, for_staff
from league.views.rounds import RoundView
from league.workers.parcel import Parcel
from storage import matches

T = TypeVar("T")


@dataclass(frozen=True)
class Draft:
    id: int
    rounds: list[RoundView]
    """One for each group."""
    byes: list[int]
    """Those that no round lists."""
    faults: list[Text]
    mark: str


@dataclass(frozen=True)
class _Unchecked:
    draft: Draft
    draws: list[tuple[AnyFormat, Group, list[Pairing]]]


async def draft(request: Request, screen: Callable[[Draft], T]) -> tuple[T, str] | None:
    """What `screen` makes of it, with every rule that it breaks; and its mark."""
    if (found := await request.read(_unchecked)) is None:
        return None
    unchecked, heavy, mark = found
    # Checking a Swiss means pairing it again.
    return await request.draw(heavy, _checked, unchecked, screen), mark


async def _unchecked(scope: Scope) -> tuple[Parcel[_Unchecked], bool, str] | None:
    scope.require_staff()
    rows = await matches.rounds_in(scope.tx, scope.event.id, "draft")
    if not rows:
        return None
    views, draws = [], []
    for row in rows:
        own = await matches.of_round(scope.tx, row.group_id, row.number)
        stored = await scope.group(row.group_id)
        ((_, group, _),) = (await drawing.draw_job(scope, [stored], row.number)).drawn
        views.append(await rounds.of(scope, stored, row.number, own))
        draws.append((scope.rules(stored), replace(group, memo=row.memo), [match.pairing for match in own]))
    changes = await drafts.since(scope, rows)
    byes = [each for rules, group, _ in draws for each in rules.unseated_byes(group)]
    so_far = Draft(rows[0].id, views, byes, [*changes.gone, *changes.wrongs], changes.mark)
    heavy = any(rules.is_heavy(group) for rules, group, _ in draws)
    return Parcel.of(_Unchecked(so_far, draws)), heavy, changes.mark


def _checked(parcel: Parcel[_Unchecked], screen: Callable[[Draft], T]) -> T:
    found = parcel.value
    broken = [fault for rules, group, pairings in found.draws for fault in rules.check(group, pairings)]
    return screen(replace(found.draft, faults=[*found.draft.faults, *broken]))


async def next_layout(request: Request, screen: Callable[[EventView, Layout], T]) -> T:
    """What `screen` makes of the next stage, as it would be laid out now."""
    whole, job, heavy, unplayed = await request.read(_layout_job)
    return await request.draw(heavy, _laid_out, whole, job, unplayed, screen)


async def _layout_job(scope: Scope) -> tuple[EventView, Parcel[LayoutJob], bool, int]:
    whole = await for_staff(scope)
    scope.require_live()
    scope.require_rounds()
    job = await stages.layout_job(scope)
    unplayed = sum(not match.board for match in await matches.in_state(scope.tx, whole.id, "open"))
    return whole, Parcel.of(job), job.heavy, unplayed


def _laid_out(
    whole: EventView, job: Parcel[LayoutJob], unplayed: int, screen: Callable[[EventView, Layout], T]
) -> T:
    if isinstance(layout := job.value.run(), Refusal):
        raise layout
    if unplayed:
        note = plural("{n} open match is not counted yet.", "{n} open matches are not counted yet.", unplayed)
        layout = replace(layout, notes=(note, *layout.notes))
    return screen(whole, layout)
