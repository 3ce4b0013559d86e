"""The table of each board."""

from dataclasses import dataclass

from engine.errors import Refusal
from engine.messages import Text
from engine.teams.board_tables import BoardRow, Game, board_table
from league.scope import Scope
from league.views import event
from league.views.event import EventView
from league.wording import title_of
from storage import boards


@dataclass(frozen=True)
class BoardTable:
    event: EventView
    group_id: int
    title: Text
    board: int
    boards: int
    rows: list[BoardRow]
    me: int | None


async def of(scope: Scope, group_id: int, board: int) -> BoardTable:
    """Without a board, that on which the reader last played, or else the first."""
    group, person = await scope.group(group_id), await scope.person()
    if not (size := scope.rules(group).boards):
        raise Refusal("{event} is not played on boards.", event=scope.event.name)
    own = await boards.of_person(scope.tx, group.event_id, person.id) if person and not board else []
    board = min(max(board, 1), size) if not own else next((m.board for m in own[::-1] if m.board <= size), 1)
    games = (
        Game(m.seats, m.teams, m.result) for m in await boards.of_group(scope.tx, group.id, board) if m.result
    )
    title = title_of((await scope.progress(group.stage)).name, group.name)
    return BoardTable(
        event.of(scope), group.id, title, board, size, board_table(games), person.id if person else None
    )
