"""What was typed into an option with suggestions.

After a change of channel or an edit, Discord submits a suggestion's label and not its value, so both are read.
"""

import re
from collections.abc import Collection, Iterable
from itertools import count, islice

from engine.limits import MOST_OPTIONS
from engine.text import clean, folded

Suggestion = tuple[str, str]
"""What an autocomplete shows, and the value that it stands for."""


def picked_id(typed: str) -> int | None:
    """The id in a value that came from an autocomplete."""
    return int(typed[1:]) if re.fullmatch(r"#0*[0-9]{1,18}", typed) else None


def pick_value(key: int, names: Collection[str]) -> str:
    """An autocomplete's value. It is padded with zeros for as long as somebody has it as their name."""
    return next(value for zeros in count() if (value := f"#{'0' * zeros}{key}") not in names)


def keys_named(typed: str, names: dict[int, str]) -> list[int]:
    """Exact names, or else the pick, or else names that hold the text."""
    text, picked = folded(clean(typed)), picked_id(typed)
    exact = [key for key, name in names.items() if folded(name) == text]
    return exact or ([picked] if picked and picked in names else keys_holding(text, names))


def keys_holding(text: str, names: dict[int, str]) -> list[int]:
    return [key for key, name in names.items() if text and text in folded(name)]


def suggestions(typed: str, labels: dict[int, str], names: Iterable[str] = ()) -> list[Suggestion]:
    text, taken = folded(clean(typed)), {*labels.values(), *names}
    fitting = ((key, label) for key, label in labels.items() if text in folded(label))
    return [(label, pick_value(key, taken)) for key, label in islice(fitting, MOST_OPTIONS)]


def new_or_known(typed: str, names: Iterable[str]) -> list[str]:
    """What is typed comes first, since it may be new, and Enter takes the first."""
    text = folded(clean(typed))
    known = sorted((name for name in names if text in folded(name)), key=lambda name: folded(name) != text)
    return [clean(typed)[:100], *known] if text and text not in map(folded, known) else known
