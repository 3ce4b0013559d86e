"""Words for users, as data: a gettext template and typed arguments, rendered only where they are shown.

A plain `str` is somebody's own text: it is never translated, and never markup. Rendering gives plain text in which
an entrant, a time or a channel is a token such as ⟦12⟧. So nothing that is stored holds a name.
"""

import json
import re
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from fractions import Fraction
from functools import lru_cache
from typing import Any, Literal, get_args

from engine.catalogues import PLACEHOLDER
from engine.languages import ENGLISH, DateStyle, Language, spoken
from engine.text import BRACKETS

ENTRANT = re.compile(r"⟦(\d+)⟧")
DELETED = "Deleted player"
"""Stored in place of the name of somebody who has deleted their data."""

_DAYS = get_args(DateStyle)
_TOKENS = {"entrant": "⟦{}⟧", "user": "⟦@{}⟧", "role": "⟦@&{}⟧", "channel": "⟦#{}⟧", "time": "⟦t:{}⟧"}
_STOCKED = frozenset({"stock", "side", "seat", "wanted", "first", "second", "question"})
"""Placeholders for the name of a side, a seat or a question. It is translated if it is a stock one, such as White."""


class Phrase:
    @abstractmethod
    def render(self, language: Language) -> str: ...

    def __str__(self) -> str:
        """In English, whoever reads: for keys, marks and files."""
        return self.render(ENGLISH)


Text = Phrase | str | int | Fraction


@dataclass(frozen=True)
class Message(Phrase):
    template: str
    arguments: tuple[tuple[str, Text], ...] = ()
    plural: str = ""
    """The template for any `n` but one."""

    def render(self, language: Language) -> str:
        given: dict[str, Any] = dict(self.arguments)

        def filled(at: re.Match[str]) -> str:
            value = given[at[1]]
            if at[1] in _STOCKED and isinstance(value, str):
                value = language.words.stock(value)
            elif at[1] == "decimal":
                value = language.decimal(render(value, language))
            return language.grouped(value) if at[2] else render(value, language)

        if self.plural:
            return PLACEHOLDER.sub(filled, language.counted(self.template, self.plural, given["n"]))
        return PLACEHOLDER.sub(filled, language.words.said(self.template))


@dataclass(frozen=True)
class Value(Phrase):
    kind: DateStyle | Literal["entrant", "user", "role", "channel", "time", "weekday", "ordinal", "literal"]
    """A literal has been rendered already, tokens and all. Schema 1 and export 1 stored sentences so."""
    value: Any

    def render(self, language: Language) -> str:
        if self.kind in _DAYS:
            return language.date(date.fromisoformat(self.value), self.kind)  # type: ignore[arg-type]
        if self.kind == "ordinal":
            return _ordinal(self.value, language)
        if self.kind == "weekday":
            return language.weekday(self.value)
        return _TOKENS.get(self.kind, "{}").format(self.value)


def _ordinal(n: int, language: Language) -> str:
    """Babel says which form a number takes, and the catalogue how that is written."""
    forms = {"one": say("{n}st", n=n), "two": say("{n}nd", n=n), "few": say("{n}rd", n=n)}
    form = forms.get(language.locale.ordinal_form(n), say("{n}th", n=n))
    if language != ENGLISH and language.words.said(form.template) == form.template:
        return _ordinal(n, ENGLISH)
    return form.render(language)


@dataclass(frozen=True)
class Series(Phrase):
    joint: str
    """Punctuation to put between the items, or one of: and, or, bold."""
    items: tuple[Text, ...]

    def render(self, language: Language) -> str:
        parts = [render(item, language) for item in self.items]
        if self.joint == "bold":
            return f"⟦b⟧{''.join(parts)}⟦b⟧"
        if self.joint in ("and", "or"):
            return language.listed(parts, self.joint)
        return render(_JOINTS.get(self.joint, self.joint), language).join(parts)


def say(template: str, /, **arguments: Text) -> Message:
    """The template is a constant, and a whole sentence or label, so that it can be translated."""
    return Message(template, tuple(arguments.items()))


def plural(one: str, many: str, n: int | Fraction, /, **arguments: Text) -> Message:
    """As `say`, for a sentence that turns on the amount `{n}`."""
    return Message(one, (("n", int(n) if n == int(n) else n), *arguments.items()), many)


_JOINTS: dict[str, Text] = {": ": say("{a}: {b}", a="", b=""), "; ": say("{a}; {b}", a="", b="")}
"""French puts a space before these."""


def stock(name: Text) -> Text:
    """The name of a side, a seat or a question, by itself."""
    return say("{stock}", stock=name) if isinstance(name, str) and name else name


def with_colon(*items: Text) -> Message:
    return say("{label}:", label=joined("", *items))


def quoted(text: Text) -> Message:
    return say("“{text}”", text=text)


def who(entrant: int) -> Value:
    return Value("entrant", entrant)


