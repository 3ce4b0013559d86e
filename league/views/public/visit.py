"""Everything that a page can ask about its event."""

from collections.abc import Awaitable, Callable, Hashable
from dataclasses import replace
from datetime import datetime
from typing import Any, TypeVar

from engine.diagrams import Crosstable, Tree
from engine.messages import Text
from engine.teams.board_tables import BoardRow
from league import ranking, settings
from league.actors import Public
from league.director.timetable import deadline_of
from league.scope import Scope
from league.views import answers, board_tables, dates, event, rounds, standings, titles
from league.views import matches as match_views
from league.views.answers import Answer
from league.views.dates import Schedule
from league.views.matches import MatchView
from league.views.public import outline, people, ratings
from league.views.public.outline import PublicGroup, PublicStage
from league.views.public.people import Person
from league.views.public.ratings import Ratings
from league.views.rounds import RoundView
from league.views.standings import Explained, StandingsView
from storage import boards, entrants, events, ladder_matches, matches
from storage.match_rows import MatchRow

T = TypeVar("T")
Memory = dict[Hashable, Any]
"""What several pages need, kept for as long as the event stays as it is."""

_DATES_AHEAD = 52


class Visit:
    """It reads as the public, whoever opened the transaction."""

    card: event.Card
    stages: list[PublicStage]
    people: dict[int, Person]
    names: dict[int, str]
    """Also of those who are not listed, for a sentence that has one."""

    def __init__(self, scope: Scope, memory: Memory) -> None:
        self._scope = scope = Scope(scope.tx, scope.event, Public(scope.event.guild_id), scope.now)
        self._memory = memory
        self.event, self.now, self.zone = event.of(scope), scope.now, scope.zone
        self.format, self.address = scope.event.format, scope.event.address
        self.has_ratings = ratings.are_public(scope)

    @classmethod
    async def of(cls, scope: Scope, memory: Memory | None = None) -> "Visit":
        self = cls(scope, {} if memory is None else memory)
        self.card = await self._once(event.card)
        self.stages = await self._once(outline.stages)
        self.people = await self._once(people.listed)
        self.names = await self._once(_names)
        return self

    async def _once(self, view: Callable[..., Awaitable[T]], *arguments: Hashable) -> T:
        if (key := (view, *arguments)) not in self._memory:
            self._memory[key] = await view(self._scope, *arguments)
        found: T = self._memory[key]
        return found

    def stage(self, number: int) -> PublicStage | None:
        return next((each for each in self.stages if each.number == number), None)

    @property
    def rules(self) -> list[Text]:
        return settings.summary(self.format, self._scope.event.settings)

    async def schedule(self) -> Schedule:
        return await dates.schedule(self._scope, _DATES_AHEAD)

    # Standings

    async def standings(self, group: PublicGroup) -> StandingsView:
        """Without rows, while they are hidden."""
        stage = self.stage(group.row.stage)
        assert stage is not None
        division = tuple(each for each in stage.groups if each.row.division == group.row.division)
        return (await self._once(_of_division, division))[group.row.id]

    async def diagram(self, group: PublicGroup) -> Tree | Crosstable | None:
        return await self._once(_diagram, group)

    async def explained(self, group: PublicGroup, entrant: int | None = None) -> Explained | None:
        """For somebody's row, or else the first. None if there is none to see."""
        found = await self.standings(group)
        row = found.row_of(entrant) if entrant else next(iter(found.table.rows), None)
        if row is None:
            return None
        explanation = ranking.explained(self._scope, found.stage, found.group, found.table, row.entrant)
        return Explained(found, row, bool(entrant), explanation)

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

    async def round(self, group: PublicGroup, number: int, first: int, most: int) -> RoundView:
        """Some of its matches, by their numbers."""
        rows = await matches.of_round(self._scope.tx, group.row.id, number, first, most)
        return await rounds.of(self._scope, group.row, number, [m for m in rows if m.state != "draft"])

    async def playing_now(self, group: PublicGroup, most: int) -> RoundView | None:
        """The current round. Of more than so many matches, or of several rounds: the open, then the latest."""
        tx, row = self._scope.tx, group.row
        if not (number := await self.current_round(group)):
            return None
        whole = number >= row.opened and self.event.has_rounds
        if whole and await self.size_of_round(group, number) <= most:
            return await self.round(group, number, 1, most)
        playing = await matches.in_state(tx, row.event_id, "open")
        latest = await ladder_matches.latest(tx, row.event_id, most)
        own = [m for m in (*playing, *latest) if m.group_id == row.id and not m.board and m.round >= number]
        shown = await match_views.in_full(self._scope, list({m.id: m for m in own}.values())[:most])
        return replace(await self.round(group, number, 1, 0), matches=shown)

    async def matches_of(self, group: PublicGroup, entrant: int, most: int) -> list[MatchView]:
        """Their last so many."""
        rows = await matches.of_entrant(self._scope.tx, group.row.id, entrant)
        return await match_views.in_full(self._scope, rows[-most:])

    async def boards_of(self, group: PublicGroup, person: int, most: int) -> list[MatchView]:
        rows = [m for m in await self._boards(person) if m.group_id == group.row.id]
        return await match_views.in_full(self._scope, rows[-most:])

    async def _boards(self, person: int) -> list[MatchRow]:
        rows = await boards.of_person(self._scope.tx, self.event.id, person)
        return [row for row in rows if row.state != "draft"]

    async def appointments(self, person: Person | None) -> list[tuple[MatchView, datetime]]:
        """Somebody's matches to come, each at its agreed time or its deadline. Or else all agreed times."""
        scope, found = self._scope, []
        if person is None:
            rows = [m for m in await matches.timed(scope.tx, self.event.id) if m.agreed_at]
        elif person.is_member and scope.stage.format.boards:
            rows = await self._boards(person.id)
        else:
            rows = await matches.unplayed_of(scope.tx, self.event.id, [person.team or person.id])
        for row in rows if self.event.live else ():
            is_to_come = row.state in ("open", "fixture") and row.kind == "game"
            if is_to_come and (start := row.agreed_at or await deadline_of(scope, row)):
                found.append((match_views.of(await scope.rules_of(row), row), start))
        return found

    # People

    async def groups_of(self, person: Person) -> list[PublicGroup]:
        """The latest first. A member's are those in which they sat at a board."""
        if person.is_member:
            ids = {row.group_id for row in await self._boards(person.id)}
        else:
            ids = {row.id for row in await events.groups_of(self._scope.tx, person.id)}
        return [group for stage in self.stages[::-1] for group in stage.groups if group.row.id in ids]

    async def answers(self, ids: list[int]) -> dict[int, list[Answer]]:
        return await answers.visible(self._scope, ids) if self._scope.event.questions else {}


async def _names(scope: Scope) -> dict[int, str]:
    return await entrants.directory(scope.tx, scope.event.id)


async def _diagram(scope: Scope, group: PublicGroup) -> Tree | Crosstable | None:
    return group.rules.diagram((await scope.load([group.row]))[0])


async def _of_division(scope: Scope, groups: tuple[PublicGroup, ...]) -> dict[int, StandingsView]:
    found = await standings.of_groups(scope, [group.row for group in groups])
    return {
        each.group_id: replace(each, table=replace(each.table, rows=(), rates=())) if each.hidden else each
        for each in found
    }
