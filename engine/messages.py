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
from gettext import NullTranslations
from typing import Any, Literal

from engine.text import BRACKETS, number

ENGLISH = NullTranslations()
ENTRANT = re.compile(r"⟦(\d+)⟧")
PLACEHOLDER = re.compile(r"\{(\w+)(:,)?\}")
"""With the comma, a whole number's digits are grouped."""

_DAYS = {"day": "%d %B %Y", "short day": "%a %d %b"}
_TOKENS = {"entrant": "⟦{}⟧", "user": "⟦@{}⟧", "role": "⟦@&{}⟧", "channel": "⟦#{}⟧", "time": "⟦t:{}⟧"}


class Phrase:
    @abstractmethod
    def render(self, words: NullTranslations) -> str: ...

    def __str__(self) -> str:
        return self.render(ENGLISH)


Text = Phrase | str | int | Fraction


@dataclass(frozen=True)
class Message(Phrase):
    template: str
    arguments: tuple[tuple[str, Text], ...] = ()
    plural: str = ""
    """The template for any `n` but one."""

    def render(self, words: NullTranslations) -> str:
        given: dict[str, Any] = dict(self.arguments)
        if self.plural:
            # gettext counts in whole numbers, and a fraction takes the plural.
            template = words.ngettext(self.template, self.plural, n if type(n := given["n"]) is int else 2)
        else:
            template = words.gettext(self.template)
        return PLACEHOLDER.sub(
            lambda at: f"{given[at[1]]:,}" if at[2] else render(given[at[1]], words), template
        )


@dataclass(frozen=True)
class Value(Phrase):
    kind: Literal["entrant", "user", "role", "channel", "time", "day", "short day", "ordinal", "literal"]
    """A literal has been rendered already, tokens and all. Schema 1 and export 1 stored sentences so."""
    value: Any

    def render(self, words: NullTranslations) -> str:
        if self.kind in _DAYS:
            return date.fromisoformat(self.value).strftime(_DAYS[self.kind]).lstrip("0")
        if self.kind == "ordinal":
            ending = (
                "th" if self.value % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(self.value % 10)
            )
            return f"{self.value}{ending or 'th'}"
        return _TOKENS.get(self.kind, "{}").format(self.value)


@dataclass(frozen=True)
class Series(Phrase):
    joint: str
    """Punctuation to put between the items, or one of: and, or, bold."""
    items: tuple[Text, ...]

    def render(self, words: NullTranslations) -> str:
        parts = [render(item, words) for item in self.items]
        if self.joint == "bold":
            return f"⟦b⟧{''.join(parts)}⟦b⟧"
        if self.joint in ("and", "or") and len(parts) > 1:
            pattern = words.gettext("{} and {}") if self.joint == "and" else words.gettext("{} or {}")
            return pattern.format(", ".join(parts[:-1]), parts[-1])
        return self.joint.join(parts)


def say(template: str, /, **arguments: Text) -> Message:
    """The template is a constant, and a whole sentence or label, so that it can be translated."""
    return Message(template, tuple(arguments.items()))


def plural(one: str, many: str, n: int | Fraction, /, **arguments: Text) -> Message:
    """As `say`, for a sentence that turns on the amount `{n}`."""
    return Message(one, (("n", int(n) if n == int(n) else n), *arguments.items()), many)


def who(entrant: int) -> Value:
    return Value("entrant", entrant)


def when(moment: datetime, style: str = "F") -> Value:
    """A time that each reader sees in their own zone. F is in full, f is shorter, d the day, R is relative."""
    return Value("time", f"{int(moment.timestamp())}:{style}")


def day(which: date, *, short: bool = False) -> Value:
    return Value("short day" if short else "day", which.isoformat())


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


def render(text: Text, words: NullTranslations = ENGLISH) -> str:
    if isinstance(text, Phrase):
        return text.render(words)
    return text.translate(BRACKETS) if isinstance(text, str) else number(text)


def name_in(names: Mapping[int, str], entrant: int) -> str:
    return names[entrant] if entrant in names else render(say("a player (entry removed)"))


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