def when(moment: datetime, style: str = "F") -> Value:
    """A time that each reader sees in their own zone. F is in full, f is shorter, d the day, R is relative."""
    return Value("time", f"{int(moment.timestamp())}:{style}")


def day(which: date, style: DateStyle = "day") -> Value:
    return Value(style, which.isoformat())


def weekday(index: int) -> Value:
    """Monday is 0."""
    return Value("weekday", index)


def channel(channel_id: int) -> Value:
    return Value("channel", channel_id)


def user(user_id: int) -> Value:
    return Value("user", user_id)


def ordinal(place: int) -> Value:
    return Value("ordinal", place)


def literal(rendered: str) -> Value:
    return Value("literal", rendered)


def bold(*items: Text) -> Series:
    return Series("bold", items)


def joined(joint: str, *items: Text) -> Text:
    """Whole sentences or values, side by side. Empty ones are left out."""
    kept = tuple(item for item in items if item != "")
    return Series(joint, kept) if len(kept) > 1 else kept[0] if kept else ""


def sentences(*items: Text) -> Text:
    return joined(" ", *items)


def listed(items: Iterable[Text], last: Literal["and", "or"] = "and") -> Text:
    """A, B and C."""
    return joined(last, *items)


def some(items: Sequence[Text], most: int = 10, total: int = 0, last: Literal["and", "or"] = "and") -> Text:
    """A, B and 12 more. With a `total`, the items are only the first of so many."""
    rest = (total or len(items)) - most
    return listed(items if rest <= 0 else [*items[:most], say("{n:,} more", n=rest)], last)


def render(text: Text, language: Language | None = None) -> str:
    """By default in the language that is being spoken."""
    if isinstance(text, str):
        return text.translate(BRACKETS)
    language = language or spoken()
    return text.render(language) if isinstance(text, Phrase) else language.number(text)


def english(text: Text) -> str:
    return render(text, ENGLISH)


def as_typed(text: Text, of_event: Language = ENGLISH) -> tuple[str, ...]:
    """How somebody may type it: as they were shown it, as a post has it, or in English."""
    return tuple(dict.fromkeys((render(text), render(text, of_event), english(text))))


def is_deleted(name: str) -> bool:
    """Whether it is one that stands in for that of somebody who has deleted their data."""
    return name.startswith(DELETED) and bool(re.fullmatch(r"( \([0-9]+\))?", name[len(DELETED) :]))


def shown_name(name: str) -> str:
    return name.replace(DELETED, spoken().words.stock(DELETED)) if is_deleted(name) else name


def name_in(names: Mapping[int, str], entrant: int) -> str:
    return shown_name(names[entrant]) if entrant in names else render(say("a player (entry removed)"))


def spell(text: Text, names: Mapping[int, str]) -> str:
    """Rendered, with each entrant's name."""
    return ENTRANT.sub(lambda found: name_in(names, int(found[1])), render(text))


def recast(text: Text, entrant: int, other: int) -> Text:
    """The same words, said of the other entrant."""
    match text:
        case Message(template, arguments, many):
            return Message(template, tuple((name, recast(v, entrant, other)) for name, v in arguments), many)
        case Series(joint, items):
            return Series(joint, tuple(recast(item, entrant, other) for item in items))
        case Value("literal", words):
            return literal(words.replace(str(who(entrant)), str(who(other))))
    return who(other) if text == who(entrant) else text


def to_data(text: Text, name_of: Callable[[str], object] = str) -> Any:
    """As JSON holds it. This shape is stored, so it can only ever be added to."""
    match text:
        case Message(template, arguments, many):
            given = {name: to_data(value, name_of) for name, value in arguments}
            return [name_of(template), given, *([name_of(many)] if many else [])]
        case Value(kind, value):
            return {kind: value}
        case Series(joint, items):
            return {"joint": joint, "items": [to_data(item, name_of) for item in items]}
        case Fraction():
            return {"fraction": str(text)}
    return text


def from_data(data: Any) -> Text:
    match data:
        case str() | int():
            return data
        case [template, arguments, *many]:
            return Message(
                template, tuple((name, from_data(each)) for name, each in arguments.items()), *many
            )
        case {"joint": joint, "items": items}:
            return Series(joint, tuple(map(from_data, items)))
        case {"fraction": fraction}:
            return Fraction(fraction)
    ((kind, value),) = data.items()
    return Value(kind, value)


def to_json(text: Text | tuple[Text, ...]) -> str:
    data = list(map(to_data, text)) if isinstance(text, tuple) else to_data(text)
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


@dataclass(frozen=True)
class Packed:
    """Texts that stay JSON until they are read. A draw has thousands, and few are ever asked for."""

    json: str

    def __iter__(self) -> Iterator[Text]:
        return map(from_data, json.loads(self.json))


@lru_cache(maxsize=256)
def pack(texts: Iterable[Text]) -> Packed:
    return texts if isinstance(texts, Packed) else Packed(to_json(tuple(texts)))
