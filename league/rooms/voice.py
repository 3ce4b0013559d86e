"""Which voice room each open match has. A room keeps its name for good, and matches go to the room of their name."""

from collections.abc import Iterator
from itertools import count, product
from string import ascii_uppercase

from engine.messages import Text, english, joined, say
from league.rooms.wishes import Wish, new_row
from league.scope import Scope
from storage import attendance, resources
from storage.attendance import Table
from storage.match_rows import MatchRow
from storage.resources import ResourceRow

_MOST = 500
"""No server has more channels."""


async def room_of(scope: Scope, match: MatchRow) -> int | None:
    """The id of an open match's voice channel, once its players can enter. A board has its team match's."""
    if not scope.settings.voice_rooms or scope.event.status != "live" or match.state != "open":
        return None
    row = await resources.room_of(scope.tx, scope.event.id, match.parent_id or match.id)
    return row.discord_id if row else None


async def wishes(scope: Scope, rows: list[ResourceRow]) -> list[Wish]:
    """Rooms in use come first. An idle one is open to the judges alone, and goes once its stage is left behind."""
    tx, event = scope.tx, scope.event
    rooms = [row for row in rows if row.kind == "room"]
    judges = tuple(sorted({role for role in (event.judge_role_id, event.staff_role_id) if role}))
    tables = await attendance.tables(tx, event.id)
    users = await _users(scope, tables)
    names = await _numbered_names(scope, [table for table in tables if users[table.id]])
    given = _assign(event.id, {match: english(name) for match, name in names.items()}, rooms)
    found = [
        Wish(row, _in_words(row.key, names[match]), match, users[match], judges)
        for match, row in given.items()
    ]
    busy = {row.id for row in given.values()}
    idle = [row for row in rooms if row.id not in busy and row.state != "lost"]
    past = await attendance.before_stage(tx, [row.subject for row in idle], event.stage) if tables else ()
    for row in idle:
        if row.subject not in past:
            # Its last match may be in another room now, under a new number.
            found.append(
                Wish(row, _in_words(row.key, ""), 0 if row.subject in given else row.subject, (), judges)
            )
    return found


async def _users(scope: Scope, tables: list[Table]) -> dict[int, tuple[int, ...]]:
    accounts = await attendance.accounts(scope.tx, scope.event.id)
    stand_ins = await attendance.stand_ins(scope.tx, scope.event.id)

    def at(table: Table) -> Iterator[int]:
        for seat in table.seats:
            yield from accounts[seat]
            yield from (user for number, user in stand_ins[seat] if number == table.round)

    return {table.id: tuple(sorted(set(at(table)))) for table in tables}


async def _numbered_names(scope: Scope, tables: list[Table]) -> dict[int, Text]:
    """As the round's post has it. Empty for a match that goes by no number, as in a bracket or on a ladder."""
    groups = {group.id: group for group in await scope.groups()}
    several, names = len(groups) > 1, {}
    for table in tables:
        group = groups.get(table.group_id) or await scope.group(table.group_id)
        place = scope.rules(group).place(table.number)
        if not place and scope.has_rounds and not table.labelled:
            place = say("Match {n}", n=table.number)
        names[table.id] = joined(" · ", group.name if several else "", place) if place else ""
    return names


def _assign(event_id: int, names: dict[int, str], rooms: list[ResourceRow]) -> dict[int, ResourceRow]:
    """A match keeps the room that it has, even a deleted one, so that deleting it does not bring another."""
    given = {
        row.subject: row for row in rooms if row.subject in names and _suits(row.key, names[row.subject])
    }
    taken, lettered = {row.key for row in given.values()}, _lettered()
    standing = {row.key: row for row in rooms if row.state != "lost"}
    new = 0
    for match, name in names.items():
        if match not in given:
            key = next(each for each in (_repeats(name) if name else lettered) if each not in taken)
            taken.add(key)
            new += key not in standing
            if key in standing or new <= _MOST:
                given[match] = standing.get(key) or new_row(event_id, "room", key)
    return given


def _suits(key: str, name: str) -> bool:
    return not name or key == name or key.startswith(f"{name} (")


def _repeats(name: str) -> Iterator[str]:
    """A match of an earlier round can still be open under the same number."""
    yield name
    yield from (f"{name} ({n})" for n in count(2))


def _lettered() -> Iterator[str]:
    """A number would be taken for the match's."""
    for length in count(1):
        for letters in product(ascii_uppercase, repeat=length):
            yield english(_room("".join(letters)))


def _room(letters: str) -> Text:
    return say("Room {letters}", letters=letters)


def _in_words(key: str, name: Text) -> Text:
    """A key is the name in English, so that no room is given up when the event's language changes."""
    if name:
        return joined("", name, key.removeprefix(english(name)))
    lettered = _room(key.rpartition(" ")[2])
    return lettered if english(lettered) == key else key
