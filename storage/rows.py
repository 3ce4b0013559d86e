"""Rows as dataclasses. A row remembers what was stored, so saving it writes and journals only the change."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, fields
from datetime import UTC, datetime
from functools import lru_cache
from operator import attrgetter
from typing import Any, Generic, Literal, TypeVar, get_origin, get_type_hints

from pydantic import TypeAdapter

from engine.messages import Packed, Text, from_data, pack, to_json
from storage.transaction import RUN, Change, Tx, Values

Convert = Callable[[Any], Any]


@dataclass(kw_only=True)
class Stored:
    """Fields hold immutable values: assign to change one."""

    id: int = 0
    stored: tuple[Any, ...] = field(default=(), repr=False, compare=False)


R = TypeVar("R", bound=Stored)


def seconds(moment: datetime) -> int:
    return int(moment.timestamp())


def codec(annotation: Any) -> tuple[Convert, Convert] | None:
    """How to store and load a value that SQLite does not hold as it is."""
    if annotation in (int, str, int | None, str | None) or get_origin(annotation) is Literal:
        return None
    if annotation is bool:
        return int, bool
    if annotation in (datetime, datetime | None):
        return seconds, lambda stored: datetime.fromtimestamp(stored, UTC)
    if annotation == Text:
        return lru_cache(maxsize=256)(to_json), lru_cache(maxsize=256)(
            lambda stored: from_data(json.loads(stored))
        )
    if annotation == Iterable[Text]:
        return lambda texts: pack(texts).json, Packed
    adapter: TypeAdapter[Any] = TypeAdapter(annotation)
    # Most stored values, such as results and empty lists, are the same few texts.
    load = lru_cache(maxsize=256)(adapter.validator.validate_json)
    return lambda value: adapter.serializer.to_json(value).decode(), load


class Mapper(Generic[R]):
    def __init__(self, name: str, row_type: type[R]) -> None:
        self.name = name
        self._row_type = row_type
        self._columns = [f.name for f in fields(row_type) if f.name != "stored"]
        hints = get_type_hints(row_type)
        self._codecs = {column: pair for column in self._columns if (pair := codec(hints[column]))}
        self._coded = [(self._columns.index(column), *pair) for column, pair in self._codecs.items()]
        self._remember = attrgetter(*self._columns)
        self._select = f"SELECT {', '.join(f'{name}.{column}' for column in self._columns)} FROM {name}"

    async def select(self, tx: Tx, clause: str, *parameters: object) -> list[R]:
        return [self._load(stored) for stored in await tx.rows(f"{self._select} {clause}", *parameters)]

    async def first(self, tx: Tx, clause: str, *parameters: object) -> R | None:
        rows = await self.select(tx, f"{clause} LIMIT 1", *parameters)
        return rows[0] if rows else None

    async def add(self, tx: Tx, *rows: R) -> None:
        """Insert rows, and set their ids."""
        if not rows:
            return
        insert = f"INSERT INTO {self.name} ({', '.join(self._columns)}) "
        insert += f"VALUES ({', '.join('?' * len(self._columns))})"
        first_id = await tx.value(f"{insert} RETURNING id", None, *self._dump(self._remember(rows[0]))[1:])
        # There is one writer, so the ids after the first are free.
        for offset, row in enumerate(rows):
            row.id = first_id + offset
            row.stored = self._remember(row)
        tx.touch(self.name, ["id"], *(row.id for row in rows))
        tx.added[self.name].update(row.id for row in rows)
        dumped = [self._dump(row.stored) for row in rows]
        if len(rows) > 1:
            await tx.run_many(insert, dumped[1:])
        if tx.journal is not None:
            after = (dict(zip(self._columns, values, strict=True)) for values in dumped)
            tx.journal.extend(Change(self.name, values["id"], None, values) for values in after)

    async def add_alike(
        self, tx: Tx, model: R, columns: Sequence[str], rows: Sequence[Sequence[Any]]
    ) -> None:
        """Insert rows that differ from `model` only in these columns. However many, they are one change."""
        if not rows:
            return
        alike = self.values(model, *(column for column in self._columns[1:] if column not in columns))
        stored = [
            own if column not in self._codecs else map(self._codecs[column][0], own)
            for column, own in zip(columns, zip(*rows, strict=True), strict=True)
        ]
        # One statement over JSON takes half the time of one for each row.
        picked = [*(f"json_extract(value, '$[{n}]')" for n in range(len(columns))), *"?" * len(alike)]
        await tx.run(
            f"INSERT INTO {self.name} ({', '.join([*columns, *alike])}) SELECT {', '.join(picked)} FROM json_each(?)",
            *alike.values(),
            json.dumps(list(zip(*stored, strict=True)), ensure_ascii=False),
        )
        tx.touch(self.name, ())
        end = await tx.value("SELECT last_insert_rowid()") + 1
        if tx.journal is not None:
            tx.journal.append(
                Change(RUN, end - len(rows), None, {"table": self.name, "end": end, "alike": alike})
            )

    async def save(self, tx: Tx, *rows: R) -> None:
        batches: dict[tuple[str, ...], list[list[Any]]] = defaultdict(list)
        for row in rows:
            current = self._remember(row)
            if current == row.stored:
                continue
            old = {
                c: was for c, was, now in zip(self._columns, row.stored, current, strict=True) if was != now
            }
            after = [self._store(column, getattr(row, column)) for column in old]
            batches[tuple(old)].append([*after, row.id])
            row.stored = current
            tx.touch(self.name, old, row.id)
            if tx.journal is not None:
                before = {column: self._store(column, value) for column, value in old.items()}
                tx.journal.append(Change(self.name, row.id, before, dict(zip(old, after, strict=True))))
        for columns, batch in batches.items():
            update = f"UPDATE {self.name} SET {', '.join(f'{column} = ?' for column in columns)} WHERE id = ?"
            await (tx.run_many(update, batch) if len(batch) > 1 else tx.run(update, *batch[0]))

    async def remove(self, tx: Tx, *rows: R) -> None:
        await tx.run_many(f"DELETE FROM {self.name} WHERE id = ?", [(row.id,) for row in rows])
        tx.touch(self.name, ["id"], *(row.id for row in rows))
        if tx.journal is not None:
            for row in rows:
                before = dict(zip(self._columns, self._dump(self._remember(row)), strict=True))
                tx.journal.append(Change(self.name, row.id, before, None))

    def watch(self, tx: Tx, row: R, *columns: str) -> None:
        """Have an undo refuse if these columns change, though the action leaves them as they are."""
        if tx.journal is not None:
            tx.journal.append(
                Change(self.name, row.id, self.values(row, *columns), self.values(row, *columns))
            )

    def is_changed(self, row: R) -> bool:
        return bool(self._remember(row) != row.stored)

    def values(self, row: R, *columns: str) -> Values:
        """As they are stored."""
        return {column: self._store(column, getattr(row, column)) for column in columns}

    def _load(self, stored: tuple[Any, ...]) -> R:
        values = list(stored)
        for index, _, load in self._coded:
            if values[index] is not None:
                values[index] = load(values[index])
        return self._row_type(**dict(zip(self._columns, values, strict=True)), stored=tuple(values))

    def _store(self, column: str, value: Any) -> Any:
        return value if value is None or column not in self._codecs else self._codecs[column][0](value)

    def _dump(self, remembered: tuple[Any, ...]) -> list[Any]:
        values = list(remembered)
        for index, store, _ in self._coded:
            if values[index] is not None:
                values[index] = store(values[index])
        return values
