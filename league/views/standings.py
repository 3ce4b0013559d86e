"""Standings, which are always derived from the results."""

from dataclasses import dataclass
from itertools import groupby

from engine.errors import Refusal
from engine.formats.base import AnyFormat
from engine.messages import Text, say
from engine.model import Group, Standings
from league.ranking import ranked
from league.scope import Scope
from league.views import event, lookup
from league.views.event import EventView
from league.wording import title_of
from storage import entrants, events
from storage.events import GroupRow

HIDDEN = say("The standings are hidden until the final.")


@dataclass(frozen=True)
class StandingsView:
    event: EventView
    group_id: int
    stage: int
    name: Text
    title: Text
    rules: AnyFormat
    group: Group
    table: Standings
    hidden: bool
    """Players may not see it yet."""

    @property
    def winners(self) -> list[int]:
        return self.rules.winners(self.group, self.table)


@dataclass(frozen=True)
class Viewed:
    """A group's standings for one reader."""

    standings: StandingsView
    me: int | None
    earlier: int | None
    """The group of the stage that this one's players came from."""


@dataclass(frozen=True)
class SignedUp:
    event: EventView
    entrants: list[int]


@dataclass(frozen=True)
class Leagues:
    event: EventView
    season: Text
    divisions: tuple[tuple[Text, ...], ...]
    mine: Text


async def of_groups(scope: Scope, rows: list[GroupRow]) -> list[StandingsView]:
    """For groups of one stage. Promotion places are right only if whole divisions are given."""
    whole, groups, number = event.of(scope), await scope.load(rows), rows[0].stage
    name = (await events.stage(scope.tx, whole.id, number)).name
    secret = whole.live and rows[0].phase != "finished"
    return [
        StandingsView(
            whole,
            g.id,
            number,
            g.name,
            title_of(name, g.name),
            scope.rules(g),
            group,
            table,
            table.hidden and secret,
        )
        for g, group, table in zip(rows, groups, ranked(scope, number, groups), strict=True)
    ]


async def of_group(scope: Scope, row: GroupRow) -> StandingsView:
    stage = await scope.groups(row.stage) if row.division else [row]
    division = await of_groups(scope, [each for each in stage if each.division == row.division])
    return next(each for each in division if each.group_id == row.id)


async def viewed(scope: Scope, which: str | int | None) -> Viewed | SignedUp:
    row = await lookup.group(scope, which)
    if row is None:
        return SignedUp(event.of(scope), [each.id for each in await entrants.field(scope.tx, scope.event.id)])
    found, me = await of_group(scope, row), await scope.me()
    if found.hidden and not scope.is_staff:
        raise Refusal(HIDDEN)
    earlier = await scope.groups(row.stage - 1) if row.stage > 1 and not row.division else []
    return Viewed(found, me.id if me else None, earlier[0].id if earlier else None)


async def leagues(scope: Scope, group_id: int) -> Leagues:
    stage, me = (await scope.group(group_id)).stage, await scope.me()
    rows = groupby(await scope.groups(stage), lambda group: group.division)
    own = [each.name for each in await events.groups_of(scope.tx, me.id) if each.stage == stage] if me else []
    divisions = tuple(tuple(group.name for group in division) for _, division in rows)
    return Leagues(event.of(scope), (await scope.progress(stage)).name, divisions, own[-1] if own else "")
