"""Standings, which are always derived from the results."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from engine.errors import Refusal
from engine.formats.base import AnyFormat
from engine.messages import Text, say
from engine.model import Group, Row, Standings
from engine.standings import columns
from engine.standings.workings import Explanation
from league import ranking
from league.director.ladder import rules as ladder_rules
from league.scope import Scope
from league.views import event, lookup, picks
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
    finished: bool = False
    """Nothing more will be played in it."""
    one_of_groups: bool = False
    onward: Text = ""
    """Who goes on from one of several groups."""

    def row_of(self, entrant: int | None) -> Row | None:
        return self.table.row_of(entrant)

    @property
    def about_zones(self) -> Text:
        so_far = say("▲ promotion and ▼ relegation, as things stand.")
        return say("▲ promotion and ▼ relegation places.") if self.finished else so_far

    @property
    def winners(self) -> list[int]:
        return self.rules.winners(self.group, self.table)


class OtherStage(NamedTuple):
    group_id: int
    """The reader's own group in it, or else the top one."""
    name: Text


@dataclass(frozen=True)
class Viewed:
    """A group's standings for one reader."""

    standings: StandingsView
    me: int | None
    earlier: OtherStage | None
    later: OtherStage | None


@dataclass(frozen=True)
class Explained:
    """A group's columns, worked out for one row."""

    standings: StandingsView
    row: Row
    own: bool
    """It is the reader's row. Otherwise it is the first."""
    explanation: Explanation

    @property
    def notes(self) -> list[Text]:
        """What decides the ranking besides the columns."""
        found = self.standings
        last = say(
            "Players who are level in all of these are parted by {what}.", what=found.table.last_resort
        )
        notes = [*self.explanation.notes, self.explanation.last_resort or last]
        if any(entrant.disqualified for entrant in found.group.entrants):
            notes.append(say("The disqualified come last."))
        return notes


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
    groups: tuple[int, ...] = ()
    """Their ids, if they are groups before playoffs, and not leagues."""


async def of_groups(scope: Scope, rows: list[GroupRow]) -> list[StandingsView]:
    """For groups of one stage. Promotion places are right only if whole divisions are given."""
    whole, groups, number = event.of(scope), await scope.load(rows), rows[0].stage
    if not scope.has_rounds:
        groups = [await ladder_rules.with_ratings(scope, rows[0], groups[0])]
    name = (await events.stage(scope.tx, whole.id, number)).name
    secret = whole.live and rows[0].phase != "finished"
    several, following = await scope.is_one_of_groups(rows[0]), scope.plan.after(number)
    return [
        StandingsView(
            event=whole,
            group_id=g.id,
            stage=number,
            name=g.name,
            title=title_of(name, g.name),
            rules=scope.rules(g),
            group=group,
            table=table,
            hidden=table.hidden and secret,
            finished=not whole.live or g.phase == "finished",
            one_of_groups=several,
            onward=following.intake.announcement if several and following and secret else "",
        )
        for g, group, table in zip(rows, groups, ranking.ranked(scope, number, groups), strict=True)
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
    path = await events.groups_of(scope.tx, me.id) if me else []
    if me and not which and scope.has_rounds and not row.division and not found.row_of(me.id):
        # They missed the cut, so their place is in a stage before.
        before = [group for group in path if group.stage < row.stage]
        found = await of_group(scope, before[-1]) if before else found
    _require_open(scope, found)
    earlier, later = [await _other_stage(scope, found.stage + step, path) for step in (-1, 1)]
    return Viewed(found, me.id if me else None, earlier, later)


def _require_open(scope: Scope, found: StandingsView) -> None:
    if found.hidden and not scope.is_staff:
        raise Refusal(HIDDEN)


async def _other_stage(scope: Scope, stage: int, path: list[GroupRow]) -> OtherStage | None:
    if not 1 <= stage <= scope.event.stage:
        return None
    groups = [group for group in reversed(path) if group.stage == stage] or await scope.groups(stage)
    return OtherStage(groups[0].id, (await events.stage(scope.tx, scope.event.id, stage)).name)


async def explained(scope: Scope, group_id: int) -> Explained:
    found, me = await of_group(scope, await scope.group(group_id)), await scope.me()
    _require_open(scope, found)
    if not found.table.rows:
        raise Refusal("Nobody is in it yet.")
    own = found.row_of(me.id if me else None)
    row = own or found.table.rows[0]
    explanation = ranking.explained(scope, found.stage, found.group, found.table, row.entrant)
    return Explained(found, row, own is not None, explanation)


async def suggest_columns(scope: Scope, typed: str) -> list[picks.Suggestion]:
    """Those that staff can add to, in any group of the current stage."""
    formats = (scope.stage.format, *scope.stage.other_formats)
    known = {column.key: column for rules in formats for column in columns.columns_of(rules) if column.key}
    return [(columns.label(each), each.key) for each in columns.fitting(list(known.values()), typed)]


async def leagues(scope: Scope, group_id: int) -> Leagues:
    stage, me = (await scope.group(group_id)).stage, await scope.me()
    every = await scope.groups(stage)
    rows = groupby(every, lambda group: group.division)
    own = [each.name for each in await events.groups_of(scope.tx, me.id) if each.stage == stage] if me else []
    divisions = tuple(tuple(group.name for group in division) for _, division in rows)
    ids = () if every[0].division else tuple(group.id for group in every)
    return Leagues(
        event.of(scope), (await scope.progress(stage)).name, divisions, own[-1] if own else "", ids
    )
