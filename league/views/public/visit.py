"""Everything that a page can ask about its event."""

from collections.abc import Awaitable, Callable, Hashable, Iterable
from dataclasses import replace
from datetime import datetime
from typing import Any, TypeVar

from engine.diagrams import Crosstable, Tree
from engine.messages import Text
from engine.teams.board_tables import BoardRow
from league import ranking
from league.access.actors import Public
from league.director.timetable import deadline_of
from league.publishing import ratings_shown
from league.scope import Scope
from league.settings import describing
from league.views import answers, board_tables, dates, event, rounds, standings
from league.views import matches as match_views
from league.views.answers import Answer
from league.views.dates import Schedule
from league.views.matches import MatchView
from league.views.public import outline, people, ratings
from league.views.public.outline import PublicGroup, PublicStage
from league.views.public.people import Person
from league.views.public.ratings import Ratings
from league.views.ratings import titles
from league.views.rounds import RoundView
from league.views.standings import Explained, StandingsView
from storage import boards, entrants, events, ladder_matches, matches, public
from storage.match_rows import MatchRow

T = TypeVar("T")
Memory = dict[Hashable, Any]
"""What several pages need, kept for as long as the event stays as it is."""

_DATES_AHEAD = 52


class Visit:
    """It reads as the public, whoever opened the transaction."""

    card: event.Card
    schedule: Schedule
    stages: list[PublicStage]
    people: dict[int, Person]
    names: dict[int, str]
    """Also of those who are not listed, for a sentence that has one."""

    def __init__(self, scope: Scope, memory: Memory) -> None:
        self._scope = scope = Scope(scope.tx, scope.event, Public(scope.event.guild_id), scope.now)
        self._memory = memory
        self.event, self.now, self.zone = event.of(scope), scope.now, scope.zone
        self.format, self.address = scope.event.format, scope.event.address
        self.has_ratings = bool(ratings_shown(scope))

    @classmethod
    async def of(cls, scope: Scope, memory: Memory) -> "Visit":
        self = cls(scope, memory)
        self.card = await self._once(event.card)
        self.schedule = await self._once(dates.schedule, _DATES_AHEAD)
        self.stages = await self._once(outline.stages)
        groups = tuple(group.row.id for stage in self.stages for group in stage.groups)
        self.people = await self._once(people.listed, groups)
        self.names = await self._once(_names)
        return self

    async def _once(self, view: Callable[..., Awaitable[T]], *arguments: Hashable) -> T:
        return await self._kept((view, *arguments), lambda: view(self._scope, *arguments))

    async def _kept(self, key: Hashable, work: Callable[[], Awaitable[T]]) -> T:
        if key not in self._memory:
            self._memory[key] = await work()
        found: T = self._memory[key]
        return found

    def stage(self, number: int) -> PublicStage | None:
        return next((each for each in self.stages if each.number == number), None)

    def stage_of(self, group: PublicGroup) -> PublicStage:
        return next(each for each in self.stages if each.number == group.row.stage)

    @property
    def has_begun(self) -> bool:
        groups = (group for stage in self.stages for group in stage.groups)
        return any(group.row.opened or not self.event.has_rounds for group in groups)

    @property
    def rules(self) -> list[Text]:
        return describing.summary(self.format, self._scope.event.settings)

    # Standings

    def take_over(self, worked_out: Iterable[StandingsView]) -> None:
        for each in worked_out:
            empty = replace(each.table, rows=(), rates=())
            self._memory["standings", each.group_id] = replace(each, table=empty) if each.hidden else each

    async def standings(self, group: PublicGroup) -> StandingsView:
        """Without rows, while they are hidden."""
        if ("standings", group.row.id) not in self._memory:
            division = [g.row for g in self.stage_of(group).groups if g.row.division == group.row.division]
            self.take_over(await standings.of_groups(self._scope, division))
        found: StandingsView = self._memory["standings", group.row.id]
        return found

    async def diagram(self, group: PublicGroup) -> Tree | Crosstable | None:
        async def work() -> Tree | Crosstable | None:
            return group.rules.diagram((await self.standings(group)).group)

        return await self._kept(("diagram", group), work)

    async def explained(self, group: PublicGroup, entrant: int | None = None) -> Explained | None:
        """For somebody's row, or else the first. None if there is none to see."""

        async def work() -> Explained | None:
            found = await self.standings(group)
            row = found.row_of(entrant) if entrant else next(iter(found.table.rows), None)
            if row is None:
                return None
            explanation = ranking.explained(self._scope, found.stage, found.group, found.table, row.entrant)
            return Explained(found, row, bool(entrant), explanation)

        return await (work() if entrant else self._kept(("explained", group), work))

    async def lapsed_byes(self, group: PublicGroup) -> set[int]:
        """The ids of those that count for nothing, since the event ended before their round was played."""

        async def work() -> set[int]:
            whole = (await self.standings(group)).group
            kept = {match.id for match in ranking.counted(self._scope, group.row.stage, whole).matches}
            return {match.id for match in whole.matches if match.kind != "game"} - kept

        return set() if self.event.live else await self._kept(("lapsed", group), work)

    async def champions(self, group: PublicGroup) -> list[int]:
        decided = await titles.gives_title(self._scope, group.row)
        return (await self.standings(group)).winners if decided else []

    async def board_table(self, group: PublicGroup, board: int) -> list[BoardRow]:
        return (await board_tables.of(self._scope, group.row.id, board)).rows

    async def ratings(self, first: int, most: int) -> Ratings:
        return await ratings.part(self._scope, first, most)

    # Matches

    async def last_round(self, group: PublicGroup) -> int:
        """Fixtures count, and drafts do not."""
        last = await matches.last_round(self._scope.tx, group.row.id)
        return min(last, group.row.opened) if group.rules.is_drawn else last

    async def current_round(self, group: PublicGroup) -> int:
        """The earliest that is being played, or else the latest that was."""
        rows = await matches.rounds_of(self._scope.tx, group.row.id)
        number = min((row.number for row in rows if row.state == "open"), default=group.row.opened)
        number = group.row.opened if not group.rules.is_drawn else number
        return min(max(number, 1), await self.last_round(group))

    async def size_of_round(self, group: PublicGroup, number: int) -> int:
        return await matches.last_number(self._scope.tx, group.row.id, number)

    async def _shown(self, group: PublicGroup, rows: list[MatchRow]) -> list[MatchRow]:
        lapsed = await self.lapsed_byes(group)
        return [row for row in rows if row.state != "draft" and row.id not in lapsed]

    async def round(self, group: PublicGroup, number: int, first: int, most: int) -> RoundView:
        """Some of its matches, by their numbers."""
        rows = await matches.of_round(self._scope.tx, group.row.id, number, first, most)
        return await rounds.of(self._scope, group.row, number, await self._shown(group, rows))

    async def playing_now(self, group: PublicGroup, most: int) -> tuple[RoundView, bool] | None:
        """The current round, and whether that is all of it. If not, the open matches and then the latest."""
        tx, row = self._scope.tx, group.row
        if not (number := await self.current_round(group)):
            return None
        is_one_round = number >= row.opened and self.event.has_rounds
        if is_one_round and await self.size_of_round(group, number) <= most:
            return await self.round(group, number, 1, most), True
        playing = await matches.in_state(tx, row.event_id, "open")
        latest = await ladder_matches.latest(tx, row.event_id, most)
        own = {
            m.id: m for m in (*playing, *latest) if m.group_id == row.id and not m.board and m.round >= number
        }
        order = list(own)[:most]
        view = await rounds.of(self._scope, row, number, [own[each] for each in order])
        return replace(view, matches=sorted(view.matches, key=lambda match: order.index(match.id))), False

    async def matches_of(self, group: PublicGroup, person: Person, most: int) -> list[MatchView]:
        """Their last so many."""
        if person.is_member:
            rows = [row for row in await self._for_a_team(person.id) if row.group_id == group.row.id]
        else:
            rows = await matches.of_entrant(self._scope.tx, group.row.id, person.id)
        return await match_views.in_full(self._scope, await self._shown(group, rows[-most:]))

    async def _for_a_team(self, person: int) -> list[MatchRow]:
        """A member's boards, or else the matches that they played in."""
        find = boards.of_person if self._scope.stage.format.boards else public.played_by
        return [row for row in await find(self._scope.tx, self.event.id, person) if row.state != "draft"]

    async def appointments(self, person: Person | None) -> list[tuple[MatchView, datetime]]:
        """Somebody's matches to come, each at its agreed time or its deadline. Or else all agreed times."""
        scope, found = self._scope, []
        if person is None:
            rows = [m for m in await matches.timed(scope.tx, self.event.id) if m.agreed_at]
        elif person.status != "active":
            rows = []
        elif person.is_member and scope.stage.format.boards:
            rows = await self._for_a_team(person.id)
        else:
            rows = await matches.unplayed_of(scope.tx, self.event.id, [person.team or person.id])
        for row in rows if self.event.live else ():
            is_to_come = row.state in ("open", "fixture") and row.kind == "game"
            if is_to_come and (start := row.agreed_at or await deadline_of(scope, row)):
                found.append((match_views.of(await scope.rules_of(row), row), start))
        return found

    # People

    async def groups_of(self, person: Person) -> list[PublicGroup]:
        """The latest first. A member's are those in which they played."""
        if person.is_member:
            ids = {row.group_id for row in await self._for_a_team(person.id)}
        else:
            ids = {row.id for row in await events.groups_of(self._scope.tx, person.id)}
        return [group for stage in self.stages[::-1] for group in stage.groups if group.row.id in ids]

    async def answers(self, ids: list[int]) -> dict[int, list[Answer]]:
        return await answers.visible(self._scope, ids) if self._scope.event.questions else {}


async def _names(scope: Scope) -> dict[int, str]:
    return await entrants.directory(scope.tx, scope.event.id)
