"""The words and the controls of a simulated message, however it is built."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

Component = Mapping[str, Any]

_TEXT = 10


def walk(components: Iterable[Component]) -> Iterator[Component]:
    """In the order in which they are shown."""
    for each in components:
        yield each
        yield from walk([*each.get("components", ()), *filter(None, [each.get("accessory")])])


def controls(components: Iterable[Component]) -> list[Component]:
    return [each for each in walk(components) if "custom_id" in each]


def texts(components: Iterable[Component]) -> list[str]:
    return [each["content"] for each in walk(components) if each["type"] == _TEXT]
