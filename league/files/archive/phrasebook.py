"""Messages in event.json. Each stands there in English, and beside that as data with its template numbered."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from engine.catalogues import PLACEHOLDER
from engine.messages import ENTRANT, Message, Series, Text, Value, english, literal, to_data, who
from engine.text import clean


class Phrasebook:
    def __init__(self) -> None:
        self.templates: dict[str, int] = {}

    def pack(self, **fields: Text | tuple[Text, ...]) -> dict[str, Any]:
        """The fields in English, and all their texts in order as `messages`."""
        plain = {
            name: list(map(english, v)) if isinstance(v, tuple) else english(v) for name, v in fields.items()
        }
        texts = (text for v in fields.values() for text in (v if isinstance(v, tuple) else (v,)))
        # Plain text is whole as it is.
        data = [to_data(text, self._number) if isinstance(text, Message | Series) else None for text in texts]
        return plain | {"messages": data}

    def _number(self, template: str) -> int:
        return self.templates.setdefault(template, len(self.templates))


class Reader:
    """Gives entrants their new ids. Whatever a file holds, no other mention or markup comes of it."""

    def __init__(self, templates: Sequence[str], ids: Mapping[int, int]) -> None:
        self._templates = [_plain(template) for template in templates]
        self._ids = ids

    def texts(self, plain: Sequence[str], messages: Sequence[Any]) -> tuple[Text, ...]:
        """The English counts, should the data differ from it. Raises `LookupError` or `ValueError`."""
        found: list[Text] = []
        for sentence, data in zip(plain, messages or [None] * len(plain), strict=True):
            pieces = ENTRANT.split(sentence)
            own = "".join(str(who(self._ids[int(p)])) if i % 2 else _plain(p) for i, p in enumerate(pieces))
            text, size = ("", 0) if data is None else self._read(data)
            fits = size <= 4 * len(sentence) + 200 and english(text) == own
            found.append(text if fits else literal(own) if pieces[1:] else own)
        return tuple(found)

    def _read(self, data: Any) -> tuple[Text, int]:
        """With a bound on its length, since nested templates can multiply it."""
        match data:
            case [int(one), dict(given), *many] if len(many) < 2:
                templates = [self._templates[number] for number in (one, *many)]
                parts = {name: self._read(each) for name, each in given.items()}
                used = Counter(at[0] for template in templates for at in PLACEHOLDER.findall(template))
                size = max(map(len, templates)) + sum(
                    length * max(used[n], 1) for n, (_, length) in parts.items()
                )
                return Message(
                    templates[0], tuple((n, text) for n, (text, _) in parts.items()), *templates[1:]
                ), size
            case {"joint": str(joint), "items": list(given)} if joint != "bold":
                items = [self._read(item) for item in given]
                return Series(_plain(joint), tuple(text for text, _ in items)), sum(
                    n + len(joint) for _, n in items
                )
            case {"entrant": int(entrant)}:
                return who(self._ids[entrant]), 1
            case {"ordinal": int(place)}:
                return Value("ordinal", place), 1
            case {"fraction": str(fraction)}:
                return Fraction(*map(int, fraction.split("/"))), 1
            case str() | int():
                return data, len(str(data))
        raise ValueError("a message is of no known kind")


@lru_cache(maxsize=1024)
def _plain(text: str) -> str:
    return clean(f".{text}.")[1:-1]
